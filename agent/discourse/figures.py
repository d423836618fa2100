"""Where the figures of a worked answer come from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations

from ..english.equations import find_equations
from ..english.expressions import Figure, find_figures
from ..english.measures import Unit, converted, size
from ..logic.translation import Argument

ARITHMETIC_HOLDS = "The arithmetic holds; whether this is the sum to do was not checked."
_IN_WORDS = {"half": 2, "halve": 2, "twice": 2, "doubl": 2, "pair": 2, "both": 2, "tripl": 3, "thrice": 3, "third": 3}
_IN_WORDS |= {"quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10, "dozen": 12}
_CONVERSIONS = frozenset(map(Fraction, [7, 12, 24, 30, 52, 60, 100, 365, 1000, 3600]))
_COUNTED = 5  # Up to so many things can be counted in a question that gives no figure for them.
_NAMES_A_PLACE = r"(?i)\b(?:step|rule|premise|case|option|line|point|passage|source|section|equation) \(?$"
_RECENT, _IN_ONE_SUM = 40, 12  # figures


def stated_figures(text: str) -> list[Figure]:
    """Unlike "one" as an article, and the number of a step."""
    return [
        each
        for each in find_figures(text)
        if each.text.lower() not in ("one", "half")
        and not re.search(_NAMES_A_PLACE, text[max(each.start - 12, 0) : each.start])
    ]


def unexplained(strays: Sequence[str]) -> str:
    """Why a claim with a figure is not proved."""
    if not strays:
        return "Its figures were given or can be worked out; whether they are the right ones here was not checked."
    return f"Nothing before it gives {' or '.join(f'“{each}”' for each in strays)}."


def may_be_worked_out(argument: Argument) -> bool:
    """Has its conclusion a new figure, and have its premises two that it may come from?"""
    given = [each for text in argument.premises for each in stated_figures(text)]
    return len(given) > 1 and not all(map(Ledger(given).has, stated_figures(argument.conclusion)))


def value_in(figure: Figure, unit: Unit) -> Fraction | None:
    """None if it is of another kind. A figure with no unit is of any kind."""
    value, own = figure.number * figure.multiple, figure.unit
    if figure.is_a_time or unit.dimension.startswith("clock"):
        return value if figure.is_a_time and unit.dimension.startswith("clock") else None
    if not (own.dimension and unit.dimension) or "pounds" in (own.dimension, unit.dimension):
        return value
    return converted(value, own, unit) if own.dimension == unit.dimension else None


def are_equal(figure: Figure, other: Figure) -> bool:
    value, own = value_in(other, figure.unit), figure.number * figure.multiple
    if value is not None and figure.is_a_time and figure.unit != other.unit:  # One lacks its am or pm.
        return (value - own) % (12 * 60) == 0
    return value == own


@dataclass
class Ledger:
    """The figures that have been given or worked out so far."""

    figures: list[Figure] = field(default_factory=list)
    result: Figure | None = None  # of the last sum
    _implied: set[Fraction] = field(default_factory=set)  # by a word such as "twice", or inside a date

    def add(self, text: str, *, is_working: bool = True) -> None:
        self.figures += find_figures(text)
        self._implied |= {Fraction(_IN_WORDS[each]) for each in re.findall("|".join(_IN_WORDS), text.lower())}
        self._implied |= {Fraction(each) for each in re.findall(r"(?<![\d.,])\d{1,9}(?=st|nd|rd|th| [A-Z])", text)}
        self._implied |= {Fraction(each) for each in re.findall(r"(?<=[A-Za-z] )\d{1,2}\b(?! ?\w)", text)}
        self._implied |= {Fraction(int(a), int(b)) for a, b in re.findall(r"\b(\d{1,3})/([1-9]\d{0,2})\b", text)}
        for equation in find_equations(text) if is_working else ():
            self.result = equation.result or self.result

    def has(self, figure: Figure) -> bool:
        return any(are_equal(figure, each) for each in self.figures)

    def strays(self, text: str) -> list[Figure]:
        """Its figures that are not given, and do not come from one operation on those that are."""
        worked = [(each.right[0].start, each.end) for each in find_equations(text) if each.relation in "=≈"]
        own, found = replace(self, figures=self.figures[-_RECENT:]), []
        for figure in stated_figures(text):
            is_worked = any(start <= figure.start < end for start, end in worked)
            if not (is_worked or self.has(figure) or own._gives(figure, is_an_operand=bool(worked))):
                found.append(figure)
            own.figures.append(figure)
        return found

    def leaves_the_working(self, figure: Figure) -> bool:
        """Is it new, and more than one operation away from the last result and from each figure since?"""
        if self.result is None or self.result not in self.figures or self.has(figure) or figure.is_a_time:
            return False
        since = self.figures[len(self.figures) - 1 - self.figures[::-1].index(self.result) :][:_IN_ONE_SUM]
        starts, known = {each.number * each.multiple for each in since}, replace(self, figures=self.figures[-_RECENT:])
        others = {*known._known(), *_CONVERSIONS, Fraction(1)}
        reached = [each for one in starts for other in others for each in _results(one, other)]
        scales = {Fraction(1), size(figure.unit)}
        return all(
            abs(each / scale - figure.number * figure.multiple) >= figure.place for each in reached for scale in scales
        )

    def leads_to(self, value: Fraction, figure: Figure) -> bool:
        """By one more operation, with a known figure."""
        known = replace(self, figures=self.figures[-_RECENT:])._known()
        reached = [each for other in known for each in _results(value, other)]
        half = figure.place / 2 if figure.place < 1 else 0
        return any(abs(each - figure.number) <= half for each in reached)

    def _gives(self, figure: Figure, *, is_an_operand: bool) -> bool:
        value = figure.number * figure.multiple
        if figure.is_a_time:
            times = [each.number for each in self.figures if each.is_a_time]
            spans = [each.number * size(each.unit) / 60 for each in self.figures if each.unit.dimension == "time"]
            spans += [*map(Fraction, (30, 60)), *(one + other for one, other in combinations(spans[-4:], 2))]
            return any((time + sign * span - value) % 720 == 0 for time in times for span in spans for sign in (1, -1))
        is_counted = value.denominator == 1 and value <= _COUNTED and (is_an_operand or figure.text.isalpha())
        if is_counted or (is_an_operand and value in _CONVERSIONS):
            return True
        wanted = {value, value * size(figure.unit), *[value / 100] * figure.is_a_share}
        known = self._known()
        if value and any(
            abs(e.number - value) < figure.place and e.number.denominator > 1 for e in self.figures
        ):  # rounded
            return True
        half = figure.place / 2 if figure.place < 1 else 0
        return any(each in wanted or abs(each - value) <= half for each in (*known, *self._one_step_from(known)))

    def _known(self) -> set[Fraction]:
        found = {*self._implied, *(1 / each for each in self._implied if 1 < each <= 10)}
        for figure in self.figures:
            value = figure.number * figure.multiple
            found |= {value, value * size(figure.unit)}
            if figure.is_a_share:
                found |= {value / 100, 100 - value, 100 + value, 1 - value / 100, 1 + value / 100}
        return found

    def _one_step_from(self, known: set[Fraction]) -> Iterator[Fraction]:
        yield from (each for pair in combinations(known, 2) for each in _results(*pair))
        yield from (each * factor for each in known for own in _CONVERSIONS for factor in (own, 1 / own))
        yield from (1 - each for each in known if each < 1)
        latest = [each.number * each.multiple for each in self.figures[-_IN_ONE_SUM:]]
        yield from (sum(each, Fraction()) for count in (3, 4) for each in combinations(latest, count))
        yield from (2 * each for at, each in enumerate(latest) if each in latest[:at])


def _results(one: Fraction, other: Fraction) -> tuple[Fraction, ...]:
    return one + other, abs(one - other), one * other, *((one / other, other / one) if one and other else ())
