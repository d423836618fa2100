"""How an outcome in the answer's words stands to each of the policy's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..english.measures import units
from ..english.numerals import ORDINAL, rank
from ..logic.formula import Atom, Formula, Implies, conjoin
from ..logic.walk import symbols
from .amounts import amounts, bounds, in_unit, named_unit
from .facts import Account
from .outcomes import Outcome, deeds, outcome_terms
from .rulebook import Rulebook, Variable
from .wording import Term, is_concrete, is_shown, phrase, root, roots, shows, terms

_PERIODS = ("year", "month", "week", "day", "night")  # of a rate
CLAIMED = "#claimed"


@dataclass(frozen=True)
class Matcher:
    book: Rulebook
    account: Account

    def wider(self, outcome: Outcome) -> list[Variable]:
        """Those that hold if it does. A charge is only the one that it names best."""
        found = [each for each in self.book.outcomes if self._is_a_case_of(outcome, each)]
        closest = max((self._overlap(outcome, each) for each in found), default=0)
        return [each for each in found if outcome.role != "pays" or self._overlap(outcome, each) == closest]

    def links(self, outcome: Outcome, text: str) -> Iterator[Formula]:
        """They tie CLAIMED, which stands for the outcome, to the variables."""
        wider = self.wider(outcome)
        needs_no_amount = not outcome.amount or self.counted(outcome, text) or self.account.has(outcome.amount)
        for variable in self.book.outcomes:
            amount = self._amount(outcome, variable, text)
            whole = conjoin([Atom(variable.name), *filter(None, [amount])])
            is_named = self._is_a_case_of(replace(outcome, role=variable.role), variable) or self._may_be_shortened(
                outcome, variable
            )
            if is_named and self._is_given_by(outcome, variable) and (amount or needs_no_amount):
                yield Implies(whole, Atom(CLAIMED))
            if variable in wider:
                yield Implies(Atom(CLAIMED), whole)

    def counted(self, outcome: Outcome, text: str) -> dict[str, Formula]:
        """“You can't have 5 tools” and “a fourth tool” are about that many, however many the customer has now."""
        text = re.sub(rf"\b(?:an?|your) ({ORDINAL}) ([\w-]+)", lambda found: f"{rank(found[1])} {found[2]}s", text)
        counts = [
            each
            for each in self.book.variables
            if each.role == "fact"
            and each.unit
            and named_unit(each.unit).name == named_unit(each.unit).dimension
            and each.unit not in units()
        ]
        found = ((each, in_unit(amount.quantity, named_unit(each.unit))) for each in counts for amount in amounts(text))
        return {
            each.name: bounds(each.name, quantity) for each, quantity in found if quantity and outcome.role == "gets"
        }

    def _overlap(self, outcome: Outcome, variable: Variable) -> int:
        general = set(map(root, self.book.subjects))
        return sum(
            is_shown(each, outcome.terms) for each in outcome_terms(variable.description) if each.root not in general
        )

    def _may_be_shortened(self, outcome: Outcome, variable: Variable) -> bool:
        """“Study leave” may stand for “paid study leave”, but “book that hotel” not for “book business class”."""
        is_conditional = all(
            isinstance(self.book.formulas[each.id], Implies) for each in self.book.mentions[variable.name]
        )
        granted = outcome_terms(variable.description)
        is_within = all(
            is_shown(each, granted) for each in outcome.terms if each.word in outcome.heads or is_concrete(each.word)
        )
        return (
            is_conditional
            and is_within
            and not outcome.has_a_pronoun
            and self._overlap(outcome, variable) * 2 >= len(granted) - 1
        )

    def _amount(self, outcome: Outcome, variable: Variable, text: str) -> Formula | None:
        """Where the rule has a rate, an amount that is none is the total, if that can be told."""
        if not (amount := outcome.amount):
            return None
        numbers = [each for each in self.book.variables if each.of == variable.name]
        totals = [each for each in numbers if each.description.endswith("in total")]
        periods = [
            self.book.by_name[name]
            for each in totals
            for rule in self.book.mentions[each.name]
            for name in symbols(self.book.formulas[rule.id])
        ]
        is_counted = any(
            each.type == "number" and (each.description.endswith("late") or self.account.about(each))
            for each in periods
        )
        for number in totals if not amount.per and (is_counted or "total" in text) and totals else numbers:
            is_its_rate = not amount.per or " per " not in number.description or number.description.endswith(amount.per)
            if is_its_rate and (converted := in_unit(amount, named_unit(number.unit))):
                return bounds(number.name, converted)
        return None

    def _shares_its_point(self, outcome: Outcome, variable: Variable) -> bool:
        own, wanted = outcome.terms, outcome_terms(variable.description)
        general = set(map(root, self.book.subjects))
        shared = [each for each in wanted if is_shown(each, own)]
        if outcome.role == "pays":
            return bool(shared) or not wanted or not [each for each in own if each.word not in outcome.referring]
        return any(each.root not in general for each in shared) or bool(shared and roots(wanted) <= general)

    def context(self, variable: Variable) -> list[Term]:
        return [term for rule in self.book.mentions[variable.name] for term in terms(f"{rule.source} {rule.section}")]

    def _is_given_by(self, outcome: Outcome, variable: Variable) -> bool:
        """Does the variable's outcome hold all that the answer says?"""
        is_weaker = outcome.role == "may get" and variable.role == "gets"
        if (outcome.role != variable.role and not is_weaker) or not self._shares_its_point(outcome, variable):
            return False
        if [each.quantity.text for each in amounts(outcome.description)] not in (
            [],
            [each.quantity.text for each in amounts(variable.description)],
        ):
            return False
        if re.search(phrase("whole"), outcome.wording) and self._is_a_share(variable) and not outcome.amount:
            return False
        granted, context = outcome_terms(variable.description), self.context(variable)
        conditions = [
            t
            for rule in self.book.mentions[variable.name]
            for name in symbols(self.book.formulas[rule.id])
            if self.book.by_name[name].role == "fact"
            for t in terms(self.book.by_name[name].description)
        ]
        for term in outcome.terms:
            if re.fullmatch(ORDINAL, term.word) and self.counted(outcome, outcome.wording):
                continue
            if is_shown(term, granted) and any(
                each.is_negative == term.is_negative for each in granted if shows(each.word, term.word)
            ):
                continue
            is_theirs = is_shown(term, self.account.terms) or any(shows(term.word, each.word) for each in granted)
            is_described = term.word not in outcome.heads and (
                is_shown(term, context) or (term.word in outcome.referring and is_theirs)
            )
            if term.is_negative or not (
                is_described
                or is_shown(term, conditions)
                or (is_theirs and term.word in outcome.referring)
                or any(shows(term.word, each.word) for each in (*granted, *terms(" ".join(self.book.subjects))))
            ):
                return False
        if outcome.role == "pays" and not any(is_shown(each, outcome.terms) for each in granted):
            return all(is_shown(each, self.account.terms) for each in granted)
        return self._has_its_theme(outcome, variable) and (
            outcome.role == "pays" or all(is_shown(Term(each), outcome.terms) for each in deeds(variable.description))
        )

    def _is_a_share(self, variable: Variable) -> bool:
        shares = (each.of == variable.name and each.unit in ("%", "percent") for each in self.book.variables)
        return any(shares) or bool(re.search(phrase("partial"), variable.description))

    def _has_its_theme(self, outcome: Outcome, variable: Variable) -> bool:
        """A rule on dogs says nothing of the customer's cat."""
        general = set(map(root, self.book.subjects))
        themes = [
            each for each in outcome_terms(variable.description) if is_concrete(each.word) and each.root not in general
        ]
        return all(is_shown(each, [*outcome.terms, *self.account.terms]) for each in themes[:1])

    def _is_a_case_of(self, outcome: Outcome, variable: Variable) -> bool:
        """Does what the answer says, of this customer's matter, hold all that the variable's outcome does?"""
        if (
            outcome.role != variable.role
            or amounts(variable.description)
            or not self._shares_its_point(outcome, variable)
        ):
            return False
        general = {*map(root, self.book.subjects), *_PERIODS}
        said = [*outcome.terms, *(each for each in self.account.terms if not each.is_denied)]
        return all(
            term.root in general or is_shown(term, [each for each in said if each.is_negative == term.is_negative])
            for term in outcome_terms(variable.description)
        )
