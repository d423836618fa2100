"""What can go wrong with a call, and what to tell the user."""

import os
import re
from typing import Any

import dspy
from dspy.utils import exceptions

from ..errors import ModelError, Nl2folError

_TOO_LONG = r"(?i)context (?:length|size|window)|prompt is too long|max_model_len|maximum model length"
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)


class NoAnswerError(Nl2folError):
    """A step got no usable reply. The argument may end undecided, but the model is not broken."""


class BudgetError(NoAnswerError):
    """The calls or the time allowed for one argument are used up."""


def redacted(text: str, lm: dspy.BaseLM) -> str:
    """`text` without the keys that a provider may have echoed."""
    settings = [*os.environ.items(), *lm.kwargs.items()]
    for name, value in settings:
        if _SECRET_NAME.search(name) and isinstance(value, str) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "[redacted]")
    return re.sub(r"(?<=://)[^/\s@]+@|\bsk-[\w*-]{8,}|(?<=[?&]key=)[^&\s]+", "[redacted]", text)


def reclassified(error: exceptions.LMError) -> exceptions.LMError:
    """What the status and the provider's words really mean, where the client has guessed otherwise."""
    said, status = str(error.message or ""), getattr(error, "status", None)
    kind: Any = None
    if re.search(r"(?i)credit balance|insufficient[_ ](?:quota|balance|credits)", said) or status == 402:
        kind = exceptions.LMBillingError
    elif status == 429 and not isinstance(error, exceptions.LMBillingError):
        kind = exceptions.LMRateLimitError
    elif status in (400, 413) and re.search(_TOO_LONG, said):
        kind = exceptions.ContextWindowExceededError
    if kind is None:
        return error
    delay = re.search(r'(?:"retryDelay": ?"|retry in )([0-9.]+)s', said)  # Gemini sends no header.
    retry_after = getattr(error, "retry_after", None) or (float(delay[1]) if delay else None)
    found: exceptions.LMError = kind(message=said, status=status, retry_after=retry_after)
    return found


def model_error(error: exceptions.LMError, lm: dspy.BaseLM) -> ModelError:
    """The provider's fault in one line, with what to do about it."""
    detail = " ".join(redacted(str(error.message or error), lm).split())[:300]
    provider = lm.model.partition("/")[0].upper() if "/" in lm.model else "OPENAI"
    match error:
        case exceptions.LMAuthError() | exceptions.LMNotConfiguredError():
            advice = f"The key is missing or was refused. Set the provider's key, such as {provider}_API_KEY."
        case exceptions.LMBillingError():
            advice = "The account has no credit left. Add some with the provider."
        case exceptions.LMRateLimitError():
            advice = "The rate limit did not lift in time. Try again later, or raise --timeout."
        case exceptions.LMTimeoutError():
            advice = "No reply came in time. Try again, or raise --timeout."
        case exceptions.LMTransportError():
            advice = "The service could not be reached. Check the connection and --api-base."
        case exceptions.LMServerError():
            advice = "The service keeps failing. Try again later."
        case _:
            advice = "Check --model (provider/name, which for your own server is openai/NAME) and --api-base."
    return ModelError(f"{lm.model} failed. {advice} ({detail})")
