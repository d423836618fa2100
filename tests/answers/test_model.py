"""An answer with a strong model, whose replies are scripted to force each branch."""

from nl2fol import Checker
from tests.support.scripted import Script, symbols

QUESTION = "Bo has 3 boxes of 12 pens. She gives 10 pens away. How many pens are left?"
ANSWER = "Bo starts with 3 × 12 = 36 pens. That leaves 36 - 10 = 26. So Bo has {} pens left."
GLOSSES = {name: f"the number of {name}" for name in ("boxes", "each", "pens", "gifts", "rest")}
LINKS = ["pens = boxes * each", "rest = pens - gifts"]
V, F, U = "valid", "fallacy", "undecided"


def reply(*steps, links=LINKS):
    sources = ["boxes = 3 ∧ each = 12", "gifts = 10", ""]
    return {"vocabulary": symbols(GLOSSES), "source_formulas": sources, "links": links, "step_formulas": list(steps)}


def audit(count, misread=None, **rest):
    reviews = [{"reading_says": "other" if at == misread else "same"} for at in range(count)]
    return {"reviews": reviews, **rest}


def checked(text, question=QUESTION, **replies):
    script = Script(**replies)
    steps = Checker(script.lm).check_steps(text, question=question)
    assert sum(each.result.usage.calls for each in steps) == len(script.asked)
    return steps, [each.result.verdict for each in steps], [name for name, _ in script.asked]


def test_one_translation_and_one_audit_cover_all_the_steps():
    steps, verdicts, calls = checked(ANSWER.format(26), translate_answer=[reply("pens = 36", "rest = 26", "rest = 26")])
    assert (verdicts, calls) == ([V, V, V], ["translate_answer", "audit_answer"])
    assert [each.text for each in steps[0].result.sources] == ["Bo has 3 boxes of 12 pens."]


def test_a_result_that_the_sources_rule_out_is_refuted():
    steps, verdicts, _ = checked(ANSWER.format(0), translate_answer=[reply("pens = 36", "rest = 26", "rest = 0")])
    assert (verdicts, steps[-1].result.refuted, steps[-1].result.stray_numbers) == ([V, V, F], True, ["0"])


def test_a_wrong_sum_is_refuted_whatever_the_model_writes():
    assert checked("Bo has 3 × 12 = 38 pens.", translate_answer=[reply("pens = 36")])[1] == [F]


def test_a_misread_step_is_repaired_and_audited_again():
    _, verdicts, calls = checked(
        "Bo has 0 pens left.",
        translate_answer=[reply("rest = 26")],
        audit_answer=[audit(4, misread=3), audit(4)],
        repair_answer=[reply("rest = 0")],
    )
    assert (verdicts, calls) == ([F], ["translate_answer", "audit_answer", "repair_answer", "audit_answer"])


def test_what_an_audit_has_rejected_stays_rejected():
    _, verdicts, calls = checked(
        "Bo has 46 pens left.",
        translate_answer=[reply("rest = 46", links=["pens = boxes * each", "rest = pens + gifts"])],
        audit_answer=[audit(4, unsound_assumptions=[2]), audit(4, gaps_are_real=[False])],
        repair_answer=[reply("rest = 46 ∧ gifts = 10", links=["pens = boxes * each", "rest = pens + gifts"])],
    )
    assert (verdicts, len(calls)) == ([U], 4)


def test_a_step_is_skipped_only_if_the_audit_agrees_that_it_claims_nothing():
    text, translation = "Bo has 26 pens left. Sell the car.", reply("rest = 26", "")
    assert checked(text, translate_answer=[translation])[1] == [V]
    replies = {"audit_answer": [audit(5, misread=4)], "repair_answer": [translation]}
    assert checked(text, translate_answer=[translation], **replies)[1] == [V, U]


def test_the_models_links_alone_prove_nothing():
    given = reply("rest = 99", links=["rest = 99"])
    assert checked("Bo has 99 pens left.", translate_answer=[given], repair_answer=[given])[1] == [U]


def test_a_link_that_states_a_step_outright_is_sent_back():
    given = reply("rest = 26", links=["rest = 26"])
    assert checked("Bo has 26 pens left.", translate_answer=[given], repair_answer=[reply("rest = 26")])[1] == [V]


def test_a_step_may_say_that_something_does_not_follow():
    text = "We cannot tell whether Bo has pens left."
    assert checked(text, translate_answer=[reply("⊬ rest > 0", links=[])])[1] == [V]
    assert checked(text, translate_answer=[reply("⊬ rest > 0")])[1] == [F]


def test_a_step_that_leaves_a_matter_open_is_wrong_if_the_sources_settle_it_either_way():
    text = "We cannot tell whether Bo has run out of pens."
    assert checked(text, translate_answer=[reply("? rest = 0", links=[])])[1] == [V]
    assert checked(text, translate_answer=[reply("? rest = 0")])[1] == [F]


def test_formulas_that_stay_ill_formed_give_no_verdict():
    steps, verdicts, calls = checked("Bo has 26 pens.", translate_answer=[reply("rest =")], repair_answer=[reply()])
    assert (verdicts, calls) == ([U], ["translate_answer", "repair_answer"])
    assert "not well formed" in steps[0].result.reason


def test_a_text_with_its_own_premises_takes_two_calls_too():
    formulas = ["∀x (Heron(x) → Wades(x))", "Heron(kit)", "Wades(kit)", "Swims(kit)"]
    text = "All herons wade. Kit is a heron, so Kit wades. Therefore Kit swims."
    translation = {"vocabulary": [], "source_formulas": [], "step_formulas": formulas}
    steps, verdicts, calls = checked(text, None, translate_answer=[translation])
    assert (verdicts, calls) == ([V, F], ["translate_answer", "audit_answer"])
    assert text[steps[1].result.conclusion.start :] == "Kit swims."
