"""A second look at what the solver found: a proof is read back, and a counter-model is imagined."""

from collections import Counter
from collections.abc import Iterator, Sequence

import dspy

from ..english.words import content_stems, signs, words
from ..logic.formula import Formula
from ..logic.translation import Argument, Flaw, Translation
from ..models.failures import NoAnswerError
from ..models.step import Step
from ..translators.draft import Draft


class ProofAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("audit_proof")

    def forward(
        self, translation: Translation, indexes: list[int], assumed: Sequence[Formula] = (), hints: Sequence[Flaw] = ()
    ) -> dspy.Prediction:
        """Gives the `flaws` of the formulas at `indexes`, and the `unsound` among the `assumed`."""
        argument = translation.argument
        readings = [translation.reading(translation.formulas[index]) for index in indexes]
        sentences = [argument.sentences[index] for index in indexes]
        text = _text_beyond(sentences, argument)
        is_word_for_word = all(list(map(split, readings)) == list(map(split, sentences)) for split in (words, signs))
        if is_word_for_word and not (assumed or text or argument.hints):
            return dspy.Prediction(flaws=[], unsound=[])
        reply = self.predict(
            text=text,
            sentences=sentences,
            readings=readings,
            assumptions=list(map(translation.reading, assumed)),
            hints=_worded(hints, indexes, argument),
        )
        if len(reply.reviews) != len(indexes):
            raise NoAnswerError("The model did not review each formula of the proof.")
        flaws = [
            Flaw(
                index,
                f"the formula reads “{reading}”, which differs from the sentence. {review.difference}".strip(),
                stronger=review.reading_says != "less",
                weaker=review.reading_says != "more",
            )
            for index, reading, review in zip(indexes, readings, reply.reviews, strict=True)
            if review.reading_says != "same"
        ]
        flaws += _in_two_senses(reply.word_in_two_senses.strip(" .\"'“”"), indexes, argument)
        unsound = [each for number, each in enumerate(assumed, 1) if number in reply.unsound_assumptions]
        return dspy.Prediction(flaws=flaws, unsound=unsound)


class CounterModelAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("audit_counter_model")

    def forward(
        self,
        argument: Argument,
        draft: Draft,
        situation: list[str],
        refused: Sequence[str] = (),
        hints: Sequence[Flaw] = (),
    ) -> dspy.Prediction:
        """Gives `is_possible`, `mistranslation` (a message, or None), `links` that are yet to be vetted, and a `story`
        with its `story_formula`, which are yet to be checked.
        """
        reply = self.predict(
            text=_text_beyond(argument.sentences, argument),
            sentences=argument.sentences,
            vocabulary=draft.vocabulary,
            formulas=draft.formulas,
            situation=situation,
            refused=list(refused),
            hints=_worded(hints, range(len(argument.sentences)), argument),
        )
        message = reply.reasoning or "A formula misstates its sentence."
        return dspy.Prediction(
            is_possible=reply.finding == "possible",
            mistranslation=message if reply.finding == "mistranslation" else None,
            links=reply.links if reply.finding == "missing_link" else [],
            story=" ".join(reply.story.split()),
            story_formula=reply.story_formula,
        )


def _text_beyond(sentences: Sequence[str], argument: Argument) -> str:
    """The whole text, unless the sentences have all its words."""
    left_out = Counter(words(argument.text)) - Counter(words(" ".join(sentences)))
    is_all_said = left_out.keys() <= {"so", "therefore", "thus", "hence"}
    return "" if is_all_said and not argument.hints else argument.text


def _worded(hints: Sequence[Flaw], shown: Sequence[int], argument: Argument) -> list[str]:
    """Numbered by the sentences that the audit is shown."""
    own = (f"Sentence {shown.index(each.sentence) + 1}: {each.message}" for each in hints if each.sentence in shown)
    return [*argument.hints, *own]


def _in_two_senses(word: str, indexes: Sequence[int], argument: Argument) -> Iterator[Flaw]:
    stems = set(content_stems(word))
    uses = [index for index in indexes if stems.intersection(content_stems(argument.sentences[index]))]
    if len(uses) > 1:
        yield from (Flaw(index, f"“{word}” has two senses", advice="Give each its own symbol") for index in uses)
