"""How a number is put in words. The gloss of a numeric function may end in its unit: "the weight of {0} [kg]"."""

import calendar
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from ..english import dates
from ..english.measures import CURRENCIES, VERSION
from .arithmetic import numeral
from .formula import Func, Inequality, Node
from .walk import nodes

CLOCK, DATE, DAY_OF_YEAR = dates.CLOCK.name, dates.DATE.name, dates.DAY_OF_YEAR.name

_UNIT = re.compile(r" \[([^\[\]]+)\]$")
_AMOUNTS = {"<": "less than", "≤": "at most", ">": "more than", "≥": "at least"}
_TIMES = {"<": "before", "≤": "no later than", ">": "after", "≥": "no earlier than"}


@dataclass(frozen=True)
class Unit:
    name: str = ""

    def relation(self, sign: Inequality) -> str:
        return (_TIMES if self.name in (CLOCK, DATE, DAY_OF_YEAR) else _AMOUNTS)[sign]

    def spelled(self, value: Fraction) -> str:
        whole = int(value) if value.denominator == 1 else -1
        if self.name == CLOCK and 0 <= whole <= 24 * 60:
            return f"{whole // 60}:{whole % 60:02}"
        if self.name == DATE and 0 < whole <= date.max.toordinal():
            day = date.fromordinal(whole)
            return f"{day.day} {calendar.month_name[day.month]} {day.year}"
        if self.name == DAY_OF_YEAR and 1 <= whole // 100 <= 12 and 1 <= whole % 100 <= 31:
            return f"{whole % 100} {calendar.month_name[whole // 100]}"
        if self.name in (CLOCK, DATE, DAY_OF_YEAR):
            return f"{numeral(value)} ({self.name})"
        if self.name == VERSION.name and (parts := value * 10**6).denominator == 1:
            return f"{parts // 10**6}.{parts // 1000 % 1000}.{parts % 1000}".removesuffix(".0")
        if self.name and self.name in CURRENCIES:
            return self.name + re.sub(r"(\.\d)$", r"\g<1>0", numeral(value))
        name = self.name.removesuffix("s") if value == 1 else self.name
        return f"{numeral(value)}{'' if name in ('%', '') else ' '}{name}"


def with_unit(gloss: str, unit: str) -> str:
    return f"{gloss} [{unit}]" if unit else gloss


def without_unit(gloss: str) -> str:
    return _UNIT.sub("", gloss)


def unit_of(node: Node, glosses: Mapping[str, str]) -> Unit:
    """That of its first numeric function."""
    found = (_UNIT.search(glosses.get(each.name, "")) for each in nodes(node) if isinstance(each, Func))
    return next((Unit(unit[1]) for unit in found if unit), Unit())
