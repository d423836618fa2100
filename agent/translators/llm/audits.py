"""A second look at what the solver found."""

from collections.abc import Sequence

import dspy

from ...english.words import content_stems, signs, words
from ...logic.formula import Formula
from ...logic.translation import Flaw, Translation
from ...models.failures import NoAnswerError
from ...models.step import Step
from .formulate import Draft


class ProofAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("audit_proof")

    def forward(self, translation: Translation, indexes: list[int], assumed: Sequence[Formula] = ()) -> dspy.Prediction:
        """Gives the `flaws` of the formulas at `indexes`, and the `unsound` among the `assumed`."""
        readings = [translation.reading(translation.formulas[index]) for index in indexes]
        sentences = [translation.argument.sentences[index] for index in indexes]
        is_word_for_word = all(list(map(split, readings)) == list(map(split, sentences)) for split in (words, signs))
        if is_word_for_word and not assumed:
            return dspy.Prediction(flaws=[], unsound=[])
        text, assumptions = translation.argument.text, list(map(translation.reading, assumed))
        is_all_said = set(words(text)) - {"so", "therefore", "thus", "hence"} <= set(words(" ".join(sentences)))
        reply = self.predict(
            text="" if is_all_said else text, sentences=sentences, readings=readings, assumptions=assumptions
        )
        if len(reviews := reply.reviews) != len(indexes):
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
        if word := reply.word_in_two_senses.strip(" .\"'“”"):
            uses = [
                index
                for index, each in zip(indexes, sentences, strict=True)
                if set(content_stems(word)) & set(content_stems(each))
            ]
            flaws += [
                Flaw(index, f"“{word}” has two senses, which need two symbols") for index in uses if len(uses) > 1
            ]
        unsound = [each for number, each in enumerate(assumed, 1) if number in reply.unsound_assumptions]
        return dspy.Prediction(flaws=flaws, unsound=unsound)


class LinkJudge(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("judge")

    def forward(self, given: str, then: str) -> dspy.Prediction:
        """Gives `holds`. The judge sees nothing of the argument."""
        return dspy.Prediction(holds=self.predict(given=given, then=then).holds)


class CounterModelAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("audit_counter_model")

    def forward(
        self, sentences: list[str], draft: Draft, situation: list[str], refused: Sequence[str] = ()
    ) -> dspy.Prediction:
        """Gives `is_possible`, `mistranslation` (a message, or None), `links` that are yet to be vetted, and `gap`."""
        reply = self.predict(
            sentences=sentences,
            vocabulary=draft.vocabulary,
            formulas=draft.formulas,
            situation=situation,
            refused=list(refused),
        )
        message = reply.reasoning or "A formula misstates its sentence."
        return dspy.Prediction(
            is_possible=reply.finding == "possible",
            gap=reply.gap and reply.gap.model_dump(),
            mistranslation=message if reply.finding == "mistranslation" else None,
            links=reply.links if reply.finding == "missing_link" else [],
        )
