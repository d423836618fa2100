import pytest

from nl2fol.logic.unicode import to_unicode
from nl2fol.translators.checks.decomposition import place_quotes, restates
from tests.support.scripted import translation

GLOSSES = {
    "Old(x)": "x is old",
    "Otter(x)": "x is an otter",
    "Swims(x)": "x swims",
    "Dives(x)": "x dives",
    "Man(x)": "x is a man",
    "Woman(x)": "x is a woman",
    "pia": "Pia",
}


def flaws(sentence, formula):
    """The flaws of one premise, in an argument that uses the vocabulary elsewhere too."""
    rest = ["Pia is an otter.", "Pia swims.", "Pia dives."], ["Otter(pia)", "Swims(pia)", "Dives(pia)"]
    found = translation([sentence, *rest[0]], [formula, *rest[1]], GLOSSES).flaws
    assert all(flaw.sentence == 0 for flaw in found)
    return found


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("All old otters swim.", "∀x (Old(x) ∧ Otter(x) → Swims(x))"),
        ("[BG] All otters swim.", "∀x (Otter(x) → Swims(x))"),
        ("Pia swims or, if not, dives.", "Swims(pia) ∨ Dives(pia)"),
        ("No otter dives.", "¬∃x (Otter(x) ∧ Dives(x))"),
        ("Only otters swim.", "∀x (Swims(x) → Otter(x))"),
        ("Pia swam, but she didn't dive.", "Swims(pia) ∧ ¬Dives(pia)"),
        ("Pia dives unless she swims.", "¬Swims(pia) → Dives(pia)"),
        ("Pia dives only if she swims.", "Dives(pia) → Swims(pia)"),
        ("Pia neither swims nor dives.", "¬Swims(pia) ∧ ¬Dives(pia)"),
    ],
)
def test_faithful_formulas_pass(sentence, formula):
    assert not flaws(sentence, formula)


@pytest.mark.parametrize(
    ("sentence", "formula", "message"),
    [
        ("Pia doesn't swim.", "Swims(pia)", "negation"),
        ("Pia swims.", "¬Swims(pia)", "negation"),
        ("All otters swim.", "∀x (Swims(x) → Otter(x))", "wrong way"),
        ("Pia dives if she swims.", "Dives(pia) → Swims(pia)", "wrong way"),
        ("Only otters swim.", "∀x (Otter(x) → Swims(x))", "wrong way"),
        ("Some otters swim.", "∀x (Otter(x) → Swims(x))", "speaks of some"),
        ("Some otters swim.", "∃x (Otter(x) → Swims(x))", "∃ over →"),
        ("Every otter swims.", "∀x (Otter(x) ∧ Swims(x))", "∀ over ∧"),
        ("Pia swims or dives.", "Swims(pia) ∧ Dives(pia)", "both sides"),
        ("Pia swims.", "Swims(pia) ∧ Dives(pia)", "corresponds to Dives"),
        ("Pia is a man.", "Woman(pia)", "corresponds to Woman"),
        ("All otters swim.", "∀x (Otter(x) → (Swims(x) → Otter(x)))", "mentions it once"),
    ],
)
def test_unfaithful_formulas_are_caught(sentence, formula, message):
    assert any(message in flaw.message for flaw in flaws(sentence, formula))


@pytest.mark.parametrize(
    ("sentence", "formula", "stronger", "weaker"),
    [
        ("All old otters swim.", "∀x (Otter(x) → Swims(x))", True, False),
        ("Pia is an old otter.", "Otter(pia)", False, True),
        ("Pia allegedly swims.", "Swims(pia)", True, True),
    ],
)
def test_a_dropped_word_has_a_direction(sentence, formula, stronger, weaker):
    (flaw,) = flaws(sentence, formula)
    assert (flaw.stronger, flaw.weaker) == (stronger, weaker)


def test_a_clause_that_is_dropped_after_a_negation_says_less():
    assert any(flaw.weaker for flaw in flaws("Pia neither swims nor dives.", "¬Swims(pia)"))


def test_one_relation_cannot_go_both_ways():
    glosses = {"Sails(x, y)": "x sails y", "pia": "Pia", "oslo": "Oslo"}
    found = translation(["Pia sails from Oslo.", "Pia sails to Oslo."], ["Sails(pia, oslo)"] * 2, glosses).flaws
    assert [flaw.sentence for flaw in found if "both “to” and “from”" in flaw.message] == [0, 1]


def test_one_thing_gets_one_name():
    glosses = {"Swim(x)": "x swim", "Swims(x)": "x swims", "Swam(x)": "x swam", "pia": "Pia"}
    merged = translation(["Pia swims.", "Pia swam.", "Pia swims."], ["Swims(pia)", "Swam(pia)", "Swim(pia)"], glosses)
    assert list(map(to_unicode, merged.formulas)) == ["Swims(pia)", "Swam(pia)", "Swims(pia)"]


@pytest.mark.parametrize(
    ("quotes", "fault"),
    [
        (["If it hails, the roof leaks", "Ugo says that it hails", "the roof leaks"], None),
        (["If it hails, the roof leaks", "it hails", "the roof leaks"], "“say” is cut off"),
        (["it hails, the roof leaks", "Ugo says that it hails", "the roof leaks"], "“if” is cut off"),
        (["If the roof leaks, it hails", "the roof leaks"], "not in the text"),
        (["Ugo says that it hails", "Ugo says that it hails"], "overlaps"),
    ],
)
def test_quotes_must_be_what_the_text_asserts(quotes, fault):
    placement = place_quotes("If it hails, the roof leaks. Ugo says that it hails. So the roof leaks.", quotes)
    faults = placement.missing + placement.suspicions
    assert any(fault in each for each in faults) if fault else not faults


def test_a_step_on_the_way_is_no_premise():
    quotes = ["Kit wades", "Kit is a heron", "All herons fly", "Kit flies"]
    [fault] = place_quotes("Kit wades. So Kit is a heron. All herons fly. So Kit flies.", quotes).suspicions
    assert "no premise" in fault


def test_a_marker_does_not_govern_its_claim():
    assert not place_quotes(
        "It hails. One may conclude that the roof leaks.", ["It hails", "the roof leaks"]
    ).suspicions


def test_a_class_left_out_after_every_makes_the_formula_stronger():
    [flaw] = flaws("Pia swims with every old woman, and dives.", "∀x (Swims(pia) ∧ Dives(pia))")
    assert flaw.stronger


def test_a_restatement_may_only_fill_gaps():
    text = "Pia is an old otter. She doesn't dive."
    assert restates("Pia does not dive", "She doesn't dive", text)
    assert not restates("Pia, an otter, dives", "Pia dives", text)
    assert not restates("Pia dives", "She doesn't dive", text)
    assert not restates("Pia is an otter", "Pia is an old otter", text)
    assert not restates("Pia does not dive deep", "She doesn't dive", text)


@pytest.mark.parametrize(
    ("sentence", "formula", "word"),
    [("Pia is a poet who is old.", "Old(pia)", "poet"), ("Some otters are old.", "∃x Old(x)", "otters")],
)
def test_a_dropped_conjunct_does_not_hide_in_its_neighbour(sentence, formula, word):
    assert [each.message for each in flaws(sentence, formula)] == [f"the formula leaves out “{word}”"]
