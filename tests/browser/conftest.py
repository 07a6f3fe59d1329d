"""One real Chromium for all browser tests. It can reach loopback and files, and nothing else."""

import pytest
from playwright.sync_api import sync_playwright
from support.chromium import launch


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    launched = launch(playwright)
    yield launched
    launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()
