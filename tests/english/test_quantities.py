from fractions import Fraction

import pytest

from nl2fol.english.quantities import find_quantities


@pytest.mark.parametrize(
    ("phrase", "low", "high", "is_strict", "unit"),
    [
        ("over £1,250.50", "1250.5", None, True, "£"),
        ("no more than forty-two kilos", None, 42, False, "kg"),
        ("not less than 2 million", 2_000_000, None, False, ""),
        ("aged 60 or older", 60, None, False, ""),
        ("between 3 and 7 miles", 3, 7, False, "miles"),
        ("strictly between 500 g and 2 kg", "0.5", 2, True, "kg"),
        ("within an hour and a half", None, "1.5", False, "hours"),
        ("2 hours 5 minutes", 125, 125, False, "minutes"),
        ("colder than minus four degrees", None, -4, True, "degrees"),
        ("6 degrees below zero", -6, -6, False, "degrees"),
        ("faster than 50 seconds", None, 50, True, "seconds"),
        ("half a dozen", 6, 6, False, ""),
        ("more than half", None, None, None, None),
        ("no later than a quarter to 5 pm", None, 1005, False, "minutes after midnight"),
        ("12:30 am", 30, 30, False, "minutes after midnight"),
        ("after the third of June", 603, None, True, "100 × month + day"),
    ],
)
def test_a_phrase_gives_its_bounds(phrase, low, high, is_strict, unit):
    found = [each.quantity for each in find_quantities(f"It was {phrase}.")]
    if unit is None:  # It is half of nothing that is named.
        assert found == []
        return
    (quantity,) = found
    expected = [None if each is None else Fraction(each) for each in (low, high)]
    assert [quantity.low, quantity.high, quantity.is_strict, quantity.unit.name] == [*expected, is_strict, unit]


@pytest.mark.parametrize(
    ("text", "dimension"),
    [("05/06/2031", "ambiguous date"), ("25/06/2031", "date"), ("06/25/2031", "date"), ("2031-05-06", "date")],
)
def test_only_a_date_that_reads_two_ways_is_ambiguous(text, dimension):
    assert [each.quantity.unit.dimension for each in find_quantities(text)] == [dimension]


@pytest.mark.parametrize("text", ["the B-52", "1.2.3", "a 3-1 win", "9" * 400, "a second look"])
def test_what_is_no_quantity(text):
    assert find_quantities(text) == []
