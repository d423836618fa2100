"""Questions to cvc5. It holds the GIL and cannot be interrupted, so a hard one gets a process of its own."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..logic.formula import Formula
from ..logic.problem import Problem
from ..logic.structure import Structure
from .query import MAX_MINIMISED, Query

_IN_PROCESS_SECONDS = 0.1
_GRACE_SECONDS = 3.0  # for the process to start and to hand back its answer
# Each option gets this share of the time left. The search for a finite model settles nearly
# everything; enumerating instances finds the proofs that it misses.
_STRATEGIES = (("finite-model-find", 0.6), ("full-saturate-quant", 1.0))


@dataclass(frozen=True)
class Answer:
    satisfiable: bool | None = None  # None if cvc5 could not tell in time
    core: tuple[int, ...] = ()
    model: Structure | None = None


@dataclass(frozen=True)
class _Question:
    problem: Problem
    formulas: Sequence[Formula]
    seconds: float
    wants_core: bool
    wants_model: bool

    def attempt(self, strategy: str, solving_seconds: float, deadline: float) -> Answer:
        query = Query(self.problem, self.formulas, strategy, solving_seconds, with_core=self.wants_core)
        if query.satisfiable is False and self.wants_core:
            core = [index for index in query.core() if index < len(self.formulas)]
            if len(core) <= MAX_MINIMISED < len(self.formulas):
                narrowed = replace(self, formulas=[self.formulas[index] for index in core])
                core = [core[index] for index in narrowed.attempt(strategy, solving_seconds, deadline).core] or core
            return Answer(False, core=tuple(core))
        return Answer(
            query.satisfiable, model=query.model(deadline) if query.satisfiable and self.wants_model else None
        )


def ask(
    problem: Problem, formulas: Sequence[Formula], seconds: float, *, core: bool = False, model: bool = False
) -> Answer:
    """Can `formulas` and the problem's axioms all be true?"""
    if seconds <= 0:
        return Answer()
    question, deadline = _Question(problem, formulas, seconds, core, model), time.monotonic() + seconds
    answer = question.attempt(_STRATEGIES[0][0], min(seconds, _IN_PROCESS_SECONDS), deadline)
    left = deadline - time.monotonic()
    return answer if answer.satisfiable is not None or left <= 0 else _in_own_process(replace(question, seconds=left))


def _in_own_process(question: _Question) -> Answer:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            input=pickle.dumps(question),
            capture_output=True,
            check=True,
            timeout=question.seconds + _GRACE_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    except (OSError, subprocess.SubprocessError):
        return Answer()
    answer: Answer = pickle.loads(done.stdout)
    return answer


def serve() -> None:
    """Answer the question that the parent process has put on standard input."""
    question, answer = pickle.load(sys.stdin.buffer), Answer()
    deadline = time.monotonic() + question.seconds
    for strategy, share in _STRATEGIES:
        if answer.satisfiable is None and (left := deadline - time.monotonic()) > 0:
            answer = question.attempt(strategy, left * share, deadline)
    pickle.dump(answer, sys.stdout.buffer)
