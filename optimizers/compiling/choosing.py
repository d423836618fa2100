"""Which modules are compiled, and on which rows."""

import random
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from nl2fol.errors import InputError
from nl2fol.models.program import Prompts
from nl2fol.pipeline.plan import Plan
from nl2fol.policies.files import load as load_policy

from ..data import loaders
from ..data.rows import Row, letters
from ..data.suites import Files
from .labels import Labels
from .seeds import verified_findings
from .splits import Sizes, Splits, split
from .task import Task
from .tasks.diagnoses import Diagnosing
from .tasks.links import Judging, labelled_links
from .tasks.policies import CheckingAnswers, policy_cases
from .tasks.repairs import Repairing, planted_faults
from .tasks.verdicts import EndToEnd, Translating

_MAX_TESTED = 60  # of the project's and the public rows, end to end
_SPARE_ARGUMENTS = 12  # for the demos of repair, which takes one from each argument


@dataclass(frozen=True)
class Request:
    rows: str  # logic, starter, or a file
    sizes: Sizes
    seed: int
    modules: Collection[str] = ()
    data: Path | None = None
    policy: Path | None = None
    column: str | None = None
    encoding: str | None = None


def choose_tasks(plan: Plan, asked: Request, start: Prompts) -> tuple[list[Task[Any]], Task[Any] | None]:
    """A task for each module, and the test of what they have won."""
    path, sizes, seed = Path(asked.rows), asked.sizes, asked.seed
    if asked.policy:
        cases, links = policy_cases(path, asked.column, asked.encoding), split(labelled_links(), sizes, seed)
        task = CheckingAnswers(plan, split(cases, sizes, seed), load_policy(asked.policy), [*links.train, *links.spare])
        # The judge grants the links of arguments too, where the cases would not show a false one.
        return [task], Judging(plan, Splits([], [], links.held_out)) if "judge" in task.steps else None
    if asked.rows.lower() == "logic":
        labels = Labels.of_logic(Files(asked.data, train=True), sizes, seed)
    elif asked.rows.lower() == "starter":
        labels = Labels.of_starter(sizes, seed)
    else:
        labels = Labels.of_own(_own_rows(path, asked), sizes, seed)
    tasks, test = _tasks(asked.modules or labels.usual_modules(plan), labels, plan, sizes, seed)
    return [_without_demos(each, start) for each in tasks], _without_demos(test, start)


def _without_demos(task: Task[Any], start: Prompts) -> Task[Any]:
    """A row that the prompts to beat have as a demo cannot score them, and nor can the others of its group."""
    demos = [demo for prompt in start.values() for demo in prompt.demos]
    shown = {letters(demo.get("text") or f"{demo.get('given')} So: {demo.get('then')}") for demo in demos}
    rows = chain(*vars(task.splits).values())
    groups = {row.group or row.wording for row in rows if letters(row.wording) in shown}
    validation, held_out = (
        [row for row in part if (row.group or row.wording) not in groups] or part
        for part in (task.splits.validation, task.splits.held_out)
    )
    return replace(task, splits=replace(task.splits, validation=validation, held_out=held_out))


def _own_rows(path: Path, asked: Request) -> list[Row]:
    try:
        return loaders.labelled(path, column=asked.column, encoding=asked.encoding)
    except InputError:
        if _holds_cases(path, asked):
            raise InputError(f"{path} holds the cases of a policy. Name its file with --policy.") from None
        raise


def _holds_cases(path: Path, asked: Request) -> bool:
    with suppress(InputError):
        return bool(policy_cases(path, asked.column, asked.encoding))
    return False


def _tasks(
    modules: Collection[str], labels: Labels, plan: Plan, sizes: Sizes, seed: int
) -> tuple[list[Task[Any]], Task[Any]]:
    def needed(splits: Splits[Row] | None, module: str, label: str) -> Splits[Row]:
        if splits is None:
            raise InputError(f"--module {module} needs rows whose label is {label}.")
        return splits

    def repairing() -> Repairing:
        arguments = needed(labels.verdicts, "repair", "a verdict")
        rows = [row for row in chain(arguments.train, arguments.validation, arguments.spare) if row.source != "snli"]
        wanted = sum(vars(sizes).values()) // 3 + 1  # Each has about three sentences.
        findings, rng = verified_findings(rows), random.Random(seed)
        faults = split(list(planted_faults(islice(findings, wanted), rng)), sizes, seed)
        spare = planted_faults(islice(findings, _SPARE_ARGUMENTS), rng)
        return Repairing(plan, replace(faults, spare=[*faults.spare, *spare]))

    makers: dict[str, Callable[[], Task[Any]]] = {
        "diagnose": lambda: Diagnosing(plan, needed(labels.types, "diagnose", "the name of a fallacy")),
        "translate": lambda: Translating(plan, needed(labels.verdicts, "translate", "a verdict")),
        "judge": lambda: Judging(plan, split(labelled_links(), sizes, seed)),
        "repair": repairing,
    }
    tasks = [make() for name, make in makers.items() if name in modules]
    return tasks, EndToEnd(plan, Splits([], [], _rows_for_the_whole(labels, modules, sizes)))


def _rows_for_the_whole(labels: Labels, modules: Collection[str], sizes: Sizes) -> list[Row]:
    """Those that are held out. A user's rows are all used, unless a module has learnt from them."""
    arguments, texts = (each.held_out if each else [] for each in (labels.verdicts, labels.types))
    if not labels.are_own:
        if set(modules) == {"diagnose"}:  # It changes no verdict, so rows with only a verdict would test nothing.
            return texts[: _MAX_TESTED // 3]
        size = min(sizes.held_out, _MAX_TESTED)
        return [*arguments[: size - size // 3], *texts[: size // 3]]
    if labels.verdicts and set(modules) == {"judge"}:
        arguments = list(chain(*vars(labels.verdicts).values()))
    named = (row for row in texts if row.fallacy_type)  # Of a row's two labels, the more exact one is kept.
    return list({row.wording: row for row in (*texts, *arguments, *named)}.values())
