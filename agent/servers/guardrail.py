"""A guardrail for the LiteLLM proxy, which asks `agent serve` about each answer.

It imports nothing of nl2fol, because the proxy's requirements do not fit into one environment with ours.
"""

import asyncio
import os
from collections.abc import AsyncGenerator
from typing import Any

import httpx
import litellm
from fastapi import HTTPException
from litellm.integrations.custom_guardrail import CustomGuardrail


class PolicyGuardrail(CustomGuardrail):
    """`policy` is the name of one that the server was started with, and `seconds` the time for a check."""

    def __init__(
        self,
        policy: str,
        api_base: str | None = None,
        api_key: str | None = None,
        seconds: float = 10,
        on_failure: str = "block",
        **rest: Any,
    ) -> None:
        if on_failure not in ("block", "allow"):
            raise ValueError("on_failure must be block or allow.")
        if rest.get("event_hook") != "post_call":
            raise ValueError("This guardrail checks answers, so its mode must be post_call.")
        super().__init__(**rest)
        token = api_key or os.environ.get("NL2FOL_TOKEN")
        self._address = f"{(api_base or 'http://127.0.0.1:8000').rstrip('/')}/v1/policy/check"
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._policy, self._seconds, self._blocks_on_failure = policy, float(seconds), on_failure == "block"

    async def async_post_call_success_hook(self, data: dict[str, Any], user_api_key_dict: Any, response: Any) -> Any:
        await self._require_support(data, _answers(response))
        return response

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: Any, request_data: dict[str, Any]
    ) -> AsyncGenerator[Any, None]:
        """Nothing is sent on before the whole answer has passed."""
        chunks = [each async for each in response]
        is_chat = all(isinstance(each, litellm.ModelResponseStream) for each in chunks)
        texts: dict[int, str] = {}
        for choice in (choice for each in chunks if is_chat for choice in each.choices):
            texts[choice.index] = texts.get(choice.index, "") + (choice.delta.content or "")
        await self._require_support(request_data, list(texts.values()) if is_chat else None)
        for each in chunks:
            yield each

    async def _require_support(self, request: dict[str, Any], answers: list[str] | None) -> None:
        try:
            if answers is None:
                raise ValueError("only chat completions can be checked")
            async with asyncio.timeout(self._seconds), httpx.AsyncClient(headers=self._headers, timeout=None) as client:
                asked = (
                    {"policy": self._policy, "facts": _facts(request), "answer": each}
                    for each in answers
                    if each.strip()
                )
                results = [(await client.post(self._address, json=each)).raise_for_status().json() for each in asked]
            failed = [
                {"finding": each["finding"], "feedback": each["feedback"]}
                for each in results
                if each["finding"] != "supported"
            ]
        except (TimeoutError, httpx.HTTPError, ValueError, KeyError) as error:
            if self._blocks_on_failure:
                cause = str(error) if type(error) is ValueError else type(error).__name__
                raise HTTPException(
                    503, {"error": f"The answer could not be checked against the policy ({cause})."}
                ) from None
            return
        if failed:
            raise HTTPException(400, {"error": "The policy does not support the answer.", **failed[0]})


def _answers(response: Any) -> list[str] | None:
    """None for a format that is not read."""
    if isinstance(response, litellm.ModelResponse):
        return [each.message.content or "" for each in response.choices]
    return [] if isinstance(response, litellm.EmbeddingResponse) else None


def _facts(request: dict[str, Any]) -> str:
    """What the customer has said. The model's own earlier turns are no facts."""
    contents = (each.get("content") or "" for each in request.get("messages", ()) if each.get("role") == "user")
    return "\n\n".join(
        each if isinstance(each, str) else " ".join(part.get("text", "") for part in each) for each in contents
    )
