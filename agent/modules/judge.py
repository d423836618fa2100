"""Whether a link of meaning holds."""

import dspy

from ..models.step import Step


class LinkJudge(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("judge")

    def forward(self, given: str, then: str) -> dspy.Prediction:
        """Gives `holds`. The judge sees nothing of the argument."""
        return dspy.Prediction(holds=self.predict(given=given, then=then).holds)
