"""Parquet files, read and written a batch at a time. They need pyarrow, which the extra `ray` has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import InputError, needs_the_extra
from .headers import fitness, no_header
from .records import Record

_BATCH = 1_024  # rows


def parquet_records(path: Path, column: str | None) -> Iterator[Record]:
    with needs_the_extra("ray"):
        from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            if not fitness(file.schema_arrow.names, (), column):
                raise no_header(path, column, ", ".join(file.schema_arrow.names))
            rows = (row for batch in file.iter_batches(_BATCH) for row in batch.to_pylist())
            yield from map(Record, count(1), rows)
    except (OSError, ArrowException) as error:
        raise InputError(f"Cannot read {path} as Parquet: {error}") from error


@contextmanager
def parquet_writer(
    path: Path, own: Sequence[str], ours: Mapping[str, str], source: Path | None
) -> Iterator[Callable[[Sequence[object]], None]]:
    """`ours` has each column's type. The columns of a `source` file keep theirs, and any others are text."""
    with needs_the_extra("ray"):
        import pyarrow
        from pyarrow import parquet

    types = parquet.read_schema(source).types if source else [pyarrow.string()] * len(own)
    schema = pyarrow.schema([*zip(own, types, strict=True), *ours.items()])
    rows: list[dict[str, Any]] = []

    def flush() -> None:
        writer.write_table(pyarrow.Table.from_pylist(rows, schema))
        rows.clear()

    def write(cells: Sequence[object]) -> None:
        encodable = (
            each.encode(errors="backslashreplace").decode() if isinstance(each, str) else each for each in cells
        )
        rows.append(dict(zip(schema.names, encodable, strict=True)))
        if len(rows) == _BATCH:
            flush()

    with parquet.ParquetWriter(path, schema) as writer:
        yield write
        flush()
