"""The grammar's rules for a policy, with each exception attached to the rule that it limits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations

from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Compare, Formula, Iff, Implies, Not, Truth, conjoin, conjuncts, disjoin, negate
from ..logic.unicode import to_unicode
from ..logic.walk import atoms, map_children, nodes, symbols
from ..logic.walk import replace as replace_nodes
from ..runtime.store import digest
from ..runtime.trace import Journal
from ..solver import satisfiable
from .conditions import OTHERWISE, PAST_THE_LIMIT
from .coverage import left_out
from .links import beyond, gives, withholds
from .passages import Passage
from .provisions import looks_binding, operative, provisions, speaks_to_a_case, states_a_rule
from .rulebook import Remark, RemarkKind, Rule, Rulebook
from .sentences import SAME_CASE, Provision, commented
from .simplifying import ALWAYS, simplified
from .variables import Registry, subjects_of
from .wording import is_one_of, roots, telling, terms

_IN_EARNEST = (
    r"(?i)\d|\b(?:if|unless|must|shall|may|can|cannot|will|not|no|never|except|only (?:if|to|for)|final|free)\b|n't"
)


@dataclass
class _Draft:
    """A provision in the policy's variables. One that is necessary denies its outcome where it is not met."""

    provision: Provision
    passage: Passage
    given: Formula
    then: Formula
    exceptions: list[Formula] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)

    @property
    def applies(self) -> Formula:
        return simplified(conjoin([self.given, *map(negate, self.exceptions)]))

    @property
    def formula(self) -> Formula:
        if self.provision.kind == "definition":
            return Iff(self.then, simplified(self.given))
        return self.then if self.applies == Truth(True) else Implies(self.applies, self.then)

    @property
    def outcome(self) -> str:
        return symbols(self.then)[0]

    @property
    def id(self) -> str:
        return rule_id(self.passage, to_unicode(self.then), self.provision.conditions)


def rule_id(passage: Passage, *parts: object) -> str:
    """It stays the same when other passages change."""
    return f"r{digest(passage.source, repr(parts))[:6]}"


def drafted(title: str, passages: Sequence[Passage], journal: Journal) -> Rulebook:
    drafter = _Drafter(Registry(subjects_of(title, passages)), has_sections=any(each.heading for each in passages))
    for passage in filter(states_a_rule, passages):
        journal.announce(f"Reading “{passage.text[:50]}”")
        drafter.read(passage)
    drafter.attach_refusals()
    links = list(drafter.links())
    drafter.settle_conflicts(links)
    rules = {
        each.id: Rule(
            id=each.id, formula=to_unicode(each.formula), source=" ".join(each.sources), section=each.passage.heading
        )
        for each in drafter.drafts
    }
    rules |= {(key := f"w{digest(to_unicode(link))[:6]}"): Rule(id=key, formula=to_unicode(link)) for link in links}
    used = {name for each in drafter.drafts for name in symbols(each.formula)}
    return Rulebook(
        title=title,
        subjects=list(drafter.registry.subjects),
        variables=[each for each in drafter.registry.variables.values() if each.name in used],
        rules=list(rules.values()),
        remarks=drafter.remarks,
    )


