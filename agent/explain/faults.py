"""Names a formal fault from the shape of the formulas. The solver confirms each diagnosis."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..logic.formula import Atom, Exists, ForAll, Formula, Implies, Not, bind, conjoin, conjuncts, negate, unbind
from ..logic.walk import exclusive_or, nodes, signed_atoms
from ..solver import entails, instances, satisfiable

_MAX_PREMISES = 12


class Fault(NamedTuple):
    mistake: str
    question: str  # for the author


FAULTS = {
    "affirming the consequent": Fault(
        "It reads “if A, then B” backwards.", "The rule runs one way. What shows that it also holds in reverse?"
    ),
    "denying the antecedent": Fault(
        "It takes “if A, then B” to say what happens without A.",
        "The rule covers one case. What shows that the opposite holds in every other case?",
    ),
    "undistributed middle": Fault(
        "It connects two groups only because both overlap with a third.",
        "What connects the two groups, apart from their overlap with the third?",
    ),
    "illicit conversion": Fault(
        "It swaps the two sides of a statement such as “all A are B”.",
        "What shows that it also holds the other way round?",
    ),
    "affirming a disjunct": Fault("It takes one option to rule out the other.", "What rules out that both are true?"),
    "quantifier shift": Fault(
        "It goes from “each has one” to “they all have the same one”.",
        "What shows that it is the same one in every case?",
    ),
    "hasty generalisation": Fault("It goes from some cases to all.", "What shows that the other cases are like these?"),
}


def converse(formula: Formula) -> Formula | None:
    variables, body = unbind(ForAll, formula)
    return bind(ForAll, variables, Implies(body.right, body.left)) if isinstance(body, Implies) else None


def formal_fault(premises: Sequence[Formula], conclusion: Formula) -> str | None:
    """The name of the fault in an argument that does not follow, if it has a well-known form."""
    stated = [part for premise in premises for part in conjuncts(premise)]
    return next(_faults(stated, conclusion), None) if len(stated) <= _MAX_PREMISES else None


def _faults(premises: list[Formula], conclusion: Formula) -> Iterator[str]:
    if any(_is_converted(premise, conclusion) for premise in premises):
        yield "illicit conversion"
    if _has_undistributed_middle(premises, conclusion):
        yield "undistributed middle"
    if any(
        _nests(p, ForAll, Exists) and _nests(conclusion, Exists, ForAll) and entails([conclusion], p) for p in premises
    ):
        yield "quantifier shift"
    reversible = [(premise, turned) for premise in premises if (turned := converse(premise))]
    for tried in [*([pair] for pair in reversible), reversible]:
        if tried and _would_mend([turned for _, turned in tried], premises, conclusion):
            rules = [rule for premise, _ in tried if isinstance(rule := unbind(ForAll, premise)[1], Implies)]
            claim = unbind(ForAll, conclusion)[1]
            claimed = _signs(claim.right if isinstance(claim, Implies) else claim)
            if any(_signs(rule.left) & claimed for rule in rules):
                yield "affirming the consequent"
            elif any(_signs(negate(rule.right)) & claimed for rule in rules):
                yield "denying the antecedent"
    exclusive = list(map(exclusive_or, premises))
    if exclusive != premises and _would_mend(exclusive, premises, conclusion):
        yield "affirming a disjunct"
    if _generalises(premises, conclusion):
        yield "hasty generalisation"


def _would_mend(misread: list[Formula], premises: list[Formula], conclusion: Formula) -> bool:
    """Then every counter-model breaks the misreading. One that contradicts the premises would prove anything."""
    return bool(
        entails([*premises, *misread], conclusion) and satisfiable([*premises, *misread, *instances(tuple(premises))])
    )


def _signs(formula: Formula) -> set[tuple[str, bool]]:
    return {(atom.name, sign) for atom, sign in signed_atoms(formula) if isinstance(atom, Atom)}


def _names(formula: Formula) -> set[str]:
    return {name for name, _ in _signs(formula)}


def _terms(formula: Formula) -> tuple[Formula, Formula] | None:
    """The subject and the predicate of "all A are B" or "some A are B"."""
    if isinstance(formula, ForAll) and isinstance(formula.body, Implies):
        return formula.body.left, formula.body.right
    if isinstance(formula, Exists) and len(parts := conjuncts(formula.body)) > 1:
        return conjoin(parts[:-1]), parts[-1]
    return None


def _is_converted(premise: Formula, conclusion: Formula) -> bool:
    """“All A are B” to “all B are A”, or “some A are not B” to “some B are not A”."""
    if isinstance(premise, Exists) and (terms := _terms(premise)) and isinstance(terms[1], Not):
        turned: Formula | None = Exists(premise.var, conjoin([negate(terms[0]), negate(terms[1])]))
    else:
        turned = converse(premise) if isinstance(premise, ForAll) else None
    return bool(turned and entails([turned], conclusion) and entails([conclusion], turned))


def _has_undistributed_middle(premises: list[Formula], conclusion: Formula) -> bool:
    """Two premises share a term, and neither says anything of all that falls under it."""
    if len(premises) != 2 or not all(map(_terms, [*premises, conclusion])):
        return False
    middle = (_names(premises[0]) & _names(premises[1])) - _names(conclusion)
    is_linked = all(_names(premise) & _names(conclusion) for premise in premises)
    return is_linked and bool(middle) and all(sign for p in premises for name, sign in _signs(p) if name in middle)


def _nests(formula: Formula, outer: type[ForAll | Exists], inner: type[ForAll | Exists]) -> bool:
    return isinstance(formula, outer) and any(isinstance(node, inner) for node in nodes(formula))


def _generalises(premises: list[Formula], conclusion: Formula) -> bool:
    """Instances of a rule, and no rule among the premises."""
    terms = _terms(conclusion) if isinstance(conclusion, ForAll) else None
    if not terms or any(isinstance(premise, ForAll) for premise in premises):
        return False
    return all(_signs(term) & _signs(conjoin(premises)) for term in terms)
