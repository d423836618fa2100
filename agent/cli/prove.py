"""`agent prove`"""

from typing import Annotated, Literal

from typer import Option

from ..errors import InputError
from ..result import Result
from ..runtime.options import Options
from ..runtime.reading import read_records
from . import flags
from .batch import Answering, Row


def prove(
    premises: flags.Premises = None,
    conclusion: flags.Conclusion = None,
    file: flags.File = None,
    as_json: flags.AsJson = False,
    strict: flags.Strict = False,
    emit: Annotated[Literal["smt2", "tptp"] | None, Option(help="Print the problem for another prover.")] = None,
    solver_timeout: flags.SolverTimeout = flags.DEFAULTS.solver_timeout,
) -> None:
    """Decide whether a formula follows from others. No model is loaded."""
    from ..pipeline import proving

    if (file is None) == (conclusion is None) or (file and premises):
        raise InputError("Give either --conclusion with any number of --premise, or --file.")
    Options.of(solver_timeout=solver_timeout)
    given: Row = {"premises": premises or [], "conclusion": conclusion}
    if emit:
        if as_json or strict:
            raise InputError("--emit prints the problem and solves nothing, so it takes no --json or --strict.")
        _emit([record.argument() for record in read_records(file)] if file else [given], emit)
        return

    def work(row: Row) -> Result:
        return proving.prove(*_formulas(row), solver_timeout=solver_timeout)

    answering = Answering(work, as_json, strict)
    if file:
        answering.each(file)
    else:
        answering.one(given)


def _formulas(row: Row) -> tuple[list[str], str]:
    if "conclusion" not in row:
        raise InputError('The row needs "premises" and "conclusion". For English, use agent run.')
    return row.get("premises", []), row["conclusion"]


def _emit(rows: list[Row], language: str) -> None:
    from ..logic.export import to_smtlib, to_tptp
    from ..logic.problem import Problem
    from ..pipeline.proving import read_formulas

    if language == "tptp" and len(rows) > 1:
        raise InputError(f"A TPTP file holds one problem, and there are {len(rows)} rows.")
    translations = [read_formulas(*_formulas(row)) for row in rows]
    problems = [Problem.of(each.premises, each.conclusion) for each in translations]
    print("(reset)\n".join(map(to_tptp if language == "tptp" else to_smtlib, problems)), end="")
