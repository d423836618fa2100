"""A verb's tense, voice, modal, negation and hedges."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...english.modifiers import Effect, adverb_effect
from ..meaning import Tense, Time
from ..syntax.tree import Word
from .determiners import is_time

MODALS = {"could": "can", "ought": "should", "need": "must"} | {
    each: each for each in ("can", "may", "might", "should", "must", "would")
}


@dataclass(frozen=True)
class Mood:
    """What a verb's auxiliaries say."""

    time: Time | None = None
    is_passive: bool = False
    modal: str = ""

    @property
    def is_standing(self) -> bool:
        """Does it tell how things are, and not what happened? Then a setting may be a condition."""
        return bool(self.modal) or self.time == Time()


def auxiliaries(verb: Word, shared: Sequence[Word] = ()) -> list[Word]:
    """Its own, or those that it shares with the verb before: "can sing and dance"."""
    own = verb.all("aux", "auxpass")
    return own if verb.is_finite else [*(aux for aux in shared if not own or aux.tag == "MD"), *own]


def mood_of(verb: Word, helpers: Sequence[Word], inherited: Time | None = None) -> Mood:
    lemmas, group = [each.lemma for each in helpers], [*helpers, verb]
    modal = next((MODALS[lemma] for lemma in lemmas if lemma in MODALS), "")
    has_contraction = any(each.lower == "'s" for each in helpers) and not verb.saying("been", "being", "by")
    is_perfect = "have" in lemmas or (
        has_contraction and verb.tag == "VBN" and (bool(verb.first("dobj")) or verb.lemma == "be")
    )
    is_passive = (verb.tag == "VBN" or bool(verb.first("auxpass"))) and verb.lemma != "be" and verb.tag != "VBG"
    is_passive &= not is_perfect or (not has_contraction and bool({"be", "get"}.intersection(lemmas)))
    if not any(each.tag in ("VBZ", "VBP", "VBD", "MD") for each in group):
        return Mood(inherited, is_passive)
    is_past = any(each.tag == "VBD" for each in group) or bool(modal and is_perfect)
    tense: Tense = "future" if {"will", "shall"}.intersection(lemmas) else "past" if is_past else "present"
    modal = "might" if is_perfect and modal in ("may", "can") and not negations(verb) else modal
    return Mood(Time(tense, is_perfect, any(each.tag == "VBG" for each in group), has_contraction), is_passive, modal)


def negations(verb: Word) -> list[Word]:
    longer = [child for child in verb.all("advmod") if child.lower in ("longer", "more") and child.saying("no")]
    return [*verb.all("neg"), *longer]


def operators(verb: Word) -> list[Word]:
    """The negations, and the adverbs that have the rest of the verb phrase in their scope."""
    denials = negations(verb)

    def takes_scope(word: Word) -> bool:
        if any(each.is_a("seldom") for each in word.children):  # "hardly ever"
            return True
        if word.is_a("discourse"):  # "not necessarily"
            return word.is_a("emphatic") and any(word.place == each.place + 1 for each in denials)
        is_before_denial = denials and word.place < denials[0].place and not is_time(word)
        is_comparison = word.saying("than") or word.lower in ("enough", "less", "as")
        return bool(is_before_denial or (adverb_effect(word.lower) is Effect.HEDGING and not is_comparison))

    adverbs = [
        each for each in verb.all("advmod") if each not in denials and each.lower != "either" and takes_scope(each)
    ]
    return sorted([*denials, *adverbs], key=lambda word: word.place)
