"""Amounts and dates in two clauses. The judge sees both with the same one, and cvc5 compares the numbers."""

import re
from dataclasses import replace

from ..english.quantities import Found, Quantity
from ..grammar.argument.figures import uneasy_pair
from ..grammar.writing.measures import within
from ..logic.formula import Formula, Func
from .pairing import Pair

_VALUE = Func("amount")


def differing(pair: Pair) -> tuple[Found, Found] | None:
    """The one amount of each clause that the other lacks, if the two can be compared."""
    given, then = (
        [each for each in own.amounts if all(each.quantity.text != twin.quantity.text for twin in other.amounts)]
        for own, other in ((pair.given, pair.then), (pair.then, pair.given))
    )
    if len(given) != 1 or len(then) != 1:
        return None
    one, other = given[0].quantity, then[0].quantity
    is_vague = any(each.is_rough or each.relation or each.factor for each in (one, other))
    has_one_scale = not (one.scale and other.scale) or one.scale == other.scale
    is_an_age = "age" in (one.scale, other.scale) and not (one.unit.dimension and other.unit.dimension)
    are_alike = one.unit.dimension == other.unit.dimension and not (uneasy_pair(one, other) or uneasy_pair(other, one))
    return (given[0], then[0]) if (are_alike or is_an_age) and has_one_scale and not is_vague else None


def with_one_amount(pair: Pair, given: Found, then: Found) -> Pair:
    """That with a bound stands in both: "joined before 2015" for "joined in 2011"."""
    if given.quantity.is_bounded and not given.quantity.is_exact and then.quantity.is_exact:
        return with_one_amount(pair.turned, then, given).turned
    before, after = pair.given.gloss[: given.start], pair.given.gloss[given.end :]
    if then.quantity.is_point and then.quantity.is_bounded:
        before = re.sub(r"\b(?:in|on|at) $", "", before)
    return replace(pair, given=replace(pair.given, gloss=before + then.quantity.text + after))


def bounds(one: Quantity, other: Quantity) -> tuple[Formula, Formula]:
    """What each says of one number."""
    other = other.to(one.unit) if one.unit.dimension and other.unit.dimension else other
    return within(_VALUE, one), within(_VALUE, other)
