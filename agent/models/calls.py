"""One request to the model, carried through passing faults and refused settings."""

import math
import re
from typing import Any

import tenacity
from dspy.clients.call_result import response_text
from dspy.clients.requests import build_request
from dspy.utils import exceptions

from ..errors import ModelError
from ..runtime.concurrency import in_background
from ..runtime.store import digest
from ..runtime.trace import Journal
from ..runtime.watching import awaited, pause
from .connection import Connection
from .failures import NoAnswerError, is_filtered, model_error, reclassified, redacted
from .ledger import Reply
from .meter import Meter

_ATTEMPTS = 5
_BACK_OFF = tenacity.wait_exponential(multiplier=0.5, max=20) + tenacity.wait_random(0, 0.5)
# A setting that a server may refuse, and how it would word that.
_COMPLAINTS = {
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning|thinking",
    "schema": r"schema|(?<![a-z])format\b|structured|grammar|guided",
    "json_mode": r"json|(?<![a-z])format\b",
    "store": r"\bstore\b",
    "max_tokens": r"max_\w*tokens",
}


class Caller:
    def __init__(self, connection: Connection, meter: Meter, journal: Journal) -> None:
        self._connection, self._meter, self._journal = connection, meter, journal

    def ask(self, prompt: Any, settings: dict[str, Any]) -> Reply:
        """Raises ModelError, or NoAnswerError if the prompt is too long or no call is left."""
        self._journal.model = self._connection.lm.model
        if self._connection.is_embedded and not self._meter.usage.calls:
            activity = self._journal.activity
            self._journal.announce("Loading the model")
            self._connection.lm.engine.load()
            self._journal.announce(activity)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            wait=_pause,
            sleep=pause,
            stop=self._should_give_up,
            before_sleep=self._note_retry,
            reraise=True,
        )
        while True:
            sent = self._acceptable(settings | self._connection.settings_for(prompt, settings.get("max_tokens")))
            try:
                return retrying(self._send, prompt, sent)
            except exceptions.LMError as error:
                if is_filtered(error):
                    raise NoAnswerError("The model's provider refused this text, or the reply to it.") from None
                if isinstance(error, exceptions.ContextWindowExceededError):
                    if "max_tokens" not in sent or self._connection.is_embedded:
                        raise NoAnswerError("The argument is too long for this model.") from None
                    # A small context may only lack room for so long a reply.
                    settings = settings | {"max_tokens": None}
                    continue
                if isinstance(error.__cause__, ModelError):
                    raise error.__cause__ from None
                if isinstance(error, exceptions.LMTimeoutError) and self._meter.has_had_a_reply:
                    self._meter.check_time()  # The model is slow, and not broken.
                if not self._learn_from(error, sent):
                    raise model_error(error, self._connection) from None

    def _acceptable(self, settings: dict[str, Any]) -> dict[str, Any]:
        refused = self._connection.refused
        kept = {name: value for name, value in settings.items() if name not in refused and value is not None}
        if "response_format" in kept and "schema" in refused:
            kept["response_format"] = None if "json_mode" in refused else {"type": "json_object"}
        return kept

    def _learn_from(self, error: exceptions.LMError, sent: dict[str, Any]) -> bool:
        """Note a setting that the server has just refused. False if it was something else."""
        if not isinstance(error, exceptions.LMInvalidRequestError | exceptions.LMUnsupportedFeatureError):
            return False
        if isinstance(error, exceptions.LMUnsupportedModelError):
            return False
        in_use = {name for name, value in sent.items() if value is not None}
        if wanted := sent.get("response_format"):
            in_use.add("json_mode" if isinstance(wanted, dict) else "schema")
        for setting, complaint in _COMPLAINTS.items():
            if setting in in_use and re.search(complaint, str(error), re.IGNORECASE):
                self._connection.refused.add(setting)
                self._journal.record("retry", reason=f"the server refused the setting {setting}")
                return True
        return False

    def _send(self, prompt: Any, settings: dict[str, Any]) -> Reply:
        lm, ledger = self._connection.client, self._connection.ledger
        self._meter.start_call(self._connection.lm.model)
        seed = {"seed": settings.get("rollout_id")} if self._connection.is_embedded else {}
        request = build_request(lm, prompt, settings | seed)
        options = {"rollout_id": settings["rollout_id"]} if "rollout_id" in settings else {}
        if ledger:
            key = digest(repr(request), options, lm.kwargs.get("api_base"))
            reply = ledger.reply(key, lambda: self._call(lm, request, options))
        else:
            reply = self._call(lm, request, options)
        self._meter.charge(reply.input_tokens, reply.output_tokens, reply.cost)
        return reply

    def _call(self, lm: Any, request: Any, options: dict[str, Any]) -> Reply:
        if self._connection.is_embedded:
            response = lm(request, **options)
        else:
            seconds = self._meter.seconds_left
            if isinstance(getattr(lm, "engine", None), str):
                options = options | {"timeout": 60 * math.ceil(seconds / 60 + 1)}  # DSPy keeps a client for each value.
            response = _within(seconds, lambda: _explaining_faults(lm, request, options))
        return Reply.of(response, redacted(response_text(response) or "", lm), self._connection.price(response))

    def _should_give_up(self, state: tenacity.RetryCallState) -> bool:
        out_of_budget = state.upcoming_sleep >= self._meter.seconds_left or self._meter.calls_left <= 0
        return out_of_budget or state.attempt_number >= _ATTEMPTS

    def _note_retry(self, state: tenacity.RetryCallState) -> None:
        fault = type(state.outcome and state.outcome.exception()).__name__
        self._journal.record("retry", reason=fault, pause=round(state.upcoming_sleep, 2))
        self._journal.announce(f"Waiting {state.upcoming_sleep:.0f} s for the model's service")


def _may_pass(error: BaseException) -> bool:
    """A call that timed out here may still be running, and would be paid for twice."""
    is_abandoned = isinstance(error, exceptions.LMTimeoutError) and not getattr(error, "status", None)
    return isinstance(error, Exception) and exceptions.is_retryable_lm_error(error) and not is_abandoned


def _explaining_faults(lm: Any, request: Any, options: dict[str, Any]) -> Any:
    """DSPy's client drops the body of a refusal that has no `error` key. LiteLLM keeps it, so it asks once more."""
    try:
        return lm(request, **options)
    except exceptions.LMError as error:
        is_unexplained = getattr(error, "status", None) in (400, 404, 413, 422) and not error.message
        if not (is_unexplained and lm.engine == "auto"):
            raise
    return lm.copy(engine="litellm")(request, **options)


def _pause(state: tenacity.RetryCallState) -> float:
    retry_after = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
    return float(retry_after) if retry_after is not None else _BACK_OFF(state)


def _within(seconds: float, call: Any) -> Any:
    """A read time-out does not stop a reply that trickles in, so the call gets a thread that we can leave behind."""
    try:
        return awaited(in_background(call), seconds)
    except TimeoutError:
        raise exceptions.LMTimeoutError(f"no reply within {seconds:.0f} s") from None
    except exceptions.LMError as error:
        raise reclassified(error) from error.__cause__
