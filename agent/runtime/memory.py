"""A cache for models, which work on batches."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from cachetools import LRUCache

from .forking import checking
from .watching import checkpoint

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
Batch = Callable[[Sequence[K]], list[V]]

# Tokenizers and model loading are not safe in threads, and one call already uses every core.
model_lock = threading.RLock()
_wanted: ContextVar[dict[Batch[Any, Any], list[Any]] | None] = ContextVar("wanted", default=None)


class _Deferred(BaseException):
    """A job needs what a model has not computed yet."""


def prefetch(jobs: Sequence[Callable[[], object]], rounds: int) -> None:
    """Runs each job up to its first call to a model, and makes all those calls at once, which is much faster."""
    for _ in range(rounds):
        wanted: dict[Batch[Any, Any], list[Any]] = {}
        token, waiting = _wanted.set(wanted), []
        try:
            for job in jobs:
                try:
                    job()
                except _Deferred:
                    waiting.append(job)
        finally:
            _wanted.reset(token)
        for recall, items in wanted.items():
            recall(items)
        jobs = waiting


def remembered(size: int) -> Callable[[Batch[K, V]], Batch[K, V]]:
    """The function gets only the items that it has not seen lately, and is not called if there are none."""

    def decorate(compute: Batch[K, V]) -> Batch[K, V]:
        recent: LRUCache[K, V] = LRUCache(size)
        own_lock = threading.Lock()

        def known(items: Sequence[K]) -> dict[K, V]:
            with own_lock:
                return {item: recent[item] for item in items if item in recent}

        @wraps(compute)
        @checking()
        def recall(items: Sequence[K]) -> list[V]:
            found = known(items)
            if any(item not in found for item in items):
                if (wanted := _wanted.get()) is not None:
                    wanted.setdefault(recall, []).extend(item for item in items if item not in found)
                    raise _Deferred
                with model_lock:
                    checkpoint()
                    found |= known(items)  # Another thread may have computed them meanwhile.
                    if new := [item for item in dict.fromkeys(items) if item not in found]:
                        found.update(zip(new, compute(new), strict=True))
                    with own_lock:
                        recent.update(found)
            return [found[item] for item in items]

        return recall

    return decorate
