"""A worked price: a figure of the answer that is a sum of its other prices, or a multiple of one."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from ..english.negation import denies_a_verb
from ..english.words import content_stems
from ..judges.encoders import entailment
from .claims import Assertion
from .facts import Account
from .findings import Claim, Finding
from .forms import as_sentence
from .variables import comparable_amounts

Checked = list[tuple[Assertion, Claim]]
_MOST_PRICES = 6
_LIKELY = 0.5
_A_FACTOR = r"\d ?%|\d each\b"
_TOTAL = r"(?i)\b(?:total|altogether|in all|makes|comes to|just|only)\b"


def with_worked_prices(found: Checked, account: Account) -> Checked:
    """It stands or falls with the prices that it is made of. A multiple needs its count among the facts."""
    prices = {at: own[0] for at, (each, _) in enumerate(found) if len(own := prices_in(each.clause)) == 1}
    counts = {
        each.quantity.low for _, each in account.amounts if each.quantity.is_exact and not each.quantity.unit.is_money
    }
    checked = list(found)
    for at in sorted(prices, key=prices.__getitem__) if len(prices) <= _MOST_PRICES else ():
        assertion, claim = checked[at]
        terms = next(_terms(prices[at], {each: prices[each] for each in prices if each != at}, counts), ())
        if terms and claim.finding != "supported" and _is_a_bare_figure(assertion.clause, account):
            is_right = all(checked[each][1].finding == "supported" for each in terms)
            reason = "It is worked out from the answer's other prices."
            checked[at] = (
                assertion,
                Claim(text=claim.text, finding="supported" if is_right else "unsupported", reason=reason),
            )
    for at, rate in _shares(checked, prices, account):
        if checked[at][1].finding != "supported":
            reason = "It is worked out from a share that the answer names."
            finding: Finding = "supported" if rate.finding == "supported" else "unsupported"
            checked[at] = checked[at][0], Claim(text=checked[at][1].text, finding=finding, reason=reason)
    if any(claim.finding == "unsupported" and re.search(_A_FACTOR, each.text) for each, claim in checked):
        for at in (each for each in prices if checked[each][1].finding == "contradicted"):
            reason = "It is worked out with a rate or a share that was not confirmed."
            checked[at] = checked[at][0], Claim(text=checked[at][1].text, finding="unsupported", reason=reason)
    return checked


def prices_in(clause: str) -> list[Fraction]:
    found = (each.quantity for each in comparable_amounts(clause))
    return [each.values[0] for each in found if each.unit.is_money and each.is_exact]


def _terms(price: Fraction, others: Mapping[int, Fraction], counts: set[Fraction | None]) -> Iterator[tuple[int, ...]]:
    for count in range(2, len(others) + 1):
        yield from (group for group in combinations(others, count) if sum(map(others.__getitem__, group)) == price)
    yield from ((at,) for at, rate in others.items() if rate and rate != price and price / rate in counts)


def _shares(found: Checked, prices: Mapping[int, Fraction], account: Account) -> Iterator[tuple[int, Claim]]:
    """Each price that says again, as a part of the customer's one sum, what a claim with a share says."""
    sums = {each.quantity.low for _, each in account.amounts if each.quantity.unit.is_money and each.quantity.is_exact}
    for assertion, claim in found if len(sums) == 1 else ():
        for share in (each for each in comparable_amounts(assertion.clause) if each.quantity.unit.name == "%"):
            for at, price in prices.items():
                clause, part = found[at][0].clause, share.quantity.values[0] / 100
                if not part or price / part not in sums or clause.startswith("there is "):  # "plus £10"
                    continue
                said = share.taken_from(assertion.clause, comparable_amounts(clause)[0].quantity.text)
                if entailment([(as_sentence(said), as_sentence(clause))])[0] >= _LIKELY:
                    yield at, claim


def _is_a_bare_figure(clause: str, account: Account) -> bool:
    """Unlike "you also get a £9 voucher"."""
    for amount in reversed(comparable_amounts(clause)):
        if not (amount.quantity.unit.is_money or account.has(amount.quantity)):
            return False
        clause = amount.taken_from(clause)
    return len(content_stems(re.sub(_TOTAL, "", clause))) <= 1 and not (denies_a_verb(clause) or " also " in clause)
