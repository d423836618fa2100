"""Which row of a table is its header."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from .records import PREMISE_COLUMN, SOURCE_COLUMNS, plain_name

MAX_ROWS_ABOVE = 30
_NAME_WORDS = 3
Fitness = tuple[bool, int, int]


def fitness(cells: Sequence[str], below: Sequence[Sequence[str]], column: str | None) -> Fitness | None:
    """None if it lacks the column. `below` has the ways to split the next row. A title may have the word too."""
    names, wanted = list(map(plain_name, cells)), {plain_name(column)} if column else {"text", "conclusion"}
    wanted |= {"answer"} if not column and not set(SOURCE_COLUMNS).isdisjoint(names) else set()
    if wanted.isdisjoint(names):
        return None
    known = sum(name in wanted or bool(re.fullmatch(PREMISE_COLUMN, name)) for name in names)
    rivals = (row for each in below if not wanted.isdisjoint(row := list(map(plain_name, each))) and row != names)
    is_a_title = any(all(len(name.split()) <= _NAME_WORDS and not name.endswith(".") for name in row) for row in rivals)
    return not is_a_title, known, len(names)


def keys_of(names: Sequence[str]) -> list[str]:
    return [
        name if name and name not in names[:at] else f"{name or 'column'} {at + 1}" for at, name in enumerate(names)
    ]


def no_header(path: Path, column: str | None, beginning: str) -> InputError:
    wanted = f'"{column}"' if column else '"text", or "premises" and "conclusion"'
    advice = "Rename the column, or name it with --column." if column != "answer" else "Rename the column."
    return InputError(f"{path} has no column {wanted}. It begins with “{beginning.strip()[:120]}”. {advice}")
