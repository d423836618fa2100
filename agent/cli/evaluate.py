"""`agent eval`"""

from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from rich.table import Table
from typer import Argument, Option

from ..models.downloads import cache_path
from ..result import Result
from ..runtime.cluster import WORKER_DIED, on_cluster
from ..runtime.formats import write_whole
from ..runtime.reading import read_text
from ..runtime.store import Store, digest
from . import flags
from .terminal import notify, out, plain, progress_bar

if TYPE_CHECKING:
    from nl2fol.optimizers.evaluation.scorecard import SuiteReport
    from nl2fol.optimizers.evaluation.systems import Lineup


@flags.with_method
def eval_command(
    method: flags.Method,
    suites: Annotated[list[str], Argument(help="starter, logic+snli, folio, …, or a file of labelled rows.")],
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
    settings = method.settings

    from nl2fol.optimizers.data.suites import Files, load_suite
    from nl2fol.optimizers.evaluation import scorecard

    from ..models.connection import default_workers
    from ..models.ledger import Ledger
    from ..translators.tuned.model import TunedModel

    loaded = [load_suite(name, Files(data, split == "train"), limit, column, encoding) for name in suites]
    line_up = partial(_lineup, method, baselines, ablations, classifier)
    lineup = line_up()
    connection, prompts = lineup.connection, method.program and read_text(method.program)
    tuned = [
        each.card
        for each in (lineup.classifier, method.translator and TunedModel(method.translator, "translate"))
        if each
    ]
    models = connection and connection.lm.model, method.api_base, prompts, tuned
    run = digest(version("nl2fol-agent"), models, settings, suites, split, limit)[:16]
    results, calls = (Store(cache_path(f"runs/{run}.{kind}")) for kind in ("results", "calls"))
    lineup = replace(lineup, connection=connection and replace(connection, ledger=Ledger(calls)))
    at_once = flags.cluster_limit(workers, method.model, method.api_base)
    lost, make_work = Result(verdict="undecided", reason=WORKER_DIED), lambda: scorecard.task_runner(loaded, line_up())
    elsewhere = partial(on_cluster, ray, make_work, limit=at_once, lost=lost) if ray else None
    workers = workers or (default_workers(method.model, method.api_base) if connection else 1)
    with progress_bar() as advance:
        report = scorecard.evaluate(loaded, lineup, results, workers, advance, elsewhere)
    if as_json:
        print(report.model_dump_json())
    else:
        for suite in report.suites:
            _show(suite, report.model)
    if not connection and (baselines or ablations):
        notify("No LLM is in use, so the baselines and ablations that need one were left out.")
    if html:
        write_whole(html, report.as_html())
    results.delete()
    calls.delete()


def _lineup(method: flags.Method, baselines: bool, ablations: bool, classifier: Path | None) -> "Lineup":
    from nl2fol.optimizers.evaluation.systems import Lineup

    from ..models.connection import Connection, connect, named_model
    from ..models.program import Program, connect_for
    from ..translators.tuned.model import TunedModel

    is_wanted = method.llm == "always" or not method.grammar or named_model(method.model)
    connection: Connection | None = None
    if method.program:
        connection = connect_for(Program.load(method.program), method.program, method.model, method.api_base)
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
    )


def _show(suite: "SuiteReport", model: str | None) -> None:
    either_or = suite.options and suite.options.either_or
    out.print(plain(f"{suite.name}: {suite.rows} rows, {model or 'no LLM'}, “either … or” {either_or}", "bold"))
    table = Table("", *suite.systems, box=None, header_style="bold")
    for figure in suite.systems["nl2fol"].cells:
        table.add_row(figure, *(scores.cells.get(figure, "") for scores in suite.systems.values()))
    out.print(table)
    out.print()
