"""A forked child gets its parent's locks, but none of the threads that would release them."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import ModelError

ADVICE = 'Fork before the first check, or use the start method "spawn" or "forkserver".'

_at_work: dict[object, int] = {}  # for each piece of work, its thread
_has_checked = _was_forked_in_mid_check = False


@contextmanager
def checking() -> Iterator[None]:
    """Marks work that may hold a lock, ours or a library's. Raises ModelError in a child where that work would hang."""
    global _has_checked
    if _was_forked_in_mid_check:
        raise ModelError(f"This process was forked while another thread was checking, so a check would hang. {ADVICE}")
    _has_checked, _at_work[work := object()] = True, threading.get_ident()
    try:
        yield
    finally:
        del _at_work[work]


def _after_fork() -> None:
    global _was_forked_in_mid_check
    _was_forked_in_mid_check |= bool(set(_at_work.values()) - {threading.get_ident()})
    if _has_checked and not _was_forked_in_mid_check and (torch := sys.modules.get("torch")):
        torch.set_num_threads(1)  # OpenMP would wait for the parent's threads.


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
