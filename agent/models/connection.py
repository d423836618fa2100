"""From a model's name to a DSPy LM."""

import os
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

import dspy
from dspy.clients.backend_selection import select_backend
from dspy.clients.costs import estimate_cost

from ..errors import InputError
from .ledger import Ledger
from .local.engine import LOCAL, LocalEngine

OWN_KEY = "NL2FOL_API_KEY"
_HOSTED_WORKERS = 16
_NATIVE = ("openai", "anthropic", "vllm", "sglang", "lmstudio")
_OWN_SERVERS = ("ollama", "ollama_chat", "vllm", "hosted_vllm", "sglang", "lmstudio", "lm_studio", "llamafile")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


@dataclass
class Connection:
    """An LM, and the request settings that it has turned out to refuse."""

    lm: dspy.BaseLM
    refused: set[str] = field(default_factory=set)
    ledger: Ledger | None = None

    @property
    def is_embedded(self) -> bool:
        return isinstance(getattr(self.lm, "engine", None), LocalEngine)

    @property
    def speaks_responses(self) -> bool:
        """OpenAI stores what comes in that format, unless it is told not to."""
        is_own_client = isinstance(getattr(self.lm, "engine", None), str)
        return is_own_client and bool(select_backend(self.lm).model_type == "responses")

    def price(self, response: Any) -> float | None:
        """In US dollars, or None where the model's price is not known."""
        if self.is_embedded:
            return 0.0
        provider, _, name = self.lm.model.partition("/")
        cost: float | None
        cost, _ = estimate_cost(response, provider=provider if name else "openai", requested_model=name or provider)
        return cost

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Optimizers copy programs, and the copies share the model.


def named_model(model: str | dspy.BaseLM | None) -> str | dspy.BaseLM | None:
    return model or os.environ.get("NL2FOL_MODEL", "").strip() or None


def default_workers(model: str | dspy.BaseLM | None, api_base: str | None = None) -> int:
    """Rows to check at a time. Only waiting for a hosted service overlaps well."""
    named = named_model(model)
    name = str(getattr(named, "model", named))
    address = api_base or getattr(named, "kwargs", {}).get("api_base") or _address_in_the_environment(name) or ""
    is_near = name.partition("/")[0] in (LOCAL, *_OWN_SERVERS) or urlsplit(address).hostname in _THIS_MACHINE
    return _HOSTED_WORKERS if named and not is_near else 1


def key_in_use(model: str, api_base: str | None) -> str:
    """Which key goes where, in words."""
    if model.partition("/")[0] == LOCAL:
        return "No key is sent."
    where = api_base or _address_in_the_environment(model)
    usual = f"{model.partition('/')[0].upper() if '/' in model else 'OPENAI'}_API_KEY"
    name = OWN_KEY if where and OWN_KEY in os.environ else usual
    host = urlsplit(where).hostname if where else "the provider"
    if not os.environ.get(name):
        return f"{name} is not set, so no key from it goes to {host}."
    return f"{name} goes to {host}." + f" Set {OWN_KEY} to send another." * bool(where and name == usual)


def _address_in_the_environment(model: str) -> str | None:
    provider = model.partition("/")[0] if "/" in model else "openai"
    names = (f"{provider.upper()}_{ending}" for ending in ("API_BASE", "BASE_URL"))
    return next(filter(None, map(os.environ.get, names)), None)


def connect(model: str | dspy.BaseLM | Connection | None, api_base: str | None = None) -> Connection:
    """Nothing is loaded or sent before the first call."""
    for table in ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS"):  # Or DSPy and LiteLLM would download them.
        os.environ.setdefault(f"LITELLM_LOCAL_{table}", "True")
    model = named_model(model) or LOCAL
    if isinstance(model, Connection):
        return model
    if not isinstance(model, str):
        return Connection(model.copy(num_retries=0) if getattr(model, "num_retries", 0) else model)
    if model == LOCAL or model.startswith(f"{LOCAL}/"):
        if api_base:
            raise InputError("--api-base needs --model with the name under which the server knows the model.")
        engine = LocalEngine(model)
        return Connection(dspy.LM(engine.name, engine=engine, cache=False, num_retries=0))

    if api_base and not api_base.startswith(("http://", "https://")):
        raise InputError("--api-base must start with http:// or https://.")
    model = f"openai/{model}" if api_base and "/" not in model else model
    settings = _client_settings(model, api_base)
    try:
        return Connection(dspy.LM(model.replace("/responses/", "/"), cache=False, num_retries=0, **settings))
    except ValueError as error:
        raise InputError(f"Bad --model: {error}.") from error


def _client_settings(model: str, api_base: str | None) -> dict[str, Any]:
    """DSPy's own client starts quickly, but differs from LiteLLM's docs. It serves only where we make up for that."""
    provider = model.partition("/")[0] if "/" in model else ""
    is_native = provider in _NATIVE or not provider
    address = (api_base or (_address_in_the_environment(model) if provider in _NATIVE else None) or "").rstrip("/")
    settings: dict[str, Any] = {} if is_native else {"engine": "litellm", "model_type": "chat"}
    if address and provider == "anthropic":
        address = f"{address.removesuffix('/messages').removesuffix('/v1')}/v1"
    elif provider.startswith("ollama"):
        address = address.removesuffix("/v1")
    if address:
        settings["api_base"] = address
    if address and provider == "openai" and urlsplit(address).hostname != "api.openai.com":
        # vLLM, Ollama and llama.cpp speak the chat format, and need no key by default.
        settings |= {"model_type": "chat", "api_key": os.environ.get("OPENAI_API_KEY") or "none"}
    if (address or _address_in_the_environment(model)) and OWN_KEY in os.environ:
        settings["api_key"] = os.environ[OWN_KEY].strip() or "none"
    if "/responses/" in model:  # LiteLLM's way to ask for the Responses format
        settings["model_type"] = "responses"
    return settings
