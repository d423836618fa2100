"""Claims, symbols, formulas and links, in one call."""

from collections.abc import Sequence

import dspy

from ..logic.translation import Argument
from ..models.step import Step, sampling
from ..translators.draft import Draft
from .claims import quoted_argument


class DirectTranslator(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("translate")

    def forward(
        self, given: str | Argument, sample: int = 0, *, problems: Sequence[str] = (), is_strong: bool = False
    ) -> dspy.Prediction:
        """Gives `draft`, and for a text also what ClaimFinder gives."""
        text, sentences = (given.strip(), []) if isinstance(given, str) else ("", given.sentences)
        reply = self.predict(text=text, sentences=sentences, problems=list(problems), config=sampling(sample))
        claims = quoted_argument(given, reply.claims, is_strong=is_strong) if isinstance(given, str) else {}
        draft = Draft(reply.vocabulary, reply.formulas, tuple(reply.links), tuple(reply.types))
        return dspy.Prediction(draft=draft, **claims)
