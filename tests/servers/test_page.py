import json
import shutil
import threading
import time
from contextlib import contextmanager
from urllib.parse import quote

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from nl2fol import Checker
from nl2fol.servers.shelf import Shelf
from tests.support.policies import KAYAKS
from tests.support.provider import Provider
from tests.support.scripted import Script
from tests.support.serving import serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=60_000)
PHONE, DESKTOP = 375, 1280
POODLE = "Every dog barks. Rex is a poodle. So Rex barks."
STEPS = (
    "Bo sings 🎵 <img src=x>. All herons wade. Kit is a heron. Hence Kit swims. Whoever swims floats. So Kit floats."
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--disable-gpu"])


@pytest.fixture(scope="module")
def url(kayak_file):
    with serving(shelf=Shelf([kayak_file])) as address:
        yield address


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


@pytest.fixture
def page(browser, url):
    with visit(browser, url) as opened:
        yield opened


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


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_each_view_is_accessible_and_its_result_in_sight(browser, url, width):
    with visit(browser, url, width) as page:
        ask(page, "Ada follows Omar. So Omar follows Ada.", "Fallacy")
        expect(page.locator("h2")).to_be_in_viewport()
        expect(page.locator("h2")).to_be_focused()
        assert sorted(page.locator(".situation .name").all_text_contents()) == ["Ada", "Omar"]
        assert page.locator(".situation .name").first.bounding_box()["height"] >= 13
        assert_accessible(page)
        ask(page, STEPS, "1 of 2 steps hold")
        assert_accessible(page)
        press(page, "against a policy")
        page.select_option("#name", "kayaks")
        page.click("#review")
        expect(page.locator(".rule").first).to_be_visible()
        assert_accessible(page)


def test_a_text_with_several_inferences_is_not_cleared_by_its_last(page):
    ask(page, STEPS, "1 of 2 steps hold")
    expect(page.locator(".essay mark.bad, .essay mark.doubt")).to_have_text("Kit swims.")
    expect(page.locator(".essay mark.good")).to_have_text("Kit floats.")
    expect(page.locator(".map rect").first).to_be_visible()
    expect(page.locator(".essay")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)
    page.click("#settings summary")
    page.fill("#knowledge", "All herons swim.")
    page.click("#check")
    shows(page, "2 of 2 steps hold")


def test_one_click_corrects_and_one_undoes(page):
    ask(page, POODLE, "Valid")
    press(page, "Reject")
    shows(page, "Fallacy")
    press(page, "Undo Rejected")
    shows(page, "Valid")
    press(page, "Make it the conclusion: Every dog")
    expect(page.locator(".essay mark.bad, .essay mark.doubt")).to_have_text("Every dog barks.")
    page.click("#undo")
    shows(page, "Valid")
    ask(page, "Kit is a heron. So Kit eats fish.", "Not deductive, but reasonable")
    press(page, "Add it")
    shows(page, "Valid")


def test_a_likely_rewording_can_be_accepted(page):
    ask(page, "Every lake freezes. So Lake Orta freezes.", "Undecided")
    press(page, "Accept")
    shows(page, "Valid")


def test_an_edited_formula_is_kept_and_a_typo_gets_the_caret(page):
    ask(page, "Every dog barks. Rex is a cat. So Rex barks.", "Fallacy")
    page.click("#formulas summary")
    field = page.get_by_role("textbox", name="Formula of P2")
    field.fill("Dog(rex) ∧ ∧ Cat(rex)")
    field.press("Enter")
    expect(page.locator("#status mark")).to_have_text("∧")
    assert field.evaluate("field => field.selectionStart") == 11
    expect(page.locator("h2")).to_be_hidden()
    field.fill("Dog(Rex)")
    field.press("Enter")
    shows(page, "Valid")
    expect(field).to_be_focused()
    page.click("#check")
    shows(page, "Valid")
    page.fill("#text", "Every dog barks. Tom is a newt. So Tom barks.")
    expect(page.locator("#stale")).to_be_visible()
    page.click("#again")
    shows(page, "Fallacy")
    expect(page.locator(".essay")).to_contain_text("newt")
    expect(page.locator("#status")).to_contain_text("set aside")


def test_a_bare_name_as_knowledge_is_the_same_symbol(page):
    page.click("#settings summary")
    page.fill("#knowledge", "Rains")
    ask(page, "If it rains, the street is wet. So the street is wet.", "Valid")


def test_no_work_is_lost(page):
    page.fill("#text", "My own draft.")
    press(page, "word meaning")
    shows(page, "Valid")
    page.reload()
    shows(page, "Valid")
    press(page, "Undo the example")
    expect(page.locator("#text")).to_have_value("My own draft.")
    page.fill("#text", "ab " * 7000)
    expect(page.locator("#too-long")).to_contain_text("21,000 characters")
    page.click("#recent summary")
    press(page, POODLE)
    shows(page, "Valid")
    page.click("#forget")
    expect(page.locator("#recent")).to_be_hidden()


def test_a_result_is_shared(page, browser, url):
    ask(page, POODLE, "Valid")
    press(page, "Reject")
    shows(page, "Fallacy")
    page.click("#markdown")
    assert "- **Conclusion:** Rex barks." in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as saved:
        page.click("#json")
    assert json.loads(saved.value.path().read_text())["verdict"] == "fallacy"
    page.click("#link")
    with visit(browser, url) as other:
        other.goto(page.evaluate("navigator.clipboard.readText()"))
        shows(other, "Fallacy")
        expect(other.locator("#corrections")).to_contain_text("Rejected")


def test_text_from_a_link_stays_text(page, url):
    correction = {"kind": "reject", "value": "P", "words": "<img src=x>"}
    page.goto(f"{url}/#{quote(json.dumps({'text': POODLE, 'knowledge': 7, 'corrections': [correction, None]}))}")
    shows(page, "Valid")
    expect(page.locator("#corrections")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)
    page.goto(f"{url}/#%7B")
    expect(page.locator("#status")).to_contain_text("damaged")


def test_a_pasted_policy_is_tried(page):
    press(page, "against a policy")
    page.fill("#document", KAYAKS)
    page.fill("#facts", "I cancelled 3 days before the start.")
    page.fill("#answer", "We'll refund your booking.")
    page.click("#try")
    shows(page, "Unsupported")
    expect(page.locator(".claim")).to_contain_text("regatta")


def test_an_old_verdict_does_not_outlive_the_server(browser):
    with serving() as url:
        visiting = visit(browser, url)
        page = visiting.__enter__()
        ask(page, POODLE, "Valid")
    page.fill("#text", "Kit wades. So Kit swims.")
    page.click("#check")
    expect(page.locator("#status")).to_contain_text("no answer")
    expect(page.locator("h2")).to_have_count(0)
    visiting.__exit__(None, None, None)


def test_cancel_frees_the_worker_during_a_call(browser):
    asked, released = threading.Event(), threading.Event()
    with Provider(Script()) as model:
        model.fault = lambda *_: (asked.set(), released.wait(120), None)[-1]
        checker = Checker("slow-model", api_base=model.url, grammar=False)
        with serving(checker, workers=1, waiting=0) as url, visit(browser, url) as page:
            page.fill("#text", POODLE)
            page.click("#check")
            assert asked.wait(120)
            expect(page.locator("#status")).to_contain_text("Finding the premises")
            page.click("#cancel")
            expect(page.locator("#status")).to_have_text("Cancelled.")
            statuses = (
                time.sleep(0.2) or httpx.post(f"{url}/v1/prove", json={"conclusion": "P | ~P"}, timeout=60).status_code
                for _ in range(50)
            )
            assert 200 in statuses
            released.set()


def test_a_real_llm_reports_its_progress(browser):
    checker = Checker("local/HuggingFaceTB/SmolLM2-135M-Instruct", llm="always", rounds=0)
    with serving(checker) as url, visit(browser, url) as page:
        page.fill("#text", "Kit wades and swims. So Kit wades.")
        page.click("#check")
        expect(page.locator("#status")).to_contain_text("Choosing a vocabulary")
        shows(page, "Valid")
