"""A model's reading of one case. The facts get a call of their own, so that no premise comes from the answer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import dspy

from nl2fol.signatures.policies import Quoted

from ...english.lexicon import word_class
from ...english.words import among, content_stems, occurrences, words
from ...errors import InputError
from ...logic.formula import Implies, negate
from ...logic.walk import symbols
from ...models.failures import NoAnswerError
from ...models.step import Step
from ...pipeline.loop import Attempt, settle
from ...runtime.concurrency import in_background
from ...solver import satisfiable
from ..amounts import amounts
from ..deciding import Claimed, Decider
from ..deciding import among as facts_among
from ..facts import Account, Stated
from ..findings import Claim, PolicyResult
from ..forms import commits
from ..rulebook import Rulebook
from ..simplifying import ALWAYS
from .building import shown
from .checks import Audited, Pair, ReadingAuditor, lost_amounts

_MISREAD = "These words could not be put into logic reliably."


def _is_in(quote: str, text: str) -> bool:
    return bool(words(quote)) and " ".join(words(quote)) in " ".join(words(text))


@dataclass(frozen=True)
class _Reading(Attempt):
    """A case as the model has read it, and the findings that this gives."""

    book: Rulebook
    account: str
    answer: str
    facts: Sequence[Quoted] = ()
    claims: Sequence[Quoted] = ()
    courtesies: Sequence[str] = ()
    findings: Sequence[Claim] = ()
    of_facts: Sequence[str] = ()  # those of the problems that lie in the facts
    audited: Audited = field(default_factory=dict)
    is_read_back: bool = False  # Only then do its findings count.

    @property
    def content(self) -> object:
        return self.facts, self.claims, self.courtesies

    def unanswered(self, error: NoAnswerError) -> Self:
        return self if self.is_read_back else super().unanswered(error)

    def standing(self, pairs: Collection[Pair]) -> Audited:
        """The audit's findings so far. A rejected reading stays rejected, though its quote is cut differently."""
        recut = {
            (quote, reading): difference
            for (old, rejected), difference in self.audited.items()
            for quote, reading in pairs
            if difference is not None and reading == rejected and not set(words(old)).isdisjoint(words(quote))
        }
        return {**recut, **self.audited}


class CaseChecker(dspy.Module):
    def __init__(self) -> None:
        self.read_facts = Step("read_facts")
        self.read_answer = Step("read_answer")
        self.audit = ReadingAuditor()

    def forward(self, book: Rulebook, facts: str, answer: str, rounds: int, seconds: float) -> dspy.Prediction:
        """Gives the `result`."""
        first = self._read(_Reading(book, facts, answer))
        last = settle(first, rounds, partial(_decide, seconds=seconds), self._read_back, repair=self._read)
        return dspy.Prediction(result=PolicyResult(claims=list(last.findings), skipped=list(last.courtesies)))

    def _read(self, reading: _Reading) -> _Reading:
        """Asks for the facts and the claims side by side, or again for whichever has a problem."""
        reading_facts = in_background(partial(self._facts, reading))
        problems = [each for each in reading.problems if each not in reading.of_facts]
        if problems or not reading.problems:
            reply = self.read_answer(
                variables=shown(reading.book.variables),
                account=reading.account,
                answer=reading.answer,
                attempt=list(reading.claims),
                problems=problems,
            )
            reading = replace(reading, claims=reply.claims, courtesies=reply.courtesies)
        return replace(reading, facts=reading_facts.result())

    def _facts(self, reading: _Reading) -> Sequence[Quoted]:
        if not reading.account.strip() or (reading.problems and not reading.of_facts):
            return reading.facts
        variables = shown([each for each in reading.book.variables if each.role == "fact"])
        attempt, problems = list(reading.facts), list(reading.of_facts)
        facts: list[Quoted] = self.read_facts(
            variables=variables, account=reading.account, attempt=attempt, problems=problems
        ).facts
        return facts

    def _read_back(self, reading: _Reading) -> _Reading:
        """A finding stands only if its claim, and the facts of its proof, say what their words do."""
        asked: dict[Pair, list[str]] = {}
        grounds: dict[int, list[Pair]] = {}  # of each finding, its claim first
        for at, (finding, claim) in enumerate(zip(reading.findings, reading.claims, strict=False)):
            lost = _lost_amounts(claim, reading) if finding.reading else []
            is_settled = finding.finding in ("supported", "contradicted", "inconsistent")
            if is_settled or lost:
                facts = [(each.source, each.reading) for each in finding.facts if is_settled]
                grounds[at] = [(finding.text, finding.reading or ""), *facts]
                asked |= {pair: asked.get(pair, []) for pair in grounds[at]} | {grounds[at][0]: lost}
        courtesies = [(each, "It is a courtesy or a question, and promises nothing.") for each in reading.courtesies]
        asked |= {pair: [] for pair in courtesies}
        audited = self.audit(f"{reading.account}\n{reading.answer}", asked, reading.standing(asked)).audited

        findings, problems, of_facts = list(reading.findings), list(reading.problems), list(reading.of_facts)
        for at, pairs in grounds.items():
            for pair in (each for each in reversed(pairs) if audited[each] is not None):
                reason = f"“{pair[0]}” was misread. {audited[pair]}"
                findings[at] = findings[at].model_copy(update={"finding": "undecided", "reason": reason})
                if pair is pairs[0]:
                    problems.append(reason)
                else:  # The audit has seen the answer, so its words must not reach the call for the facts.
                    of_facts.append(f"“{pair[0]}” does not say this: {pair[1]}")
        for pair in (each for each in courtesies if audited[each] is not None):
            findings.append(Claim(text=pair[0], finding="undecided", reason=audited[pair]))
            problems.append(f"“{pair[0]}” is no mere courtesy. {audited[pair]}")
        problems, of_facts = (list(dict.fromkeys(each)) for each in ([*problems, *of_facts], of_facts))
        return replace(
            reading, findings=findings, problems=problems, of_facts=of_facts, audited=audited, is_read_back=True
        )


