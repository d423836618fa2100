"""Finished work on disk, so that an interrupted run resumes where it stopped."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic_core import to_json

from ..errors import InputError, ModelError, Nl2folError

FORMAT_VERSION = 1


def digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts, fallback=repr)).hexdigest()


class Store:
    """Texts by key, in SQLite. Each is safe on disk once `put` returns."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        with self._guarded(InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # It holds the user's text, whoever may read the output.
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise InputError(f"{path} was written by a later nl2fol. Upgrade to go on with it.")
            self._database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT)")
            self._database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def get(self, key: str) -> str | None:
        with self._guarded():
            found = self._database.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()
        return str(found[0]) if found else None

    def put(self, key: str, value: str) -> None:
        with self._guarded():
            self._database.execute("REPLACE INTO entries VALUES (?, ?)", (key, value))

    def delete(self) -> None:
        with self._guarded():
            self._database.close()
            self._path.unlink(missing_ok=True)

    @contextmanager
    def _guarded(self, fault: type[Nl2folError] = ModelError) -> Iterator[None]:
        """A full disk must end the run, where an InputError would count as one bad row."""
        try:
            with self._lock:
                yield
        except (OSError, sqlite3.Error) as error:
            raise fault(f"Cannot keep the progress in {self._path}: {error}. The same command resumes.") from error
