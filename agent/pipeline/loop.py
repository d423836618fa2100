"""The one loop. Every repair is made here: of an argument's claims and formulas, and of a policy's rules and cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from ..models.failures import NoAnswerError


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """What a translator wrote, and what is to be done about it."""

    problems: Sequence[str] = ()  # to repair
    repairs: int = 0  # that it has had
    has_other_links: bool = False  # Its audit added or refused one, so it is solved again.

    @property
    def content(self) -> object:
        """What a repair must change to be worth another pass."""
        return self.problems

    def unanswered(self, error: NoAnswerError) -> Self:
        """What is left of it when the model gives no usable reply."""
        raise error


T = TypeVar("T", bound=Attempt)


def settle(attempt: T, rounds: int, *stages: Callable[[T], T], repair: Callable[[T], T]) -> T:
    """Takes the attempt through the stages, and repairs it up to `rounds` times. It ends with the last stage."""
    try:
        for passes_left in reversed(range(3 * rounds + 1)):  # In each round: a repair, new links, and a refusal of one.
            attempt = replace(attempt, has_other_links=False)
            for stage in stages:
                attempt = stage(attempt)
            if attempt.problems and attempt.repairs < rounds and passes_left:
                repaired = replace(repair(attempt), repairs=attempt.repairs + 1)
                if repaired.content == attempt.content:
                    break
                attempt = repaired
            elif attempt.problems or not attempt.has_other_links:
                break
    except NoAnswerError as error:
        return attempt.unanswered(error)
    return attempt
