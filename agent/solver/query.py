"""One satisfiability question to cvc5. Terms are built from the tree, never from text."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, assert_never

import cvc5
from cvc5 import Kind

from ..logic.formula import (
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    LogicError,
    Node,
    Not,
    Or,
    Quote,
    Sort,
    Truth,
    Var,
    Xor,
)
from ..logic.problem import Problem
from ..logic.structure import Entry, Structure, evaluate
from ..logic.walk import children

# A core is made minimal only among this many formulas, since that takes one more search for each.
MAX_MINIMISED = 24
_KINDS = {
    Not: Kind.NOT,
    And: Kind.AND,
    Or: Kind.OR,
    Xor: Kind.XOR,
    Implies: Kind.IMPLIES,
    Iff: Kind.EQUAL,
    Equal: Kind.EQUAL,
    ForAll: Kind.FORALL,
    Exists: Kind.EXISTS,
}


class Query:
    """Asks whether `formulas` and the problem's axioms can all be true, with one of cvc5's strategies.

    `satisfiable` is None when cvc5 could not tell in time.
    """

    def __init__(
        self, problem: Problem, formulas: Sequence[Formula], strategy: str, seconds: float, *, with_core: bool
    ) -> None:
        self._problem = problem
        self._formulas = [*formulas, *problem.axioms]
        self.satisfiable: bool | None = None
        try:
            self._ask(strategy, max(1, int(seconds * 1000)), with_core)
        except RuntimeError as error:
            raise LogicError(f"cvc5 rejected the formulas: {error}") from error

    def core(self) -> list[int]:
        """The indexes of a set of the formulas that cannot all be true."""
        core = self._solver.getUnsatCore()
        return sorted(self._assertions.index(term) for term in core)

    def model(self, deadline: float) -> Structure | None:
        """cvc5's model, if the formulas also come out true in it when evaluated here, in time."""
        terms = {sort: self._solver.getModelDomainElements(declared) for sort, declared in self._sorts.items()}
        universe = [term for group in terms.values() for term in group]
        number = {term: index for index, term in enumerate(universe)}
        elements = {sort: [number[term] for term in group] for sort, group in terms.items()}
        values: dict[Entry, int] = {}
        facts: set[Entry] = set()

        def look_up(symbol: Any, arguments: Iterable[int]) -> Any:
            return self._solver.getValue(self._apply(symbol, [universe[index] for index in arguments]))

        # Whole tables can be huge, so only the entries that the formulas touch are read.
        @cache
        def value_of(entry: Entry) -> int:
            return values.setdefault(entry, number[look_up(self._functions[entry[0]], entry[1])])

        @cache
        def is_fact(entry: Entry) -> bool:
            if look_up(self._predicates[entry[0]], entry[1]).getBooleanValue():
                facts.add(entry)
            return entry in facts

        try:
            if not all(evaluate(f, elements, value_of, is_fact, deadline) for f in self._formulas):
                return None
        except TimeoutError:
            return None
        for name, (arguments, _) in self._problem.functions.items():
            if not arguments:
                value_of((name, ()))
        return Structure(elements, values, frozenset(facts))

    def _ask(self, strategy: str, milliseconds: int, with_core: bool) -> None:
        self._terms = cvc5.TermManager()
        self._solver = cvc5.Solver(self._terms)
        is_small = len(self._formulas) - len(self._problem.axioms) <= MAX_MINIMISED
        cores = ["produce-unsat-cores", *["minimal-unsat-cores"] * is_small] * with_core
        for option in (strategy, "produce-models", *cores):
            self._solver.setOption(option, "true")
        self._solver.setOption("incremental", "false")
        self._solver.setOption("verbosity", "-1")
        self._solver.setOption("tlimit-per", str(milliseconds))
        self._solver.setLogic("UF")
        self._sorts = {sort: self._terms.mkUninterpretedSort(sort.value) for sort in Sort}
        self._predicates = {
            name: self._declare(arguments, self._terms.getBooleanSort())
            for name, arguments in self._problem.predicates.items()
        }
        self._functions = {
            name: self._declare(arguments, self._sorts[result])
            for name, (arguments, result) in self._problem.functions.items()
        }
        self._assertions = [self._build(formula, {}) for formula in self._formulas]
        for assertion in self._assertions:
            self._solver.assertFormula(assertion)
        answer = self._solver.checkSat()
        self.satisfiable = True if answer.isSat() else False if answer.isUnsat() else None

    def _declare(self, arguments: Sequence[Sort], result: Any) -> Any:
        domain = [self._sorts[sort] for sort in arguments]
        return self._terms.mkConst(self._terms.mkFunctionSort(domain, result) if domain else result)

    def _apply(self, symbol: Any, arguments: Sequence[Any]) -> Any:
        return self._terms.mkTerm(Kind.APPLY_UF, symbol, *arguments) if arguments else symbol

    def _build(self, node: Node, scope: dict[str, Any]) -> Any:
        match node:
            case Var(name):
                return scope[name]
            case Func(name, args) | Atom(name, args):
                symbol = (self._predicates if isinstance(node, Atom) else self._functions)[name]
                return self._apply(symbol, [self._build(arg, scope) for arg in args])
            case Truth(value):
                return self._terms.mkBoolean(value)
            case ForAll(var, body) | Exists(var, body):
                bound = self._terms.mkVar(self._sorts[var.sort])
                variables = self._terms.mkTerm(Kind.VARIABLE_LIST, bound)
                inner = self._build(body, {**scope, var.name: bound})
                return self._terms.mkTerm(_KINDS[type(node)], variables, inner)
            case Not() | And() | Or() | Xor() | Implies() | Iff() | Equal():
                return self._terms.mkTerm(_KINDS[type(node)], *(self._build(c, scope) for c in children(node)))
            case Quote():
                raise AssertionError("a problem holds no quotes")
        assert_never(node)
