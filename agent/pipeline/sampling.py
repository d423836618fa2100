"""Draws candidate translations side by side, until the vote is settled."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from ..concurrency import side_by_side
from ..lm.failures import NoAnswerError
from ..logic.formula import LogicError
from ..steps import Draft
from ..translation import Argument, Translation
from ..verdict.finding import Finding, undecided
from .vote import Ballot, are_equivalent


def cast_votes(
    ballot: Ballot, argument: Argument, samples: int, write: Callable[[int], Draft], examine: Callable[[Draft], Finding]
) -> None:
    """Two candidates can settle a proof, and a majority anything, so the others are drawn only if need be."""

    def attempt(sample: int) -> Draft | Finding:
        try:
            return write(sample)
        except NoAnswerError as error:
            return undecided(str(error))

    for start, end in pairwise(sorted({0, min(2, samples), samples // 2 + 1, samples})):
        written = side_by_side(attempt, range(start, end))
        drafts = [(each, _well_formed(each, argument)) for each in written if isinstance(each, Draft)]
        while drafts := [(draft, meaning) for draft, meaning in drafts if not ballot.join(meaning)]:
            # A draft that says the same as an earlier one waits for that one's finding.
            waits = [
                any(are_equivalent(meaning, other) for _, other in drafts[:at])
                for at, (_, meaning) in enumerate(drafts)
            ]
            for finding in side_by_side(examine, [d for (d, _), wait in zip(drafts, waits, strict=True) if not wait]):
                ballot.add(finding)
            drafts = [each for each, wait in zip(drafts, waits, strict=True) if wait]
        for failure in written:
            if isinstance(failure, Finding):
                ballot.add(failure)
        if ballot.is_settled(samples):
            return


def _well_formed(draft: Draft, argument: Argument) -> Translation | None:
    with suppress(LogicError):
        return draft.read(argument)
    return None
