"""The claims of an answer, each as a formula over the policy's variables. No premise comes from here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, Truth, conjoin, conjuncts, negate
from ..logic.walk import atoms, map_children
from .amounts import amounts
from .assertions import AnswerSplitter
from .facts import Account
from .matching import CLAIMED, Matcher
from .outcomes import Outcome
from .reasons import ReasonReader
from .rulebook import Rulebook, Variable
from .sentences import Provision, sentence_provisions
from .simplifying import ALWAYS
from .wording import is_shown, shows, telling, terms

_BINDING = (
    r"(?i)\b(?:can|cannot|will|won't|may|might|must|free|entitled|allowed|permitted"
    r"|eligible|qualif\w+|need|owe|costs?|fee|charged?|have to|get|receive)\b|'ll"
)


@dataclass(frozen=True)
class Claimed:
    """`links` tie CLAIMED, the outcome in the answer's own words, to the policy's outcomes."""

    text: str
    formula: Formula | None  # None if the policy has nothing like it
    links: tuple[Formula, ...] = ()
    supposing: Formula = ALWAYS
    excess: str = ""  # what it says beyond its formula
    doubt: str = ""  # why it could not be read
    is_weakened: bool = False  # a condition of it was left out, so it cannot be refuted
    is_about_facts: bool = False
    counted: frozenset[str] = frozenset()  # variables for which it speaks of another number than the facts may
    description: str = ""
    is_favourable: bool | None = None  # it gives something, or spares a charge or a duty


class AnswerReader:
    def __init__(self, book: Rulebook, account: Account) -> None:
        self.book, self.account = book, account
        self._splitter = AnswerSplitter(account, book.outcomes)
        self._reasons, self._matcher = ReasonReader(book, account), Matcher(book, account)

    @property
    def skipped(self) -> list[str]:
        return self._splitter.skipped

    def claims(self, answer: str) -> list[Claimed]:
        found = [claim for part in self._splitter.assertions(answer) for claim in self._read(part)]
        if all(each.is_about_facts for each in found) and self._splitter.is_a_bare_reply(answer):
            found.append(Claimed(answer, None, doubt="It says yes or no without saying to what. Spell that out."))
        return found

    def _read(self, part: str) -> Iterator[Claimed]:
        if not re.search(_BINDING, part) and (
            formula := self._reasons.condition(part) or (ALWAYS if self._reasons.restates(part) else None)
        ):
            yield Claimed(part, formula, is_about_facts=True)
            return
        try:
            for provision in sentence_provisions(part, is_answer=True):
                claim = self._claimed(part, provision)
                yield from [claim] * bool(claim.links or not provision.is_implied)
        except UnanalysableError as error:
            yield Claimed(part, None, doubt=f"It could not be read: {error}.")

    def _claimed(self, text: str, provision: Provision) -> Claimed:
        outcome = provision.outcome
        assert outcome
        if provision.kind != "sufficient":
            return Claimed(text, None, doubt="It states a rule of its own with “only”.")
        if not (links := tuple(self._matcher.links(outcome, text))):
            return Claimed(text, None)
        (supposing, lost), counted = self._supposed(provision), self._matcher.counted(outcome, text)
        return Claimed(
            text,
            Atom(CLAIMED) if outcome.holds else negate(Atom(CLAIMED)),
            links,
            conjoin([supposing, *counted.values()]),
            excess=self._excess(outcome, self._matcher.wider(outcome)),
            is_weakened=lost,
            counted=frozenset(counted),
            description=outcome.description,
            is_favourable=outcome.holds == outcome.role.endswith(("gets", "get")),
        )

    def _excess(self, outcome: Outcome, wider: list[Variable]) -> str:
        """A phrase that was taken for a condition may be a further promise, unless the policy or the facts have it."""
        unknown = (each.name for each in atoms(outcome.conditions) if self._reasons.condition(each.name) is None)
        known = [*self.account.terms, *terms(" ".join(self.book.subjects))]
        is_a_share = any(each.unit == "%" and self.book.by_name.get(each.of) in wider for each in self.book.variables)
        if promised := re.search(
            r"^we\b.*\b(today|now|again)\b" + r"|\b(full|fully|whole|all)\b" * is_a_share, outcome.wording
        ):
            return promised[promised.lastindex or 0] * outcome.holds
        if outcome.role == "pays" and not outcome.holds:  # All that it calls free is promised.
            known += [term for each in wider for term in self._matcher.context(each)]
            if new := [
                each.word
                for each in outcome.terms
                if not is_shown(each, known) and not any(shows(each.word, t.word) for t in known)
            ]:
                return " ".join(new)
        return next(
            (
                each
                for each in unknown
                if not all(is_shown(term, known) for term in telling(each))
                or not all(self.account.has(a.quantity) for a in amounts(each))
            ),
            "",
        )

    def _supposed(self, provision: Provision) -> tuple[Formula, bool]:
        """Its conditions, and whether one of them had to be left out."""

        def bound(worded: Formula) -> Formula:
            if not isinstance(worded, Atom):
                return map_children(worded, bound)
            if (found := self._reasons.condition(worded.name)) is None:
                raise UnanalysableError(worded.name)
            return found

        kept, lost = [], False
        exceptions = [] if provision.exceptions == Truth(False) else [negate(provision.exceptions)]
        for part in (*conjuncts(provision.conditions), *exceptions):
            try:
                kept.append(bound(part))
            except UnanalysableError:
                lost |= not all(is_shown(t, self.account.terms) for a in atoms(part) for t in telling(a.name))
        return conjoin(kept), lost
