"""The replies and the budget of a run over many arguments. No reply is paid for twice."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from dspy.lm15 import Message, RefusalPart, Response, Usage
from pydantic import BaseModel

from ..runtime.concurrency import in_background
from ..runtime.store import Store
from ..runtime.watching import awaited

log = logging.getLogger(__name__)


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
    """An earlier run's reply counts towards the limits once this run uses it."""

    def __init__(self, store: Store) -> None:
        self.max_calls, self.max_cost = math.inf, math.inf
        self._store, self._lock, self._in_flight = store, threading.Lock(), dict[str, Future[Reply]]()
        self._is_closed = False
        self.calls, self.cost, self._dearest, self._counted = 0, 0.0, 0.0, set[str]()

    def reply(self, key: str, call: Callable[[], Reply]) -> Reply:
        """The reply that is recorded or on its way, or a new one if the limits leave room for the dearest so far."""
        with self._lock:
            if recorded := self._store.get(key):
                return self._count(key, Reply.model_validate_json(recorded))
            if key not in self._in_flight:
                ahead = len(self._in_flight) + 1
                if self._is_closed or self.calls + ahead > self.max_calls or self._is_too_dear(ahead):
                    raise OutOfBudget
                self._in_flight[key] = in_background(partial(self._pay, key, call))  # Ctrl-C does not reach it there.
            coming = self._in_flight[key]
        return awaited(coming, math.inf)

    def _is_too_dear(self, calls: int) -> bool:
        return self.cost + calls * self._dearest > self.max_cost

    def _count(self, key: str, reply: Reply) -> Reply:
        if key not in self._counted:
            self._counted.add(key)
            self.calls, self.cost = self.calls + 1, self.cost + (reply.cost or 0)
            self._dearest = max(self._dearest, reply.cost or 0)
        return reply

    def _pay(self, key: str, call: Callable[[], Reply]) -> Reply:
        try:
            reply = call()
            self._store.put(key, reply.model_dump_json())
            with self._lock:
                return self._count(key, reply)
        finally:
            with self._lock:
                del self._in_flight[key]

    def close(self) -> None:
        """No further call starts, and those on their way are recorded."""
        with self._lock:
            self._is_closed, coming = True, list(self._in_flight.values())
        if wait(coming, timeout=1).not_done:
            log.info("Waiting for the replies that are paid for. Press Ctrl-C to give them up.")
            wait(coming)
