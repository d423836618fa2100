"""Long-lived processes for work that holds the GIL and cannot be interrupted.

They are plain subprocesses, so the host's `__main__` is never imported again. A worker that outruns its time is ended
by a watchdog inside it, which works whatever the host does meanwhile, and also when the host is gone.
"""

import atexit
import faulthandler
import io
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO, TypeVar, cast

log = logging.getLogger(__name__)

R = TypeVar("R")

_MAX_IDLE = 8
_MAX_FAILED_STARTS = 5  # in a row
_PATIENCE_SECONDS = 0.05  # to wait for a busy worker, before another is started


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            bufsize=0,  # A forked host must have nothing of ours to flush.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is the host's to handle.
        )
        assert self.process.stdin
        self._requests: IO[bytes] = self.process.stdin
        self._replies: IO[bytes] = io.BufferedReader(cast(io.RawIOBase, self.process.stdout))

    def exchange(self, work: Callable[[], R], seconds: float) -> R | Exception:
        """Raises EOFError if the worker ends first."""
        request = memoryview(pickle.dumps((work, seconds)))
        try:
            while request:
                request = request[self._requests.write(request) :]
            reply: R | Exception = pickle.load(self._replies)
        except (BrokenPipeError, pickle.UnpicklingError) as error:
            raise EOFError from error
        return reply

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self._requests.close()
        self._replies.close()


class _Pool:
    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._forget()
        atexit.register(self._end_all)
        if hasattr(os, "register_at_fork"):  # A fork in mid-start would keep a dead worker's pipe open.
            os.register_at_fork(
                before=self._starting.acquire, after_in_parent=self._starting.release, after_in_child=self._after_fork
            )

    def _forget(self) -> None:
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        self._all: set[_Worker] = set()
        self.failed_starts = 0 if sys.executable and not getattr(sys, "frozen", False) else _MAX_FAILED_STARTS

    def _after_fork(self) -> None:
        """The workers stay the parent's."""
        for worker in self._all:
            worker.process.returncode = 0
        self._forget()
        self._starting.release()

    def _end_all(self) -> None:
        for worker in list(self._all):
            worker.process.kill()

    def take(self) -> _Worker:
        with suppress(queue.Empty):
            while (worker := self._idle.get(timeout=_PATIENCE_SECONDS * bool(self._all))).process.poll() is not None:
                self.drop(worker)
            return worker
        with self._starting:
            self._all.add(worker := _Worker())
        try:
            worker.exchange(os.getpid, 60)  # Starting up is not charged to the work.
        except BaseException:
            self.drop(worker)
            raise
        return worker

    def give_back(self, worker: _Worker) -> None:
        if self._idle.qsize() < _MAX_IDLE:
            self._idle.put(worker)
        else:
            self.drop(worker)

    def drop(self, worker: _Worker) -> None:
        self._all.discard(worker)
        worker.end()


@cache
def _pool() -> _Pool:
    return _Pool()


def run_within(seconds: float, work: Callable[[], R]) -> R:
    """What `work` returns or raises in a worker. Raises TimeoutError if that takes longer, or the worker dies."""
    pool = _pool()
    if pool.failed_starts >= _MAX_FAILED_STARTS:
        return work()
    try:
        worker = pool.take()
    except (OSError, EOFError) as error:
        # An embedding host may have no interpreter to start, while a lack of memory or processes passes.
        pool.failed_starts += isinstance(error, EOFError | FileNotFoundError | PermissionError)
        log.warning("%s could not be started as a worker, so the solver may outrun its time.", sys.executable)
        return work()
    pool.failed_starts = 0
    try:
        reply = worker.exchange(work, seconds)
    except BaseException as error:
        pool.drop(worker)
        if isinstance(error, EOFError):
            raise TimeoutError from None
        raise
    pool.give_back(worker)
    if isinstance(reply, Exception):
        raise reply
    return reply


def serve() -> None:
    """Do the work that comes on standard input, until the host closes it."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints is no reply.
    while True:
        try:
            work, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        faulthandler.dump_traceback_later(seconds, exit=True)  # Its thread needs no GIL.
        try:
            reply = work()
        except Exception as error:
            reply = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()
