"""Where a served model is reached, and which key may go there. The call and `agent doctor` both ask here."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from urllib.parse import urlsplit

import dspy
import httpx
from dspy.clients.backend_selection import select_backend

from ..errors import InputError, ModelError

OWN_KEY = "NL2FOL_API_KEY"
# Left without a key, the clients would take one from the environment, and often OpenAI's.
NO_KEY = "none"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")

# The providers that DSPy's own client serves. It starts 10 s sooner than LiteLLM.
_NATIVE_HOSTS = {"openai": "api.openai.com", "anthropic": "api.anthropic.com"}
_DOMAINS = {
    **{provider: (host,) for provider, host in _NATIVE_HOSTS.items()},
    "gemini": ("generativelanguage.googleapis.com",),
    "azure": ("openai.azure.com", "cognitiveservices.azure.com"),
    "azure_ai": ("services.ai.azure.com", "models.ai.azure.com"),
    "openrouter": ("openrouter.ai",),
}
# Servers that speak OpenAI's chat format, with their usual addresses.
_CHAT_SERVERS = {
    "vllm": "http://localhost:8000/v1",
    "sglang": "http://localhost:30000/v1",
    "lmstudio": "http://localhost:1234/v1",
}
_SERVERS = _CHAT_SERVERS | {"ollama": "http://localhost:11434", "lm_studio": _CHAT_SERVERS["lmstudio"]}
_SELF_HOSTED = (*_SERVERS, "hosted_vllm", "llamafile")
_SAME_PROVIDER = {
    "ollama_chat": "ollama",
    "cohere_chat": "cohere",
    "ai21_chat": "ai21",
    "anthropic_text": "anthropic",
    "text-completion-openai": "openai",
    "text-completion-codestral": "codestral",
    "azure_text": "azure",
}
_FURTHER_KEYS = {
    "gemini": ("GOOGLE_API_KEY",),
    "azure": ("AZURE_OPENAI_API_KEY",),
    "cohere": ("CO_API_KEY",),
    "huggingface": ("HF_TOKEN",),
    "openrouter": ("OR_API_KEY",),
    "replicate": ("REPLICATE_API_TOKEN",),
}
# These sign in with credentials that LiteLLM finds itself, and that it would send to any address.
_SIGNING_IN = (
    "bedrock",
    "sagemaker",
    "vertex_ai",
    "watsonx",
    "oci",
    "snowflake",
    "sap",
    "gigachat",
    "github_copilot",
    "chatgpt",
)
_SIGNING_IN_WITHOUT_A_KEY = ("azure", "databricks")


@dataclass(frozen=True)
class Endpoint:
    """It holds the name of the key's variable and never the key, so it is safe to store."""

    model: str
    provider: str
    given_address: str | None = None  # by `--api-base`
    own_address: str | None = None  # in the provider's own variable

    @classmethod
    def of(cls, model: str, api_base: str | None = None) -> Self:
        api_base = api_base and api_base.strip()
        if api_base and not _origin(api_base):
            raise InputError("--api-base must start with http:// or https://, and then name a host.")
        provider = _provider_of(model)
        variables = (_variable(provider, ending) for ending in ("API_BASE", "BASE_URL"))
        own = next(filter(None, (os.environ.get(each, "").strip() for each in variables)), None)
        if own and not api_base and not _origin(own):
            raise InputError(
                f"The address in {_variable(provider, 'API_BASE')} or _BASE_URL needs http:// or https://."
            )
        return cls(model, provider, api_base, own)

    @property
    def address(self) -> str | None:
        """None stands for the provider's public one."""
        return self.given_address or self.own_address or _SERVERS.get(self.provider)

    @property
    def is_native(self) -> bool:
        return self.provider in (*_NATIVE_HOSTS, *_CHAT_SERVERS)

    @property
    def is_self_hosted(self) -> bool:
        return self.provider in _SELF_HOSTED or urlsplit(self.address or "").hostname in _THIS_MACHINE

    @property
    def is_public(self) -> bool:
        """Is it the provider's own service?"""
        if not self.address:
            return self.provider not in _SELF_HOSTED
        where = urlsplit(self.address)
        domains = _DOMAINS.get(self.provider) or (() if self.is_self_hosted else [_host(self._in_litellm[1])])
        return where.scheme == "https" and any(f".{where.hostname}".endswith(f".{each}") for each in domains if each)

    @property
    def is_providers(self) -> bool:
        """May the provider's key go there?"""
        own = self.own_address or _SERVERS.get(self.provider)
        return not self.given_address or _origin(self.given_address) == _origin(own or "") or self.is_public

    @cached_property
    def key_variable(self) -> str | None:
        """The variable whose value is sent."""
        if self.address and OWN_KEY in os.environ:
            return OWN_KEY if os.environ[OWN_KEY].strip() else None
        if not self.is_providers or self.signs_in:
            return None
        names = (_variable(self.provider, "API_KEY"), *_FURTHER_KEYS.get(self.provider, ()))
        return next((name for name in names if os.environ.get(name, "").strip()), None) or self._in_litellm[0]

    def key(self) -> str | None:
        """None lets the client sign in. Raises ModelError rather than send the text to a service that needs a key."""
        if self._lacks_an_address:
            raise ModelError(self._ask_for_an_address)
        if self.key_variable:
            if not ((key := os.environ.get(self.key_variable, "").strip()).isascii() and key.isprintable()):
                raise ModelError(f"{self.key_variable} holds a character that no key has, such as a curly quote.")
            return key or NO_KEY
        if self.signs_in or (self.provider in _SIGNING_IN_WITHOUT_A_KEY and self.is_providers):
            return None
        if not self.address and self.is_public and _host(self._in_litellm[1]) not in _THIS_MACHINE:
            raise ModelError(f"{self.model} needs a key. {self.advice}")
        return NO_KEY

    @property
    def advice(self) -> str:
        """What to do about a key that is missing or refused."""
        if self.key_variable:
            return f"Check {self.key_variable}."
        usual = _variable(self.provider, "API_KEY")
        if self.is_providers:
            return f"Set {usual}."
        address = _variable(self.provider, "API_BASE")
        return f"Set {OWN_KEY}. {usual} goes only to the provider, or to the address in {address}."

    def description(self) -> str:
        """Which key goes where, in words."""
        if self._lacks_an_address:
            return self._ask_for_an_address
        host = _host(self.address or self._in_litellm[1]) or _DOMAINS.get(self.provider, [self.provider])[0]
        if self.key_variable:
            return f"{self.key_variable} goes to {host}."
        if self.signs_in:
            return f"LiteLLM signs in to {host} with the credentials that it finds for it."
        return f"No key goes to {host}. If it needs one: {self.advice}"

    @property
    def signs_in(self) -> bool:
        return self.provider.startswith(_SIGNING_IN)

    @property
    def _lacks_an_address(self) -> bool:
        """For these, LiteLLM would fall back on OpenAI's."""
        if self.address or self.provider in _DOMAINS or self.signs_in or self._in_litellm[1]:
            return False
        from litellm.constants import openai_compatible_providers

        return self.provider in (*openai_compatible_providers, "custom_openai", "aiohttp_openai")

    @property
    def _ask_for_an_address(self) -> str:
        return f"{self.model} has no address. Set {_variable(self.provider, 'API_BASE')}, or give --api-base."

    @cached_property
    def _in_litellm(self) -> tuple[str | None, str | None]:
        """The key's variable and the address that LiteLLM knows for a provider. Many have several spellings."""
        if self.provider in (*_DOMAINS, *_SERVERS) or self.signs_in:
            return None, None
        _, key, address = _ask_litellm(self.model)
        names = (name for name, value in os.environ.items() if key and value == key and name != "OPENAI_API_KEY")
        return next(names, None), address


