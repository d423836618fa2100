"""What a compile will take, before any call is made."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from dspy.clients.model_metadata import model_info
from dspy.lm15 import Message, Response, Usage

from nl2fol.models.connection import Connection
from nl2fol.pipeline.plan import Plan
from nl2fol.runtime.options import Options

from .searches import Search
from .task import Task

# For one call, as measured with the written prompts. Demos add to the input.
_INPUT_TOKENS, _OUTPUT_TOKENS = 1_200, 200
_REASONING_TOKENS = {"none": 0, "minimal": 100, "low": 500, "medium": 1_500, "high": 5_000}  # guesses


@dataclass(frozen=True)
class Estimate:
    runs: int
    calls: int
    cost: float | None
    seconds: float | None  # known only for an embedded model
    least_calls: int  # to score the held-out rows twice

    @classmethod
    def of(cls, plan: Plan, teacher: Connection | None, tasks: Sequence[Task[Any]], search: Search) -> Self:
        student, options = plan.model, plan.options
        assert student
        runs = [(t, 2 * len(t.splits.held_out) + (search.runs(t) if t.splits.train else 0)) for t in tasks]
        calls = sum(task.calls * count for task, count in runs)
        taught = sum(task.calls * len(task.splits.train) for task in tasks)
        own, teachers = _price(student, options), _price(teacher, options) if teacher else 0.0
        return cls(
            runs=sum(count for _, count in runs),
            calls=round(calls),
            cost=None if own is None or teachers is None else own * calls + teachers * taught,
            seconds=sum(task.calls * task.seconds * count for task, count in runs) if student.is_embedded else None,
            least_calls=round(sum(2 * task.calls * len(task.splits.held_out) for task in tasks)),
        )


def _price(connection: Connection, options: Options) -> float | None:
    """Of one call. A model that reasons bills its thoughts as output."""
    provider, _, name = connection.lm.model.rpartition("/")
    reasons = not connection.is_embedded and model_info(provider or "openai", name).get("supports_reasoning")
    thoughts = _REASONING_TOKENS[options.reasoning_effort or ("medium" if reasons else "none")]
    usage = Usage(
        input_tokens=_INPUT_TOKENS, output_tokens=_OUTPUT_TOKENS + thoughts, cache_read_tokens=0, cache_write_tokens=0
    )
    return connection.price(Response(None, name, Message.assistant(""), "stop", usage))
