"""A sentence's dependency tree. It cannot be changed: to leave a part out gives another tree."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...english.lexicon import word_class
from ...english.quantities import Quantity

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")


class UnanalysableError(Exception):
    """A construction for which there is no rule."""


@dataclass(frozen=True, repr=False)
class Word:
    """A word with all that depends on it. Two are equal if they are the same word of the sentence."""

    text: str
    place: float
    lemma: str = field(default="", compare=False)
    tag: str = field(default="", compare=False)  # Penn Treebank
    dep: str = field(default="", compare=False)  # ClearNLP, as spaCy's English models use
    entity: str = field(default="", compare=False)
    space: str = field(default=" ", compare=False)
    children: tuple["Word", ...] = field(default=(), compare=False)
    quantity: Quantity | None = field(default=None, compare=False)  # for a phrase such as "over 20 kg"

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}{list(self.children) or ''}"

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_finite(self) -> bool:
        return any(each.tag in ("VBZ", "VBP", "VBD", "MD") for each in (self, *self.all("aux", "auxpass")))

    @property
    def is_punctuation(self) -> bool:
        return not any(char.isalnum() or char in "%$€£#+<>=" for char in self.text)

    def is_a(self, name: str) -> bool:
        return self.lemma in word_class(name) or self.lower in word_class(name)

    def all(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def first(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def saying(self, *texts: str) -> "Word | None":
        return next((child for child in self.children if child.lower in texts), None)

    def subtree(self) -> list["Word"]:
        return in_order([self, *(word for child in self.children for word in child.subtree())])

    def without(self, *words: "Word | None") -> "Word":
        """The tree less these words and what depends on them."""
        kept = (child.without(*words) for child in self.children if child not in words)
        return replace(self, children=tuple(kept)) if self.children and any(words) else self

    def skipping(self, words: Collection["Word"]) -> "Word":
        """The tree less these words, whose dependents go to their heads."""
        below = (child.skipping(words) for child in self.children)
        return self.with_children(each for child in below for each in (child.children if child in words else [child]))

    def with_children(self, children: Iterable["Word"]) -> "Word":
        return replace(self, children=tuple(in_order(children)))


def in_order(words: Iterable[Word]) -> list[Word]:
    return sorted(words, key=lambda word: word.place)


def text_of(words: Iterable[Word]) -> str:
    ordered = in_order(words)
    joined = (
        a.text + (a.space if b.place - a.place == 1 else " ")
        for a, b in zip(ordered, [*ordered[1:], *ordered[-1:]], strict=True)
    )
    return " ".join("".join(joined).split()).strip(" ,;:.")