def _decide(reading: _Reading, seconds: float) -> _Reading:
    """The solver's finding on each claim, in order. A fact that has a problem is left out."""
    stated, of_facts = [], []
    for fact in reading.facts:
        try:
            stated.append(_stated(fact, reading.book, reading.account))
        except InputError as error:
            of_facts.append(str(error))
    claimed = [_claimed(each, reading.book, reading.answer) for each in reading.claims]
    claimed += _unaccounted(reading.answer, [each.quote for each in reading.claims], reading.courtesies)
    shown = [replace(each, doubt=_MISREAD) if each.doubt else each for each in claimed]  # A doubt is a repair prompt.
    findings = list(map(Decider(reading.book, facts_among(stated), seconds), shown))
    problems = [*of_facts, *(f"“{each.text}”: {each.doubt}" for each in claimed if each.doubt)]
    return replace(reading, findings=findings, problems=problems, of_facts=of_facts, is_read_back=False)


def _stated(fact: Quoted, book: Rulebook, account: str) -> Stated:
    formula = book.parsed(fact.formula, fact.formula)
    if not _is_in(fact.quote, account):
        raise InputError(f"“{fact.quote}” is not in the account.")
    if not symbols(formula) or any(book.by_name[name].role != "fact" for name in symbols(formula)):
        raise InputError(f"{fact.formula} must speak of the variables that were shown, and only those.")
    return Stated(formula, fact.quote)


def _lost_amounts(claim: Quoted, reading: _Reading) -> list[str]:
    """Those of the claim that neither its formula nor the customer's account has."""
    book, given = reading.book, Account.of(reading.account)
    lost = lost_amounts(claim.quote, [book.parsed(claim.formula, claim.formula)], book)
    return [each for each in lost if not all(given.has(amount.quantity) for amount in amounts(each))]


def _claimed(claim: Quoted, book: Rulebook, answer: str) -> Claimed:
    if not _is_in(claim.quote, answer):
        return Claimed(claim.quote, None, doubt="It is not in the answer.")
    if not claim.formula.strip():
        return Claimed(claim.quote, None)
    try:
        formula = book.parsed(claim.formula, claim.formula)
    except InputError as error:
        return Claimed(claim.quote, None, doubt=str(error))
    if satisfiable([negate(formula)]) is False:
        return Claimed(
            claim.quote,
            None,
            doubt="Its formula holds in every case. If the variables cannot say it, leave that empty.",
        )
    is_about_facts = all(book.by_name[name].role == "fact" for name in symbols(formula))
    supposing, formula = (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)
    return Claimed(claim.quote, formula, supposing=supposing, is_about_facts=is_about_facts)


def _unaccounted(answer: str, claims: list[str], courtesies: Sequence[str]) -> Iterator[Claimed]:
    said, quoted = words(answer), set[int]()
    for quote in map(words, (*claims, *courtesies)):
        quoted.update(at for start in occurrences(quote, said) for at in range(start, start + len(quote)))
    lost = " ".join(word for at, word in enumerate(said) if at not in quoted)
    if content_stems(lost) or set(among(lost, "negation", "logical")) - word_class("joining_two_claims"):
        yield Claimed(lost, None, doubt="These words of the answer are in no quote.")
    for each in courtesies:
        if not each.rstrip().endswith("?") and (amounts(each) or commits(each)):
            yield Claimed(each, None, doubt="It commits to something, so it is a claim.")
