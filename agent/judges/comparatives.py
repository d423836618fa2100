"""What comparisons and orders mean: who is taller than a giant is tall, and “north of” is transitive."""

import re
from collections.abc import Iterator
from itertools import permutations

from ..english.inflection import dictionary_forms
from ..english.kinship import Kinship, are_antonyms, kinship
from ..logic.formula import Atom, Not, Var
from ..logic.frames import SUBJECT, Part
from ..logic.translation import Translation, uses
from .link import Link

_COMPARISON = re.compile(
    r"\{0\} (?:is )?(?:\w+ )?(?:(?:\w+er|more|less|fewer|worse)(?: \w+)? than"
    r"|before|after|ahead of|behind|above|below|(?:north|south"
    r"|east|west) of) \{1\}|\{0\} is an? (?:ancestor|descendant) of \{1\}"
)
_NO_COMPARISON = re.compile(
    r"other than|rather than|(?:right|just|immediately|directly|named"
    r"|looks?|runs?) (?:before|after|ahead|behind|above|below)"
)


def scale_links(translation: Translation) -> Iterator[Link]:
    """What is faster than a fast thing is fast, and no fast thing is slow."""
    entries = [
        e
        for each in translation.vocabulary.values()
        if (e := each.entry) and e.frame.part is Part.QUALITY and not (e.frame.content or e.frame.modal)
    ]
    x, y = Var("x"), Var("y")
    for one, other in permutations(entries, 2):
        own, theirs = one.frame, other.frame
        base = next((each for each in dictionary_forms(own.head, "ADJ") if each != own.head), own.head)
        kin = Kinship.SAME if base == theirs.head else kinship(base, theirs.head, "a")
        is_as_much = own.roles == {SUBJECT, "as"} and own.modifiers == {"as"}
        compares = is_as_much or (
            own.roles == {SUBJECT, "than"} and own.modifiers == ({"more"} if base == own.head else set())
        )
        if own.time != theirs.time or theirs.modifiers:
            continue
        if theirs.roles == {SUBJECT} and compares and (base == theirs.head or kin is Kinship.OPPOSITE):
            lower, higher = (y, x) if kin is Kinship.SAME else (x, y)
            yield Link((Atom(one.name, (x, y)), Atom(other.name, (lower,))), (Atom(other.name, (higher,)),))
        elif (
            own.roles == theirs.roles == {SUBJECT}
            and not own.modifiers
            and are_antonyms(own.head, theirs.head)
            and own.head < theirs.head
        ):
            yield Link((Atom(one.name, (x,)),), (Not(Atom(other.name, (x,))),))


def comparison_links(translation: Translation) -> Iterator[Link]:
    x, y, z = map(Var, "xyz")
    for name, use in uses(translation.formulas).items():
        gloss = translation.gloss(use)
        if isinstance(use, Atom) and _COMPARISON.fullmatch(gloss) and not _NO_COMPARISON.search(gloss):
            yield Link((Atom(name, (x, y)), Atom(name, (y, z))), (Atom(name, (x, z)),))
            yield Link((Atom(name, (x, y)),), (Not(Atom(name, (y, x))),))
