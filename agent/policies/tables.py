"""A table of bands and prices as provisions: one for each cell, under its row and its column."""

import re
from collections.abc import Iterator

from ..english.modifiers import has_topic
from ..english.words import as_a_clause, lemma, words
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, conjoin, disjoin
from .amounts import amounts
from .passages import Cells
from .sentences import Provision
from .simplifying import ALWAYS

_NOTHING = r"(?i)free(?: of charge)?|none|nil|no (?:charge|fee)"
_BLANK = r"[-–—]*"


def read_table(cells: Cells) -> Iterator[tuple[str, list[Provision]]]:
    """Each row in words, with its provisions. The first column and any column of bands say when a row applies."""
    header, *rows = cells or [()]
    if len(header) < 2 or not rows or any(len(row) != len(header) for row in rows):
        raise UnanalysableError("its rows and columns were not found")
    bands = [at for at in range(len(header) - 1) if all(_is_a_band(row[at]) for row in rows)][:1]
    values = [at for at in range(1, len(header)) if at not in bands]
    priced = [at for at in values if any(each.quantity.unit.is_money for row in rows for each in amounts(row[at]))]
    for row in rows:
        given = _band(header[bands[0]], row[bands[0]]) if bands else _kind(row[0], header[0])
        found = [Provision(given, f"it is in the {row[0]} {header[0].lower()}")] if bands and bands != [0] else []
        given = disjoin([given, _kind(row[0])]) if found else given  # by its size, or by its name
        for at in (each for each in values if not re.fullmatch(_BLANK, row[each])):
            is_a_case = len(priced) > 1 and at in priced and not _names_a_sum(header[at])
            own = conjoin([given, _kind(header[at]) if is_a_case else ALWAYS])
            found.append(_cell(own, header[at], row[at], is_a_case=is_a_case, is_priced=at in priced))
        yield "; ".join(f"{name}: {cell}".strip(": ") for name, cell in zip(header, row, strict=True)) + ".", found


def _names_a_sum(column: str) -> bool:
    """ "Deposit" says what an amount is, and "Express" when it holds."""
    return has_topic(lemma((words(column) or [""])[-1]), "possession")


def _is_a_band(cell: str) -> bool:
    found = amounts(cell)
    return bool(found) and all(each.quantity.is_bounded for each in found)


def _band(name: str, cell: str) -> Formula:
    if re.search(r"(?i)\bages?\b", name):
        return Atom(f"you are {cell.lower()}")
    if (counted := re.match(r"(?i)(?:number|no\.) of (\w+)", name)) and not re.search(r"\d \w+s\b", cell):
        return Atom(f"there are {cell.lower()} {counted[1].lower()}")
    return Atom(f"the {name.lower() or 'amount'} is {cell[:1].lower()}{cell[1:]}")


def _kind(name: str, column: str = "") -> Formula:
    name = re.sub(r" (?:and|&) |/", " or ", name)
    return Atom(f"the {column.lower()} is {name}" if column else f"it is {name}")


def _cell(given: Formula, column: str, cell: str, *, is_a_case: bool, is_priced: bool) -> Provision:
    lead = f"for {column}, it" if is_a_case else f"the {column.lower() or 'amount'}"
    if is_priced and re.fullmatch(_NOTHING, cell):
        return Provision(given, f"{lead} is free")
    if cell.lower().startswith("not "):
        return Provision(given, f"{column if is_a_case else lead} is {cell[4:]}", holds=False)
    if cell.lower() in ("yes", "no"):
        return Provision(given, f"it has {column.lower()}", holds=cell.lower() == "yes")
    return Provision(given, f"{lead} {'comes to' if is_a_case else 'is'} {as_a_clause(cell)}")
