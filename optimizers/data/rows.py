"""One labelled argument."""

import re
from typing import Any, Literal, get_args

from pydantic import BaseModel

from nl2fol.discourse.argument import split_argument
from nl2fol.discourse.document import read_document
from nl2fol.discourse.inputs import read_input
from nl2fol.errors import InputError
from nl2fol.explain.schemes import schemes
from nl2fol.logic.translation import Argument, NoArgument
from nl2fol.result import Assessment, Result
from nl2fol.signatures.diagnosis import FAMILIAR_NAMES

Label = Literal["valid", "fallacy", "refuted", "inconsistent", "no_argument"]

_SPELLINGS: dict[Label, tuple[str, ...]] = {
    "valid": ("true", "entailment", "sound"),
    "fallacy": ("uncertain", "unknown", "neutral", "invalid", "fallacious", "reasonable", "flawed"),
    "refuted": ("false", "contradiction"),
    "inconsistent": (),
    "no_argument": ("no argument",),
}

# As CoCoLoFa, Argotario and textbooks call them.
_OTHER_NAMES = {
    "no fallacy": "none",
    "appeal to majority": "ad populum",
    "appeal to worse problems": "fallacy of relevance",
    "irrelevant authority": "fallacy of credibility",
    "tu quoque": "ad hominem",
    "post hoc": "false causality",
    "begging the question": "circular reasoning",
    "false dichotomy": "false dilemma",
    "affirming the consequent": "fallacy of logic",
    "denying the antecedent": "fallacy of logic",
}


def read_label(value: object) -> Label:
    """One of ours, or FOLIO's or SNLI's word for it."""
    for label, others in _SPELLINGS.items():
        if str(value).strip().lower() in (label, *others):
            return label
    raise InputError(
        f"The label must be one of {', '.join(_SPELLINGS)} or the name of a fallacy, and is “{value or ''}”."
    )


def read_fallacy(value: object) -> str | None:
    """LOGIC's type for one of its names or an everyday one, "none" for a sound text, and None for anything else."""
    names = {name: kind for kind, familiar in FAMILIAR_NAMES.items() for name in (kind, familiar)}
    names |= {each.name: each.type for each in schemes().values()} | _OTHER_NAMES
    return {_spelled(name): kind for name, kind in names.items()}.get(_spelled(str(value or "")))


def _spelled(name: str) -> str:
    return re.sub(r"[\W_]|fallacy$", "", name.strip().lower()).replace("iz", "is")


def read_assessment(label: object) -> Assessment | None:
    return next((each for each in get_args(Assessment) if each == str(label).strip().lower()), None)


class Row(BaseModel):
    text: str | None = None
    premises: list[str] = []
    conclusion: str | None = None
    question: str | None = None  # With one, or with a context, the text is an answer.
    context: str | list[str] | None = None
    label: Label
    source: str
    group: str | None = None  # rows that share one, such as a minimal pair, stay in one split
    fallacy_type: str | None = None  # LOGIC's class. With one, the label only says that it is not valid.
    assessment: Literal["fallacious", "reasonable", "not fallacious"] | None = None
    scheme: str | None = None
    claim: str | None = None  # the words of the text that are its conclusion, or its first false step
    formulas: list[str] = []  # a right translation, the conclusion last, and empty where none is known
    recorded: list[str] = []  # an LLM's translations, for the replay suites

    @property
    def argument(self) -> dict[str, Any]:
        """What a checker is given: the text, if there is one."""
        return {"text": self.text} if self.text else {"premises": self.premises, "conclusion": self.conclusion}

    @property
    def is_an_answer(self) -> bool:
        return self.question is not None or self.context is not None

    def given(self) -> str | Argument | NoArgument:
        """Raises InputError past a limit."""
        return read_input(self.text, None, None) if self.text else read_input(None, self.premises, self.conclusion)

    def split(self) -> Argument | NoArgument:
        """The premises and the conclusion, as the grammar finds them in a text. Raises InputError past a limit."""
        given = self.given()
        return split_argument(given) if isinstance(given, str) else given

    @property
    def needs_explaining(self) -> bool:
        """Is more of its result scored than the verdict?"""
        return bool(self.fallacy_type or self.assessment)

    @property
    def is_sound(self) -> bool:
        return self.assessment in ("reasonable", "not fallacious")

    @property
    def expected(self) -> str:
        """The most exact of its labels."""
        return self.fallacy_type or ("none" if self.is_sound else self.assessment or self.label)

    def answer(self, result: Result) -> str:
        """What a result comes to, in the terms of `expected`."""
        if self.fallacy_type or self.is_sound:
            return logic_type(result) or ("fallacious" if result.assessment == "fallacious" else "none")
        return (self.assessment and result.assessment) or outcome(result, three_way=self.label == "refuted")

    def with_its_type(self) -> "Row":
        """A fallacious row has that of its scheme."""
        has_one = self.scheme and self.assessment == "fallacious" and not self.fallacy_type
        return (
            self.model_copy(update={"fallacy_type": schemes()[self.scheme].type}) if self.scheme and has_one else self
        )

    def is_its_claim(self, start: int, end: int) -> bool:
        """Do a span and the claim share most of the shorter one, and a third of the longer?"""
        first = self.wording.find(self.claim or "\0")
        lengths = sorted([end - start, len(self.claim or "")])
        shared = min(end, first + len(self.claim or "")) - max(start, first)
        return first >= 0 and shared > max(lengths[0] / 2, lengths[1] / 3)

    @property
    def wording(self) -> str:
        return self.text or " ".join([*self.premises, f"So: {self.conclusion}"])


def outcome(result: Result, *, three_way: bool) -> str:
    """The label that a result stands for. Only a three-way suite tells `refuted` from `fallacy`."""
    return "refuted" if result.refuted and three_way else result.verdict


def logic_type(result: Result) -> str | None:
    """LOGIC has one class for the formal faults, and counts the hasty one among the faulty generalisations."""
    if result.fallacy_confidence != 1 or result.circular:
        return result.fallacy_type
    return "faulty generalization" if result.fallacy_type == "hasty generalisation" else "fallacy of logic"


def plain_text(row: Row) -> str:
    """As the trained models and the diagnosis get it."""
    return read_document(row.wording).text.value or "."


def letters(text: str) -> str:
    """The same for two copies of a text, whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", text.lower())


def has_claim(row: Row, result: Result) -> bool:
    """Of an answer, that step has to be shown wrong."""
    found = result.conclusion if result.is_a_fault or not row.is_an_answer else None
    return bool(found and found.start is not None and found.end and row.is_its_claim(found.start, found.end))
