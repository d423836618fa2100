"""One thing that a text says, and the part that it plays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

from ..english.negation import is_negative
from ..english.words import content_stems
from ..logic.glosses import as_sentence
from ..logic.translation import Span
from .labels import Label
from .markers import marker


class Cue(IntEnum):
    """How strongly a claim is marked as inferred."""

    NONE = 0
    HINTED = 1  # "He must be ill.", or the answer to a question
    STEP = 2  # a line of working in a worked answer
    SUPPORTED = 3  # reasons are given for it: "because", "after all"
    CONCLUDED = 4  # "so", "therefore"
    ANSWER = 5  # "Answer:"


class Role(Enum):
    ASSERTION = auto()
    SUPPOSITION = auto()  # stipulated, and never taken back
    QUESTION = auto()
    ORDER = auto()
    CONCESSION = auto()
    WITHDRAWN = auto()  # corrected, or supposed only to be refuted
    PLEASANTRY = auto()


@dataclass(frozen=True, eq=False)
class Claim:
    text: str
    span: Span
    sentence: int = 0
    paragraph: int = 0
    role: Role = Role.ASSERTION
    cue: Cue = Cue.NONE
    marker: str = ""  # the words that give the cue, in lower case
    label: Label = Label.NONE
    is_reason: bool = False  # for a claim before it
    implied: str = ""  # what a rhetorical question or an order comes to
    doubt: str = ""  # why the author may not stand behind it
    whole: "Claim | None" = None  # the conjunction that it is a part of

    @property
    def asserts(self) -> bool:
        return self.role in (Role.ASSERTION, Role.SUPPOSITION)

    @property
    def is_a_premise(self) -> bool:
        """A rhetorical question can be one, and so can a rule in the form of an order: "If it rings, leave"."""
        is_a_rule = self.role is Role.ORDER and self.implied.lower().startswith("if ")
        return self.asserts or is_a_rule or (self.role is Role.QUESTION and bool(self.implied))

    @property
    def says_nothing(self) -> bool:
        """Unlike "Feel free to take two" and "Why not take two?"."""
        if self.role is Role.QUESTION:
            return not (self.implied or re.match(marker("suggesting"), self.text))
        is_advice = re.match(marker("suggesting"), self.text) or re.search(r"\d", self.text)
        return self.role is Role.WITHDRAWN or (self.role is Role.PLEASANTRY and not is_advice)

    @property
    def is_derived(self) -> bool:
        """Such a claim must be earned, so it is no premise of the text as a whole."""
        return self.cue in (Cue.STEP, Cue.CONCLUDED, Cue.ANSWER)

    @property
    def wording(self) -> str:
        return as_sentence((self.implied or self.text).rstrip("!,;:"))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.implied or self.text))

    @cached_property
    def is_negative(self) -> bool:
        return is_negative(self.text)

    @cached_property
    def states_a_rule(self) -> bool:
        return bool(
            re.search(
                r"(?i)\b(?:if|unless|whenever|either|every\w*|each|all|any\w*|no|nobody|only|provided|long as"
                r"|(?:is|are) (?:required|needed|necessary)|(?:cannot|can't|not)\b[^,;]{0,80} both)\b",
                self.text,
            )
        )

    def novelty(self, others: Iterable["Claim"]) -> float:
        """The share of its words that none of the others has."""
        return len(self.stems.difference(*(each.stems for each in others if each is not self))) / max(
            len(self.stems), 1
        )

    def overlap(self, other: "Claim") -> float:
        return len(self.stems & other.stems) / max(len(self.stems | other.stems), 1)
