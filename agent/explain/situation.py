"""A counter-model as a list of facts."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..logic.arithmetic import numeral
from ..logic.formula import Atom, Compare, Equal, ForAll, Formula, Func, Not, Number, Sort, Term
from ..logic.glosses import as_sentence, to_english
from ..logic.problem import NUMERAL_VALUE, Problem, quoted
from ..logic.structure import Element, Entry, Structure, evaluate
from ..logic.units import Unit, unit_of
from ..logic.walk import nodes
from ..result import CounterExample, Fact
from ..solver.finding import Finding

_MAX_DENIALS = 12
_MAX_COMPARISONS = 4
_MAX_STORY_FACTS = 16
_SECONDS = 1.0


def describe(finding: Finding) -> CounterExample:
    """The facts of a smallest counter-model, and a story that lists them."""
    assert finding.translation
    problem, glosses, model = finding.problem, finding.translation.glosses, finding.smallest_model
    names = _Names(problem, model, glosses)

    facts = [*names.identities(), *comparisons(problem, model, glosses)]
    entries = [(entry, True) for entry in model.facts] + [
        (entry, False) for entry in denials_that_matter(problem, model)
    ]
    order = list(problem.predicates)
    for (predicate, elements), holds in sorted(
        entries, key=lambda e: (e[0][1][:1], not e[1], order.index(e[0][0]), e[0])
    ):
        arguments = [names[element] for element in elements]
        atom = Atom(predicate, tuple(Func(f"#{index}") for index in range(len(arguments))))
        said = to_english(atom if holds else Not(atom), glosses | {f"#{i}": name for i, name in enumerate(arguments)})
        facts.append(Fact(predicate=predicate, arguments=arguments, holds=holds, reading=as_sentence(said)))

    individuals = [names[element] for element in model.elements[Sort.INDIVIDUAL]]
    news = [fact.reading for fact in facts if not _goes_without_saying(fact)]
    told = news[:_MAX_STORY_FACTS] + ["And so on."] * (len(news) > _MAX_STORY_FACTS)
    story = (
        " ".join(["Suppose the following.", *told])
        if told
        else "Suppose that none of the properties applies to anything."
    )
    speaks_of_individuals = any(problem.predicates.values()) or problem.functions or len(individuals) > 1
    return CounterExample(individuals=individuals if speaks_of_individuals else [], facts=facts, story=story)


def _goes_without_saying(fact: Fact) -> bool:
    """That the street is a street."""
    if not fact.holds or len(fact.arguments) != 1:
        return False
    name = fact.arguments[0].lower()
    noun = re.fullmatch(rf"{re.escape(name)} is an? (.+)\.", fact.reading.lower())
    return bool(noun and name.endswith(f" {noun[1]}"))


class _Names:
    """What to call each element: by a constant, by what it says, or by a number."""

    def __init__(self, problem: Problem, model: Structure, glosses: dict[str, str]) -> None:
        self._problem, self._model, self._glosses = problem, model, glosses
        self._called: dict[Element, str] = {}
        for (function, arguments), element in model.values.items():
            if not arguments and function not in problem.statements and not isinstance(element, Fraction):
                self._called.setdefault(element, self._phrase(function, ()))
        self._number(Sort.INDIVIDUAL, "thing")
        for (function, arguments), element in model.values.items():
            if function in problem.statements and all(
                isinstance(each, Fraction) or each in self._called for each in arguments
            ):
                self._called.setdefault(element, self._phrase(function, arguments))
        self._number(Sort.STATEMENT, "statement")

    def __getitem__(self, element: Element) -> str:
        return numeral(element) if isinstance(element, Fraction) else self._called[element]

    def identities(self) -> Iterator[Fact]:
        """The value of each function, and each second name of a thing."""
        for (function, arguments), element in self._model.values.items():
            if function in self._problem.statements or function == NUMERAL_VALUE:
                continue
            phrase, value = self._phrase(function, arguments), self[element]
            if isinstance(element, Fraction):
                value = unit_of(Func(function), self._glosses).spelled(element)
            if phrase != value:
                yield Fact(
                    predicate="=", arguments=[phrase, value], holds=True, reading=as_sentence(f"{phrase} is {value}")
                )

    def _number(self, sort: Sort, noun: str) -> None:
        nameless = [element for element in self._model.elements[sort] if element not in self._called]
        self._called |= {element: f"{noun} {number}" for number, element in enumerate(nameless, 1)}

    def _phrase(self, function: str, arguments: tuple[Element, ...]) -> str:
        term = Func(function, tuple(Func(f"#{place}") for place in range(len(arguments))))
        meant: Term = quoted(self._problem, term) if function in self._problem.statements else term
        return to_english(meant, self._glosses | {f"#{place}": self[each] for place, each in enumerate(arguments)})


def comparisons(problem: Problem, model: Structure, glosses: dict[str, str]) -> Iterator[Fact]:
    """How a stated number stands to a limit or to a claim: 26 pages is more than 25 pages."""
    if not problem.has_numbers:
        return
    found: dict[tuple[Fraction, Fraction, Unit], None] = {}

    def note(relation: Compare | Equal, left: Element, right: Element) -> None:
        is_of_numbers = isinstance(left, Fraction) and isinstance(right, Fraction)
        is_news = isinstance(relation, Compare) or left != right
        if is_of_numbers and is_news and left in stated and isinstance(relation.right, Number):
            found[Fraction(left), Fraction(right), unit_of(relation, glosses)] = None

    equations = [node for premise in problem.premises for node in nodes(premise) if isinstance(node, Equal)]
    stated = {each.right.value for each in equations if isinstance(each.right, Number)}
    with suppress(TimeoutError, KeyError):
        for formula in (problem.conclusion, *problem.premises):
            facts, deadline = model.facts.__contains__, time.monotonic() + _SECONDS
            evaluate(formula, model.elements, model.values.__getitem__, facts, deadline, note)
    for value, limit, unit in list(found)[:_MAX_COMPARISONS]:
        sign = "=" if value == limit else "<" if value < limit else ">"
        relation = unit.relation("<" if value < limit else ">")
        spelled = [unit.spelled(value), unit.spelled(limit)]
        reading = f"{spelled[0]} is {'right at the limit' if value == limit else f'{relation} {spelled[1]}'}."
        yield Fact(predicate=sign, arguments=spelled, holds=True, reading=reading)


def denials_that_matter(problem: Problem, model: Structure) -> list[Entry]:
    """The false facts that matter: those that fail the conclusion, or that a premise needs."""
    deadline = time.monotonic() + _SECONDS

    def consulted(formula: Formula) -> list[Entry]:
        asked: dict[Entry, bool] = {}
        evaluate(
            formula,
            model.elements,
            model.values.__getitem__,
            lambda e: asked.setdefault(e, e in model.facts),
            deadline,
        )
        return [entry for entry, holds in asked.items() if not holds]

    def decisive(formula: Formula) -> list[Entry]:
        truth = model.satisfies(formula, deadline)
        flipped = ((entry, replace(model, facts=model.facts | {entry})) for entry in consulted(formula))
        return [entry for entry, other in flipped if other.satisfies(formula, deadline) != truth]

    found: list[Entry] = []
    with suppress(TimeoutError, KeyError):
        found += decisive(problem.conclusion) or consulted(problem.conclusion)
        concerned = {element for _, elements in found for element in elements[:1]}
        for premise in problem.premises:
            found += [
                e
                for e in decisive(premise)
                if not isinstance(premise, ForAll) or (len(e[1]) == 1 and e[1][0] in concerned)
            ]
    return list(dict.fromkeys(found))[:_MAX_DENIALS]
