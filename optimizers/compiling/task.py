"""What an optimizer needs to know of one module."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self

import dspy

from nl2fol.models.connection import Connection
from nl2fol.models.program import Demo
from nl2fol.pipeline.plan import Plan
from nl2fol.result import Usage
from nl2fol.runtime.trace import Journal

from .metric import RIGHT
from .splits import Item, Splits

Seeds = dict[str, list[Demo]]  # by step


@dataclass(frozen=True)
class Grade:
    """How a module did on one row."""

    answer: str
    score: float
    is_right: bool
    is_harmful: bool  # as a false proof is
    feedback: Callable[[str | None], str]  # for GEPA's reflection on one step
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class Task(ABC, Generic[Item]):
    plan: Plan
    splits: Splits[Item]

    name: ClassVar[str]
    demo_score: ClassVar[float] = RIGHT  # the least with which a run may become a demo

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    @abstractmethod
    def steps(self) -> set[str]:
        """Those that it may change."""

    @property
    def harm(self) -> str:
        """What its harmful answers are called, if it can give any."""
        return "False proofs"

    @property
    def calls(self) -> float:
        """For one row, on average."""
        return 1

    @property
    def seconds(self) -> float:
        """For one call to an embedded model on two cores."""
        return 2

    @abstractmethod
    def module(self, connection: Connection) -> dspy.Module: ...

    @abstractmethod
    def attempt(self, module: Any, item: Item, journal: Journal) -> Grade:
        """It runs in the context of `consulting`."""

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        """Demos that are made from the labels, and cost no call."""
        return {}

    def may_be_a_demo(self, item: Item) -> bool:
        return True
