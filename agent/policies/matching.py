"""Links from a policy's outcomes to a claim. The judge says whether an outcome states the claim or denies it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..english.negation import denies_a_verb, without_not
from ..judges.encoders import judge
from ..logic.formula import Atom, Formula, Implies, Not, conjoin, negate
from .amounts import Amount, bounds, in_unit, named_unit
from .facts import Account
from .forms import capitalised
from .index import Outcome
from .reading import denied, with_amount
from .rulebook import COMES_TO, Rulebook, Variable
from .variables import comparable_amounts

CLAIMED = "Claimed_"
_CANDIDATES = 4
_NEAR, _SAME_MATTER, _MARGIN = 0.15, 0.3, 0.15  # cosines
_SURE, _POSSIBLE = 0.8, 0.3


@dataclass(frozen=True)
class Link:
    formula: Formula
    nearness: float
    is_by_amount: bool = False  # It denies the claim only for another amount.


@dataclass(frozen=True)
class _Statement:
    """What the policy may say of the case, with the claim's own amount in it."""

    text: str
    formula: Formula
    nearness: float
    wrong_amount: Formula | None = None
    has_its_amounts: bool = True


def links(book: Rulebook, claim: str, account: Account) -> list[Link]:
    claimed, sentence = comparable_amounts(claim), f"{capitalised(claim)}."
    setting = account.setting(claim)
    if setting:  # What the customer says must not settle it.
        (alone,) = judge([(setting, sentence)])
        setting *= alone["neutral"] >= _POSSIBLE
    ranked = book.index.ranked(claim, account.setting(claim), " ".join(each.text for each in account.near(claim)))
    priced = (each for each in ranked if claimed and _fitting(each[0], claimed))
    chosen = list(islice(priced, _CANDIDATES - 1))
    chosen += [each for each in ranked[: _CANDIDATES - len(chosen)] if each not in chosen and each[1] >= _NEAR]
    statements = [each for outcome, near in chosen for each in _statements(outcome, near, claimed, account)]
    given = [f"{setting} {capitalised(each.text)}.".strip() for each in statements]
    opinions = judge([(each, sentence) for each in given])
    stating = [each for each, opinion in zip(statements, opinions, strict=True) if opinion["entailment"] >= _SURE]
    best = max((each.nearness for each in statements), default=0)
    against = [
        (each, text)
        for each, text, opinion in zip(statements, given, opinions, strict=True)
        if opinion["contradiction"] >= _SURE and each.nearness >= max(_SAME_MATTER, best - _MARGIN)
    ]
    # NLI takes any other matter for a contradiction, so it is asked again from the other side.
    again = judge([(text, _opposite(claim)) for _, text in against]) if against else []
    denying = [each for (each, _), opinion in zip(against, again, strict=True) if opinion["entailment"] >= _POSSIBLE]
    stating, denying = (
        [each for each in side if all(other.formula != negate(each.formula) for other in side)]
        for side in (stating, denying)
    )
    best, atom = max((each.nearness for each in stating), default=0), Atom(CLAIMED)
    stating = [each for each in stating if each.wrong_amount is None or each.nearness >= best - _MARGIN]
    return [
        *(Link(Implies(each.formula, atom), each.nearness) for each in stating if each.has_its_amounts),
        *(
            Link(Implies(each.wrong_amount, Not(atom)), each.nearness, is_by_amount=True)
            for each in stating
            if each.wrong_amount
        ),
        *(Link(Implies(each.formula, Not(atom)), each.nearness) for each in denying),
    ]


def _opposite(claim: str) -> str:
    return f"{capitalised(without_not(claim)[0] if denies_a_verb(claim) else denied(claim[:1].lower() + claim[1:]))}."


def _fitting(outcome: Outcome, claimed: Sequence[Amount]) -> list[tuple[Variable, Amount]]:
    """Each of the claim's amounts that can be one of the outcome's. A rate is only another rate."""
    return [
        (number, amount)
        for amount in claimed
        for number in outcome.amounts
        if in_unit(amount.quantity, named_unit(number.unit))
        and not (amount.quantity.per and f"per {amount.quantity.per}" not in number.description)
    ]


def _statements(outcome: Outcome, nearness: float, claimed: Sequence[Amount], account: Account) -> Iterator[_Statement]:
    variable, fitting = outcome.variable, _fitting(outcome, claimed)
    whether = [Atom(variable.name)] * (variable.type == "boolean")
    are_known = all(account.has(each.quantity) for each in claimed)
    for number, amount in fitting if True in outcome.signs else ():
        quantity = in_unit(amount.quantity, named_unit(number.unit))
        assert quantity
        text = with_amount(number.description.replace(f" per {quantity.per}", ""), amount.quantity.text, number.unit)
        is_a_rest = whether and re.match(COMES_TO, text)
        text = f"{variable.description}, and {text}" if is_a_rest else text
        within = bounds(number.name, quantity)
        others = all(account.has(each.quantity) for each in claimed if each != amount)
        yield _Statement(text, conjoin([*whether, within]), nearness, conjoin([*whether, negate(within)]), others)
    if whether and True in outcome.signs and not fitting:
        yield _Statement(variable.description, whether[0], nearness, None, are_known)
    if whether and False in outcome.signs:
        yield _Statement(denied(variable.description), Not(whether[0]), nearness, None, are_known)
