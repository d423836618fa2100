"""One allowance of time for many small questions, so that their number cannot outrun a limit either."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Allowance:
    left: float  # in seconds. Only posing and solving use them up, and not, say, loading a model.


_current: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[Allowance]:
    """All the questions within share this time. Once it is up, cvc5 "cannot tell"."""
    token = _current.set(allowance := Allowance(seconds))
    try:
        yield allowance
    finally:
        _current.reset(token)


def time_left() -> float:
    return allowance.left if (allowance := _current.get()) else float("inf")


@contextmanager
def charged() -> Iterator[None]:
    start = time.monotonic()
    yield
    if allowance := _current.get():
        allowance.left -= time.monotonic() - start
