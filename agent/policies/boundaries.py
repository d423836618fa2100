"""Test cases at the edges of the rules, each labelled by cvc5."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..logic.formula import Compare, Equal, Formula, Func, Implies, Number, negate
from ..logic.problem import Problem
from ..logic.unicode import to_unicode
from ..logic.walk import nodes, symbols
from ..solver import DEFAULT_SECONDS, decide
from .amounts import named_unit
from .deciding import Claimed, Decider, among, value_in
from .facts import Stated
from .findings import PolicyResult
from .rulebook import Rulebook


def decided(book: Rulebook, given: Sequence[Formula], claim: Formula) -> PolicyResult:
    """A case in the policy's own variables."""
    stated = [Stated(each, book.read(each)) for each in given]
    decider = Decider(book, among(stated), DEFAULT_SECONDS)
    return PolicyResult(claims=[decider(Claimed(book.read(claim), claim))])


def boundary_cases(book: Rulebook) -> Iterator[dict[str, object]]:
    """For each rule: a case that meets it, one that leaves out a fact, and those at and beside each threshold."""
    seen = set()
    for rule in (each for each in book.rules if each.source):
        formula = book.formulas[rule.id]
        if not isinstance(formula, Implies) or any(book.by_name[name].role != "fact" for name in symbols(formula.left)):
            continue
        if not (model := decide(Problem.of([], negate(formula.left))).model):
            continue
        met = {name: value_in(model, book.by_name[name]) for name in symbols(formula.left)}
        cases = [met, *({k: v for k, v in met.items() if k != name} for name in list(met)[-1:])]
        cases += [met | {name: Equal(Func(name), Number(value))} for name, value in _thresholds(book, formula.left)]
        for given in (tuple(each.values()) for each in cases if (tuple(each.values()), formula.right) not in seen):
            seen.add((given, formula.right))
            yield {
                "facts": _in_first_person(" ".join(map(book.read, given))),
                "answer": book.read(formula.right),
                "label": decided(book, given, formula.right).finding,
                "given": list(map(to_unicode, given)),
                "claim": to_unicode(formula.right),
            }


def _thresholds(book: Rulebook, condition: Formula) -> Iterator[tuple[str, Fraction]]:
    for node in nodes(condition):
        if isinstance(node, Compare) and isinstance(node.left, Func) and isinstance(node.right, Number):
            step = Fraction(1, 100) if named_unit(book.by_name[node.left.name].unit).is_money else Fraction(1)
            yield from ((node.left.name, node.right.value + side * step) for side in (-1, 0, 1))


def _in_first_person(text: str) -> str:
    turned = {
        "you are": "I am",
        "you're": "I'm",
        "you were": "I was",
        "you": "I",
        "your": "my",
        "us": "you",
        "we": "you",
    }
    text = re.sub(rf"(?i)\b(?:{'|'.join(turned)})\b", lambda found: turned[found[0].lower()], text)
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda found: found[0].upper(), text)
