"""A user's file as a text, or row by row."""

import csv
import json
import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .headers import MAX_ROWS_ABOVE, Fitness, fitness, keys_of, no_header
from .parquet import parquet_records
from .records import Record
from .spreadsheets import sheet_records

MAX_LINE_LENGTH = 1_000_000
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_BINARY = {".xlsx": sheet_records, ".parquet": parquet_records}

Lines = Iterator[tuple[int, str]]


@contextmanager
def opened(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """A file, or standard input for `-`."""
    source = sys.stdin.fileno() if str(path) == "-" else path
    is_usual = (encoding or "utf-8").lower().replace("_", "-") in ("utf-8", "utf8")
    try:
        with open(source, encoding="utf-8-sig" if is_usual else encoding, closefd=source is path) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        advice = (
            "Save it as UTF-8, in a spreadsheet as “CSV UTF-8”, or name its "
            "encoding with --encoding, such as cp1252 or utf-16."
        )
        raise InputError(f"{path} is not {'UTF-8' if is_usual else encoding} text. {advice}") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    with opened(path, encoding) as stream:
        return stream.read(MAX_LINE_LENGTH)


def read_records(path: Path, column: str | None = None, encoding: str | None = None) -> Iterator[Record]:
    """The rows of a file. Without a header or braces, each line is a `text`."""
    binary, state, is_empty = _BINARY.get(path.suffix.lower()), _state(path), True
    for record in binary(path, column) if binary else _text_records(path, column, encoding):
        _require_unchanged(path, state)
        is_empty = False
        yield record
    _require_unchanged(path, state)
    if is_empty:
        raise InputError(f"{path} holds no rows.")


def _state(path: Path) -> tuple[int, int] | None:
    return ((found := path.stat()).st_size, found.st_mtime_ns) if os.path.isfile(path) else None


def _require_unchanged(path: Path, state: tuple[int, int] | None) -> None:
    if state and _state(path) != state:
        raise InputError(f"{path} changed while it was being read, so the run stopped. Run the same command again.")


def _text_records(path: Path, column: str | None, encoding: str | None) -> Iterator[Record]:
    with opened(path, encoding) as stream:
        yield from _records(_lines(stream), path, column)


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
    top += islice(lines, MAX_ROWS_ABOVE)
    is_table = column or path.suffix.lower() in (".csv", ".tsv")
    # In a file of sentences, "Ann can call, text, or write." must not pass for a header.
    count = len(top) if is_table else 0 if re.search(r"[.!?](?:\s|$)", top[0][1]) else 1
    if header := _header([line for _, line in top], count, column):
        at, names, separator = header
        yield from _table_records(chain(top[at + 1 :], lines), names, separator)
    elif is_table:
        raise no_header(path, column, top[0][1])
    else:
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


def _header(lines: list[str], count: int, column: str | None) -> tuple[int, list[str], str] | None:
    """Its place among the first `count` lines, the column names and the separator."""

    def cells(line: str, separator: str) -> list[str]:
        is_short = len(line) <= csv.field_size_limit()
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) if is_short else []

    fitting: dict[tuple[int, str], Fitness] = {}
    for at, line in enumerate(lines[:count]):
        following = next((each for each in lines[at + 1 :] if each.strip(f"{_SEPARATORS} \r\n")), "")
        below = [cells(following, separator) for separator in _SEPARATORS]
        for separator in _SEPARATORS:
            if score := fitness(cells(line, separator), below, column):
                fitting[at, separator] = score
        if any(score[0] for score in fitting.values()):
            break
    if not fitting:
        return None
    at, separator = max(fitting, key=fitting.__getitem__)
    names = [name.strip() for name in cells(lines[at], separator)]
    return at, names, separator if len(names) > 1 else _NO_SEPARATOR


def _table_records(lines: Lines, names: list[str], separator: str) -> Iterator[Record]:
    taken: list[tuple[int, str]] = []  # the lines of the current row
    returned: deque[tuple[int, str]] = deque()  # those that a stray quotation mark had swallowed

    def feed() -> Iterator[str]:
        while numbered := returned.popleft() if returned else next(lines, None):
            taken.append(numbered)
            yield numbered[1]

    keys = keys_of(names)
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
            if separator in ("\t", _NO_SEPARATOR) and len(taken[0][1]) <= csv.field_size_limit():
                cells, fault = taken[0][1].rstrip("\r\n").split(separator), None  # There, quoting is not the rule.
        if any(cell.strip() for cell in cells[len(names) :]):
            fault = f"The row has {len(cells)} cells, and the header {len(names)}. Quote a cell with {separator!r}."
        if fault:
            yield Record(taken[0][0], {keys[0]: "".join(line for _, line in taken).strip()}, fault)
        elif any(cell.strip() for cell in cells) and [cell.strip() for cell in cells] != names:
            yield Record(taken[0][0], dict(zip(keys, chain(cells, [""] * len(keys)), strict=False)))
