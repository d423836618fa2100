"""Tries each part on a simple case whose answer is known."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import dspy

from nl2fol.signatures import Entity, Symbol

from .. import modules as steps
from ..errors import ModelError
from ..grammar.stages import translate
from ..judges.encoders import entailment, similarity
from ..logic.formula import LogicError
from ..logic.translation import Argument
from ..models.connection import Connection
from ..models.consulting import consulting
from ..models.failures import NoAnswerError
from ..result import Result
from ..runtime.options import Options
from ..runtime.trace import Journal
from ..solver import entails
from ..translators.draft import Draft

_TEXT = "Every tree needs light. Elmo is a birch. So Elmo needs light."
_ARGUMENT = Argument(_TEXT, ("Every tree needs light.", "Elmo is a birch."), "Elmo needs light.")
_GLOSSES = {
    "Tree(x)": "x is a tree",
    "Birch(x)": "x is a birch",
    "NeedsLight(x)": "x needs light",
    "elmo": "Elmo",
}


@dataclass(frozen=True)
class Check:
    part: str
    state: Literal["ok", "weak", "failed"]
    seconds: float
    detail: str = ""


def try_each_part(connection: Connection, options: Options, on_progress: Callable[[str], object]) -> Iterator[Check]:
    with consulting(connection, options, Journal()):
        for part, trial in _trials(is_strong=connection.is_strong(options.trust)).items():
            if part == "translate" and not connection.is_strong(options.trust):
                continue
            on_progress(f"Trying {part}")
            start = time.monotonic()
            try:
                yield Check(part, "ok" if trial() else "weak", time.monotonic() - start)
            except LogicError as error:
                yield Check(part, "weak", time.monotonic() - start, str(error).splitlines()[0])
            except (NoAnswerError, ModelError) as error:
                yield Check(part, "failed", time.monotonic() - start, str(error))
                if isinstance(error, ModelError) and part in ("translate", "decompose"):
                    return  # Every other step would fail the same way.


def _trials(*, is_strong: bool) -> dict[str, Callable[[], object]]:
    sentences = _ARGUMENT.sentences
    vocabulary = [Symbol(symbol=symbol, gloss=gloss) for symbol, gloss in _GLOSSES.items()]
    right = Draft(vocabulary, ["all x (Tree(x) -> NeedsLight(x))", "Birch(elmo)", "NeedsLight(elmo)"])
    wrong = replace(right, formulas=["all x (NeedsLight(x) -> Tree(x))", *right.formulas[1:]])
    translation = right.translate(_ARGUMENT)
    entities = [Entity(phrase="tree", kind="class"), Entity(phrase="birch", kind="class")]
    problems = ["Sentence 1: the implication points the wrong way: “tree” belongs to the condition, left of →"]
    situation = ["Elmo is a birch.", "Elmo is not a tree.", "Elmo does not need light."]

    kinds = "X is a birch.", "X is a tree."

    def is_right(reply: dspy.Prediction) -> bool:
        return not reply.draft.translate(_ARGUMENT).flaws

    def spots_the_reversal() -> bool:
        return [flaw.sentence for flaw in steps.ProofAuditor()(wrong.translate(_ARGUMENT), [0, 1]).flaws] == [0]

    def names_the_fallacy() -> bool:
        text = "Elmo's owner is a fool, so she is wrong about trees."
        if not is_strong:
            return steps.Diagnose().choose(text) == "ad hominem"
        return bool(steps.Diagnose()(text, Result(verdict="fallacy"), "strong").diagnosis.fallacy_type == "ad hominem")

    return {
        "solver": lambda: entails(translation.formulas, translation.conclusion),
        "parser": lambda: not translate(_ARGUMENT).flaws,
        "embeddings": lambda: similarity(["a birch", "a tree"])[0, 1] > 0.35,
        "nli": lambda: entailment([("X is a heron.", "X is a bird.")])[0] > 0.9,
        "translate": lambda: is_right(steps.DirectTranslator()(_ARGUMENT)),
        "decompose": lambda: steps.ClaimFinder()(_TEXT).argument == _ARGUMENT,
        "entities": lambda: any("elmo" in each.phrase.lower() for each in steps.EntityFinder()(sentences).entities),
        "relations": lambda: any(each.left == "birch" for each in steps.EntityRelater()(sentences, entities).relations),
        "properties": lambda: len(steps.PropertyFinder()(sentences, entities, []).vocabulary) >= len(vocabulary),
        "formulate": lambda: is_right(steps.Formulator()(sentences, vocabulary)),
        "repair": lambda: is_right(steps.Repairer()(sentences, wrong, problems)),
        "judge": lambda: [steps.LinkJudge()(*pair).holds for pair in (kinds, kinds[::-1])] == [True, False],
        "audit_proof": spots_the_reversal,
        "audit_counter_model": lambda: steps.CounterModelAuditor()(_ARGUMENT, right, situation).links,
        "explain": lambda: steps.Explainer()(["Rollo barks.", "Rollo is not a dog."]).story,
        "diagnose": names_the_fallacy,
    }
