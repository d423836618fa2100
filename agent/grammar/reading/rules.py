"""Each construction has one named rule, with a sentence that shows it."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from ..meaning import Meaning
from ..syntax.tree import UnanalysableError

P = ParamSpec("P")
R = TypeVar("R", bound=Callable[..., Meaning | None])


class Rules(Generic[P]):
    """Rules for one kind of phrase, tried in order. A rule gives None where it does not apply."""

    def __init__(self, phrase: str) -> None:
        self._phrase = phrase
        self.examples: dict[Callable[P, Meaning | None], str] = {}

    def rule(self, example: str) -> Callable[[R], R]:
        def register(function: R) -> R:
            self.examples[function] = example
            return function

        return register

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Meaning:
        for rule in self.examples:
            if (meaning := rule(*args, **kwargs)) is not None:
                return meaning
        raise UnanalysableError(f"the grammar does not cover this {self._phrase}")
