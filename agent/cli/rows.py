"""Input rows: from flags, standard input or a JSON Lines file."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

import typer

from ..errors import InputError, ModelError
from ..result import Result
from .display import show_result
from .terminal import ExitStatus, complain, out

Row = dict[str, Any]

_FIELDS = ("text", "premises", "conclusion")
_MAX_LINE_LENGTH = 1_000_000


def read_standard_input() -> str:
    try:
        return sys.stdin.buffer.read(_MAX_LINE_LENGTH).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("Standard input is not UTF-8 text.") from error


def read_rows(path: Path) -> Iterator[tuple[int, Row | InputError]]:
    """Each row with its line number. A bad row comes as its error, so that the rest can go on."""
    source = sys.stdin.fileno() if str(path) == "-" else path
    found = False
    try:
        with open(source, encoding="utf-8-sig", closefd=source is path) as stream:
            for number, line in enumerate(_lines(stream), 1):
                if line.strip():
                    found = True
                    try:
                        yield number, _row(line)
                    except InputError as error:
                        yield number, error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if not found:
        raise InputError(f"{path} holds no rows.")


def _lines(stream: TextIO) -> Iterator[str]:
    """Lines, with one that is too long cut short."""
    while line := stream.readline(_MAX_LINE_LENGTH + 1):
        rest = line
        while len(rest) > _MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = stream.readline(_MAX_LINE_LENGTH + 1)
        yield line


def _row(line: str) -> Row:
    if len(line) > _MAX_LINE_LENGTH:
        raise InputError(f"The row is longer than {_MAX_LINE_LENGTH:,} characters.")
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        detail = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large or deep"
        )
        raise InputError(f"The row is not JSON ({detail}). The file needs one object on each line.") from error
    fields = {key.strip().lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    fields = {name: fields[name] for name in _FIELDS if fields.get(name) not in (None, "")}
    if "text" not in fields and "conclusion" not in fields:
        raise InputError('The row needs "text", or "premises" and "conclusion".')
    if not isinstance(fields.get("premises", []), list):
        raise InputError('"premises" must be a list of strings.')
    return fields


def answer(rows: Path | Row, work: Callable[[Row], Result], *, as_json: bool, strict: bool) -> None:
    """Print the result of one row, or of each row of a file, and exit with the worst status."""
    status = ExitStatus.RAN
    for count, (number, row) in enumerate(read_rows(rows) if isinstance(rows, Path) else [(0, rows)]):
        if number and not as_json:
            out.print(f"{chr(10) if count else ''}Line {number}", style="bold underline")
        try:
            if isinstance(row, InputError):
                raise row
            result = work(row)
        except (InputError, ModelError) as error:
            if not number:
                raise
            complain(f"Line {number}: {error}")
            if as_json:
                print(json.dumps({"line": number, "error": str(error)}), flush=True)
            status = max(status, ExitStatus.of(error))
            if isinstance(error, ModelError):
                break  # The next rows would fail the same way.
            continue
        if as_json:
            print(result.model_dump_json(), flush=True)
        else:
            show_result(result)
        if strict and not result.passed:
            status = max(status, ExitStatus.NOT_VALID)
    raise typer.Exit(status)
