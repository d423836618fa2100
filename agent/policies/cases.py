"""A case as a user gives it: the customer's facts and the chatbot's answer."""

from typing import Any, get_args

from ..errors import InputError
from ..logic.translation import MAX_TEXT_LENGTH, require_text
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


def require_a_case(facts: str, answer: str) -> None:
    require_text_within(facts, "The facts", MAX_TEXT_LENGTH)
    require_text_within(answer, "The answer", MAX_TEXT_LENGTH)
    if not answer.strip():
        raise InputError("The answer is empty.")


def require_text_within(text: object, what: str, limit: int) -> None:
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string.")
    if len(text) > limit:
        raise InputError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.")
    require_text(text, what)
