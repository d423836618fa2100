"""A conclusion that compares two figures without giving one: "So Pia swam farther than Ugo"."""

import re
from collections.abc import Sequence

from ...english.measures import directions, table
from ...english.words import content_stems, words
from ...logic.formula import Compare, Formula
from ..argument.figures import uneasy_pair
from .ledger import Line
from .schemas import in_unit

_IN_TIME = {"before": -1, "earlier": -1, "sooner": -1, "after": 1, "later": 1}
_OF_ORIGIN = {"older": -1, "younger": 1, "newer": 1}  # said of what was born or built
_SCALES = {"length": ("length", "distance", "height"), "time": ("length",), "months": ("length",)}


def compared(claim: str, given: Sequence[Line]) -> Formula | None:
    """Two clauses say the same of two things, and the conclusion has one thing on each side of "than"."""
    found = re.fullmatch(r"(?i)(.+?) (?:than|(?=before |after ))(.+)", claim)
    is_of_times = all(each.quantity.is_point for each in given)
    if (
        not found
        or len(given) != 2
        or (given[0].verb != given[1].verb and not is_of_times)
        or not all(each.quantity.is_exact for each in given)
    ):
        return None
    one, other = (
        set(content_stems(re.sub(r"\bthat day\b", "", each.clause.replace(each.quantity.text, " ")))) for each in given
    )
    left, right = (set(content_stems(side)) for side in found.groups())
    is_in_order = one - other <= left and other - one <= right
    is_reversed = other - one <= left and one - other <= right
    if not (one - other and other - one) or is_in_order == is_reversed or given[0].link != given[1].link:
        return None
    first, second = given if is_in_order else reversed(given)
    cues = [(word, sign) for word in words(claim) if (sign := _sign(word, first))]
    added = (
        (left | right)
        - one
        - other
        - set(content_stems(f"time per {first.quantity.per}"))
        - {stem for word, _ in cues for stem in content_stems(word)}
    )
    is_about_the_same = (one & other) <= left | right | set(
        content_stems(f"today morning evening day {first.noun} bear build make")
    )
    term = second.term if first.unit == second.unit else None if first.quantity.is_point else in_unit(second, first)
    is_a_measure = first.verb in ("be", "weigh", "cost") and first.subject != "it"  # The grammar compares those.
    is_a_measure &= not (first.quantity.is_point or first.quantity.per)
    if (
        len(cues) != 1
        or added
        or not is_about_the_same
        or term is None
        or is_a_measure
        or first.quantity.per != second.quantity.per
    ):
        return None
    if first.quantity.is_point and uneasy_pair(first.quantity, second.quantity):
        return None
    return Compare(">" if cues[0][1] > 0 else "<", first.term, term)


def _sign(word: str, line: Line) -> int:
    """1 if the word says that the figure is the greater, and 0 if it does not compare such figures."""
    if line.quantity.is_point:
        return _IN_TIME.get(word, _OF_ORIGIN.get(word, 0) * (line.verb in ("bear", "build", "make", "found")))
    if word in ("more", "less", "fewer"):
        return 1 if word == "more" else -1
    scales = directions(word) if word.endswith("er") else {}
    if "speed" in scales and line.unit.is_duration:
        return -scales["speed"] if line.link == "in" or line.verb == "take" else 0
    fitting = _SCALES.get(line.unit.dimension) or (
        table("usual_scale").get(line.unit.dimension),
        "price" * line.unit.is_money,
    )
    return next((sign for scale, sign in scales.items() if scale in fitting and line.quantity.scale in ("", scale)), 0)
