"""Whoever waits for a check hears what it is doing, and may call it off."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

R = TypeVar("R")
_PAUSE = 0.2  # seconds


class Cancelled(BaseException):
    """It is no Exception, so that nothing on the way takes it for a fault of one step."""


@dataclass(frozen=True)
class Watcher:
    on_progress: Callable[[str], object] | None = None
    has_left: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[], R]) -> R:
        token = _watcher.set(self)
        try:
            return work()
        finally:
            _watcher.reset(token)


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(activity: str = "") -> None:
    if watcher := _watcher.get():
        if watcher.has_left.is_set():
            raise Cancelled
        if activity and watcher.on_progress:
            watcher.on_progress(activity)


def awaited(future: Future[R], seconds: float) -> R:
    """Its result, or TimeoutError."""
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and not wait([future], min(left, _PAUSE)).done:
        checkpoint()
    return future.result(0)


def pause(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        checkpoint()
        time.sleep(min(left, _PAUSE))


async def cancellably(work: Callable[[], R]) -> R:
    """On a thread, which stops at its next checkpoint if the task is cancelled."""
    watcher = Watcher()
    try:
        return await asyncio.to_thread(watcher.run, work)
    finally:
        watcher.has_left.set()
