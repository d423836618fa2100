"""A model's story for a counter-model, and the checks that it must pass."""

import re
import time

import dspy

from ..english.words import content_stems, stem
from ..explain.situation import describe
from ..judges.encoders import judge
from ..logic.formula import LogicError, Not
from ..logic.parser import parse
from ..logic.problem import Problem
from ..logic.walk import symbols
from ..models.step import Step
from ..solver import entails
from ..solver.finding import Finding

_MAX_FACTS = 12
_MAX_NEW_WORDS = 2
_MAX_STORY_LENGTH, _SECONDS, _SURE = 400, 1.0, 0.9
_NAMELESS = r"(?i)\b(thing|statement) \d+"
_NARRATION = frozenset(
    map(stem, ["imagine", "two", "three", "first", "second", "third", "named", "called", "situation"])
)


class Explainer(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("explain")

    def forward(self, facts: list[str]) -> dspy.Prediction:
        """Gives `story`, or None if the model's story departs from the facts."""
        if not 0 < len(facts) <= _MAX_FACTS:
            return dspy.Prediction(story=None)
        story = " ".join(self.predict(facts=facts).story.split())
        return dspy.Prediction(story=story if is_faithful(story, facts) else None)


def tells_the_model(story: str, formula: str, finding: Finding) -> bool:
    """Checks a strong model's story against the solver's counter-model.

    Its formula must be true there and must rule out the conclusion, and its words must contradict none of the facts.
    """
    assert finding.translation
    if not (0 < len(story) <= _MAX_STORY_LENGTH and story.startswith("Suppose ")):
        return False
    try:
        told, model = parse(formula), finding.smallest_model
        if not {*symbols(told)} <= {*finding.problem.predicates, *finding.problem.functions}:
            return False
        is_true = model.satisfies(
            Problem.of(finding.translation.formulas, told).conclusion, time.monotonic() + _SECONDS
        )
        given = [told, *(rule.formula for rule in finding.rules)]
        if not (is_true and entails(given, Not(finding.translation.conclusion))):
            return False
    except (LogicError, KeyError, TimeoutError):
        return False
    own = (fact.reading for fact in describe(finding).facts if fact.predicate in symbols(told))
    named = [each for each in own if not re.search(_NAMELESS, each)][:_MAX_FACTS]
    scene = re.sub(r"^Suppose (that )?", "", story)
    return all(scores["contradiction"] < _SURE for scores in judge([(scene, fact) for fact in named]))


def is_faithful(story: str, facts: list[str]) -> bool:
    """The story adds next to no words of its own, and NLI finds each fact in it."""
    told, known = (
        set(content_stems(story)),
        set(content_stems(re.sub(_NAMELESS, "", " ".join(facts)))),
    )
    if known - told or len(told - known - _NARRATION) > _MAX_NEW_WORDS:
        return False
    scene = re.sub(r"^Imagine (that )?", "", story)
    claims = [re.sub(_NAMELESS, "something", fact) for fact in facts]
    return all(scores["entailment"] > 0.5 for scores in judge([(scene, claim) for claim in claims]))
