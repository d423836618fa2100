"""The errors that callers see. Each says whose fault it is."""

from collections.abc import Iterator
from contextlib import contextmanager


class Nl2folError(Exception):
    """Base class of every error that nl2fol raises on purpose."""


class InputError(Nl2folError, ValueError):
    """The caller's text, formula, file or option cannot be used."""


class ModelError(Nl2folError):
    """A model, or the service behind it, failed."""


@contextmanager
def needs_the_extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is missing. In the checkout, run: pip install '.[{name}]'") from error
