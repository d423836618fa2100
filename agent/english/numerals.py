"""Numbers in digits or in words."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from text_to_num import text2num

from .measures import table

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_LARGE = "hundred|thousand|million|billion"
IN_WORDS = rf"(?:(?:{_SMALL})|a(?= (?:{_LARGE})))(?:(?:[ -]|(?<=red) and |(?<=and) and )(?:{_SMALL}|{_LARGE}))*\b"
# A comma before two digits is a decimal point, and a space before three groups thousands.
_IN_DIGITS = (
    r"(?<![0-9] )[0-9]{1,3}(?: [0-9]{3}){1,8}(?! [0-9])|(?<![0-9],)[0-9]{1,3}(?:\.[0-9]{3})*,[0-9]{2}(?! (?:and|or)\b)"
    r"|(?:[0-9]{1,3}(?:,[0-9]{3}){1,8}|[0-9]{1,24})(?:\.[0-9]{1,24})?|\.[0-9]{1,24}"
)
_FRACTIONS = {"½": "1/2", "¼": "1/4", "¾": "3/4"}
NUMERAL = (
    rf"(?:(?:(?:[0-9]{{1,9}} )?[1-9]/[2-9]|[0-9]{{0,9}} ?[½¼¾]|{_IN_DIGITS})(?![.,:/]?[0-9])"
    rf"(?:k\b| (?:{_LARGE}|dozen)\b)?|(?:half )?a dozen\b|{IN_WORDS}(?: dozen\b)?)(?: and a half\b)?"
)
ORDINAL = (
    r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|[0-9]{1,2}(?:st|nd|rd|th))"
)


def value_of(text: str) -> Fraction | None:
    """None for what is no number, as "two three" is not."""
    text = text.lower()
    if not re.fullmatch(NUMERAL, text):
        return None
    if text.endswith(" and a half"):
        whole = value_of(text.removesuffix(" and a half"))
        return whole and whole + Fraction(1, 2)
    if text == "half a dozen":
        return Fraction(6)
    if found := re.fullmatch(r"(.*[0-9½¼¾]) ?([a-z]+)|(.*) (dozen)", text):
        count = Fraction(1) if found[3] == "a" else value_of(found[1] or found[3])
        return count and count * int(table("multiples")[found[2] or found[4]])
    if not text[0].isalpha():
        text = re.sub(r" (?=[0-9]{3}\b)", "", text)
        text = text.replace(".", "").replace(",", ".") if re.search(r",[0-9]{2}$", text) else text
        spelled = "".join(f" {_FRACTIONS[each]}" if each in _FRACTIONS else each for each in text.replace(",", ""))
        return sum(map(Fraction, spelled.split()), Fraction())
    try:
        return Fraction(text2num(re.sub("^a ", "one ", text), "en"))
    except ValueError:
        return None


def whole_number(text: str) -> int | None:
    value = value_of(text)
    return int(value) if value is not None and value.denominator == 1 else None


def rank(ordinal: str) -> int:
    words = ORDINAL[3:].split("|")
    return words.index(ordinal.lower()) + 1 if ordinal.isalpha() else int(ordinal[:-2])


def any_of(choices: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return _any_of(tuple(choices))


@lru_cache(maxsize=256)
def _any_of(choices: tuple[str, ...]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(choices, key=len, reverse=True))) + ")"
