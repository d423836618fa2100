"""Excel workbooks. A user's is only read: no library can save one again without losing something of it."""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .formats import write_whole
from .headers import MAX_ROWS_ABOVE, fitness, keys_of, no_header
from .records import Record

_MAX_CELL_LENGTH = 32_767
_MAX_ROWS = 1_048_576
# Excel shows these two in the order of the reader's country, which the file does not name.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
Rows = Iterator[tuple[int, list[str]]]


class Shown(str):
    """A number, date or truth value as the sheet shows it. In another workbook it is that value again."""

    value: Any
    number_format: str


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape
    from xlfmt import format_value

    if cell.value is None or isinstance(cell.value, str):
        return re.sub(r"\r\n?", "\n", unescape(cell.value or ""))
    code = cell.number_format
    is_plain = code in ("General", "@") and not isinstance(cell.value, date)  # There, a long number keeps its digits.
    value = cell.value / timedelta(days=1) if isinstance(cell.value, timedelta) else cell.value
    shown = Shown(cell.value)
    with suppress(ValueError, TypeError, ArithmeticError):  # A format that it cannot show leaves the plain value.
        shown = shown if is_plain else Shown(format_value(value, _LOCAL_DATES.get(code, code)).strip())
    shown.value, shown.number_format = cell.value, code
    return shown


def _table(workbook: Any, path: Path, column: str | None) -> tuple[list[str], Rows]:
    """Of the first visible sheet that has the column: the names, and the rows below them."""
    beginning = ""
    for sheet in sorted(workbook.worksheets, key=lambda each: each.sheet_state != "visible"):
        sheet.reset_dimensions()
        numbered = enumerate((list(map(_text, row)) for row in sheet.iter_rows()), 1)
        rows = ((number, cells) for number, cells in numbered if any(cells))
        top = list(islice(rows, MAX_ROWS_ABOVE + 2))
        beginning = beginning or ", ".join(top[0][1] if top else ())
        scores = {
            at: fitness(cells, [row for _, row in top[at + 1 : at + 2]], column) for at, (_, cells) in enumerate(top)
        }
        if fitting := {at: score[:2] for at, score in scores.items() if score}:
            if sheet.sheet_state != "visible":
                raise InputError(f"In {path}, only the hidden sheet “{sheet.title}” has the column. Unhide it.")
            at = max(fitting, key=fitting.__getitem__)
            return [each.strip() for each in top[at][1]], chain(top[at + 1 :], rows)
    raise no_header(path, column, beginning)


def sheet_records(path: Path, column: str | None) -> Iterator[Record]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(path, read_only=True, data_only=True)
        warnings.filterwarnings("ignore", module=r"openpyxl\.worksheet")  # They are about saving it again.
        with closing(workbook):
            names, rows = _table(workbook, path, column)
            for number, cells in rows:
                keys = keys_of([*names, *[""] * (len(cells) - len(names))])
                yield Record(number, dict(zip(keys, chain(cells, [""] * len(keys)), strict=False)))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{path} is not an Excel workbook, or it is damaged or has a password.") from error


@contextmanager
def sheet_writer(path: Path, names: Sequence[str]) -> Iterator[Callable[[Sequence[object]], None]]:
    """A new workbook with one table, whose filter spans every column, so that sorting keeps each row whole."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook, rows = Workbook(), iter(range(1, _MAX_ROWS + 1))
    sheet = workbook.active
    sheet.title, sheet.freeze_panes = "Results", "A2"

    def write(cells: Sequence[object]) -> None:
        if (row := next(rows, None)) is None:
            raise InputError(f"A worksheet holds {_MAX_ROWS:,} rows. Write a .csv or .parquet file.")
        for at, value in enumerate(cells, 1):
            if isinstance(value, Shown):
                sheet.cell(row, at, value.value).number_format = value.number_format
            elif isinstance(value, str) and value:
                text = ILLEGAL_CHARACTERS_RE.sub(" ", value).encode(errors="backslashreplace").decode()
                sheet.cell(row, at, text[:_MAX_CELL_LENGTH]).data_type = "s"  # Or "=…" would be a formula.
            elif value not in (None, ""):
                sheet.cell(row, at, value)

    write(names)
    yield write
    sheet.auto_filter.ref = sheet.dimensions
    workbook.save(content := io.BytesIO())
    write_whole(path, content.getvalue())
