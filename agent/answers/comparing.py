"""The question's amounts in the words of the limits beside them, so that cvc5 compares them and no model does."""

import re
from collections.abc import Iterator

from ..english.quantities import Quantity, find_quantities
from ..logic.formula import Compare, Func, Not, Number
from ..policies.amounts import amounts, bounds, in_unit
from ..solver import entails


def compared(fact: str, rules: str, claim: str = "") -> str:
    """ "It weighs 26 kg" becomes "It weighs more than 23 kg" beside a limit of 23 kg. A figure of the claim stays."""
    limits = [each.quantity for each in amounts(f"{rules} {claim}", is_a_rule=True) if each.quantity.is_bounded]
    kept = {value for each in find_quantities(claim) if each.quantity.is_exact for value in each.quantity.values}
    for amount in reversed(amounts(fact) if limits else []):
        sides = list(dict.fromkeys(side for each in limits for side in _sides(amount.quantity, each)))
        if amount.quantity.is_exact and sides:
            words = " and ".join(sides)
            is_kept = kept.intersection(amount.quantity.values)
            fact = amount.taken_from(fact, f"{amount.quantity.text} ({words})" if is_kept else words)
    return re.sub(r" (?=[.,])", "", fact)


def _sides(amount: Quantity, limit: Quantity) -> Iterator[str]:
    """The limit's own words if the amount keeps to it, and otherwise the side on which it lies."""
    own = in_unit(amount, limit.unit)
    figure = re.search(r"[$£€]?\d.*?(?= (?:or|and) [a-z]|\+|$)", limit.text)
    if not (own and figure and limit.values):
        return
    fact = bounds("amount", own)
    if entails([fact], bounds("amount", limit)):
        yield limit.text
    elif limit.low is None or limit.high is None:
        value, words = Number(limit.values[0]), ("after", "before") if limit.is_point else ("more than", "less than")
        sides = zip((">", "<"), words, strict=True)
        found = (word for sign, word in sides if entails([fact], Compare(sign, Func("amount"), value)))  # type: ignore[arg-type]
        if own.is_exact or entails([fact], Not(bounds("amount", limit))):
            yield f"{next(found, 'exactly')} {figure[0]}"
    elif entails([fact], Not(bounds("amount", limit))):
        yield f"not {limit.text}"
