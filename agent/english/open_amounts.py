"""Amounts that a sentence leaves open: "from £12", "up to 40%", "at least two years"."""

import re
from fractions import Fraction
from functools import cache

from .measures import phrases, table
from .numerals import any_of
from .quantities import LIMIT_NOUN, Found, find_quantities

# With one of these, a bare figure may name the bound itself: "the cheapest is £12", "you can save 40%".
_NAMES_A_BOUND = (
    rf"(?i)\b(?:can|could|may|might|must|needs?|ha(?:ve|s) to|least|most|(?:the|our) \w+est|{LIMIT_NOUN})\b"
)


def fixes_an_open_amount(sentence: str, claim: str) -> bool:
    """True for "A room costs £90", said of "Rooms start at £90"."""
    if re.search(_NAMES_A_BOUND, claim):
        return False
    left_open = _values(sentence, is_open=True) - _values(sentence, is_open=False)
    return bool(left_open and left_open & _values(claim, is_open=False))


def _values(text: str, *, is_open: bool) -> set[tuple[str, Fraction]]:
    found = (each.quantity for each in find_quantities(text) if _is_open(each, text) == is_open)
    return {(each.unit.name, value) for each in found if not each.is_point for value in each.values}


def _is_open(amount: Found, text: str) -> bool:
    quantity, before, after = amount.quantity, text[: amount.start], text[amount.end :]
    if not (quantity.unit.is_money or quantity.unit.name == "%"):
        return quantity.high is None  # "Within 30 days" may be put as "you have 30 days".
    if quantity.low != quantity.high:
        return True
    if re.search(r"(?i)\bfrom $", before) and re.match(r"[^.;]{0,30}? to \W?\d", after):  # a change of price
        return False
    return bool(re.search(rf"(?i)\b{_words('before')} $", before) or re.match(rf"(?i) {_words('after')}\b", after))


@cache
def _words(place: str) -> str:
    return any_of(phrases(table("open_prices")[place]))
