"""What cvc5 finds wrong with a set of rules, whoever wrote them."""

from collections.abc import Iterator
from itertools import combinations

from ..logic.formula import Formula, Implies
from ..logic.walk import symbols
from ..solver import satisfiable
from .rulebook import Remark, RemarkKind, Rule, Rulebook
from .simplifying import ALWAYS


def reviewed(book: Rulebook) -> Rulebook:
    kept = [each for each in book.remarks if each.kind not in ("never applies", "discretionary", "clash")]
    return book.with_changes(remarks=[*kept, *_remarks(book)])


def _remarks(book: Rulebook) -> Iterator[Remark]:
    def condition(rule: Rule) -> Formula:
        formula = book.formulas[rule.id]
        return formula.left if isinstance(formula, Implies) else ALWAYS

    def outcomes(rule: Rule) -> list[str]:
        return [name for name in symbols(book.formulas[rule.id]) if book.by_name[name].role != "fact"]

    def definitions(*rules: Rule) -> list[Formula]:
        names = {name for each in rules for name in symbols(condition(each))}
        return [book.formulas[each.id] for name in sorted(names) for each in book.mentions[name] if not outcomes(each)]

    def remark(kind: RemarkKind, rule: Rule, note: str, *others: Rule) -> Remark:
        return Remark(
            kind=kind, source=rule.source, section=rule.section, note=note, rules=[each.id for each in (rule, *others)]
        )

    for rule in book.rules:
        if satisfiable([condition(rule), *definitions(rule)]) is False:
            yield remark("never applies", rule, "Its conditions cannot all hold.")
        elif any(book.by_name[name].role == "may get" for name in outcomes(rule)):
            yield remark("discretionary", rule, "It may be offered, and never promised.")
    pairs = (
        pair
        for name, rules in book.mentions.items()
        if book.by_name[name].role != "fact"
        for pair in combinations(rules, 2)
    )
    for one, other in {(a.id, b.id): (a, b) for a, b in pairs if a.source and b.source}.values():
        case = [condition(one), condition(other), *definitions(one, other)]
        if satisfiable([*case, book.formulas[one.id], book.formulas[other.id]]) is False and satisfiable(case):
            yield remark("clash", other, f"Where “{one.source}” applies too, the finding is inconsistent.", one)
