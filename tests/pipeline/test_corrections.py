"""A person overrules the machine, or supplies what it does not know."""

import pytest

from nl2fol import Checker, InputError

POODLE = "Every dog barks. Rex is a poodle. So Rex barks."
check = Checker().check


def test_an_assumption_can_be_rejected_or_all_turned_off():
    (assumption,) = check(POODLE).assumptions
    assert check(POODLE, reject=[assumption.formula]).verdict == "fallacy"
    assert check(POODLE, reject=["all y (poodle(y) -> dog(y))"]).verdict == "fallacy"
    assert check(POODLE, assumptions=False).verdict == "fallacy"
    assert check("Kit is a sea horse. So Kit is a horse.", assumptions=False).verdict == "fallacy"


def test_a_question_asserts_nothing():
    assert check(premises=["Does Kit swim?", "All who swim are wet."], conclusion="Kit is wet.").verdict == "undecided"
    assert check("Kit swims.", knowledge="Does Kit swim?").verdict == "undecided"


def test_an_edit_leaves_the_reading_of_the_other_sentences():
    text = "Either Kit swims or Kit flies. Kit swims. So Kit does not fly."
    assert Checker(either_or="exclusive").check(text, formulas={"P2": "Swims(kit)"}).passed


def test_an_edited_formula_is_used_and_declared():
    result = check("All herons wade. Kit wades. So Kit is a heron.", formulas={"p1": "all x (Wades(x) -> Heron(x))"})
    assert (result.verdict, result.premises[0].formula) == ("valid", "∀x (Wades(x) → Heron(x))")
    assert "Your own formulas stand for P1" in result.warnings[0]


@pytest.mark.parametrize("knowledge", ["All sailors swim.", "# crew rules\n\nall x (sailor(x) -> swim(x))"])
@pytest.mark.parametrize("text", ["Ines is a sailor. So Ines swims.", "Every sailor swims or sings."])
def test_knowledge_in_english_or_logic_is_shown_as_the_users(text, knowledge):
    result = check(text, knowledge=knowledge)
    assert (result.verdict, [each.source for each in result.assumptions]) == ("valid", ["user"])


def test_knowledge_that_contradicts_the_premises_proves_nothing():
    assert check("Ines is a sailor. So Ines swims.", knowledge="Ines is not a sailor.").verdict == "inconsistent"


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"formulas": {"P9": "A"}}, "no sentence P9"),
        ({"formulas": {"C": "Barks("}}, "formula for C"),
        ({"formulas": {"C": "Barks(rex, rex)"}}, "Barks"),
        ({"knowledge": "\nall x (Dog(x) ->"}, "line 2 of the knowledge"),
        ({"reject": "A"}, "in a list"),
        ({"formulas": ["A"]}, "by label"),
        ({"knowledge": 3}, "a list of strings"),
    ],
)
def test_a_bad_correction_is_a_clear_error(correction, message):
    with pytest.raises(InputError, match=message):
        check(POODLE, **correction)


def test_each_step_of_a_longer_text_is_checked_and_located():
    text = (
        "All herons wade. Kit is a heron, so Kit wades.\n\nEvery stork wades. Therefore Kit is a stork. "
        "All storks migrate. Hence Kit migrates."
    )
    found = [(text[each.start : each.end].rstrip("."), each.result.verdict) for each in Checker().check_steps(text)]
    assert found == [("Kit wades", "valid"), ("Kit is a stork", "fallacy"), ("Kit migrates", "valid")]


def test_a_hard_rule_in_the_knowledge_blocks_only_what_it_could_change():
    hard = (
        "Were a tide ever to turn twice as late as not, whichever boats had moored would be no more rowed than towed."
    )
    knowledge = ["All sailors swim.", "Ines is a sailor.", hard]
    assert check("Ines swims.", knowledge=knowledge).verdict == "valid"
    assert check("Ines sings.", knowledge=[*knowledge, "Every cook sings."]).verdict == "fallacy"


def test_a_promise_beside_a_proof_must_follow_from_the_knowledge():
    result = check("Ines is a sailor, so Ines swims. We will send Ines a voucher.", knowledge=["All sailors swim."])
    assert (result.verdict, [each.text for each in result.failed_steps]) == ("valid", ["We will send Ines a voucher."])
