"""A predictor that knows which step it is."""

from typing import Any

import dspy

from nl2fol.signatures import STEPS
from nl2fol.signatures.policies import POLICY_STEPS

_SETTING = "nl2fol_step"


class Step(dspy.Predict):
    """An optimizer may reword its signature, but it keeps its name."""

    def __init__(self, name: str) -> None:
        super().__init__((STEPS | POLICY_STEPS)[name])
        self.step = name

    def forward(self, **inputs: Any) -> dspy.Prediction:
        with dspy.context(**{_SETTING: self.step}):
            return super().forward(**inputs)


def current_step() -> str:
    """For an adapter, which DSPy shows only the signature."""
    return str(dspy.settings.get(_SETTING))
