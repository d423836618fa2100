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
        (lifelike and _with_things_apart(problem, [*formulas, *_minor_parts(problem)], witnesses=True))
        or _with_things_apart(problem, formulas, witnesses=lifelike)
        or _with_things_apart(problem, formulas)
        or found
    )
    model = _without_idle_facts(model, [*formulas, *problem.axioms])
    if lifelike and not model.facts and (examples := list(instances(problem.premises))):
        fuller = _with_things_apart(problem, [*formulas, *examples, *_minor_parts(problem)], witnesses=True)
        model = _without_idle_facts(fuller, [*formulas, *examples, *problem.axioms]) if fuller else model
    return model


def instances(premises: tuple[Formula, ...]) -> Iterator[Formula]:
    """For each "all A are B", the formula that there is an A."""
    for premise in premises:
        variables, body = unbind(ForAll, premise)
        if variables and isinstance(body, Implies):
            yield bind(Exists, variables, body.left)


def _minor_parts(problem: Problem) -> Iterator[Formula]:
    """A name that is never a subject is of no class ("the hostel" is no key), and unlike statements differ."""
    found = [node for formula in (*problem.premises, problem.conclusion) for node in nodes(formula)]
    subjects = {node.args[0] for node in found if isinstance(node, Atom) and node.args}
    ground = list(dict.fromkeys(node for node in found if isinstance(node, Func) and not free_variables(node)))
    classes = [name for name, sorts in problem.predicates.items() if sorts == (Sort.INDIVIDUAL,)]
    statements = [term for term in ground if term.name in problem.statements][:_MAX_KEPT_APART]
    things = [term for term in ground if problem.functions[term.name][1] is Sort.INDIVIDUAL]
    yield from (Not(Atom(name, (term,))) for term in things if term not in subjects for name in classes)
    yield from (Not(Equal(*pair)) for pair in combinations(statements, 2))
    yield from (Not(Equal(one, other)) for one in things for other in things if one.args and not other.args)


def _with_things_apart(problem: Problem, formulas: list[Formula], *, witnesses: bool = False) -> Structure | None:
    things = [Func(name) for name, signature in problem.functions.items() if signature == ((), Sort.INDIVIDUAL)]
    named = len(things)

    def witnessed(formula: Formula) -> Iterator[Formula]:
        """The formula's conjuncts, with a new constant for each thing that it says there is."""
        match formula:
            case Exists(var, body) | Not(ForAll(var, body)) if witnesses and var.sort is Sort.INDIVIDUAL:
                things.append(Func(f"#{len(things)}"))
                instance = substitute(body, {var.name: things[-1]})
                yield from witnessed(instance if isinstance(formula, Exists) else negate(instance))
            case And(parts):
                yield from (piece for part in parts for piece in witnessed(part))
            case Not(Or(parts)):
                yield from (piece for part in parts for piece in witnessed(negate(part)))
            case Not(Implies(left, right)):
                yield from (*witnessed(left), *witnessed(negate(right)))
            case _:
                yield formula

    formulas = [piece for formula in formulas for piece in witnessed(formula)]
    if len(things) > _MAX_KEPT_APART:
        return None
    equated = {
        side for f in formulas for node in nodes(f) if isinstance(node, Equal) for side in (node.left, node.right)
    }
    apart = [Not(Equal(one, other)) for one, other in combinations(things, 2) if not {one, other} <= equated]
    functions = {**problem.functions, **{thing.name: ((), Sort.INDIVIDUAL) for thing in things[named:]}}
    model = ask(replace(problem, functions=functions), [*formulas, *apart], _SECONDS, model=True).model
    return model and replace(model, values={e: v for e, v in model.values.items() if e[0] in problem.functions})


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
