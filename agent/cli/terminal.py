"""The terminal: plain text only, progress, and exit statuses."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from rich.console import Console
from rich.text import Text

from ..errors import InputError, Nl2folError

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


class ExitStatus(IntEnum):
    RAN = 0
    NOT_VALID = 1
    BAD_INPUT = 2
    MODEL_FAILED = 3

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
def progress() -> Iterator[Callable[[str], object]]:
    """A spinner on standard error, if that is a terminal, and the function that sets its text."""
    if not err.is_terminal:
        yield lambda _: None
        return
    with err.status("Starting") as status:
        yield lambda activity: status.update(plain(activity))
