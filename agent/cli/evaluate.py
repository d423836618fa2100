"""`agent eval`"""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from rich.table import Column, Table
from typer import Argument, Option

from ..errors import InputError
from ..models.downloads import cache_path
from ..result import Result
from ..runtime.cluster import WORKER_DIED, on_cluster
from ..runtime.formats import write_whole
from ..runtime.store import Store, digest
from . import flags
from .terminal import notify, out, plain, progress_bar

if TYPE_CHECKING:
    from nl2fol.optimizers.evaluation.scorecard import SuiteReport
    from nl2fol.optimizers.evaluation.systems import Lineup


@flags.with_method
def eval_command(
    method: flags.Method,
    suites: Annotated[list[str], Argument(help="starter, folio, paper, …, or a file of labelled rows.")],
    model: Annotated[
        list[str] | None,
        Option("--model", "-m", metavar="NAME", help="A LiteLLM model string, or local. Repeat to compare models."),
    ] = None,
    data: flags.Data = None,
    split: Annotated[Literal["dev", "train"], Option(help="The part of LOGIC, SNLI, MED or FOLIO.")] = "dev",
    column: Annotated[
        str | None, Option(metavar="NAME", help="The column of your file that holds the arguments.")
    ] = None,
    limit: Annotated[int | None, Option(min=1, help="A fixed random sample of this many rows.")] = None,
    baselines: Annotated[bool, Option(help="Measure the baselines too.")] = True,
    ablations: Annotated[bool, Option("--ablations", help="Measure nl2fol without each of its parts too.")] = False,
    classifier: Annotated[
        Path | None, Option(metavar="DIR", help="One more baseline, from agent finetune --task label.")
    ] = None,
    encoding: flags.Encoding = None,
    workers: flags.Workers = None,
    ray: flags.Ray = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    html: Annotated[Path | None, Option(help="Write a report with the confusion matrix and the wrong rows.")] = None,
) -> None:
    """Measure the verdicts on labelled arguments. After an interrupt, the same command resumes."""
    first, rivals = model[0] if model else None, list(dict.fromkeys(model or ()))[1:]
    method = replace(method, model=first)
    settings = method.settings
    if rivals and (method.program_text or method.llm == "never"):
        raise InputError("To compare models, leave out --program, which is for one model, and --llm never.")

    from nl2fol.optimizers.data.suites import Files, load_suite
    from nl2fol.optimizers.evaluation import paper, scorecard

    from ..models.connection import default_workers
    from ..models.ledger import Ledger
    from ..translators.tuned.model import TunedModel

    wants_the_paper = "paper" in map(str.lower, suites)
    names = dict.fromkeys(each for name in suites for each in (paper.PUBLISHED if name.lower() == "paper" else [name]))
    loaded = [load_suite(name, Files(data, split == "train"), limit, column, encoding) for name in names]
    line_up = partial(_lineup, method, rivals, baselines, ablations, classifier)
    lineup = line_up()
    connection, prompts = lineup.connection, method.program_text or method.program
    tuned = [
        each.card
        for each in (lineup.classifier, method.translator and TunedModel(method.translator, "translate"))
        if each
    ]
    models = connection and connection.lm.model, method.api_base, prompts, tuned
    run = digest(version("nl2fol-agent"), models, settings, suites, split, limit, *rivals)[:16]
    results, calls = (Store(cache_path(f"runs/{run}.{kind}")) for kind in ("results", "calls"))
    ledger = Ledger(calls)
    for each in filter(None, (connection, *lineup.rivals)):
        each.ledger = ledger
    at_once = flags.cluster_limit(workers, method.model, method.api_base)
    lost, make_work = Result(verdict="undecided", reason=WORKER_DIED), lambda: scorecard.task_runner(loaded, line_up())
    elsewhere = partial(on_cluster, ray, make_work, limit=at_once, lost=lost) if ray else None
    workers = workers or min(default_workers(each, method.api_base) if connection else 1 for each in (first, *rivals))
    with progress_bar() as advance, closing(ledger):
        report = scorecard.evaluate(loaded, lineup, results, workers, advance, elsewhere)
    if as_json:
        print(report.model_dump_json())
    else:
        for suite in report.suites:
            _show(suite, report.model)
        for suite in (each for each in report.suites if wants_the_paper and each.name in paper.PUBLISHED):
            _show_beside_the_paper(suite, paper.beside_the_paper(suite))
    if not connection and (baselines or ablations):
        notify("No LLM is in use, so the baselines and ablations that need one were left out.")
    if html:
        write_whole(html, report.as_html())
    results.delete()
    calls.delete()


def _lineup(
    method: flags.Method, rivals: Sequence[str | None], baselines: bool, ablations: bool, classifier: Path | None
) -> "Lineup":
    from nl2fol.optimizers.evaluation.systems import Lineup

    from ..models.connection import Connection, connect, named_model
    from ..models.program import connect_for, load_program
    from ..translators.tuned.model import TunedModel

    is_wanted = method.llm == "always" or not method.grammar or named_model(method.model)
    connection: Connection | None = None
    if method.program and (program := load_program(method.program)):
        connection = connect_for(program, method.program, method.model, method.api_base)
    elif (is_wanted and method.llm != "never") or method.api_base:
        connection = connect(method.model, method.api_base)
    settings = method.settings | ({} if connection else {"llm": "never"})
    return Lineup(
        connection,
        method.program,
        settings,
        baselines,
        ablations,
        TunedModel(classifier, "label") if classifier else None,
        [connect(each, method.api_base) for each in rivals],
    )


def _show(suite: "SuiteReport", model: str | None) -> None:
    either_or = suite.options and suite.options.either_or
    out.print(plain(f"{suite.name}: {suite.rows} rows, {model or 'no LLM'}, “either … or” {either_or}", "bold"))
    table = Table("", *(Column(plain(name)) for name in suite.systems), box=None, header_style="bold")
    for figure in suite.systems["nl2fol"].cells:
        table.add_row(figure, *(scores.cells.get(figure, "") for scores in suite.systems.values()))
    out.print(table)
    out.print()


def _show_beside_the_paper(suite: "SuiteReport", rows: Iterable[tuple[str, str, Sequence[float]]]) -> None:
    out.print(f"{suite.name} beside the NL2FOL paper, where all that is not proved counts as flagged", style="bold")
    table = Table("", "System", "Accuracy", "Precision", "Recall", "F1", box=None, header_style="bold")
    for origin, system, figures in rows:
        table.add_row(origin, plain(system), *(f"{each:.2f}" for each in figures))
    out.print(table)
    out.print()
