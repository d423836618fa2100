"""Rows are checked one by one, but the parser reads many at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from ..errors import Nl2folError
from ..grammar.stages import translate
from ..logic.translation import Argument
from ..runtime.forking import checking
from ..runtime.memory import prefetch
from .argument import split_argument
from .inputs import read_input

T = TypeVar("T")
WINDOW = 16  # rows
_ROUNDS = 2
_SHORT = 1_000  # characters. A longer text is a batch by itself.


def parsed_ahead(items: Iterable[T], row_of: Callable[[T], object]) -> Iterator[T]:
    rest = iter(items)
    while window := list(islice(rest, WINDOW)):
        rows = (each for each in map(row_of, window) if isinstance(each, Mapping))
        with suppress(Nl2folError), checking():  # The row's own check will report it.
            prefetch([partial(_parse, each) for each in rows], _ROUNDS)
        yield from window


def _parse(row: Mapping[str, Any]) -> None:
    with suppress(Nl2folError):
        given = read_input(row.get("text"), row.get("premises"), row.get("conclusion"))
        if isinstance(given, str) and len(given) <= _SHORT:
            given = split_argument(given)
        if isinstance(given, Argument) and len(given.text) <= _SHORT:
            translate(given)
