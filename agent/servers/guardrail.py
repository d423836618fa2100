"""A guardrail for the LiteLLM proxy, which asks `agent serve` about each answer.

It imports nothing of nl2fol, because the proxy's requirements do not fit into one environment with ours.
"""

import asyncio
import os
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from typing import Any

import httpx
import litellm
from fastapi import HTTPException
from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.integrations.custom_logger import CustomLogger
from litellm.types.guardrails import GuardrailEventHooks

# Of a message, the customer gets these: the texts that are checked, and what is meant for the application.
_PASSED_ON = ("role", "content", "refusal", "audio", "tool_calls", "function_call")


class BadSettingsError(Exception):
    """It stops the proxy. After a ValueError or a TypeError, LiteLLM would start without the guardrail."""


class PolicyGuardrail(CustomGuardrail):
    """`policy` is the name of one that the server was started with, and `seconds` the time for a check."""

    def __init__(self, **settings: Any) -> None:
        try:
            self._configure(**settings)
        except (ValueError, TypeError, httpx.InvalidURL) as error:
            raise BadSettingsError(f"The guardrail {settings.get('guardrail_name')} cannot start: {error}") from error

    def _configure(
        self,
        policy: str | None = None,
        api_base: str = "http://127.0.0.1:8000",
        api_key: str | None = None,
        seconds: float | str = 10,
        on_failure: str = "block",
        **rest: Any,
    ) -> None:
        time = re.fullmatch(r"(\d*\.?\d+) ?s?", str(seconds).strip())
        if not (time and float(time[1])):
            raise ValueError("seconds must be a number above 0.")
        if str(on_failure).lower() not in ("block", "allow"):
            raise ValueError("on_failure must be block or allow.")
        if not _always_checks_answers(rest.get("event_hook")):
            raise ValueError("it checks answers, so its mode must be post_call.")
        if rest.get("scan_only_tool_results"):
            raise ValueError("it checks answers, so it takes no scan_only_tool_results.")
        if httpx.URL(api_base).scheme not in ("http", "https"):
            raise ValueError("api_base must start with http:// or https://.")
        if not str(policy or "").strip():
            raise ValueError("policy must name one of the server's policies.")
        super().__init__(**rest)
        token = api_key or os.environ.get("NL2FOL_TOKEN")
        self._address = f"{api_base.rstrip('/')}/v1/policy/check"
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._policy, self._seconds = str(policy), float(time[1])
        self._blocks_on_failure = str(on_failure).lower() == "block"

    async def async_post_call_success_hook(self, data: dict[str, Any], user_api_key_dict: Any, response: Any) -> Any:
        if isinstance(response, litellm.ModelResponse):
            await self._require_support(data, response.choices)
        elif not isinstance(response, litellm.EmbeddingResponse):
            await self._require_support(data, None)
        return response

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: Any, request_data: dict[str, Any]
    ) -> AsyncGenerator[Any, None]:
        """Nothing is sent on before the whole answer has passed."""
        chunks = [each async for each in response]
        is_chat = all(isinstance(each, litellm.ModelResponseStream) for each in chunks)
        await self._require_support(request_data, [c for each in chunks for c in each.choices] if is_chat else None)
        for each in chunks:
            yield each

    async def _require_support(self, request: dict[str, Any], choices: list[Any] | None) -> None:
        try:
            if choices is None:
                raise ValueError("only chat completions can be checked")
            _withhold_the_rest(choices)
            asked = [{"policy": self._policy, "facts": _facts(request), "answer": each} for each in _answers(choices)]
            async with asyncio.timeout(self._seconds), httpx.AsyncClient(headers=self._headers, timeout=None) as client:
                results = [(await client.post(self._address, json=each)).raise_for_status().json() for each in asked]
            failed = [
                {"finding": each["finding"], "feedback": each["feedback"]}
                for each in results
                if each["finding"] != "supported"
            ]
        except Exception as error:  # Whatever went wrong, the answer was not checked.
            if self._blocks_on_failure:
                cause = str(error) if type(error) is ValueError else type(error).__name__
                raise HTTPException(
                    503, {"error": f"The answer could not be checked against the policy ({cause})."}
                ) from None
            return
        if failed:
            raise HTTPException(400, {"error": "The policy does not support the answer.", **failed[0]})


class _Required(CustomLogger):
    """Refuses a request whose answer no policy guardrail would check.

    LiteLLM skips one whose entry it cannot read, such as one with no `mode`, and runs none that lacks `default_on`.
    """

    async def async_pre_call_hook(self, user_api_key_dict: Any, cache: Any, data: Any, call_type: Any) -> None:
        # By name, since LiteLLM loads this file anew for each use.
        ours: list[Any] = [each for each in litellm.callbacks if type(each).__name__ == PolicyGuardrail.__name__]
        if not any(each.should_run_guardrail(data, GuardrailEventHooks.post_call) for each in ours):
            raise HTTPException(503, {"error": "No policy guardrail is on for this request. See the proxy's config."})


required = _Required()


def _always_checks_answers(mode: Any) -> bool:
    """A mode is a name, a list of names, or one of those for each tag, with a default."""
    if hasattr(mode, "tags"):
        return all(map(_always_checks_answers, filter(None, [*mode.tags.values(), mode.default]))) and bool(mode.tags)
    return "post_call" in (mode if isinstance(mode, list) else [mode])


def _message(choice: Any) -> Any:
    return getattr(choice, "delta", None) or choice.message


def _withhold_the_rest(choices: Iterable[Any]) -> None:
    """Reasoning weighs what the model will not say, so it cannot pass a check. It is removed, as is all else unread."""
    for choice in choices:
        message = _message(choice)
        for name in message.model_dump().keys() - _PASSED_ON:
            setattr(message, name, None)
        for name in ("logprobs", "provider_specific_fields"):
            if getattr(choice, name, None):
                setattr(choice, name, None)


def _answers(choices: Iterable[Any]) -> list[str]:
    """What the customer can read or hear, with the pieces of a stream joined."""
    texts: dict[tuple[int, str], str] = defaultdict(str)
    spoken = set()
    for choice in choices:
        said = _message(choice).model_dump()
        audio = said.get("audio") or {}
        for kind, text in (("content", said.get("content")), ("refusal", said.get("refusal"))):
            texts[choice.index, kind] += text or ""
        texts[choice.index, "transcript"] += audio.get("transcript") or ""
        spoken |= {choice.index} if audio.get("data") else set()
    if not all(texts[index, "transcript"].strip() for index in spoken):
        raise ValueError("its audio has no transcript")
    return [text for text in dict.fromkeys(texts.values()) if text.strip()]


def _facts(request: dict[str, Any]) -> str:
    """What the customer has said. The model's own earlier turns are no facts."""
    contents = (each.get("content") or "" for each in request.get("messages", ()) if each.get("role") == "user")
    return "\n\n".join(
        each if isinstance(each, str) else " ".join(part.get("text", "") for part in each) for each in contents
    )
