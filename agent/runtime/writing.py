"""Results beside the user's own columns, as CSV or JSON Lines."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..result import Result
from .reading import Record

FORMAT_VERSION = 1
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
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
# These stand after `error` and `version`, so that the columns before them keep their places.
_LATER_COLUMNS: dict[str, Callable[[Result], object]] = {
    "assessment": lambda r: r.assessment,
    "critical_question": lambda r: r.critical_question,
    "conclusion": lambda r: r.conclusion and r.conclusion.text,
    "failed_steps": lambda r: "\n".join(each.text for each in r.failed_steps),
    "follows_if": lambda r: "\n".join(each.reading for each in r.follows_if),
}

Write = Callable[[Record, Result | InputError], None]


def check_output_name(path: Path) -> None:
    if path.suffix.lower() not in (*_SEPARATORS, ".jsonl"):
        raise InputError(f"The output must end in .csv, .tsv or .jsonl, unlike {path}.")


@contextmanager
def result_file(path: Path, columns: Iterable[str]) -> Iterator[Write]:
    """Each row is on disk when the call that writes it returns."""
    separator = _SEPARATORS.get(path.suffix.lower())
    # Without the BOM, Excel garbles the logic symbols.
    encoding = "utf-8-sig" if separator else "utf-8"
    try:
        with path.open("w", 1, encoding=encoding, errors="backslashreplace", newline="") as file:
            if not separator:
                yield lambda record, outcome: print(_json_line(record, outcome), file=file)
                return
            table, ours = (
                csv.writer(file, delimiter=separator),
                [f"nl2fol_{name}" for name in (*_COLUMNS, "error", "version", *_LATER_COLUMNS)],
            )
            own = list(columns)
            table.writerow(map(_as_text, [*(f"earlier_{name}" if name in ours else name for name in own), *ours]))
            yield lambda record, outcome: table.writerow(map(_as_text, [*map(record.cells.get, own), *_cells(outcome)]))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. The same command resumes.") from error


def _json_line(record: Record, outcome: Result | InputError) -> str:
    ending = {"result": outcome.model_dump(mode="json")} if isinstance(outcome, Result) else {"error": str(outcome)}
    own = {f"earlier_{name}" if name == "nl2fol" else name: value for name, value in record.cells.items()}
    return json.dumps(own | {"nl2fol": {"version": FORMAT_VERSION, "line": record.line, **ending}}, ensure_ascii=False)


def _cells(outcome: Result | InputError) -> list[object]:
    if isinstance(outcome, InputError):
        return [*[None] * len(_COLUMNS), str(outcome), FORMAT_VERSION, *[None] * len(_LATER_COLUMNS)]
    first, later = ([read(outcome) for read in columns.values()] for columns in (_COLUMNS, _LATER_COLUMNS))
    return [*first, None, FORMAT_VERSION, *later]


def _as_text(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    is_number = re.fullmatch(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?%?", text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not is_number else text
