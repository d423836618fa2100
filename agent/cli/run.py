"""`agent run`"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..errors import InputError
from ..options import Options
from ..result import Result
from ..trace import Trace
from . import flags
from .rows import Row, answer, read_standard_input
from .terminal import notify, progress

_DEFAULTS = Options()
_TRACE_FOLDER = Path("traces")


def run(
    text: Annotated[str | None, Argument(help="The argument. Without it, standard input is read.")] = None,
    premises: flags.Premises = None,
    conclusion: flags.Conclusion = None,
    file: flags.File = None,
    as_json: flags.AsJson = False,
    strict: flags.Strict = False,
    model: flags.Model = None,
    api_base: flags.ApiBase = None,
    llm: Annotated[Literal["never", "auto", "always"], Option(help="When to call the LLM.")] = _DEFAULTS.llm,
    grammar: Annotated[bool, Option(help="Whether the grammar drafts a translation.")] = _DEFAULTS.grammar,
    samples: Annotated[int | None, Option(help="Candidate translations. [default: 3, or 1 for local]")] = None,
    rounds: Annotated[int, Option(help="Repairs for each candidate.")] = _DEFAULTS.rounds,
    max_calls: Annotated[int, Option(help="LLM calls for one argument.")] = _DEFAULTS.max_calls,
    timeout: flags.Timeout = _DEFAULTS.timeout,
    solver_timeout: flags.SolverTimeout = _DEFAULTS.solver_timeout,
    either_or: Annotated[
        Literal["inclusive", "exclusive"], Option(help="How to read “either … or”.")
    ] = _DEFAULTS.either_or,
    assumptions: Annotated[bool, Option(help="Whether word meaning may be assumed.")] = _DEFAULTS.assumptions,
    trace: Annotated[bool, Option("--trace", help="Write every step to traces/.")] = False,
) -> None:
    """Check an English argument."""
    rows = _input(text, premises, conclusion, file)

    from .. import api
    from ..pipeline.pipeline import Pipeline

    pipeline = Pipeline(
        model,
        api_base=api_base,
        llm=llm,
        grammar=grammar,
        samples=samples,
        rounds=rounds,
        max_calls=max_calls,
        timeout=timeout,
        solver_timeout=solver_timeout,
        either_or=either_or,
        assumptions=assumptions,
    )

    def work(row: Row) -> Result:
        with progress() as on_progress:
            return api.run(pipeline, row, on_progress, _save if trace else None)

    answer(rows, work, as_json=as_json, strict=strict)


def _input(text: str | None, premises: list[str] | None, conclusion: str | None, file: Path | None) -> Path | Row:
    is_split = bool(premises) or conclusion is not None
    if (text is not None) + is_split + (file is not None) > 1:
        raise InputError("Give only one of a text, --premise with --conclusion, and --file.")
    if file:
        return file
    if is_split:
        if conclusion is None:
            raise InputError("--premise needs --conclusion.")
        return {"premises": premises, "conclusion": conclusion}
    if text is None and sys.stdin.isatty():
        raise InputError('Give an argument to check, as in: agent run "All cats purr. Tom is a cat. So Tom purrs."')
    return {"text": read_standard_input() if text in (None, "-") else text}


def _save(trace: Trace) -> None:
    try:
        notify(f"Trace: {trace.save(_TRACE_FOLDER)}")
    except InputError as error:  # The result is still worth printing.
        notify(str(error))
