import pytest

from nl2fol import check

CASE = "every parcel sent abroad is weighed. The red parcel is sent abroad. So the red parcel is weighed."


@pytest.mark.parametrize("greeting", ["Dearest Uncle,", "Dear Ms. Okoye,", "Exercise 3.", "Relax,"])
def test_a_greeting_or_a_number_is_no_part_of_the_premise(greeting):
    result = check(f"{greeting} {CASE if greeting.endswith(',') else CASE.replace('e', 'E', 1)}")
    assert (result.passed, result.premises[0].text) == (True, "Every parcel sent abroad is weighed.")


@pytest.mark.parametrize("caption", ["In winter", "1990 rules", "Weekend policy", "Rules for cubs", "Notes, item 7"])
def test_no_proof_rests_on_what_a_caption_may_disown_or_limit(caption):
    result = check(f"{caption}: {CASE}")
    assert (result.verdict, f"its caption, “{caption}”" in result.reason) == ("undecided", True)


def test_two_captions_may_tell_of_two_days():
    text = "Monday log: the gate is open. Tuesday log: the gate is not open. So the gate is green."
    assert check(text).verdict == "undecided"


def test_a_subject_before_a_dash_is_no_caption():
    assert check("The cook - he was in the hall. So the cook is guilty.").premises[0].text.startswith("The cook")


@pytest.mark.parametrize("opening", ["Steward's notes: each", "Steward's notes - each", "Each"])
def test_a_rule_and_a_case_in_one_sentence_do_not_prove_the_converse(opening):
    result = check(f"{opening} rider warned twice is banned; Ferro was banned; hence Ferro was warned twice.")
    assert (result.verdict, result.fallacy_type) == ("fallacy", "affirming the consequent")


def test_statements_that_were_not_told_apart_are_not_left_to_the_judge():
    premise = "Steward's notes: each rider warned twice is banned; Ferro was banned."
    assert check(premises=[premise], conclusion="Ferro was warned twice.").verdict == "undecided"


def test_an_interjection_is_no_premise_and_a_clipped_future_is_read():
    result = check("Ugh. If the lift is broken, I take the stairs. The lift is broken. So I'm gonna take the stairs.")
    assert (result.verdict, len(result.premises)) == ("valid", 2)
