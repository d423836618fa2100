"""One satisfiability question to cvc5. Terms are built from the tree, never from text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, assert_never

import cvc5
from cvc5 import Kind

from ..logic.arithmetic import has_finite_range, quantifies_numbers
from ..logic.formula import (
    And,
    Arithmetic,
    Atom,
    Compare,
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
    Number,
    Or,
    Quote,
    Sort,
    Truth,
    Var,
    Xor,
)
from ..logic.problem import Problem
from ..logic.structure import Element, Entry, Structure, evaluate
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
_SIGNS = {"+": Kind.ADD, "-": Kind.SUB, "*": Kind.MULT, "/": Kind.DIVISION}
_SIGNS |= {"<": Kind.LT, "≤": Kind.LEQ, ">": Kind.GT, "≥": Kind.GEQ}
FINITE = "finite-model-find"


class Query:
    """Asks whether `formulas` and the problem's axioms can all be true, with one of cvc5's strategies.

    `satisfiable` is None when cvc5 could not tell in time. In the search for a finite model, number variables
    range over a finite set of handles with a value each, and only those values are in facts.
    """

    def __init__(
        self, problem: Problem, formulas: Sequence[Formula], strategy: str, seconds: float, *, with_core: bool
    ) -> None:
        self._problem = problem
        self._formulas = [*formulas, *problem.axioms]
        quantified = [f for f in self._formulas if quantifies_numbers(f)] if problem.has_numbers else []
        self._has_handles = bool(quantified) and strategy == FINITE and all(map(has_finite_range, quantified))
        self._can_check = self._has_handles or not quantified
        self.satisfiable: bool | None = None
        try:
            self._ask(strategy, max(1, int(seconds * 1000)), with_core)
        except RuntimeError as error:
            raise LogicError("The solver cannot take these formulas.") from error

    def core(self) -> list[int]:
        """The indexes of a set of the formulas that cannot all be true."""
        core = self._solver.getUnsatCore()
        return sorted(self._assertions.index(term) for term in core)

    def model(self, deadline: float) -> Structure | None:
        """cvc5's model, if the formulas also come out true in it when evaluated here, in time."""
        if not self._can_check:
            return None
        things = {s: self._solver.getModelDomainElements(self._sorts[s]) for s in (Sort.INDIVIDUAL, Sort.STATEMENT)}
        universe = [term for group in things.values() for term in group]
        serial = {term: index for index, term in enumerate(universe)}
        handles = self._solver.getModelDomainElements(self._handles) if self._has_handles else []
        numbers = sorted({self._solver.getValue(self._apply(self._value, [h])).getRealValue() for h in handles})
        elements: dict[Sort, list[Element]] = {sort: [serial[t] for t in group] for sort, group in things.items()}
        elements[Sort.NUMBER] = numbers
        values: dict[Entry, Element] = {}
        facts: set[Entry] = set()

        def look_up(symbol: Any, arguments: Iterable[Element]) -> Any:
            terms = [self._number(each) if isinstance(each, Fraction) else universe[each] for each in arguments]
            return self._solver.getValue(self._apply(symbol, terms))

        # Whole tables can be huge, so only the entries that the formulas touch are read.
        @cache
        def value_of(entry: Entry) -> Element:
            term = look_up(self._functions[entry[0]], entry[1])
            return values.setdefault(entry, serial[term] if term in serial else term.getRealValue())

        @cache
        def is_fact(entry: Entry) -> bool:
            is_in_range = not handles or all(each in numbers for each in entry[1] if isinstance(each, Fraction))
            if is_in_range and look_up(self._predicates[entry[0]], entry[1]).getBooleanValue():
                facts.add(entry)
            return entry in facts

        try:
            if not all(evaluate(f, elements, value_of, is_fact, deadline) for f in self._formulas):
                return None
        except (TimeoutError, ValueError):  # The second is Python's refusal to read thousands of digits.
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
        self._solver.setLogic("UFLIRA" if self._problem.has_numbers else "UF")
        self._sorts = {sort: self._terms.mkUninterpretedSort(sort.value) for sort in Sort}
        if self._problem.has_numbers:
            self._handles, self._sorts[Sort.NUMBER] = self._sorts[Sort.NUMBER], self._terms.getRealSort()
            self._value = self._terms.mkConst(self._terms.mkFunctionSort([self._handles], self._sorts[Sort.NUMBER]))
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

    def _number(self, value: Fraction) -> Any:
        return self._terms.mkReal(str(value))

    def _quantified(self, kind: Any, variable: Any, body: Any) -> Any:
        return self._terms.mkTerm(kind, self._terms.mkTerm(Kind.VARIABLE_LIST, variable), body)

    def _is_in_range(self, number: Any) -> Any:
        handle = self._terms.mkVar(self._handles)
        return self._quantified(
            Kind.EXISTS, handle, self._terms.mkTerm(Kind.EQUAL, self._apply(self._value, [handle]), number)
        )

    def _build(self, node: Node, scope: dict[str, Any]) -> Any:
        match node:
            case Var(name):
                return scope[name]
            case Func(name, args):
                return self._apply(self._functions[name], [self._build(arg, scope) for arg in args])
            case Atom(name, args):
                terms = [self._build(arg, scope) for arg in args]
                if name not in self._predicates:
                    return self._terms.mkTerm(Kind.IS_INTEGER, *terms)
                fact = self._apply(self._predicates[name], terms)
                sorted_terms = zip(args, terms, self._problem.predicates[name], strict=True)
                loose = [t for arg, t, sort in sorted_terms if sort is Sort.NUMBER and not isinstance(arg, Var)]
                ranges = list(map(self._is_in_range, loose)) if self._has_handles else []
                return self._terms.mkTerm(Kind.AND, fact, *ranges) if ranges else fact
            case Number(number):
                return self._number(number)
            case Arithmetic(sign, left, right) | Compare(sign, left, right):
                return self._terms.mkTerm(_SIGNS[sign], self._build(left, scope), self._build(right, scope))
            case Truth(value):
                return self._terms.mkBoolean(value)
            case ForAll(var, body) | Exists(var, body):
                is_handle = var.sort is Sort.NUMBER and self._has_handles
                bound = self._terms.mkVar(self._handles if is_handle else self._sorts[var.sort])
                meant = self._apply(self._value, [bound]) if is_handle else bound
                return self._quantified(_KINDS[type(node)], bound, self._build(body, {**scope, var.name: meant}))
            case Not() | And() | Or() | Xor() | Implies() | Iff() | Equal():
                return self._terms.mkTerm(_KINDS[type(node)], *(self._build(c, scope) for c in children(node)))
            case Quote():
                raise AssertionError("a problem holds no quotes")
        assert_never(node)
