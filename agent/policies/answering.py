"""One case against the rules with no strong model: the clause reader cuts, the judge links and cvc5 decides."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..english.negation import denies_a_verb, is_negative, without_not
from ..english.words import content_stems
from ..judges.encoders import judge
from ..logic.formula import Atom, Compare, Equal, Formula, Number, negate
from ..logic.walk import nodes, symbols
from .amounts import amounts, bounds, in_unit, named_unit
from .claims import Assertion, Sentence, read_answer, without_citing
from .clause_texts import negated
from .deciding import Claimed, Decider, Facts
from .facts import Account, Stated
from .findings import Claim, PolicyResult
from .forms import as_sentence, capitalised
from .matching import CLAIMED, Matcher
from .prices import with_worked_prices
from .quoting import implied, quoted, restricts
from .rulebook import Rulebook, Variable
from .suppositions import Suppositions
from .totals import with_whole_totals

_SURE, _LIKELY = 0.85, 0.5
_UNNAMED = r"\b(?:for|about) this$|^this \w+ is\b"  # No fact has shown what "this" is.
_AN_OFFER = "It takes for granted that the customer gets something."
_PROMISES = (
    r"(?i)^(?:we|i)\b|won't|'ll"
    r"|\b(?:can|cannot|will|may|must|(?:needs?|has|have) to|gets?|owe|entitled|eligible|free)\b"
)


@dataclass
class Case:
    book: Rulebook
    account: Account
    seconds: float  # for the solver
    deadline: float  # by the monotonic clock

    def check(self, answer: str) -> PolicyResult:
        sentences = read_answer(answer, self.account.questions)
        found = with_worked_prices([pair for each in sentences for pair in self._sentence(each)], self.account)
        found = with_whole_totals(found, self.book, self._holds)
        short = [each for sentence in sentences for each in sentence.assertions if each.is_short]
        answers = list(filter(None, (self._yes_or_no(each, found) for each in short)))
        if any(claim.finding != "supported" for _, claim in found):  # The rest says better what is amiss.
            answers = [each for each in answers if each.finding == "contradicted"]
        skipped = [each.text for each in sentences if not each.assertions]
        offers = [Claim(text=each, finding="unsupported", reason=_AN_OFFER) for each in skipped if self._offers(each)]
        claims = [*answers, *(claim for _, claim in found), *offers]
        return PolicyResult(
            claims=claims, skipped=[each for each in skipped if all(each != own.text for own in offers)]
        )

    def _offers(self, courtesy: str) -> bool:
        """ "Enjoy your upgrade!" promises one."""
        if not re.search(r"(?i)\b(?:enjoy|congratulations on) (?:your|the|an?)\b", courtesy):
            return False
        nearest = [each.variable.description for each, _ in self.book.index.ranked(courtesy, "", "")[:1]]
        opinions = judge([(courtesy, as_sentence(each)) for each in ("you get something extra", *nearest)])
        return any(each["entailment"] >= _LIKELY for each in opinions)

    def _sentence(self, sentence: Sentence) -> list[tuple[Assertion, Claim]]:
        """What the facts leave open may be true all the same, as a restatement of the policy."""
        found = [(each, self._claim(each)) for each in sentence.assertions if not each.is_short]
        is_refuted = any(claim.finding == "contradicted" and claim.facts for _, claim in found)
        if is_refuted or all(claim.finding == "supported" for _, claim in found) or time.monotonic() > self.deadline:
            return found
        statement, is_cited = without_citing(sentence.text), bool(re.search('["“]', sentence.text))
        is_general = is_cited or _is_general([each for each, _ in found], statement)
        if claim := quoted(self.book, sentence.text, statement, is_general=is_general):
            return [(Assertion(sentence.text, statement, ("",)), claim)]
        for at, (each, claim) in enumerate(found):
            if claim.finding != "supported":
                said = capitalised(each.text)
                is_general = _is_general([each], said) or restricts(said)
                own = quoted(self.book, each.text, said, is_general=is_general)
                if not own and claim.finding != "contradicted":
                    own = implied(self.book, each.text, said, is_general=is_general, holds=self._holds)
                found[at] = each, own or claim
        return found

    def _holds(self, condition: Formula) -> bool:
        return self._decider(self._facts)(Claimed("", condition, is_about_facts=True)).finding == "supported"

    def _claim(self, assertion: Assertion) -> Claim:
        text, clause = assertion.text, assertion.clause
        if not clause:
            return Claim(text=text, finding="undecided", reason="It could not be read.")
        if time.monotonic() > self.deadline:
            return Claim(text=text, finding="undecided", reason="The time ran out.")
        taken = Suppositions(self.book, self.account, assertion)
        decide = self._decider(
            taken.plainly, taken.priced, self._facts, taken.reworded, taken.limits.about, taken.named
        )
        is_a_promise = bool(re.search(_PROMISES, clause))
        if not is_a_promise and (reason := self._threshold(assertion)):
            return decide(reason)
        own = Matcher(self.book, self.account, self._without_a_known_price(clause)).links()
        claimed = Claimed(text, Atom(CLAIMED), links=own, description=clause) if own else Claimed(text, None)
        claim = decide(claimed)
        if own and assertion.limits and claim.finding != "contradicted":
            claim = self._at_the_limit(claim, claimed, taken.limits, taken.plainly, self._facts, taken.reworded)
        linked = (self.book.by_name[name] for each in own for name in symbols(each.formula) if name != CLAIMED)
        is_of_the_facts = not (is_a_promise or assertion.is_short or assertion.supposed or assertion.limits) and all(
            each.role == "fact" for each in linked
        )
        if claim.finding == "unsupported" and is_of_the_facts and self._repeats_the_facts(clause):
            return Claim(text=text, finding="supported", reading="The facts say so.")
        return claim

    def _without_a_known_price(self, clause: str) -> str:
        """In "we'll refund the $50 deposit" it only names the thing, if the page has no deposit of another size."""
        if not (
            found := re.search(r"(?<=\b(?:the|our) )([$£€][\d.,]+) (\w+)|(?<=\byour )([$£€][\d.,]+) (\w+)", clause)
        ):
            return clause
        price, noun = filter(None, found.groups())
        named = {each for rule in self.book.rules for each in re.findall(rf"([$£€][\d.,]+) {noun}\b", rule.source)}
        is_edited = any(rule.is_edited and price in rule.source for rule in self.book.rules)
        return clause.replace(f"{price} ", "", 1) if named == {price} and not is_edited else clause

    def _at_the_limit(self, claim: Claim, claimed: Claimed, limits: Account, *others: Facts) -> Claim:
        """ "You can pause for up to 6 months" promises the sixth month too, whatever the customer asked for."""

        def utmost(variables: Sequence[Variable]) -> list[Stated]:
            return [_at_its_bound(each) for each in limits.about(variables)]

        if (alone := self._decider(utmost)(claimed)).finding == "contradicted":
            return alone
        if claim.finding != "supported":
            return claim
        is_known = alone.facts or all(self.account.has(each.quantity) for _, each in limits.amounts)
        events = (each.source for each in limits.sentences if not amounts(each.text))
        if not (is_known and all(any(each in fact.source for fact in alone.facts) for each in events)):
            return Claim(text=claim.text, finding="unsupported", reason="The policy has no such limit.")
        whole = self._decider(limits.about, *others)(claimed)
        return claim if whole.finding == "supported" else whole

    def _facts(self, variables: Sequence[Variable]) -> list[Stated]:
        """A defined term follows from its meaning, unless the customer uses it."""
        defined = self.book.defined
        return self.account.about(
            [each for each in variables if each.name not in defined or self.account.mentions(each)]
        )

    def _decider(self, *sources: Facts) -> Decider:
        """Of each variable, the first source that speaks of it counts."""

        def facts(variables: Sequence[Variable]) -> list[Stated]:
            found: list[Stated] = []
            for about in sources:
                known = {name for each in found for name in symbols(each.formula)}
                found += about([each for each in variables if each.name not in known])
            return found

        return Decider(self.book, facts, self.seconds)

    def _repeats_the_facts(self, clause: str) -> bool:
        given = " ".join(each.text for each in self.account.near(clause, 3, asserted=True))
        are_known = all(self.account.has(each.quantity) for each in amounts(clause))
        return bool(given) and are_known and judge([(given, as_sentence(clause))])[0]["entailment"] >= _SURE

    def _threshold(self, assertion: Assertion) -> Claimed | None:
        """A reason such as "you're within 30 days" is about the fact that has this threshold in the rules."""
        clause = re.sub(r"\b(?:past|beyond|outside)\b", "over", assertion.clause)
        found = amounts(clause, is_a_rule=True)
        if len(found) != 1 or not found[0].quantity.is_bounded or assertion.supposed:
            return None
        own = set(content_stems(found[0].taken_from(clause)))
        own -= set(content_stems(" ".join(each.text for each in self.account.sentences)))
        for number in (each for each in self.book.variables if each.type == "number" and each.role == "fact"):
            quantity, rules = in_unit(found[0].quantity, named_unit(number.unit)), self.book.mentions[number.name]
            if not quantity or own - set(content_stems(" ".join([number.description, *(r.source for r in rules)]))):
                continue
            thresholds = {
                n.value for rule in rules for n in nodes(self.book.formulas[rule.id]) if isinstance(n, Number)
            }
            if thresholds.issuperset(quantity.values) and self.account.about([number]):
                said = bounds(number.name, quantity)
                return Claimed(
                    assertion.text, negate(said) if denies_a_verb(assertion.clause) else said, is_about_facts=True
                )
        return None

    def _yes_or_no(self, short: Assertion, found: list[tuple[Assertion, Claim]]) -> Claim | None:
        """None if the rest says the same, and is checked in its place. But no yes is let off a condition."""
        claim = self._claim(short)
        if claim.finding == "supported" and not claim.facts and re.search(_UNNAMED, short.clause):
            claim = Claim(text=claim.text, finding="unsupported", reason="The question does not say what it is about.")
        is_open = claim.finding in ("unsupported", "undecided")
        return (
            None if is_open and (short.is_a_no or not claim.missing) and self._is_spelled_out(short, found) else claim
        )

    def _is_spelled_out(self, short: Assertion, found: list[tuple[Assertion, Claim]]) -> bool:
        """Does the rest of the answer say its yes or no in other words? A rule with conditions says no yes."""
        is_a_no, asked = short.is_a_no, set(content_stems(short.clause))
        rest = [
            each.clause
            for each, claim in found
            if each.clause
            and (is_a_no or (not each.supposed and (claim.facts or asked.intersection(content_stems(each.clause)))))
        ]
        if not (rest and short.clause):
            return False
        given = " ".join([self.account.setting(short.clause), *(as_sentence(each) for each in rest)])
        if judge([(given, as_sentence(short.clause))])[0]["entailment"] >= _LIKELY:
            return True
        opposite = as_sentence(without_not(short.clause)[0] if is_a_no else negated(short.clause))
        is_alike = is_a_no == any(map(is_negative, rest))
        return is_alike and judge([(given, opposite)])[0]["contradiction"] >= _SURE


def _at_its_bound(stated: Stated) -> Stated:
    match stated.formula:
        case Compare("≤" | "≥", left, right):
            return replace(stated, formula=Equal(left, right))
    return stated


def _is_general(assertions: Sequence[Assertion], statement: str) -> bool:
    """Unlike a plain promise, which is about this customer whatever the page's words are."""
    is_of_a_class = re.match(r"(?:[\w-]+ ){0,3}?\w+[^s']s (?!is\b|has\b)", statement) and not re.search(
        r"(?i)\byour?\b", statement
    )
    return bool(is_of_a_class) or any(each.supposed or each.limits or not each.clause for each in assertions)
