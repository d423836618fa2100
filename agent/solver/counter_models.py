"""The counter-model that a person is shown."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from ..logic.formula import (
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Implies,
    Not,
    Or,
    Sort,
    bind,
    conjoin,
    negate,
    unbind,
)
from ..logic.problem import Problem
from ..logic.structure import Structure
from ..logic.walk import free_variables, nodes, substitute, symbols
from .asking import ask

_SECONDS = 1.0
_MAX_KEPT_APART = 30


def counter_model(problem: Problem, found: Structure, *, lifelike: bool = False) -> Structure:
    """A smallest counter-model in which different names denote different things, as far as the
    premises allow, and from which no single fact can be dropped. `found` is the fallback.

    A `lifelike` one also keeps apart what each "some" speaks of (the rower is not the boat), and is not empty.
    """
    formulas = [*problem.premises, Not(problem.conclusion)]
    model = (
        (lifelike and _with_things_apart(problem, formulas, lifelike=True))
        or _with_things_apart(problem, formulas)
        or found
    )
    model = _without_idle_facts(model, [*formulas, *problem.axioms])
    if lifelike and not model.facts and (examples := list(instances(problem.premises))):
        fuller = _with_things_apart(problem, [*formulas, *examples], lifelike=True)
        model = _without_idle_facts(fuller, [*formulas, *examples, *problem.axioms]) if fuller else model
    return model


def instances(premises: tuple[Formula, ...]) -> Iterator[Formula]:
    """For each "all A are B", the formula that there is an A."""
    for premise in premises:
        variables, body = unbind(ForAll, premise)
        if variables and isinstance(body, Implies):
            yield bind(Exists, variables, body.left)


def _with_things_apart(problem: Problem, formulas: list[Formula], *, lifelike: bool = False) -> Structure | None:
    """Two terms share an element only if the formulas, with the other terms apart, leave no choice."""
    formulas, witnesses = _with_witnesses(formulas) if lifelike else (formulas, [])
    found = [node for formula in (*problem.premises, problem.conclusion) for node in nodes(formula)]
    ground = list(dict.fromkeys(node for node in found if isinstance(node, Func) and not free_variables(node)))
    named = sorted((t for t in ground if problem.functions[t.name][1] is Sort.INDIVIDUAL), key=lambda t: bool(t.args))
    if len(things := [*named, *witnesses]) > _MAX_KEPT_APART:
        return None
    wishes: list[list[Formula]] = [[Not(Equal(other, one)) for other in things[:at]] for at, one in enumerate(things)]
    if lifelike:
        # A name that is never a subject is of no class ("the hostel" is no key), and unlike statements differ.
        subjects = {node.args[0] for node in found if isinstance(node, Atom) and node.args}
        classes = [name for name, sorts in problem.predicates.items() if sorts == (Sort.INDIVIDUAL,)]
        statements = [term for term in ground if term.name in problem.statements][:_MAX_KEPT_APART]
        wishes.append([Not(Atom(name, (term,))) for term in named if term not in subjects for name in classes])
        wishes.append([Not(Equal(*pair)) for pair in combinations(statements, 2)])
    functions = {**problem.functions, **{each.name: ((), Sort.INDIVIDUAL) for each in witnesses}}
    model = _granting(replace(problem, functions=functions), formulas, [each for each in wishes if each])
    return model and replace(model, values={e: v for e, v in model.values.items() if e[0] in problem.functions})


def _granting(problem: Problem, formulas: list[Formula], wishes: list[list[Formula]]) -> Structure | None:
    """A model of the formulas and of as many wishes as can be had. The earlier ones count for more."""
    left, required = _SECONDS, conjoin(formulas)
    while left > 0:
        answer = ask(problem, [required, *map(conjoin, wishes)], left, core=True, model=True)
        if answer.satisfiable is not False or not any(answer.core):
            return answer.model
        left -= answer.seconds
        at = max(answer.core) - 1
        half = len(wishes[at]) // 2  # A group is halved until the wish at fault stands alone, and then that is dropped.
        wishes = [*wishes[:at], *([wishes[at][:half], wishes[at][half:]] if half else ()), *wishes[at + 1 :]]
    return None


def _with_witnesses(formulas: list[Formula]) -> tuple[list[Formula], list[Func]]:
    """Their conjuncts, with a new constant for each thing that they say there is, and those constants."""
    witnesses: list[Func] = []

    def witnessed(formula: Formula) -> Iterator[Formula]:
        match formula:
            case Exists(var, body) | Not(ForAll(var, body)) if var.sort is Sort.INDIVIDUAL:
                witnesses.append(Func(f"#{len(witnesses)}"))
                instance = substitute(body, {var.name: witnesses[-1]})
                yield from witnessed(instance if isinstance(formula, Exists) else negate(instance))
            case And(parts):
                yield from (piece for part in parts for piece in witnessed(part))
            case Not(Or(parts)):
                yield from (piece for part in parts for piece in witnessed(negate(part)))
            case Not(Implies(left, right)):
                yield from (*witnessed(left), *witnessed(negate(right)))
            case _:
                yield formula

    return [piece for formula in formulas for piece in witnessed(formula)], witnesses


def _without_idle_facts(model: Structure, formulas: list[Formula]) -> Structure:
    deadline = time.monotonic() + _SECONDS
    before = None
    concerned: dict[str, list[Formula]] = {}
    for formula in formulas:
        for name in symbols(formula):
            concerned.setdefault(name, []).append(formula)
    with suppress(TimeoutError):
        while model is not before:
            before = model
            for fact in sorted(model.facts):
                leaner = replace(model, facts=model.facts - {fact})
                with suppress(KeyError):  # Evaluation reached a function value that was never read.
                    model = leaner if all(leaner.satisfies(f, deadline) for f in concerned.get(fact[0], ())) else model
    return model
