"""Sentences and a vocabulary to formulas, and their repair."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import dspy

from nl2fol import signatures

from ...logic.formula import Atom, Formula, Func, LogicError
from ...logic.glosses import default_gloss
from ...logic.parser import parse
from ...logic.translation import Argument, Symbol, Translation, uses
from ...models.step import Step
from ..checks import checked
from .types import with_types

_SAMPLING_TEMPERATURE = 1.0


class IllFormedError(LogicError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems[0])
        self.problems = problems


@dataclass(frozen=True)
class Draft:
    """What the model wrote for one argument. It is the LLM's `Translator`."""

    vocabulary: list[signatures.Symbol]
    formulas: list[str]
    links: tuple[str, ...] = ()  # of meaning, yet to be vetted
    types: tuple[str, ...] = ()  # what names are taken to be

    def revised(self, reply: dspy.Prediction) -> "Draft":
        by_name = {each.symbol.partition("(")[0].strip(): each for each in [*self.vocabulary, *reply.new_symbols]}
        return replace(self, vocabulary=list(by_name.values()), formulas=list(reply.formulas))

    def translate(self, argument: Argument, draft: Translation | None = None) -> Translation:
        """The checked translation. Raises IllFormedError with the exact messages."""
        if len(self.formulas) != len(argument.sentences):
            raise IllFormedError([f"There are {len(argument.sentences)} sentences but {len(self.formulas)} formulas."])
        formulas: list[Formula] = []
        problems = []
        for number, text in enumerate(self.formulas, 1):
            try:
                formulas.append(parse(text))
            except LogicError as error:
                problems.append(f"Sentence {number}: {error}")
        if problems:
            raise IllFormedError(problems)
        try:
            return with_types(
                checked(Translation(argument, tuple(formulas), self._symbols(uses(formulas)))), self.types
            )
        except LogicError as error:
            raise IllFormedError([str(error)]) from error

    def _symbols(self, used: dict[str, Atom | Func]) -> dict[str, Symbol]:
        """A gloss counts only if it mentions each argument, so that a read-back hides nothing."""
        symbols = {name: Symbol(default_gloss(use)) for name, use in used.items()}
        for entry in self.vocabulary:
            name, _, listed = (part.strip() for part in entry.symbol.partition("("))
            variables = re.findall(r"\w+", listed)
            slots = {variable: f"{{{index}}}" for index, variable in enumerate(variables)}
            pieces = re.split(r"(\w+)", re.sub(r"[{}]", "", entry.gloss).strip().rstrip("."))
            gloss = "".join(slots.get(piece, piece) for piece in pieces)
            fits = name not in used or len(used[name].args) == len(variables)
            if gloss and fits and all(slot in gloss for slot in slots.values()):
                symbols[name] = Symbol(gloss, tuple(entry.words))
        return symbols


def sampling(sample: int) -> dict[str, float]:
    return {"temperature": _SAMPLING_TEMPERATURE, "rollout_id": sample} if sample else {}


class Formulator(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("formulate")

    def forward(
        self, sentences: list[str], vocabulary: list[signatures.Symbol], sample: int = 0, hint: Sequence[str] = ()
    ) -> dspy.Prediction:
        """Gives `draft`. Samples after the first are drawn at random. `hint` holds the grammar's formulas."""
        reply = self.predict(sentences=sentences, vocabulary=vocabulary, draft=list(hint), config=sampling(sample))
        return dspy.Prediction(draft=Draft(vocabulary, []).revised(reply))


class Repairer(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("repair")

    def forward(self, sentences: list[str], draft: Draft, problems: list[str]) -> dspy.Prediction:
        """Gives the next `draft`. The model is told the problems, and no verdict."""
        reply = self.predict(
            sentences=sentences, vocabulary=draft.vocabulary, attempt=draft.formulas, problems=problems
        )
        return dspy.Prediction(draft=draft.revised(reply))
