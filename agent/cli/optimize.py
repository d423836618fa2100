"""`agent optimize` and `agent train-types`"""

import logging
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from ..errors import InputError
from ..runtime.store import Store
from . import flags
from .terminal import notify, out, plain, progress, progress_bar

if TYPE_CHECKING:
    from nl2fol.optimizers.compiling.comparison import HeldOutScores
    from nl2fol.optimizers.compiling.estimate import Estimate


@flags.with_method
def optimize(
    method: flags.Method,
    output: Annotated[Path, Option("--output", "-o", help="Where to write the program.")] = Path("program.json"),
    optimizer: Annotated[Literal["bootstrap", "mipro", "gepa"], Option(help="DSPy's optimizer.")] = "bootstrap",
    teacher: Annotated[str | None, Option(metavar="NAME", help="A model that gives demos and reflects.")] = None,
    teacher_api_base: flags.ApiBase = None,
    rows: Annotated[str, Option(metavar="logic|starter|FILE", help="The arguments to compile against.")] = "logic",
    data: flags.Data = None,
    encoding: flags.Encoding = None,
    train: Annotated[int, Option(min=2, help="Rows for demos and reflection.")] = 60,
    validation: Annotated[int, Option(min=2, help="Rows that select among the candidates.")] = 32,
    held_out: Annotated[int, Option(min=2, help="Rows for the scores before and after.")] = 60,
    candidates: Annotated[int, Option(min=1, max=50, help="How widely to search.")] = 3,
    demos: Annotated[int, Option(min=1, max=12, help="Seeded demos for each step.")] = 4,
    budget_calls: Annotated[int | None, Option(min=1, help="The most LLM calls to make.")] = None,
    budget_usd: Annotated[float | None, Option(min=0, help="The most US dollars to spend.")] = None,
    seed: Annotated[int, Option(help="For the splits and the search.")] = 0,
    workers: flags.Workers = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the estimate, and stop.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Start without asking.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an output that exists.")] = False,
) -> None:
    """Compile the prompts for a model. After an interrupt, the same command resumes and repeats no call."""
    model, api_base, settings = method.model, method.api_base, {**method.settings, "explain": False}
    if method.llm == "never" or method.program:
        raise InputError(
            "A compile starts from the written prompts and calls the LLM, so it takes no --program or --llm never."
        )
    if rows.lower() not in ("logic", "starter") and not Path(rows).is_file():
        raise InputError(f"--rows takes logic, starter or a file, and {rows} is none of these.")
    if output.exists() and not (overwrite or dry_run):
        raise InputError(f"{output} exists. Choose another name, or add --overwrite.")

    from nl2fol.optimizers.compiling import splits
    from nl2fol.optimizers.compiling.compilation import Job
    from nl2fol.optimizers.compiling.searches import Search
    from nl2fol.optimizers.data.suites import Files, load_suite

    from ..models.connection import connect, default_workers
    from ..models.ledger import Ledger

    logging.getLogger("dspy").setLevel(logging.CRITICAL)
    files, sizes = Files(data, train=True), splits.Sizes(train, validation, held_out)
    with progress() as on_progress:
        on_progress("Choosing the rows")
        is_default = rows.lower() == "logic"
        chosen = (
            splits.logic_splits(files, sizes, seed)
            if is_default
            else splits.own_splits(load_suite(rows, files, encoding=encoding).rows, sizes, seed)
        )
    search = Search(optimizer, candidates, demos, seed, workers or default_workers(model, api_base))
    job = Job(
        connect(model, api_base), connect(teacher, teacher_api_base) if teacher else None, settings, chosen, search
    )
    estimate = job.estimate()
    out.print(plain(f"{optimizer} for {job.student.lm.model}. {_estimate(estimate)}"))
    if budget_usd is not None and estimate.cost is None:
        raise InputError("The model's price is not known, so --budget-usd cannot be kept. Use --budget-calls.")
    if budget_calls and budget_calls < estimate.least_calls:
        notify(
            f"Scoring the held-out rows alone may take {estimate.least_calls:,} calls. Consider a smaller --held-out."
        )
    if dry_run or (sys.stdin.isatty() and not yes and not typer.confirm("Start?", default=True)):
        return
    ledger = Ledger(Store(output.with_name(f"{output.name}.calls")))
    with progress_bar() as advance:
        program, scores = job.run(ledger, budget_calls, budget_usd, advance)
    program.save(output)
    out.print(f"Spent {ledger.calls:,} calls" + (f" and ${ledger.cost:.2f}." if ledger.cost else "."))
    _show(scores, output)


def _estimate(estimate: "Estimate") -> str:
    cost = "an unknown price" if estimate.cost is None else f"${estimate.cost:.2f}"
    time = f"{estimate.seconds / 60:.0f} minutes on two cores" if estimate.seconds else cost
    return f"Estimate: {estimate.runs:,} checks, {estimate.calls:,} calls, {time}."


def _show(scores: "HeldOutScores", output: Path) -> None:
    if scores.search_was_cut:
        out.print("The budget ended the search early. The best candidate until then was kept.")
    if scores.failed_proposals:
        out.print(f"{scores.failed_proposals} proposals for new instructions were empty or cut off.")
    for change in scores.changes:
        out.print(
            plain(
                f"The {change.step} step has {change.demos} new demos"
                + (f", and says: {change.instructions}" if change.instructions else ".")
            )
        )
    for flip in scores.flips:
        out.print(plain(f"  {flip.before} → {flip.after}, labelled {flip.label}: {textwrap.shorten(flip.text, 110)}"))
    out.print(
        f"On {scores.rows} held-out rows, of which {scores.reached} reach the LLM, "
        f"before and after, with the paired difference and its 95% interval:"
    )
    for name, each in (("Metric", scores.metric), ("Accuracy", scores.accuracy)):
        low, high = (100 * bound for bound in each.interval)
        difference = f"{100 * (each.after - each.before):+.1f} ({low:+.1f} to {high:+.1f})"
        out.print(f"  {name:14}{100 * each.before:5.1f} → {100 * each.after:5.1f}  {difference}")
    out.print(f"  {'False proofs':14}{scores.false_proofs[0]:5} → {scores.false_proofs[1]:5}")
    if scores.is_a_gain:
        out.print(plain(f"That is a gain. Use it with: agent run --program {output}"))
    elif scores.changes:
        out.print(plain(f"That is no proven gain, so keep the written prompts. {output} is there to look at."))
    else:
        out.print(plain(f"No candidate beat the written prompts beyond noise, so {output} holds those."))
    if scores.are_too_few:
        out.print("These rows are too few to tell a gain from chance, unless it is very large.")


def train_types(
    data: flags.Data = None,
    output: Annotated[Path | None, Option("--output", "-o", help="By default, in place of the shipped one.")] = None,
    limit: Annotated[int | None, Option(min=40, help="Use this many rows from each source, for a quick trial.")] = None,
) -> None:
    """Train the small models that find an unmarked conclusion, assess an argument and name its fallacy."""
    from nl2fol.optimizers.type_training import train

    from ..knowledge.wording import own_weights

    with progress() as on_progress:
        figures = train(data, output or own_weights(), limit, on_progress)
    if figures.assessment_accuracy is not None:
        out.print(
            f"Balanced accuracy on CoCoLoFa, by leave-one-out cross-validation: {figures.assessment_accuracy:.1%}."
        )
    out.print(plain(f"Accuracy on LOGIC dev: {figures.type_accuracy:.1%}. Wrote {output or own_weights()}."))
