"""The time between two clock times or two dates of an account, which no model should work out."""

from collections.abc import Iterator
from datetime import date

from ..english.dates import CLOCK, DATE, DAY_OF_YEAR
from ..english.quantities import find_quantities

_COMMON_YEAR = 2001


def time_spans(text: str) -> Iterator[str]:
    """As sentences. There are none unless it has just two such points, the earlier first."""
    points = [each.quantity for each in find_quantities(text) if each.quantity.is_point]
    for unit in (CLOCK, DATE, DAY_OF_YEAR):
        values = [int(value) for each in points if each.unit == unit for value in each.values]
        if len(values) != 2 or values[0] >= values[1]:
            continue
        if unit == CLOCK:
            yield f"The length of time is {values[1] - values[0]} minutes."
        elif unit == DATE:
            yield f"That is {values[1] - values[0]} days later."
        elif not values[0] <= 229 <= values[1]:  # The year is not known, nor whether it has a 29 February.
            first, last = (date(_COMMON_YEAR, *divmod(each, 100)) for each in values)
            yield f"That is {(last - first).days} days later."
