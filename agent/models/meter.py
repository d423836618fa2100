"""The budget for one argument, and what has been spent of it."""

import threading
import time

from ..result import Usage
from ..runtime.options import Options
from .failures import BudgetError


class Meter:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._deadline: float | None = None  # The time starts with the first call.
        self._lock = threading.Lock()
        self.usage = Usage()
        self.has_had_a_reply = False

    @property
    def seconds_left(self) -> float:
        return self.options.timeout if self._deadline is None else self._deadline - time.monotonic()

    @property
    def calls_left(self) -> int:
        return self.options.max_calls - self.usage.calls

    def check_time(self) -> None:
        if self.seconds_left <= 0:
            raise BudgetError(f"The budget of {self.options.timeout:g} s ran out.")

    def close(self) -> None:
        """Threads that are still at work may start no further call."""
        self._deadline = time.monotonic()

    def start_call(self, model: str) -> None:
        with self._lock:
            self._deadline = self._deadline or time.monotonic() + self.options.timeout
            if self.calls_left <= 0:
                raise BudgetError(f"The budget of {self.options.max_calls} LLM calls ran out.")
            self.check_time()
            self.usage.model = model
            self.usage.calls += 1

    def charge(self, input_tokens: int | None, output_tokens: int | None, cost: float | None) -> None:
        with self._lock:
            self.has_had_a_reply = True
            self.usage.input_tokens += input_tokens or 0
            self.usage.output_tokens += output_tokens or 0
            self.usage.cost = None if cost is None or self.usage.cost is None else self.usage.cost + cost
