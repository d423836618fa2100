"""Links from a policy's outcomes to a claim. The judge says whether an outcome states the claim or denies it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from ..english.negation import denies_a_verb, is_negative, without_not
from ..english.open_amounts import fixes_an_open_amount
from ..english.words import content_stems
from ..judges.encoders import entailment, judge
from ..logic.formula import Atom, Formula, Implies, Not, conjoin, disjoin, negate
from .amounts import Amount, bounds, in_unit, named_unit
from .clause_texts import negated
from .facts import Account
from .forms import as_sentence
from .index import Outcome
from .reading import with_amount
from .rulebook import COMES_TO, Rulebook, Variable
from .scopes import GRANTS
from .simplifying import NEVER
from .variables import comparable_amounts

CLAIMED = "Claimed_"
_CANDIDATES, _RIVALS = 4, 20
_NEAR, _SAME_MATTER, _SAME_WORDS, _MARGIN, _SAME_FIGURE = 0.15, 0.28, 0.65, 0.15, 0.2  # cosines
_CLOSE = 0.5
_SURE, _LIKELY, _POSSIBLE = 0.8, 0.6, 0.3
_PERMITTED = r"(?i)^(?!.*\bonly\b).*\bcan\b(?!'t| not)"
_PROMISED = r"(?:\bwill|'ll) (?!not\b|need\b|have to\b|be (?:asked|required)\b)"
_UNPROMISED = r"(?i)\b(?:may|might|could|discretion)\b"


@dataclass(frozen=True)
class Link:
    formula: Formula
    is_by_amount: bool = False  # It denies the claim only for another amount.


@dataclass(frozen=True)
class _Statement:
    """What the policy may say of the case, with the claim's own amount in it."""

    outcome: Outcome
    nearness: float
    holds: bool
    text: str
    amount: Formula | None = None
    has_its_amounts: bool = True  # Every other amount of the claim is the customer's.
    is_the_price: bool = True  # Otherwise the figure may be the customer's own, or a rate, and so not be wrong.

    @property
    def whether(self) -> list[Formula]:
        atom = Atom(self.outcome.variable.name)
        return [atom if self.holds else Not(atom)] if self.outcome.variable.type == "boolean" else []

    @property
    def formula(self) -> Formula:
        return conjoin([*self.whether, *filter(None, [self.amount])])

    @property
    def threshold(self) -> float:
        """The judge is seldom sure of a price in other words, but the figure then has to be right too."""
        return _CLOSE if self.amount and self.nearness >= _CLOSE else _SURE

    @property
    def opposite(self) -> str:
        return negated(self.outcome.variable.description) if self.holds else self.outcome.variable.description


