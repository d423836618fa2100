"""Which row of a table is its header."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from .records import PREMISE_COLUMN, plain_name

MAX_ROWS_ABOVE = 30
Fitness = tuple[bool, int, int]


def fitness(cells: Sequence[str], below: Sequence[str], column: str | None) -> Fitness | None:
    """None if it lacks the column. A title may have that word too, but a header is as wide as what is under it."""
    names = list(map(plain_name, cells))
    wanted = {plain_name(column)} if column else {"text", "conclusion"}
    if wanted.isdisjoint(names):
        return None
    known = sum(name in wanted or bool(re.fullmatch(PREMISE_COLUMN, name)) for name in names)
    is_above_a_header = not wanted.isdisjoint(map(plain_name, below)) and list(map(plain_name, below)) != names
    return not is_above_a_header, known, len(names)


def keys_of(names: Sequence[str]) -> list[str]:
    return [
        name if name and name not in names[:at] else f"{name or 'column'} {at + 1}" for at, name in enumerate(names)
    ]


def no_header(path: Path, column: str | None, beginning: str) -> InputError:
    wanted = f'"{column}"' if column else '"text", or "premises" and "conclusion"'
    advice = "Rename the column, or name it with --column." if column != "answer" else "Rename the column."
    return InputError(f"{path} has no column {wanted}. It begins with “{beginning.strip()[:120]}”. {advice}")
