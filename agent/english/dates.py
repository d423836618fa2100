"""Dates and clock times as numbers. None of them depends on today's date."""

import calendar
import re
from datetime import datetime
from fractions import Fraction

from dateutil.parser import parse

from .measures import Unit, table
from .numerals import ORDINAL, rank, whole_number

CLOCK = Unit("minutes after midnight", "clock")
HALF_DAY = Unit(CLOCK.name, "clock without am or pm")
DATE = Unit("days from 1 January of the year 1", "date")
DAY_OF_YEAR = Unit("100 × month + day", "date without a year")
AMBIGUOUS_DATE = Unit("", "ambiguous date")
YEAR = Unit("", "year")
POINTS = (CLOCK, HALF_DAY, DATE, DAY_OF_YEAR, AMBIGUOUS_DATE, YEAR)

MONTH = r"(?-i:(?:January|February|March|April|May|June|July|August|September|October|November|December"
MONTH += r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?))"
_DAY = rf"(?:the )?(?:{ORDINAL}|[0-9]{{1,2}})"
_YEAR = r"(?:1[5-9]|2[01])[0-9]{2}"
_HOUR = r"(?:[0-9]{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_HALF = r"(?: ?[ap]\.m\b\.?| ?[ap]m\b| in the (?:morning|afternoon|evening))"
_ZONE = rf" (?-i:{'|'.join(table('zones'))})\b"
TIME_OF_DAY = (
    rf"(?:(?:12 )?(?:noon|midday|midnight)|(?:half past|(?:a )?quarter (?:past|to)) {_HOUR}{_HALF}?"
    rf"|{_HOUR}(?:[:.][0-5][0-9]| o'clock)?{_HALF}|{_HOUR}(?::[0-5][0-9]| o'clock))(?:{_ZONE})?"
)
CALENDAR_DAY = (
    rf"(?:(?:{_DAY} (?:of )?{MONTH}|{MONTH} {_DAY}(?![0-9]))(?:,? "
    rf"{_YEAR}| of (?:that|the same) year)?|{MONTH} {_YEAR}"
    rf"|{_YEAR}-[01][0-9]-[0-3][0-9]|[0-3]?[0-9][/.][0-3]?[0-9][/.]{_YEAR}|[0-3][0-9]/[0-3][0-9]|{_YEAR})"
)
Period = tuple[Unit, Fraction, Fraction]  # its first and its last moment

_LEAP_YEAR = datetime(2000, 1, 1)  # It stands in for a missing one, so that 29 February can be read.


def period(text: str) -> Period | None:
    """None for what is no date or time, as 31 June is not."""
    try:
        is_a_time, zone = re.fullmatch(TIME_OF_DAY, text, re.IGNORECASE), zone_of(text)
        unit, first, last = _time(text.removesuffix(zone).strip().lower()) if is_a_time else _date(text)
    except (ValueError, OverflowError):
        return None
    ahead = 60 * table("zones").get(zone, 0)
    return CLOCK if zone and ":" in text else unit, Fraction(first - ahead), Fraction(last - ahead)


def zone_of(time: str) -> str:
    found = re.search(_ZONE, time)
    return found[0].strip() if found else ""


def _time(text: str) -> tuple[Unit, int, int]:
    if named := re.search("noon$|midday|midnight", text.removesuffix("afternoon")):
        minutes = 60 * (24 if named[0] == "midnight" else 12)
        return CLOCK, minutes, minutes
    shift = 30 if "half" in text else 15 if "past" in text else -15 if "quarter" in text else 0
    found = re.search(rf"\b({_HOUR})(?:[:.]([0-9]{{2}}))?", text)
    assert found
    half = "am" if re.search(r"a\.?m|morning", text) else "pm" if re.search(r"p\.?m|noon|evening", text) else ""
    moment = parse(f"{whole_number(found[1])}:{found[2] or '00'} {half}", default=_LEAP_YEAR)
    minutes = 60 * moment.hour + moment.minute + shift
    return CLOCK if half or moment.hour > 12 or text[0] == "0" else HALF_DAY, minutes, minutes


def _date(text: str) -> tuple[Unit, int, int]:
    if re.fullmatch(_YEAR, text):
        return YEAR, int(text), int(text)
    text = re.sub(r"(?i)\bthe (?=\w+ (?:of )?[A-Z]|\w+,|\w+$)| of (?:that|the same) year", "", text)
    text = re.sub(ORDINAL, lambda found: str(rank(found[0])), text, flags=re.IGNORECASE)
    has_year, is_iso = bool(re.search(_YEAR, text)), "-" in text
    if found := re.fullmatch(r"([0-9]+)[/.]([0-9]+)([/.][0-9]+)?", text):
        text = f"{found[1]}/{found[2]}/{(found[3] or '/2000')[1:]}"
    day, other = (parse(text, default=_LEAP_YEAR, dayfirst=first and not is_iso) for first in (True, False))
    if day != other:
        return AMBIGUOUS_DATE, day.toordinal(), day.toordinal()
    if not has_year:
        return DAY_OF_YEAR, 100 * day.month + day.day, 100 * day.month + day.day
    days = calendar.monthrange(day.year, day.month)[1] if re.fullmatch(f"{MONTH} {_YEAR}", text) else 1
    return DATE, day.toordinal(), day.toordinal() + days - 1
