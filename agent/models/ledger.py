"""The replies and the budget of a run over many arguments. No reply is paid for twice."""

import math
import threading
from collections.abc import Callable
from typing import Any

from dspy.lm15 import Message, RefusalPart, Response, Usage
from pydantic import BaseModel

from ..runtime.store import Store


class OutOfBudget(BaseException):
    """No further call may be made. It is no Exception, because DSPy's optimizers swallow those."""


class Reply(BaseModel):
    text: str
    finish_reason: str
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None

    @classmethod
    def of(cls, response: Any, text: str, cost: float | None) -> "Reply":
        refused = any(isinstance(part, RefusalPart) for part in response.message.parts)
        return cls(
            text=text,
            finish_reason="content_filter" if refused else response.finish_reason,
            input_tokens=response.usage.input_tokens,
            output_tokens=response.usage.output_tokens,
            cost=cost,
        )

    def as_response(self, model: str) -> Any:
        usage = Usage(input_tokens=self.input_tokens, output_tokens=self.output_tokens)
        return Response(None, model, Message.assistant(self.text), self.finish_reason, usage)


class Ledger:
    """What an earlier, interrupted run has spent counts towards the limits."""

    def __init__(self, store: Store) -> None:
        self.max_calls, self.max_cost = math.inf, math.inf
        self._store, self._lock, self._in_flight = store, threading.Lock(), 0
        costs = [Reply.model_validate_json(value).cost or 0 for value in store.values()]
        self.calls, self.cost, self._dearest = len(costs), sum(costs), max(costs, default=0)

    def reply(self, key: str, call: Callable[[], Reply]) -> Reply:
        """The recorded reply, or a new one if the limits leave room for one more like the dearest so far."""
        if recorded := self._store.get(key):
            return Reply.model_validate_json(recorded)
        with self._lock:
            ahead = self._in_flight + 1
            if self.calls + ahead > self.max_calls or self.cost + ahead * self._dearest > self.max_cost:
                raise OutOfBudget
            self._in_flight += 1
        try:
            reply = call()
            self._store.put(key, reply.model_dump_json())
            with self._lock:
                self.calls, self.cost = self.calls + 1, self.cost + (reply.cost or 0)
                self._dearest = max(self._dearest, reply.cost or 0)
            return reply
        finally:
            with self._lock:
                self._in_flight -= 1
