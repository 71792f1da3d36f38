"""Debian's Chromium, for the tests of web pages."""

import shutil
from contextlib import contextmanager

DESKTOP, PHONE = (1280, 800), (360, 700)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def visited(browser, address, *, within, size=DESKTOP, scheme="light"):
    """The page must raise no error, and ask for nothing whose address is not `within` that one."""
    viewport, troubles = {"width": size[0], "height": size[1]}, []
    with browser.new_page(viewport=viewport, color_scheme=scheme) as page:
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("requestfailed", lambda request: troubles.append(request.url))
        page.on("request", lambda asked: asked.url.startswith(within) or troubles.append(asked.url))
        page.goto(address)
        yield page
    assert troubles == []


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
