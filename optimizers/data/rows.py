"""One labelled argument."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from nl2fol.discourse.argument import split_argument
from nl2fol.discourse.inputs import read_input
from nl2fol.errors import InputError
from nl2fol.logic.translation import Argument, NoArgument
from nl2fol.result import Assessment, Result

Label = Literal["valid", "fallacy", "refuted", "inconsistent", "no_argument"]

_SPELLINGS: dict[Label, tuple[str, ...]] = {
    "valid": ("true", "entailment"),
    "fallacy": ("uncertain", "unknown", "neutral", "invalid", "fallacious", "reasonable"),
    "refuted": ("false", "contradiction"),
    "inconsistent": (),
    "no_argument": ("no argument",),
}


def read_label(value: object) -> Label:
    """One of ours, or FOLIO's or SNLI's word for it."""
    for label, others in _SPELLINGS.items():
        if str(value).strip().lower() in (label, *others):
            return label
    raise InputError(f"The label must be one of {', '.join(_SPELLINGS)}, and is “{value or ''}”.")


def read_assessment(label: object) -> Assessment | None:
    return next((each for each in get_args(Assessment) if each == str(label).strip().lower()), None)


class Row(BaseModel):
    text: str | None = None
    premises: list[str] = []
    conclusion: str | None = None
    label: Label
    source: str
    group: str | None = None  # rows that share one, such as a minimal pair, stay in one split
    fallacy_type: str | None = None  # LOGIC's class. With one, the label means "called a fallacy", and no more.
    assessment: Literal["fallacious", "reasonable", "not fallacious"] | None = None
    scheme: str | None = None
    claim: str | None = None  # the words of the text that are its conclusion, or its first false step
    formulas: list[str] = []  # a right translation, the conclusion last, and empty where none is known
    recorded: list[str] = []  # an LLM's translations, for the replay suites

    @property
    def argument(self) -> dict[str, Any]:
        """What a checker is given: the text, if there is one."""
        return {"text": self.text} if self.text else {"premises": self.premises, "conclusion": self.conclusion}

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


def has_claim(row: Row, result: Result) -> bool:
    found = result.conclusion
    return bool(found and found.start is not None and found.end and row.is_its_claim(found.start, found.end))
