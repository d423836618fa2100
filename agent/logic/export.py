"""A problem as an SMT-LIB script or a TPTP file, for checking with other provers."""

import re
import unicodedata
from typing import assert_never

from .formula import (
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Func,
    Iff,
    Implies,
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
from .problem import Problem
from .walk import children

_SMT_OPERATORS = {Not: "not", And: "and", Or: "or", Xor: "xor", Implies: "=>", Iff: "=", Equal: "="}
_SMT_SIGNS = {"≤": "<=", "≥": ">="}
_TPTP_SIGNS = {"+": "sum", "-": "difference", "*": "product", "/": "quotient"}
_TPTP_SIGNS |= {"<": "less", "≤": "lesseq", ">": "greater", "≥": "greatereq"}
_TPTP_OPERATORS = {And: "&", Or: "|", Xor: "<~>", Implies: "=>", Iff: "<=>", Equal: "="}


class _Names:
    """Distinct ASCII identifiers. The prefix keeps them clear of every reserved word."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def __call__(self, prefix: str, name: str) -> str:
        if (prefix, name) not in self._given:
            letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
            identifier = "_".join([prefix, *re.findall(r"[A-Za-z0-9]+", letters)])
            while identifier in self._taken:
                identifier += f"_{len(self._taken)}"
            self._taken.add(identifier)
            self._given[prefix, name] = identifier
        return self._given[prefix, name]


def to_smtlib(problem: Problem) -> str:
    """A script that is unsatisfiable exactly when the premises entail the conclusion."""
    names = _Names()

    def show(node: Node) -> str:
        match node:
            case Var(name):
                return names("v", name)
            case Number(number):
                size = f"{abs(number.numerator)}.0"
                size = size if number.denominator == 1 else f"(/ {size} {number.denominator}.0)"
                return f"(- {size})" if number < 0 else size
            case Arithmetic(sign, left, right) | Compare(sign, left, right):
                return f"({_SMT_SIGNS.get(sign, sign)} {show(left)} {show(right)})"
            case Atom(name, (term,)) if name not in problem.predicates:
                return f"(is_int {show(term)})"
            case Func(name, args) | Atom(name, args):
                head = names("p" if isinstance(node, Atom) else "f", name)
                return f"({head} {' '.join(map(show, args))})" if args else head
            case Truth(value):
                return str(value).lower()
            case ForAll(var, body) | Exists(var, body):
                return f"({type(node).__name__.lower()} (({show(var)} {var.sort})) {show(body)})"
            case Not() | And() | Or() | Xor() | Implies() | Iff() | Equal():
                return f"({_SMT_OPERATORS[type(node)]} {' '.join(map(show, children(node)))})"
            case Quote():
                raise AssertionError("a problem holds no quotes")
        assert_never(node)

    lines = [
        "; unsat: the premises entail the conclusion. sat: they do not.",
        "; Run cvc5 with --finite-model-find to get counter-models.",
        f"(set-logic {'UFNIRA' if problem.obstacle else 'UFLIRA' if problem.has_numbers else 'UF'})",
        *(f"(declare-sort {sort} 0)" for sort in Sort if sort is not Sort.NUMBER),
    ]
    for name, (arguments, result) in problem.functions.items():
        lines.append(f"(declare-fun {names('f', name)} ({' '.join(arguments)}) {result})")
    for name, arguments in problem.predicates.items():
        lines.append(f"(declare-fun {names('p', name)} ({' '.join(arguments)}) Bool)")
    lines += [f"(assert {show(axiom)}) ; what a quotation or a numeral means" for axiom in problem.axioms]
    lines += [f"(assert {show(p)}) ; premise {number}" for number, p in enumerate(problem.premises, 1)]
    return "\n".join([*lines, f"(assert (not {show(problem.conclusion)})) ; conclusion", "(check-sat)", ""])


def to_tptp(problem: Problem) -> str:
    """Untyped FOF, or typed TFF where statements or numbers are spoken of."""
    names = _Names()
    typed = bool(problem.statements) or problem.has_numbers
    language = "tff" if typed else "fof"
    types = {Sort.INDIVIDUAL: "$i", Sort.STATEMENT: "statement", Sort.NUMBER: "$real"}

    def show(node: Node) -> str:
        match node:
            case Var(name):
                return names("V", name)
            case Number(number):
                top = f"{number.numerator}.0"
                return top if number.denominator == 1 else f"$quotient({top}, {number.denominator}.0)"
            case Arithmetic(sign, left, right) | Compare(sign, left, right):
                return f"${_TPTP_SIGNS[sign]}({show(left)}, {show(right)})"
            case Atom(name, (term,)) if name not in problem.predicates:
                return f"$is_int({show(term)})"
            case Func(name, args) | Atom(name, args):
                head = names("p" if isinstance(node, Atom) else "f", name)
                return f"{head}({', '.join(map(show, args))})" if args else head
            case Truth(value):
                return f"${str(value).lower()}"
            case Not(body):
                return f"~ {show(body)}"
            case ForAll(var, body) | Exists(var, body):
                declared = f"{show(var)}: {types[var.sort]}" if typed else show(var)
                return f"({'!' if isinstance(node, ForAll) else '?'} [{declared}] : {show(body)})"
            case And() | Or() | Xor() | Implies() | Iff() | Equal():
                return "(" + f" {_TPTP_OPERATORS[type(node)]} ".join(map(show, children(node))) + ")"
            case Quote():
                raise AssertionError("a problem holds no quotes")
        assert_never(node)

    def declare(name: str, arguments: tuple[Sort, ...], result: str) -> str:
        domain = " * ".join(types[sort] for sort in arguments)
        domain = f"({domain}) > " if len(arguments) > 1 else f"{domain} > " if arguments else ""
        return f"tff({name}_type, type, {name}: {domain}{result})."

    lines = []
    if typed:
        lines.append("tff(statement_type, type, statement: $tType).")
        lines += [declare(names("f", n), args, types[sort]) for n, (args, sort) in problem.functions.items()]
        lines += [declare(names("p", name), args, "$o") for name, args in problem.predicates.items()]
    for label, formulas in (("truth", problem.axioms), ("premise", problem.premises)):
        lines += [f"{language}({label}_{number}, axiom, {show(f)})." for number, f in enumerate(formulas, 1)]
    return "\n".join([*lines, f"{language}(conclusion, conjecture, {show(problem.conclusion)}).", ""])
