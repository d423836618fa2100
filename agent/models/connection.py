"""From a model's name to a DSPy LM."""

import copy
import os
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

import dspy
import httpx
from cachetools import LRUCache, cached
from dspy.clients.backend_selection import select_backend
from dspy.clients.costs import estimate_cost

from ..errors import InputError
from ..runtime.options import Trust
from . import ollama
from .endpoints import Endpoint
from .ledger import Ledger
from .local.engine import LOCAL, LocalEngine
from .sizes import STRONG, size_in_name

_HOSTED_WORKERS = 16
_OWN_CREDENTIALS = ("api_key", "azure_ad_token_provider")
_SECRET_SETTING = re.compile(r"key|secret|password|credential|headers|query|token(?!s)")


@dataclass
class Connection:
    """An LM, where it is served, and the request settings that it has turned out to refuse."""

    lm: dspy.BaseLM
    endpoint: Endpoint | None = None  # None for an LM that runs on an engine of its own
    refused: set[str] = field(default_factory=set)
    ledger: Ledger | None = None
    _clients: dict[int, dspy.BaseLM] = field(default_factory=dict, repr=False, compare=False)  # by process
    _sizes: list[float | None] = field(default_factory=list, repr=False, compare=False)  # once the server has told

    @property
    def is_embedded(self) -> bool:
        return isinstance(getattr(self.lm, "engine", None), LocalEngine)

    def is_strong(self, trust: Trust = "auto") -> bool:
        """By its size, wherever it runs. Where that is not known, a served model is taken to be strong."""
        if trust != "auto":
            return trust == "strong"
        if self.is_embedded:
            return bool((self.lm.engine.size or 0) >= STRONG)
        return (size_in_name(self.lm.model) or self._size_by_its_server() or STRONG) >= STRONG

    def _size_by_its_server(self) -> float | None:
        is_askable = self.endpoint and (self.endpoint.provider == "ollama" or self._may_be_ollama)
        if is_askable and not self._sizes and (client := self.client).model.startswith("ollama_chat/"):
            with suppress(httpx.RequestError, UnicodeError):  # The call will report it.
                name = client.model.partition("/")[2]
                self._sizes.append(ollama.size(client.kwargs["api_base"], client.kwargs.get("api_key"), name))
        return next(iter(self._sizes), None)

    @property
    def client(self) -> dspy.BaseLM:
        """The LM as it is called, with its address and key. A forked child must not share its parent's sockets."""
        if self.endpoint is None:
            return self.lm
        if client := self._clients.get(os.getpid()):
            return client
        key = self.endpoint.key() if not self._has_own_key else self.lm.kwargs.get("api_key")
        settings: dict[str, Any] = _client_settings(self.lm, self.endpoint) | {"api_key": key}
        is_known = True
        try:
            if self._may_be_ollama and ollama.is_ollama(settings["api_base"], key):
                settings |= _ollama_settings(self.lm.model, settings["api_base"])
        except (httpx.RequestError, UnicodeError):  # The call will report it, and the next one asks again.
            is_known = False
        client = _without_sockets(self.lm).copy(**settings)
        return self._clients.setdefault(os.getpid(), client) if is_known else client

    @property
    def _has_own_key(self) -> bool:
        return any(map(self.lm.kwargs.get, _OWN_CREDENTIALS))

    @property
    def _may_be_ollama(self) -> bool:
        return bool(self.endpoint and self.endpoint.provider == "openai" and not self.endpoint.is_public)

    def settings_for(self, prompt: Any, max_tokens: int | None) -> dict[str, Any]:
        """What this server needs beside a request's own settings."""
        if self.endpoint is None:
            return {}
        if self.client.model.startswith("ollama_chat/"):
            return ollama.request_settings(prompt, max_tokens)
        # OpenAI and Azure store what comes in the Responses format, into which LiteLLM may turn a chat for Azure.
        is_stored = select_backend(self.client).model_type == "responses" or self.endpoint.provider == "azure"
        return {"store": False} if is_stored else {}

    def key_in_use(self) -> str:
        """Which key goes where, in words."""
        return self.endpoint.description() if self.endpoint else "No key is sent."

    @property
    def key_advice(self) -> str:
        return self.endpoint.advice if self.endpoint and not self._has_own_key else "Check the LM's key."

    def price(self, response: Any) -> float | None:
        """In US dollars, or None where the model's price is not known."""
        if self.is_embedded:
            return 0.0
        prefix, _, name = self.lm.model.partition("/")
        provider = prefix if name else self.endpoint.provider if self.endpoint else "openai"
        cost: float | None
        cost, _ = estimate_cost(response, provider=provider, requested_model=name or prefix)
        return cost

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Optimizers copy programs, and the copies share the model.

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds no key and no earlier prompt. Where it is loaded, the key is looked up anew."""
        address = self.endpoint.given_address if self.endpoint else None
        return _connect_to_lm, (without_secrets(self.lm), address and _without_password(address))


def named_model(model: str | dspy.BaseLM | None) -> str | dspy.BaseLM | None:
    return model or os.environ.get("NL2FOL_MODEL", "").strip() or None


def default_workers(model: str | dspy.BaseLM | None, api_base: str | None = None) -> int:
    """Rows to check at a time. Only waiting for a hosted service overlaps well."""
    connection = connect(model, api_base)
    is_near = connection.endpoint.is_self_hosted if connection.endpoint else connection.is_embedded
    return 1 if is_near else _HOSTED_WORKERS


def connect(model: str | dspy.BaseLM | Connection | None, api_base: str | None = None) -> Connection:
    """Nothing is loaded or sent before the first call."""
    for table in ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS"):  # Or DSPy and LiteLLM would download them.
        os.environ.setdefault(f"LITELLM_LOCAL_{table}", "True")
    model = named_model(model) or LOCAL
    if isinstance(model, Connection):
        return model
    connection = _connect_by_name(model, api_base) if isinstance(model, str) else _connect_to_lm(model, api_base)
    if (endpoint := connection.endpoint) and endpoint.signs_in and endpoint.given_address:
        raise InputError(
            f"{endpoint.provider} would send its credentials to that address. Set its own variable instead."
        )
    return connection


def _connect_by_name(model: str, api_base: str | None) -> Connection:
    if model == LOCAL or model.startswith(f"{LOCAL}/"):
        if api_base:
            raise InputError("--api-base needs --model with the name under which the server knows the model.")
        engine = LocalEngine(model)
        return Connection(dspy.LM(engine.name, engine=engine, cache=False, num_retries=0))
    model = f"openai/{model}" if api_base and "/" not in model else model
    name = model.replace("/responses/", "/")  # LiteLLM's way to ask for the Responses format
    try:
        endpoint = Endpoint.of(name, api_base)
        # DSPy's own client differs from LiteLLM's docs, so it serves only where we make up for that.
        is_native = endpoint.is_native or "/" not in name
        model_type = "responses" if name != model else "auto" if is_native else "chat"
        lm = dspy.LM(name, model_type, engine="auto" if is_native else "litellm", cache=False, num_retries=0)
    except ValueError as error:
        raise error if isinstance(error, InputError) else InputError(f"Bad --model: {error}.") from None
    return Connection(lm, endpoint)


def shared_connection(model: dspy.BaseLM | Connection | None) -> Connection:
    """For the LM that a host gives anew with each check. It keeps its sockets, and what was learnt about its server."""
    return _remembered(model)[0] if isinstance(model, dspy.BaseLM) else connect(model)


@cached(LRUCache(8), key=lambda lm: (id(lm), lm.model, repr(lm.kwargs)), lock=threading.Lock())
def _remembered(lm: dspy.BaseLM) -> tuple[Connection, dspy.BaseLM]:
    return connect(lm), lm  # While it is held, no other LM can get its id.


def _connect_to_lm(lm: dspy.BaseLM, api_base: str | None) -> Connection:
    """The LM's own key belongs to its own address, and does not follow it to another."""
    lm = lm.copy(num_retries=0) if getattr(lm, "num_retries", 0) else lm
    route = select_backend(lm).resolution if isinstance(getattr(lm, "engine", None), str) else None
    if not isinstance(getattr(lm, "engine", None), str) or (route and route.declared):
        if api_base:
            raise InputError("This LM has an engine or a provider of its own, so it takes no api_base.")
        return Connection(lm)
    own = lm.kwargs.get("api_base") or lm.kwargs.get("base_url")
    address = api_base or own
    prefix = lm.kwargs.get("custom_llm_provider") or ("openai" if address and not route else None)
    name = f"{prefix}/{lm.model}" if prefix and "/" not in lm.model else lm.model
    endpoint = Endpoint.of(name, address)
    is_moved = api_base and api_base != own and (own or not endpoint.is_providers)
    return Connection(without_secrets(lm) if is_moved else lm, endpoint)


