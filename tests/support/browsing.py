"""The page in Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=60_000)
PHONE, DESKTOP = 375, 1280


@contextmanager
def visit(browser, url, width=PHONE):
    """The page must raise no error, load nothing from elsewhere, and fit."""
    context = browser.new_context(
        viewport={"width": width, "height": 700}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.removeprefix("blob:").startswith(url) or faults.append(request.url))
    page.goto(url)
    yield page
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    context.close()


def ask(page, text, title):
    page.fill("#text", text)
    page.click("#check")
    shows(page, title)


def shows(page, title):
    expect(page.get_by_role("heading", level=2)).to_have_text(title)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def assert_accessible(page):
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
