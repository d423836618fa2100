import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.serving import serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def site():
    with serving() as url, sync_playwright() as playwright:
        yield url, playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--disable-gpu"])


@pytest.fixture
def page(site):
    """At the width of a phone. It must raise no error, load nothing from elsewhere, and fit."""
    url, browser = site
    page, faults = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    page.goto(url)
    yield page
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


def ask(page, text, button="#check"):
    page.fill("#text", text)
    page.click(button)


def test_a_proof_is_highlighted_and_an_assumption_can_be_rejected(page):
    ask(page, "Every dog barks. Bo sings. Rex is a poodle. So Rex barks.")
    expect(page.locator("h2")).to_have_text("Valid")
    expect(page.locator(".used .label")).to_have_text(["P1", "P3", "A1"])
    page.get_by_label("Reject").check()
    page.click("#again")
    expect(page.locator("h2")).to_have_text("Fallacy")


def test_a_counter_example_is_drawn_and_a_formula_can_be_edited(page):
    ask(page, "Ada follows Omar. So Omar follows Ada.")
    expect(page.locator("svg .edge")).to_have_count(2)
    assert sorted(page.locator("svg .name").all_text_contents()) == ["Ada", "Omar"]
    page.get_by_label("Formula of C").fill("exists x (")
    page.click("#again")
    expect(page.locator("#status")).to_contain_text("formula for C")
    page.get_by_label("Formula of C").fill("exists x Follows(x, omar)")
    page.click("#again")
    expect(page.locator("h2")).to_have_text("Valid")


def test_knowledge_is_used(page):
    page.click("summary")
    page.fill("#knowledge", "All sailors swim.")
    ask(page, "Ines is a sailor. So Ines swims.")
    expect(page.locator("#result")).to_contain_text("Source: user")


def test_the_failing_step_is_marked_and_markup_stays_text(page):
    ask(page, "Bo sings 🎵 <img src=x>. All herons wade. Kit is a heron, so Kit wades. Hence Kit swims.", "#steps")
    expect(page.locator("mark")).to_have_text(["Kit wades.", "Kit swims."])
    expect(page.locator(".essay")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)
