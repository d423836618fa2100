"""Rows take turns on one thread, and wait for each other at a model. It reads many texts at once much faster."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")
R = TypeVar("R")
Model = Callable[[Sequence[Any]], list[Any]]
FIRST_WINDOW, _MAX_WINDOW = 8, 64  # rows
_SECONDS = 20  # that a window should take, since its results come together


class _Row(greenlet):  # type: ignore[misc]
    def __init__(self, work: Callable[[], object]) -> None:
        super().__init__()
        self.gr_context = copy_context()
        self.work, self.outcome = work, Future[Any]()
        self.model: Model | None = None  # that it waits for
        self.items: Sequence[Any] = ()
        self.idle_seconds = 0.0

    def run(self) -> None:
        try:
            self.outcome.set_result(self.work())
        except Exception as error:
            self.outcome.set_exception(error)


def in_batches(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`. Only one row runs at a time, so each has the solver and its time limits to itself."""
    rest, size = iter(items), FIRST_WINDOW
    while rows := [_Row(partial(work, item)) for item in islice(rest, size)]:
        start = time.monotonic()
        try:
            _finish(rows)
        finally:
            for row in filter(None, rows):  # those that were begun and have not ended
                row.throw()
        size = min(_MAX_WINDOW, 1 + int(size * _SECONDS / (time.monotonic() - start + 0.001)))
        yield from (row.outcome.result() for row in rows)


def shared(model: Model, items: Sequence[Any]) -> dict[Any, Any]:
    """The model's answers, from one call for all the rows that wait for it. Outside a batch there are none."""
    row = getcurrent()
    if not (isinstance(row, _Row) and row.parent is not None):
        return {}
    row.model, row.items, start = model, items, time.monotonic()
    answers: dict[Any, Any] = row.parent.switch()
    row.idle_seconds += time.monotonic() - start
    return answers


def own_time() -> float:
    """A clock that stands still while other rows have their turn."""
    row = getcurrent()
    return time.monotonic() - (row.idle_seconds if isinstance(row, _Row) else 0)


def _finish(rows: list[_Row]) -> None:
    """Until all have ended, but for those after one that has failed."""
    ready, answers = rows, dict[Any, Any]()
    while True:
        for row in ready:
            row.switch(*[answers] * bool(row))
            if row.dead and row.outcome.exception():
                rows = rows[: rows.index(row)]
                break
        if not (wanted := Counter(row.model for row in rows if row and row.model)):
            return
        model = wanted.most_common(1)[0][0]
        ready, answers = [row for row in rows if row and row.model is model], {}
        items, start = [item for row in ready for item in row.items], time.monotonic()
        with suppress(Exception):  # Then each row asks alone, and reports its own error.
            answers = dict(zip(items, model(items), strict=True))
        for row in ready:
            row.idle_seconds -= (time.monotonic() - start) / len(ready)
