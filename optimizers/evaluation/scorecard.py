"""Runs the systems on the suites, and holds what they scored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from typing import Literal

import jinja2
from pydantic import BaseModel, Field

from nl2fol.errors import InputError
from nl2fol.judges.wording import leaving_out
from nl2fol.result import Result
from nl2fol.runtime.batching import in_batches, own_time
from nl2fol.runtime.concurrency import in_order
from nl2fol.runtime.options import Options
from nl2fol.runtime.store import Store, digest

from ..data.rows import Row
from ..data.suites import Suite
from ..metered import ModelFailed
from .scores import Scores
from .systems import Lineup, System

Task = tuple[int, int, Row]  # the places of a suite and of one of its systems, and a row
Elsewhere = Callable[[Iterable[Task]], Iterator[Result]]


class WrongRow(BaseModel):
    text: str
    label: str
    outcome: str
    result: Result


class SuiteReport(BaseModel):
    name: str
    rows: int
    options: Options | None
    systems: dict[str, Scores]
    wrong: list[WrongRow]  # nl2fol's, the false proofs first


class Report(BaseModel):
    format: Literal["nl2fol-report"] = "nl2fol-report"
    version: int = 1
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    model: str | None
    suites: list[SuiteReport]

    def as_html(self) -> str:
        template = files(__package__).joinpath("scorecard.html").read_text("utf-8")
        return jinja2.Environment(autoescape=True).from_string(template).render(report=self)


def evaluate(
    suites: Sequence[Suite],
    lineup: Lineup,
    store: Store,
    workers: int,
    advance: Callable[[str, int, int], None],
    elsewhere: Elsewhere | None = None,
) -> Report:
    """Each result goes into `store`, and one that is there already is not worked out again."""
    reports = []
    if elsewhere:
        _fill(store, suites, lineup, elsewhere, advance)
    for suite in suites:
        systems, results = lineup.systems(suite), dict[str, list[Result]]()
        for system in systems:
            done = results.setdefault(system.name, [])
            each_of = in_batches if workers == 1 and not system.calls_llm else partial(in_order, workers=workers)
            for result in each_of(partial(judged, system, store), suite.rows):
                done.append(result)
                advance(f"{suite.name}: {system.name}", len(done), len(suite.rows))
        answers = (
            WrongRow(text=row.wording, label=label, outcome=got, result=result)
            for row, result in zip(suite.rows, results[systems[0].name], strict=True)
            for label, got in [suite.answers(row, result)]
        )
        reports.append(
            SuiteReport(
                name=suite.name,
                rows=len(suite.rows),
                options=systems[0].options,
                systems={name: Scores.of(suite, each) for name, each in results.items()},
                wrong=sorted((a for a in answers if a.label != a.outcome), key=lambda a: a.outcome != "valid"),
            )
        )
    return Report(model=lineup.connection.lm.model if lineup.connection else None, suites=reports)


def _fill(
    store: Store,
    suites: Sequence[Suite],
    lineup: Lineup,
    elsewhere: Elsewhere,
    advance: Callable[[str, int, int], None],
) -> None:
    tasks = {
        _key(system, row): (at, number, row)
        for at, suite in enumerate(suites)
        for number, system in enumerate(lineup.systems(suite))
        for row in suite.rows
    }
    pending = {key: task for key, task in tasks.items() if not store.get(key)}
    for done, (key, result) in enumerate(zip(pending, elsewhere(pending.values()), strict=True), 1):
        store.put(key, result.model_dump_json())
        advance("On the cluster", done, len(pending))


def task_runner(suites: Sequence[Suite], lineup: Lineup) -> Callable[[Task], Result]:
    systems = list(map(lineup.systems, suites))
    return lambda task: _timed(systems[task[0]][task[1]], task[2])


def _key(system: System, row: Row) -> str:
    # A row gets the same verdict with and without `explain`, so suites that share it can share the result.
    options = system.options and system.options.model_dump(exclude=None if row.needs_explaining else {"explain"})
    return digest(system.name, options, row)


def judged(system: System, store: Store, row: Row) -> Result:
    if earlier := store.get(key := _key(system, row)):
        return Result.model_validate_json(earlier)
    store.put(key, (result := _timed(system, row)).model_dump_json())
    return result


def _timed(system: System, row: Row) -> Result:
    start = own_time()
    try:
        with leaving_out():
            result = system.judge(row)
    except InputError as error:  # past a limit
        result = Result(verdict="undecided", reason=str(error))
    except ModelFailed as failure:
        raise failure.__cause__ or failure from None
    result.usage.seconds = own_time() - start
    return result
