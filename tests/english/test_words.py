"""The classes of words, from the lexicon and WordNet."""

import pytest

from nl2fol.english.kinship import Kinship, kinship, verbs_behind
from nl2fol.english.lexicon import paraphrased
from nl2fol.english.modifiers import Effect, adjective_effect, adverb_effect, compound_effect


@pytest.mark.parametrize(
    ("word", "effect"),
    [
        ("crimson", Effect.ABSOLUTE),
        ("cheerful", Effect.NARROWING),
        ("tiny", Effect.RELATIVE),
        ("bogus", Effect.HEDGING),
        ("erstwhile", Effect.HEDGING),
        ("blorquim", Effect.UNKNOWN),
    ],
)
def test_an_adjective_may_be_dropped_only_on_evidence(word, effect):
    assert adjective_effect(word, "cook") is effect


@pytest.mark.parametrize(
    ("word", "effect"),
    [("clumsily", Effect.NARROWING), ("customarily", Effect.HEDGING), ("blorquimly", Effect.UNKNOWN)],
)
def test_so_may_an_adverb(word, effect):
    assert adverb_effect(word) is effect


@pytest.mark.parametrize(
    ("modifier", "noun", "is_one"), [("kitchen", "table", True), ("sea", "lion", False), ("stone", "eagle", False)]
)
def test_a_compound_is_not_always_a_kind_of_its_noun(modifier, noun, is_one):
    assert compound_effect(modifier, noun).is_safe is is_one


@pytest.mark.parametrize(
    ("one", "other", "part", "kin"),
    [
        ("oak", "tree", "n", Kinship.NARROWER),
        ("tree", "oak", "n", Kinship.WIDER),
        ("buy", "purchase", "v", Kinship.SAME),
        ("wet", "dry", "a", Kinship.OPPOSITE),
        ("tax", "taxi", "n", Kinship.NONE),
    ],
)
def test_kinship(one, other, part, kin):
    assert kinship(one, other, part) is kin


def test_only_a_noun_for_a_deed_has_a_verb_behind_it():
    assert "arrive" in verbs_behind("arrival")
    assert verbs_behind("otter") == []


def test_provided_is_a_condition_only_before_a_clause():
    assert paraphrased("We sail provided it is calm.") == "We sail if it is calm."
    assert paraphrased("As a rule of thumb, we sail.") == "usually, we sail."
    assert paraphrased("Lunch is provided by the club.") == "Lunch is provided by the club."
