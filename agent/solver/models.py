"""The counter-model that a person is shown."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from ..logic.formula import Equal, Formula, Func, Not, Sort
from ..logic.problem import Problem
from ..logic.structure import Structure
from .query import Query

_SECONDS = 1.0
_MAX_NAMES_KEPT_APART = 40


def counter_model(problem: Problem, found: Structure) -> Structure:
    """A smallest counter-model in which different names denote different things, if the
    premises allow that, and from which no single fact can be dropped. `found` is the fallback."""
    formulas = [*problem.premises, Not(problem.conclusion)]
    model = found
    if apart := _names_apart(problem, found):
        query = Query(problem, [*formulas, *apart], time.monotonic() + _SECONDS)
        model = (query.satisfiable and query.model()) or found
    deadline = time.monotonic() + _SECONDS
    with suppress(TimeoutError):
        while (leaner := _without_a_fact(model, [*formulas, *problem.axioms], deadline)) is not model:
            model = leaner
    return model


def _names_apart(problem: Problem, model: Structure) -> list[Formula]:
    names = [name for name, signature in problem.functions.items() if signature == ((), Sort.INDIVIDUAL)]
    if len({model.values[name, ()] for name in names}) == len(names) or len(names) > _MAX_NAMES_KEPT_APART:
        return []
    return [Not(Equal(Func(one), Func(other))) for one, other in combinations(names, 2)]


def _without_a_fact(model: Structure, formulas: list[Formula], deadline: float) -> Structure:
    """One sweep that drops each fact that the formulas can do without."""
    for fact in sorted(model.facts):
        leaner = replace(model, facts=model.facts - {fact})
        with suppress(KeyError):  # Evaluation reached a function value that was never read.
            if all(leaner.satisfies(formula, deadline) for formula in formulas):
                model = leaner
    return model
