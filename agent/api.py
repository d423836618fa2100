"""The one-call way to check an argument."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import dspy

from .errors import ModelError
from .pipeline.pipeline import Pipeline
from .result import Result
from .trace import Journal, Trace


def check(
    text: str | None = None,
    *,
    premises: Sequence[str] | None = None,
    conclusion: str | None = None,
    model: str | dspy.BaseLM | None = None,
    api_base: str | None = None,
    trace: str | Path | None = None,
    **options: Any,
) -> Result:
    """Check an argument, given as a text or as premises and a conclusion.

    `model` is a LiteLLM model string, `local`, `local/ID` or a DSPy LM. `trace` is a folder to
    write a trace to. Raises InputError for bad input, and ModelError if a model or service fails.
    """
    pipeline = Pipeline(model, api_base=api_base, **options)
    row = {"text": text, "premises": premises, "conclusion": conclusion}
    with dspy.context(lm=None):  # The host's own LM is not ours to spend.
        return run(pipeline, row, on_trace=(lambda record: record.save(Path(trace))) if trace else None)


def run(
    pipeline: Pipeline,
    row: dict[str, Any],
    on_progress: Callable[[str], object] | None = None,
    on_trace: Callable[[Trace], object] | None = None,
) -> Result:
    """Check one row. `on_trace` gets the trace even if the model fails."""
    journal = Journal(on_progress)

    def hand_over(**ending: Any) -> None:
        if on_trace:
            given = {key: value for key, value in row.items() if value}
            options = pipeline.options.model_dump()
            on_trace(Trace(model=journal.model, input=given, options=options, events=journal.events, **ending))

    try:
        result: Result = pipeline(**row, journal=journal).result
    except ModelError as error:
        hand_over(error=str(error))
        raise
    hand_over(result=result)
    return result
