"""cvc5's finding on one claim, from the rules that bear on it and the facts that those ask about."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..english.words import lemma
from ..logic.formula import Atom, Equal, Formula, Func, Iff, Implies, Not, Number, Truth, negate
from ..logic.problem import Problem
from ..logic.structure import Structure
from ..logic.unicode import to_unicode
from ..logic.walk import symbols
from ..solver import Decision, Status, decide, entails, satisfiable
from .claims import Claimed
from .facts import Stated
from .findings import Cited, Claim, Finding, Premise
from .matching import CLAIMED
from .outcomes import outcome_terms
from .reading import reading
from .rulebook import Remark, Rule, Rulebook, Variable
from .simplifying import ALWAYS
from .wording import is_concrete, phrase, roots, telling

Facts = Callable[[Variable], list[Stated]]
_FINDINGS: dict[Status, Finding] = {
    Status.VALID: "supported",
    Status.REFUTED: "contradicted",
    Status.NEITHER: "unsupported",
    Status.INCONSISTENT: "inconsistent",
    Status.UNKNOWN: "undecided",
}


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
            if remark := self._blocking(claim, []):
                return self._blocked(claim, remark)
            finding: Finding = "undecided" if claim.doubt else "unsupported"
            return Claim(text=claim.text, finding=finding, reason=claim.doubt or "The policy says nothing of it.")
        own = [claim.formula, claim.supposing, *claim.links]
        rules = bearing_on(self.book, (name for each in own for name in symbols(each)))
        formulas = [self.book.formulas[each.id] for each in rules]
        names = [n for n in dict.fromkeys(n for each in (*formulas, *own) for n in symbols(each)) if n != CLAIMED]
        stated = list(dict.fromkeys(each for name in names for each in self.facts(self.book.by_name[name])))
        set_aside = [each for each in stated if claim.counted.intersection(symbols(each.formula))]
        stated = [each for each in stated if each not in set_aside]
        premises = [*formulas, *(each.formula for each in stated), *claim.links, claim.supposing]
        decision = decide(Problem.of(premises, claim.formula), self.seconds)
        used = [rules[at] for at in decision.core if at < len(rules)]
        result = Claim(
            text=claim.text,
            finding=_FINDINGS[decision.status],
            reading=self._reading(claim),
            rules=[Cited(**each.model_dump(include={"id", "reading", "source"})) for each in used],
            facts=[
                self._premise(each)
                for at, each in enumerate(stated, len(rules))
                if at in decision.core or not decision.core
            ],
            reason=decision.reason,
        )
        if decision.status is Status.INCONSISTENT and max(decision.core) >= len(rules) + len(stated):
            return _undecided(result, "It is about another case than the customer's, or fits two rules that disagree.")
        is_settled = decision.status in (Status.VALID, Status.REFUTED)
        shown = replace(claim, is_favourable=claim.is_favourable is (decision.status is Status.VALID))
        if remark := self._blocking(shown, used if is_settled else rules, is_proved=is_settled):
            return self._blocked(claim, remark)
        if (
            decision.status is Status.VALID
            and claim.is_favourable
            and not satisfiable([*premises, *(each.formula for each in set_aside)])
        ):
            return _undecided(result, "It speaks of another number than the facts do.")
        if decision.status is Status.VALID and claim.excess:
            return result.model_copy(update={"finding": "unsupported", "reason": f"No rule has “{claim.excess}”."})
        if decision.status is Status.REFUTED and claim.is_weakened:
            return _undecided(result, "It has a condition that the policy does not speak of.")
        if decision.status is Status.NEITHER:
            known = {name for each in stated for name in symbols(each.formula)}
            return self._with_gap(
                result, claim, rules, premises, [name for name in names if name not in known], decision
            )
        return result

    def _reading(self, claim: Claimed) -> str:
        assert claim.formula
        formula = claim.formula if claim.supposing == Truth(True) else Implies(claim.supposing, claim.formula)
        described = {name: (each.description, each.unit) for name, each in self.book.by_name.items()}
        return (
            "The facts say so."
            if formula == Truth(True)
            else reading(formula, described | {CLAIMED: (claim.description, "")})
        )

    def _premise(self, stated: Stated) -> Premise:
        return Premise(formula=to_unicode(stated.formula), reading=self.book.read(stated.formula), source=stated.source)

    def _blocking(self, claim: Claimed, rules: Sequence[Rule], *, is_proved: bool = False) -> Remark | None:
        """A passage that was not translated, if it limits one of these rules or speaks of the same outcome.

        Only one that restricts can take back what is proved to be given.
        """
        if claim.is_about_facts:
            return None
        names = (name for each in (*claim.links, claim.formula or ALWAYS) for name in symbols(each) if name != CLAIMED)
        outcomes = [
            each.description
            for each in map(self.book.by_name.__getitem__, names)
            if each.role != "fact" and not each.of
        ]
        is_a_charge = all("charge for" in each for each in outcomes or [claim.description])
        matters = [self._matter(each) for each in outcomes or [claim.description or claim.text]]
        for remark in (each for each in self.book.remarks if each.kind == "untranslated"):
            said = roots(telling(remark.source))
            restricts = re.search(phrase("restricting"), remark.source, re.IGNORECASE)
            if is_proved and (restricts or not claim.is_favourable):
                is_related = any(each & said for each in matters)
            else:
                is_discretionary = re.search(rf"(?i){phrase('discretion')}", remark.source.rstrip("."))
                is_related = not (is_proved or is_discretionary) and any(
                    2 * len(each & said) > len(each) - 1 >= 0 for each in matters
                )
            is_related &= not is_a_charge or bool(re.search(phrase("charging"), remark.source, re.IGNORECASE))
            if is_related or any(each.id in remark.rules for each in rules):
                return remark
        return None

    def _matter(self, description: str) -> frozenset[str]:
        words = outcome_terms(description)
        return roots(
            each for each in words if not is_concrete(each.word) and lemma(each.word) not in self.book.subjects
        ) or roots(words)

    def _blocked(self, claim: Claimed, remark: Remark) -> Claim:
        reason = f"A passage that was not translated could change it: “{remark.source}”"
        return Claim(text=claim.text, finding="undecided", reason=reason)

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
        result.rules = [
            Cited(**each.model_dump(include={"id", "reading", "source"})) for each in hopeful or rules if each.source
        ]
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
