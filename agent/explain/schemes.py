"""An everyday argument's hidden premise, and the question that tests it."""

import textwrap
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ..logic.formula import TRUTH_PREDICATE, And, Atom, ForAll, Implies, LogicError, Quote, Sort, Var
from ..logic.parser import parse
from ..logic.unicode import to_unicode
from ..result import Result, Statement
from ..solver import entails, satisfiable
from ..words import as_a_clause

_MAX_QUOTED = 160


@dataclass(frozen=True)
class Scheme:
    type: str
    predicate: str
    rule: str
    question: str

    def critical_question(self, ground: Statement, conclusion: Statement) -> str:
        return _filled(self.question, ground, conclusion)

    def hidden_premise(self, ground: Statement, result: Result) -> Statement | None:
        """The general rule, and that the ground falls under it. None unless cvc5 confirms that they close the gap."""
        assert result.conclusion
        with suppress(LogicError):
            reason, conclusion, *premises = (
                parse(s.formula or "") for s in (ground, result.conclusion, *result.premises)
            )
            claim = Var("x", Sort.STATEMENT)
            rule = ForAll(claim, Implies(Atom(self.predicate, (claim,)), Atom(TRUTH_PREDICATE, (claim,))))
            hidden = And((rule, Implies(reason, Atom(self.predicate, (Quote(conclusion),)))))
            closes = entails([reason, hidden], conclusion) and entails([hidden], conclusion) is False
            if closes and satisfiable([*premises, hidden]):
                text = _filled(self.rule, ground, result.conclusion)
                return Statement(text=text, formula=to_unicode(hidden), reading=text)
        return None


@cache
def schemes() -> dict[str, Scheme]:
    listed = tomllib.loads(files(__package__).joinpath("schemes.toml").read_text("utf-8"))
    return {name: Scheme(**fields) for name, fields in listed.items()}


def _filled(template: str, ground: Statement, conclusion: Statement) -> str:
    quoted = textwrap.shorten(ground.text.rstrip("."), _MAX_QUOTED, placeholder=" …")
    return template.format(ground=quoted, claim=as_a_clause(conclusion.text))
