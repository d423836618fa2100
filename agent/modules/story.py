"""A counter-model's facts to a short story."""

import re

import dspy

from ..english.words import content_stems, stem
from ..judges.encoders import judge
from ..models.step import Step

_MAX_FACTS = 12
_MAX_NEW_WORDS = 2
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


def is_faithful(story: str, facts: list[str]) -> bool:
    """The story adds next to no words of its own, and NLI finds each fact in it."""
    told, known = (
        set(content_stems(story)),
        set(content_stems(re.sub(r"(?i)\b(thing|statement) \d+", "", " ".join(facts)))),
    )
    if known - told or len(told - known - _NARRATION) > _MAX_NEW_WORDS:
        return False
    scene = re.sub(r"^Imagine (that )?", "", story)
    claims = [re.sub(r"(?i)\b(thing|statement) \d+", "something", fact) for fact in facts]
    return all(scores["entailment"] > 0.5 for scores in judge([(scene, claim) for claim in claims]))
