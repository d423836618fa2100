import json
import re
import threading
import time
from urllib.parse import quote

import httpx
import pytest
from playwright.sync_api import expect

from nl2fol import Checker
from tests.support.browsing import DESKTOP, PHONE, ask, assert_accessible, needs_chromium, press, shows, visit
from tests.support.policies import KAYAKS
from tests.support.provider import Provider
from tests.support.scripted import Script
from tests.support.serving import serving

pytestmark = needs_chromium
DOES_NOT_FOLLOW = re.compile("^Does not follow")
POODLE = "Every dog barks. Rex is a poodle. So Rex barks."
STEPS = (
    "Bo sings 🎵 <img src=x>. All herons wade. Kit is a heron. Hence Kit swims. Whoever swims floats. So Kit floats."
)


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_each_view_is_accessible_and_its_result_in_sight(browser, url, width):
    with visit(browser, url, width) as page:
        ask(page, "Ada follows Omar. So Omar follows Ada.", DOES_NOT_FOLLOW)
        expect(page.locator("h2")).to_be_in_viewport()
        expect(page.locator("h2")).to_be_focused()
        page.click(".formulas > summary")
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
    shows(page, DOES_NOT_FOLLOW)
    press(page, "Undo Rejected")
    shows(page, "Valid")
    press(page, "Make it the conclusion: Every dog")
    expect(page.locator(".essay mark.bad, .essay mark.doubt")).to_have_text("Every dog barks.")
    page.click("#undo")
    shows(page, "Valid")
    ask(page, "Kit is a heron. So Kit eats fish.", "Does not follow")
    press(page, "Add it")
    shows(page, "Valid")


def test_a_likely_rewording_can_be_accepted(page):
    ask(page, "Every lake freezes. So Lake Orta freezes.", "Undecided")
    press(page, "Accept")
    shows(page, "Valid")


def test_an_edited_formula_is_kept_and_a_typo_gets_the_caret(page):
    ask(page, "Every dog barks. Rex is a cat. So Rex barks.", DOES_NOT_FOLLOW)
    page.click(".formulas > summary")
    field = page.get_by_role("textbox", name="Formula of P2")
    field.fill("Dog(rex) ∧ ∧ Cat(rex)")
    field.press("Enter")
    expect(page.locator(".typo mark")).to_have_text("∧")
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
    press(page, "Check again")
    shows(page, DOES_NOT_FOLLOW)
    expect(page.locator(".essay")).to_contain_text("newt")
    expect(page.locator("#aside")).to_contain_text("set aside")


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
    shows(page, DOES_NOT_FOLLOW)
    page.click("#markdown")
    assert "- **Conclusion:** Rex barks." in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as saved:
        page.click("#json")
    assert json.loads(saved.value.path().read_text())["verdict"] == "fallacy"
    page.click("#link")
    with visit(browser, url) as other:
        other.goto(page.evaluate("navigator.clipboard.readText()"))
        shows(other, DOES_NOT_FOLLOW)
        expect(other.locator("#corrections")).to_contain_text("Rejected")


def test_text_from_a_link_stays_text(page, url):
    correction = {"kind": "reject", "value": "P", "words": "<img src=x>"}
    page.goto(f"{url}/#{quote(json.dumps({'text': POODLE, 'knowledge': 7, 'corrections': [correction, None]}))}")
    shows(page, "Valid")
    expect(page.locator("#corrections")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)
    page.goto(f"{url}/#%7B")
    expect(page.locator("#status")).to_contain_text("damaged")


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


def test_knowledge_and_corrections_do_not_reach_the_next_text(page):
    page.click("#settings summary")
    page.fill("#knowledge", "All herons swim.")
    ask(page, "Kit is a heron. So Kit swims.", "Valid")
    ask(page, "Bo is a heron. So Bo swims.", re.compile("^(Does not follow|Reasonable)"))
    expect(page.locator("#knowledge")).to_have_value("")
    press(page, "Use them here too")
    shows(page, "Valid")
    ask(page, "All herons wade. Kit wades. So Kit is a heron.", DOES_NOT_FOLLOW)
    press(page, "Add it")
    shows(page, "Valid")
    ask(page, "All herons wade. Bo wades. So Bo is a heron.", DOES_NOT_FOLLOW)
    expect(page.locator("#corrections")).to_be_empty()
    press(page, "Undo the change of text")
    shows(page, "Valid")
    expect(page.locator("#text")).to_have_value(re.compile("Kit wades"))


