"""An answer that restates a sentence of the policy, or a part of one, with its conditions."""

import re
from collections.abc import Iterator, Sequence

from ..english.negation import is_negative
from ..english.quantities import Quantity
from ..english.words import content_stems, words
from ..judges.encoders import judge
from ..logic.formula import And, Formula, Implies, Or
from ..logic.walk import symbols
from .amounts import Amount, amounts, in_unit
from .findings import Cited, Claim, Finding
from .forms import as_sentence
from .matching import opposite
from .rulebook import Rule, Rulebook

_NEAR, _SAME_MATTER = 0.6, 0.45  # cosines
_CERTAIN, _SURE, _LIKELY = 0.95, 0.85, 0.3
_ANOTHER_AMOUNT = "It gives another amount than the policy does."


def quoted(book: Rulebook, text: str, statement: str, *, is_general: bool) -> Claim | None:
    """Supported if each says what the other does, and contradicted if they differ in one amount alone.

    A statement that is not general is about this customer, so it can only restate a rule that has no conditions.
    """
    for source, rules in book.index.nearest_sentences(statement, 2, _NEAR):
        is_in_force = is_general or (rules and _always_holds(book, rules[0]))
        if not is_in_force or len(amounts(statement, is_a_rule=True)) != len(amounts(source, is_a_rule=True)):
            continue
        for restated, is_changed in _with_its_amounts(statement, source):
            if words(restated) != words(source):
                forth, back = judge([(source, f"{restated}."), (f"{restated}.", source)])
                if forth["entailment"] < _SURE or back["entailment"] < _LIKELY:
                    continue
            return _claim(text, source, rules, _ANOTHER_AMOUNT * is_changed)
    return None


def implied(book: Rulebook, text: str, statement: str, *, is_general: bool) -> Claim | None:
    """A statement that tells a part of a sentence, or denies it, and has each condition of that part."""
    is_personal = bool(re.search(r"(?i)\b(?:your?|he|she|his|her)\b|^(?:it|that|they|there)\b", statement))
    restricts = is_negative(statement) or bool(re.search(r"\b(?:only|must|needs? to|ha(?:ve|s) to)\b", statement))
    is_general = (is_general or restricts) and not is_personal
    for source, rules in book.index.nearest_sentences(statement, 2, _NEAR if is_personal else _SAME_MATTER):
        said = set() if is_personal else set(content_stems(statement))
        kept = [each for each in _telling(book, rules, statement) if _is_met(book, each, source, said, is_general)]
        if not kept or (not restricts and _is_blocked(book, kept[0])):
            continue
        for restated, is_changed in _with_its_amounts(statement, source):
            (opinion,) = judge([(source, f"{restated}.")])
            if opinion["entailment"] >= _SURE:
                return _claim(text, source, kept, _ANOTHER_AMOUNT * is_changed)
            is_denied = opinion["contradiction"] >= _CERTAIN and not is_changed
            if is_denied and judge([(source, as_sentence(opposite(restated)))])[0]["entailment"] >= _SURE:
                return _claim(text, source, kept, "The policy says the opposite.")
    return None


def _claim(text: str, source: str, rules: Sequence[Rule], fault: str) -> Claim:
    cited = Cited(id=rules[0].id if rules else "", reading=rules[0].reading if rules else source, source=source)
    finding: Finding = "contradicted" if fault else "supported"
    return Claim(text=text, finding=finding, reading=source, rules=[cited], reason=fault or None)


def _telling(book: Rulebook, rules: Sequence[Rule], statement: str) -> list[Rule]:
    """Of a sentence's rules, those whose outcome has the most words of the statement."""

    def shared(rule: Rule) -> int:
        variables = (book.by_name[name] for name in symbols(book.formulas[rule.id]))
        told = " ".join(each.description for each in variables if each.role != "fact")
        return len(set(content_stems(told)) & set(content_stems(statement)))

    most = max(map(shared, rules), default=0)
    return [each for each in rules if shared(each) == most]


def _is_met(book: Rulebook, rule: Rule, source: str, said: set[str], is_general: bool) -> bool:
    """Are the rule's conditions among the words said? A general statement needs only those of its own sentence."""
    written = set(content_stems(source))

    def is_met(condition: Formula) -> bool:
        if isinstance(condition, And | Or):
            return (all if isinstance(condition, And) else any)(map(is_met, condition.parts))
        stems = {stem for name in symbols(condition) for stem in content_stems(book.by_name[name].description)}
        own = stems & written
        return 3 * len(own & said) >= 2 * len(own) > 0 if 2 * len(own) >= len(stems) else is_general

    formula = book.formulas[rule.id]
    return not isinstance(formula, Implies) or is_met(formula.left)


def _is_blocked(book: Rulebook, rule: Rule) -> bool:
    return any(each.kind == "untranslated" and rule.id in each.rules for each in book.remarks)


def _always_holds(book: Rulebook, rule: Rule) -> bool:
    return not (_is_blocked(book, rule) or isinstance(book.formulas[rule.id], Implies))


def _with_its_amounts(statement: str, source: str) -> Iterator[tuple[str, bool]]:
    """The statement with the source's amounts, so that the judge compares none, and whether one of them differed."""
    left, differing = amounts(source, is_a_rule=True), []

    def alike(amount: Amount) -> list[Amount]:
        return [e for e in left if e.quantity.per == amount.quantity.per and in_unit(amount.quantity, e.quantity.unit)]

    for amount in amounts(statement, is_a_rule=True):
        twin = next((each for each in alike(amount) if _has_the_value(amount.quantity, each.quantity)), None)
        if not twin:
            differing.append(amount)
        elif amount.quantity.is_bounded and _shape(amount.quantity) != _shape(twin.quantity):
            return
        else:
            left.remove(twin)
    if not differing:
        yield statement, False
    elif len(differing) == 1:
        (amount,) = differing
        for twin in alike(amount)[:3]:
            figure = re.search(r"[$£€¥₹]?\d.*", twin.quantity.text)
            start = re.search(r"[$£€¥₹]?\d", amount.quantity.text)
            text = amount.quantity.text[: start.start()] + figure[0] if figure and start else twin.quantity.text
            yield f"{statement[: amount.start]}{text}{statement[amount.end :]}", True


def _has_the_value(quantity: Quantity, other: Quantity) -> bool:
    same = in_unit(quantity, other.unit)
    return bool(same and same.values == other.values)


def _shape(quantity: Quantity) -> tuple[bool, ...]:
    return quantity.low is None, quantity.high is None, quantity.is_strict
