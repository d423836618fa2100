import pytest

from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument, Translation
from nl2fol.translators.checks import checked


def flaws(sentence, formula):
    return [each.message for each in checked(Translation(Argument("", (), sentence), (parse(formula),))).flaws]


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Ida is 21.", "age(ida) = 21"),
        ("Every crate of no more than 2 kg is light.", "∀x (Crate(x) ∧ grams(x) ≤ 2000 → Light(x))"),
        ("Ida left before 3 May 2031.", "left(ida) < 20310503"),
        ("Ida is ahead of Ugo.", "place(ida) < place(ugo)"),
        ("Ida is not over 18.", "age(ida) ≤ 18"),
    ],
)
def test_faithful_arithmetic_passes(sentence, formula):
    assert flaws(sentence, formula) == []


@pytest.mark.parametrize(
    ("sentence", "formula", "message"),
    [
        ("Ida is over 18.", "age(ida) ≥ 18", "“over 18” is >, but the formula has ≥"),
        ("Ida is 21.", "age(ida) = 22", "the sentence has no 22"),
        ("Ida is about 21.", "age(ida) = 21", "is no exact figure"),
    ],
)
def test_a_changed_number_or_boundary_is_a_flaw(sentence, formula, message):
    assert any(message in each for each in flaws(sentence, formula))
