"""Links that WordNet proposes and the judge confirms: synonyms, kinds, and a noun for the one who does something."""

from collections.abc import Iterator
from dataclasses import replace

from ..english.kinship import Kinship, are_converse_comparatives, is_plainly_a_kind, kinship, verbs_of_a_doer
from ..english.modifiers import Effect, is_kind_of
from ..logic.frames import OBJECT, SUBJECT, Entry, Part, Step
from ..logic.translation import Source, Translation
from ..logic.walk import symbols
from .encoders import entailment
from .link import Link
from .pairs import kinship_of, open_gaps, supply_and_demand
from .verification import PLAUSIBLE

_MAX_LINKS = 12
_FOLLOWS = (Kinship.SAME, Kinship.NARROWER)


def lexical_links(translation: Translation) -> list[tuple[Link, Source]]:
    """WordNet does not know which sense is meant, so NLI has to agree, except on the first senses of two nouns."""
    sure: list[tuple[Link, Source]] = []
    proposed: dict[Link, bool] = {}
    for one, other in _pairs(translation):
        if (step := _by_form(one, other)) and step.effect.is_safe and (link := Link.of(step.formula)):
            sure.append((link, "grammar"))
        elif (step := _by_meaning(one, other)) and step.effect.is_safe and (link := Link.of(step.formula)):
            are_nouns = one.frame.part is Part.NOUN and not other.frame.modifiers
            proposed[link] = are_nouns and is_plainly_a_kind(one.frame.head, other.frame.head)
    links = list(proposed)[:_MAX_LINKS]
    scores = entailment([link.wording(translation) for link in links])
    judged = zip(links, scores, strict=True)
    return [
        *sure,
        *(
            (link, "nli" if score >= PLAUSIBLE else "grammar")
            for link, score in judged
            if score >= PLAUSIBLE or proposed[link]
        ),
    ]


def _pairs(translation: Translation) -> Iterator[tuple[Entry, Entry]]:
    """Those that would bridge a gap, and those in the scope of some word."""
    gaps = open_gaps(*supply_and_demand(translation))
    names = [(s[0], t[0]) if s[1] else (t[0], s[0]) for s, t in gaps if s[1] == t[1]]
    entries = (each.entry for each in translation.vocabulary.values())
    inner = list(
        dict.fromkeys(name for each in entries if each and each.frame.content for name in symbols(each.frame.content))
    )
    for pair in dict.fromkeys([*names, *((one, other) for one in inner for other in inner if one != other)]):
        one, other = map(translation.entry, pair)
        if one and other:
            yield one, other


def _by_form(one: Entry, other: Entry) -> Step | None:
    """The owner of it owns it, and if Al is taller than Bo, Bo is shorter than Al."""
    own, theirs = one.frame, other.frame
    is_a_copy = theirs.head in own.modifiers and is_kind_of(theirs.head, "stand_in") and not theirs.modifiers
    if is_a_copy and own.part is theirs.part is Part.NOUN and one.effects.get(theirs.head) is Effect.HEDGING:
        return replace(one, effects={}).step_to(other)  # A toy car is a toy.
    if (
        (own.part, theirs.part) == (Part.NOUN, Part.VERB)
        and theirs.head in verbs_of_a_doer(own.head)
        and "of" in own.roles
    ):
        return one.step_to(other, {"of": OBJECT})
    if (
        (own.part, theirs.part) == (Part.VERB, Part.NOUN)
        and own.head in verbs_of_a_doer(theirs.head)
        and "of" in theirs.roles
    ):
        return one.step_to(other, {OBJECT: "of"})
    if "than" in own.roles & theirs.roles and are_converse_comparatives(
        own.head.rpartition(" ")[2], theirs.head.rpartition(" ")[2]
    ):
        is_alike = own.head.split()[:-1] == theirs.head.split()[:-1]
        return one.step_to(other, {SUBJECT: "than", "than": SUBJECT}) if is_alike else None
    return None


def _by_meaning(one: Entry, other: Entry) -> Step | None:
    own, theirs = one.frame, other.frame
    if own.part is Part.NOUN and theirs.part is Part.NOUN:  # A hot dog is food.
        wholes = (f"{each} {own.head}" for each in own.modifiers)
        if (
            not theirs.modifiers
            and any(is_plainly_a_kind(whole, theirs.head) for whole in wholes)
            and own.head != theirs.head
        ):
            return replace(one, effects={}).step_to(other)
    kin = kinship_of(own, theirs)
    if kin not in _FOLLOWS or own.part in (Part.OPERATOR, Part.OTHER):
        return None
    new = theirs.modifiers - own.modifiers
    reworded = {
        word
        for word in new
        for old in own.modifiers
        if one.effects.get(old, Effect.UNKNOWN).is_safe and _is_a_synonym(old, word)
    }
    is_carried_over = kin is Kinship.NARROWER and any(
        other.effects.get(each) is Effect.RELATIVE for each in theirs.modifiers
    )
    if is_carried_over or (own.head == theirs.head and not reworded):
        return None
    return replace(one, frame=replace(own, modifiers=own.modifiers | reworded)).step_to(other)


def _is_a_synonym(one: str, other: str) -> bool:
    return any(kinship(one, other, part) in _FOLLOWS for part in ("a", "r", "n"))
