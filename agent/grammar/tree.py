"""A sentence's dependency tree, in a form that the rules can reshape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .lexicon import members

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")


class UnanalysableError(Exception):
    """A construction for which there is no rule."""


@dataclass(eq=False, repr=False)
class Word:
    text: str
    lemma: str
    tag: str  # Penn Treebank
    dep: str  # ClearNLP, as spaCy's English models use
    entity: str = ""
    space: str = " "
    place: float = 0  # in its sentence
    sentence: int = 0
    acts_as: str = ""  # a word class that its place gives it, whatever the lexicon says
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    @property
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

    def is_a(self, word_class: str) -> bool:
        if self.acts_as:
            return word_class == self.acts_as
        return not members(word_class).isdisjoint((self.lemma, self.lower))

    def all(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def first(self, *deps: str) -> "Word | None":
        return next(iter(self.all(*deps)), None)

    def saying(self, *texts: str) -> "Word | None":
        return next((child for child in self.children if child.lower in texts), None)

    def subtree(self) -> list["Word"]:
        return in_order([self, *(word for child in self.children for word in child.subtree())])

    def ancestors(self) -> Iterator["Word"]:
        word = self.head
        while word:
            yield word
            word = word.head

    def detach(self) -> "Word":
        if self.head and self in self.head.children:
            self.head.children.remove(self)
        return self

    def remove(self) -> None:
        """Take this word out, and leave its children to its head."""
        for child in list(self.children):
            if self.head:
                self.head.adopt(child, child.dep)
        self.detach()

    def adopt(self, child: "Word", dep: str) -> "Word":
        child.detach()
        child.head, child.dep, child.sentence = self, dep, self.sentence
        self.children = in_order([*self.children, child])
        return child

    def give_way_to(self, other: "Word") -> None:
        """Let `other`, one of its descendants, take this word's place and its other children."""
        other.detach()
        for child in list(self.children):
            other.adopt(child, child.dep)
        if self.head:
            self.head.adopt(other, self.dep)
            self.detach()


def in_order(words: Sequence[Word]) -> list[Word]:
    return sorted(words, key=lambda word: word.place)


def text_of(words: Sequence[Word]) -> str:
    ordered = in_order(words)
    joined = (
        a.text + (a.space if b.place - a.place == 1 else " ")
        for a, b in zip(ordered, [*ordered[1:], *ordered[-1:]], strict=True)
    )
    return " ".join("".join(joined).split()).strip(" ,;:.")
