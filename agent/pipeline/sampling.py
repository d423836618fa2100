"""Draws candidate translations side by side, until the vote is settled."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ..logic.formula import LogicError
from ..logic.translation import Argument, Translation
from ..models.failures import NoAnswerError, RefusedError
from ..runtime.concurrency import side_by_side
from ..solver.finding import Finding, undecided
from ..translators.llm import Draft
from .vote import Ballot, are_equivalent


def cast_votes(
    ballot: Ballot,
    argument: Argument,
    samples: range,
    write: Callable[[int], Draft],
    examine: Callable[[Draft], Finding],
) -> None:
    """Two candidates can settle a proof, and a majority anything, so the others are drawn only if need be."""

    def attempt(sample: int) -> Draft | Finding:
        try:
            return write(sample)
        except NoAnswerError as error:
            return replace(undecided(str(error)), is_spurious=isinstance(error, RefusedError))

    total = samples.stop
    ends = {total} if samples.start else {min(2, total), total // 2 + 1, total}
    for start, end in pairwise([samples.start, *sorted(ends)]):
        written = side_by_side(attempt, range(start, end))
        _count(ballot, [(each, _well_formed(each, argument)) for each in written if isinstance(each, Draft)], examine)
        for failure in (each for each in written if isinstance(each, Finding)):
            ballot.add(failure)
        if ballot.is_settled(total):
            return


def _count(ballot: Ballot, drafts: list[tuple[Draft, Translation | None]], examine: Callable[[Draft], Finding]) -> None:
    """A draft that says the same as an earlier one waits for that one's finding."""
    distinct: list[tuple[Draft, Translation | None]] = []
    waiting = []
    for draft, meaning in drafts:
        if any(are_equivalent(meaning, other) for _, other in distinct):
            waiting.append((draft, meaning))
        elif not ballot.join(meaning):
            distinct.append((draft, meaning))
    for finding in side_by_side(examine, [draft for draft, _ in distinct]):
        ballot.add(finding)
    if waiting:
        _count(ballot, waiting, examine)


def _well_formed(draft: Draft, argument: Argument) -> Translation | None:
    with suppress(LogicError):
        return draft.translate(argument)
    return None
