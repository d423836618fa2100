"""Sums and comparisons in prose, with no sign: "8 boxes at $3 come to $24", "38% is within the 36% limit"."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..discourse.figures import Ledger, stated_figures, value_in
from ..english.equations import Equation, find_equations
from ..english.expressions import Figure
from ..english.negation import denials
from ..english.quantities import find_quantities
from ..judges.encoders import entailment
from ..policies.amounts import amounts
from ..result import Result
from .provisos import is_held_back
from .restating import SURE
from .sources import Premise
from .sums import wrong_sum

_FORMS = ("{} + {}", "{} - {}", "{} × {}", "{} ÷ {}", "{} off {}", "{} after {}", "{} before {}", "{} to {}")
_ADDS_UP = r"\b(?:adds? up to|totals?) $"
_A_GAP = r" (?:over|above|under|below|beyond|past|outside|inside|within|short|\w+ than)\b"  # "2 kg over the limit"
_NEAR, _NEAR_IN_MINUTES = Fraction(1, 4), 60


def wrong_result(text: str, known: Ledger) -> Result | None:
    """For two known figures, and a third that no operation on them gives, though one comes near. No verb is read."""
    figures = stated_figures(text)
    if len(figures) != 3 or not _is_plain(text) or not all(map(known.has, figures[:2])):
        return None
    one, other, result = figures
    if known.has(result) and not re.search(_ADDS_UP, text[: result.start]):
        return None
    sums = list(_sums(one, other, result))
    if any(each.outcome != "wrong" or known.leads_to(each.values[0], result) for _, each in sums):
        return None
    near = [(gap, written) for written, each in sums if (gap := _gap(each)) <= 1]
    return _as_said(wrong_sum(min(near)[1]), text) if near else None


def _sums(one: Figure, other: Figure, result: Figure) -> Iterator[tuple[str, Equation]]:
    for form in _FORMS:
        for left, right in ((one, other), (other, one)):
            written = f"{form.format(left.text, right.text)} = {result.text}"
            yield from ((written, each) for each in find_equations(written) if each.start == 0)


def _gap(equation: Equation) -> Fraction:
    """1 at the most for a slip."""
    value, claimed = equation.values
    is_a_time = equation.result and equation.result.is_a_time
    return abs(value - claimed) / (_NEAR_IN_MINUTES if is_a_time else _NEAR * abs(value) or Fraction(1, 10**9))


def wrong_comparison(text: str, premises: Sequence[Premise]) -> Result | None:
    """For an amount and a limit of the sources. The judge says what is claimed, and sees neither number."""
    figures = stated_figures(text)
    if len(figures) != 2 or denials(text) or is_held_back(text):
        return None
    amount, limit = figures
    if re.match(_A_GAP, text[amount.end :]) or re.search(r"\bby $", text[: limit.start]):
        return None
    value = value_in(amount, limit.unit) if amount.unit.dimension == limit.unit.dimension else None
    bounds = (each.quantity for premise in premises for each in amounts(premise.text, is_a_rule=True))
    if value in (None, limit.number) or not any(each.is_bounded and limit.number in each.values for each in bounds):
        return None
    assert value is not None
    sign, words = ("≤", ("at most", "more than")) if value > limit.number else ("≥", ("at least", "less than"))
    masked = f"{text[: amount.start]}X{text[amount.end : limit.start]}Y{text[limit.end :]}"
    claimed, other = entailment([(masked, f"X is {each} Y.") for each in words])
    found = wrong_sum(f"{amount.text} {sign} {limit.text}") if claimed >= SURE and other < 1 - SURE else None
    return _as_said(found, text)


def _is_plain(text: str) -> bool:
    is_loose = any(not each.quantity.is_exact for each in find_quantities(text))
    is_loose |= bool(re.search(r"\b(?:should|can|could|may|might)\b", text))  # Advice may round a figure up.
    return not (is_loose or denials(text) or is_held_back(text) or any(find_equations(text)))


def _as_said(result: Result | None, text: str) -> Result | None:
    if result is not None and result.conclusion:
        result.conclusion.text = text
    return result
