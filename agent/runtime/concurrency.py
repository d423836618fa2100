"""Work on several threads, with the results in the order of the input."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def in_order(work: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """Like `map`. It reads only a little ahead, so memory does not grow with the input."""
    if workers <= 1:
        yield from map(work, items)
        return
    pool, pending = ThreadPoolExecutor(workers), deque[Future[R]]()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, work, item))
            while pending and (pending[0].done() or len(pending) >= 4 * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def in_background(work: Callable[[], R]) -> Future[R]:
    """On a thread that can be left behind, so that neither a time-out nor Ctrl-C waits for it."""
    future = Future[R]()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


def side_by_side(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """All at once. A single item needs no thread."""
    others = [in_background(partial(work, item)) for item in items[1:]]
    return [*map(work, items[:1]), *(each.result() for each in others)]
