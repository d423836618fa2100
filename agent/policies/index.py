"""Finds the few outcomes and sentences of a policy that are near a claim, so that a check costs the same for any size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from ..english.sentences import split_sentences
from ..judges.encoders import embeddings
from ..logic.formula import Atom
from ..logic.walk import signed_atoms

if TYPE_CHECKING:
    from .rulebook import Remark, Rule, Rulebook, Variable

Vectors = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Outcome:
    variable: "Variable"
    amounts: "Sequence[Variable]"
    signs: frozenset[bool]  # whether rules give it, refuse it, or both
    source: str


@dataclass
class Index:
    book: "Rulebook"

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """With the defined terms, which an answer can claim too."""
        signs: dict[str, set[bool]] = {}
        sources: dict[str, str] = {}
        amounts: dict[str, list[Variable]] = {}
        for rule in self.book.in_force:
            formula = self.book.formulas[rule.id]
            for atom, holds in signed_atoms(formula):
                if isinstance(atom, Atom) and (self.book.by_name[atom.name].role != "fact" or atom.name in self.book.defined):
                    signs.setdefault(atom.name, set()).add(holds)
                    sources.setdefault(atom.name, f"{rule.section}. {rule.source}")
        for number in (each for each in self.book.variables if each.type == "number" and each.role != "fact"):
            amounts.setdefault(number.of or number.name, []).append(number)
            if not number.of and self.book.mentions[number.name]:
                signs[number.name], sources[number.name] = {True}, self.book.mentions[number.name][0].source
        return [
            Outcome(self.book.by_name[name], amounts.get(name, []), frozenset(own), sources[name])
            for name, own in signs.items()
        ]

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
    def _sentences(self) -> tuple[list[tuple[str, "Rule | None"]], Vectors]:
        """Those of a rule that the user has edited no longer say what holds."""
        edited = {text for rule in self.book.rules if rule.is_edited for text in split_sentences(rule.source)}
        found: dict[str, Rule | None] = {}
        for rule in self.book.rules:
            found |= {text: rule for text in split_sentences(rule.source) if text not in found}
        found |= {each.source: None for each in self.book.remarks if each.kind == "untranslated"}
        kept = [(text, rule) for text, rule in found.items() if text not in edited]
        return kept, embeddings([text for text, _ in kept])

    def nearest_sentences(self, claim: str, count: int, least: float) -> list[tuple[str, "Rule | None"]]:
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
