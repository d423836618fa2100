"""spaCy's transformer parser. It is not on PyPI, so it comes from conda-forge on first use."""

import asyncio
import logging
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from ..downloads import cached
from ..errors import ModelError

log = logging.getLogger(__name__)

_NAME, _VERSION = "en_core_web_trf", "3.8.0"


@cache
def language() -> Any:
    import spacy

    folder = cached(f"spacy/{_NAME}-{_VERSION}", _fetch)
    with warnings.catch_warnings(action="ignore"):
        return spacy.load(folder / "site-packages" / _NAME / f"{_NAME}-{_VERSION}")


def _fetch(target: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        spec = f"spacy-model-{_NAME} =={_VERSION}"
        found = await rattler.Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
        record = [record for records in found for record in records][-1]
        log.info("Fetching the parser %s (%.2f GB, once)", _NAME, (record.size or 0) / 1e9)
        await download_and_extract(rattler.Client(), record.url, target, record.sha256)

    try:
        with ThreadPoolExecutor(1) as own_thread:  # The caller's thread may have an event loop running.
            own_thread.submit(asyncio.run, download()).result()
    except Exception as error:  # rattler's errors share no base class.
        raise ModelError(
            f"Could not fetch the parser {_NAME} from conda-forge: {error}. Check the connection and the free space."
        ) from error
