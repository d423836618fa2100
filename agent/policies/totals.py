"""A price that an answer gives as all there is to pay. No other charge of its section may come on top."""

import re
from collections.abc import Callable, Iterator

from ..logic.formula import Formula, Implies, Not, negate
from ..logic.walk import symbols
from .amounts import named_unit
from .findings import Cited, Claim
from .prices import Checked, prices_in
from .rulebook import Rule, Rulebook
from .simplifying import ALWAYS

_ALL_THERE_IS = r"(?i)\b(?:total|altogether|overall|all told|in all|all in|comes to|nothing (?:more|else))\b"
_THIS_CASE = r"(?i)^(?:it|that|you)\b(?!.*\b(?:an?|extra|also|plus|additional)\b)"  # "You'll pay £9."
_ON_TOP = r"(?i)\b(?:add(?:s|ed|itional)?|extra|plus|on top|a further)\b|\d more\b"


def with_whole_totals(found: Checked, book: Rulebook, holds: Callable[[Formula], bool]) -> Checked:
    """A total needs each added charge ruled out. A bare price falls only to one that is shown to be due."""
    priced = [claim for each, claim in found if prices_in(each.clause)]
    cited = {rule.id for claim in priced for rule in claim.rules}
    added = list(_added_charges(book, cited))
    checked = []
    for assertion, claim in found:
        is_a_total = re.search(_ALL_THERE_IS, assertion.text)
        is_the_price = len(priced) == 1 and not assertion.supposed and re.match(_THIS_CASE, assertion.clause)
        due = (rule for rule, case in added if (not holds(negate(case)) if is_a_total else holds(case)))
        is_at_issue = claim.finding == "supported" and claim in priced and (is_a_total or is_the_price)
        if is_at_issue and (rule := next(due, None)):
            rules = [Cited(id=rule.id, reading=rule.reading, source=rule.source)]
            reason = "It leaves out a charge that may come on top."
            checked.append((assertion, Claim(text=claim.text, finding="unsupported", rules=rules, reason=reason)))
        else:
            checked.append((assertion, claim))
    return checked


def _added_charges(book: Rulebook, cited: set[str]) -> Iterator[tuple[Rule, Formula]]:
    """With the case in which each is due. Those that the answer names are left out."""

    def charges(rule: Rule) -> set[str]:
        formula = book.formulas[rule.id]
        then = formula.right if isinstance(formula, Implies) else formula
        own = (book.by_name[name] for name in symbols(then) if not isinstance(then, Not))
        return {each.name for each in own if named_unit(each.unit).is_money or each.unit == "%"}

    used = [each for each in book.in_force if each.id in cited]
    sections, named = {each.section for each in used}, {name for each in used for name in charges(each)}
    for rule in (each for each in book.in_force if each.section in sections and charges(each) - named):
        if re.search(_ON_TOP, " ".join(book.by_name[name].description for name in charges(rule))):
            formula = book.formulas[rule.id]
            yield rule, formula.left if isinstance(formula, Implies) else ALWAYS
