"""The terminal: plain text only, progress, and exit statuses."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from ..errors import InputError, Nl2folError

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


class ExitStatus(IntEnum):
    RAN = 0
    NOT_VALID = 1
    BAD_INPUT = 2
    MODEL_FAILED = 3
    READER_LEFT = 141  # as a shell reports SIGPIPE

    @classmethod
    def of(cls, error: Nl2folError) -> "ExitStatus":
        return cls.BAD_INPUT if isinstance(error, InputError) else cls.MODEL_FAILED


def plain(text: str, style: str = "") -> Text:
    """Text that cannot drive the terminal: no markup, escape codes or changes of direction."""

    def is_safe(char: str) -> bool:
        return char == "\n" or unicodedata.category(char) not in ("Cc", "Cf", "Cs")

    return Text("".join(c if is_safe(c) else " " if c.isspace() else ascii(c)[1:-1] for c in text), style)


def notify(message: str) -> None:
    err.print(plain(message, "dim"), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text("Error: ", "bold red") + plain(message), soft_wrap=True)


@contextmanager
def progress(*, shown: bool = True) -> Iterator[Callable[[str], object]]:
    """A spinner on standard error, if that is a terminal, and the function that sets its text."""
    if not (shown and err.is_terminal):
        yield lambda _: None
        return
    with err.status("Starting") as status:
        yield lambda activity: status.update(plain(activity))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on standard error, if that is a terminal, and the function that takes its title, count and total."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda title, done, total: bar.update(task, description=plain(title).markup, completed=done, total=total)
