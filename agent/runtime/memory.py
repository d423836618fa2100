"""A cache for models, which work on batches."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import TypeVar

from cachetools import LRUCache

from .batching import shared
from .forking import checking
from .watching import checkpoint

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
Batch = Callable[[Sequence[K]], list[V]]

# Tokenizers and model loading are not safe in threads, and one call already uses every core.
model_lock = threading.RLock()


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
            if missing := [item for item in items if item not in found]:
                found |= shared(recall, missing)
            if any(item not in found for item in items):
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
