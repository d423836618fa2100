"""What an answer says of the facts: "you're within 30 days"."""

import re
from dataclasses import dataclass

from ..english.negation import denies_a_verb
from ..logic.formula import Atom, Formula, negate
from .amounts import amounts, bounds, in_unit, named_unit
from .assertions import names_an_outcome
from .facts import Account
from .rulebook import Rulebook, Variable
from .variables import facing
from .wording import is_a_person, is_shown, roots, shows, telling, terms


@dataclass(frozen=True)
class ReasonReader:
    book: Rulebook
    account: Account

    def restates(self, part: str) -> bool:
        """Does it only repeat what the customer has asserted?"""
        own = telling(part)
        if (
            not own
            or re.match(r"(?i)(?:we|i)\b", part)
            or not all(self.account.has(each.quantity) for each in amounts(part))
        ):
            return False
        is_said = all(
            any(shows(said.word, each.word) and said.holds == each.holds for said in self.account.asserted)
            for each in own
        )
        return is_said and (is_a_person(own[-1].word) or not names_an_outcome(own[-1], self.book.outcomes))

    def condition(self, clause: str) -> Formula | None:
        """The fact variable that a clause speaks of, if it speaks of nothing else."""
        found, facts = amounts(clause), [each for each in self.book.variables if each.role == "fact"]
        if len(found) > 1:
            return None
        own = telling(found[0].taken_from(clause) if found else clause, self.book.subjects)
        own = [each for each in own if each.word not in ("limit", "well", "weighs", "past", "passed")]
        is_denied = denies_a_verb(clause)

        def is_covered(variable: Variable) -> bool:
            said = [*terms(variable.description), *self.account.terms]
            return all(is_shown(each, said) or any(shows(each.word, t.word) for t in said) for each in own)

        if not found:
            for variable in (each for each in facts if each.type == "boolean"):
                wanted = telling(variable.description, self.book.subjects)
                if wanted and all(is_shown(each, own) for each in wanted) and is_covered(variable):
                    is_negative = (
                        sum(t.is_negative for t in (*wanted, *(e for e in own if e.root in roots(wanted)))) % 2 == 1
                    )
                    return negate(Atom(variable.name)) if is_denied != is_negative else Atom(variable.name)
            return None
        quantity, fitting = found[0].quantity, []
        if quantity.is_exact and "limit" in clause:
            if not re.search(r"\b(?:pas(?:t|sed)|exceed\w*)\b", clause):
                return None
            quantity = quantity.within(">")
        for variable in (each for each in facts if each.type == "number" and is_covered(each)):
            converted = in_unit(quantity, named_unit(variable.unit))
            is_age = " old" in variable.description
            if converted and is_age == (quantity.scale == "age") and facing(clause) * facing(variable.description) >= 0:
                is_its_bound = any(
                    f" {value}" in rule.formula
                    for rule in self.book.mentions[variable.name]
                    for value in converted.values
                )
                shared = len(roots(own) & roots(terms(variable.description)))
                fitting.append(
                    ((shared, is_its_bound, bool(self.account.about(variable))), bounds(variable.name, converted))
                )
        if not fitting:
            return None
        best = max(fitting, key=lambda each: each[0])[1]
        return negate(best) if is_denied else best
