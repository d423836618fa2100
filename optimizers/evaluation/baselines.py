"""Simpler ways to judge an argument, to hold nl2fol against."""

from typing import Literal

import dspy

from nl2fol.grammar.stages import translate
from nl2fol.judges.encoders import judge
from nl2fol.logic.translation import NoArgument
from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.models.meter import Meter
from nl2fol.result import Result
from nl2fol.runtime.options import Options
from nl2fol.translators.tuned.card import LABELS
from nl2fol.translators.tuned.model import TunedModel

from ..data.rows import Row
from ..metered import metered_lm


def always_fallacy(_: Row) -> Result:
    return Result(verdict="fallacy")


def direct_nli(row: Row) -> Result:
    """The NLI model on the premises and the conclusion, as the grammar splits them."""
    if isinstance(argument := row.split(), NoArgument):
        return Result(verdict="no_argument", reason=argument.reason)
    (chances,) = judge([(" ".join(argument.premises), argument.conclusion)])
    label = max(chances, key=chances.__getitem__)
    return Result(verdict="valid" if label == "entailment" else "fallacy", refuted=label == "contradiction")


def classified(classifier: TunedModel, row: Row) -> Result:
    """The label from a model that `agent finetune --task label` has trained."""
    if isinstance(argument := row.split(), NoArgument):
        return Result(verdict="no_argument", reason=argument.reason)
    (label,) = classifier.answers(argument.sentences, lambda: translate(argument).formulas)
    return Result(verdict="valid" if label == LABELS["valid"] else "fallacy", refuted=label == LABELS["refuted"])


class _Judge(dspy.Signature):
    """Does the conclusion follow deductively from the premises? Answer "valid" if it does, "refuted" if
    they prove it false, "fallacy" if they leave it open, and "no_argument" if the text draws no conclusion."""

    argument: str = dspy.InputField()
    verdict: Literal["valid", "refuted", "fallacy", "no_argument"] = dspy.OutputField()


def direct_llm(connection: Connection, options: Options, row: Row) -> Result:
    meter = Meter(options)
    try:
        with dspy.context(
            lm=metered_lm(connection, meter), adapter=dspy.JSONAdapter(), trace=None, disable_history=True
        ):
            verdict = dspy.Predict(_Judge)(argument=row.wording).verdict
    except (NoAnswerError, dspy.utils.exceptions.AdapterParseError):
        return Result(verdict="undecided", reason="The model gave no usable answer.", usage=meter.usage)
    return Result(
        verdict="fallacy" if verdict == "refuted" else verdict, refuted=verdict == "refuted", usage=meter.usage
    )
