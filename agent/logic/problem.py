"""An argument's formulas, checked and lowered to plain two-sorted first-order logic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self, cast

from .formula import (
    TRUTH_PREDICATE,
    Atom,
    Equal,
    ForAll,
    Formula,
    Func,
    Iff,
    Node,
    Quote,
    Sort,
    Term,
    Var,
    bind,
)
from .sorts import Sorting
from .unicode import to_unicode
from .walk import canonical, free_variables, map_children, nodes, replace

_TRUTH_PREDICATES = (TRUTH_PREDICATE, "IsTrue", "true", "isTrue", "is_true")


@dataclass(frozen=True)
class Problem:
    """Formulas without quotes, ready for a solver.

    Each quoted statement has become a function of its own, so equally true statements are not
    interchangeable. `axioms` say that such a term is `True` exactly when its content holds.
    """

    premises: tuple[Formula, ...]
    conclusion: Formula
    axioms: tuple[Formula, ...]
    predicates: Mapping[str, tuple[Sort, ...]]
    functions: Mapping[str, tuple[tuple[Sort, ...], Sort]]
    statements: Mapping[str, tuple[tuple[Var, ...], Formula]]  # a function's parameters and what it quotes

    @classmethod
    def of(cls, premises: Sequence[Formula], conclusion: Formula) -> Self:
        """Raises LogicError for a free variable, or a clash of arities or sorts."""
        sorting = Sorting(formulas := [*premises, conclusion])
        formulas = [sorting.sorted(formula) for formula in formulas]
        everything = [node for formula in formulas for node in nodes(formula)]
        # With equality in play, names stay inside the quote: who believes something
        # of Superman need not believe it of Clark Kent.
        lowering = _Lowering(names_are_arguments=not any(isinstance(node, Equal) for node in everything))
        lowered = [cast(Formula, lowering.lower(formula)) for formula in formulas]
        linked = {node.name for node in everything if isinstance(node, Atom) and len(node.args) == 1}
        axioms = [
            axiom
            for name in _TRUTH_PREDICATES
            if name in linked and sorting.argument_sorts(name, 1) == (Sort.STATEMENT,)
            for axiom in lowering.truth_axioms(name)
        ]

        predicates, functions = {}, {}
        for node in (node for formula in [*lowered, *axioms] for node in nodes(formula)):
            if isinstance(node, Atom):
                predicates[node.name] = sorting.argument_sorts(node.name, len(node.args))
            elif isinstance(node, Func) and node.name in lowering.statements:
                functions[node.name] = (
                    tuple(v.sort for v in lowering.statements[node.name][0]),
                    Sort.STATEMENT,
                )
            elif isinstance(node, Func):
                functions[node.name] = sorting.argument_sorts(node.name, len(node.args)), Sort.INDIVIDUAL
        return cls(tuple(lowered[:-1]), lowered[-1], tuple(axioms), predicates, functions, lowering.statements)


class _Lowering:
    def __init__(self, names_are_arguments: bool) -> None:
        self._names_are_arguments = names_are_arguments
        self.statements: dict[str, tuple[tuple[Var, ...], Formula]] = {}

    def lower(self, node: Node) -> Node:
        if not isinstance(node, Quote):
            return map_children(node, self.lower)
        arguments: list[Term] = []
        parameters: list[Var] = []
        body = canonical(node.body)
        outside = free_variables(body)

        def abstract(part: Node) -> Node:
            """Make a parameter of each mention of something outside the quote."""
            name = isinstance(part, Func) and not part.args and self._names_are_arguments
            if not (name or part in outside):
                return map_children(part, abstract)
            arguments.append(cast(Term, part))
            parameters.append(Var(f"_{len(arguments)}", part.sort if isinstance(part, Var) else Sort.INDIVIDUAL))
            return parameters[-1]

        shape = canonical(cast(Formula, abstract(body)))
        name = f"⌜{to_unicode(shape)}⌝"
        self.statements[name] = tuple(parameters), shape
        return Func(name, tuple(arguments))

    def truth_axioms(self, predicate: str) -> list[Formula]:
        axioms: dict[str, Formula] = {}
        # Lowering the content of one statement can bring further statements to light.
        while pending := [name for name in self.statements if name not in axioms]:
            parameters, shape = self.statements[pending[0]]
            content = cast(Formula, self.lower(shape))
            link = Iff(Atom(predicate, (Func(pending[0], parameters),)), content)
            axioms[pending[0]] = bind(ForAll, parameters, link)
        return list(axioms.values())


def quoted(problem: Problem, term: Func) -> Quote:
    """The statement for which a lowered term stands."""
    parameters, shape = problem.statements[term.name]
    return Quote(replace(shape, dict(zip(parameters, term.args, strict=True))))