@dataclass(frozen=True)
class Matcher:
    book: Rulebook
    account: Account
    claim: str

    def links(self) -> list[Link]:
        setting = self.account.setting(self.claim)
        statements = [each for candidate in self._candidates(setting) for each in self._statements(*candidate)]
        given = [f"{setting} {as_sentence(each.text)}".strip() for each in statements]
        opinions = judge([(each, as_sentence(self.claim)) for each in (*given, setting) if each and given])
        alone = opinions.pop() if setting and given else {"neutral": 1.0}
        in_setting = judged = list(zip(statements, opinions, strict=True))
        if alone["neutral"] < _POSSIBLE:  # What the customer says must not settle it.
            setting = ""
            judged = list(zip(statements, self._asked("", [each.text for each in statements]), strict=True))
        trusted = in_setting if alone.get("entailment", 0) < _POSSIBLE else judged
        stating = [
            each for each, opinion in trusted if opinion["entailment"] >= each.threshold and self._may_state(each)
        ]
        against = [pair for pair in judged if pair[1]["contradiction"] >= _LIKELY and pair[0].nearness >= _SAME_MATTER]
        against = [pair for pair in against if self._is_at_issue(pair[0]) or pair[0].nearness >= _CLOSE]
        best = max((each.nearness for each in (*stating, *(each for each, _ in against))), default=0)
        stating = [each for each in stating if each.nearness >= best - _MARGIN and self._states_both(setting, each)]
        stating = [each for each in stating if all(other.formula != negate(each.formula) for other in stating)]
        against = [pair for pair in against if pair[0].nearness >= best - _MARGIN]
        denying = self._denying(setting, against, stating)
        near = [each for each in statements if each.nearness >= max(_SAME_MATTER, best - _MARGIN)]
        return list(self._links(stating, self._with_refusals(setting, denying, near, stating)))

    def _states_both(self, setting: str, statement: _Statement) -> bool:
        """The judge takes "no food" for "no food or water", so it is asked of each."""
        two = re.search(rf"(\w+) {'n?or' if denies_a_verb(self.claim) else 'and'} (\w+)", self.claim)
        if not two or set(content_stems(two[0])) <= set(content_stems(statement.text)):
            return True
        halves = (self.claim.replace(two[0], each) for each in two.groups())
        return all(self._asked(setting, [statement.text], each)[0]["entailment"] >= _LIKELY for each in halves)

    def _with_refusals(
        self, setting: str, denying: list[_Statement], near: list[_Statement], stating: list[_Statement]
    ) -> list[_Statement]:
        """A refusal denies the claim that gives what it refuses. "No refunds in cash" does not deny every refund."""
        refusals = [each for each in near if not each.holds and each not in stating]
        refusals = [each for each in refusals if each not in denying or each.outcome.is_unconditional]
        given = f"{setting} {as_sentence(self.claim)}".strip()
        scores = entailment([(given, as_sentence(each.opposite)) for each in refusals])
        least = (_POSSIBLE if each in denying else _SURE for each in refusals)
        refusing = [each for each, score, bar in zip(refusals, scores, least, strict=True) if score >= bar]
        return [*(each for each in denying if each not in refusals), *refusing]

    def _asked(self, setting: str, texts: Sequence[str], claim: str = "") -> list[dict[str, float]]:
        return judge([(f"{setting} {as_sentence(each)}".strip(), as_sentence(claim or self.claim)) for each in texts])

    def _denying(
        self, setting: str, against: list[tuple[_Statement, dict[str, float]]], stating: list[_Statement]
    ) -> list[_Statement]:
        """NLI takes any other matter for a contradiction. That shows when a statement's opposite gets the same."""
        stated = {(each.outcome, each.holds) for each in stating}
        found = [each for each, _ in against if (each.outcome, not each.holds) in stated]
        against = [
            (each, opinion)
            for each, opinion in against  # That the car park is open does not let every van in.
            if each not in found
            and not (
                each.holds and each.outcome.is_unconditional and denies_a_verb(self.claim) and each.nearness < _CLOSE
            )
        ]
        turned = self._asked(setting, [each.opposite for each, _ in against])
        likely = [
            each
            for (each, own), other in zip(against, turned, strict=True)
            if own["contradiction"] - other["contradiction"] >= _POSSIBLE
        ]
        doubted = [each for each in likely if each.holds or denies_a_verb(self.claim)]
        again = self._asked(setting, [each.text for each in doubted], opposite(self.claim)) if doubted else []
        refused = [each for each, opinion in zip(doubted, again, strict=True) if opinion["entailment"] < _POSSIBLE / 2]
        return [*found, *(each for each in likely if each not in refused)]

    def _links(self, stating: list[_Statement], denying: list[_Statement]) -> Iterator[Link]:
        """What one rule gives, another may refuse in other words. So its case has to be ruled out."""
        atom, named = Atom(CLAIMED), [each for each in stating if each.outcome.figures & self._figures]
        for each in stating:
            refusals = (other for other in denying if each.holds and not other.holds and other.outcome != each.outcome)
            cases = [negate(case) for other in refusals for case in other.outcome.refused_if]
            if each.has_its_amounts:
                yield Link(Implies(conjoin([each.formula, *cases]), atom))
            if (
                each.amount
                and each.is_the_price
                and (each in named or not named)
                and self._is_asked_about(each.outcome)
            ):
                yield Link(Implies(conjoin([*each.whether, negate(each.amount)]), Not(atom)), is_by_amount=True)
        yield from (Link(Implies(each.formula, Not(atom))) for each in denying)

    def _is_asked_about(self, outcome: Outcome) -> bool:
        """ "It's £9" is no wrong price for each thing that has a fixed one."""
        said = content_stems(" ".join([self.claim, *self.account.questions[-1:]]).replace(" per ", " "))
        own = content_stems(re.sub(r" per \w+", "", outcome.variable.description))
        return not outcome.is_unconditional or not set(said).isdisjoint(own)

    @property
    def _figures(self) -> set[Fraction]:
        return {value for each in comparable_amounts(self.claim) for value in each.quantity.values}

    def _candidates(self, setting: str) -> list[tuple[Outcome, float]]:
        """Those that have a figure of the claim come first. One that names a plan or a place needs it named."""
        facts, claimed = " ".join(each.text for each in self.account.near(self.claim)), comparable_amounts(self.claim)
        said = set(content_stems(" ".join([facts, self.claim, *self.book.subjects])))
        ranked = [
            (outcome, nearness + _SAME_FIGURE * bool(self._figures & outcome.figures))
            for outcome, nearness in self.book.index.ranked(self.claim, setting, facts)
            if outcome.names <= said and (outcome.variable.role != "fact" or self._uses_the_term(outcome))
        ]
        ranked.sort(key=lambda each: -each[1])
        chosen = list(islice((each for each in ranked if claimed and _fitting(each[0], claimed)), _CANDIDATES - 1))
        chosen += [each for each in ranked[: _CANDIDATES - len(chosen)] if each not in chosen]
        best = max((nearness for _, nearness in chosen), default=0)
        chosen = [each for each in chosen if each[1] >= max(_NEAR, best - 2 * _MARGIN)]
        # What happens otherwise is about the same matter, in whatever words: "everyone else pays £7".
        others = (each for each, _ in ranked[:_RIVALS] if chosen and each.is_the_other_case_of(ranked[0][0]))
        if other := next(others, None):
            near = max(dict(ranked)[other], best - _MARGIN)
            chosen = [*(each for each in chosen if each[0] != other), (other, near)]
        return chosen

    def _uses_the_term(self, defined: Outcome) -> bool:
        """That a van is no "large van" says nothing of its fee."""
        *_, term = defined.variable.description.partition(" is ")
        return set(content_stems(term)[:1]) <= set(content_stems(self.claim))

    def _statements(self, outcome: Outcome, nearness: float) -> Iterator[_Statement]:
        claimed, description = comparable_amounts(self.claim), outcome.variable.description
        fitting, is_boolean = _fitting(outcome, claimed), outcome.variable.type == "boolean"
        unknown = [each for each in claimed if not self.account.has(each.quantity)]
        for number, amount in fitting if True in outcome.signs else ():
            quantity = in_unit(amount.quantity, named_unit(number.unit))
            assert quantity
            frame = number.description.replace(f" per {quantity.per}", "") if quantity.per else number.description
            text = with_amount(frame, amount.quantity.text, number.unit)
            text = f"{description}, and {text}" if is_boolean and re.match(COMES_TO, text) else text
            is_a_total = " per " in number.description and not (
                quantity.per or re.search(r"\b(?:each|per)\b", self.claim)
            )
            rate = re.search(r" per (\w+)", number.description)
            if rate and re.search(r"\beach\b", self.claim) and rate[1] not in self.claim:
                continue  # It may be each of something else.
            counts = self._counts(number) if is_a_total and quantity.is_exact and not self._is_the_rate(amount) else []
            shares = (
                replace(quantity, low=quantity.values[0] / each, high=quantity.values[0] / each) for each in counts
            )
            said = disjoin(bounds(number.name, each) for each in [*shares] or [quantity])
            is_a_limit = _is_a_duty(outcome) or (amount.quantity.text.startswith("up to") and quantity.unit.is_money)
            if is_a_limit and quantity.is_bounded and outcome.figures.isdisjoint(quantity.values):
                said = NEVER  # To be there by 7 is to be there by 8, but "by 8" is not the rule.
            if rate and len(counts) == 1 and re.search(rf"\b{rate[1]}s\b", self.claim):
                text = text.replace(rate[0], f" for {counts[0]} {rate[1]}s")
            is_another = (
                (amount not in unknown and (self.claim.startswith("there is ") or len(fitting) > 1))
                or (counts and quantity.low in outcome.figures)
                or (re.search(r"(?i)\b(?:each|every)\b", outcome.source) and _is_a_multiple(quantity.low, outcome))
                or (quantity.per and quantity.per not in number.description)
            )
            yield _Statement(outcome, nearness, True, text, said, unknown in ([], [amount]), not is_another)
        for holds in sorted(outcome.signs - {True} if fitting else outcome.signs) if is_boolean else ():
            yield _Statement(
                outcome, nearness, holds, description if holds else negated(description), None, not unknown
            )

    def _is_the_rate(self, amount: Amount) -> bool:
        return self.claim[: amount.start].endswith(" at ")  # "4 nights at $45"

    def _counts(self, rate: Variable) -> list[Fraction]:
        """How many tickets the customer has, if it is a rate per ticket."""
        found = (each.quantity for _, each in self.account.amounts if each.quantity.is_exact and each.quantity.low)
        return [each.values[0] for each in found if each.unit.name and f" per {each.unit.name}" in rate.description]

    def _is_unpromised(self, outcome: Outcome) -> bool:
        is_permitted = " may be " in outcome.variable.description and re.search(r"\bcan\b", self.claim)
        return bool(is_permitted or re.search(_UNPROMISED, self.claim))

    def _is_at_issue(self, statement: _Statement) -> bool:
        """A rule with no conditions is about its own words: "postage is free" does not say that there is no fee."""
        said = content_stems(" ".join([self.claim, *(each.text for each in self.account.near(self.claim))]))
        return not statement.outcome.is_unconditional or not set(said).isdisjoint(content_stems(statement.text))

    def _may_state(self, statement: _Statement) -> bool:
        """An offer is no promise, a duty is no permission, and "refunds take a week" does not say that one is due."""
        outcome = statement.outcome
        if fixes_an_open_amount(statement.text, self.claim):
            return False
        if outcome.variable.role == "may get" and statement.holds and not self._is_unpromised(outcome):
            return False
        if _is_a_duty(outcome) and statement.holds and re.search(f"{_PERMITTED}|{_PROMISED}", self.claim):
            return False
        if not (statement.holds or outcome.variable.role in ("pays", "must") or _may_be_a_denial(self.claim)):
            return False  # "No refunds in cash" does not promise one by card.
        # To describe a form does not say who may send it.
        if outcome.is_unconditional and not outcome.amounts and re.search(_PERMITTED, self.claim):
            return bool(re.search(GRANTS, statement.text)) and self._is_at_issue(statement)
        if not self._is_at_issue(statement):
            return statement.nearness >= _CLOSE
        is_a_term = any(named_unit(each.unit).is_duration for each in outcome.amounts) and not statement.amount
        return (
            not (is_a_term and statement.holds and "within some time" in statement.text)
            or statement.nearness >= _SAME_WORDS
        )


