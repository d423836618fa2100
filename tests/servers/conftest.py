import pytest
from playwright.sync_api import sync_playwright

from nl2fol.servers.shelf import Shelf
from tests.support.browsing import CHROMIUM, visit
from tests.support.serving import serving


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--disable-gpu"])


@pytest.fixture(scope="module")
def url(kayak_file):
    with serving(shelf=Shelf([kayak_file])) as address:
        yield address


@pytest.fixture
def page(browser, url):
    with visit(browser, url) as opened:
        yield opened
