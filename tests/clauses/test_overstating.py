"""The NLI model accepts a claim that says a little more than its source. No proof may rest on that."""

import pytest

from nl2fol import Checker

CHECKER = Checker(llm="never")
OVERSTATED = [
    ("People who cycle daily have lower cholesterol.", "Cycling daily lowers cholesterol.", "undecided"),
    ("Regular swimming is associated with better sleep.", "Regular swimming improves sleep.", "undecided"),
    ("Bookings rose after the menu was changed.", "The new menu boosted bookings.", "undecided"),
    ("Loaves baked on stone had fewer cracks.", "Baking on stone results in fewer cracks.", "undecided"),
    ("The bakery got a new sign in May. Sales rose in June.", "The new sign increased sales.", "undecided"),
    ("The course lasts a minimum of two years.", "The course lasts two years.", "fallacy"),
    ("Locker prices start at $15 a month.", "A locker costs $15 a month.", "undecided"),
    ("Seats are available from £14.", "Seats cost £14.", "fallacy"),
]


@pytest.mark.parametrize(("source", "claim", "as_a_conclusion"), OVERSTATED)
def test_it_is_proved_neither_as_an_answer_nor_as_a_conclusion(source, claim, as_a_conclusion):
    assert CHECKER.check(claim, context=source).verdict == "undecided"
    assert CHECKER.check(premises=[source], conclusion=claim).verdict == as_a_conclusion


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("People who cycle daily have lower cholesterol.", "Daily cyclists have lower cholesterol."),
        ("In a trial, the tablets lowered cholesterol more than the diet did.", "The tablets reduced cholesterol."),
        ("Seats are available from £14.", "Seat prices start at £14."),
        ("Seats start at £14.", "The cheapest seats are £14."),
        ("The fare rose from £12 to £14.", "The fare is now £14."),
    ],
)
def test_a_faithful_paraphrase_passes(source, claim):
    assert CHECKER.check(claim, context=source).verdict == "valid"


def test_a_quality_does_not_follow_from_a_deed():
    assert CHECKER.check("Every lion roars. Kiba is a lion. So Kiba is loud.").verdict == "undecided"


def test_a_clause_with_a_time_of_its_own_repeats_no_premise():
    text = "The upload ended after noon. So the upload was done when Ines arrived."
    assert CHECKER.check(text).verdict == "fallacy"
