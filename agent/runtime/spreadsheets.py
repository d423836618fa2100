"""Excel workbooks, read row by row and written back with further columns."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .formats import write_whole
from .headers import MAX_ROWS_ABOVE, fitness, keys_of, no_header
from .records import Record

_MAX_CELL_LENGTH = 32_767
_MAX_ROWS = 1_048_576
Rows = Iterator[tuple[int, list[str]]]


def _loaded(path: Path, **options: bool) -> Any:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(path, **options)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{path} is not an Excel workbook, or it is damaged or has a password.") from error


def _table(workbook: Any, path: Path, column: str | None) -> tuple[int, int, list[str], Rows]:
    """The first sheet that has the column: its place, the header's row, the names, and the rows below."""
    beginning = ""
    for place, sheet in enumerate(workbook.worksheets):
        sheet.reset_dimensions()
        numbered = enumerate(sheet.iter_rows(values_only=True), 1)
        rows = (
            (n, ["" if each is None else str(each) for each in row])
            for n, row in numbered
            if any(each not in (None, "") for each in row)
        )
        top = list(islice(rows, MAX_ROWS_ABOVE + 2))
        beginning = beginning or ", ".join(top[0][1] if top else ())
        scores = {
            at: fitness(cells, [row for _, row in top[at + 1 : at + 2]], column) for at, (_, cells) in enumerate(top)
        }
        if fitting := {at: score[:2] for at, score in scores.items() if score}:
            at = max(fitting, key=fitting.__getitem__)
            return place, top[at][0], [each.strip() for each in top[at][1]], chain(top[at + 1 :], rows)
    raise no_header(path, column, beginning)


def sheet_records(path: Path, column: str | None) -> Iterator[Record]:
    with closing(_loaded(path, read_only=True, data_only=True)) as workbook:
        _, _, names, rows = _table(workbook, path, column)
        for number, cells in rows:
            keys = keys_of([*names, *[""] * (len(cells) - len(names))])
            yield Record(number, dict(zip(keys, chain(cells, [""] * len(keys)), strict=False)))


@contextmanager
def sheet_writer(
    path: Path, own: Sequence[str], ours: Sequence[str], source: Path | None, column: str | None
) -> Iterator[Callable[[Record, Sequence[object], Sequence[object]], None]]:
    """A `source` workbook keeps its other sheets, its formulas and its formats."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook, place, header, names = _loaded(source) if source else Workbook(), 0, 1, list[str]()
    if source:
        with closing(_loaded(source, read_only=True, data_only=True)) as values:
            place, header, names, _ = _table(values, source, column)
    sheet = workbook.worksheets[place]
    first, rows = max(sheet.max_column, len(own)) + 1 if source else len(own) + 1, iter(range(2, _MAX_ROWS + 1))

    def put(row: int, start: int, cells: Sequence[object]) -> None:
        for at, value in enumerate(cells, start):
            if isinstance(value, str):
                cell = sheet.cell(
                    row,
                    at,
                    ILLEGAL_CHARACTERS_RE.sub(" ", value).encode(errors="backslashreplace").decode()[:_MAX_CELL_LENGTH],
                )
                cell.data_type = "s"  # Or one that begins with "=" would be a formula.
            elif value is not None:
                sheet.cell(row, at, value)

    def write(record: Record, own_cells: Sequence[object], our_cells: Sequence[object]) -> None:
        if (row := record.line if source else next(rows, None)) is None:
            raise InputError(f"A worksheet holds {_MAX_ROWS:,} rows. Write a .csv or .parquet file.")
        put(row, 1, [] if source else own_cells)
        put(row, first, our_cells)

    put(header, 1, [f"earlier_{name}" if name in ours else None for name in names] if source else own)
    put(header, first, ours)
    yield write
    workbook.save(content := io.BytesIO())
    write_whole(path, content.getvalue())
