"""An answer that restates a sentence of the policy, or a part of one, with its conditions."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..english.negation import is_negative
from ..english.open_amounts import fixes_an_open_amount
from ..english.quantities import Quantity
from ..english.words import content_stems, words
from ..judges.encoders import entailment, judge, similarity
from ..logic.formula import And, Formula, Implies, Number, Or
from ..logic.walk import nodes, symbols
from .amounts import Amount, amounts, in_unit
from .findings import Cited, Claim, Finding
from .forms import as_sentence, has_a_subject
from .matching import opposite
from .rulebook import Rule, Rulebook

_NEAR, _SAME_MATTER = 0.6, 0.45  # cosines
_CERTAIN, _SURE, _LIKELY = 0.95, 0.85, 0.3
_PERSONAL = r"(?i)\b(?:your?|he|she|his|her|it|them)\b|^(?:that|they|there|we'll|we will)\b"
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


def implied(
    book: Rulebook, text: str, statement: str, *, is_general: bool, holds: Callable[[Formula], bool]
) -> Claim | None:
    """A statement that tells a part of a sentence, or denies it.

    The statement has each condition of that part, or else the solver shows that the condition `holds` in this case.
    """
    is_personal = bool(re.search(_PERSONAL, statement))
    said = "" if is_personal else statement
    for source, rules in book.index.nearest_sentences(statement, 2, _NEAR if is_personal else _SAME_MATTER):
        met = (e for e in _telling(book, rules, statement) if _is_met(book, e, source, said, is_general, holds))
        if not (kept := list(met)):
            continue
        may_pass = restricts(statement) or not (_is_blocked(book, kept[0]) or _permits_a_duty(statement, source))
        for restated, is_changed in _with_its_amounts(statement, source):
            if entailment([(source, f"{restated}.")])[0] >= _SURE:
                is_a_fragment = not has_a_subject(statement)  # "£65 for the second" may be worked out.
                if is_changed and not is_a_fragment:
                    return _claim(text, source, kept, _ANOTHER_AMOUNT)
                return _claim(text, source, kept, "") if may_pass and not is_changed else None
        if _denies(source, statement):
            return _claim(text, source, kept, "The policy says the opposite.")
    return None


def restricts(statement: str) -> bool:
    """Does it refuse, limit or require something, and not of this customer alone?"""
    has_the_words = is_negative(statement) or re.search(r"(?i)\b(?:only|must|needs? to|ha(?:ve|s) to)\b", statement)
    return bool(has_the_words) and not re.search(_PERSONAL, statement)


def _permits_a_duty(statement: str, source: str) -> bool:
    return bool(re.search(r"\bcan\b", statement) and re.search(r"\bmust\b", source) and " can " not in source)


def _denies(source: str, statement: str) -> bool:
    """NLI takes any other matter for a contradiction, so it is asked again. It is given no figures to compare."""
    units = [each.quantity.unit for each in amounts(source)]
    own = (each.quantity for each in amounts(statement))
    is_comparable = any(in_unit(each, unit) for each in own for unit in units)
    if is_comparable and all(is_changed for _, is_changed in _with_its_amounts(statement, source)):
        return False
    if judge([(source, f"{statement}.")])[0]["contradiction"] < _CERTAIN:
        return False
    turned, back = judge([(source, as_sentence(opposite(statement))), (f"{statement}.", source)])
    is_near = similarity([source, statement])[0, 1] >= _NEAR
    return turned["entailment"] >= _SURE or (is_near and back["contradiction"] >= _CERTAIN)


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


def _is_met(
    book: Rulebook, rule: Rule, source: str, said: str, is_general: bool, holds: Callable[[Formula], bool]
) -> bool:
    """A general statement needs only the conditions of its own sentence."""
    written, stems = set(content_stems(source)), set(content_stems(said))
    figures = {value for each in amounts(said) for value in each.quantity.values}

    def is_said(condition: Formula) -> bool:
        if isinstance(condition, And | Or):
            return (all if isinstance(condition, And) else any)(map(is_said, condition.parts))
        whole = {stem for name in symbols(condition) for stem in content_stems(book.by_name[name].description)}
        own = whole & written
        if 2 * len(own) < len(whole):
            return is_general
        limits = {each.value for each in nodes(condition) if isinstance(each, Number)}
        return limits <= figures if limits else 3 * len(own & stems) >= 2 * len(own) > 0

    formula = book.formulas[rule.id]
    if not book.index.names_in(formula) <= stems:
        return False
    return not isinstance(formula, Implies) or is_said(formula.left) or holds(formula.left)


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
        yield from [(statement, False)] * (not fixes_an_open_amount(source, statement))
    elif len(differing) == 1:
        (amount,) = differing
        for twin in alike(amount)[:3]:
            figure = re.search(r"[$£€¥₹]?\d.*", twin.quantity.text)
            start = re.search(r"[$£€¥₹]?\d", amount.quantity.text)
            text = amount.quantity.text[: start.start()] + figure[0] if figure and start else twin.quantity.text
            restated = f"{statement[: amount.start]}{text}{statement[amount.end :]}"
            yield from [(restated, True)] * (not fixes_an_open_amount(source, restated))


def _has_the_value(quantity: Quantity, other: Quantity) -> bool:
    same = in_unit(quantity, other.unit)
    return bool(same and same.values == other.values)


def _shape(quantity: Quantity) -> tuple[bool, ...]:
    return quantity.low is None, quantity.high is None, quantity.is_strict
