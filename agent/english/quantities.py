"""Amounts, dates and times in a sentence, each with the bounds that its words set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Literal

from .dates import CALENDAR_DAY, CLOCK, HALF_DAY, POINTS, TIME_OF_DAY, YEAR, period, zone_of
from .lexicon import sense_class
from .measures import CURRENCIES, VERSION, Unit, converted, directions, phrases, table, units
from .numerals import NUMERAL, ORDINAL, any_of, value_of
from .wordnet import senses
from .words import lemma

LIMIT_NOUN = "(?:limit|maximum|minimum|threshold|cut-?off|cap|allowance|mark)"
_ON_ANY_SCALE = ("higher", "lower", "later", "earlier", "bigger", "larger", "smaller")
_BEFORE_A_NOUN = ("a", "an", "any", "the", "this", "that", "every", "each", "temperature")
_DENIALS = {">": "≤", "<": "≥"}


@dataclass(frozen=True)
class Quantity:
    """The values from `low` to `high`. None is no bound."""

    text: str
    low: Fraction | None
    high: Fraction | None
    unit: Unit = Unit()  # noqa: RUF009
    is_strict: bool = False  # the bounds themselves are left out
    is_bounded: bool = False  # some word sets a bound, if only "exactly"
    is_rough: bool = False  # "about"
    scale: str = ""  # what it measures, if its words say: age, height, …
    per: str = ""  # of a rate
    relation: Literal["", "above", "below", "times"] = ""  # to another thing's: "two years older than"
    zone: str = ""  # of a time, whose values are then in UTC
    factor: str = ""  # an unknown that the values are multiples of, as "days in a month"

    @property
    def is_exact(self) -> bool:
        return self.low == self.high and not self.is_rough

    @property
    def is_point(self) -> bool:
        """In time."""
        return self.unit in POINTS

    @property
    def values(self) -> list[Fraction]:
        return list(dict.fromkeys(each for each in (self.low, self.high) if each is not None))

    def within(self, sign: str) -> "Quantity":
        """What "more than" or the like makes of it."""
        low, high = {">": (self.high, None), "≥": (self.low, None), "<": (None, self.low), "≤": (None, self.high)}.get(
            sign, (self.low, self.high)
        )
        return replace(self, low=low, high=high, is_strict=sign in "<>", is_bounded=True, is_rough=sign == "≈")

    def to(self, unit: Unit) -> "Quantity":
        if self.relation == "times":
            return self
        low, high = (each if each is None else converted(each, self.unit, unit) for each in (self.low, self.high))
        return replace(self, low=low, high=high, unit=unit)


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    quantity: Quantity


@cache
def _bounds(place: str) -> dict[str, str]:
    return {phrase: sign for sign, words in table("bounds")[place].items() for phrase in phrases(words)}


@cache
def amount_pattern() -> str:
    """A number with its sign and unit, or several that add up, as in "1 hour 50 minutes"."""
    unit = rf"{any_of(units())}(?![\w/²])"
    sign, part = r"(?:minus |negative |(?<![\w%)])[-−–])?", rf"{NUMERAL}[ -]?{unit}"
    single = any_of(name for name, each in units().items() if each.name.lower() == f"{name}s" and name != "time")
    return (
        rf"(?:{sign}[{CURRENCIES}] ?[-−]?{NUMERAL}(?:(?:m|mn|b|bn)\b)?"
        rf"|{sign}{part}(?: and a half\b|(?:,? and)? {part})?"
        rf"|(?:half an?|(?:a )?quarter of an?|an?) (?:{single}|kilo|kilogram"
        rf"|metre|meter|kilometre|dollar|euro)\b(?: and a half\b)?"
        rf"|{sign}{NUMERAL})"
    )


def amount(text: str) -> Quantity | None:
    """The exact quantity for a match of `amount_pattern`."""
    rest = re.sub(r"(?i)^(?:minus |negative |[-−–])|(?<=[$£€¥₹])[-−]", "", text)
    sign, rest = 1 if rest == text else -1, re.sub(r"(?<![A-Za-z])([kKMGT])b\b", r"\1bit", rest).lower()
    if rest[0] in CURRENCIES:
        rest = re.sub(r"(?<=[0-9])([mb])n?$", lambda found: f" {found[1]}illion", rest)
    rest = re.sub(r"^half an? (?!dozen)", "0.5 ", re.sub(r"^(?:a )?quarter of an? ", "0.25 ", rest))
    rest = re.sub(r"^an? (?!dozen|hundred|thousand|million|billion)", "1 ", rest)
    rest = f"{rest[1:].strip()} {rest[0]}" if rest[0] in CURRENCIES else rest
    total, unit = Fraction(), None
    for part in re.finditer(rf"({NUMERAL})(?:[ -]?({any_of(units())})(?![\w/²])( and a half)?)?", rest):
        value, own = value_of(part[1]), units().get(part[2], Unit())
        if value is None or (unit and (unit.dimension != own.dimension or converted(Fraction(1), own, unit) >= 1)):
            return None
        total = (converted(total, unit, own) if unit else 0) + value + Fraction(bool(part[3]), 2)
        unit = own
    return Quantity(text, sign * total, sign * total, unit) if unit is not None else None


def find_quantities(text: str) -> list[Found]:
    """In the order of the text. Where two readings overlap, the longer counts."""
    if not re.search(rf"(?i){NUMERAL}|{ORDINAL}|noon|midday|midnight|half|twice|once|\ban? {any_of(units())}\b", text):
        return []
    candidates = [
        *_points(text),
        *_versions(text),
        *_ranges(text),
        *_comparisons(text),
        *_amounts(text),
        *_idioms(text),
    ]
    found: list[Found] = []
    for each in sorted(candidates, key=lambda each: each.start - each.end):
        if all(each.end <= other.start or other.end <= each.start for other in found):
            quantity = replace(each.quantity, text=text[each.start : each.end])
            found.append(replace(each, quantity=_as_a_difference(quantity, text[: each.start])))
    return sorted(found, key=lambda each: each.start)


def _as_a_difference(quantity: Quantity, before: str) -> Quantity:
    """A rise of 5 °C is one of 9 °F, though 5 °C is 41 °F."""
    if quantity.unit.dimension != "temperature":
        return quantity
    said = re.findall(r"[a-z]+", before.lower())[-8:]
    nouns = (lemma(word) for lead, word in pairwise(said) if lead in _BEFORE_A_NOUN)
    kinds = {kind for noun in nouns for sense in senses(noun, "n") for kind in sense.kinds}
    is_named = said[-1:] not in (["to"], ["at"]) and kinds & sense_class("difference")
    if not (quantity.relation or said[-1:] == ["by"] or is_named):
        return quantity
    return replace(
        quantity, unit=Unit(quantity.unit.name, "temperature difference", f"1 delta_{quantity.unit.definition}")
    )


def _versions(text: str) -> Iterator[Found]:
    """Version 4.10 comes after 4.2."""
    if not re.search(r"(?i)\bversion|\bv[0-9]+\.[0-9]", text):
        return
    before, after = _bounds("before") | _bounds("before_a_version"), _bounds("after") | _bounds("after_a_version")
    pattern = rf"(?:({any_of(before)}) )?v?([0-9]{{1,4}}(?:\.[0-9]{{1,3}}){{1,2}})(?: ({any_of(after)}))?"
    for found in _matches(pattern, text):
        if not re.match(rf"(?i) ?{any_of(units())}(?!\w)", text[found.end() :]):
            value = sum((Fraction(int(part), 1000**at) for at, part in enumerate(found[2].split("."))), Fraction())
            sign = before.get((found[1] or "").lower()) or after.get((found[3] or "").lower())
            quantity = Quantity("", value, value, VERSION)
            yield Found(*found.span(), quantity.within(sign) if sign else quantity)


def _matches(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"(?<![\w.,:/#{CURRENCIES}])(?<!\w-)(?:{pattern})(?![\w/]|-\w|[.,:][0-9])", text, re.IGNORECASE)


def _point(text: str) -> Quantity | None:
    found = period(text)
    return found and Quantity(text, found[1], found[2], found[0], zone=zone_of(text))


def _points(text: str) -> Iterator[Found]:
    point, before, after = f"(?:{TIME_OF_DAY}|{CALENDAR_DAY})", _bounds("before_a_time"), _bounds("after_a_time")
    for found in _matches(rf"(?:(no )?({any_of(before)}) )?({point})(?: ({any_of(after)}))?", text):
        quantity, led = _point(found[3]), re.search(r"(?i)\b(?:in|since|until) $", text[: found.start()])
        if quantity is None or (quantity.unit == YEAR and not _is_a_year(found, text, is_led=bool(led))):
            continue
        sign = before.get((found[2] or "").lower()) or after.get((found[4] or "").lower())
        yield Found(
            *found.span(), quantity.within(_DENIALS.get(sign, sign) if found[1] else sign) if sign else quantity
        )
    for found in _matches(
        rf"(?:between|from) ({point}|[0-9]{{1,2}}) (?:and|to|until|till|through) ({point})(?: inclusive)?", text
    ):
        last = _point(found[2])
        first = _point(
            re.sub("[0-9]{1,2}(?::[0-9]{2})?", found[1], found[2], count=1)
            if found[1].isdigit() and len(found[1]) < 3
            else found[1]
        )
        if not (first and last and first.low and last.high) or (
            last.unit == YEAR and not _is_a_year(found, text, is_led=True)
        ):
            continue
        is_alike = first.unit == last.unit or (first.unit, last.unit) == (HALF_DAY, CLOCK)
        if is_alike and first.low < last.high:
            yield Found(*found.span(), replace(last, low=first.low, is_bounded=True))


def _is_a_year(found: re.Match[str], text: str, *, is_led: bool) -> bool:
    """Unlike the number in "by 2000 metres"."""
    is_led = is_led or found[0].lower().startswith(("before", "after", "by", "prior", "no ", "in or"))
    return is_led and not re.match(rf"(?i) ?{any_of(units())}\b", text[found.end() :])


_SCALE_AFTER = (
    r"(?:[ -](?P<scale>olds?|tall|high|long|wide|deep|thick|late|overdue|away)(?! from)| "
    r"(?P<age>of age)| in (?P<noun>height|length|width|depth|weight|size|value))"
)
_RATE = (
    r"(?:(?: per |/)(?P<per>[a-z]+)|(?: an?| each| every) (?P<period>hour|day|night"
    r"|week|month|year)\b(?! (?:before|after|ago|later|earlier)))"
)


def _qualified(found: re.Match[str], quantity: Quantity, *adjectives: str | None) -> Quantity:
    """With the scale and the rate that the words around it name."""
    parts = {name: (part or "").lower() for name, part in found.groupdict().items()}
    named = [name for each in (parts["scale"].removesuffix("s"), *adjectives) if each for name in directions(each)]
    scale = "age" if parts["age"] or parts["aged"] or parts.get("age_of") else parts["noun"].replace("value", "worth")
    scale = scale or (named[0] if len(set(named)) == 1 else "")
    return replace(quantity, scale=scale, per=parts["per"] or parts["period"])


def _amounts(text: str) -> Iterator[Found]:
    before, after = _bounds("before"), _bounds("after")
    pattern = (
        rf"(?P<aged>aged? )?(?:(?:(?:well|just|strictly) )?(?P<no>no |not (?=more"
        rf"|less|fewer|exceeding))?(?:(?P<before>{any_of(before)})"
        rf"|(?P<than>[a-z]+er|(?:more|less) expensive) than) )?(?P<age_of>"
        rf"(?:the )?age (?:of )?)?(?P<amount>{amount_pattern()})"
        rf"(?P<plus>\+)?{_RATE}?{_SCALE_AFTER}?(?: (?P<after>{any_of(after)})(?! [0-9$£€])"
        rf"| (?:or|and) (?P<or>[a-z]+er)(?! than))?(?P<cold> below zero)?"
    )
    for found in _matches(pattern, text):
        quantity, (start, end) = amount(found["amount"]), found.span()
        if quantity is None or quantity.low is None:
            continue
        if (found["before"] or "").lower() == "up to" and re.search(r"\badd(?:s|ed)? $", text[:start]):
            yield Found(*found.span("amount"), quantity)
            continue
        if found["cold"]:
            quantity = replace(quantity, low=-quantity.low, high=-quantity.low)
        lead, trail = (directions((found[name] or "").lower().split(" ")[-1]) for name in ("than", "or"))
        if found["than"] and not lead:
            start = found.start("age_of") if found["age_of"] else found.start("amount")
        if found["or"] and not trail:
            end = text.rindex(" ", 0, found.start("or") - 1)
        is_up = min(lead.values(), default=0) * (-1 if (found["than"] or "").lower().startswith("less ") else 1) > 0
        sign = before.get((found["before"] or "").lower()) or ("<>"[is_up] if lead else None)
        sign = _DENIALS.get(sign, sign) if sign and found["no"] else sign
        sign = sign or after.get((found["after"] or "").lower()) or ("≥" if found["plus"] else None)
        sign = sign or ("≤≥"[min(trail.values()) > 0] if trail else None)
        adjectives = [(found[name] or "").lower().split(" ")[-1] for name in ("than", "or")]
        quantity = _qualified(found, quantity, *(each for each in adjectives if each not in _ON_ANY_SCALE))
        if quantity.scale == "speed" and quantity.unit.is_duration:  # Faster is sooner.
            quantity, sign = replace(quantity, scale=""), sign and sign.translate(str.maketrans("<>≤≥", "><≥≤"))
        is_article = re.match(r"(?i)an? (?!dozen|hundred|thousand|million|billion|quarter)", found["amount"])
        is_led = re.search(
            r"(?i)\b(?:for|in|after|took|takes?|last(?:s|ed)?|costs?|weigh(?:s|ed)?|waited) $", text[:start]
        )
        is_followed = re.match(r"(?i) (?:later|earlier|before|after|ago|in advance|of)\b", text[end:])
        if not is_article or sign or quantity.scale or is_led or is_followed or "half" in found["amount"]:
            yield Found(start, end, quantity.within(sign) if sign else quantity)


def _ranges(text: str) -> Iterator[Found]:
    one = amount_pattern()
    pattern = (
        rf"(?P<aged>aged? )?(?P<strictly>strictly )?(?:between (?P<age_of>the ages "
        rf"of )?(?P<a>{one}) and |(?:from )?(?P<b>{one})(?: to |[-–]))"
        rf"(?P<last>{one}){_RATE}?{_SCALE_AFTER}?(?:,? \(?(?:inclusive|(?P<exclusive>exclusive))\)?)?"
    )
    for found in _matches(pattern, text):
        first, last = amount(found["a"] or found["b"]), amount(found["last"])
        if not (first and last) or first.unit.dimension not in ("", last.unit.dimension):
            continue
        low = first.to(last.unit).low if first.unit.dimension else first.low
        is_a_change = found["b"] and re.search(
            r"(?i)\b(?:rose|ris\w+|grew|grow\w*|up|increas\w+|rais\w+|went|chang\w+)\b", text
        )
        is_named = found["a"] or found["aged"] or last.unit.dimension or " to " in found[0]
        if low is not None and last.high is not None and low < last.high and is_named and not is_a_change:
            quantity = replace(last, low=low, is_bounded=True, is_strict=bool(found["strictly"] or found["exclusive"]))
            yield Found(*found.span(), _qualified(found, quantity))


def _comparisons(text: str) -> Iterator[Found]:
    """“Four years older than” and “twice as heavy as”. The other thing follows."""
    for found in _matches(rf"(?:exactly )?({amount_pattern()}) (?:(more|less)(?: (expensive))?|([a-z]+er)) than", text):
        scales, quantity = directions((found[3] or found[4] or "").lower()), amount(found[1])
        if quantity and quantity.unit.dimension not in ("share", "times") and (scales or found[2]):
            is_up = (min(scales.values(), default=1) > 0) != ((found[2] or "").lower() == "less")
            scale = next(iter(scales)) if len(scales) == 1 and found[4] not in _ON_ANY_SCALE else ""
            yield Found(*found.span(), replace(quantity, scale=scale, relation="above" if is_up else "below"))
    for found in _matches(
        rf"(?:exactly )?(?:(twice|half)|({NUMERAL}) times) as ([a-z]+)"
        rf"(?: as|(?<=many)(?= \w+ as)|(?<=much)(?= \w+ as))",
        text,
    ):
        factor = value_of(found[2] or {"twice": "2", "half": "0.5"}[found[1].lower()])
        upward = [name for name, sign in directions(found[3].lower()).items() if sign > 0]
        if factor and (upward or found[3] in ("much", "many")):
            yield Found(*found.span(), Quantity("", factor, factor, scale=next(iter(upward), ""), relation="times"))


def _idioms(text: str) -> Iterator[Found]:
    for found in _matches(r"(over|under)-([0-9]{1,3})s", text):
        age = Quantity("", Fraction(found[2]), Fraction(found[2]), units()["years"], scale="age")
        yield Found(*found.span(), age.within(_bounds("before")[found[1].lower()]))
    limit = rf"(?:\w+ )?{LIMIT_NOUN}"
    for found in _matches(
        rf"(over|above|under|below|within) (?:the|an?|its|your|our) ({amount_pattern()}) {limit}", text
    ):
        if quantity := amount(found[2]):
            yield Found(*found.span(), quantity.within(_bounds("before")[found[1].lower()]))
    for found in _matches(rf"({NUMERAL}) out of ({NUMERAL})(?! [a-z]+s\b)", text):
        part, whole = value_of(found[1]), value_of(found[2])
        if part is not None and whole:
            yield Found(*found.span(), Quantity("", 100 * part / whole, 100 * part / whole, units()["%"]))
    before = _bounds("before")
    for found in _matches(
        rf"(?:(no )?({any_of(before)}) )?(?:(twice|once)(?! as| an? | the)|half(?= of| the|[ -]price| off))", text
    ):
        value = Fraction({"twice": 2, "once": 1}.get((found[3] or "").lower(), 50))
        quantity, sign = (
            Quantity("", value, value, units()["times" if found[3] else "%"]),
            before.get((found[2] or "").lower()),
        )
        if sign or value != 1:
            yield Found(
                *found.span(), quantity.within(_DENIALS.get(sign, sign) if found[1] else sign) if sign else quantity
            )
