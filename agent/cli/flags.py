"""The options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Context, Option

from ..errors import InputError
from ..runtime.options import WRITTEN, Effort, Options, Settings, Trust
from ..runtime.reading import read_text

DEFAULTS = Options()

Premises = Annotated[list[str] | None, Option("--premise", "-p", metavar="TEXT", help="A premise. Repeat for each.")]
Conclusion = Annotated[str | None, Option("--conclusion", "-c", metavar="TEXT", help="The conclusion, also of a text.")]
File = Annotated[
    Path | None, Option("--file", "-f", help="Text, CSV, TSV, JSON Lines, .xlsx or Parquet; - for standard input.")
]


def _known_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise InputError(f"--encoding does not know {name}. Usual ones are cp1252, latin-1 and utf-16.") from None
    return name


Encoding = Annotated[
    str | None, Option(metavar="NAME", callback=_known_encoding, help="Of the input file. [default: utf-8]")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write the file's rows with results: .csv, .tsv, .jsonl, .xlsx or .parquet."),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an output that exists.")]
Ray = Annotated[str | None, Option(metavar="local|ADDRESS", help="Check the rows on a Ray cluster.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Strict = Annotated[
    bool, Option("--strict", help="Exit with 1 unless every argument is valid, not circular, and without a false step.")
]
SolverTimeout = Annotated[float, Option(metavar="SECONDS", help="The solver's time for one decision.")]
Model = Annotated[
    str | None,
    Option("--model", "-m", metavar="NAME", help="A LiteLLM model string, local, or local/ID. Also NL2FOL_MODEL."),
]
ApiBase = Annotated[str | None, Option(metavar="URL", help="The address of a vLLM, Ollama or llama.cpp server.")]
Program = Annotated[Path | None, Option(help="Prompts that agent optimize compiled, or none for the written ones.")]
ModelTrust = Annotated[Trust, Option("--trust", help="A strong model outranks the grammar. auto goes by its size.")]
Timeout = Annotated[float, Option(metavar="SECONDS", help="The time for the LLM calls of one argument.")]
Workers = Annotated[int | None, Option(min=1, max=256, help="Rows at a time. [default: 16 for a hosted model, or 1]")]
Knowledge = Annotated[Path | None, Option(help="Trusted facts and rules, one a line, in English or logic.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="A folder with the data sets, in place of downloading.")]


@dataclass(frozen=True)
class Method:
    """How arguments are checked."""

    model: Model = None
    api_base: ApiBase = None
    program: Program = None
    llm: Annotated[Literal["never", "auto", "always"], Option(help="When to call the LLM.")] = DEFAULTS.llm
    method: Annotated[
        Literal["direct", "nl2fol"] | None,
        Option(help="One call to translate, or NL2FOL's steps. [default: by --trust]"),
    ] = None
    trust: ModelTrust = DEFAULTS.trust
    grammar: Annotated[bool, Option(help="Whether the grammar drafts a translation.")] = DEFAULTS.grammar
    translator: Annotated[Path | None, Option(metavar="DIR", help="A translator that agent finetune trained.")] = None
    samples: Annotated[int | None, Option(help="Candidate translations. [default: 1, or 3 if need be]")] = None
    rounds: Annotated[int, Option(help="Repairs for each candidate.")] = DEFAULTS.rounds
    max_calls: Annotated[int, Option(help="LLM calls for one argument.")] = DEFAULTS.max_calls
    max_tokens: Annotated[int | None, Option(help="The length of one reply, reasoning included.")] = None
    reasoning_effort: Annotated[Effort | None, Option(help="For a model that reasons.")] = None
    timeout: Timeout = DEFAULTS.timeout
    solver_timeout: SolverTimeout = DEFAULTS.solver_timeout
    either_or: Annotated[
        Literal["inclusive", "exclusive"] | None, Option(help="How to read “either … or”. [default: inclusive]")
    ] = None
    assumptions: Annotated[bool, Option(help="Whether word meaning may be assumed.")] = DEFAULTS.assumptions

    @property
    def program_text(self) -> str | None:
        return read_text(self.program) if self.program and str(self.program) != WRITTEN else None

    @property
    def settings(self) -> Any:
        """The options that were given, checked before any model is imported."""
        given = {name: value for name, value in vars(self).items() if name in Settings.__annotations__}
        given = {name: value for name, value in given.items() if value is not None}
        Options.of(**given)
        return given

    @property
    def arguments(self) -> dict[str, Any]:
        """For a Checker or a Pipeline."""
        return {"model": self.model, "api_base": self.api_base, "program": self.program, **self.settings}


def with_method(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags of Method, in place of its first parameter. A flag that it declares stays its own."""
    own = dict(list(inspect.signature(command).parameters.items())[1:])
    shared = {name: each for name, each in inspect.signature(Method).parameters.items() if name not in own}

    @wraps(command)
    def gathered(context: Context, **given: Any) -> None:
        command(Method(**with_program(context, {name: given.pop(name) for name in shared})), **given)

    first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Context)
    parameters = [first, *own.values(), *shared.values()]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathered


def with_program(context: Context, flags: dict[str, Any]) -> dict[str, Any]:
    """A flag that was not typed has the value with which the program, if there is one, was scored."""
    if not flags["program"]:
        return flags
    from ..models.program import load_program

    program = load_program(flags["program"])
    sources = {name: context.get_parameter_source(name) for name in flags}
    left_out = {name for name, source in sources.items() if source and source.name == "DEFAULT"}
    stored = Options.of(**program.options).model_dump(exclude_unset=True) if program else {}
    return flags | {name: value for name, value in stored.items() if name in left_out}


def cluster_limit(workers: int | None, model: str | None, api_base: str | None) -> int | None:
    """The rows at a time in a whole cluster. A served model limits them, and otherwise only the cores do."""
    from ..models.connection import default_workers, named_model

    is_served = api_base or str(named_model(model) or "local").partition("/")[0] != "local"
    return workers or (default_workers(model, api_base) if is_served else None)
