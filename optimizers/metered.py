"""An LM for prompts other than our steps, whose calls are still retried, recorded and counted."""

from typing import Any, Self

import dspy
from dspy.adapters.base import Prompt

from nl2fol.errors import ModelError
from nl2fol.models.calls import Caller
from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.models.ledger import Reply
from nl2fol.models.meter import Meter
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal

_MAX_TOKENS = 8_000
_MAX_EMBEDDED_TOKENS = 300


class ModelFailed(BaseException):
    """Carries a ModelError past DSPy, which would take it for a bad example and go on."""


class _Engine:
    supports_response_schema = True
    supported_params = frozenset({"response_format"})

    def __init__(self, connection: Connection, meter: Meter | None) -> None:
        self._connection, self._meter = connection, meter

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def complete(self, request: Any) -> Any:
        config = request.config
        settings = {
            "temperature": config.temperature,
            "max_tokens": _MAX_EMBEDDED_TOKENS if self._connection.is_embedded else _MAX_TOKENS,
        }
        if schema := (config.response_format or {}).get("schema"):
            settings["response_format"] = {"type": "json_schema", "json_schema": {"name": "Reply", "schema": schema}}
        caller = Caller(self._connection, self._meter or Meter(Options()), Journal())
        try:
            reply = caller.ask(Prompt(tuple(request.messages), request.system), settings)
        except NoAnswerError:
            reply = Reply(text="", finish_reason="length", input_tokens=0, output_tokens=0, cost=0)
        except ModelError as error:
            raise ModelFailed from error
        return reply.as_response(request.model)


def metered_lm(connection: Connection, meter: Meter | None = None) -> dspy.BaseLM:
    return dspy.LM("metered", engine=_Engine(connection, meter), cache=False, num_retries=0)
