"""Questions to cvc5. It can run for minutes past its own time limit, so it runs in a worker."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..logic.formula import Formula
from ..logic.problem import Problem
from ..logic.structure import Structure
from .allowance import charged, time_left
from .query import FINITE, MAX_MINIMISED, Query
from .workers import run_within

_GRACE_SECONDS = 0.2  # for cvc5 to stop by itself, which saves starting another worker
# Each option gets this share of the time left. The search for a finite model settles nearly
# everything; enumerating instances finds the proofs that it misses.
_STRATEGIES = ((FINITE, 0.6), ("full-saturate-quant", 1.0))


@dataclass(frozen=True)
class Answer:
    satisfiable: bool | None = None  # None if cvc5 could not tell in time
    core: tuple[int, ...] = ()
    model: Structure | None = None
    seconds: float = 0.0  # that cvc5 took


@dataclass(frozen=True)
class _Question:
    problem: Problem
    formulas: Sequence[Formula]
    wants_core: bool
    wants_model: bool

    def attempt(self, strategy: str, seconds: float) -> Answer:
        start = time.monotonic()
        query = Query(self.problem, self.formulas, strategy, seconds, with_core=self.wants_core)
        core = query.core() if query.satisfiable is False and self.wants_core else []
        model = query.model(start + seconds) if query.satisfiable and self.wants_model else None
        own = tuple(index for index in core if index < len(self.formulas))
        return Answer(query.satisfiable, own, model, time.monotonic() - start)

    def attempt_in_worker(self, strategy: str, seconds: float) -> Answer:
        if seconds <= 0:
            return Answer()
        try:
            return run_within(seconds + _GRACE_SECONDS, partial(self.attempt, strategy, seconds))
        except TimeoutError:
            return Answer(seconds=seconds + _GRACE_SECONDS)


@charged()
def ask(
    problem: Problem, formulas: Sequence[Formula], seconds: float, *, core: bool = False, model: bool = False
) -> Answer:
    """Can `formulas` and the problem's axioms all be true?"""
    if problem.obstacle:
        return Answer()
    question, seconds, spent = _Question(problem, formulas, core, model), min(seconds, time_left()), 0.0
    for strategy, share in _STRATEGIES:
        answer = question.attempt_in_worker(strategy, (seconds - spent) * share)
        spent += answer.seconds
        if 0 < len(answer.core) <= MAX_MINIMISED < len(formulas):
            narrowed = replace(question, formulas=[formulas[index] for index in answer.core])
            minimal = narrowed.attempt_in_worker(strategy, (seconds - spent) * share)
            spent += minimal.seconds
            answer = replace(answer, core=tuple(answer.core[index] for index in minimal.core) or answer.core)
        if answer.satisfiable is not None:
            break
    return replace(answer, seconds=spent)
