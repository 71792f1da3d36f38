"""Fixtures for the player's page."""

import pytest

from tests.web.visitors import Site


@pytest.fixture
def site(browser, tmp_path):
    with Site(browser, tmp_path, "--ladder", "easy") as started:
        yield started
