import pytest

from nl2fol import Checker, check
from nl2fol.judges.discovery import discover
from nl2fol.judges.vetting import objection
from nl2fol.logic.parser import parse
from nl2fol.logic.unicode import to_unicode
from nl2fol.runtime.trace import Journal
from nl2fol.solver import entails
from tests.support.scripted import translation

GLOSSES = {
    "Oak(x)": "x is an oak",
    "Tree(x)": "x is a tree",
    "Plant(x)": "x is a plant",
    "Dead(x)": "x is dead",
    "Alive(x)": "x is alive",
    "Man(x)": "x is a man",
    "Canoe(x)": "x is a canoe",
    "Lake(x)": "x is a lake",
    "PaddlesOn(x, y, z)": "x paddles y on z",
    "Outdoors(x)": "x is outdoors",
    "TriesToMend(x, y)": "x tries to mend y",
    "Mends(x, y)": "x mends y",
    "Taller(x, y)": "x is taller than y",
    "Shorter(x, y)": "x is shorter than y",
    "Says(x, p)": "x says p",
    "LivesIn(x, y)": "x lives in y",
    "elmo": "Elmo",
    "ugo": "Ugo",
    "rome": "Rome",
    "italy": "Italy",
    "Trout(x)": "x is a trout",
    "Fish(x)": "x is a fish",
}


def argument(*formulas):
    return translation(["A sentence."] * len(formulas), list(formulas), GLOSSES)


def discovered(*formulas):
    return [to_unicode(rule.formula) for rule in discover(argument(*formulas), [], Journal())]


def test_a_link_goes_one_way():
    assert discovered("Trout(elmo)", "Fish(elmo)") == ["∀x (Trout(x) → Fish(x))"]
    assert discovered("Fish(elmo)", "Trout(elmo)") == []
    assert discovered("¬Fish(elmo)", "¬Trout(elmo)") == ["∀x (Trout(x) → Fish(x))"]


def test_opposites_and_converses():
    assert "∀x (Dead(x) → ¬Alive(x))" in discovered("Dead(elmo)", "¬Alive(elmo)")
    converses = discovered("Taller(ugo, elmo)", "Shorter(elmo, ugo)")
    assert "∀x ∀y (Taller(x, y) → Shorter(y, x))" in converses
    assert "∀x ∀y (Taller(x, y) → Shorter(x, y))" not in converses


def test_comparisons_are_transitive():
    chain = argument("Taller(ugo, elmo)", "Taller(elmo, rome)", "Taller(ugo, rome)")
    assert entails([*chain.premises, *(rule.formula for rule in discover(chain, [], Journal()))], chain.conclusion)


def test_trying_is_not_doing():
    assert discovered("TriesToMend(ugo, elmo)", "Mends(ugo, elmo)") == []


@pytest.mark.parametrize(
    ("formulas", "rule", "reason"),
    [
        (["Oak(elmo)", "Tree(elmo)"], "Tree(elmo)", "not a simple rule"),
        (["Oak(elmo)", "Tree(ugo)"], "∀x ∀y (Oak(x) → Tree(y))", "not a simple rule"),
        (["Oak(elmo)", "∀x (Oak(x) → Tree(x))"], "∀x (Oak(x) → Tree(x))", "assumptions alone"),
        (["Dead(elmo)", "∀x (Trout(x) → Fish(x))"], "∀x (Trout(x) ∧ Dead(x) → Fish(x))", "idle condition"),
        (["Oak(elmo)", "¬Tree(elmo)", "Dead(elmo)"], "∀x (Oak(x) → Tree(x))", "contradicts"),
        (["∀x (Tree(x) → Oak(x))", "Oak(elmo)", "Tree(elmo)"], "∀x (Oak(x) → Tree(x))", "reverses"),
        (["∀x (Tree(x) → Oak(x))", "¬Tree(elmo)", "¬Oak(elmo)"], "∀x (¬Tree(x) → ¬Oak(x))", "reverses"),
        (["Says(ugo, Dead(elmo))", "Dead(elmo)"], "∀p (Says(ugo, p) → Dead(elmo))", "said or believed"),
        (
            ["LivesIn(ugo, rome)", "LivesIn(ugo, italy)"],
            "∀x (LivesIn(x, rome) → LivesIn(x, italy))",
            "meaning",
        ),
        (["Oak(elmo)", "Tree(elmo)"], "∀x (Oak(x) → Woody(x))", "not given"),
    ],
)
def test_objections(formulas, rule, reason):
    assert reason in objection(parse(rule), argument(*formulas), [])


def test_a_likely_rewording_is_no_fallacy_and_can_be_accepted():
    text = "A chef and a waiter are chatting glumphily by the stove. So the chef and the waiter are chatting."
    result = check(text)
    assert (result.verdict, result.fallacy_type) == ("undecided", None)
    assert check(text, knowledge=[each.formula for each in result.follows_if]).verdict == "valid"
    rejected = [each.formula for each in result.follows_if]
    rejected += [each.formula for each in Checker().check(text, reject=rejected).follows_if]  # It may offer another.
    assert Checker().check(text, reject=rejected).verdict == "fallacy"
