"""From a model's name to a DSPy LM."""

import os
from dataclasses import dataclass, field
from typing import Any, Self

import dspy
from dspy.clients.costs import estimate_cost

from ..errors import InputError
from .ledger import Ledger
from .local.engine import LOCAL, LocalEngine

_HOSTED_WORKERS = 16


@dataclass
class Connection:
    """An LM, and the request settings that it has turned out to refuse."""

    lm: dspy.BaseLM
    refused: set[str] = field(default_factory=set)
    ledger: Ledger | None = None

    @property
    def is_embedded(self) -> bool:
        return isinstance(getattr(self.lm, "engine", None), LocalEngine)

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


def default_workers(model: str | dspy.BaseLM | None) -> int:
    """Rows to check at a time. Only waiting for a service overlaps well."""
    named = named_model(model)
    return _HOSTED_WORKERS if named and str(getattr(named, "model", named)).partition("/")[0] != LOCAL else 1


def connect(model: str | dspy.BaseLM | Connection | None, api_base: str | None = None) -> Connection:
    """Nothing is loaded or sent before the first call."""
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

    settings = {}
    if api_base:
        if not api_base.startswith(("http://", "https://")):
            raise InputError("--api-base must start with http:// or https://.")
        model = model if "/" in model else f"openai/{model}"
        settings["api_base"] = api_base
        if model.startswith("openai/"):
            # vLLM, Ollama and llama.cpp speak the chat format, and need no key by default.
            settings |= {"model_type": "chat", "api_key": os.environ.get("OPENAI_API_KEY") or "none"}
    if "/responses/" in model:  # LiteLLM's way to ask for the Responses format
        model, settings["model_type"] = model.replace("/responses/", "/"), "responses"
    try:
        return Connection(dspy.LM(model, cache=False, num_retries=0, **settings))
    except ValueError as error:
        raise InputError(f"Bad --model: {error}.") from error
