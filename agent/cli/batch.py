"""Answers one input, or each row of a file: on the terminal, or into a file that can be resumed."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import typer
from filelock import FileLock, Timeout

from ..errors import InputError, ModelError
from ..result import FORMAT_VERSION, Result
from ..runtime.batching import in_batches
from ..runtime.cluster import WORKER_DIED, on_cluster
from ..runtime.concurrency import in_order
from ..runtime.reading import read_records
from ..runtime.records import Record
from ..runtime.store import Store, digest
from ..runtime.writing import RESULT_COLUMNS, Columns, check_output_name, result_file
from .display import show_result
from .terminal import ExitStatus, complain, notify, out, progress_bar

Row = dict[str, Any]
Work = Callable[[Row], Any]


@dataclass(frozen=True)
class Kind:
    """What is asked of each row, and what comes back. A result has `passed`."""

    result: Any
    row: Callable[[Record, str | None], Row]
    show: Callable[[Any], None]
    columns: Columns


ARGUMENTS = Kind(Result, Record.argument, show_result, RESULT_COLUMNS)


@dataclass(frozen=True)
class Source:
    file: Path
    column: str | None = None
    encoding: str | None = None

    def records(self) -> Iterator[Record]:
        return read_records(self.file, self.column, self.encoding)


@dataclass(frozen=True)
class Cluster:
    address: str
    make_work: Callable[[], Work]  # Each worker calls it once.
    limit: int | None  # rows at a time


def _attempt(work: Work, item: tuple[int, Row]) -> Any:
    """A bad row gives its error, and the rest go on. After a ModelError they would all fail."""
    try:
        return work(item[1])
    except InputError as error:
        return error
    except ModelError as error:
        raise ModelError(f"Line {item[0]}: {error}") from error


@dataclass
class Answering:
    """Each method ends by exiting with the worst status that it met."""

    work: Work
    as_json: bool
    strict: bool
    workers: int = 1
    kind: Kind = ARGUMENTS
    cluster: Cluster | None = None
    may_batch: bool = False  # The rows call no LLM, so they can share their calls to the other models.
    status: ExitStatus = ExitStatus.RAN

    def one(self, row: Row) -> None:
        self._show(self._noted(self.work(row)))
        raise typer.Exit(self.status)

    def each(self, source: Source) -> None:
        for count, (record, outcome) in enumerate(self._outcomes(source)):
            if not self.as_json:
                out.print(f"{chr(10) if count else ''}Line {record.line}", style="bold underline")
            if not isinstance(outcome, InputError):
                self._show(outcome)
            elif self.as_json:
                print(json.dumps({"version": FORMAT_VERSION, "line": record.line, "error": str(outcome)}), flush=True)
        raise typer.Exit(self.status)

    def into(self, source: Source, output: Path, settings: object, *, overwrite: bool) -> None:
        """Results are also kept beside the output until it is whole, and a second run writes it anew from those."""
        check_output_name(output)
        file, kept = source.file, output.with_name(f"{output.name}.progress")
        if not file.is_file():
            raise InputError(f"--output needs an input file that can be read twice, and {file} is none.")
        if output.exists() and output.samefile(file):
            raise InputError("--output must not be the input file.")
        with _alone_at(output):
            origin = digest(ascii(file.resolve()))
            if output.exists() and not (overwrite or (kept.exists() and Store(kept).get("input") == origin)):
                raise InputError(f"{output} exists. Choose another name, or add --overwrite.")
            columns: dict[str, None] = {}
            total = 0
            for record in source.records():
                columns, total = columns | dict.fromkeys(record.cells), total + 1
            store = Store(kept)
            store.put("input", origin)
            with (
                result_file(output, list(columns), self.kind.columns, file) as write,
                progress_bar() as advance,
            ):
                for done, (record, outcome) in enumerate(self._outcomes(source, _Memory(store, settings)), 1):
                    write(record, outcome)
                    advance(file.name, done, total)
            store.delete()
        notify(f"Wrote {total:,} rows to {output}.")
        raise typer.Exit(self.status)

    def _outcomes(self, source: Source, memory: "_Memory | None" = None) -> Iterator[tuple[Record, Any]]:
        def known(record: Record) -> Any:
            """Its error or its earlier result, or else the row that is still to be checked."""
            try:
                row = self.kind.row(record, source.column)
            except InputError as error:
                return error
            return self.kind.result.model_validate_json(earlier) if memory and (earlier := memory.get(row)) else row

        def settled(record: Record, work: Callable[[tuple[int, Row]], Any], row: Any) -> tuple[Record, Any]:
            outcome = work((record.line, row)) if isinstance(row, dict) else row
            if memory and isinstance(row, dict) and not isinstance(outcome, InputError):
                memory.put(row, outcome.model_dump_json())
            return record, outcome

        if self.cluster:
            found = self._from_the_cluster(self.cluster, source, known, settled)
        else:
            is_batched = self.may_batch and source.file.is_file()  # A stream may keep its next row waiting.
            each_of = in_batches if is_batched else partial(in_order, workers=self.workers)
            rows = ((each, known(each)) for each in source.records())
            found = each_of(lambda each: settled(each[0], partial(_attempt, self.work), each[1]), rows)
        for record, outcome in found:
            if isinstance(outcome, InputError):
                complain(f"Line {record.line}: {outcome}")
                self.status = ExitStatus.BAD_INPUT
            yield record, outcome if isinstance(outcome, InputError) else self._noted(outcome)

    def _from_the_cluster(
        self,
        cluster: Cluster,
        source: Source,
        known: Callable[[Record], Any],
        settled: Callable[..., tuple[Record, Any]],
    ) -> Iterator[tuple[Record, Any]]:
        """The file is read twice: to send the rows, and to set each result beside its own."""
        if not source.file.is_file():
            raise InputError(f"--ray needs an input file that can be read twice, and {source.file} is none.")
        sent: set[int] = set()
        make_work = cluster.make_work

        def pending() -> Iterator[tuple[int, Row]]:
            for record in source.records():
                if isinstance(row := known(record), dict):
                    sent.add(record.line)
                    yield record.line, row

        lost = InputError(WORKER_DIED)
        records = source.records()
        first = next(records)  # From here on, a change of the file is noticed.
        with closing(
            on_cluster(cluster.address, lambda: partial(_attempt, make_work()), pending(), cluster.limit, lost)
        ) as results:
            ready = chain(list(islice(results, 1)), results)
            for record in chain([first], records):
                row = self.kind.row(record, source.column) if record.line in sent else known(record)
                yield settled(record, lambda _: next(ready), row)

    def _noted(self, result: Any) -> Any:
        if self.strict and not result.passed:
            self.status = max(self.status, ExitStatus.NOT_VALID)
        return result

    def _show(self, result: Any) -> None:
        if self.as_json:
            print(result.model_dump_json(), flush=True)
        else:
            self.kind.show(result)


@dataclass(frozen=True)
class _Memory:
    store: Store
    settings: object

    def get(self, row: Row) -> str | None:
        return self.store.get(digest(ascii((self.settings, row))))

    def put(self, row: Row, result: str) -> None:
        self.store.put(digest(ascii((self.settings, row))), result)


@contextmanager
def _alone_at(output: Path) -> Iterator[None]:
    lock = FileLock(output.with_name(f"{output.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}. Wait for it to end, or choose another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):  # Windows keeps a file that is open.
            Path(lock.lock_file).unlink()
        lock.release()
