"""The link judge, on labelled links."""

import json
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import dspy

from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.modules import LinkJudge
from nl2fol.runtime.trace import Journal

from ..metric import ABSTAINED, FALSE_PROOF, RIGHT
from ..task import Grade, Seeds, Task


@dataclass(frozen=True)
class Link:
    given: str
    then: str
    holds: bool
    group: str
    source: str = "links"

    @property
    def wording(self) -> str:
        return f"{self.given} So: {self.then}"

    @property
    def expected(self) -> str:
        return _said(self.holds)


def labelled_links() -> list[Link]:
    """They come with nl2fol, model-written and model-labelled."""
    lines = files("nl2fol.optimizers.data").joinpath("links.jsonl").read_text("utf-8").splitlines()
    return [Link(**each | {"group": str(each["group"])}) for each in map(json.loads, lines)]


def link_demos(links: Sequence[Link], count: int, rng: random.Random) -> Seeds:
    """Up to `count` that hold and as many that do not, in random order."""
    kinds = [[each for each in links if each.holds == holds] for holds in (True, False)]
    drawn = [each for kind in kinds for each in rng.sample(kind, min(count, *map(len, kinds)))]
    return {"judge": [{"given": e.given, "then": e.then, "holds": e.holds} for e in rng.sample(drawn, len(drawn))]}


class Judging(Task[Link]):
    """A false link can give a false proof, and a missed one only loses a proof."""

    name = "judge"

    @property
    def harm(self) -> str:
        return "False links"

    @property
    def steps(self) -> set[str]:
        return {"judge"}

    def module(self, connection: Connection) -> dspy.Module:
        return LinkJudge()

    def attempt(self, module: Any, item: Link, journal: Journal) -> Grade:
        holds = None
        with suppress(NoAnswerError):
            holds = module(item.given, item.then).holds
        is_right, is_false = holds == item.holds, bool(holds and not item.holds)
        score = RIGHT if is_right else FALSE_PROOF if is_false else ABSTAINED
        answer = "no answer" if holds is None else _said(holds)
        return Grade(answer, score, is_right, is_false, lambda _: f"By the meaning of its words, it {item.expected}.")

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        return link_demos([*self.splits.train, *self.splits.spare], count, rng)


def _said(holds: bool) -> str:
    return "holds" if holds else "does not hold"
