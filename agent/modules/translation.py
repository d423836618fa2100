"""Claims, symbols, formulas and links, in one call."""

import dspy

from nl2fol.signatures import Claim

from ..logic.translation import Argument
from ..models.step import Step, sampling
from ..translators.draft import Draft
from .claims import quoted_argument


class DirectTranslator(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("translate")

    def forward(self, given: str | Argument, sample: int = 0, *, is_strong: bool = False) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument, and `draft`. Only a text is split."""
        text, sentences = (given.strip(), []) if isinstance(given, str) else ("", given.sentences)

        def ask(problems: list[str]) -> tuple[list[Claim], Draft]:
            reply = self.predict(text=text, sentences=sentences, problems=problems, config=sampling(sample))
            return reply.claims, Draft(reply.vocabulary, reply.formulas, tuple(reply.links), tuple(reply.types))

        if isinstance(given, Argument):
            return dspy.Prediction(argument=given, draft=ask([])[1])
        argument, draft = quoted_argument(given, ask, is_strong=is_strong)
        return dspy.Prediction(argument=argument, draft=draft)
