"""The amounts in a clause, and what they say of a numeric variable."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from ..english import dates
from ..english.measures import Unit, converted, units
from ..english.modifiers import is_kind_of
from ..english.quantities import Quantity, find_quantities
from ..english.words import is_content, lemma
from ..logic.formula import Compare, Equal, Formula, Func, Number, conjoin

# How many days a month may have. The two do not convert, but they bound each other.
_MONTH_DAYS = (Fraction(28), Fraction(31))
_YEAR_DAYS = (Fraction(365), Fraction(366))
_BEFORE_AN_AGE = ("i", "you", "he", "she", "who", "anyone", "someone", "turned", "turn", "turns")
_AFTER = r"(?i)\bafter (?:th[eo]se |the first )?$"
_DIFFERENCE = "temperature difference"
_DATES = {unit.dimension: unit for unit in (dates.CLOCK, dates.DATE, dates.DAY_OF_YEAR, dates.YEAR)}


@dataclass(frozen=True)
class Amount:
    quantity: Quantity
    start: int
    end: int

    def taken_from(self, text: str, filler: str = "") -> str:
        return " ".join(f"{text[: self.start]} {filler} {text[self.end :]}".split())


def amounts(text: str, *, is_a_rule: bool = False) -> list[Amount]:
    """A counted noun is a unit, and a bare number after a person is an age. In a rule, "after 5 days" is a bound."""
    found = []
    for each in find_quantities(text):
        quantity, end = each.quantity, each.end
        if quantity.unit.is_money and quantity.scale == "delay":  # "a £5 late fee"
            end = text.rindex(" ", 0, end) if " " in quantity.text else end
            quantity = replace(quantity, text=text[each.start : end], scale="")
        if quantity.text.lower() == "a second" or (
            quantity.text.lower() == "one"
            and (
                re.match(r" (?:\w+ing|that|which|who|of)\b", text[end:])
                or re.search(r"\b(?:for|in|on|any) $", text[: each.start])
            )
        ):
            continue
        if quantity.is_exact and re.search(
            r"(?i)\b(?:in|within|during) the (?:past|last|previous|first) $", text[: each.start]
        ):
            quantity = quantity.within("≤")
        is_open_ended = re.match(r" (?:have|has) passed| ?,| (?:but|and) |\W*$", text[end:])
        if is_a_rule and quantity.is_exact and is_open_ended and re.search(_AFTER, text[: each.start]):
            quantity = quantity.within(">")
        if quantity.unit == Unit():
            following = re.match(r"(?: or (more|fewer))?(?: [$£€][\d.]+)?((?: [a-z-]+){0,3})", text[end:].lower())
            assert following
            nouns = list(_up_to_a_function_word(following[2].split()))
            unit = next((units()[word] for word in nouns if word in units()), None)
            counted = next((word for word in nouns if word != lemma(word) and word.endswith("s")), "")
            counted = "people" if following[2].split()[:1] == ["people"] else counted
            counted = counted or (nouns[-1] if nouns and quantity.values == [1] else "")
            if unit or counted:
                unit = unit or Unit(lemma(counted), lemma(counted))
                later = re.match(r"(?: [a-z-]+){1,3}? or (more|longer|over|fewer|less)\b", text[end:])
                quantity = replace(quantity, unit=unit)
                if later:
                    quantity = quantity.within("≤" if later[1] in ("fewer", "less") else "≥")
            elif quantity.scale == "age" or _is_an_age(text[: each.start]) or _is_a_bare_bound(each.quantity.text):
                quantity = replace(quantity, unit=units()["years"], scale="age")
            elif each.quantity.text.lower() == "one":
                continue
        found.append(Amount(quantity, each.start, end))
    return found


def _up_to_a_function_word(following: list[str]) -> list[str]:
    stop = next((at for at, word in enumerate(following) if not is_content(word)), len(following))
    return following[:stop]


def _is_a_bare_bound(amount: str) -> bool:
    """With no unit, "under 18" is an age."""
    return bool(re.fullmatch(r"(?i)(?:under|over) \d\d?|\d\d? (?:and|or) (?:under|over)", amount))


def _is_an_age(before: str) -> bool:
    found = re.search(
        r"(?i)(\w+)(?:'m|'re|'s| am| are| is|(?: must| have to)? be)?(?: not)?(?: only| just| now| already)? $", before
    )
    return bool(re.search(r"(?i)\bage[sd]? $", before)) or bool(
        found and (is_kind_of(lemma(found[1].lower()), "person") or found[1].lower() in _BEFORE_AN_AGE)
    )


def unit_name(unit: Unit) -> str:
    if unit.dimension == _DIFFERENCE:
        return f"{unit.name} of change"
    return unit.dimension if unit.dimension in _DATES else unit.name


def named_unit(name: str) -> Unit:
    if (degrees := units().get(name.lower().removesuffix(" of change"))) and name.endswith(" of change"):
        return Unit(degrees.name, _DIFFERENCE, f"1 delta_{degrees.definition}")
    plain = lemma(name.lower()) if name else ""
    return _DATES.get(name) or units().get(name.lower()) or Unit(plain, plain)


def in_unit(quantity: Quantity, unit: Unit) -> Quantity | None:
    """None if it is of another kind."""
    if quantity.is_rough or quantity.relation:
        return None
    if quantity.unit.dimension == unit.dimension:
        return quantity.to(unit)
    if {quantity.unit.dimension, unit.dimension} != {"time", "months"}:
        return None
    day, month = units()["days"], units()["months"]

    def bound(value: Fraction | None, side: int) -> Fraction | None:
        if value is None:
            return None
        if unit.dimension == "months":
            return converted(converted(value, quantity.unit, day) / _MONTH_DAYS[1 - side], month, unit)
        years, months = divmod(converted(value, quantity.unit, month), 12)
        return converted(years * _YEAR_DAYS[side] + months * _MONTH_DAYS[side], day, unit)

    return replace(quantity, low=bound(quantity.low, 0), high=bound(quantity.high, 1), unit=unit)


def bounds(variable: str, quantity: Quantity) -> Formula:
    term = Func(variable)
    if quantity.is_exact and quantity.low is not None:
        return Equal(term, Number(quantity.low))
    sides = ((">" if quantity.is_strict else "≥", quantity.low), ("<" if quantity.is_strict else "≤", quantity.high))
    return conjoin(Compare(sign, term, Number(value)) for sign, value in sides if value is not None)  # type: ignore[arg-type]