def test_an_edited_formula_follows_its_sentence_to_another_conclusion(page):
    ask(page, "Rex barks. Every dog barks. Rex is a cat. So Rex is grey.", re.compile("^(Does not follow|Reasonable)"))
    page.click(".formulas > summary")
    page.get_by_role("textbox", name="Formula of P3").fill("Dog(rex)")
    press(page, "Make it the conclusion: Rex barks.")
    shows(page, "Valid, but a step fails")
    expect(page.get_by_role("textbox", name="Formula of P2")).to_have_value("Dog(rex)")


@pytest.mark.parametrize(
    ("typo", "marked"),
    [("Dog(rex", " "), ("Dog(rex) ∧ Dog(rex, rex)", "Dog"), ("∀x Dog(x) ∧ Cat(y)", "y"), ("1 + 2", "1 + 2")],
)
def test_every_kind_of_typo_gets_a_pointer(page, typo, marked):
    ask(page, "Every dog barks. Rex is a cat. So Rex barks.", DOES_NOT_FOLLOW)
    page.click(".formulas > summary")
    page.get_by_role("textbox", name="Formula of P2").fill(typo)
    page.keyboard.press("Enter")
    expect(page.locator(".typo")).to_be_in_viewport()
    assert page.locator(".typo mark").text_content() == marked


def test_a_typo_in_the_knowledge_gets_a_pointer(page):
    page.click("#settings summary")
    page.fill("#knowledge", "Rex is a dog.\n  Dog(rex) -> -> Barks(rex)")
    page.fill("#text", "Rex barks.")
    page.click("#check")
    expect(page.locator(".typo mark")).to_have_text("-")
    assert page.locator("#knowledge").evaluate("field => field.value.slice(field.selectionStart)") == "-> Barks(rex)"


def test_undo_keeps_what_was_typed_since(page):
    press(page, "word meaning")
    shows(page, "Valid")
    page.fill("#text", "My next text.")
    press(page, "against a policy")
    page.fill("#document", KAYAKS)
    press(page, "Check an argument")
    press(page, "Undo the example")
    expect(page.locator("#document")).to_have_value(KAYAKS)
    press(page, "Redo the example")
    expect(page.locator("#text")).to_have_value("My next text.")


def test_two_tabs_keep_their_own_work_and_share_a_history(page, url):
    ask(page, POODLE, "Valid")
    other = page.context.new_page()
    other.goto(url)
    other.click("#settings summary")
    other.check("#asStated")
    ask(other, POODLE, DOES_NOT_FOLLOW)
    other.fill("#text", "A draft in the other tab.")
    page.reload()
    shows(page, "Valid")
    expect(page.locator("#text")).to_have_value(POODLE)
    expect(page.locator("#recent .note")).to_have_text([re.compile("^Does not.*as stated"), re.compile("^Valid")])


def test_a_step_is_corrected_and_a_closing_remark_has_not_failed(page):
    text = "All herons wade. Kit is a heron. Hence Kit swims. Whoever swims floats. So Kit floats. Birds are a joy."
    ask(page, text, "1 of 2 steps hold, 1 not checked")
    step = page.locator(".step").first
    step.locator(".formulas > summary").click()
    step.get_by_role("textbox", name="Formula of C").fill("Wades(kit")
    page.keyboard.press("Enter")
    expect(step.locator(".typo")).to_be_in_viewport()
    step.get_by_role("textbox", name="Formula of C").fill("Wades(kit)")
    page.keyboard.press("Enter")
    shows(page, "2 of 2 steps hold, 1 not checked")
    expect(page.locator("h2")).to_be_in_viewport()
    expect(page.locator("h2")).not_to_have_class("good")
    press(page, "Undo Formula")
    shows(page, "1 of 2 steps hold, 1 not checked")
    press(page, "Add it")
    shows(page, "2 of 2 steps hold, 1 not checked")


