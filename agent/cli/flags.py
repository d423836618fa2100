"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Premises = Annotated[list[str] | None, Option("--premise", "-p", metavar="TEXT", help="A premise. Repeat for each.")]
Conclusion = Annotated[str | None, Option("--conclusion", "-c", metavar="TEXT", help="The conclusion.")]
File = Annotated[Path | None, Option("--file", "-f", help="JSON Lines, one argument a row; - for standard input.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 unless every argument is valid and not circular.")]
SolverTimeout = Annotated[float, Option(metavar="SECONDS", help="The solver's time for one decision.")]
Model = Annotated[
    str | None,
    Option("--model", "-m", metavar="NAME", help="A LiteLLM model string, local, or local/ID. Also NL2FOL_MODEL."),
]
ApiBase = Annotated[str | None, Option(metavar="URL", help="The address of a vLLM, Ollama or llama.cpp server.")]
Timeout = Annotated[float, Option(metavar="SECONDS", help="The time for one argument.")]
