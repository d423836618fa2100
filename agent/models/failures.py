"""What can go wrong with a call, and what to tell the user."""

import os
import re
from typing import Any

import dspy
from dspy.utils import exceptions

from ..errors import ModelError, Nl2folError
from .connection import Connection

_TOO_LONG = r"(?i)context (?:length|size|window)|prompt is too long|max_model_len|maximum model length"
# How providers say that one text, or the reply to it, was turned down. The next text may pass.
_FILTERED = (
    r"(?i)invalid_prompt|content[_ ]?(?:filter|policy|management policy)|ResponsibleAIPolicy|output blocked|moderation"
    r"|was flagged|tool_use_failed|json_validate_failed|data_inspection_failed|content exists risk"
)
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


def is_filtered(error: exceptions.LMError) -> bool:
    said = f"{getattr(error, 'provider_code', '')} {error.message}"
    return getattr(error, "status", None) in (400, 403, 422) and bool(re.search(_FILTERED, said))


def reclassified(error: exceptions.LMError) -> exceptions.LMError:
    """What the status and the provider's words really mean, where the client has guessed otherwise."""
    said, status = str(error.message or ""), getattr(error, "status", None)
    body = getattr(error.__cause__ and error.__cause__.__cause__, "body", None)
    if body and re.search(r"Error code: \d+$", said):  # LiteLLM shows only a body that has a message.
        said = error.message = f"{said}: {body}"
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


def model_error(error: exceptions.LMError, connection: Connection) -> ModelError:
    """The provider's fault in one line, with what to do about it."""
    detail = " ".join(redacted(str(error.message or error), connection.client).split())[:300]
    match error:
        case exceptions.LMAuthError() | exceptions.LMNotConfiguredError():
            advice = f"The key is missing or was refused. {connection.key_advice}"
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
    return ModelError(f"{connection.lm.model} failed. {advice} ({detail})")
