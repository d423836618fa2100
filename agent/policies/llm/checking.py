"""A model's reading of one case. The facts get a call of their own, so that no premise comes from the answer."""

import re
from collections.abc import Iterator
from functools import partial

import dspy

from nl2fol.signatures.policies import Quoted

from ...english.words import content_stems, words
from ...errors import InputError
from ...logic.formula import Implies, negate
from ...logic.walk import symbols
from ...models.step import Step
from ...runtime.concurrency import in_background
from ...solver import satisfiable
from ..amounts import amounts
from ..claims import Claimed
from ..deciding import Decider
from ..facts import Account, Stated
from ..findings import Claim, PolicyResult
from ..rulebook import Rulebook, Variable
from ..simplifying import ALWAYS
from ..wording import phrase
from .building import shown
from .checks import ReadingAuditor, lost_amounts


def _is_in(quote: str, text: str) -> bool:
    return bool(words(quote)) and " ".join(words(quote)) in " ".join(words(text))


class CaseChecker(dspy.Module):
    def __init__(self) -> None:
        self.read_facts = Step("read_facts")
        self.read_answer = Step("read_answer")
        self.audit = ReadingAuditor()

    def forward(self, book: Rulebook, facts: str, answer: str, rounds: int, seconds: float) -> dspy.Prediction:
        """Gives the `result`."""
        reading_facts = in_background(partial(self._facts, book, facts, rounds))
        claimed, skipped = self._claims(book, facts, answer, rounds)
        stated = reading_facts.result()

        def about(variable: Variable) -> list[Stated]:
            return [each for each in stated if variable.name in symbols(each.formula)]

        claims = self._read_back(list(map(Decider(book, about, seconds), claimed)), skipped, f"{facts}\n{answer}")
        return dspy.Prediction(result=PolicyResult(claims=claims, skipped=skipped))

    def _facts(self, book: Rulebook, account: str, rounds: int) -> list[Stated]:
        """One that still has a problem after the last round is left out."""
        stated: list[Stated] = []
        problems: list[str] = []
        variables = shown([each for each in book.variables if each.role == "fact"])
        for _ in range(rounds + 1 if account.strip() else 0):
            reply, stated, problems = self.read_facts(variables=variables, account=account, problems=problems), [], []
            for each in reply.facts:
                try:
                    formula = book.parsed(each.formula, each.formula)
                    if not _is_in(each.quote, account):
                        raise InputError(f"“{each.quote}” is not in the account.")
                    if not symbols(formula) or any(book.by_name[name].role != "fact" for name in symbols(formula)):
                        raise InputError(f"{each.formula} must speak of the variables that were shown, and only those.")
                    stated.append(Stated(formula, each.quote))
                except InputError as error:
                    problems.append(str(error))
            if not problems:
                break
        return stated

    def _claims(self, book: Rulebook, account: str, answer: str, rounds: int) -> tuple[list[Claimed], list[str]]:
        problems: list[str] = []
        for _ in range(rounds + 1):
            reply = self.read_answer(variables=shown(book.variables), account=account, answer=answer, problems=problems)
            claimed = [_claimed(each, book, account, answer) for each in reply.claims]
            claimed += _unaccounted(answer, [each.quote for each in reply.claims], reply.courtesies)
            if not (problems := [f"“{each.text}”: {each.doubt}" for each in claimed if each.doubt]):
                break
        return claimed, list(reply.courtesies)

    def _read_back(self, claims: list[Claim], skipped: list[str], text: str) -> list[Claim]:
        """A finding stands only if its claim, and the facts of its proof, say what their words do."""
        settled = [each for each in claims if each.finding in ("supported", "contradicted", "inconsistent")]
        pairs = {
            each.text: [(each.text, each.reading or ""), *((f.source, f.reading) for f in each.facts)]
            for each in settled
        }
        courtesies = [(each, "It is a courtesy or a question, and promises nothing.") for each in skipped]
        asked = list(dict.fromkeys([*(pair for own in pairs.values() for pair in own), *courtesies]))
        differences = {asked[at]: said for at, said in self.audit(text, asked).differences.items()}
        for claim in settled:
            if pair := next((each for each in pairs[claim.text] if each in differences), None):
                claim.finding, claim.reason = "undecided", f"“{pair[0]}” was misread. {differences[pair]}"
        return [
            *claims,
            *(
                Claim(text=each[0], finding="undecided", reason=differences[each])
                for each in courtesies
                if each in differences
            ),
        ]


def _claimed(claim: Quoted, book: Rulebook, account: str, answer: str) -> Claimed:
    if not _is_in(claim.quote, answer):
        return Claimed(claim.quote, None, doubt="It is not in the answer.")
    if not claim.formula.strip():
        return Claimed(claim.quote, None)
    try:
        formula = book.parsed(claim.formula, claim.formula)
    except InputError as error:
        return Claimed(claim.quote, None, doubt=str(error))
    given = Account(book, account)
    lost = (
        each
        for each in lost_amounts(claim.quote, [formula], book)
        if not all(given.has(a.quantity) for a in amounts(each))
    )
    if missing := next(lost, None):
        return Claimed(claim.quote, None, doubt=f"Its formula does not have “{missing}”.")
    if satisfiable([negate(formula)]) is False:
        return Claimed(
            claim.quote,
            None,
            doubt="Its formula holds in every case. If the variables cannot say it, leave that empty.",
        )
    is_about_facts = all(book.by_name[name].role == "fact" for name in symbols(formula))
    supposing, formula = (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)
    return Claimed(claim.quote, formula, supposing=supposing, is_about_facts=is_about_facts, is_favourable=None)


def _unaccounted(answer: str, claims: list[str], courtesies: list[str]) -> Iterator[Claimed]:
    quoted = {stem for each in (*claims, *courtesies) for stem in content_stems(each)}
    if lost := [each for each in words(answer) if not set(content_stems(each)) <= quoted]:
        yield Claimed(" ".join(lost), None, doubt="These words of the answer are in no quote.")
    for each in courtesies:
        if not each.rstrip().endswith("?") and (amounts(each) or re.search(phrase("committing"), each, re.IGNORECASE)):
            yield Claimed(each, None, doubt="It commits to something, so it is a claim.")
