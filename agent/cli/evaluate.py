"""`agent eval`"""

from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from rich.table import Table
from typer import Argument, Option

from ..models.downloads import cache_path
from ..runtime.formats import write_whole
from ..runtime.reading import read_text
from ..runtime.store import Store, digest
from . import flags
from .terminal import notify, out, plain, progress_bar

if TYPE_CHECKING:
    from nl2fol.optimizers.evaluation.scorecard import SuiteReport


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
    workers: flags.Workers = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    html: Annotated[Path | None, Option(help="Write a report with the confusion matrix and the wrong rows.")] = None,
) -> None:
    """Measure the verdicts on labelled arguments. After an interrupt, the same command resumes."""
    settings = method.settings

    from nl2fol.optimizers.data.suites import Files, load_suite
    from nl2fol.optimizers.evaluation import scorecard
    from nl2fol.optimizers.evaluation.systems import Lineup

    from ..models.connection import Connection, connect, default_workers, named_model
    from ..models.ledger import Ledger
    from ..models.program import Program, connect_for
    from ..translators.tuned.model import TunedModel

    loaded = [load_suite(name, Files(data, split == "train"), limit, column) for name in suites]
    uses_llm = method.llm != "never" and (
        method.llm == "always" or not method.grammar or named_model(method.model) or method.program
    )
    if method.program:
        connection: Connection | None = connect_for(
            Program.load(method.program), method.program, method.model, method.api_base
        )
    else:
        connection = connect(method.model, method.api_base) if uses_llm or method.api_base else None
    prompts = method.program and read_text(method.program)
    baseline = TunedModel(classifier, "label") if classifier else None
    tuned = [each.card for each in (baseline, method.translator and TunedModel(method.translator, "translate")) if each]
    models = connection and connection.lm.model, method.api_base, prompts, tuned
    run = digest(version("nl2fol-agent"), models, settings, suites, split, limit)[:16]
    results, calls = (Store(cache_path(f"runs/{run}.{kind}")) for kind in ("results", "calls"))
    lineup = Lineup(
        connection and replace(connection, ledger=Ledger(calls)),
        method.program if connection else None,
        settings | ({} if connection else {"llm": "never"}),
        baselines,
        ablations,
        baseline,
    )
    with progress_bar() as advance:
        report = scorecard.evaluate(
            loaded,
            lineup,
            results,
            workers or (default_workers(method.model, method.api_base) if connection else 1),
            advance,
        )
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


def _show(suite: "SuiteReport", model: str | None) -> None:
    either_or = suite.options and suite.options.either_or
    out.print(plain(f"{suite.name}: {suite.rows} rows, {model or 'no LLM'}, “either … or” {either_or}", "bold"))
    table = Table("", *suite.systems, box=None, header_style="bold")
    for figure in suite.systems["nl2fol"].cells:
        table.add_row(figure, *(scores.cells.get(figure, "") for scores in suite.systems.values()))
    out.print(table)
    out.print()
