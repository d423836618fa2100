"""`agent prove`"""

from typing import Annotated, Literal

from typer import Argument, Option

from ..errors import InputError
from ..logic.syntax import sequent
from ..logic.textbook import Notation
from ..result import Result
from ..runtime.options import Options
from ..runtime.reading import read_records
from . import flags
from .batch import Answering, Row, Source


def prove(
    line: Annotated[str | None, Argument(metavar="[LINE]", help="A whole problem, as in “P → Q, P ⊢ Q”.")] = None,
    premises: flags.Premises = None,
    conclusion: flags.Conclusion = None,
    file: flags.File = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    overwrite: flags.Overwrite = False,
    as_json: flags.AsJson = False,
    strict: flags.Strict = False,
    emit: Annotated[Literal["smt2", "tptp"] | None, Option(help="Print the problem for another prover.")] = None,
    notation: Annotated[Notation, Option(help="Whether Gx is a proposition (standard) or G(x) (textbook).")] = "auto",
    solver_timeout: flags.SolverTimeout = flags.DEFAULTS.solver_timeout,
) -> None:
    """Decide whether a formula follows from others. No model is loaded."""
    from ..pipeline import proving

    if [line, conclusion, file].count(None) != 2 or (file and premises):
        raise InputError("Give either --conclusion with any number of --premise, or a line with ⊢, or --file.")
    if line is not None and not sequent(line):
        raise InputError("The line needs ⊢ or ∴ before its conclusion. Or give --premise and --conclusion.")
    if output and (emit or not file):
        raise InputError("--output needs --file, and does not go with --emit.")
    Options.of(solver_timeout=solver_timeout)
    given: Row = {"premises": premises or [], "conclusion": line or conclusion}
    if emit:
        if as_json or strict:
            raise InputError("--emit prints the problem and solves nothing, so it takes no --json or --strict.")
        _emit(
            [record.argument() for record in read_records(file, encoding=encoding)] if file else [given], emit, notation
        )
        return

    def work(row: Row) -> Result:
        return proving.prove(*_formulas(row), solver_timeout=solver_timeout, notation=notation)

    answering = Answering(work, as_json, strict)
    if file and output:
        answering.into(Source(file, encoding=encoding), output, (notation, solver_timeout), overwrite=overwrite)
    elif file:
        answering.each(Source(file, encoding=encoding))
    else:
        answering.one(given)


def _formulas(row: Row) -> tuple[list[str], str]:
    if isinstance(line := row.get("text"), str) and sequent(line):
        return [], line
    if "conclusion" not in row:
        raise InputError('The row needs "premises" and "conclusion", or a line with ⊢. For English, use agent run.')
    return row.get("premises", []), row["conclusion"]


def _emit(rows: list[Row], language: str, notation: Notation) -> None:
    from ..logic.export import to_smtlib, to_tptp
    from ..logic.problem import Problem
    from ..pipeline.proving import read_formulas

    if language == "tptp" and len(rows) > 1:
        raise InputError(f"A TPTP file holds one problem, and there are {len(rows)} rows.")
    translations = [read_formulas(*_formulas(row), notation) for row in rows]
    problems = [Problem.of(each.premises, each.conclusion) for each in translations]
    print("(reset)\n".join(map(to_tptp if language == "tptp" else to_smtlib, problems)), end="")
