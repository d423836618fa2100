"""What keeps a proof or a counter-model from becoming a verdict."""

import pytest

from nl2fol import check


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("All banks lend money. The muddy edge of the river is a bank. So it lends money.", "bank"),
        ("Every seal eats fish. The wax on this letter is a seal. So it eats fish.", "seal"),
        ("All fans use electricity. Ivo is a fan. So Ivo uses electricity.", "fan"),
        (
            "Every virus makes people cough. The program that wiped my disk is a virus. So it makes people cough.",
            "virus",
        ),
    ],
)
def test_a_proof_is_withheld_where_a_word_has_two_senses(text, word):
    result = check(text, llm="never")
    assert result.verdict == "undecided"
    assert f"“{word}” to mean the same" in result.reason


@pytest.mark.parametrize(
    "text",
    [
        "Every virus makes people cough. Influenza is a virus. So it makes people cough.",
        "All banks lend money. Northgate is a bank. So Northgate lends money.",
        "All men are mortal. Socrates is a man. So Socrates is mortal.",
        "Everyone who trains is fit. Bo trains. So Bo is fit.",
        "All dogs are insured. Kit is a dog. So Kit is insured.",
    ],
)
def test_a_word_that_keeps_its_sense_draws_no_warning(text):
    result = check(text, llm="never")
    assert (result.verdict, result.warnings) == ("valid", [])


def test_senses_are_not_doubted_where_all_is_said_of_the_same_things():
    result = check("If the seal is cracked, the tank drips. The seal is cracked. So the tank drips.", llm="never")
    assert (result.verdict, result.warnings) == ("valid", [])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("If Annika rows, Tom swims. Annikka rows. So Tom swims.", "annika = annikka"),
        ("Every lake freezes. So Lake Orta freezes.", "Lake(lakeOrta)"),
    ],
)
def test_what_only_charity_proves_is_undecided_until_the_user_accepts_it(text, rule):
    result = check(text, llm="never")
    assert (result.verdict, [each.formula for each in result.follows_if]) == ("undecided", [rule])
    assert check(text, llm="never", knowledge=[rule]).verdict == "valid"


def test_a_conclusion_in_other_words_is_proved_by_a_link_that_is_shown():
    result = check("The bakery shut its doors for good in May. So the bakery closed down.", llm="never")
    assert (result.verdict, [each.source for each in result.assumptions]) == ("valid", ["nli"])


def test_a_clause_without_its_verb_makes_no_two_people_one():
    result = check("Greta went by train, and Tom by bus. So Tom went by train.", llm="never")
    assert result.verdict == "fallacy"
