"""Sums that a text writes out, such as "4 × 12 = 48" or "20% of $60 is $12"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

from .measures import Unit, units
from .numerals import NUMERAL, any_of
from .quantities import amount

_SIGNS = {"+": "+", "plus": "+", "-": "-", "−": "-", "–": "-", "minus": "-", "/": "/", "÷": "/", "divided by": "/"}
_SIGNS |= dict.fromkeys(["*", "×", "x", "·", "times", "multiplied by", "of"], "*")
_RELATIONS = {"=": "=", "equals": "=", "is": "=", "makes": "=", "<": "<", ">": ">", "≤": "≤", "≥": "≥"}
_RELATIONS |= {f"is {word}": ">" for word in ("more than", "greater than", "over", "above")}
_RELATIONS |= {f"is {word}": "<" for word in ("less than", "fewer than", "under", "below")}
_MAX_PIECES = 60

Piece = Fraction | str  # a number, a sign or a bracket


@dataclass(frozen=True)
class Equation:
    start: int
    end: int
    sides: tuple[tuple[Piece, ...], ...]
    relations: tuple[str, ...]  # between them
    result: str  # the words of its last side
    decimals: int  # that its last side shows


@cache
def _operand() -> str:
    return rf"(?:[-−](?=\S))?[$£€¥₹]?{NUMERAL}(?: ?{any_of(units())}(?![\w/]))?"


def find_equations(text: str) -> Iterator[Equation]:
    """Only those that are made of numbers alone, and whose beginning and end are beyond doubt."""
    if not re.search(r"[0-9]", text):
        return
    sign = rf"(?: (?:{any_of(_SIGNS.keys() - {'of'})}) |(?<=%) of | ?[+*×÷/−] ?|-)"
    term = rf"\(*{_operand()}(?: [a-z]+s(?= [-+×*÷=/−]))?\)*"
    side = rf"{term}(?:{sign}{term})*"
    relation = rf"(?: (?:{any_of(_RELATIONS)}) |[=<>≤≥])"
    for found in re.finditer(
        rf"(?<![\w.,:$£€)])(?<![-+*×÷/=^−] )(?<![-+*×÷/=^−]){side}(?:{relation}{side})+", text, re.IGNORECASE
    ):
        parts = re.split(f"({relation})", found[0], flags=re.IGNORECASE)
        is_open = re.match(
            r"[\w^²³!:(]|[.,][0-9]| ?[-+*×÷/^]| (?:[ap]\.?m|o'clock|x|of(?= "
            r"[0-9$£€]| (?:the|an?|it|that)\b)|r|rem\w*|mod|with|times"
            r"|or|to|more|less|fewer|and a)\b|,? \(?mod|, remainder",
            text[found.end() :],
        )
        is_led = re.search(
            r"(?i)\b(?:of|than|root|log|times|plus|minus|by|x|half|twice|double|if|not|and|over|under|at|in|on|for) $",
            text[: found.start()],
        )
        sides = _in_one_unit(parts[::2])
        relations = tuple(_RELATIONS[each.strip().lower()] for each in parts[1::2])
        is_prose = all(len(each) == 1 for each in sides or ()) and set(relations) == {"="} and not _converts(parts[::2])
        is_prose |= bool(re.search(r"[0-9]-[0-9]", found[0])) and "=" not in found[0]  # a score, or a range
        if sides and not (
            is_open
            or is_prose
            or (is_led and (len(sides[0]) == 1 or is_led[0].strip() not in ("and", "at", "in", "on", "for")))
        ):
            decimals = re.search(r"\.([0-9]+)", parts[-1])
            yield Equation(*found.span(), sides, relations, parts[-1], len(decimals[1]) if decimals else 0)


def _converts(sides: list[str]) -> bool:
    found = [amount(each) for each in sides]
    return all(each and each.unit.dimension for each in found) and len({each.unit for each in found if each}) > 1


def _in_one_unit(sides: list[str]) -> tuple[tuple[Piece, ...], ...] | None:
    """None where units of one kind cannot be brought together, or a percentage is of something unsaid."""
    pattern = rf"(?P<operand>(?<![\w)%]){_operand()})|(?P<sign>[()]|(?<![a-z]){any_of(_SIGNS)}(?![a-z]))"
    found = [[each["sign"] or amount(each["operand"]) for each in re.finditer(pattern, side.lower())] for side in sides]
    amounts = [each for side in found for each in side if not isinstance(each, str)]
    present = list(dict.fromkeys(each.unit for each in amounts if each and each.unit.dimension not in ("", "share")))
    is_mixed = len(present) > 1
    is_scaled = any(isinstance(each, str) and _SIGNS.get(each) in ("*", "/") for side in found for each in side)
    if (
        None in amounts
        or sum(map(len, found)) > _MAX_PIECES
        or (is_mixed and len({each.dimension for each in present}) > 1)
    ):
        return None
    if is_mixed and not is_scaled and any(each and each.unit == Unit() for each in amounts):
        return None
    result = []
    for side in found:
        has_share = any(not isinstance(each, str) and each and each.unit.dimension == "share" for each in side)
        is_all_shares = all(each and each.unit.dimension == "share" for each in amounts)
        if (
            has_share
            and not is_all_shares
            and any(isinstance(each, str) and _SIGNS.get(each) in ("+", "-") for each in side)
        ):
            return None
        pieces: list[Piece] = []
        for each in side:
            if isinstance(each, str):
                pieces.append(_SIGNS.get(each, each))
            elif each:
                value = (each.to(present[0]) if each.unit in present else each).values[0]
                pieces.append(
                    value / 100 if each.unit.dimension == "share" and "100" not in sides[0].split() else value
                )
        if any(isinstance(one, Fraction) and isinstance(other, Fraction) for one, other in pairwise(pieces)):
            return None
        result.append(tuple(pieces))
    return tuple(result)
