"""A DSPy engine that runs a GGUF model on llama.cpp."""

import ctypes
import hashlib
import logging
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Self

from dspy.lm15 import ContextLengthError, Message, Request, Response, Usage

from ...errors import ModelError
from ...runtime.forking import ADVICE, checking
from ..downloads import cached, model_folder
from ..sizes import STRONG, size_in_name, size_on_disk

log = logging.getLogger(__name__)

LOCAL = "local"
DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
_CONTEXT_TOKENS, _STRONG_CONTEXT_TOKENS = 4096, 16_384
_PREFIX_CACHE_MIB = 3072

_lock = threading.Lock()
_loaded_by: set[int] = set()  # the process, once it has loaded a model


@contextmanager
def _alone() -> Iterator[None]:
    if _loaded_by - {os.getpid()}:
        raise ModelError(f"The embedded model was loaded before this process was forked, and cannot run here. {ADVICE}")
    with checking(), _lock:
        yield


class LocalEngine:
    """`local`, or `local/` and a hub ID, a checkpoint's folder or a .gguf file."""

    supports_response_schema = True
    supported_params = frozenset({"response_format"})

    def __init__(self, model: str) -> None:
        self._source = model.removeprefix(LOCAL).removeprefix("/") or DEFAULT_MODEL
        self.name = f"{LOCAL}/{self._source}"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def size(self) -> float | None:
        """Its parameters, where the name or the files on disk tell."""
        path = Path(self._source).expanduser()
        return size_in_name(self._source) or (size_on_disk(path) if path.exists() else None)

    @property
    def _context(self) -> int:
        return _STRONG_CONTEXT_TOKENS if (self.size or 0) >= STRONG else _CONTEXT_TOKENS

    def load(self) -> None:
        """Fetch, convert and load the model now, so that no argument's time pays for it."""
        with _alone():
            _server(self._source, self._context)

    def complete(self, request: Request) -> Response:
        config = request.config
        messages = [{"role": "system", "content": request.system}] if request.system else []
        messages += [{"role": each.role, "content": each.text or ""} for each in request.messages]
        body = {
            "messages": messages,
            "temperature": config.temperature or 0,
            "seed": config.seed or 0,
            "max_tokens": min(config.max_tokens or 512, self._context // 2),
            "chat_template_kwargs": {"enable_thinking": False},
        }
        if grammar := (config.extensions or {}).get("grammar"):
            body["grammar"] = grammar
        elif config.response_format:
            body["json_schema"] = config.response_format.get("schema", {"type": "object"})
        with _alone():
            reply = _server(self._source, self._context).handle_chat_completions(body)
        if error := reply.get("error"):
            if error["type"] == "exceed_context_size_error":
                raise ContextLengthError(error["message"])
            raise ModelError(f"{self.name} failed: {error['message']}")
        choice, usage = reply["choices"][0], reply["usage"]
        return Response(
            id=None,
            model=self.name,
            message=Message.assistant(choice["message"]["content"] or ""),
            finish_reason=choice["finish_reason"],
            usage=Usage(
                input_tokens=usage["prompt_tokens"],
                output_tokens=usage["completion_tokens"],
                cache_read_tokens=usage["prompt_tokens_details"]["cached_tokens"],
            ),
        )


@cache
def _server(source: str, context: int) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(_gguf_file(source))
    params.n_ctx = context
    params.n_parallel = 1
    params.cache_ram_mib = _PREFIX_CACHE_MIB  # holds the prefix of each step's prompt
    params.warmup = False
    params.verbosity = -1
    # The library always listens on a loopback port. We call it directly, so nobody needs the key.
    params.api_keys = [secrets.token_hex(16)]
    params.ui = False
    try:
        server = xllamacpp.Server(params)
    except RuntimeError as error:
        raise ModelError(f"llama.cpp could not load {params.model.path}: {error}") from error
    _loaded_by.add(os.getpid())
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(_abandon, id(server)))
    return server


def _abandon(server: int) -> None:
    """In a forked child, llama.cpp's destructors would wait for ever for the parent's threads, so none may run."""
    ctypes.pythonapi.Py_IncRef(ctypes.c_void_p(server))
    if hasattr(libc := ctypes.CDLL(None), "on_exit"):
        libc.on_exit(libc._exit, None)


def _gguf_file(source: str) -> Path:
    path = Path(source).expanduser()
    if path.is_file():
        return path
    name = source.replace("/", "--")
    if path.is_dir():
        state = [(str(each.resolve()), each.stat().st_mtime_ns) for each in sorted(path.iterdir())]
        name = hashlib.sha256(repr(state).encode()).hexdigest()[:16]

    def build(target: Path) -> None:
        from .convert import convert

        folder = model_folder(source)
        log.info("Preparing %s for llama.cpp (once)", source)
        convert(folder, target)

    return cached(f"gguf/{name}.gguf", build)
