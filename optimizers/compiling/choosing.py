"""Which modules are compiled, and on which rows."""

import random
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from nl2fol.errors import InputError
from nl2fol.models.program import Prompts
from nl2fol.pipeline.plan import Plan
from nl2fol.policies.files import load as load_policy

from ..data import loaders
from ..data.rows import Row
from ..data.suites import Files
from .seeds import verified_findings
from .splits import Sizes, Splits, grouped, plain_wording, split, take
from .task import Task
from .tasks.diagnoses import Diagnosing
from .tasks.links import Judging, labelled_links
from .tasks.policies import CheckingAnswers, policy_cases
from .tasks.repairs import Repairing, planted_faults
from .tasks.verdicts import EndToEnd, Translating

_MAX_WORDS = 40
_MAX_TESTED = 60  # of the project's and the public rows, end to end
_SOUND_SHARE = 8  # one in so many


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
    """A task for each module, and the test of the whole. A policy's cases are that test themselves."""
    path, sizes, seed = Path(asked.rows), asked.sizes, asked.seed
    if asked.policy:
        cases = policy_cases(path, asked.column, asked.encoding)
        return [CheckingAnswers(plan, split(cases, sizes, seed), load_policy(asked.policy))], None
    if asked.rows.lower() == "logic":
        labels = Labels.of_logic(Files(asked.data, train=True), sizes, seed)
    elif asked.rows.lower() == "starter":
        labels = Labels.of_starter(sizes, seed)
    else:
        labels = Labels.of_own(_own_rows(path, asked), sizes, seed)
    tasks, test = _tasks(asked.modules or labels.usual_modules(plan), labels, plan, sizes, seed)
    return [_without_demos(each, start) for each in tasks], _without_demos(test, start)


def _without_demos(task: Task[Any], start: Prompts) -> Task[Any]:
    """A row that the prompts to beat have as a demo cannot score them."""
    demos = [demo for prompt in start.values() for demo in prompt.demos]
    shown = {demo.get("text") or f"{demo.get('given')} So: {demo.get('then')}" for demo in demos}
    validation, held_out = (
        [row for row in part if row.wording not in shown] or part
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


@dataclass(frozen=True)
class Labels:
    """The rows that say what is wrong with a text, and those that have a verdict."""

    types: Splits[Row] | None
    verdicts: Splits[Row] | None
    are_own: bool = False

    @classmethod
    def of_logic(cls, files: Files, sizes: Sizes, seed: int) -> Self:
        """LOGIC's held-out rows are from its dev split, which nothing was trained on."""
        rng, dev = random.Random(seed), Files(files.data).logic()
        taken = set(map(plain_wording, dev))
        train = [row for row in files.logic() if _is_short(row) and plain_wording(row) not in taken]
        sound = grouped([row for row in _textbook_rows() if not row.fallacy_type], rng)
        fallacies, unseen = grouped(train, rng), grouped(dev, rng)

        def part(size: int, source: Any) -> list[Row]:
            rows = take(sound, size // _SOUND_SHARE)[: size // _SOUND_SHARE]
            rows += take(source, size - len(rows))
            return rng.sample(rows, len(rows))

        held_out, validation = part(sizes.held_out, unseen), part(sizes.validation, fallacies)
        types = Splits(part(sizes.train, fallacies), validation, held_out, [*chain(*fallacies, *sound)])
        pairs, snli = loaders.starter(), grouped(filter(_is_short, [*files.snli(), *files.snli("fallacy")]), rng)
        return cls(types, split([*pairs, *take(snli, len(pairs) // 2)], sizes, seed))

    @classmethod
    def of_starter(cls, sizes: Sizes, seed: int) -> Self:
        rows = _textbook_rows()
        fallacies, sound = ([row for row in rows if bool(row.fallacy_type) == kind] for kind in (True, False))
        sound = random.Random(seed).sample(sound, len(fallacies) // (_SOUND_SHARE - 1))
        return cls(split([*fallacies, *sound], sizes, seed), split(loaders.starter(), sizes, seed))

    @classmethod
    def of_own(cls, rows: Sequence[Row], sizes: Sizes, seed: int) -> Self:
        """One split for all, so that no module learns from a row on which the whole is tested."""
        parts = vars(split(rows, sizes, seed)).values()

        def only(is_wanted: Callable[[Row], object], **cleared: None) -> Splits[Row] | None:
            found = Splits(*([row.model_copy(update=cleared) for row in part if is_wanted(row)] for part in parts))
            return found if found.train and found.validation and found.held_out else None

        has_types = any(row.fallacy_type for row in rows)
        types = only(lambda row: has_types and (row.fallacy_type or row.is_sound))
        # The name of a fallacy is no verdict, and nor is its lack.
        verdicts = only(
            lambda row: not (has_types and row.assessment and (row.fallacy_type or row.is_sound)),
            fallacy_type=None,
            assessment=None,
        )
        labels = cls(types, verdicts, are_own=True)
        if not (labels.types or labels.verdicts):
            raise InputError("Each split needs rows whose label is a verdict, or the name of a fallacy.")
        return labels

    def usual_modules(self, plan: Plan) -> list[str]:
        """Those that the model is asked in use. With a user's rows, only those that the rows bear on."""
        modules: list[str] = ["diagnose"] if self.types else []
        if self.verdicts and (plan.model_leads or plan.options.llm == "always"):
            return [*modules, "translate"] if self.are_own else [*modules, "translate", "judge", "repair"]
        return [*modules, "judge"] if self.verdicts else modules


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
        findings = islice(
            verified_findings(rows), sum(vars(sizes).values()) // 3 + 1
        )  # Each has about three sentences.
        return Repairing(plan, split(list(planted_faults(findings, random.Random(seed))), sizes, seed))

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
        size = min(sizes.held_out, _MAX_TESTED)
        return [*arguments[: size - size // 3], *texts[: size // 3]]
    if labels.verdicts and set(modules) == {"judge"}:
        arguments = list(chain(*vars(labels.verdicts).values()))
    return list({row.wording: row for row in (*arguments, *texts)}.values())


def _textbook_rows() -> list[Row]:
    """The project's own texts in LOGIC's style, fallacious and sound."""
    return [
        row.with_its_type() for row in loaders.own_texts(*loaders.TEXTBOOK_TEXTS) if row.assessment and _is_short(row)
    ]


def _is_short(row: Row) -> bool:
    return len(row.wording.split()) <= _MAX_WORDS
