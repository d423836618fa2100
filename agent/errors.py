"""The errors that callers see. Each says whose fault it is."""


class Nl2folError(Exception):
    """Base class of every error that nl2fol raises on purpose."""


class InputError(Nl2folError, ValueError):
    """The caller's text, formula, file or option cannot be used."""


class ModelError(Nl2folError):
    """A model, or the service behind it, failed."""
