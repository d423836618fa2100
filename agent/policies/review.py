"""What cvc5 finds wrong with a set of rules, whoever wrote them."""

from collections.abc import Iterator

from ..logic.formula import Formula, Implies
from ..logic.walk import symbols
from ..runtime.watching import checkpoint
from ..solver import satisfiable
from .rulebook import Remark, RemarkKind, Rule, Rulebook
from .simplifying import ALWAYS

_COMPARED = 12  # of the earlier rules on one outcome, so that the time grows with their number and no faster


def reviewed(book: Rulebook) -> Rulebook:
    kept = [each for each in book.remarks if each.kind not in ("never applies", "discretionary", "clash")]
    return book.with_changes(remarks=[*kept, *_remarks(book)])


def _remarks(book: Rulebook) -> Iterator[Remark]:
    def sides(rule: Rule) -> tuple[Formula, Formula]:
        formula = book.formulas[rule.id]
        return (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)

    def outcomes(formula: Formula) -> list[str]:
        return [name for name in symbols(formula) if book.by_name[name].role != "fact"]

    definitions: dict[str, list[Formula]] = {}
    for formula in (each for each in book.formulas.values() if not outcomes(each)):
        for name in symbols(formula):
            definitions.setdefault(name, []).append(formula)

    def can_hold(*formulas: Formula) -> bool | None:
        names = dict.fromkeys(name for each in formulas for name in symbols(each))
        return satisfiable([*formulas, *(each for name in names for each in definitions.get(name, [])[:_COMPARED])])

    def remark(kind: RemarkKind, rule: Rule, note: str, *others: Rule) -> Remark:
        ids = [each.id for each in (rule, *others)]
        return Remark(kind=kind, source=rule.source, section=rule.section, note=note, rules=ids)

    giving: dict[str, list[Rule]] = {}  # An outcome among a rule's conditions is not given by it.
    for at, rule in enumerate(book.in_force):
        checkpoint(f"Reviewing rule {at + 1} of {len(book.in_force)}")
        given, then = sides(rule)
        if given != ALWAYS and can_hold(given) is False:
            yield remark("never applies", rule, "Its conditions cannot all hold.")
        elif any(book.by_name[name].role == "may get" for name in outcomes(then)):
            yield remark("discretionary", rule, "It may be offered, and never promised.")
        earlier = {each.id: each for name in outcomes(then) for each in giving.get(name, [])[-_COMPARED:]}
        # Those of one passage, such as the rows of a table, exclude each other.
        for other in (each for each in earlier.values() if sides(each)[1] != then and each.id[:7] != rule.id[:7]):
            if can_hold(then, sides(other)[1]) is False and can_hold(given, sides(other)[0]):
                note = f"Where “{other.source or other.reading}” applies too, the finding is inconsistent."
                yield remark("clash", rule, note, other)
        for name in outcomes(then):
            giving.setdefault(name, []).append(rule)