def test_an_answer_is_held_to_its_question_and_context(page):
    page.click("#sources summary")
    page.fill("#question", "When is the pool closed?")
    page.fill("#context", "The pool is closed on Mondays. Lockers are free.")
    ask(page, "The pool is closed on Mondays.", "1 of 1 steps hold")
    page.click(".step > summary")
    expect(page.locator(".step q")).to_have_text("The pool is closed on Mondays.")
    assert_accessible(page)
    ask(page, "Lockers are not free.", "0 of 1 steps hold")


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_with_a_served_model_progress_and_verdict_are_in_view_and_enter_cancels_nothing(browser, width):
    story = "Suppose the lamp is off, but the fuse did not blow."
    script = Script(
        {"Blew": "the fuse blew", "Off": "the lamp is off"},
        translate=[
            {
                "claims": [
                    {"quote": "If the fuse blew, the lamp is off."},
                    {"quote": "The lamp is off"},
                    {"quote": "the fuse blew"},
                ],
                "formulas": ["Blew → Off", "Off", "Blew"],
            }
        ],
        audit_counter_model=[{"finding": "possible", "links": [], "story": story, "story_formula": "Off ∧ ¬Blew"}],
    )
    released = threading.Event()
    with Provider(script) as model:
        model.fault = lambda *_: (released.wait(120), None)[-1]
        with serving(Checker("big-model", api_base=model.url)) as url, visit(browser, url, width) as page:
            page.set_viewport_size({"width": width, "height": 400})
            page.fill("#text", "If the fuse blew, the lamp is off. The lamp is off, so the fuse blew.")
            page.locator("#text").press("Control+Enter")
            expect(page.locator("#cancel")).to_be_in_viewport(ratio=1)
            expect(page.locator("#status")).to_be_in_viewport()
            released.set()
            shows(page, "Does not follow: affirming the consequent")
            expect(page.locator("h2")).to_be_in_viewport()
            expect(page.locator("h3:visible")).to_contain_text(["Ask the author", "Counter-example"])
            expect(page.locator("#result")).to_contain_text(story)

            page.click(".formulas > summary")
            page.get_by_role("textbox", name="Formula of P1").fill("Off → Blew")
            page.get_by_role("button", name="Check again").focus()
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            shows(page, "Valid")
            page.get_by_role("button", name="Undo Formula").focus()
            released.clear()
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            expect(page.locator("#cancel")).to_be_visible()
            released.set()
            shows(page, "Does not follow: affirming the consequent")


def test_corrections_do_not_come_back_for_another_text_or_context(page):
    ask(page, "All herons wade. Kit wades. So Kit is a heron.", DOES_NOT_FOLLOW)
    press(page, "Add it")
    shows(page, "Valid")
    press(page, "Undo Added")
    shows(page, DOES_NOT_FOLLOW)
    ask(page, "All herons wade. Bo wades. So Bo is a heron.", DOES_NOT_FOLLOW)
    press(page, "Undo the removal")
    page.click("#check")
    expect(page.locator("#aside")).to_be_visible()
    shows(page, DOES_NOT_FOLLOW)
    press(page, "Add it")
    shows(page, "Valid")
    page.click("#sources summary")
    page.fill("#context", "Bo is a duck.")
    page.click("#check")
    expect(page.locator("#aside")).to_be_visible()
    expect(page.locator("#corrections")).to_be_empty()


def test_a_step_that_the_author_infers_has_a_row_of_its_own(page):
    text = "Ida wants a shorter menu. In other words, she wants us all to starve. Her plan should be thrown out."
    ask(page, text, DOES_NOT_FOLLOW)
    expect(page.get_by_text("S is a step that the author infers.")).to_be_visible()
    expect(page.get_by_text("S1", exact=True).first).to_be_visible()
