"""One case against the rules, read by a strong model or by the clause reader."""

import time

import dspy

from ..discourse.language import is_foreign
from ..models.failures import NoAnswerError
from ..modules import LinkJudge
from ..pipeline.plan import Plan
from .answering import Case
from .facts import Account
from .findings import Claim, PolicyResult
from .llm.checking import CaseChecker
from .rulebook import Rulebook


class AnswerChecker(dspy.Module):
    def __init__(self) -> None:
        self.by_model = CaseChecker()
        self.judge = LinkJudge()

    def forward(self, book: Rulebook, facts: str, answer: str, plan: Plan) -> dspy.Prediction:
        """Gives the `result`. A strong model reads the case, and a small one only judges facts."""
        try:
            return dspy.Prediction(result=self._check(book, facts, answer, plan))
        except NoAnswerError as error:
            return dspy.Prediction(result=_undecided(answer, str(error)))

    def _check(self, book: Rulebook, facts: str, answer: str, plan: Plan) -> PolicyResult:
        options = plan.options
        if is_foreign(answer):
            return _undecided(answer, "It does not seem to be English, and only English is read.")
        if plan.model_leads:
            result: PolicyResult = self.by_model(book, facts, answer, options.rounds, options.solver_timeout).result
            return result
        account = Account.of(
            facts, book.subjects, (lambda *pair: bool(self.judge(*pair).holds)) if plan.model else None
        )
        return Case(book, account, options.solver_timeout, time.monotonic() + options.timeout).check(answer)


def _undecided(answer: str, reason: str) -> PolicyResult:
    return PolicyResult(claims=[Claim(text=answer, finding="undecided", reason=reason)])
