"""Text to premises and conclusion."""

import dspy

from nl2fol.signatures import Claim, Decompose

from ...logic.glosses import as_sentence
from ...logic.translation import MAX_SENTENCES, Argument, NoArgument
from ...models.failures import NoAnswerError
from ..checks.decomposition import place_quotes, quote_spans, restates


class Decomposer(dspy.Module):
    def __init__(self) -> None:
        self.predict = dspy.Predict(Decompose)

    def forward(self, text: str) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument. Its sentences are all found in the text."""
        original, text = text, text.strip()
        faults: list[str] = []
        for _ in range(2):
            reply = self.predict(text=text, problems=faults)
            if reply.implication is None:
                return dspy.Prediction(argument=NoArgument("The text draws no conclusion.", claim=text))
            if not reply.claims:
                return dspy.Prediction(argument=NoArgument("The text makes a claim, but gives no reason for it.", text))
            claims = [*reply.claims[:MAX_SENTENCES], reply.implication]
            placement = place_quotes(text, [claim.quote for claim in claims])
            if not (faults := placement.faults):
                *premises, conclusion = (_sentence(claim, text) for claim in claims)
                spans = quote_spans(original, [claim.quote for claim in claims])
                argument = Argument(text, tuple(premises), conclusion, tuple(placement.unused), spans=spans)
                return dspy.Prediction(argument=argument)
        raise NoAnswerError(f"The model could not split the text into premises and a conclusion. {faults[0]}")


def _sentence(claim: Claim, text: str) -> str:
    restated = claim.sentence.strip() and restates(claim.sentence, claim.quote, text)
    return as_sentence((claim.sentence if restated else claim.quote).strip().rstrip(",;:!"))
