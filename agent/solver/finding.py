"""What the solver found for one translation, and whether the translation's flaws let it stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..logic.formula import Truth
from ..logic.problem import Problem
from ..logic.structure import Structure
from ..logic.translation import Flaw, Rule, Translation
from ..logic.unicode import to_unicode
from ..runtime.trace import Journal
from . import DEFAULT_SECONDS, Decision, Status, counter_model, decide

PROOFS = (Status.VALID, Status.REFUTED, Status.INCONSISTENT)


@dataclass(frozen=True)
class Finding:
    decision: Decision
    translation: Translation | None = None
    rules: tuple[Rule, ...] = ()  # the solver saw these after the premises
    notes: tuple[str, ...] = ()
    written: Translation | None = None  # the translation before "either … or" was made exclusive
    follows_if: tuple[Rule, ...] = ()  # likely rewordings that would give a proof
    is_coarse: bool = False  # the conclusion has a new idea, so the formulas cannot show what kind of fault it is
    fault: str | None = None  # the formal one that its translator found
    is_withheld: bool = False  # there was a proof, which may not stand
    story: str = ""  # a strong model's words for the counter-model, checked against it
    seconds: float = DEFAULT_SECONDS  # that the decision was allowed, and that its explanation is

    @property
    def status(self) -> Status:
        return self.decision.status

    @property
    def is_proof(self) -> bool:
        return self.status in PROOFS

    @cached_property
    def problem(self) -> Problem:
        assert self.translation
        premises = [*self.translation.premises, *(rule.formula for rule in self.rules)]
        return Problem.of(premises, self.translation.conclusion)

    @cached_property
    def smallest_model(self) -> Structure:
        """The counter-model that a person is shown."""
        assert self.translation
        assert self.decision.model
        is_lifelike = bool(self.translation.vocabulary) and not self.is_coarse
        return counter_model(self.problem, self.decision.model, lifelike=is_lifelike)

    @property
    def used_premises(self) -> list[int]:
        count = len(self.translation.premises) if self.translation else 0
        used = [*self.decision.core, *(index for rule in self.used_rules for index in rule.rests_on)]
        return [index for index in sorted(set(used)) if index < count]

    @property
    def used_sentences(self) -> list[int]:
        """The premises in the proof and, unless they contradict each other, the conclusion."""
        assert self.translation
        conclusion = [] if self.status is Status.INCONSISTENT else [len(self.translation.premises)]
        return [*self.used_premises, *conclusion]

    @property
    def used_rules(self) -> list[Rule]:
        count = len(self.translation.premises) if self.translation else 0
        return [self.rules[index - count] for index in self.decision.core if index >= count]

    def blocking(self, flaws: Sequence[Flaw]) -> list[Flaw]:
        """The flaws that could have caused this outcome."""
        conclusion = len(self.translation.premises) if self.translation else 0

        apart = self.translation.argument.unrelated_knowledge if self.translation and flaws else frozenset()

        def could_cause(flaw: Flaw) -> bool:
            is_in_conclusion = flaw.sentence == conclusion
            match self.status:
                case Status.UNKNOWN:
                    return False
                case Status.NEITHER:
                    return flaw.stronger if is_in_conclusion else flaw.weaker and flaw.sentence not in apart
                case Status.VALID if is_in_conclusion:
                    return flaw.weaker
                case Status.REFUTED if is_in_conclusion:
                    return flaw.stronger
            return flaw.stronger and flaw.sentence in self.used_premises

        return list(filter(could_cause, flaws))

    def unless(self, flaws: Sequence[Flaw]) -> "Finding":
        """The finding as it is, or undecided if one of the flaws could have caused it."""
        blocking = self.blocking(flaws)
        return self.blocked_by(blocking[0]) if blocking else self

    def undecided(self, reason: str) -> "Finding":
        return replace(self, decision=Decision(Status.UNKNOWN, reason=reason), is_withheld=self.is_proof)

    def blocked_by(self, flaw: Flaw) -> "Finding":
        assert self.translation
        place = self.translation.argument.label(flaw.sentence)
        why = "the formula that the model wrote does not match it" if flaw.is_technical else flaw.message.rstrip(".")
        return self.undecided(f"{place[0].upper()}{place[1:]} could not be put into logic reliably: {why}.")


def undecided(reason: str) -> Finding:
    return Finding(Decision(Status.UNKNOWN, reason=reason))


def solve(translation: Translation, rules: Sequence[Rule], seconds: float, journal: Journal) -> Finding:
    """Ask the solver. A proof that leans on a doubtful premise is sought again without those."""

    def ask(leave_out: set[int]) -> Finding:
        premises = [Truth(True) if index in leave_out else p for index, p in enumerate(translation.premises)]
        premises += [rule.formula for rule in rules]
        decision = decide(Problem.of(premises, translation.conclusion), seconds)
        journal.record(
            "solver",
            premises=[to_unicode(premise) for premise in premises],
            conclusion=to_unicode(translation.conclusion),
            status=decision.status,
            core=decision.core,
        )
        return Finding(decision, translation, tuple(rules), seconds=seconds)

    finding = ask(set())
    doubtful = {flaw.sentence for flaw in translation.flaws if flaw.stronger}
    if doubtful.intersection(finding.used_premises):
        cautious = ask(doubtful)
        if cautious.status is finding.status:
            return cautious
        if finding.status is Status.REFUTED:  # The counter-model stands even if the refutation does not.
            return replace(finding, decision=Decision(Status.NEITHER, model=finding.decision.model))
    return finding
