"""Debian's Chromium, for the tests of web pages."""

import shutil
from contextlib import contextmanager

DESKTOP, PHONE = (1280, 800), (360, 700)
HOME_NETWORK = "arena.test"  # It leads to loopback, but the browser does not trust it as that.


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def visited(browser, address, *, within, size=DESKTOP, scheme="light"):
    """The page must raise no error, and ask for nothing whose address is not `within` that one."""
    viewport, troubles = {"width": size[0], "height": size[1]}, []
    with browser.new_page(viewport=viewport, color_scheme=scheme) as page:
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("requestfailed", lambda request: troubles.append(request.url))
        page.on("request", lambda asked: asked.url.startswith(within) or troubles.append(asked.url))
        page.on(
            "console", lambda said: "Security Policy" in said.text and troubles.append(said.text)
        )
        page.goto(address)
        yield page
    assert troubles == []


def follow(link):
    """Click a link, and wait until the page that it leads to has loaded and run its scripts."""
    with link.page.expect_navigation():
        link.click()


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
