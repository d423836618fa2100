"""The few outcomes and sentences that are near a claim, so that a check costs the same for any size of policy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from ..english.sentences import split_sentences
from ..english.words import content_stems
from ..judges.encoders import embeddings
from ..logic.formula import Atom, Compare, Formula, Implies, Not, Number, conjuncts
from ..logic.walk import nodes, signed_atoms, symbols

if TYPE_CHECKING:
    from .rulebook import Remark, Rule, Rulebook, Variable

Vectors = npt.NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the rules give, refuse or define."""

    variable: "Variable"
    amounts: "Sequence[Variable]"
    rules: Sequence[Formula]
    source: str

    @cached_property
    def signs(self) -> set[bool]:
        """Whether rules give it, refuse it, or both."""
        found = (pair for each in self.rules for pair in signed_atoms(_consequence(each)))
        return {holds for atom, holds in found if atom == Atom(self.variable.name)} or {True}

    @cached_property
    def _conditions(self) -> list[Formula]:
        """Those of its first rule."""
        return [part for each in self.rules[:1] if isinstance(each, Implies) for part in conjuncts(each.left)]

    def is_the_other_case_of(self, other: "Outcome") -> bool:
        """Is its last condition the other side of one of the other's?"""
        return other is not self and any(
            _are_opposed(own, theirs) for own in self._conditions[-1:] for theirs in other._conditions
        )

    @cached_property
    def refused_if(self) -> list[Formula]:
        refusal = Not(Atom(self.variable.name))
        return [each.left for each in self.rules if isinstance(each, Implies) and each.right == refusal]

    @cached_property
    def is_unconditional(self) -> bool:
        return not any(isinstance(each, Implies) for each in self.rules)

    @cached_property
    def figures(self) -> set[Fraction]:
        return {node.value for each in self.rules for node in nodes(_consequence(each)) if isinstance(node, Number)}

    @cached_property
    def names(self) -> set[str]:
        """The stems of those that say whom or when it is for: "Basic has no downloads", "it is free on Mondays"."""
        description = self.variable.description
        subject = re.findall(r"^(?:our |the )?((?:[A-Z][\w-]+ )+)", description) * self.is_unconditional
        cases = re.findall(r" (?:for|on|during) ([A-Z][a-z]+s)(?=$|,| [a-z])(?! (?:and|or) )", description)
        cases += re.findall(r" (?:something|free) for ([\w-]+s)$", description)
        return set(content_stems(" ".join([*subject, *cases])))


def _are_opposed(one: Formula, other: Formula) -> bool:
    if isinstance(one, Compare) and isinstance(other, Compare):
        return one.left == other.left and (one.sign in "<≤") != (other.sign in "<≤")
    return one == Not(other)


def _consequence(rule: Formula) -> Formula:
    return rule.right if isinstance(rule, Implies) else rule


@dataclass
class Index:
    book: "Rulebook"

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """With the defined terms, which an answer can claim too."""
        book, amounts = self.book, dict[str, list["Variable"]]()
        for number in (each for each in book.variables if each.type == "number" and each.role != "fact"):
            amounts.setdefault(number.of or number.name, []).append(number)
        return [
            Outcome(
                each,
                amounts.get(each.name, []),
                [book.formulas[rule.id] for rule in rules],
                f"{rules[0].section}. {rules[0].source}",
            )
            for each in book.variables
            if (rules := book.mentions[each.name])
            and not each.of
            and (each.role != "fact" or each.name in book.defined)
        ]

    def names_in(self, rule: Formula) -> set[str]:
        return {name for each in symbols(rule) for name in self._names.get(each, ())}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        return {each.variable.name: each.names for each in self.outcomes}

    @cached_property
    def _outcome_vectors(self) -> tuple[Vectors, Vectors]:
        described = embeddings([each.variable.description for each in self.outcomes])
        return described, embeddings([each.source for each in self.outcomes])

    def ranked(self, claim: str, setting: str, facts: str) -> list[tuple[Outcome, float]]:
        """The nearest first. The `setting` is that part of the `facts` which the claim takes up."""
        if not self.outcomes:
            return []
        described, sources = self._outcome_vectors
        own, placed, whole = embeddings([claim, f"{setting} {claim}", f"{facts} {claim}"])
        nearness = 0.4 * described @ own + 0.3 * described @ placed + 0.3 * sources @ whole
        return [(self.outcomes[at], float(nearness[at])) for at in np.argsort(-nearness, kind="stable")]

    @cached_property
    def _sentences(self) -> tuple[list[tuple[str, list["Rule"]]], Vectors]:
        """Those of a rule that the user has edited no longer say what holds."""
        edited = {text for rule in self.book.rules if rule.is_edited for text in split_sentences(rule.source)}
        found: dict[str, list[Rule]] = {}
        for rule in self.book.rules:
            for text in split_sentences(rule.source):
                found.setdefault(text, []).append(rule)
        found |= {each.source: [] for each in self.book.remarks if each.kind == "untranslated"}
        kept = [(text, rules) for text, rules in found.items() if text not in edited]
        return kept, embeddings([text for text, _ in kept])

    def nearest_sentences(self, claim: str, count: int, least: float) -> list[tuple[str, list["Rule"]]]:
        sentences, vectors = self._sentences
        nearness = vectors @ embeddings([claim])[0] if sentences else np.empty(0)
        return [sentences[at] for at in np.argsort(-nearness, kind="stable")[:count] if nearness[at] >= least]

    @cached_property
    def _untranslated(self) -> tuple[list["Remark"], Vectors]:
        remarks = [each for each in self.book.remarks if each.kind == "untranslated"]
        return remarks, embeddings([each.source for each in remarks]) if remarks else np.empty((0, 0), np.float32)

    def untranslated_near(self, texts: Sequence[str], least: float) -> list["Remark"]:
        remarks, vectors = self._untranslated
        nearness = (vectors @ embeddings(texts).T).max(axis=1) if remarks and texts else []
        return [remark for remark, each in zip(remarks, nearness, strict=False) if each >= least]
