"""One row of a user's file, and the columns in which it holds an argument."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError

_NEEDS_AN_ARGUMENT = 'The row needs "text", or "premises" and "conclusion".'
SOURCE_COLUMNS = ("question", "context")
PREMISE_COLUMN = r"premises?(?: ?#? ?(\d+))?|p(\d+)"


def plain_name(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


@dataclass(frozen=True)
class Record:
    """One row with the user's own columns. A bad row has a `fault`, and whatever could be read of it."""

    line: int
    cells: dict[str, Any] = field(default_factory=dict)
    fault: str | None = None

    def __getitem__(self, column: str) -> Any:
        """The cell, whatever the letter case of its column's name, or None if it is empty."""
        found = (value for name, value in self.cells.items() if plain_name(name) == plain_name(column))
        return next((value for value in found if value is not None and value != ""), None)

    def argument(self, column: str | None = None) -> dict[str, Any]:
        """`text`, with any `question` and `context`, or else `premises` and `conclusion`."""
        if self.fault:
            raise InputError(self.fault)
        cells = self._premise_cells()
        sources = {name: self[name] for name in SOURCE_COLUMNS if name != plain_name(column or "")}
        sources = {name: each for name, each in sources.items() if each is not None}
        if sources and not column and self["text"] is None and self["answer"] is not None:
            column = "answer"
        if column or self["conclusion"] is None or (self["text"] is not None and not cells):
            if self[column or "text"] is None:
                raise InputError(f'The row needs "{column}".' if column else _NEEDS_AN_ARGUMENT)
            text = self[column or "text"]
            is_a_figure = sources and isinstance(text, int | float) and not isinstance(text, bool)
            return {"text": str(text) if is_a_figure else text, **sources}
        if not all(isinstance(each, str | list) for each in cells):
            raise InputError('"premises" must be a list of strings, or a text with one on each line.')
        premises = [premise for each in cells for premise in (each.splitlines() if isinstance(each, str) else each)]
        return {"premises": premises, "conclusion": self["conclusion"]}

    def _premise_cells(self) -> list[Any]:
        """That of `premises`, or else those of `Premise`, `Premise 1`, `P2` and so on, by their numbers."""
        if self["premises"]:
            return [self["premises"]]
        named = ((re.fullmatch(PREMISE_COLUMN, plain_name(name)), value) for name, value in self.cells.items() if value)
        numbered = [(int(found[1] or found[2] or 0), value) for found, value in named if found]
        return [value for _, value in sorted(numbered, key=lambda each: each[0])]
