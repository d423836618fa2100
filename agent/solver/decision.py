"""What follows from what."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..logic.arithmetic import has_finite_range
from ..logic.formula import Formula, Iff, Not, Truth
from ..logic.problem import Problem
from ..logic.structure import Structure
from .allowance import charged, time_left
from .asking import Answer, ask

DEFAULT_SECONDS = 5.0
_SIDE_QUESTION_SECONDS = 1.0


class Status(StrEnum):
    VALID = "valid"
    REFUTED = "refuted"
    NEITHER = "neither"
    INCONSISTENT = "inconsistent"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Decision:
    status: Status
    core: tuple[int, ...] = ()  # the premises that suffice for the proof, refutation or contradiction
    model: Structure | None = None  # where the premises hold and the conclusion fails
    reason: str | None = None  # why the status is unknown


def decide(problem: Problem, seconds: float = DEFAULT_SECONDS) -> Decision:
    """Settle a problem within about `seconds`."""
    if problem.obstacle:
        return Decision(Status.UNKNOWN, reason=problem.obstacle)
    premises, left = problem.premises, seconds

    def assuming(*extra: Formula, model: bool = False) -> Answer:
        nonlocal left
        answer = ask(problem, [*premises, *extra], left, core=True, model=model)
        left -= answer.seconds
        return answer

    def core(answer: Answer) -> tuple[int, ...]:
        return tuple(index for index in answer.core if index < len(premises))

    def unknown(question: str) -> Decision:
        return Decision(Status.UNKNOWN, reason=f"The solver could not tell within {seconds:g} s {question}.")

    denial = assuming(Not(problem.conclusion), model=True)
    if denial.satisfiable is None:
        return unknown("whether the conclusion follows")
    if denial.satisfiable:
        model, is_finite = denial.model, all(map(has_finite_range, [*premises, Not(problem.conclusion)]))
        if model is None and is_finite:
            return unknown("whether its counter-model is sound")
        assertion = assuming(problem.conclusion)
        if assertion.satisfiable is False:
            return Decision(Status.REFUTED, core(assertion), model)
        if model is None:
            return Decision(Status.UNKNOWN, reason="A counter-model that speaks of all numbers cannot be checked.")
        return Decision(Status.NEITHER, model=model)
    alone = assuming()
    if alone.satisfiable is None:
        return unknown("whether the premises are consistent")
    return Decision(Status.VALID, core(denial)) if alone.satisfiable else Decision(Status.INCONSISTENT, core(alone))


def entails(premises: Sequence[Formula], conclusion: Formula) -> bool | None:
    """A quick side question, without evidence. None means that the solver could not tell."""
    if time_left() <= 0:
        return None
    with charged():
        problem = Problem.of(premises, conclusion)
    deniable = ask(problem, [*problem.premises, Not(problem.conclusion)], _SIDE_QUESTION_SECONDS).satisfiable
    return None if deniable is None else not deniable


def satisfiable(formulas: Sequence[Formula]) -> bool | None:
    absurd = entails(formulas, Truth(False))
    return None if absurd is None else not absurd


def equivalent(one: Formula, other: Formula) -> bool | None:
    return one == other or entails([], Iff(one, other))
