"""Text, CSV, TSV and JSON Lines, read row by row."""

import csv
import json
import re
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from ..errors import InputError

MAX_LINE_LENGTH = 1_000_000
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_MAX_LINES_ABOVE_HEADER = 30

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Record:
    """One row with the user's own columns. A bad row has a `fault`, and whatever could be read of it."""

    line: int
    cells: dict[str, Any] = field(default_factory=dict)
    fault: str | None = None

    def __getitem__(self, column: str) -> Any:
        """The cell, whatever the letter case of its column's name, or None if it is empty."""
        found = (value for name, value in self.cells.items() if _plain(name) == _plain(column))
        return next((value for value in found if value is not None and value != ""), None)

    def argument(self, column: str | None = None) -> dict[str, Any]:
        """`text`, or `premises` and `conclusion`."""
        if self.fault:
            raise InputError(self.fault)
        if column or self["conclusion"] is None or (self["text"] is not None and not self["premises"]):
            if self[column or "text"] is None:
                raise InputError(f'The row needs "{column}".' if column else _NEEDS_AN_ARGUMENT)
            return {"text": self[column or "text"]}
        premises = self["premises"] or []
        if not isinstance(premises, str | list):
            raise InputError('"premises" must be a list of strings, or a text with one on each line.')
        premises = premises.splitlines() if isinstance(premises, str) else premises
        return {"premises": premises, "conclusion": self["conclusion"]}


_NEEDS_AN_ARGUMENT = 'The row needs "text", or "premises" and "conclusion".'


@contextmanager
def opened(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file, or standard input for `-`."""
    source = sys.stdin.fileno() if str(path) == "-" else path
    try:
        with open(source, encoding="utf-8-sig", closefd=source is path) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, in a spreadsheet as “CSV UTF-8”.") from error


def read_text(path: Path) -> str:
    with opened(path) as stream:
        return stream.read(MAX_LINE_LENGTH)


def read_records(path: Path, column: str | None = None) -> Iterator[Record]:
    """The rows of a file. Without a header or braces, each line is a `text`."""
    with opened(path) as stream:
        records = _records(_lines(stream), path, column)
        if (first := next(records, None)) is None:
            raise InputError(f"{path} holds no rows.")
        yield first
        yield from records


def _lines(stream: TextIO) -> Lines:
    """Numbered lines, with one that is too long cut short."""
    number = 0
    while line := stream.readline(MAX_LINE_LENGTH + 1):
        rest, number = line, number + 1
        while len(rest) > MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = stream.readline(MAX_LINE_LENGTH + 1)
        yield number, line


def _records(lines: Lines, path: Path, column: str | None) -> Iterator[Record]:
    top = list(islice((each for each in lines if each[1].strip()), 1))
    if not top or top[0][1].lstrip().startswith("{") or path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        yield from (_json_record(number, line) for number, line in chain(top, lines) if line.strip())
        return
    top += islice(lines, _MAX_LINES_ABOVE_HEADER)
    is_table = column or path.suffix.lower() in (".csv", ".tsv")
    # In a file of sentences, "Ann can call, text, or write." must not pass for a header.
    for at, (_, line) in enumerate(top if is_table else [] if re.search(r"[.!?](?:\s|$)", top[0][1]) else top[:1]):
        if header := _header(line, [column] if column else ["text", "conclusion"]):
            yield from _table_records(chain(top[at + 1 :], lines), *header)
            return
    if is_table:
        wanted = f'"{column}"' if column else '"text", or "premises" and "conclusion"'
        raise InputError(
            f"{path} has no column {wanted}. It begins with “{top[0][1].strip()[:120]}”. "
            "Rename the column, or name it with --column."
        )
    yield from (Record(number, {"text": line.strip()}) for number, line in chain(top, lines) if line.strip())


def _json_record(number: int, line: str) -> Record:
    if len(line) > MAX_LINE_LENGTH:
        return Record(number, fault=f"The row is longer than {MAX_LINE_LENGTH:,} characters.")
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        detail = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large or deep"
        )
    else:
        if isinstance(row, dict):
            return Record(number, row)
        detail = "it is no object"
    fault = f"The row is not JSON ({detail}). The file needs one object on each line."
    return Record(number, {"unreadable": line.strip()}, fault)


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def _header(line: str, wanted: Sequence[str]) -> tuple[list[str], str] | None:
    """The column names and the separator, if one of the names is wanted."""
    if len(line) > csv.field_size_limit():
        return None
    splits = [(next(csv.reader([line], delimiter=each, skipinitialspace=True), []), each) for each in _SEPARATORS]
    fitting = [split for split in splits if set(map(_plain, split[0])) & set(map(_plain, wanted))]
    if not fitting:
        return None
    names, separator = max(fitting, key=lambda split: len(split[0]))
    return [name.strip() for name in names], separator if len(names) > 1 else _NO_SEPARATOR


def _table_records(lines: Lines, names: list[str], separator: str) -> Iterator[Record]:
    taken: list[tuple[int, str]] = []  # the lines of the current row
    returned: deque[tuple[int, str]] = deque()  # those that a stray quotation mark had swallowed

    def feed() -> Iterator[str]:
        while numbered := returned.popleft() if returned else next(lines, None):
            taken.append(numbered)
            yield numbered[1]

    keys = [
        name if name and name not in names[:at] else f"{name or 'column'} {at + 1}" for at, name in enumerate(names)
    ]
    while True:
        taken.clear()
        try:
            cells, fault = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)), None
        except StopIteration:
            return
        except csv.Error as error:
            cells, fault = [], f"A quotation mark is out of place, or a cell is too long ({error})."
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
        if any(cell.strip() for cell in cells[len(names) :]):
            fault = f"The row has {len(cells)} cells, and the header {len(names)}. Quote a cell with {separator!r}."
        if fault:
            yield Record(taken[0][0], {keys[0]: "".join(line for _, line in taken).strip()}, fault)
        elif any(cell.strip() for cell in cells) and [cell.strip() for cell in cells] != names:
            yield Record(taken[0][0], dict(zip(keys, chain(cells, [""] * len(keys)), strict=False)))
