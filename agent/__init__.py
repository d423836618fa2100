"""Checks whether an English argument holds, with first-order logic and cvc5."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, ModelError, Nl2folError

if TYPE_CHECKING:
    from .api import Checker, check
    from .pipeline.pipeline import Pipeline
    from .pipeline.proving import prove
    from .policies.findings import PolicyResult
    from .policies.policy import Policy
    from .result import Inference, Result

__all__ = [
    "Checker",
    "Inference",
    "InputError",
    "ModelError",
    "Nl2folError",
    "Pipeline",
    "Policy",
    "PolicyResult",
    "Result",
    "check",
    "prove",
]

# Imported on first use, so that `prove` and `--help` load no model library.
_HOMES = {
    "Checker": ".api",
    "Inference": ".result",
    "check": ".api",
    "Pipeline": ".pipeline.pipeline",
    "Policy": ".policies.policy",
    "PolicyResult": ".policies.findings",
    "Result": ".result",
    "prove": ".pipeline.proving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
