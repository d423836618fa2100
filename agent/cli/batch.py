"""Answers one argument, or each row of a file: on the terminal, or into a file that can be resumed."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from ..errors import InputError, ModelError
from ..result import FORMAT_VERSION, Result
from ..runtime.concurrency import in_order
from ..runtime.reading import Record, read_records
from ..runtime.store import Store, digest
from ..runtime.writing import check_output_name, result_file
from .display import show_result
from .terminal import ExitStatus, complain, notify, out, progress_bar

Row = dict[str, Any]
Outcome = Result | InputError


@dataclass
class Answering:
    """Each method ends by exiting with the worst status that it met."""

    work: Callable[[Row], Result]
    as_json: bool
    strict: bool
    column: str | None = None
    workers: int = 1
    status: ExitStatus = ExitStatus.RAN

    def one(self, row: Row) -> None:
        self._show(self._noted(self.work(row)))
        raise typer.Exit(self.status)

    def each(self, file: Path) -> None:
        for count, (record, outcome) in enumerate(self._outcomes(file, self.work)):
            if not self.as_json:
                out.print(f"{chr(10) if count else ''}Line {record.line}", style="bold underline")
            if isinstance(outcome, Result):
                self._show(outcome)
            elif self.as_json:
                print(json.dumps({"version": FORMAT_VERSION, "line": record.line, "error": str(outcome)}), flush=True)
        raise typer.Exit(self.status)

    def into(self, file: Path, output: Path, settings: object, *, overwrite: bool) -> None:
        """Results are also kept beside the output until it is whole, and a second run writes it anew from those."""
        check_output_name(output)
        kept = output.with_name(f"{output.name}.progress")
        if not file.is_file():
            raise InputError(f"--output needs an input file that can be read twice, and {file} is none.")
        if output.exists() and output.samefile(file):
            raise InputError("--output must not be the input file.")
        source = digest(ascii(file.resolve()))
        if output.exists() and not (overwrite or (kept.exists() and Store(kept).get("input") == source)):
            raise InputError(f"{output} exists. Choose another name, or add --overwrite.")
        columns: dict[str, None] = {}
        total = 0
        for record in read_records(file, self.column):
            columns, total = columns | dict.fromkeys(record.cells), total + 1
        store = Store(kept)
        store.put("input", source)

        def remembered(row: Row) -> Result:
            if earlier := store.get(key := digest(ascii((settings, row)))):
                return Result.model_validate_json(earlier)
            store.put(key, (result := self.work(row)).model_dump_json())
            return result

        with result_file(output, columns) as write, progress_bar() as advance:
            for done, (record, outcome) in enumerate(self._outcomes(file, remembered), 1):
                write(record, outcome)
                advance(file.name, done, total)
        store.delete()
        notify(f"Wrote {total:,} rows to {output}.")
        raise typer.Exit(self.status)

    def _outcomes(self, file: Path, work: Callable[[Row], Result]) -> Iterator[tuple[Record, Outcome]]:
        """A bad row gives its error, and the rest go on. After a ModelError they would all fail."""

        def attempt(record: Record) -> tuple[Record, Outcome]:
            try:
                return record, work(record.argument(self.column))
            except InputError as error:
                return record, error
            except ModelError as error:
                raise ModelError(f"Line {record.line}: {error}") from error

        for record, outcome in in_order(attempt, read_records(file, self.column), self.workers):
            if isinstance(outcome, InputError):
                complain(f"Line {record.line}: {outcome}")
                self.status = ExitStatus.BAD_INPUT
            yield record, outcome if isinstance(outcome, InputError) else self._noted(outcome)

    def _noted(self, result: Result) -> Result:
        if self.strict and not result.passed:
            self.status = max(self.status, ExitStatus.NOT_VALID)
        return result

    def _show(self, result: Result) -> None:
        if self.as_json:
            print(result.model_dump_json(), flush=True)
        else:
            show_result(result)
