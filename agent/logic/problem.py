"""An argument's formulas, checked and lowered to plain first-order logic with sorts."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, cast

from .arithmetic import beyond_linear, has_numbers, numeral, without_defined_numbers
from .formula import (
    INTEGER_PREDICATE,
    TRUTH_PREDICATE,
    Atom,
    Equal,
    ForAll,
    Formula,
    Func,
    Iff,
    Node,
    Number,
    Quote,
    Sort,
    Term,
    Var,
    bind,
)
from .sorts import Sorting
from .unicode import to_unicode
from .walk import canonical, free_variables, map_children, nodes, replace

NUMERAL_VALUE = "#value"  # of a numeral that serves as a name
_TRUTH_PREDICATES = (TRUTH_PREDICATE, "IsTrue", "true", "isTrue", "is_true")


@dataclass(frozen=True)
class Problem:
    """Formulas without quotes, ready for a solver.

    Each quoted statement has become a function of its own, so equally true statements are not
    interchangeable. `axioms` say that such a term is `True` exactly when its content holds, and that
    numerals which serve as names name different things.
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
        numerals = dict.fromkeys(node for formula in formulas for node in nodes(formula) if isinstance(node, Number))
        formulas = [sorting.sorted(formula) for formula in formulas]
        everything = [node for formula in formulas for node in nodes(formula)]
        sides = [side for node in everything if isinstance(node, Equal) for side in (node.left, node.right)]
        has_equality = bool(sides)
        # With equality in play, names stay inside the quote: who believes something
        # of Superman need not believe it of Clark Kent. An equation such as age(ann) = 30 equates no names.
        equates_names = any(isinstance(side, Var) or (isinstance(side, Func) and not side.args) for side in sides)
        lowering = _Lowering(names_are_arguments=not equates_names, sorting=sorting)
        lowered = [cast(Formula, lowering.lower(formula)) for formula in formulas]
        linked = {node.name for node in everything if isinstance(node, Atom) and len(node.args) == 1}
        axioms = [
            axiom
            for name in _TRUTH_PREDICATES
            if name in linked and sorting.argument_sorts(name, 1) == (Sort.STATEMENT,)
            for axiom in lowering.truth_axioms(name)
        ]

        if has_numbers(lowered):
            lowered = list(map(without_defined_numbers, lowered))
        constants = {node.name for node in everything if isinstance(node, Func) and not node.args}
        named = [each for each in numerals if numeral(each.value) in constants]
        if has_equality and len(named) > 1:
            axioms += [Equal(Func(NUMERAL_VALUE, (Func(numeral(each.value)),)), each) for each in named]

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
                result = Sort.NUMBER if node.name == NUMERAL_VALUE else sorting.result_sort(node.name, len(node.args))
                functions[node.name] = sorting.argument_sorts(node.name, len(node.args)), result
        if predicates.get(INTEGER_PREDICATE) == (Sort.NUMBER,):
            del predicates[INTEGER_PREDICATE]
        return cls(tuple(lowered[:-1]), lowered[-1], tuple(axioms), predicates, functions, lowering.statements)

    @property
    def formulas(self) -> list[Formula]:
        return [*self.premises, self.conclusion, *self.axioms]

    @cached_property
    def has_numbers(self) -> bool:
        signatures = [
            *self.predicates.values(),
            *((*arguments, result) for arguments, result in self.functions.values()),
        ]
        return any(Sort.NUMBER in sorts for sorts in signatures) or has_numbers(self.formulas)

    @cached_property
    def obstacle(self) -> str | None:
        """Why the solver is not asked."""
        found = beyond_linear(self.formulas) if self.has_numbers else None
        return found and f"The term {textwrap.shorten(to_unicode(found[0]), 120, placeholder=' …')} {found[1]}."


class _Lowering:
    def __init__(self, names_are_arguments: bool, sorting: Sorting) -> None:
        self._sorting = sorting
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
            sort = part.sort if isinstance(part, Var) else self._sorting.result_sort(cast(Func, part).name, 0)
            parameters.append(Var(f"_{len(arguments)}", sort))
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
