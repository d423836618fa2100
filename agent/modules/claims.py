"""Text to premises and conclusion."""

from collections.abc import Sequence

import dspy

from nl2fol.signatures import Claim

from ..logic.glosses import as_sentence
from ..logic.translation import MAX_SENTENCES, Argument, NoArgument
from ..models.step import Step
from ..translators.checks.decomposition import place_quotes, quote_spans, restates


class ClaimFinder(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("decompose")

    def forward(self, text: str, *, problems: Sequence[str] = (), is_strong: bool = False) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument, unless there are `problems` with the model's quotes."""
        reply = self.predict(text=text.strip(), problems=list(problems))
        return quoted_argument(
            text, [*reply.claims, reply.implication] if reply.implication else [], is_strong=is_strong
        )


def quoted_argument(text: str, claims: Sequence[Claim], *, is_strong: bool) -> dspy.Prediction:
    """The `argument` that a model quotes from the text, or the `problems` with its quotes.

    A quote that is not in the text is an error. One that may be cut from its "if" or "says" is only a hint for the
    audit, if the model is strong.
    """
    if len(claims) < 2:
        reason = "The text makes a claim, but gives no reason for it." if claims else "The text draws no conclusion."
        return dspy.Prediction(argument=NoArgument(reason, claim=text.strip()), problems=[])
    claims = [*claims[:-1][:MAX_SENTENCES], claims[-1]]
    quotes = [claim.quote for claim in claims]
    placement = place_quotes(text.strip(), quotes)
    if problems := placement.missing + ([] if is_strong else placement.suspicions):
        return dspy.Prediction(argument=None, problems=problems)
    *premises, conclusion = (_sentence(claim, text) for claim in claims)
    spans, hints = quote_spans(text, quotes), tuple(placement.suspicions)
    if rest := placement.beside_the_conclusion:
        hints += (f"The conclusion's sentence also has “{rest}”. If that is concluded too, it says less.",)
    argument = Argument(text.strip(), tuple(premises), conclusion, tuple(placement.unused), spans=spans, hints=hints)
    return dspy.Prediction(argument=argument, problems=[])


def _sentence(claim: Claim, text: str) -> str:
    restated = claim.sentence.strip() and restates(claim.sentence, claim.quote, text)
    return as_sentence((claim.sentence if restated else claim.quote).strip().rstrip(",;:!"))
