"""Results beside the user's own columns."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..errors import InputError
from ..result import Result
from .parquet import parquet_writer
from .records import Record
from .spreadsheets import sheet_writer

FORMAT_VERSION = 1
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_TYPES = {"passed": "bool", "refuted": "bool", "fallacy_confidence": "double", "version": "int64"}  # others are text
Outcome = BaseModel | InputError
Write = Callable[[Record, Outcome], None]


@dataclass(frozen=True)
class Columns:
    """The `later` ones stand after `error` and `version`, so that the columns before them keep their places."""

    first: Mapping[str, Callable[[Any], object]]
    later: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)

    @property
    def types(self) -> dict[str, str]:
        return {f"nl2fol_{name}": _TYPES.get(name, "string") for name in (*self.first, "error", "version", *self.later)}

    def cells(self, outcome: Outcome) -> list[object]:
        if isinstance(outcome, InputError):
            return [*[None] * len(self.first), str(outcome), FORMAT_VERSION, *[None] * len(self.later)]
        first, later = ([read(outcome) for read in each.values()] for each in (self.first, self.later))
        return [*first, None, FORMAT_VERSION, *later]


_COLUMNS: dict[str, Callable[[Result], object]] = {
    "verdict": lambda r: r.verdict,
    "passed": lambda r: r.passed,
    "refuted": lambda r: r.refuted,
    "reason": lambda r: r.reason,
    "fallacy_type": lambda r: r.fallacy_type,
    "fallacy_confidence": lambda r: r.fallacy_confidence,
    "counter_example": lambda r: r.counter_example and r.counter_example.story,
    "missing_premise": lambda r: r.missing_premise and r.missing_premise.text,
    "assumptions": lambda r: "\n".join(each.reading for each in r.assumptions),
    "formulas": lambda r: "\n".join(each.formula or "" for each in [*r.premises, *filter(None, [r.conclusion])]),
    "warnings": lambda r: "\n".join(r.warnings),
}
_LATER_COLUMNS: dict[str, Callable[[Result], object]] = {
    "assessment": lambda r: r.assessment,
    "critical_question": lambda r: r.critical_question,
    "conclusion": lambda r: r.conclusion and r.conclusion.text,
    "failed_steps": lambda r: "\n".join(each.text for each in r.failed_steps),
    "follows_if": lambda r: "\n".join(each.reading for each in r.follows_if),
    "fallacy_name": lambda r: r.fallacy_name,
    "sources": lambda r: "\n".join(each.text for each in r.sources),
}
RESULT_COLUMNS = Columns(_COLUMNS, _LATER_COLUMNS)


def check_output_name(path: Path) -> None:
    if path.suffix.lower() not in (*_SEPARATORS, ".jsonl", ".xlsx", ".parquet"):
        raise InputError(f"The output must end in .csv, .tsv, .jsonl, .xlsx or .parquet, unlike {path}.")


@contextmanager
def result_file(path: Path, own: Sequence[str], columns: Columns, source: Path) -> Iterator[Write]:
    """In a text file, each row is on disk when the call that writes it returns."""
    kind, ours = path.suffix.lower(), columns.types
    names = [f"earlier_{name}" if name in ours else name for name in own]
    like = source if source.suffix.lower() == kind else None

    def texts(record: Record) -> list[str | None]:
        return [None if (value := record.cells.get(name)) is None else _as_text(value) for name in own]

    try:
        if kind == ".xlsx":
            with sheet_writer(path, [*names, *ours]) as put:
                yield lambda record, outcome: put([*texts(record), *columns.cells(outcome)])
        elif kind == ".parquet":
            with parquet_writer(path, names, ours, like) as add:
                yield lambda record, outcome: add(
                    [*(map(record.cells.get, own) if like else texts(record)), *columns.cells(outcome)]
                )
        elif kind == ".jsonl":
            with path.open("w", 1, encoding="utf-8", errors="backslashreplace", newline="") as file:
                yield lambda record, outcome: print(_json_line(record, outcome), file=file)
        else:  # Without the BOM, Excel garbles the logic symbols.
            with path.open("w", 1, encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
                table = csv.writer(file, delimiter=_SEPARATORS[kind])
                table.writerow(map(_inert, [*names, *ours]))
                yield lambda record, outcome: table.writerow(map(_inert, [*texts(record), *columns.cells(outcome)]))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. The same command resumes.") from error


def _json_line(record: Record, outcome: Outcome) -> str:
    ending = {"error": str(outcome)} if isinstance(outcome, InputError) else {"result": outcome.model_dump(mode="json")}
    own = {f"earlier_{name}" if name == "nl2fol" else name: value for name, value in record.cells.items()}
    return _as_text(own | {"nl2fol": {"version": FORMAT_VERSION, "line": record.line, **ending}})


def _as_text(value: Any) -> str:
    return (
        "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    )


def _inert(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    text = _as_text(value)
    is_number = re.fullmatch(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?%?", text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not is_number else text
