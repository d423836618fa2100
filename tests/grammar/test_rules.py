"""Sentences to formulas, with the real parser."""

import pytest

from nl2fol.english.sentences import split_sentences
from nl2fol.grammar.reading import complements, noun_phrases, statements, verb_phrases
from nl2fol.grammar.stages import MAX_SENTENCE_WORDS, translate
from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument
from nl2fol.solver import equivalent

RULE_SETS = (
    noun_phrases.NOUN_PHRASES,
    complements.COMPLEMENTS,
    verb_phrases.VERBS,
    statements.STATEMENTS,
    statements.CLAUSES,
)


def translated(text):
    *premises, last = split_sentences(text)
    return translate(Argument(text, tuple(premises), last), has_conclusion="So I" in text)


@pytest.mark.parametrize(
    ("rules", "rule"),
    [pytest.param(rules, rule, id=rule.__name__) for rules in RULE_SETS for rule in rules.examples],
)
def test_each_rule_translates_its_own_example(rules, rule, monkeypatch):
    given = []

    def watched(*arguments):
        given.append(rule(*arguments))
        return given[-1]

    example = rules.examples[rule]
    monkeypatch.setattr(rules, "examples", {watched if each is rule else each: "" for each in rules.examples})
    assert not translated(example).flaws
    assert any(formula is not None for formula in given)


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Every heron wades.", "∀x (Heron(x) → Wades(x))"),
        ("Herons are birds.", "∀x (Heron(x) → Bird(x))"),
        ("No heron is a fish.", "¬∃x (Heron(x) ∧ Fish(x))"),
        ("Some herons are not grey.", "∃x (Heron(x) ∧ ¬Grey(x))"),
        ("Not every heron wades.", "¬∀x (Heron(x) → Wades(x))"),
        ("Only members vote.", "∀x (Votes(x) → Member(x))"),
        ("Tom neither sings nor dances.", "¬Sings(tom) ∧ ¬Dances(tom)"),
        ("Tom sings or dances, but not both.", "Sings(tom) ⊕ Dances(tom)"),
        ("Tom and Ann are not both late.", "¬(Late(tom) ∧ Late(ann))"),
        ("Tom sings only if Ann dances.", "Sings(tom) → Dances(ann)"),
        ("Tom sings unless Ann dances.", "¬Dances(ann) → Sings(tom)"),
        ("Tom sings if and only if Ann dances.", "Sings(tom) ↔ Dances(ann)"),
        ("Every lock has a key.", "∀x (Lock(x) → ∃y (Key(y) ∧ Has(x, y)))"),
        ("If a farmer owns a goat, he feeds it.", "∀x ∀y (Farmer(x) ∧ Goat(y) ∧ Owns(x, y) → Feeds(x, y))"),
        ("Tom is taller than Ann.", "TallerThan(tom, ann)"),
        ("Tom is no taller than Ann.", "¬TallerThan(tom, ann)"),
        ("Tom swims faster than Ann.", "SwimsFasterThan(tom, ann)"),
        ("Tom has more stamps than Ann.", "HasMoreStampsThan(tom, ann)"),
        ("Tom is not a pilot and also not a cook.", "¬Pilot(tom) ∧ ¬Cook(tom)"),
        ("Tom is not in Rome but in Oslo.", "¬In(tom, rome) ∧ In(tom, oslo)"),
        ("Tom does not own a single boat.", "¬∃x (Boat(x) ∧ Owns(tom, x))"),
        ("If one smokes, one coughs.", "∀x (Smokes(x) → Coughs(x))"),
        ("There is a heron in the pond.", "∃x (Heron(x) ∧ In(x, pond))"),
        ("Ann says that Tom sings.", "Says(ann, ⌜Sings(tom)⌝)"),
    ],
)
def test_a_construction_gets_its_textbook_formula(sentence, formula):
    assert equivalent(translated(sentence).conclusion, parse(formula))


def test_tense_voice_and_contractions_do_not_split_a_predicate():
    first, *others = translated(
        "Ann painted the fence. The fence was painted by Ann. Ann's painted the fence."
    ).formulas
    assert others == [first, first]


def test_a_sentence_past_the_limit_is_opaque_and_marked():
    (flaw,) = translated("Tom sings" + " and hums" * MAX_SENTENCE_WORDS + ".").flaws
    assert f"longer than {MAX_SENTENCE_WORDS} words" in flaw.message