def _may_be_a_denial(claim: str) -> bool:
    return is_negative(claim) or bool(re.search(r"\b(?:free|too|non-?\w+|un\w+)\b", claim))


def _is_a_multiple(figure: Fraction | None, outcome: Outcome) -> bool:
    return any(figure and figure > each > 0 and figure % each == 0 for each in outcome.figures)


def _is_a_duty(outcome: Outcome) -> bool:
    return outcome.variable.role == "must" or outcome.variable.description.startswith("you should ")


def opposite(claim: str) -> str:
    affirmed = re.sub(r"(?i)\bno (?=\w)", "some ", without_not(re.sub(" no longer| yet$", "", claim))[0])
    return affirmed if denies_a_verb(claim) or " no " in claim else negated(claim[:1].lower() + claim[1:])


def _fitting(outcome: Outcome, claimed: Sequence[Amount]) -> list[tuple[Variable, Amount]]:
    """Each of the claim's amounts that can be one of the outcome's. A rate is only another rate."""
    return [
        (number, amount)
        for amount in claimed
        for number in outcome.amounts
        if in_unit(amount.quantity, named_unit(number.unit))
        and not (
            amount.quantity.per
            and re.search(rf"{COMES_TO} … in total|\bper (?!{amount.quantity.per})", number.description)
        )
    ]
