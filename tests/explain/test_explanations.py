import pytest

from nl2fol import check, prove

FAULTS = [
    ("affirming the consequent", ["Frost -> Icy", "Icy"], "Frost"),
    ("affirming the consequent", ["∀x (Heron(x) → Wades(x))", "Wades(kit)"], "Heron(kit)"),
    ("denying the antecedent", ["Frost -> Icy", "~Frost"], "~Icy"),
    ("denying the antecedent", ["∀x (Heron(x) → Wades(x))", "¬Heron(kit)"], "¬Wades(kit)"),
    ("undistributed middle", ["∀x (Oak(x) → Tree(x))", "∀x (Elm(x) → Tree(x))"], "∀x (Oak(x) → Elm(x))"),
    ("illicit conversion", ["∀x (Oak(x) → Tree(x))"], "∀x (Tree(x) → Oak(x))"),
    ("illicit conversion", ["∃x (Tree(x) ∧ ¬Oak(x))"], "∃x (Oak(x) ∧ ¬Tree(x))"),
    ("affirming a disjunct", ["Tea | Cake", "Tea"], "~Cake"),
    ("quantifier shift", ["∀x ∃y Opens(y, x)"], "∃y ∀x Opens(y, x)"),
    ("hasty generalisation", ["Plum(a) ∧ Sour(a)", "Plum(b) ∧ Sour(b)"], "∀x (Plum(x) → Sour(x))"),
    (None, ["Frost"], "Tea"),
]


@pytest.mark.parametrize(("name", "premises", "conclusion"), FAULTS)
def test_a_formal_fault_is_named_from_its_shape(name, premises, conclusion):
    result = prove(premises, conclusion)
    assert (result.verdict, result.fallacy_type, result.fallacy_confidence) == ("fallacy", name, name and 1)


@pytest.mark.parametrize(("premises", "conclusion"), [fault[1:] for fault in FAULTS])
def test_the_missing_premise_closes_the_gap_and_does_not_assume_the_conclusion(premises, conclusion):
    missing = prove(premises, conclusion).missing_premise
    if missing:
        assert prove([*premises, missing.formula], conclusion).verdict == "valid"
        assert prove([missing.formula], conclusion).verdict == "fallacy"
    else:  # Only the conclusion itself would do.
        assert prove([conclusion], premises[0]).verdict == "valid"


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("All sailors swim. So Ines swims.", "Ines is a sailor."),
        ("Ines is a sailor. So Ines swims.", "Every sailor swims."),
    ],
)
def test_the_missing_premise_is_a_natural_one(text, missing):
    assert check(text).missing_premise.text == missing


def test_an_informal_fault_is_only_a_guess():
    result = check("Everybody is buying this phone, so it must be the best phone.")
    assert (result.verdict, result.fallacy_type) == ("fallacy", "ad populum")
    assert 0 < result.fallacy_confidence < 1


@pytest.mark.parametrize(
    ("premises", "conclusion", "warning"),
    [
        (["A & B"], "B & A", "circular"),
        (["A | B", "~A"], "B", "either/or in premise 1"),
        (["A -> B", "C", "A"], "B", "does not need premise 2"),
        (["A"], "B | ~B", "by its form alone"),
    ],
)
def test_a_valid_argument_can_still_deserve_a_warning(premises, conclusion, warning):
    result = prove(premises, conclusion)
    assert result.verdict == "valid"
    assert [warning in each for each in result.warnings] == [True]


@pytest.mark.parametrize(
    "premises",
    [
        ["Rains → Wet", "Wet", "¬Rains"],  # The converse contradicts the premises.
        ["Rains → Wet", "Wet", "Rains → Late"],  # It gives the conclusion, which is about neither side.
    ],
)
def test_a_fault_is_named_only_where_the_counter_model_turns_on_it(premises):
    result = prove(premises, "Late")
    assert (result.verdict, result.fallacy_type) == ("fallacy", None)
