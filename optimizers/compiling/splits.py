"""The rows to compile against, in three parts that share nothing."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from nl2fol.discourse.argument import split_argument
from nl2fol.errors import InputError
from nl2fol.logic.translation import Argument

from ..data import loaders
from ..data.rows import Row
from ..data.suites import Files

_MAX_WORDS = 40
_MIN_OWN_ROWS = 6


@dataclass(frozen=True)
class Sizes:
    train: int
    validation: int
    held_out: int


@dataclass(frozen=True)
class Splits:
    train: list[Row]  # demos come from these, and GEPA reflects on them
    validation: list[Row]  # these select among the candidates
    held_out: list[Row]  # these are scored twice: before and after

    @property
    def summary(self) -> dict[str, dict[str, int]]:
        return {name: Counter(row.source for row in rows) for name, rows in vars(self).items()}


def logic_splits(files: Files, sizes: Sizes, seed: int) -> Splits:
    """Each part is a third LOGIC rows that hold an inference and a third SNLI entailments.

    The rest are minimal pairs and SNLI's non-entailments, so that style tells nothing.
    """
    rng = random.Random(seed)
    sources = (files.logic(), files.snli(), files.snli("fallacy"))
    fallacies, valid, invalid = ((row for row, *_ in _groups(filter(_is_short, rows), rng)) for rows in sources)
    inferences = (row for row in fallacies if isinstance(split_argument(row.wording), Argument))
    pairs = _groups(loaders.starter(), rng)

    def part(size: int) -> list[Row]:
        rows = [*islice(inferences, size // 3), *islice(valid, size // 3), *islice(invalid, size // 6)]
        rows += _take(pairs, size - len(rows))
        if len(rows) < size:
            raise InputError("The data sets have too few rows for splits of these sizes.")
        return rng.sample(rows, len(rows))

    held_out, validation = part(sizes.held_out), part(sizes.validation)
    return Splits(part(sizes.train), validation, held_out)


def own_splits(rows: Sequence[Row], sizes: Sizes, seed: int) -> Splits:
    """With too few rows for the sizes, each part shrinks by the same factor."""
    groups = _groups(rows, random.Random(seed))
    share = min(1, len(rows) / (sizes.train + sizes.validation + sizes.held_out))
    held_out, validation = (_take(groups, max(1, int(size * share))) for size in (sizes.held_out, sizes.validation))
    train = _take(groups, sizes.train)
    if len(rows) < _MIN_OWN_ROWS or not (train and validation):
        raise InputError(f"Three disjoint splits need at least {_MIN_OWN_ROWS} different rows in three or more groups.")
    return Splits(train, validation, held_out)


def _is_short(row: Row) -> bool:
    return len(row.wording.split()) <= _MAX_WORDS


def _groups(rows: Iterable[Row], rng: random.Random) -> Iterator[list[Row]]:
    """In random order, without a repeated text."""
    groups: dict[str, list[Row]] = {}
    for wording, row in {" ".join(row.wording.lower().split()): row for row in rows}.items():
        groups.setdefault(row.group or wording, []).append(row)
    return iter(rng.sample(list(groups.values()), len(groups)))


def _take(groups: Iterator[list[Row]], size: int) -> list[Row]:
    rows: list[Row] = []
    while len(rows) < size and (group := next(groups, None)):
        rows += group
    return rows
