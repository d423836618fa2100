"""A case in a row of a user's file."""

from typing import Any, get_args

from ..errors import InputError
from ..runtime.records import Record, plain_name
from .findings import Finding


def read_case(record: Record, column: str = "answer") -> dict[str, Any]:
    if record.fault or record[column] is None or "facts" not in map(plain_name, record.cells):
        raise InputError(record.fault or f'The row needs "facts", which may be empty, and "{column}".')
    return {"facts": record["facts"] or "", "answer": record[column]}


def read_finding(record: Record) -> str:
    if (label := str(record["label"] or "").strip().lower()) not in get_args(Finding):
        raise InputError(f'"label" must be one of {", ".join(get_args(Finding))}.')
    return label
