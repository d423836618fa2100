"""Standard output and error that may be full or closed. Left alone, Typer and Rich exit with 1: "not valid"."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO


class OutputError(Exception):
    """It is no OSError, which would be taken for a fault of the file that is being read."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"Cannot write to standard output: {cause.strerror}.")
        self.reader_has_left = isinstance(cause, BrokenPipeError)


class _Guarded:
    def __init__(self, stream: TextIO | None, *, is_needed: bool) -> None:
        self._is_open, self._is_needed = stream is not None, is_needed
        self._stream = stream or open(os.devnull, "w")  # noqa: SIM115

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if not self._is_open and self._is_needed and text:
            raise OutputError(OSError(errno.EBADF, "it is closed"))
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except OSError as error:
            with suppress(OSError):  # Or Python would try again as it exits.
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if self._is_needed:
                raise OutputError(error) from error


def guard_streams() -> None:
    """From here on, a failed write to standard output raises OutputError, and one to standard error is ignored."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    if not isinstance(sys.stdout, _Guarded):
        sys.stdout, sys.stderr = _Guarded(sys.stdout, is_needed=True), _Guarded(sys.stderr, is_needed=False)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
