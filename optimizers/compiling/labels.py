"""Labelled texts to compile against: LOGIC's, the project's own, or a user's."""

import logging
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from nl2fol.errors import InputError
from nl2fol.pipeline.plan import Plan

from ..data import loaders
from ..data.rows import Row
from ..data.suites import Files
from .splits import Sizes, Splits, grouped, split, take

log = logging.getLogger(__name__)

_MAX_WORDS = 40
_SOUND_SHARE = 8  # one in so many


@dataclass(frozen=True)
class Labels:
    """The rows that say what is wrong with a text, and those that have a verdict."""

    types: Splits[Row] | None
    verdicts: Splits[Row] | None
    are_own: bool = False

    @classmethod
    def of_logic(cls, files: Files, sizes: Sizes, seed: int) -> Self:
        """LOGIC's held-out rows are from its dev split, which nothing was trained on."""
        rng, dev = random.Random(seed), Files(files.data).logic()
        sound = grouped([row for row in _textbook_rows() if not row.fallacy_type], rng)
        fallacies, unseen = grouped(filter(_is_short, files.logic()), rng), grouped(dev, rng)

        def part(size: int, source: Any) -> list[Row]:
            rows = take(sound, size // _SOUND_SHARE)[: size // _SOUND_SHARE]
            rows += take(source, size - len(rows))
            return rng.sample(rows, len(rows))

        held_out, validation = part(sizes.held_out, unseen), part(sizes.validation, fallacies)
        types = Splits(part(sizes.train, fallacies), validation, held_out, [*chain(*fallacies, *sound)])
        pairs, snli = loaders.starter(), grouped(filter(_is_short, [*files.snli(), *files.snli("fallacy")]), rng)
        return cls(types, split([*pairs, *take(snli, len(pairs) // 2)], sizes, seed))

    @classmethod
    def of_starter(cls, sizes: Sizes, seed: int) -> Self:
        rows = _textbook_rows()
        fallacies, sound = ([row for row in rows if bool(row.fallacy_type) == kind] for kind in (True, False))
        sound = random.Random(seed).sample(sound, len(fallacies) // (_SOUND_SHARE - 1))
        return cls(split([*fallacies, *sound], sizes, seed), split(loaders.starter(), sizes, seed))

    @classmethod
    def of_own(cls, rows: Sequence[Row], sizes: Sizes, seed: int) -> Self:
        """One split for all, so that no module learns from a row on which the whole is tested."""
        factor = max(1, len(rows) / sum(vars(sizes).values()))
        parts = split(rows, Sizes(*(math.ceil(size * factor) for size in vars(sizes).values())), seed)
        has_types = any(row.fallacy_type for row in rows)
        has_verdicts = any(not row.needs_explaining for row in rows)
        types = _narrowed(parts, sizes, _as_a_type, "the name of a fallacy") if has_types else None
        verdicts = _narrowed(parts, sizes, _as_a_verdict, "a verdict") if has_verdicts else None
        if verdicts and all(row.label == "valid" for row in chain(*vars(verdicts).values())):
            raise InputError("All the verdicts are valid, which would reward proving anything. Add invalid arguments.")
        if not (types or verdicts):
            raise InputError(
                "Each split needs rows whose label is a verdict, or the name of a fallacy. "
                "A row that is labelled fallacious needs that name in a column “type”."
            )
        return cls(types, verdicts, are_own=True)

    def usual_modules(self, plan: Plan) -> list[str]:
        """Those that the model is asked in use. With a user's rows, only those that the rows bear on."""
        modules: list[str] = ["diagnose"] if self.types else []
        if self.verdicts and plan.model_translates_all:
            return [*modules, "translate"] if self.are_own else [*modules, "translate", "judge", "repair"]
        return [*modules, "judge"] if self.verdicts else modules


def _narrowed(parts: Splits[Row], sizes: Sizes, read: Callable[[Row], Row | None], label: str) -> Splits[Row] | None:
    """The rows that one module can use, up to the sizes."""
    train, validation, held_out, spare = (list(filter(None, map(read, part))) for part in vars(parts).values())
    if not (train and validation and held_out):
        log.warning("The rows whose label is %s are too few for three splits, and are left out.", label)
        return None
    spare += train[sizes.train :]
    return Splits(train[: sizes.train], validation[: sizes.validation], held_out[: sizes.held_out], spare)


def _as_a_type(row: Row) -> Row | None:
    if row.label == "valid":
        return row.model_copy(update={"assessment": "not fallacious"})
    return row if row.fallacy_type or row.is_sound else None


def _as_a_verdict(row: Row) -> Row | None:
    """A named fallacy must not be proved, but for the two kinds that can be valid. An assessment is no verdict."""
    if not row.needs_explaining:
        return row
    is_invalid = row.fallacy_type and row.fallacy_type not in ("circular reasoning", "false dilemma")
    return row.model_copy(update={"fallacy_type": None, "assessment": None}) if is_invalid else None


def _textbook_rows() -> list[Row]:
    """The project's own texts in LOGIC's style, fallacious and sound."""
    return [
        row.with_its_type() for row in loaders.own_texts(*loaders.TEXTBOOK_TEXTS) if row.assessment and _is_short(row)
    ]


def _is_short(row: Row) -> bool:
    return len(row.wording.split()) <= _MAX_WORDS
