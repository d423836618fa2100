"""cvc5's finding on one claim, from the rules that bear on it and the facts that those ask about."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..english.words import as_a_clause
from ..logic.formula import Atom, Equal, Formula, Func, Iff, Implies, Not, Number, conjoin, conjuncts, negate
from ..logic.problem import Problem
from ..logic.structure import Structure
from ..logic.unicode import to_unicode
from ..logic.walk import symbols
from ..solver import Decision, Status, decide, entails, satisfiable
from .facts import Stated
from .findings import Cited, Claim, Finding, Premise
from .matching import CLAIMED, Link
from .reading import reading
from .rulebook import Remark, Rule, Rulebook, Variable
from .simplifying import ALWAYS

Facts = Callable[[Sequence[Variable]], list[Stated]]
_FINDINGS: dict[Status, Finding] = {
    Status.VALID: "supported",
    Status.REFUTED: "contradicted",
    Status.NEITHER: "unsupported",
    Status.INCONSISTENT: "inconsistent",
    Status.UNKNOWN: "undecided",
}
_SAME_MATTER = 0.6  # a cosine


@dataclass(frozen=True)
class Claimed:
    text: str
    formula: Formula | None  # None if the policy has nothing like it, or there is a `doubt`
    supposing: Formula = ALWAYS
    links: Sequence[Link] = ()  # from the policy's outcomes to CLAIMED
    description: str = ""  # of CLAIMED
    is_about_facts: bool = False
    doubt: str = ""  # why it was not read


def among(stated: Sequence[Stated]) -> Facts:
    """Facts that are formulas already."""
    return lambda variables: [each for own in variables for each in stated if own.name in symbols(each.formula)]


def bearing_on(book: Rulebook, names: Iterable[str]) -> list[Rule]:
    """The rules on these outcomes and on those linked to them, and the rules that speak of their facts alone."""
    found: dict[str, Rule] = {}
    pending, seen = list(names), set()
    while pending:
        if (name := pending.pop()) in seen or name not in book.by_name:
            continue
        seen.add(name)
        for rule in book.mentions[name]:
            others = symbols(book.formulas[rule.id])
            if book.by_name[name].role != "fact" or all(book.by_name[each].role == "fact" for each in others):
                found[rule.id] = rule
                pending += others
    return list(found.values())


@dataclass(frozen=True)
class Decider:
    book: Rulebook
    facts: Facts
    seconds: float

    def __call__(self, claim: Claimed) -> Claim:
        if claim.formula is None:
            finding: Finding = "undecided" if claim.doubt else "unsupported"
            return Claim(text=claim.text, finding=finding, reason=claim.doubt or "The policy says nothing of it.")
        own = [claim.supposing, *(each.formula for each in claim.links)]
        rules = bearing_on(self.book, (name for each in (claim.formula, *own) for name in symbols(each)))
        formulas = [self.book.formulas[each.id] for each in rules]
        names = list(
            dict.fromkeys(n for each in (*formulas, claim.formula, *own) for n in symbols(each) if n != CLAIMED)
        )
        stated = list(dict.fromkeys(self.facts([self.book.by_name[name] for name in names])))
        premises = [*formulas, *(each.formula for each in stated), *own]
        decision = decide(Problem.of(premises, claim.formula), self.seconds)
        used = [rules[at] for at in decision.core if at < len(rules)]
        result = Claim(
            text=claim.text,
            finding=_FINDINGS[decision.status],
            reading=self._reading(claim),
            rules=[_cited(each) for each in used],
            facts=[
                self._premise(each)
                for at, each in enumerate(stated, len(rules))
                if at in decision.core or not decision.core
            ],
            reason=decision.reason,
        )
        start = len(rules) + len(stated)
        if decision.status is Status.INCONSISTENT and max(decision.core) >= start:
            clashing = [claim.links[at - start - 1] for at in decision.core if at > start]
            if other_amounts := [each for each in clashing if each.is_by_amount]:  # It is about one of two charges.
                return self(replace(claim, links=[each for each in claim.links if each not in other_amounts]))
            return _undecided(result, "It is about another case than the customer's, or fits two rules that disagree.")
        if decision.status is Status.VALID and not claim.is_about_facts and (remark := self._blocking(claim, used)):
            return _undecided(result, f"A passage that was not translated could change it: “{remark.source}”")
        if decision.status is Status.NEITHER:
            for part in (each for each in conjuncts(claim.formula) if isinstance(each, Implies)):
                own_case = self(replace(claim, formula=part.right, supposing=conjoin([claim.supposing, part.left])))
                if own_case.finding == "contradicted":  # "You can cancel, and if you do, you get a refund."
                    return own_case
            known = {name for each in stated for name in symbols(each.formula)}
            unknown = [name for name in names if name not in known]
            return self._with_gap(result, claim, rules, premises, unknown, decision)
        return result

    def _reading(self, claim: Claimed) -> str:
        assert claim.formula
        formula = claim.formula if claim.supposing == ALWAYS else Implies(claim.supposing, claim.formula)
        variables = (self.book.by_name[name] for name in symbols(formula) if name != CLAIMED)
        described = {each.name: (each.description, each.unit) for each in variables}
        return reading(formula, described | {CLAIMED: (as_a_clause(claim.description), "")})

    def _premise(self, stated: Stated) -> Premise:
        return Premise(formula=to_unicode(stated.formula), reading=self.book.read(stated.formula), source=stated.source)

    def _blocking(self, claim: Claimed, rules: Sequence[Rule]) -> Remark | None:
        """A passage that was not translated, if it stands with one of these rules or speaks of the same matter."""
        ids = {each.id for each in rules}
        beside = (each for each in self.book.remarks if each.kind == "untranslated" and not ids.isdisjoint(each.rules))
        said = [claim.description or claim.text]
        return next(beside, None) or next(iter(self.book.index.untranslated_near(said, _SAME_MATTER)), None)

    def _with_gap(
        self,
        result: Claim,
        claim: Claimed,
        rules: list[Rule],
        premises: list[Formula],
        unknown: list[str],
        decision: Decision,
    ) -> Claim:
        """The facts that would let a rule give the claim, and a case in which it is wrong."""
        assert claim.formula
        hopeful, open_facts = [], []
        for rule in rules:
            formula = self.book.formulas[rule.id]
            if (
                isinstance(formula, Implies)
                and self._is_of_facts(formula.left)
                and satisfiable([*premises, formula.left])
                and entails([*premises, formula.left], claim.formula)
            ):
                hopeful.append(rule)
                open_facts += symbols(formula.left)
        open_facts += symbols(claim.formula) * claim.is_about_facts
        for formula in (self.book.formulas[each.id] for each in rules):
            if (
                isinstance(formula, Iff)
                and isinstance(formula.left, Atom)
                and formula.left.name in open_facts
                and formula.left.name in unknown
            ):
                open_facts = [*(each for each in open_facts if each != formula.left.name), *symbols(formula.right)]
        missing = [self.book.by_name[name] for name in dict.fromkeys(open_facts) if name in unknown]
        result.missing = [
            f"whether {each.description}" if each.type == "boolean" else f"{each.description} ({each.unit}?)"
            for each in missing
        ]
        result.rules = [_cited(each) for each in hopeful or rules if each.source]
        if decision.model:
            result.case = [self.book.read(value_in(decision.model, each)) for each in missing]
        result.case.append(self._reading(Claimed(claim.text, negate(claim.formula), description=claim.description)))
        result.reason = None if missing else "The policy leaves it open."
        return result

    def _is_of_facts(self, formula: Formula) -> bool:
        return all(self.book.by_name[name].role == "fact" for name in symbols(formula))


def value_in(model: Structure, variable: Variable) -> Formula:
    if variable.type == "number":
        return Equal(Func(variable.name), Number(Fraction(model.values.get((variable.name, ()), 0))))
    return Atom(variable.name) if (variable.name, ()) in model.facts else Not(Atom(variable.name))


def _undecided(claim: Claim, reason: str) -> Claim:
    return claim.model_copy(update={"finding": "undecided", "reason": reason})


def _cited(rule: Rule) -> Cited:
    """The passage of a rule that was edited no longer says what the rule does."""
    return Cited(id=rule.id, reading=rule.reading, source=rule.reading if rule.is_edited else rule.source)
