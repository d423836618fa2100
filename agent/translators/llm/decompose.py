"""Text to premises and conclusion."""

from collections.abc import Sequence

import dspy

from nl2fol.signatures import Claim

from ...logic.glosses import as_sentence
from ...logic.translation import MAX_SENTENCES, Argument, NoArgument
from ...models.failures import NoAnswerError
from ...models.step import Step
from ..checks.decomposition import place_quotes, quote_spans, restates


class Decomposer(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("decompose")

    def forward(self, text: str) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument. Its sentences are all found in the text."""
        faults: list[str] = []
        for _ in range(2):
            reply = self.predict(text=text.strip(), problems=faults)
            found = argument_of(text, [*reply.claims, reply.implication] if reply.implication else [])
            if not isinstance(found, list):
                return dspy.Prediction(argument=found)
            faults = found
        raise unsplit(faults)


def argument_of(original: str, claims: Sequence[Claim]) -> Argument | NoArgument | list[str]:
    """For the premises and then the conclusion. A list says what is wrong with the quotes."""
    text = original.strip()
    if len(claims) < 2:
        reason = "The text makes a claim, but gives no reason for it." if claims else "The text draws no conclusion."
        return NoArgument(reason, claim=text)
    claims = [*claims[:-1][:MAX_SENTENCES], claims[-1]]
    placement = place_quotes(text, [claim.quote for claim in claims])
    if placement.faults:
        return placement.faults
    *premises, conclusion = (_sentence(claim, text) for claim in claims)
    spans = quote_spans(original, [claim.quote for claim in claims])
    return Argument(text, tuple(premises), conclusion, tuple(placement.unused), spans=spans)


def unsplit(faults: Sequence[str]) -> NoAnswerError:
    return NoAnswerError(f"The model could not split the text into premises and a conclusion. {faults[0]}")


def _sentence(claim: Claim, text: str) -> str:
    restated = claim.sentence.strip() and restates(claim.sentence, claim.quote, text)
    return as_sentence((claim.sentence if restated else claim.quote).strip().rstrip(",;:!"))
