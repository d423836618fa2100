"""Work runs on threads, so the event loop stays free, and it ends when its client leaves."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

import anyio
from fastapi import HTTPException, Request
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from ..errors import InputError, ModelError
from ..runtime.watching import Cancelled, Watcher, checkpoint

T = TypeVar("T")
PROGRESS = "application/x-ndjson"
_CLIENT_LEFT = 499


def printable(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()


class Queue:
    def __init__(self, workers: int, waiting: int) -> None:
        self._threads, self._places = anyio.CapacityLimiter(workers), workers + waiting
        self._running: set[asyncio.Task[Any]] = set()

    async def answer(self, request: Request, work: Callable[[], T]) -> Any:
        """The result. A client that accepts PROGRESS first gets a line for each thing that is being done."""
        if not self._places:
            raise HTTPException(429, "The server is busy. Try again shortly.", {"Retry-After": "2"})
        self._places -= 1
        lines, loop = asyncio.Queue[str | None](), asyncio.get_running_loop()
        watcher = Watcher(lambda activity: loop.call_soon_threadsafe(lines.put_nowait, activity))
        task = asyncio.create_task(self._run(watcher, work))
        self._running.add(task)

        def finished(_: object) -> None:
            self._running.discard(task)
            lines.put_nowait(None)
            if not task.cancelled():
                task.exception()  # Or asyncio would log one that no client waited for.

        task.add_done_callback(finished)
        if request.headers.get("accept") == PROGRESS:
            return StreamingResponse(_with_progress(task, lines, watcher), media_type=PROGRESS)
        leaving = asyncio.ensure_future(request.receive())  # The body has been read, so this is the disconnect.
        leaving.add_done_callback(lambda _: watcher.has_left.set())
        try:
            return await task
        finally:
            leaving.cancel()

    async def _run(self, watcher: Watcher, work: Callable[[], T]) -> T:
        def started() -> T:
            try:
                checkpoint("Starting")
                return work()
            except Cancelled:
                raise HTTPException(_CLIENT_LEFT) from None

        try:
            return await anyio.to_thread.run_sync(watcher.run, started, limiter=self._threads)
        except InputError as error:
            raise HTTPException(422, printable(str(error))) from error
        except ModelError as error:
            raise HTTPException(502, printable(str(error))) from error
        finally:
            self._places += 1


async def _with_progress(
    task: asyncio.Task[Any], lines: asyncio.Queue[str | None], watcher: Watcher
) -> AsyncIterator[bytes]:
    try:
        while (activity := await lines.get()) is not None:
            yield to_json({"progress": printable(activity)}) + b"\n"
        yield to_json({"answer": await task}) + b"\n"
    except HTTPException as error:
        yield to_json({"detail": error.detail}) + b"\n"
    finally:
        watcher.has_left.set()
