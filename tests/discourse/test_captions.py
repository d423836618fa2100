import pytest

from nl2fol import check

CASE = "every parcel sent abroad is weighed. The red parcel is sent abroad. So the red parcel is weighed."


@pytest.mark.parametrize("caption", ["Depot report:", "Minutes, item 7:", "Memo from the depot -", "Dearest Uncle,"])
def test_a_caption_that_names_a_source_is_no_part_of_the_premise(caption):
    result = check(f"{caption} {CASE}")
    assert (result.passed, result.premises[0].text) == (True, "Every parcel sent abroad is weighed.")


@pytest.mark.parametrize("caption", ["Rumour", "Fake news", "Old rule", "Fridays"])
def test_no_proof_rests_on_what_a_caption_disowns_or_limits(caption):
    assert check(f"{caption}: {CASE}").verdict == "undecided"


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