@dataclass
class _Drafter:
    registry: Registry
    has_sections: bool
    drafts: list[_Draft] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    last: list[_Draft] = field(default_factory=list)  # those of the passage before, if it was translated

    def read(self, passage: Passage) -> None:
        count = len(self.drafts)
        self.last = [each for each in self.last if each.passage.heading == passage.heading]
        try:
            is_a_preface = self.has_sections and not passage.heading and not re.search(_IN_EARNEST, passage.source)
            if is_a_preface or not (
                looks_binding(passage.source) or passage.is_table or speaks_to_a_case(passage.text)
            ):
                self._remark("no rule", passage, "", [])
                return
            if lost := left_out(operative(passage).source, found := provisions(operative(passage))):
                raise UnanalysableError(f"its rule would leave out “{lost}”")
            for provision in found:
                self._add(provision, passage)
        except UnanalysableError as error:
            del self.drafts[count:]
            if looks_binding(passage.source) or passage.is_table or self.last:
                concerned = [each.id for each in self.last] if passage.refers_back else []
                self._remark(
                    "untranslated", passage, f"{str(error).capitalize()}.", [*concerned, *self._cited(passage)]
                )
            return
        new = self.drafts[count:]
        self.last = [each for each in new if each.provision.kind != "definition"] or self.last

    def _cited(self, passage: Passage) -> list[str]:
        numbers = re.findall(r"(?i)\b(?:clause|rule|section|regulation|paragraph) (\d+(?:\.\d+)*)", passage.text)
        return [each.id for each in self.drafts if each.passage.number in numbers]

    def _remark(self, kind: RemarkKind, passage: Passage, note: str, rules: list[str]) -> None:
        fields = {"kind": kind, "source": passage.source, "section": passage.heading, "note": note, "rules": rules}
        self.remarks.append(Remark.model_validate(fields))

    def _add(self, provision: Provision, passage: Passage) -> None:
        given = self._bound(provision.conditions, passage)
        if provision.kind == "exception":
            self._except(provision, given, passage)
            return
        if provision.kind == "definition":
            then = self.registry.fact(provision.term)
            if not isinstance(then, Atom) or then.name in symbols(given):
                raise UnanalysableError("the term that it defines is not clear")
            term = roots(telling(provision.term, self.registry.subjects))
            kinds = {
                atom: ALWAYS
                for atom in atoms(provision.conditions)
                if re.match("it is an? ", atom.name) and roots(telling(atom.name)) < term
            }
            given = self._bound(replace_nodes(provision.conditions, kinds), passage)  # A long trip is a trip.
            if len(term) > 1:
                self.registry.defined.append(term)
            self.drafts.append(_Draft(provision, passage, given, then, sources=[passage.source]))
            return
        assert provision.outcome
        provision = self._with_outcome_named(provision, passage)
        assert provision.outcome
        then = self.registry.outcome(provision.outcome, passage.text)
        if provision.kind == "necessary":
            given, then = negate(given), negate(Atom(symbols(then)[0]) if provision.outcome.holds else then)
        exceptions = [self._bound(provision.exceptions, passage)]
        if simplified(exceptions[0]) == Truth(True):
            raise UnanalysableError("its exception is not clear")
        self.drafts.append(_Draft(provision, passage, given, then, exceptions, [passage.source]))

    def _before(self, passage: Passage) -> list[_Draft]:
        return [each for each in self.drafts if each.passage == passage and each.provision.outcome] or self.last

    def _with_outcome_named(self, provision: Provision, passage: Passage) -> Provision:
        """“No charge is made” and “Heavier dogs are prohibited” speak of the outcome of the rule before."""
        outcome, before = provision.outcome, self._before(passage)
        assert outcome
        earlier = before[0].provision.outcome if before else None
        if not earlier or (earlier.role != outcome.role and outcome.terms):
            return provision
        own = roots(outcome.terms)
        is_anaphoric = any(each in (OTHERWISE, PAST_THE_LIMIT) for each in atoms(provision.conditions))
        is_bare = not outcome.heads or set(outcome.heads) <= {"limit", "amount", "rate"}
        is_the_same = (
            (not own and (outcome.amount or not outcome.holds))
            or (is_anaphoric and (is_bare or own <= roots(earlier.terms) or not outcome.holds))
            or (is_bare and outcome.role == "pays" and own <= roots(earlier.terms))
        )
        if is_the_same and outcome.role in (earlier.role, "gets"):
            return replace(provision, outcome=replace(earlier, holds=outcome.holds, amount=outcome.amount))
        return provision

    def _except(self, provision: Provision, case: Formula, passage: Passage) -> None:
        if not (before := self._before(passage)) or simplified(case) == Truth(True):
            raise UnanalysableError("it is not clear which rule it limits")
        for draft in before:
            draft.exceptions.append(case)
            draft.sources.append(passage.source)
        if provision.term and (said := commented(provision.conditions, provision.term, before[0].provision)):
            self._add(said, passage)

    def _bound(self, worded: Formula, passage: Passage) -> Formula:
        if not isinstance(worded, Atom):
            return map_children(worded, lambda each: self._bound(each, passage))
        if worded not in (OTHERWISE, PAST_THE_LIMIT, SAME_CASE):
            return self.registry.fact(worded.name)
        if not (before := self._before(passage)):
            raise UnanalysableError("it refers to a rule that was not translated")
        if worded == SAME_CASE:
            is_excepted = len(before[-1].sources) > 1 and before[-1].sources[-1] == passage.source
            return before[-1].exceptions[-1] if is_excepted else before[-1].applies
        if worded == OTHERWISE and all(each.given == Truth(True) for each in before):
            raise UnanalysableError("it is not clear which other cases it means")
        if worded == OTHERWISE:
            return negate(disjoin(each.given for each in before))
        limits = [each for each in conjuncts(before[0].applies) if any(isinstance(n, Compare) for n in nodes(each))]
        limits = limits or [before[0].given] * isinstance(before[0].given, Atom)  # a defined term
        if not limits:
            raise UnanalysableError("it is not clear which limit it means")
        return negate(conjoin(limits))

    def attach_refusals(self) -> None:
        """“Vans must not be taken abroad” is the rule on taking a vehicle abroad, for the case of a van."""
        variables = {each.name: each for each in self.registry.variables.values()}
        ruled = [each for each in self.drafts if each.provision.outcome and each.provision.kind == "sufficient"]
        granted = dict.fromkeys(each.outcome for each in ruled if not isinstance(each.then, Not))
        for refusal in (each for each in ruled if each.outcome not in granted):
            said = roots(terms(" ".join(variables[name].description for name in symbols(refusal.given))))
            for name in granted:
                further = beyond(variables[refusal.outcome], variables[name], self.registry.subjects)
                if further is None:
                    continue
                case = " ".join(each.spelling for each in further if each.root not in said)
                if case and refusal.given != Truth(True) and variables[name].role == "pays":
                    continue
                refusal.given = conjoin(
                    [refusal.given, self.registry.fact(f"it is a case of {case}") if case else Truth(True)]
                )
                refusal.then = Not(Atom(name))
                break

    def links(self) -> Iterator[Formula]:
        """Paid leave is leave. So a rule that denies the wider outcome denies the narrower."""
        variables = {each.name: each for each in self.registry.variables.values()}
        ruled = [each for each in self.drafts if each.provision.outcome]
        contexts = dict.fromkeys((each.outcome for each in ruled), "")
        for each in (each for each in ruled if not isinstance(each.then, Not)):
            contexts[each.outcome] += f" {each.passage.heading} {each.passage.text}"
        for one, other in permutations(contexts, 2):
            if not contexts[other] and gives(variables[one], variables[other], contexts[one], self.registry.subjects):
                yield Implies(Atom(one), Atom(other))
            elif contexts[other] and withholds(variables[one], variables[other], self.registry.subjects):
                yield Implies(Atom(one), Not(Atom(other)))

    def settle_conflicts(self, links: list[Formula]) -> None:
        """Where two rules disagree on a case, one is an exception to the other."""
        rules = [each for each in self.drafts if each.provision.outcome]
        defined = [each.formula for each in self.drafts if each.provision.kind == "definition"]
        linked: dict[frozenset[str], list[Formula]] = {}
        for each in links:
            linked.setdefault(frozenset(symbols(each)), []).append(each)
        for first, second in combinations(rules, 2):
            link = linked.get(frozenset([first.outcome, second.outcome]), [])
            if first.then == second.then or not (link or first.outcome == second.outcome):
                continue
            if satisfiable([first.then, second.then, *link]):
                continue
            if not satisfiable([first.applies, second.applies, *defined]):
                continue
            winner, loser = sorted((second, first), key=lambda each: _rank(each, first, second), reverse=True)
            is_a_price = winner.provision.outcome and (
                winner.provision.outcome.amount or not winner.provision.outcome.holds
            )
            if is_a_price and not any(_rank(winner, first, second)) and self._are_side_by_side(first, second):
                continue
            loser.exceptions.append(winner.applies)
            loser.sources.append(winner.passage.source)
            if not any(_rank(winner, first, second)[:2]):
                note = f"It conflicts with “{loser.passage.source}”, and is read as an exception to that."
                self._remark("conflict", winner.passage, note, [winner.id, loser.id])

    def _are_side_by_side(self, *both: _Draft) -> bool:
        """The prices for a first bag and a second, or for two ways to book, are no exceptions to each other."""
        variables = {each.name: each for each in self.registry.variables.values()}
        one, other = (
            [roots(telling(variables[atom.name].description, self.registry.subjects)) for atom in atoms(each.applies)]
            for each in both
        )
        return variables[both[0].outcome].role == "pays" and any(a & b and a != b for a in one for b in other)


def _rank(draft: _Draft, *both: _Draft) -> tuple[bool, bool, bool]:
    """A rule that says so prevails, then the narrower, then a refusal, and then the later."""
    (other,) = (each for each in both if each is not draft)
    assert draft.provision.outcome
    is_narrower = set(conjuncts(other.given)) - {Truth(True)} < set(conjuncts(draft.given))
    outcome = draft.provision.outcome
    is_refusal = outcome.role == "gets" and (
        not outcome.holds or any(is_one_of(each, "withholding") for each in outcome.heads)
    )
    is_absolute = bool(re.search(r"(?i)\b(?:never|always)\b", draft.passage.text)) and draft.given != Truth(True)
    return draft.provision.prevails or draft.provision.kind == "necessary" or is_absolute, is_narrower, is_refusal
