"""Who may overrule whom. Every choice between the translators is made here."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import dspy

from ..models.connection import Connection, connect
from ..runtime.options import Options
from ..solver import Status
from ..solver.finding import PROOFS, Finding
from .judging import awaits_a_judge
from .reasoning import classifies

_SAMPLES = 3
_SHORT = 20  # words


class Rank(IntEnum):
    """How far a translator is trusted."""

    SMALL_MODEL = 1  # embedded or fine-tuned, and less accurate than the grammar
    GRAMMAR = 2
    LLM = 3
    USER = 4


@dataclass(frozen=True)
class Trust:
    options: Options
    drafter: Rank | None  # who translates first: the user, the grammar or nobody
    connection: Connection | None  # to the LLM that may be asked

    @classmethod
    def of(cls, options: Options, named: Connection | None, *, has_own_formulas: bool) -> Self:
        if has_own_formulas:  # A model might choose other symbols than those in which they are written.
            return cls(options, Rank.USER, None)
        is_offered = options.llm == "auto" and bool(named or dspy.settings.lm)
        is_asked = is_offered or options.llm == "always" or not options.grammar
        connection = (named or connect(dspy.settings.lm)) if is_asked else None
        return cls(options, Rank.GRAMMAR if options.grammar else None, connection)

    @property
    def model(self) -> Rank | None:
        return None if self.connection is None else Rank.SMALL_MODEL if self.connection.is_embedded else Rank.LLM

    @property
    def model_leads(self) -> bool:
        """Then the LLM finds the claims and the individuals, reads the others' proofs back, and words the story."""
        return self.model is not None and (self.drafter is None or self.model > self.drafter)

    @property
    def is_direct(self) -> bool:
        """Does the model translate in one call? A small one needs NL2FOL's steps."""
        return self.model is Rank.LLM and self.options.method != "nl2fol"

    @property
    def samples(self) -> tuple[int, int]:
        """How many candidates are drawn at first, and how many at most."""
        most = self.options.samples or (_SAMPLES if self.model is Rank.LLM else 1)
        return (1 if self.is_direct and not self.options.samples else most), most

    def only_audits(self, draft: Finding | None) -> bool:
        """A draft that proves the conclusion as stated needs no second translation, but may equivocate."""
        return bool(self.options.llm == "auto" and self.model_leads and draft and _proves_as_stated(draft))

    def translates(self, draft: Finding | None) -> bool:
        """Unasked, a model that does not lead translates only a short argument that the draft could not read."""
        if self.model is None or self.model_leads or self.options.llm == "always":
            return self.model is not None
        translation = draft and draft.status is Status.UNKNOWN and draft.translation
        if (
            not (draft and translation and translation.flaws)
            or draft.follows_if
            or any(f.is_beyond_logic for f in translation.flaws)
        ):
            return False
        return len(" ".join(translation.argument.sentences).split()) <= _SHORT

    def asks_model(self, draft: Finding | None) -> bool:
        return self.translates(draft) or bool(self.model and draft and awaits_a_judge(draft))

    def is_final(self, draft: Finding) -> bool:
        """Where no LLM is asked: does it stand without charity, and without a second translator?"""
        return self.drafter is Rank.USER or _proves_as_stated(draft)

    def objection(self, winner: Finding, draft: Finding | None) -> Finding | None:
        """What stands in place of the vote's winner, if that may not overrule the draft."""
        if draft is None or self.model_leads:
            return None
        if winner.status in PROOFS and draft.status is Status.NEITHER:
            return winner.undecided("A small model's translation gives a proof, but the grammar's does not.")
        return draft if winner.status is Status.NEITHER and draft.follows_if else None


def _proves_as_stated(finding: Finding) -> bool:
    """Is it complete, and valid without any assumption about word meaning?"""
    translation = finding.translation
    if not translation or translation.flaws or finding.status is not Status.VALID:
        return False
    return all(
        rule.source == "user" or (rule.source == "grammar" and not classifies(rule.formula, translation))
        for rule in finding.used_rules
    )
