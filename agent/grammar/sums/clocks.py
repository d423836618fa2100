"""Times and dates that are worked out from durations, and durations from them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from dateutil.relativedelta import relativedelta

from ...english.dates import CLOCK, DATE, DAY_OF_YEAR, HALF_DAY
from ...english.lexicon import word_class
from ...english.measures import Unit, converted, units
from ...logic.arithmetic import constant
from ...logic.formula import Arithmetic, Number, Term
from ...logic.walk import replace as replaced
from .ledger import Line
from .schemas import added, times

DAY_NUMBER = Unit("(day of a year with 365)", "day number")
_STEPS = {CLOCK: ("minutes", 24 * 60), HALF_DAY: ("minutes", 12 * 60), DATE: ("days", 0), DAY_NUMBER: ("days", 365)}
_LAST_OF_FEBRUARY = 59
_JOURNEYS = ("ride", "trip", "journey", "flight", "drive", "walk", "crossing", "commute")
_OTHER_DAY = "monday tuesday wednesday thursday friday saturday sunday tomorrow"


def with_day_numbers(line: Line) -> Line:
    """A date without a year as a number that days can be added to."""
    if line.unit != DAY_OF_YEAR or not line.quantity.is_exact or line.value == 229:
        return line
    day = Fraction(date(1, *divmod(int(line.value), 100)).toordinal())
    return replace(line, quantity=replace(line.quantity, low=day, high=day, unit=DAY_NUMBER))


def _ends(line: Line) -> bool | None:
    """Is it the end of something, or its start? None if the words do not tell."""
    is_end = line.verb in word_class("ending") or line.says(" ".join(word_class("ending") - {"over"}))
    is_start = line.does("starting") and not is_end
    return True if is_end else False if is_start else None


def _is_safe(unit: Unit, first: Fraction, last: Fraction) -> bool:
    """Without a year, it is not known how long February is."""
    return unit != DAY_NUMBER or not (first <= _LAST_OF_FEBRUARY < last or first <= _LAST_OF_FEBRUARY + 365 < last)


def later_time(goal: Line, given: Sequence[Line]) -> Term | None:
    """The film starts at 7 pm and lasts 90 minutes. So it ends at 8:30 pm."""
    points = [each for each in given if each.unit == goal.unit]
    spans = [each for each in given if each.unit.dimension == "time"]
    if goal.unit not in _STEPS or len(points) != 1 or not spans or len(given) != len(spans) + 1:
        return None
    start, (name, cycle) = points[0], _STEPS[goal.unit]
    is_back = all(each.after.startswith(("earlier", "before")) or each.says("early") for each in spans)
    is_on = all(each.after.startswith(("later", "after")) or each.says("delay late postpone") for each in spans)
    if is_back or is_on:
        is_sound = (
            is_back != is_on
            and goal.verb in {each.verb for each in spans} | {start.verb}
            and all(
                each.says("delay late early postpone")
                or (each.verb, each.subject) != (start.verb, start.subject)
                or not each.after.startswith(("before", "after"))
                for each in spans
            )
        )
        is_sound &= any(each.verb == goal.verb or each.says("delay late early postpone") for each in spans)
    else:
        is_back, ends = _ends(start) is True, (_ends(start), _ends(goal))
        is_sound = ends in ((False, True), (True, False), (None, True)) and name != "days"  # Is the first day counted?
        is_sound &= all(each.is_about(start) or each.subject in _JOURNEYS for each in spans)
        is_sound &= not any(each.after.startswith(("earlier", "before")) or each.says("early every") for each in spans)
    if not is_sound or (len({each.people for each in (goal, *given) if each.people}) > 1 and not (is_back or is_on)):
        return None
    gaps = [times(converted(Fraction(1), each.unit, units()[name]), each.term) for each in spans]
    term = Arithmetic("-" if is_back else "+", start.term, added(gaps))
    value = constant(replaced(term, {each.term: Number(each.value) for each in given})) or Fraction()
    if not _is_safe(goal.unit, *sorted((start.value, value))) or (name == "days" and value.denominator > 1):
        return None
    if not goal.quantity.is_exact and cycle and not 0 <= value < cycle:
        return None
    laps = round((value - goal.value) / cycle) if cycle and goal.quantity.is_exact else 0  # It may be past midnight.
    return Arithmetic("-" if laps > 0 else "+", term, Number(Fraction(abs(laps) * cycle))) if laps else term


def duration(goal: Line, given: Sequence[Line]) -> Term | None:
    """The film starts at 7 pm and ends at 8:30 pm. So it lasts 90 minutes."""
    if (
        goal.unit.dimension != "time"
        or len(given) != 2
        or given[0].unit != given[1].unit
        or given[0].unit not in _STEPS
    ):
        return None
    first, last = given
    name, cycle = _STEPS[first.unit]
    is_lasting = goal.verb in ("last", "take", "be", "run", "work", "stay", "sleep") and not goal.says(
        "late early before after"
    )
    is_whole = (_ends(first), _ends(last)) in ((False, True), (None, True)) or (first.link, last.link) in (
        ("from", "to"),
        ("from", "until"),
    )
    is_whole &= last.is_about(first) and not last.says(_OTHER_DAY) and (name != "days" or goal.verb == "take")
    wraps = cycle * (last.value < first.value)
    if (
        not (is_lasting and is_whole and _is_safe(first.unit, first.value, last.value + wraps))
        or len({each.people for each in (goal, *given) if each.people}) > 1
    ):
        return None
    gap: Term = Arithmetic("-", last.term, first.term)
    return times(
        converted(Fraction(1), units()[name], goal.unit),
        Arithmetic("+", gap, Number(Fraction(wraps))) if wraps else gap,
    )


def age(goal: Line, given: Sequence[Line]) -> Term | None:
    """Pia was born on 1 May 2010, and today is 2 May 2030. So she is 20."""
    born = [each for each in given if each.verb == "bear" and each.people == goal.people]
    today = [
        each for each in given if each.subject in ("today", "date") or (each.subject == "it" and each.says("today now"))
    ]
    is_an_age = (
        goal.verb == "be" and goal.says("is") and goal.unit in (Unit(), units()["years"]) and not goal.quantity.relation
    )
    is_dated = all(each.unit == DATE and each.quantity.is_exact for each in given)
    if not (is_an_age and is_dated and len(born) == len(today) == 1 and len(given) == 2):
        return None
    first, last = (date.fromordinal(int(each.value)) for each in (*born, *today))
    return Number(Fraction(relativedelta(last, first).years))
