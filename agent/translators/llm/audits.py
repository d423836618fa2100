"""A second look at what the solver found."""

import dspy

from nl2fol.signatures import AuditCounterModel, AuditProof

from ...english.words import signs, words
from ...logic.translation import Flaw, Translation
from ...models.failures import NoAnswerError
from .formulate import Draft


class ProofAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = dspy.Predict(AuditProof)

    def forward(self, translation: Translation, indexes: list[int]) -> dspy.Prediction:
        """Gives `flaws`: where the formulas at `indexes`, read back, differ from their sentences."""
        readings = [translation.reading(translation.formulas[index]) for index in indexes]
        sentences = [translation.argument.sentences[index] for index in indexes]
        if all(list(map(split, readings)) == list(map(split, sentences)) for split in (words, signs)):  # word for word
            return dspy.Prediction(flaws=[])
        reviews = self.predict(text=translation.argument.text, sentences=sentences, readings=readings).reviews
        if len(reviews) != len(indexes):
            raise NoAnswerError("The model did not review each formula of the proof.")
        flaws = [
            Flaw(
                index,
                f"the formula reads “{reading}”, which differs from the sentence. {review.difference}".strip(),
                stronger=review.reading_says != "less",
                weaker=review.reading_says != "more",
            )
            for index, reading, review in zip(indexes, readings, reviews, strict=True)
            if review.reading_says != "same"
        ]
        return dspy.Prediction(flaws=flaws)


class CounterModelAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = dspy.Predict(AuditCounterModel)

    def forward(self, sentences: list[str], draft: Draft, situation: list[str]) -> dspy.Prediction:
        """Gives `mistranslation` (a message, or None) and `links` (rules that are yet to be vetted)."""
        reply = self.predict(
            sentences=sentences, vocabulary=draft.vocabulary, formulas=draft.formulas, situation=situation
        )
        message = reply.reasoning or "A formula misstates its sentence."
        return dspy.Prediction(
            mistranslation=message if reply.finding == "mistranslation" else None,
            links=reply.links if reply.finding == "missing_link" else [],
        )
