"""The rows to compile against, in three parts that share nothing."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, Protocol, TypeVar

from nl2fol.errors import InputError

_MIN_ROWS = 6
# With fewer, chance picks the candidate, and even a gain of fifteen points seldom shows.
ENOUGH_TO_SELECT, ENOUGH_TO_TELL = 20, 50


class Labelled(Protocol):
    @property
    def wording(self) -> str: ...

    @property
    def expected(self) -> str: ...

    @property
    def source(self) -> str: ...

    @property
    def group(self) -> str | None:
        """Rows that share one stay in one split."""


Item = TypeVar("Item", bound=Labelled)


@dataclass(frozen=True)
class Sizes:
    train: int
    validation: int
    held_out: int


@dataclass(frozen=True)
class Splits(Generic[Item]):
    train: list[Item]  # the optimizer runs and reflects on these
    validation: list[Item]  # these select among the candidates
    held_out: list[Item]  # these are scored twice: before and after
    spare: list[Item] = field(default_factory=list)  # with `train`, these give the seeded demos

    @property
    def summary(self) -> dict[str, dict[str, int]]:
        return {name: Counter(row.source for row in rows) for name, rows in vars(self).items() if name != "spare"}

    @property
    def are_too_small(self) -> bool:
        return 0 < len(self.validation) < ENOUGH_TO_SELECT or len(self.held_out) < ENOUGH_TO_TELL


def split(rows: Sequence[Item], sizes: Sizes, seed: int) -> Splits[Item]:
    """With too few rows for the sizes, each part shrinks by the same factor."""
    groups = list(grouped(rows, random.Random(seed)))
    if len(rows) < _MIN_ROWS or len(groups) < 3:
        raise InputError(f"Three disjoint splits need at least {_MIN_ROWS} different rows in three or more groups.")
    share = min(1, len(rows) / (sizes.train + sizes.validation + sizes.held_out))
    rest = iter(groups[:-2])  # A part takes whole groups, so one is kept back for each later part.
    held_out = take(rest, max(1, int(sizes.held_out * share)))
    validation = take(rest := chain(rest, groups[-2:-1]), max(1, int(sizes.validation * share)))
    train = take(rest := chain(rest, groups[-1:]), sizes.train)
    return Splits(train, validation, held_out, take(rest, len(rows)))


def grouped(rows: Iterable[Item], rng: random.Random) -> Iterator[list[Item]]:
    """In random order, without a repeated text."""
    groups: dict[str, list[Item]] = {}
    for wording, row in {plain_wording(row): row for row in rows}.items():
        groups.setdefault(row.group or wording, []).append(row)
    return iter(rng.sample(list(groups.values()), len(groups)))


def take(groups: Iterator[list[Item]], size: int) -> list[Item]:
    rows: list[Item] = []
    while len(rows) < size and (group := next(groups, None)):
        rows += group
    return rows


def plain_wording(row: Labelled) -> str:
    return " ".join(row.wording.lower().replace("“", '"').replace("”", '"').strip('" .').split())
