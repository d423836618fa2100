"""Sentences and a vocabulary to formulas, and their repair."""

from collections.abc import Sequence

import dspy

from nl2fol.signatures import Symbol

from ..models.step import Step, sampling
from ..translators.draft import Draft


class Formulator(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("formulate")

    def forward(
        self, sentences: list[str], vocabulary: list[Symbol], sample: int = 0, hint: Sequence[str] = ()
    ) -> dspy.Prediction:
        """Gives `draft`. Samples after the first are drawn at random. `hint` holds the grammar's formulas."""
        reply = self.predict(sentences=sentences, vocabulary=vocabulary, draft=list(hint), config=sampling(sample))
        return dspy.Prediction(draft=Draft(vocabulary, []).revised(reply.formulas, reply.new_symbols))


class Repairer(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("repair")

    def forward(self, sentences: list[str], draft: Draft, problems: list[str]) -> dspy.Prediction:
        """Gives the next `draft`. The model sees its attempt and the problems, and no verdict."""
        reply = self.predict(
            sentences=sentences, vocabulary=draft.vocabulary, attempt=draft.formulas, problems=problems
        )
        return dspy.Prediction(draft=draft.revised(reply.formulas, reply.new_symbols))
