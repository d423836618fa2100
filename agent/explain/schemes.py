"""An everyday argument's hidden premise, and the question that tests it."""

import textwrap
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

_MAX_QUOTED = 160


@dataclass(frozen=True)
class Scheme:
    name: str
    type: str
    predicate: str
    rule: str
    question: str
    grounds: int = 1

    def critical_question(self, grounds: Sequence[Statement], conclusion: Statement) -> str:
        return _filled(self.question, grounds, conclusion)

    def hidden_premise(self, grounds: Sequence[Statement], result: Result) -> Statement | None:
        """The general rule, and that the ground falls under it. None unless cvc5 confirms that they close the gap."""
        assert result.conclusion
        with suppress(LogicError):
            conclusion, *premises = (parse(each.formula or "") for each in (result.conclusion, *result.premises))
            reason = conjoin(parse(each.formula or "") for each in grounds)
            claim = Var("x", Sort.STATEMENT)
            rule = ForAll(claim, Implies(Atom(self.predicate, (claim,)), Atom(TRUTH_PREDICATE, (claim,))))
            hidden = And((rule, Implies(reason, Atom(self.predicate, (Quote(conclusion),)))))
            closes = entails([reason, hidden], conclusion) and entails([hidden], conclusion) is False
            if closes and satisfiable([*premises, hidden]):
                text = _filled(self.rule, grounds, result.conclusion)
                return Statement(text=text, formula=to_unicode(hidden), reading=text)
        return None


@cache
def schemes() -> dict[str, Scheme]:
    listed = tomllib.loads(files(__package__).joinpath("schemes.toml").read_text("utf-8"))
    return {name: Scheme(**fields) for name, fields in listed.items()}


def _filled(template: str, grounds: Sequence[Statement], conclusion: Statement) -> str:
    ground, claim = (
        " ".join(textwrap.shorten(each.text, _MAX_QUOTED, placeholder=" …") for each in said).rstrip(".")
        for said in (grounds, [conclusion])
    )
    return template.format(ground=ground, claim=claim)
