"""An everyday argument's hidden premise, and the question that tests it."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ..logic.formula import TRUTH_PREDICATE, And, Atom, ForAll, Implies, LogicError, Quote, Sort, Var, conjoin
from ..logic.parser import parse
from ..logic.unicode import to_unicode
from ..result import Result, Statement
from ..solver import entails, satisfiable


@dataclass(frozen=True)
class Scheme:
    name: str
    type: str
    predicate: str
    rule: str
    question: str
    grounds: int = 1
    can_be_sound: bool = False
    has_counter_examples: bool = False

    def critical_question(self, claim: str) -> str:
        return self.question.format(claim=claim)

    def hidden_premise(self, grounds: Sequence[Statement], claim: str, result: Result) -> Statement | None:
        """The general rule, and that the ground falls under it. None unless cvc5 confirms that they close the gap."""
        assert result.conclusion
        with suppress(LogicError):
            conclusion, *premises = (parse(each.formula or "") for each in (result.conclusion, *result.premises))
            reason = conjoin(parse(each.formula or "") for each in grounds)
            said = Var("x", Sort.STATEMENT)
            rule = ForAll(said, Implies(Atom(self.predicate, (said,)), Atom(TRUTH_PREDICATE, (said,))))
            hidden = And((rule, Implies(reason, Atom(self.predicate, (Quote(conclusion),)))))
            closes = entails([reason, hidden], conclusion) and entails([hidden], conclusion) is False
            if closes and satisfiable([*premises, hidden]):
                text = self.rule.format(claim=claim)
                return Statement(text=text, formula=to_unicode(hidden), reading=text)
        return None


# For an argument whose scheme is not clear.
ANY_REASON = Scheme(
    name="",
    type="",
    predicate="Supported",
    rule="The reasons given outweigh anything on the other side, and so {claim}.",
    question="Do the reasons hold up, and what could be said on the other side?",
    grounds=2,
)


@cache
def schemes() -> dict[str, Scheme]:
    listed = tomllib.loads(files(__package__).joinpath("schemes.toml").read_text("utf-8"))
    return {name: Scheme(**fields) for name, fields in listed.items()}
