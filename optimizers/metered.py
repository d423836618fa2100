"""An LM for prompts other than our steps, whose calls are still retried, recorded and counted."""

import json
import re
from contextlib import suppress
from typing import Any, Self

import dspy
from dspy.adapters.base import Prompt
from pydantic_core import from_json

from nl2fol.errors import ModelError
from nl2fol.models.calls import Caller
from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.models.ledger import Reply
from nl2fol.models.meter import Meter
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal

# The second length is for a reply that was cut off.
_MAX_TOKENS = (8_000, 32_000)
_MAX_EMBEDDED_TOKENS = (300,)


class ModelFailed(BaseException):
    """Carries a ModelError past DSPy, which would take it for a bad example and go on."""


class _Engine:
    supports_response_schema = True
    supported_params = frozenset({"response_format"})

    def __init__(self, connection: Connection, meter: Meter | None) -> None:
        self._connection, self._meter = connection, meter
        self.asked = self.failed = 0

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def complete(self, request: Any) -> Any:
        config = request.config
        settings: dict[str, Any] = {"temperature": config.temperature}
        if schema := (config.response_format or {}).get("schema"):
            settings["response_format"] = {"type": "json_schema", "json_schema": {"name": "Reply", "schema": schema}}
        for length in _MAX_EMBEDDED_TOKENS if self._connection.is_embedded else _MAX_TOKENS:
            reply = self._ask(Prompt(tuple(request.messages), request.system), settings | {"max_tokens": length})
            if reply.finish_reason != "length":
                break
        is_failure = reply.finish_reason != "stop" or not reply.text.strip()
        self.asked, self.failed = self.asked + 1, self.failed + is_failure
        if is_failure and schema:
            reply = reply.model_copy(update={"text": _closed(reply.text, schema), "finish_reason": "stop"})
        return reply.as_response(request.model)

    def _ask(self, prompt: Any, settings: dict[str, Any]) -> Reply:
        try:
            return Caller(self._connection, self._meter or Meter(Options()), Journal()).ask(prompt, settings)
        except NoAnswerError:
            return Reply(text="", finish_reason="length", input_tokens=0, output_tokens=0, cost=0)
        except ModelError as error:
            raise ModelFailed from error


def _closed(text: str, schema: dict[str, Any]) -> str:
    """The whole sentences of a JSON reply that was cut off. It makes a weak candidate, where DSPy would crash."""
    found = {}
    with suppress(ValueError):
        found = from_json(text[text.index("{") :], allow_partial="trailing-strings")
    texts = [name for name, field in schema.get("properties", {}).items() if field.get("type") == "string"]
    return json.dumps({name: re.sub(r"[^.!?]*$", "", str(found.get(name, ""))) for name in texts})


def metered_lm(connection: Connection, meter: Meter | None = None) -> dspy.BaseLM:
    return dspy.LM("metered", engine=_Engine(connection, meter), cache=False, num_retries=0)
