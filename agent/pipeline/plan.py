"""Who translates, who judges, and who may overrule whom."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from typing import Self

from ..discourse.figures import may_be_worked_out
from ..explain.faults import formal_fault
from ..judges.link import is_noun_subclass_rule, keeps_its_verbs
from ..logic.translation import Flaw
from ..logic.walk import atoms, symbols
from ..models.connection import Connection
from ..runtime.options import Options, Rank
from ..solver import Status
from ..solver.finding import Finding
from ..translators.by_clauses import MAX_PREMISES

_SAMPLES = 3
_SHORT = 20  # words
_FEW = 8  # premises


class Author(Enum):
    USER = "user"
    GRAMMAR = "grammar"
    CLAUSES = "clauses"
    LLM = "llm"
    TUNED = "translator"


@dataclass(frozen=True)
class Turn:
    """One translator's turn. The LLM draws the `samples` of a turn side by side."""

    author: Author
    samples: range = range(1)


@dataclass(frozen=True)
class Plan:
    """The user outranks a strong model, which outranks the grammar, which outranks a small model."""

    options: Options
    opener: Author | None  # who translates before any model: the user, the grammar or nobody
    model: Connection | None = None
    is_strong: bool = False  # It judges links in place of NLI, and for its formulas the checks' counts are hints.

    @classmethod
    def of(cls, options: Options, model: Connection | None, *, has_own_formulas: bool = False) -> Self:
        if has_own_formulas:  # A model might choose other symbols than those in which they are written.
            return cls(options, Author.USER)
        opener = Author.GRAMMAR if options.grammar else None
        return cls(options, opener, model, bool(model and model.is_strong(options.trust)))

    @property
    def model_leads(self) -> bool:
        """A strong model does, and a small one only without the grammar. Then no verdict is given without it."""
        return self.is_strong or self.opener is None

    @property
    def model_translates_all(self) -> bool:
        """Is translating its usual work, and no rare help to the grammar?"""
        return self.model_leads or self.options.llm == "always"

    @property
    def rank(self) -> Rank | None:
        return None if self.model is None else "strong" if self.is_strong else "small"

    @property
    def is_direct(self) -> bool:
        """Does the model translate in one call? A small one needs NL2FOL's steps."""
        return self.options.method == "direct" or (self.is_strong and not self.options.method)

    @property
    def samples(self) -> int:
        return self.options.samples or (_SAMPLES if self.is_strong else 1)

    @property
    def draws_on_demand(self) -> bool:
        """Is one sample enough, unless it settles nothing?"""
        return self.is_direct and not self.options.samples

    @property
    def turns(self) -> list[Turn]:
        """Two samples can settle a proof and a majority anything, so the others are drawn only if need be."""
        most = self.samples
        ends = {1, most} if self.draws_on_demand else {min(2, most), most // 2 + 1, most}
        turns = [Turn(self.opener)] if self.opener else []
        turns += [Turn(Author.CLAUSES)] * (self.opener is Author.GRAMMAR and not self.is_strong)
        turns += [Turn(Author.LLM, range(*each)) for each in pairwise([0, *sorted(ends)]) if self.model]
        return turns + [Turn(Author.TUNED)] * bool(self.options.translator and self.opener is Author.GRAMMAR)

    def model_finds_claims(self, rules_found_them: bool) -> bool:
        return self.model_leads or (self.options.llm == "always" and bool(self.model) and not rules_found_them)

    def model_translates(self, opening: Finding | None) -> bool:
        """After the grammar's finding. Unasked, a small model gets only a short argument that was not understood."""
        if opening is None or self.options.llm == "always":
            return True
        if self.is_strong:
            return opening.status is not Status.VALID  # That proof has passed the model's audit.
        flaws = opening.translation.flaws if opening.translation and opening.status is Status.UNKNOWN else ()
        if not (opening.translation and flaws) or opening.follows_if or any(flaw.is_beyond_logic for flaw in flaws):
            return False
        return len(" ".join(opening.translation.argument.sentences).split()) <= _SHORT

    def audits_proof(self, author: Author) -> bool:
        return bool(self.model) and (self.is_strong or author is not Author.GRAMMAR)

    def audit_overrules(self, flaw: Flaw, repairs: int) -> bool:
        """Is a check's doubt only a hint? To a strong model a count is, and after one repair any doubt."""
        return self.is_strong and (flaw.is_a_count or repairs > 0)

    def takes_more_links(self, offers: int, *, after_a_refusal: bool) -> bool:
        return offers < self.options.rounds and (self.is_strong or not after_a_refusal)

    def counts(self, finding: Finding, author: Author) -> bool:
        """Beside a strong model, only its own counter-models are audited, and so only those give a verdict."""
        return not self.is_strong or author is Author.LLM or finding.status is not Status.NEITHER

    @property
    def model_judges(self) -> bool:
        """A small model beside the grammar gets the questions that NLI leaves open."""
        return bool(self.model) and not self.model_leads and self.options.assumptions

    def judges_rewordings(self, finding: Finding) -> bool:
        """May a small model grant the links in `follows_if`?

        It takes what comes next for a paraphrase ("decides to", "does").
        """
        translation, rules = finding.translation, finding.follows_if
        if self.model is None or self.model_leads or not (translation and rules):
            return False
        return all(keeps_its_verbs(rule.formula, translation) for rule in rules)

    def objection(self, winner: Finding, opening: Finding | None) -> Finding | None:
        """What stands in place of the vote's winner, if that may not overrule the grammar's finding."""
        if opening is None or self.model_leads:
            return None
        if winner.is_proof and opening.status is Status.NEITHER:
            return winner.undecided(
                "Two translations into logic disagree, and only the less reliable one gives a proof."
            )
        return opening if winner.status is Status.NEITHER and opening.follows_if else None


def needs_the_clause_reader(grammar: Finding) -> bool:
    """Unless the grammar has a proof, or a counter-model in which every word has met its like in another sentence."""
    translation = grammar.written
    if translation is None or grammar.is_proof or translation.is_exact or len(translation.premises) > MAX_PREMISES:
        return False
    if translation.limits or (grammar.is_withheld and grammar.follows_if):  # It would overlook what the grammar saw.
        return False
    used = Counter(name for each in translation.formulas for name in symbols(each))
    is_long = len(translation.premises) > _FEW
    names = {atom.name for atom in atoms(translation.conclusion)} if is_long else used.keys()
    is_an_identity = not any(atoms(translation.conclusion))  # "It is the van" may take up a choice.
    has_a_gap = bool(translation.flaws) or is_an_identity or any(used[each] < 2 for each in names)
    return grammar.status is not Status.NEITHER or has_a_gap


def between(grammar: Finding, clauses: Finding) -> Finding:
    """The clause reader's proof or doubt outranks the grammar's counter-model, unless that shows a formal fault."""
    translation = grammar.translation
    if clauses.is_proof or not translation:
        return clauses
    if clauses.status is Status.NEITHER and not clauses.fault and may_be_worked_out(translation.argument):
        return grammar
    if grammar.status is not Status.NEITHER:
        is_in_doubt = grammar.follows_if or grammar.is_withheld
        is_overruled = clauses.fault or (not is_in_doubt and (clauses.follows_if or clauses.status is Status.NEITHER))
        return clauses if is_overruled else grammar
    is_formal = not grammar.is_coarse and formal_fault(translation.premises, translation.conclusion)
    return grammar if is_formal or (clauses.status is Status.NEITHER and not clauses.fault) else clauses


def proves_as_stated(finding: Finding) -> bool:
    """Is it complete, and valid without any assumption about word meaning?"""
    translation = finding.translation
    if not translation or translation.flaws or finding.status is not Status.VALID:
        return False
    return all(
        rule.source == "user" or (rule.source == "grammar" and not is_noun_subclass_rule(rule.formula, translation))
        for rule in finding.used_rules
    )
