"""A checker that says on the terminal what it is doing."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..api import Checker
from ..runtime.trace import Journal
from .terminal import progress


class WatchedChecker(Checker):
    shows_progress = True

    @property
    def workers(self) -> int:
        return self._workers

    @property
    def has_a_model(self) -> bool:
        return self._pipeline.has_a_model

    @contextmanager
    def _journal(self) -> Iterator[Journal]:
        with progress(shown=self.shows_progress) as on_progress:
            yield Journal(on_progress)