def _client_settings(lm: dspy.BaseLM, endpoint: Endpoint) -> dict[str, Any]:
    if not (address := (endpoint.address or "").rstrip("/")):
        return {}
    settings = {"api_base": address, "base_url": None}
    if endpoint.provider == "ollama":
        return settings | _ollama_settings(lm.model, address)
    if endpoint.provider == "anthropic":
        return settings | {"api_base": f"{address.removesuffix('/messages').removesuffix('/v1')}/v1"}
    if endpoint.is_native and not endpoint.is_public:  # vLLM, llama.cpp and most gateways speak only the chat format.
        model = f"openai/{lm.model.split('/', 1)[-1].removeprefix('openai:')}"
        return settings | {"model": model, "model_type": "chat" if lm.model_type == "auto" else lm.model_type}
    return settings


def _ollama_settings(model: str, address: str) -> dict[str, Any]:
    name = model.split("/", 1)[-1].removeprefix("ollama:")
    return {
        "model": f"ollama_chat/{name}",
        "api_base": ollama.root_of(address),
        "engine": "litellm",
        "model_type": "chat",
    }


def without_secrets(lm: dspy.BaseLM) -> dspy.BaseLM:
    addresses = {name: _without_password(lm.kwargs[name]) for name in ("api_base", "base_url") if lm.kwargs.get(name)}
    return lm.copy(**dict.fromkeys(filter(_SECRET_SETTING.search, lm.kwargs)), **addresses)


def _without_password(address: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", address)


def _without_sockets(lm: dspy.BaseLM) -> dspy.BaseLM:
    twin = copy.copy(lm)
    twin.__setstate__(lm.__getstate__())
    return twin
