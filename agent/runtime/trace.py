"""The record of one check, and its file format."""

import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from ..result import Result
from .batching import own_time
from .formats import read_versioned, write_whole
from .watching import checkpoint

FORMAT_VERSION = 1


class Event(BaseModel):
    seconds: float  # since the check began
    kind: str
    data: dict[str, Any]


class Trace(BaseModel):
    format: Literal["nl2fol-trace"] = "nl2fol-trace"
    version: int = FORMAT_VERSION
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    model: str | None
    input: dict[str, Any]
    options: dict[str, Any]
    events: list[Event]
    result: Result | None = None
    error: str | None = None

    def save(self, folder: Path) -> Path:
        path = folder / f"{self.created:%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:8]}.json"
        write_whole(path, self.model_dump_json(indent=1) + "\n")
        return path

    @classmethod
    def load(cls, path: Path) -> "Trace":
        return read_versioned(path, cls, "trace", FORMAT_VERSION)


class Journal:
    """Collects the events of one check, and tells `on_progress` what is being done."""

    def __init__(self, on_progress: Callable[[str], object] | None = None) -> None:
        self.events: list[Event] = []
        self.model: str | None = None  # the LLM, once one is called on
        self.activity = ""  # the last that was announced
        self._on_progress = on_progress
        self._start = own_time()

    @property
    def seconds(self) -> float:
        return round(own_time() - self._start, 3)

    def announce(self, activity: str) -> None:
        self.activity = activity
        checkpoint(activity)
        if self._on_progress:
            self._on_progress(activity)

    def record(self, kind: str, **data: object) -> None:
        checkpoint()
        self.events.append(Event(seconds=self.seconds, kind=kind, data=to_jsonable_python(data)))
