"""Each construction has one named rule, with a sentence that shows it."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from ..logic.formula import Formula
from .tree import UnanalysableError

P = ParamSpec("P")


class Rules(Generic[P]):
    """Rules for one kind of phrase, tried in order. A rule gives None where it does not apply."""

    def __init__(self, phrase: str) -> None:
        self._phrase = phrase
        self.examples: dict[Callable[P, Formula | None], str] = {}

    def rule(self, example: str) -> Callable[[Callable[P, Formula | None]], Callable[P, Formula | None]]:
        def register(function: Callable[P, Formula | None]) -> Callable[P, Formula | None]:
            self.examples[function] = example
            return function

        return register

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Formula:
        for rule in self.examples:
            if (formula := rule(*args, **kwargs)) is not None:
                return formula
        raise UnanalysableError(f"no rule covers this {self._phrase}")
