"""Claims, symbols, formulas and links, in one call."""

import dspy

from ...logic.translation import Argument
from ...models.step import Step
from .decompose import argument_of, unsplit
from .formulate import Draft, sampling


class DirectTranslator(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("translate")

    def forward(self, given: str | Argument, sample: int = 0) -> dspy.Prediction:
        """Gives `argument`, an Argument or a NoArgument, and `draft`."""
        text, sentences = (given.strip(), []) if isinstance(given, str) else ("", given.sentences)
        faults: list[str] = []
        for _ in range(2):
            reply = self.predict(text=text, sentences=sentences, problems=faults, config=sampling(sample))
            found = argument_of(given, reply.claims) if isinstance(given, str) else given
            if not isinstance(found, list):
                draft = Draft(list(reply.vocabulary), list(reply.formulas), tuple(reply.links), tuple(reply.types))
                return dspy.Prediction(argument=found, draft=draft)
            faults = found
        raise unsplit(faults)
