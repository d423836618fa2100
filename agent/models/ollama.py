"""Ollama cuts a prompt to its context without a word, unless it is asked through its own API."""

from typing import Any

import httpx

_LEAST_CONTEXT = 4_096
_BYTES_A_TOKEN = 2  # Formulas and JSON take more tokens than prose.
_SECONDS_TO_ANSWER = 3


def is_ollama(address: str, key: str | None) -> bool:
    """Is the server at an OpenAI-style address Ollama? Raises httpx.TransportError if none answers there."""
    reply = httpx.get(f"{root_of(address)}/api/version", headers=_signed(key), timeout=_SECONDS_TO_ANSWER)
    try:
        return reply.is_success and list(reply.json()) == ["version"]
    except (ValueError, TypeError):
        return False


def size(address: str, key: str | None, model: str) -> float | None:
    """The model's parameters. Raises httpx.TransportError if no server answers."""
    reply = httpx.post(f"{address}/api/show", json={"model": model}, headers=_signed(key), timeout=_SECONDS_TO_ANSWER)
    try:
        return float(reply.json()["model_info"]["general.parameter_count"])
    except (ValueError, TypeError, KeyError):
        return None


def _signed(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def root_of(address: str) -> str:
    return address.rstrip("/").removesuffix("/v1")


def request_settings(prompt: Any, max_tokens: int | None) -> dict[str, Any]:
    """A context that holds the prompt and the reply. It is a power of two, since each new size loads the model anew."""
    texts = (prompt.system or "", *(each.text or "" for each in prompt.messages))
    tokens = sum(len(each.encode()) for each in texts) // _BYTES_A_TOKEN + (max_tokens or 0)
    context = max(_LEAST_CONTEXT, 1 << tokens.bit_length())
    # A model's own context may be smaller still. Then Ollama must say so.
    return {"num_ctx": context, "extra_body": {"truncate": False, "shift": False}}
