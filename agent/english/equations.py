"""Sums that a text writes out, such as "4 × 12 = 48" or "20% of $60 is $12", and whether they are right.

A sum is wrong only if it is so on every reading, and its beginning and end are beyond doubt.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from .calculation import Convention, conventions, evaluate, expression, figures_in, mixes_units, operators_in
from .expressions import OF_SPEEDS, OPERATORS, RELATIONS, Figure, Piece, Sign, runs
from .measures import converted
from .words import among, is_content

Outcome = Literal["exact", "rounded", "wrong"]
_MAX_PIECES = 80
_FACTORS = (7, 12, 16, 24, 60, 100, 1000)  # between units: "30 + 30 = 1 hour"
_ROUGHLY, _BETWEEN_SYSTEMS = Fraction(5, 100), Fraction(25, 1000)  # as shares of the value
_NOT_CLAIMED = (
    r"(?i)\b(?:(?:is|was|be|that's)(?: an?)? (?:wrong|false|mistake|error|incorrect)|(?:wrong|incorrect|mistaken)ly"
    r"|(?:wrong|false|mistake|error|incorrect):|mod(?:ulo|ulus)?|base[ -]\d+|binary|hex(?:adecimal)?)(?!\w)"
)
_SUPPOSED = r"(?i)\b(?:if|whether|unless|suppose|assume|imagine)(?: that)?\W*$"
_AN_OPERAND = (
    r"(?i)\b(?:than|root|log|times|plus|minus|x|half|twice|double|triple|average|mean|square|third|quarter|fifth)s?"
    r"(?: of)? $|[\w)!'’]$|[0-9)] $|[0-9],$|[0-9]\S*(?: [a-z]+){0,3} (?:at|of|from|for|in|with|by|per|over) $"
)
_LED = r"(?i)\b(?:an?|the|of|by|and|or|over|under|at|in|on|for|with|after|before|to|per|about|between) $"
_GOES_ON = r"(?i)[^\W\d_]|[:,][0-9]|![^ ]| [0-9]{3}\b| [0-9]+/| ?π"
_GOES_ON += r"| (?:x|plus|minus|and an?|(?:to|or) [0-9$£€]|\w+(?:ths|rds))\b"
_GOES_ON_IN_PROSE = (
    r"(?i)(?: [a-z]+)? (?:more|less|fewer|times|of|off|out of|short|\w+er than|over|under|above|below)\b"
)


@dataclass(frozen=True)
class Equation:
    """Two sides. A chain such as "2 + 3 = 10 / 2 = 5" has several."""

    left: Sequence[Piece]
    relation: str
    right: Sequence[Piece]
    outcome: Outcome
    values: tuple[Fraction, Fraction]  # of the two sides, in the unit of the right one
    plain: str  # the left side in plain signs, if that has the same value

    @property
    def start(self) -> int:
        return self.left[0].start

    @property
    def end(self) -> int:
        return self.right[-1].end

    @property
    def result(self) -> Figure | None:
        """The right side, if it is one figure that the left side gives."""
        return figures_in(self.right)[0] if self.relation in "=≈" and len(figures_in(self.right)) == 1 else None


def find_equations(text: str) -> Iterator[Equation]:
    """Those that the text asserts, and that are made of numbers alone."""
    return iter(_remembered(text))


@lru_cache(maxsize=16)
def _remembered(text: str) -> tuple[Equation, ...]:
    return tuple(_equations(text))


def _equations(text: str) -> Iterator[Equation]:
    if not re.search(r"[0-9]", text) or re.search(_NOT_CLAIMED, text) or text.endswith("?"):
        return
    for run in (each for each in runs(text) if len(each) <= _MAX_PIECES):
        cuts = [at for at, each in enumerate(run) if isinstance(each, Sign) and each.text in RELATIONS]
        sides = [run[start + 1 : end] for start, end in pairwise([-1, *cuts, len(run)])]
        before, after = text[max(run[0].start - 80, 0) : run[0].start], text[run[-1].end : run[-1].end + 40]
        for at, cut in enumerate(cuts if not _is_disowned(before) else ()):
            (left, opens), (right, goes_on) = _trimmed(sides[at]), _trimmed(sides[at + 1])
            is_prose = bool(re.search("[a-z]", run[cut].text))
            # "Pens = 2 + 3 Cost = 40" has lost a line break.
            opens |= before.endswith("= ") and bool(re.search(" [A-Z]", text[run[cut - 1].end : run[cut].start]))
            opens |= not at and _is_an_operand(before, left, is_prose=is_prose)
            goes_on |= at + 1 == len(cuts) and bool(
                re.match(_GOES_ON, after) or (is_prose and re.match(_GOES_ON_IN_PROSE, after))
            )
            if not (figures_in(left) and figures_in(right)):
                continue
            label = text[left[-1].end : run[cut].start].strip()
            opens |= _is_a_fraction(left) and bool(label) and not after.lstrip().startswith(label[:3])  # "3/2 cups"
            is_chained = bool(at and not label and operators_in(sides[at - 1]))
            found = _judged(left, _relation(run[cut].text, left), right, is_chained=is_chained, is_last=cut == cuts[-1])
            if found and (found.outcome != "wrong" or not (opens or goes_on or _is_in_doubt(found, run[cut].text))):
                yield found


def _is_a_fraction(side: Sequence[Piece]) -> bool:
    return len(side) == 3 and side[1].text == "/" and side[0].end + 1 == side[2].start


def _relation(words: str, left: Sequence[Piece]) -> str:
    is_turned = words.removeprefix(", which ") in OF_SPEEDS and figures_in(left)[0].unit.dimension != "speed"
    return {"<": ">", ">": "<"}[RELATIONS[words]] if is_turned else RELATIONS[words]


def _is_disowned(before: str) -> bool:
    clause = re.split(r"[,;:] | (?:so|because|since|but|and) ", before)[-1]
    is_governed = re.search(r"(?i)(?:\b(?:that|not|says?|said|thinks?) |[\"“])$", clause)
    return bool(re.search(_SUPPOSED, clause) or (is_governed and among(clause, "negation", "non_factive")))


def _trimmed(side: Sequence[Piece]) -> tuple[list[Piece], bool]:
    """Less the brackets of the text around it, and whether an operator led to something else."""
    pieces, is_open = list(side), False
    while pieces:
        depth = sum((each.text == "(") - (each.text == ")") for each in pieces)
        first, last = pieces[0], pieces[-1]
        is_negative = OPERATORS.get(first.text) == "-" and len(pieces) > 1 and pieces[1].start == first.end
        if (first.text in OPERATORS and not is_negative) or (depth > 0 and first.text == "("):
            is_open |= pieces.pop(0).text != "("
        elif last.text in (*OPERATORS, "(") or (depth < 0 and last.text == ")"):
            is_open |= pieces.pop().text != ")"
        else:
            break
    return pieces, is_open


def _is_an_operand(before: str, left: Sequence[Piece], *, is_prose: bool) -> bool:
    """May the left side be a part of something longer? "Day 2 - 3 × 4" and "Tier 2 > 50" open with a name."""
    name = re.search(r"\b([A-Z]\w+) $", before)
    is_alone = len(figures_in(left)) == 1
    is_a_name = name and is_content(name[1].lower()) and (is_alone or operators_in(left)[:1] == ["-"])
    is_named = is_alone and re.search(r"(?i)(?:^|[,;:] )(?:an?|your) \w+ of $", before)  # "A total of 9 is over 5."
    is_led = (is_prose or is_alone) and re.search(_LED, before) and not is_named
    is_bracketed = before.endswith("(") or not before
    return bool(is_a_name or is_led or (not is_bracketed and re.search(_AN_OPERAND, before)))


def _is_in_doubt(equation: Equation, relation: str) -> bool:
    """Unlike a sum, "3/4 = 18 pupils", "1 box = 4 × 3" and "the 3-1 win is 3 points" name one thing by another."""
    left, right = figures_in(equation.left), figures_in(equation.right)
    figures, operators, is_prose = [*left, *right], operators_in(equation.left), bool(re.search("[a-z]", relation))
    kinds = {each.unit.dimension for each in figures}
    if any(each.is_a_time for each in figures):
        return "" in kinds or not operators or not set(operators).isdisjoint("*/")
    if equation.relation not in "=≈":
        return len(kinds) > 1 or (relation.endswith(("faster than", "slower than")) and not kinds <= {"time", "speed"})
    if len(left) == 1 and not operators and equation.left[0].text != "√":  # A day may be a working day.
        is_short = left[0].unit.name in ("days", "weeks") and equation.values[1] < equation.values[0]
        return len(right) > 1 or len(kinds) > 1 or is_short
    is_tight = len(left) == 2 and left[0].end + 1 == left[1].start
    is_a_part = is_tight and operators == ["/"] and left[0].number < left[1].number and right[0].number >= 1
    is_bare = right[0].unit.dimension not in ("", "share") and not any(each.unit.dimension for each in left)
    is_converted = (
        is_bare
        and not right[0].unit.is_money
        and any(equation.values[0] == equation.values[1] * each for each in _FACTORS)
    )
    has_a_variable = any(re.search(r"[0-9][a-z]$", each.text) for each in left) and not right[0].unit.dimension
    is_unconverted = mixes_units(figures) and "" in kinds and set(operators).isdisjoint("*/")
    is_of_another = is_prose and right[0].unit.dimension not in ("", *(each.unit.dimension for each in left))
    return (
        (is_a_part and not right[0].is_a_share)
        or (is_tight and operators == ["-"] and (is_prose or equation.values[0] < 0 < equation.values[1]))
        or (is_tight and is_prose and operators == ["/"] and right[0].unit.dimension not in ("", "share"))
        or is_converted
        or (relation.startswith(",") and len(operators) > 1)
        or has_a_variable
        or is_unconverted
        or (is_of_another and any(each.unit.dimension not in ("", "share") for each in left))
    )


def _judged(
    left: Sequence[Piece], relation: str, right: Sequence[Piece], *, is_chained: bool = False, is_last: bool = True
) -> Equation | None:
    """By the first reading on which it is exact, else rounded, else wrong."""
    found = [each for convention in conventions(left, right) if (each := _read(left, relation, right, convention))]
    best = min(found, key=lambda each: ("exact", "rounded", "wrong").index(each.outcome), default=None)
    if best and best.outcome == "wrong" and len(right) > 1 and isinstance(right[0], Figure) and not is_last:
        running = _judged(left, relation, right[:1])  # 3 + 4 = 7 + 2 = 9
        return running if running and running.outcome != "wrong" else best
    is_a_name = relation == "=" and len(left) == 1 and not mixes_units(figures := figures_in([*left, *right]))
    if is_a_name and is_chained and len(right) == 1 and figures[0].unit == figures[1].unit:  # 3 × 4 = 12 = 14
        return best
    return None if is_a_name and (len(right) == 1 or (best and best.outcome != "exact")) else best


def _read(left: Sequence[Piece], relation: str, right: Sequence[Piece], convention: Convention) -> Equation | None:
    result, given = figures_in(right)[0], figures_in(left)
    if {each.unit.dimension for each in (result, *given)} == {"temperature"} and len(left) == 1:
        values = converted(given[0].number, given[0].unit, result.unit), result.number
        equation = Equation(left, relation, right, "wrong", values, "")
        return replace(equation, outcome=_outcome(equation)) if len(right) == 1 else None
    with suppress(ValueError):
        plain = expression(left, convention)
        one, other = evaluate(plain), evaluate(expression(right, convention))
        if one is None or other is None:
            return None
        if times := [each for each in (result, *given) if each.is_a_time]:
            day = 3600 * (24 if all(each.unit.dimension == "clock" for each in times) else 12)
            one, other = (one % day, other % day) if relation in "=≈" else (one, other)
        scale = convention.scale(result) if len(figures_in(right)) == 1 else Fraction(1)
        is_plain = scale == 1 and not (times or re.search(r"\^|sqrt", plain))
        equation = Equation(left, relation, right, "wrong", (one / scale, other / scale), plain * is_plain)
        return replace(equation, outcome=_outcome(equation))
    return None


def _outcome(equation: Equation) -> Outcome:
    (value, claimed), relation = equation.values, equation.relation
    if relation not in "=≈":
        holds = {"<": value < claimed, "≤": value <= claimed, ">": value > claimed, "≥": value >= claimed}[relation]
        return "exact" if holds else "wrong"
    return "exact" if value == claimed else "rounded" if _is_rounded(equation) else "wrong"


def _is_rounded(equation: Equation) -> bool:
    """To its last digit. A quotient may be rounded either way, and 0.33 may stand for a third."""
    (value, claimed), result, given = equation.values, equation.result, figures_in(equation.left)
    gap, operators = abs(value - claimed), operators_in(equation.left)
    if result is None:
        return any(each.place < 1 for each in figures_in(equation.right)) and gap <= abs(value) / 200
    if equation.relation == "≈":
        zeros = len(str(int(result.number))) - len(str(int(result.number)).rstrip("0")) if result.place == 1 else 0
        return gap < result.place or gap <= Fraction(10**zeros, 2) or gap <= abs(value) * _ROUGHLY
    if not operators and mixes_units([*given, result]) and not (result.unit.is_duration or result.is_a_time):
        is_binary = result.unit.dimension == "data"
        is_even = (value / given[0].number * 1000).denominator == 1 if given[0].number else True
        if (is_binary or not is_even) and gap <= abs(value) * _BETWEEN_SYSTEMS:
            return True
    thirds = [each for each in given if re.search(r"\.[0-9]*(?:33|6[67])\b", each.text) and not each.unit.is_money]
    if thirds and gap <= abs(value) * sum(each.place * 2 / 3 / each.number for each in thirds):
        return True
    is_longer = (value / result.place).denominator > 1
    return is_longer and (gap < result.place if "/" in operators or result.place < 1 else gap <= result.place / 2)
