"""Prices and shares that a sentence leaves open: "from £12", "up to 40%"."""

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


def fixes_an_open_price(sentence: str, claim: str) -> bool:
    """True for "A room costs £90", said of "Rooms start at £90"."""
    if re.search(_NAMES_A_BOUND, claim):
        return False
    left_open = _values(sentence, is_open=True) - _values(sentence, is_open=False)
    return bool(left_open and left_open & _values(claim, is_open=False))


def _values(text: str, *, is_open: bool) -> set[Fraction]:
    prices = (each for each in find_quantities(text) if each.quantity.unit.is_money or each.quantity.unit.name == "%")
    return {value for each in prices if _is_open(each, text) == is_open for value in each.quantity.values}


def _is_open(price: Found, text: str) -> bool:
    before, after = text[: price.start], text[price.end :]
    if price.quantity.low != price.quantity.high:
        return True
    if re.search(r"(?i)\bfrom $", before) and re.match(r"[^.;]{0,30}? to \W?\d", after):  # a change of price
        return False
    return bool(re.search(rf"(?i)\b{_words('before')} $", before) or re.match(rf"(?i) {_words('after')}\b", after))


@cache
def _words(place: str) -> str:
    return any_of(phrases(table("open_prices")[place]))