def _provider_of(model: str) -> str:
    prefix, slash, _ = model.partition("/")
    if not slash or ":" in prefix:  # "claude-…", or DSPy's "anthropic:claude-…"
        route = select_backend(dspy.LM(model)).resolution
        is_served = any(os.environ.get(f"OPENAI_{ending}") for ending in ("API_BASE", "BASE_URL"))
        prefix = route.provider.removesuffix("-chat") if route else "openai" if is_served else _ask_litellm(model)[0]
    return _SAME_PROVIDER.get(prefix, prefix)


def _ask_litellm(model: str) -> tuple[str, str | None, str | None]:
    """The provider, its key and its address."""
    import litellm

    litellm.suppress_debug_info = True
    try:
        _, provider, key, address = litellm.get_llm_provider(model)
    except litellm.exceptions.BadRequestError:
        raise InputError(
            f"No provider is known for {model}. Give --model as PROVIDER/NAME, "
            "which for your own server is openai/NAME with --api-base."
        ) from None
    return provider, key, address


def _variable(provider: str, ending: str) -> str:
    return f"{provider.upper().replace('-', '_')}_{ending}"


def _host(address: str | None) -> str | None:
    return urlsplit(address or "").hostname


def _origin(address: str) -> tuple[str, str, int | None] | None:
    try:
        where = urlsplit(address)
        httpx.URL(address)
        return (
            (where.scheme, where.hostname, where.port) if where.scheme in ("http", "https") and where.hostname else None
        )
    except (ValueError, httpx.InvalidURL):
        return None
