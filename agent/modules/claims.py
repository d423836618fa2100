"""Text to premises and conclusion."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import dspy

from nl2fol.signatures import Claim

from ..logic.glosses import as_sentence
from ..logic.translation import MAX_SENTENCES, Argument, NoArgument
from ..models.failures import NoAnswerError
from ..models.step import Step
from ..translators.checks.decomposition import place_quotes, quote_spans, restates

T = TypeVar("T")


class ClaimFinder(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("decompose")

    def forward(self, text: str, *, is_strong: bool = False) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument. Its sentences are all found in the text."""

        def ask(problems: list[str]) -> tuple[list[Claim], None]:
            reply = self.predict(text=text.strip(), problems=problems)
            return [*reply.claims, reply.implication] if reply.implication else [], None

        return dspy.Prediction(argument=quoted_argument(text, ask, is_strong=is_strong)[0])


def quoted_argument(
    text: str, ask: Callable[[list[str]], tuple[Sequence[Claim], T]], *, is_strong: bool
) -> tuple[Argument | NoArgument, T]:
    """The argument that a model quotes from the text, and the rest of its reply. It gets one chance to mend its quotes.

    A quote that is not in the text is an error. One that may be cut from its "if" or "says" is only a hint for the
    audit, if the model is strong.
    """
    problems: list[str] = []
    for _ in range(2):
        claims, rest = ask(problems)
        if len(claims) < 2:
            reason = (
                "The text makes a claim, but gives no reason for it." if claims else "The text draws no conclusion."
            )
            return NoArgument(reason, claim=text.strip()), rest
        claims = [*claims[:-1][:MAX_SENTENCES], claims[-1]]
        quotes = [claim.quote for claim in claims]
        placement = place_quotes(text.strip(), quotes)
        if not (problems := placement.missing + ([] if is_strong else placement.suspicions)):
            *premises, conclusion = (_sentence(claim, text) for claim in claims)
            spans, hints = quote_spans(text, quotes), tuple(placement.suspicions)
            if rest_of_it := placement.beside_the_conclusion:
                hints += (
                    f"The conclusion's sentence also has “{rest_of_it}”. If that is concluded too, it says less.",
                )
            return Argument(
                text.strip(), tuple(premises), conclusion, tuple(placement.unused), spans=spans, hints=hints
            ), rest
    raise NoAnswerError(f"The model could not split the text into premises and a conclusion. {problems[0]}")


def _sentence(claim: Claim, text: str) -> str:
    restated = claim.sentence.strip() and restates(claim.sentence, claim.quote, text)
    return as_sentence((claim.sentence if restated else claim.quote).strip().rstrip(",;:!"))
