"""An everyday argument's hidden premise, and the question that tests it."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.resources import files

from ..logic.formula import TRUTH_PREDICATE, And, Atom, ForAll, Implies, LogicError, Quote, Sort, Var, conjoin
from ..logic.parser import parse
from ..logic.unicode import to_unicode
from ..result import Result, Statement
from ..solver import entails, satisfiable


@dataclass(frozen=True)
class Wording:
    """What a scheme's sentences are filled with."""

    reason: str  # the sentence that carries the argument, if one does
    conclusion: str
    claim: str  # the conclusion as a clause

    def filled(self, sentence: str) -> str:
        return sentence.format(**asdict(self) | {"reason": self.reason.rstrip(".!")})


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
    key: str = ""  # the classifiers' name for it

    def critical_question(self, wording: Wording) -> str:
        reason = wording.reason
        quote = f"You {'ask' if reason.endswith('?') else 'say'}, “{reason[:1].upper()}{reason[1:]}” " * bool(reason)
        return quote + wording.filled(self.question)

    def hidden_premise(self, grounds: Sequence[Statement], wording: Wording, result: Result) -> Statement | None:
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
                text = wording.filled(self.rule)
                return Statement(text=text, formula=to_unicode(hidden), reading=text)
        return None


# These go by the form of the conclusion, where the classifiers know no scheme.
ANY_REASON = Scheme(
    name="",
    type="",
    predicate="Supported",
    rule="“{reason}” is reason enough to conclude that {claim}.",
    question="Is that enough to show that {claim}? What speaks against it?",
    grounds=2,
)
ADVICE = replace(
    ANY_REASON,
    predicate="FavouredByConsequences",
    rule="No drawback or better option outweighs the reasons for saying, “{conclusion}.”",
    question="Is there a drawback, or a better option, that outweighs this?",
)
FORECAST = replace(
    ANY_REASON,
    predicate="ToBeExpected",
    rule="These facts are a reliable guide to what comes next, so {claim}.",
    question="Is that a reliable guide, or could things go differently this time?",
)


@cache
def schemes() -> dict[str, Scheme]:
    listed = tomllib.loads(files(__package__).joinpath("schemes.toml").read_text("utf-8"))
    return {name: Scheme(key=name, **fields) for name, fields in listed.items()}
