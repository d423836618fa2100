"""An answer that restates a sentence of the policy, with its conditions."""

import re

from ..english.words import words
from ..judges.encoders import judge
from ..logic.formula import Implies
from .amounts import amounts, in_unit
from .findings import Cited, Claim
from .rulebook import Rule, Rulebook

_NEAR = 0.6  # a cosine
_SURE, _LIKELY = 0.85, 0.3


def quoted(book: Rulebook, text: str, statement: str, *, is_general: bool) -> Claim | None:
    """Supported if each says what the other does, and contradicted if they differ in one amount alone.

    A statement that is not general is about this customer, so it can only restate a rule that has no conditions.
    """
    for source, rule in book.index.nearest_sentences(statement, 2, _NEAR):
        aligned = _with_its_amounts(statement, source)
        if aligned is None or not (is_general or (rule and _always_holds(book, rule))):
            continue
        restated, is_changed = aligned
        if words(restated) != words(source):
            forth, back = judge([(source, f"{restated}."), (f"{restated}.", source)])
            if forth["entailment"] < _SURE or back["entailment"] < _LIKELY:
                continue
        return Claim(
            text=text,
            finding="contradicted" if is_changed else "supported",
            reading=source,
            rules=[Cited(id=rule.id if rule else "", reading=rule.reading if rule else source, source=source)],
            reason="It gives another amount than the policy does." if is_changed else None,
        )
    return None


def _always_holds(book: Rulebook, rule: Rule) -> bool:
    is_blocked = any(each.kind == "untranslated" and rule.id in each.rules for each in book.remarks)
    return not (is_blocked or isinstance(book.formulas[rule.id], Implies))


def _with_its_amounts(statement: str, source: str) -> tuple[str, bool] | None:
    """The statement with the source's amounts, so that the judge compares none, and whether one of them differed."""
    own, theirs = amounts(statement, is_a_rule=True), amounts(source, is_a_rule=True)
    if len(own) != len(theirs):
        return None
    left, changed = list(theirs), 0
    for amount in reversed(own):
        alike = [
            (each, same)
            for each in left
            if each.quantity.per == amount.quantity.per and (same := in_unit(amount.quantity, each.quantity.unit))
        ]
        equal = [each for each, same in alike if same.values == each.quantity.values]
        if not alike or (not equal and len(alike) > 1):
            return None
        twin = equal[0] if equal else alike[0][0]
        left.remove(twin)
        shapes = [
            (each.quantity.low is None, each.quantity.high is None, each.quantity.is_strict) for each in (amount, twin)
        ]
        if equal and amount.quantity.is_bounded and shapes[0] != shapes[1]:
            return None
        if not equal:
            changed += 1
            figure = re.search(r"[$£€¥₹]?\d.*", twin.quantity.text)
            start = re.search(r"[$£€¥₹]?\d", amount.quantity.text)
            text = amount.quantity.text[: start.start()] + figure[0] if figure and start else twin.quantity.text
            statement = f"{statement[: amount.start]}{text}{statement[amount.end :]}"
    return (statement, bool(changed)) if changed < 2 else None
