"""Downloads the models that every check needs. `scripts/setup` runs this while it installs the libraries."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..errors import ModelError
from ..runtime.concurrency import side_by_side
from .dependency_parser import download_parser
from .downloads import EMBEDDING_MODEL, NLI_MODEL, hub_folder


def _attempt(download: Callable[[], object]) -> None:
    with suppress(ModelError):  # The first check tries again, and reports the cause.
        download()


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    encoders: list[Callable[[], object]] = [partial(hub_folder, each) for each in (NLI_MODEL, EMBEDDING_MODEL)]
    side_by_side(_attempt, [*encoders, download_parser])
