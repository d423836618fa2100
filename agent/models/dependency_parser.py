"""spaCy's transformer parser. It is not on PyPI, so it comes from conda-forge on first use."""

import asyncio
import logging
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..runtime.concurrency import in_background
from .downloads import cache_path, cached
from .products import skip_padding, use_the_fastest_kernel

log = logging.getLogger(__name__)

_NAME, _VERSION = "en_core_web_trf", "3.8.0"
_WEIGHTS = "encoder.safetensors"
_PACKAGE, _PREPARED = f"spacy/{_NAME}-{_VERSION}-package", f"spacy/{_NAME}-{_VERSION}-mapped"


@cache
def language() -> Any:
    """The encoder's weights are mapped from a file of their own. spaCy would draw them at random, then copy them."""
    import spacy
    from safetensors.torch import load_file

    folder = cached(_PREPARED, _prepare)
    with warnings.catch_warnings(action="ignore"):
        with _without_random_weights():
            nlp = spacy.util.load_model_from_config(spacy.util.load_config(folder / "config.cfg"))
        with _encoder_apart(nlp) as encoder:
            nlp.from_disk(folder)
    encoder.load_state_dict(_turned(load_file(folder / _WEIGHTS)), assign=True)
    roberta = encoder.curated_encoder
    use_the_fastest_kernel(roberta.layers)
    skip_padding(roberta.layers, roberta.embeddings, lambda ids, *_: ids != roberta.padding_idx)
    return nlp


def download_parser() -> None:
    """Ahead of its first use. This needs neither spaCy nor torch."""
    if not cache_path(_PREPARED).exists():
        cached(_PACKAGE, _fetch)


def _without_random_weights() -> Any:
    from torch.overrides import TorchFunctionMode

    class Blank(TorchFunctionMode):
        def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
            is_random = getattr(func, "__module__", "") == "torch.nn.init"
            return None if is_random else func(*args, **kwargs or {})

    return Blank()


def _prepare(target: Path) -> None:
    import spacy
    from safetensors.torch import save

    package = cached(_PACKAGE, _fetch)
    with warnings.catch_warnings(action="ignore"):
        nlp = spacy.load(package / "site-packages" / _NAME / f"{_NAME}-{_VERSION}")
    with _encoder_apart(nlp) as encoder:
        nlp.to_disk(target)
    (target / _WEIGHTS).write_bytes(save({name: w.contiguous() for name, w in _turned(encoder.state_dict()).items()}))
    shutil.rmtree(package)


def _turned(weights: dict[str, Any]) -> dict[str, Any]:
    """The layers' matrices are stored by column."""
    return {name: each.t() if ".layers." in name else each for name, each in weights.items()}


@contextmanager
def _encoder_apart(nlp: Any) -> Iterator[Any]:
    """The torch module, which spaCy meanwhile neither reads nor writes."""
    wrapper = next(node for node in nlp.get_pipe("transformer").model.walk() if node.shims)
    shim = wrapper.shims.pop()
    yield shim._model
    wrapper.shims.append(shim)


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
        in_background(lambda: asyncio.run(download())).result()  # The caller's thread may have an event loop running.
    except Exception as error:  # rattler's errors share no base class.
        raise ModelError(
            f"Could not fetch the parser {_NAME} from conda-forge: {error}. Check the connection and the free space."
        ) from error
