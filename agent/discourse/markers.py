"""Access to `markers.toml`."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _markers() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("markers.toml").read_text("utf-8"))


def marker(name: str) -> str:
    """A pattern that ignores case, to be used alone or inside others. A space in the file is a space in the text."""
    return f"(?i:{'|'.join(line.strip() for line in _markers()[name].strip().splitlines())})"
