import pytest
from playwright.sync_api import expect

from nl2fol import Policy
from tests.support.browsing import assert_accessible, needs_chromium, press, shows, visit
from tests.support.policies import KAYAKS

pytestmark = needs_chromium
REFUNDS = "We will refund a ticket if you cancel at least 2 days before the show."
FACTS, ANSWER = "I cancelled 3 days before the show.", "We will refund your ticket."


def try_an_answer(page, document, facts, answer, title):
    press(page, "against a policy")
    page.fill("#document", document)
    page.fill("#facts", facts)
    page.fill("#answer", answer)
    page.click("#try")
    shows(page, title)


def mend(page, label, text):
    if not (field := page.get_by_role("textbox", name=label).first).is_visible():
        page.get_by_text("Mend or remove").first.click()
    field.fill(text)
    field.press("Enter")


@pytest.fixture
def tried(page):
    try_an_answer(page, REFUNDS, FACTS, ANSWER, "Supported")
    page.click("#rules > summary")
    return page


def test_a_pasted_policy_is_tried(page):
    try_an_answer(page, KAYAKS, "I cancelled 3 days before the start.", "We'll refund your booking.", "Unsupported")
    expect(page.locator(".claim")).to_contain_text("regatta")


def test_a_rule_is_mended_in_english_and_the_saved_file_keeps_it(tried, tmp_path):
    mend(tried, "In English, for", REFUNDS.replace("2 days", "5 days"))
    shows(tried, "Unsupported")
    assert_accessible(tried)
    with tried.expect_download() as saved:
        tried.click("#file")
    saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
    Policy.build(REFUNDS).save(path)
    assert [Policy(path).check(FACTS.replace("3", days), ANSWER).finding for days in "36"] == [
        "unsupported",
        "supported",
    ]
    press(tried, "Undo Mended")
    shows(tried, "Supported")


def test_a_rule_is_mended_in_logic_and_a_typo_stays_in_its_field(tried):
    formula = tried.locator("textarea.formula").first.input_value()
    mend(tried, "In logic", formula.replace("→", "→ Nonsense ∧"))
    expect(tried.locator(".typo mark")).to_have_text("Nonsense")
    expect(tried.locator("#corrections")).to_be_empty()
    shows(tried, "Supported")
    mend(tried, "In logic", formula.replace("2", "4"))
    shows(tried, "Unsupported")


def test_a_rule_is_removed_and_another_added(tried):
    tried.get_by_text("Mend or remove").first.click()
    press(tried, "Remove this rule")
    shows(tried, "Unsupported")
    mend(tried, "Add a rule", "Thank you all.")
    expect(tried.locator(".typo")).to_contain_text("no rule could be made")
    mend(tried, "Add a rule", REFUNDS.replace("2 days", "24 hours"))
    shows(tried, "Supported")
    tried.fill("#document", REFUNDS.replace("2 days", "9 days"))
    tried.click("#try")
    shows(tried, "Unsupported")
    expect(tried.locator("#aside")).to_contain_text("set aside")
    tried.reload()
    expect(tried.locator("#undo")).to_have_text("Undo the setting aside of your edits")


def test_a_link_opens_the_view_that_it_was_made_from(tried, browser, url):
    for action, title in (("#review", "1 rule"), ("#try", "Supported")):
        tried.click(action)
        shows(tried, title)
        tried.click("#link")
        with visit(browser, url) as other:
            other.goto(tried.evaluate("navigator.clipboard.readText()"))
            shows(other, title)
            expect(other.locator("#policy")).to_be_visible()


def test_a_served_policys_file_is_saved_as_it_is(page, kayak_file):
    press(page, "against a policy")
    page.select_option("#name", "kayaks")
    page.click("#review")
    with page.expect_download() as saved:
        page.click("#file")
    assert (saved.value.suggested_filename, saved.value.path().read_text()) == ("kayaks.toml", kayak_file.read_text())
