"""What is wrong with an argument that is not proved, if anything."""

import textwrap

import dspy

from nl2fol.signatures.diagnosis import FAMILIAR_NAMES

from ..explain.assessment import Guess, guess, likeliest_scheme
from ..explain.diagnosis import Diagnosis
from ..explain.schemes import schemes
from ..models.step import Step
from ..result import Result
from ..runtime.options import Rank

# A small model names fewer types right than the trained one. Its choice makes a type this many times likelier, so it
# is asked only where this could put another type first.
_SMALL_MODELS_ODDS = 1.75
_SHORTLIST_ODDS, _SHORTLIST = 10.0, 4
_MAX_CHOSEN_LENGTH = 1000  # characters that a small model reads
_FINDINGS = {
    "fallacy": "The conclusion does not follow.",
    "undecided": "It could not be decided whether the conclusion follows.",
    "no_argument": "No conclusion was found.",
}


class Diagnose(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("diagnose")
        self.name_fallacy = Step("name_fallacy")

    def forward(self, text: str, result: Result, rank: Rank | None = None) -> dspy.Prediction:
        """Gives the `diagnosis` for a text, whose claims and verdict are in `result`.

        With no `rank` no LLM is called, and the trained model answers. A small LLM settles that model's near
        ties. A strong one judges for itself, and writes the hidden premise and the question to ask.
        """
        trained = guess(text)
        if rank == "strong":
            return dspy.Prediction(diagnosis=self._written(text, result, trained))
        choices = trained.shortlist(_SMALL_MODELS_ODDS)
        is_open = trained.assessment == "fallacious" and len(choices) > 1 and set(choices) <= FAMILIAR_NAMES.keys()
        if rank and is_open and len(text) <= _MAX_CHOSEN_LENGTH and (chosen := self.choose(text)) in choices:
            trained = trained.favouring(chosen, _SMALL_MODELS_ODDS)
        return dspy.Prediction(diagnosis=_guessed(text, trained))

    def choose(self, text: str) -> str:
        """A small model's choice among all of LOGIC's types and "none". Made to pick from a shortlist, it guesses."""
        answer = self.name_fallacy(text=text).fallacy
        return next(kind for kind, name in FAMILIAR_NAMES.items() if name == answer)

    def _written(self, text: str, result: Result, trained: Guess) -> Diagnosis:
        statements = [*result.premises, *filter(None, [result.conclusion])]
        types = [each for each in trained.shortlist(_SHORTLIST_ODDS)[:_SHORTLIST] if each in FAMILIAR_NAMES]
        fault = f" Its form is that of {result.fallacy_type}." if result.fallacy_confidence == 1 else ""
        reply = self.predict(
            text=text,
            premises=[each.text for each in result.premises],
            conclusion=result.conclusion.text if result.conclusion else "",
            formulas=[each.formula for each in statements if each.formula],
            finding=_FINDINGS.get(result.verdict, "") + fault,
            shortlist=[*types, "none"] if trained.assessment == "fallacious" else ["none", *types],
        )
        premise, question = reply.premise.strip(), reply.question.strip()
        if reply.fallacy == "none":
            return Diagnosis("reasonable" if premise else None, None, None, None, premise, reply.formula, question)
        name = textwrap.shorten(reply.name.lower(), 60, placeholder=" …") or _everyday_name(text, reply.fallacy)
        return Diagnosis("fallacious", reply.fallacy, name, None, premise, reply.formula, question)


def _guessed(text: str, trained: Guess) -> Diagnosis:
    if trained.assessment != "fallacious":
        return Diagnosis(trained.assessment)
    kind = trained.shortlist(1)[0]
    return Diagnosis("fallacious", kind, _everyday_name(text, kind), min(round(trained.types[kind], 2), 0.99))


def _everyday_name(text: str, kind: str) -> str:
    scheme = schemes()[likeliest_scheme(text, kind)]
    return scheme.name if scheme.type == kind else kind
