"""How the meanings of two words are related, according to WordNet."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from .inflection import dictionary_forms
from .wordnet import PartOfSpeech, Pointer, Sense, common_senses, senses

_EVENTS = ("act", "communication", "event", "cognition", "process", "possession", "phenomenon")
_DEPTH = 4  # senses


class Kinship(Enum):
    SAME = auto()
    NARROWER = auto()  # a poodle is a dog, and who snores sleeps
    WIDER = auto()
    OPPOSITE = auto()
    NONE = auto()


def _senses(word: str, part: PartOfSpeech) -> list[Sense]:
    return common_senses(word, part)[:_DEPTH]


def _consequences(sense: Sense) -> set[Sense]:
    """All that holds of what has this sense."""
    found = set(sense.kinds)
    found |= {kind for each in found for entailed in each.follow(Pointer.ENTAILS) for kind in entailed.kinds}
    return found | set(sense.follow(Pointer.SIMILAR_TO))


@lru_cache(maxsize=20_000)
def kinship(one: str, other: str, part: PartOfSpeech) -> Kinship:
    """In their common senses."""
    own, theirs = _senses(one, part), _senses(other, part)
    is_narrower = any(_consequences(sense).intersection(theirs) - {sense} for sense in own)
    is_wider = any(_consequences(sense).intersection(own) - {sense} for sense in theirs)
    if set(own[:2]).intersection(theirs[:2]) or (set(own).intersection(theirs) and is_narrower == is_wider):
        return Kinship.SAME
    if is_narrower or is_wider:
        return Kinship.SAME if is_narrower and is_wider else Kinship.NARROWER if is_narrower else Kinship.WIDER
    heads = [{head for sense in side for head in sense.follow(Pointer.SIMILAR_TO) or [sense]} for side in (own, theirs)]
    return (
        Kinship.OPPOSITE
        if any(heads[1].intersection(each.follow(Pointer.OPPOSITE)) for each in heads[0])
        else Kinship.NONE
    )


def is_plainly_a_kind(noun: str, wider: str) -> bool:
    """In the first sense of each, which needs no second opinion."""
    return any(sense.kinds.intersection(senses(wider, "n")[:1]) for sense in senses(noun, "n")[:1])


def are_antonyms(one: str, other: str) -> bool:
    """Of two adjectives in their first senses."""
    return any(
        set(sense.follow(Pointer.OPPOSITE)).intersection(senses(other, "a")[:1]) for sense in senses(one, "a")[:1]
    )


def are_converse_comparatives(one: str, other: str) -> bool:
    """Taller and shorter."""
    bases = [[each for each in dictionary_forms(word, "ADJ") if each != word] for word in (one, other)]
    return any(kinship(a, b, "a") is Kinship.OPPOSITE for a in bases[0] for b in bases[1])


def _derived_verbs(noun: str, topics: Sequence[str]) -> list[str]:
    related = (each for sense in senses(noun, "n") if sense.topic in topics for each in sense.follow(Pointer.DERIVED))
    names = (name for each in related if each.part_of_speech == "v" for name in each.names)
    return list(dict.fromkeys(name for name in names if name[:3] == noun[:3]))


@lru_cache(maxsize=20_000)
def verbs_behind(noun: str) -> list[str]:
    """Of a noun for a deed: "complain" for "complaint"."""
    return _derived_verbs(noun, _EVENTS) if any(each.topic in _EVENTS for each in senses(noun, "n")[:2]) else []


def verbs_of_a_doer(noun: str) -> list[str]:
    """“Own” for “owner”."""
    return [
        verb for verb in _derived_verbs(noun, ("person",)) if verb != noun and noun.endswith(("er", "or", "ant", "ent"))
    ]


def is_ambiguous(word: str) -> bool:
    """Has it senses that are about different things, within one part of speech?"""
    nouns, verbs = ({sense.topic for sense in senses(word, part)} for part in ("n", "v"))
    return max(len(nouns), len(verbs), len(senses(word, "a"))) > 1
