"""What a modifier does to the word that it modifies. One is safe to drop only on evidence from the lexicon."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache

from .inflection import dictionary_forms
from .lexicon import sense_class, word_class
from .wordnet import Pointer, Sense, common_senses, senses

_QUALITIES = ("attribute", "feeling", "state", "cognition", "shape")
_BODILY_VERBS = ("contact", "body", "motion", "weather", "consumption", "emotion", "perception", "creation", "change")
_MATTER = ("animal", "artifact", "body", "food", "location", "object", "plant", "substance", "possession")
_CONCRETE = (*_MATTER, "group", "person", "top")
_HAPPENINGS = ("time", "event", "act", "phenomenon", "quantity")


class Effect(IntEnum):
    """From the safest to drop to the least."""

    ABSOLUTE = 0  # a blue car is blue, and a car
    NARROWING = 1  # a famous car is a car
    RELATIVE = 2  # a cheap car is a car, and is cheap only for a car
    SETTING = 3  # what is free for members may not be free, but what is not free is not free for them
    LIMITING = 4  # the same, where dropping it would plainly remove a condition: free on Sundays
    UNKNOWN = 5  # it is never dropped in a proof
    HEDGING = 6  # a toy car is no car

    @property
    def is_safe(self) -> bool:
        return self <= Effect.RELATIVE


def _cluster(adjective: Sense) -> Sense:
    return next(iter(adjective.follow(Pointer.SIMILAR_TO)), adjective)


@cache
def _clusters(name: str) -> frozenset[Sense]:
    return frozenset(map(_cluster, sense_class(name)))


def _doubt(adjectives: list[Sense]) -> Effect | None:
    """The first sense can make a word a hedge, and the second can make it doubtful."""
    clusters = set(map(_cluster, adjectives[:2]))
    if adjectives and _cluster(adjectives[0]) in _clusters("unreal"):
        return Effect.HEDGING
    return Effect.UNKNOWN if clusters & (_clusters("unreal") | _clusters("doubtful")) else None


def is_kind_of(noun: str, name: str, *, depth: int = 1) -> bool:
    """Is one of the noun's first senses a kind of something in a class of senses?"""
    return any(sense.kinds & sense_class(name) for sense in common_senses(noun, "n")[:depth])


def has_topic(noun: str, *topics: str, depth: int = 1) -> bool:
    return any(sense.topic in topics for sense in common_senses(noun, "n")[:depth])


def is_bodily(verb: str) -> bool:
    """Is it something that happens to things, unlike "assume", "ban" or "lapse"?"""
    found = common_senses(verb, "v")[:3]
    return bool(found) and found[0].topic in _BODILY_VERBS and not {"social", "stative"} & {s.topic for s in found[:2]}


@lru_cache(maxsize=20_000)
def adjective_effect(word: str, noun: str = "") -> Effect:
    first, hyphen, last = word.rpartition("-")
    if not word_class("hedging").isdisjoint((word, first, last)) or first == "non" or last in ("be", "elect", "free"):
        return Effect.ABSOLUTE if last == "free" else Effect.HEDGING
    bases = [] if word in word_class("selecting") else dictionary_forms(word, "ADJ")
    found = [sense for base in bases for sense in common_senses(base, "a")] or common_senses(word, "a")
    if doubt := _doubt(found):
        return doubt
    verbs = [verb for verb in dictionary_forms(word, "VERB") if verb != word]
    if found:
        cluster = _cluster(found[0])
        scales = set(cluster.follow(Pointer.ATTRIBUTE))
        if scales & sense_class("absolute") or cluster in _clusters("absolute_cluster"):
            return Effect.ABSOLUTE
        if scales & sense_class("measure") or cluster in _clusters("measure_cluster"):
            return Effect.RELATIVE
        if found[0].topic == "relational":  # Irish, or dental
            return Effect.ABSOLUTE if found[0].names[0][0].isupper() else Effect.NARROWING
        is_a_property = not verbs or senses(f"un{word}", "a") or (scales and found[0] == cluster)
        qualities = (each.topic for sense in (found[0], cluster) for each in sense.follow(Pointer.DERIVED))
        if is_a_property and (scales or verbs or set(qualities).intersection(_QUALITIES) or found[0] == cluster):
            return Effect.NARROWING
    if verbs:  # A crumpled note is a note, but a lapsed member is no member.
        is_felt = any(sense.topic in ("emotion", "body") for sense in senses(verbs[0], "v")[:1])
        is_physical = is_felt or word.endswith("ing") or has_topic(noun, *_MATTER, depth=2)
        return Effect.ABSOLUTE if is_bodily(verbs[0]) and is_physical else Effect.UNKNOWN
    if hyphen:  # four-legged, ten-year-old, moss-covered
        is_a_part = last.endswith("ed") and any(has_topic(last[:-cut], "body", "artifact") for cut in (1, 2, 3))
        is_done = bool(senses(first, "n")) and any(is_bodily(v) for v in dictionary_forms(last, "VERB") if v != last)
        return Effect.ABSOLUTE if is_a_part or last == "old" else Effect.NARROWING if is_done else Effect.UNKNOWN
    return Effect.UNKNOWN


