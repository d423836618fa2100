"""`agent optimize` and `agent train-types`"""

import logging
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from ..errors import InputError
from ..runtime.store import Store
from . import flags
from .optimize_display import show_outcome, show_plan
from .terminal import notify, out, plain, progress, progress_bar

Module = StrEnum("Module", ["diagnose", "translate", "judge", "repair"])


@flags.with_method
def optimize(
    method: flags.Method,
    output: Annotated[Path, Option("--output", "-o", help="Where to write the program.")] = Path("program.json"),
    optimizer: Annotated[Literal["bootstrap", "mipro", "gepa"], Option(help="DSPy's optimizer.")] = "bootstrap",
    teacher: Annotated[str | None, Option(metavar="NAME", help="A model that gives demos and reflects.")] = None,
    teacher_api_base: flags.ApiBase = None,
    rows: Annotated[str, Option(metavar="logic|starter|FILE", help="The labelled rows to compile on.")] = "logic",
    column: Annotated[str | None, Option(metavar="NAME", help="The column of your file that holds the texts.")] = None,
    policy: Annotated[Path | None, Option(metavar="FILE", help="The policy whose cases --rows holds.")] = None,
    module: Annotated[
        list[Module] | None, Option(help="Compile this one. Repeat for each. [default: those that the model is asked]")
    ] = None,
    data: flags.Data = None,
    encoding: flags.Encoding = None,
    train: Annotated[int, Option(min=2, help="Rows for the optimizer, in each module.")] = 60,
    validation: Annotated[int, Option(min=2, help="Rows that select among the candidates.")] = 32,
    held_out: Annotated[int, Option(min=2, help="Rows for the scores before and after.")] = 60,
    candidates: Annotated[int, Option(min=1, max=50, help="How widely to search.")] = 3,
    demos: Annotated[int, Option(min=1, max=12, help="Seeded demos for each step.")] = 4,
    budget_calls: Annotated[int | None, Option(min=1, help="The most LLM calls to make.")] = None,
    budget_usd: Annotated[float | None, Option(min=0, help="The most US dollars to spend.")] = None,
    seed: Annotated[int, Option(help="For the splits and the search.")] = 0,
    workers: flags.Workers = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the splits and the estimate, and stop.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Start without asking.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an output that exists.")] = False,
) -> None:
    """Compile the prompts for a model. After an interrupt, the same command resumes and repeats no call."""
    if method.llm == "never" or method.program_text is not None:
        raise InputError("A compile calls the LLM, and takes neither --llm never nor a --program other than none.")
    is_a_file = rows.lower() not in ("logic", "starter")
    if is_a_file and not Path(rows).is_file():
        raise InputError(f"--rows takes logic, starter or a file, and {rows} is none of these.")
    if (policy or column) and not is_a_file:
        raise InputError("--policy and --column need a file in --rows.")
    if policy and (module or not method.grammar):
        raise InputError("--policy compiles the steps that read its cases, so it takes no --module or --no-grammar.")
    if output.exists() and not (overwrite or dry_run):
        raise InputError(f"{output} exists. Choose another name, or add --overwrite.")
    settings = method.settings

    from nl2fol.optimizers.compiling.choosing import Request, choose_tasks
    from nl2fol.optimizers.compiling.compilation import Job
    from nl2fol.optimizers.compiling.searches import Search
    from nl2fol.optimizers.compiling.splits import Sizes

    from ..models.connection import connect, default_workers
    from ..models.ledger import Ledger
    from ..models.program import default_prompts, written_prompts
    from ..pipeline.plan import Plan
    from ..runtime.options import Options

    logging.getLogger("dspy").setLevel(logging.CRITICAL)
    student = connect(method.model, method.api_base)
    plan, sizes = Plan.of(Options.of(**settings), student), Sizes(train, validation, held_out)
    written = written_prompts(is_strong=plan.is_strong)
    start = written if method.program else default_prompts(student.lm.model, is_strong=plan.is_strong)
    asked = Request(rows, sizes, seed, module or (), data, policy, column, encoding)
    with progress() as on_progress:
        on_progress("Choosing the rows")
        tasks, test = choose_tasks(plan, asked, start)
    search = Search(optimizer, candidates, demos, seed, workers or default_workers(method.model, method.api_base))
    job = Job(plan, connect(teacher, teacher_api_base) if teacher else None, start, tasks, test, search)
    show_plan(job, estimate := job.estimate(), baseline := "uncompiled" if start == written else "shipped")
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
        program, outcome = job.run(ledger, budget_calls, budget_usd, advance)
    program.save(output)
    out.print(f"Spent {ledger.calls:,} calls" + (f" and ${ledger.cost:.2f}." if ledger.cost else "."))
    out.print(plain(f"The replies are kept in {output}.calls, so another run does not pay for them again."))
    show_outcome(outcome, output, baseline, "policy check" if policy else "run")


def train_types(
    data: flags.Data = None,
    output: Annotated[Path | None, Option("--output", "-o", help="By default, in place of the shipped one.")] = None,
    limit: Annotated[int | None, Option(min=40, help="Use this many rows from each source, for a quick trial.")] = None,
) -> None:
    """Train the small models that find an unmarked conclusion, assess an argument and name its fallacy."""
    from nl2fol.optimizers.type_training import train

    from ..judges.wording import own_weights

    with progress() as on_progress:
        figures = train(data, output or own_weights(), limit, on_progress)
    for source, each in figures.peoples_texts.items():
        out.print(
            f"{source}, by cross-validation: a balanced accuracy of {each.balanced_accuracy:.1%}, "
            f"with {each.sound_accused:.1%} of the sound texts called fallacious."
        )
    out.print(plain(f"Accuracy on LOGIC dev: {figures.type_accuracy:.1%}. Wrote {output or own_weights()}."))
