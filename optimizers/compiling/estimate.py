"""What a compile will take, before any call is made."""

from dataclasses import dataclass
from typing import Self

from dspy.clients.model_metadata import model_info
from dspy.lm15 import Message, Response, Usage

from nl2fol.models.connection import Connection
from nl2fol.pipeline.plan import Plan
from nl2fol.runtime.options import Options

# For one call, as measured with the written prompts. Demos add to the input.
_INPUT_TOKENS, _OUTPUT_TOKENS = 1_200, 200
_REASONING_TOKENS = {"none": 0, "minimal": 100, "low": 500, "medium": 1_500, "high": 5_000}  # guesses
_DIRECT_CALLS, _STEPWISE_CALLS = 3, 7
# With the grammar, a small model judges a link for about one row in ten.
_JUDGED_CALLS, _JUDGED_SECONDS, _TRANSLATED_SECONDS = 0.15, 1.0, 60


@dataclass(frozen=True)
class Estimate:
    runs: int
    calls: int
    cost: float | None
    seconds: float | None  # known only for an embedded model
    least_calls: int  # to score the held-out rows twice

    @classmethod
    def of(cls, plan: Plan, teacher: Connection | None, runs: int, *, taught: int, held_out: int) -> Self:
        """`runs` and `taught` count arguments: those of the student, and of any teacher."""
        student, options = plan.model, plan.options
        assert student
        only_judges = not plan.model_leads and options.llm != "always"
        calls = _JUDGED_CALLS if only_judges else _DIRECT_CALLS if plan.is_direct else _STEPWISE_CALLS
        own, teachers = _price(student, options), _price(teacher, options) if teacher else 0.0
        cost = None if own is None or teachers is None else calls * (own * runs + teachers * taught)
        seconds = runs * (_JUDGED_SECONDS if only_judges else _TRANSLATED_SECONDS) if student.is_embedded else None
        return cls(runs, round(runs * calls), cost, seconds, round(2 * held_out * calls))


def _price(connection: Connection, options: Options) -> float | None:
    """Of one call. A model that reasons bills its thoughts as output."""
    provider, _, name = connection.lm.model.rpartition("/")
    reasons = not connection.is_embedded and model_info(provider or "openai", name).get("supports_reasoning")
    thoughts = _REASONING_TOKENS[options.reasoning_effort or ("medium" if reasons else "none")]
    usage = Usage(
        input_tokens=_INPUT_TOKENS, output_tokens=_OUTPUT_TOKENS + thoughts, cache_read_tokens=0, cache_write_tokens=0
    )
    return connection.price(Response(None, name, Message.assistant(""), "stop", usage))
