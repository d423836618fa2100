"""Which two amounts of the sources a line compares, and what they differ by. The pair is found without their values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ..english.expressions import Figure
from ..english.quantities import Quantity
from ..english.words import content_stems
from ..judges.encoders import entailment
from ..policies.amounts import amounts, in_unit
from .evidence import Evidence
from .sources import Premise

_MOST_AMOUNTS = 4  # of one kind
_COMPARES = r"\b(?:than|within|over|under|above|below|enough|too|(?:is|are) (?:the )?\w+(?:er|est))\b"
_BEFORE = r"(?i)\b(?:by|difference (?:of|is)) (?:exactly )?$"
_AFTER = r"(?i)(?: [a-z]+)? (?:more|less|fewer|\w{2,}er|above|below|short|to spare|left)\b"


@dataclass(frozen=True)
class Stated:
    premise: Premise
    quantity: Quantity  # in the unit of the others
    words: str

    @property
    def value(self) -> Fraction:
        return self.quantity.values[0]


@dataclass(frozen=True)
class Comparison:
    premises: Sequence[Premise]  # that give the amounts
    arithmetic: str  # what is true of them, in words


def difference(claim: str, figure: Figure, evidence: Evidence) -> Comparison | None:
    """For "quieter by 7 decibels" or "£400 to spare", if that is the gap between the two amounts that it speaks of."""
    if not (re.search(_BEFORE, claim[: figure.start]) or re.match(_AFTER, claim[figure.end :])):
        return None
    own = [each for each in amounts(claim) if each.start <= figure.start < each.end]
    others = [each.quantity for each in amounts(claim) if each not in own and each.quantity.unit.dimension]
    kind = next(iter(others), None) if figure.is_a_share else own[0].quantity if own else None
    alike = _alike(kind, evidence) if kind and kind.unit.dimension not in ("", "share") else []
    if not (pair := _spoken_of(alike, claim, evidence.asked)):
        return None
    low, high = sorted(pair, key=lambda each: each.value)
    gap, claimed = high.value - low.value, figure.number * figure.multiple
    if not figure.is_a_share:
        said = f"{low.words} is {_words(claim, figure)} less than {high.words}." * (gap == claimed)
    else:  # A fall is a share of the higher amount, and a rise of the lower.
        falls, rises = entailment([(claim, f"Something is {each} than before.") for each in ("lower", "higher")])
        base, other, word = (high, low, "less") if falls > rises else (low, high, "more")
        is_right = base.value and abs(falls - rises) > 0.5 and abs(100 * gap / base.value - claimed) <= figure.place / 2
        said = f"{other.words} is {figure.text} {word} than {base.words}." * bool(is_right)
    return (
        Comparison([each.premise for each in alike], f"{said} {_in_order(alike) * (len(alike) > 2)}".strip())
        if said
        else None
    )


def ordering(claim: str, evidence: Evidence) -> str:
    """For a claim that compares: how the like amounts of the context lie, so that the judge need not tell."""
    if not re.search(_COMPARES, claim):
        return ""
    found = [each.quantity for each in amounts(claim)] or [
        e.quantity for own in evidence.context for e in amounts(own.text)
    ]
    kinds = {each.unit.dimension: each for each in found if each.unit.dimension and not each.is_point}
    groups = ([each for each in _alike(kind, evidence) if each.premise in evidence.context] for kind in kinds.values())
    return " ".join(filter(None, map(_in_order, groups)))


def _words(text: str, figure: Figure) -> str:
    """With the noun that it counts."""
    counted = re.match(r" [a-z]+s\b(?<! less)", text[figure.end :])
    return figure.text + (counted[0] if counted and not figure.unit.dimension else "")


def _alike(kind: Quantity, evidence: Evidence) -> list[Stated]:
    found = {}
    for premise in evidence.given:
        for amount in amounts(premise.text):
            if (quantity := in_unit(amount.quantity, kind.unit)) and len(quantity.values) == 1:
                words = re.search(r"[$£€]?\d.*", amount.quantity.text) or re.search(".+", amount.quantity.text)
                counted = (
                    re.match(r" [a-z]+s\b", premise.text[amount.end :]) if words and words[0][-1].isdigit() else None
                )
                assert words
                found[quantity.values[0]] = Stated(premise, quantity, words[0] + (counted[0] if counted else ""))
    return list(found.values()) if len(found) <= _MOST_AMOUNTS else []


def _spoken_of(alike: Sequence[Stated], claim: str, asked: str) -> Sequence[Stated]:
    """The only two, or the two whose sentences have more of its words than any other has."""
    stems = set(content_stems(f"{claim} {asked}"))
    ranked = sorted(alike, key=lambda each: -len(each.premise.stems & stems))
    shared = [len(each.premise.stems & stems) for each in ranked]
    return ranked[:2] if len(ranked) == 2 or (len(ranked) > 2 and shared[1] > shared[2]) else []


def _in_order(alike: Sequence[Stated]) -> str:
    ranked = sorted(alike, key=lambda each: each.value)
    return " ".join(f"{low.words} is less than {high.words}." for low, high in pairwise(ranked))
