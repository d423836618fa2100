"""The exact value of one side of a written sum, in each of the ways that its author may mean it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from tokenize import TokenError

from .expressions import OPERATORS, Figure, Piece, Sign
from .measures import size

_MAX_POWER, _MAX_VALUE = 100, 10**100


@dataclass(frozen=True)
class Convention:
    has_units: bool = False  # 30 minutes are 1,800 seconds, and not 30
    has_multiples: bool = True  # 2 dozen are 24, and not 2
    has_shares: bool = True  # 5% is 0.05, and not 5
    adds_shares: bool = False  # 80 + 25% is 100, and 25% off 80 is 60
    binds_fractions: bool = False  # 6 / 1/2 is 12

    def scale(self, figure: Figure) -> Fraction:
        if figure.is_a_share:
            return Fraction(1, 100) if self.has_shares else Fraction(1)
        unit = size(figure.unit) / size(figure.per) if self.has_units else Fraction(1)
        return unit * (figure.multiple if self.has_multiples else 1)


def figures_in(pieces: Sequence[Piece]) -> list[Figure]:
    return [each for each in pieces if isinstance(each, Figure)]


def operators_in(pieces: Sequence[Piece]) -> list[str]:
    return [OPERATORS[each.text] for each in pieces if isinstance(each, Sign) and each.text in OPERATORS]


def mixes_units(figures: Sequence[Figure]) -> bool:
    """Has it two units of one kind, as hours beside minutes?"""
    named = {unit for each in figures for unit in (each.unit, each.per) if unit.dimension}
    is_timed = any(each.dimension == "speed" for each in named) and any(each.dimension == "time" for each in named)
    return is_timed or len({each.dimension for each in named}) < len(named) or any(each.is_a_time for each in figures)


def conventions(left: Sequence[Piece], right: Sequence[Piece]) -> Iterator[Convention]:
    """The likeliest first. Amounts in different units can be added only once they are converted."""
    figures, operators = figures_in([*left, *right]), set(operators_in([*left, *right]))
    is_scaled, is_mixed = not operators.isdisjoint("*/"), mixes_units(figures)
    takes_a_share = any(each.is_a_share for each in figures_in(left))
    is_of_shares = all(each.is_a_share for each in figures_in(right))
    changes = takes_a_share and not is_of_shares and not operators.isdisjoint(("+", "-", "off"))
    has_shares, has_multiples = any(each.is_a_share for each in figures), any(each.multiple > 1 for each in figures)
    are_points = not is_scaled and (is_of_shares or all(each.is_a_share for each in figures_in(left)))  # 70% - 20% = 50
    choices = product(
        [True, False][: 1 + is_scaled] if is_mixed else [False],
        [True, False][: 1 + has_multiples],
        [True, False][: 1 + (has_shares and (not takes_a_share or are_points))],
        [True, False] if changes else [False],
        [False, True][: 1 + ("/" in operators)],
    )
    return (Convention(*each) for each in choices)


def expression(side: Sequence[Piece], convention: Convention) -> str:
    """In plain signs. Raises ValueError."""
    powers = [after for sign, after in pairwise(side) if isinstance(sign, Sign) and OPERATORS.get(sign.text) == "^"]
    if (
        not all(isinstance(each, Figure) for each in powers)
        or prod(each.number for each in figures_in(powers) if each.number >= 1) > _MAX_POWER
    ):
        raise ValueError("It has too high a power.")
    signs = [OPERATORS.get(each.text) for each in side]
    if any(one == other == "^" for one, other in zip(signs, signs[2:], strict=False)):
        raise ValueError("It has a tower of powers.")
    parts: list[str] = []
    for at, piece in enumerate(side):
        if isinstance(piece, Sign):
            parts.append("sqrt" if piece.text == "√" else OPERATORS.get(piece.text, piece.text))
            continue
        value = piece.number * convention.scale(piece)
        number = str(value) if value.denominator == 1 else f"({value})"
        is_last = at + 1 == len(side) or side[at + 1].text in ("+", "-", "−", "–", ")")
        if parts[-1:] == ["sqrt"]:
            parts[-1] = f"sqrt({number})"
        elif convention.binds_fractions and at > 1 and parts[-1] == "/" and side[at - 2].end + 1 == piece.start:
            parts[-2:] = [f"({parts[-2]} / {number})"]
        elif convention.adds_shares and piece.is_a_share and is_last and parts[-1:] in (["+"], ["-"]):
            parts[-2:] = [f"{parts[-2]} * (1 {parts[-1]} {number})"] if at > 1 else parts[-2:]
        else:
            parts.append(number)
    return _in_order(" ".join(parts), convention)


def _in_order(text: str, convention: Convention) -> str:
    """With signs in place of "off", "to", "before" and "after"."""
    for word in ("to", "before"):
        if f" {word} " in text:
            first, second = text.split(f" {word} ")
            return f"{second} - ({first})"
    if " off " in text:
        share, whole = text.split(" off ")
        return f"(1 - {share}) * {whole}" if convention.adds_shares else f"{share} * {whole}"
    return text.replace(" after ", " + ")


@lru_cache(maxsize=4096)
def evaluate(text: str) -> Fraction | None:
    """Of an `expression`, which holds nothing but digits and signs. A root is right to 30 digits."""
    from sympy.parsing.sympy_parser import parse_expr

    if re.search(r"[*/^] [*/^]", text):
        return None
    try:
        value = parse_expr(text.replace("^", "**"))
        if not (value.is_real and abs(value) < _MAX_VALUE and (not value or abs(value) * _MAX_VALUE > 1)):
            return None
    except (SyntaxError, TokenError, TypeError, AttributeError):
        return None
    return Fraction(value.p, value.q) if value.is_Rational else Fraction(str(value.evalf(30)))