@lru_cache(maxsize=20_000)
def compound_effect(modifier: str, noun: str) -> Effect:
    """Of one noun before another."""
    if modifier in word_class("hedging") and not has_topic(noun, "group", "location"):
        return Effect.HEDGING
    if _doubt(common_senses(modifier, "a")[:1]) is Effect.HEDGING:
        return Effect.HEDGING
    copies = "understudy" if is_kind_of(noun, "person") else "stand_in"
    if is_kind_of(modifier, copies, depth=4) and not has_topic(noun, "group", "location"):
        return Effect.HEDGING if is_kind_of(modifier, copies) else Effect.UNKNOWN
    if whole := senses(f"{modifier} {noun}", "n"):  # A sea horse is no horse.
        plain = senses(noun, "n")
        if any(sense.kinds.intersection(plain) for sense in whole):
            return Effect.NARROWING
        is_alike = plain and whole[0].topic == plain[0].topic and not is_kind_of(noun, "organism")
        return Effect.UNKNOWN if is_alike else Effect.HEDGING
    if not senses(modifier, "n"):
        return max(adjective_effect(modifier, noun), Effect.NARROWING)
    return max(_of_material(modifier, noun), _doubt(common_senses(modifier, "a")[:1]) or Effect.NARROWING)


def _of_material(modifier: str, noun: str) -> Effect:
    """A stone lion is no lion."""
    is_stuff = is_kind_of(modifier, "material", depth=2) or modifier in ("wooden", "woollen", "waxen")
    if not is_stuff or not is_kind_of(noun, "organism") or is_kind_of(noun, "person"):
        return Effect.ABSOLUTE
    return Effect.UNKNOWN if is_kind_of(modifier, "organism", depth=2) else Effect.HEDGING


def idiom_effect(adjective: str, noun: str) -> Effect:
    """A hot dog is no dog, and a plastic tulip no tulip."""
    whole, plain = senses(f"{adjective} {noun}", "n")[:2], senses(noun, "n")
    if whole and plain and not any(each.kinds.intersection(plain) or each.topic == plain[0].topic for each in whole):
        return Effect.UNKNOWN
    return (
        Effect.ABSOLUTE
        if adjective_effect(adjective) is Effect.ABSOLUTE and not adjective.endswith("en")
        else _of_material(adjective, noun)
    )


@lru_cache(maxsize=20_000)
def adverb_effect(word: str, *, is_told: bool = False) -> Effect:
    """`is_told` where the verb reports an event, so that the adverb cannot be the hedge of a rule."""
    if word in word_class("hedging"):
        return Effect.HEDGING
    if any(word in word_class(name) for name in ("degree", "universal_adverb", "place_adverb", "time_adverb")):
        return Effect.NARROWING
    found = common_senses(word, "r")[:2]
    adjectives = [each for sense in found for each in sense.follow(Pointer.PERTAINS_TO)[:1]]
    if adjectives and _cluster(adjectives[0]) in _clusters("habitual") | _clusters("unreal"):
        return Effect.HEDGING
    if {*map(_cluster, adjectives)} & (_clusters("habitual") | _clusters("unreal")):
        return Effect.UNKNOWN
    stem = re.sub("(?<=[^aeiou])ily$", "y", word).removesuffix("ly")
    sources = [s.topic for verb in dictionary_forms(stem, "VERB") for s in senses(verb, "v")[:1] if stem.endswith("ed")]
    if sources[:1] in (["communication"], ["cognition"]) and not any(sense.tells_a_manner for sense in found):
        return Effect.HEDGING  # reputedly
    qualifies = (
        stem != word and adjective_effect(stem).is_safe and all(s.topic == "quality" for s in senses(stem, "a")[:1])
    )
    if ((is_told and qualifies and found) or any(sense.tells_a_manner for sense in found)) and not _doubt_of_manner(
        adjectives
    ):
        return Effect.NARROWING
    is_flat = found and not word.endswith("ly") and senses(word, "a")  # runs fast, arrives late
    is_of_a_trait = adjectives and any(each.kinds & sense_class("trait") for each in _nouns_of(adjectives[:1]))
    return Effect.NARROWING if is_of_a_trait or (is_flat and adjective_effect(word).is_safe) else Effect.UNKNOWN


def _doubt_of_manner(adjectives: list[Sense]) -> bool:
    """An intended flight may never leave, but who flies intentionally flies."""
    clusters = {*map(_cluster, adjectives)} & _clusters("doubtful")
    return any("intended" not in each.names for each in clusters)


def _nouns_of(adjectives: Iterable[Sense]) -> list[Sense]:
    return [noun for each in adjectives for noun in each.follow(Pointer.DERIVED)]


def setting_effect(preposition: str, noun: str | None, *, is_bare: bool = False, is_first: bool = False) -> Effect:
    """Of a phrase such as "in the park" on a verb. `noun` is None for a name or a pronoun."""
    first = preposition.split()[0]
    if first in word_class("hedging") and first != "against":
        return Effect.HEDGING
    if first in word_class("path_preposition") and (first not in ("from", "over") or noun is None):
        return Effect.NARROWING
    if not any(first in word_class(f"{kind}_preposition") for kind in ("path", "place", "circumstance")):
        return Effect.UNKNOWN
    if noun is None or noun in word_class("thing") | word_class("person"):
        return Effect.NARROWING
    if first == "in" and is_kind_of(noun, "other_world", depth=2):
        return Effect.HEDGING if is_kind_of(noun, "other_world") else Effect.UNKNOWN
    if (
        is_bare
        and first in ("in", "on")
        and not has_topic(noun, "time", "location", "group", "artifact", "act", depth=2)
    ):
        return Effect.UNKNOWN  # on paper, in name
    is_plain = has_topic(noun, *_CONCRETE, *_HAPPENINGS) or first in ("with", "for", "during", "after", "from")
    is_within = not (is_bare or is_first) and has_topic(noun, "communication")  # "published in a journal"
    return Effect.NARROWING if is_plain or is_within else Effect.UNKNOWN
