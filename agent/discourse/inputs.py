"""What the caller asked to have checked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from ..errors import InputError
from ..logic.translation import MAX_SENTENCES, MAX_TEXT_LENGTH, Argument, NoArgument, require_text
from ..result import Result
from .argument import split_argument
from .document import without_markup
from .language import is_foreign

Claims = str | Argument | NoArgument  # a text that is still to be split, or what it was split into


@dataclass(frozen=True)
class Request:
    given: Claims
    named_conclusion: str | None = None

    @classmethod
    def of(cls, text: Claims | None, premises: Sequence[str] | None, conclusion: str | None) -> Self:
        if isinstance(text, Argument | NoArgument):
            return cls(text)
        if isinstance(text, str) and conclusion is not None and not premises:
            read_input(None, (), conclusion)
            return cls(read_input(text, None, None), conclusion)
        return cls(read_input(text, premises, conclusion))

    @property
    def is_prose(self) -> bool:
        return isinstance(self.given, str)

    @property
    def wording(self) -> str:
        given = self.given
        return given if isinstance(given, str) else given.text if isinstance(given, Argument) else given.claim or ""

    def claims(self) -> Claims:
        return self.given if self.named_conclusion is None else split_argument(self.wording, self.named_conclusion)


def read_input(text: str | None, premises: Sequence[str] | None, conclusion: str | None) -> Claims:
    """A text that is still to be split, or an argument that came split."""
    if (text is None) == (conclusion is None) or (text is not None and premises):
        raise InputError("Give either a text, or premises and a conclusion.")
    is_listed = isinstance(premises or (), Collection) and not isinstance(premises, str)
    parts = [text] if text is not None or not is_listed else [*(premises or ()), conclusion]
    if not is_listed or not all(isinstance(part, str) for part in parts):
        raise InputError("The text and the conclusion must be strings, and the premises a list of strings.")
    *given, last = (str(part).strip() for part in parts)
    given = [premise for premise in given if premise]
    whole = " ".join([*given, last])
    if not last:
        raise InputError(f"The {'conclusion' if text is None else 'text'} is empty.")
    if len(whole) > MAX_TEXT_LENGTH:
        raise InputError(f"The argument has {len(whole):,} characters, and the limit is {MAX_TEXT_LENGTH:,}.")
    if len(given) > MAX_SENTENCES:
        raise InputError(f"The argument has {len(given)} premises, and the limit is {MAX_SENTENCES}.")
    require_text(whole, "The argument")
    if text is not None:
        if len(text) > 2 * MAX_TEXT_LENGTH:  # It is kept as it came, since places in it are reported.
            raise InputError(f"The argument has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}.")
        return text
    if not given:
        return NoArgument("There is a claim, but no premise for it.", claim=last)
    return Argument(" ".join([*given, "Therefore:", last]), tuple(given), last)


def unreadable(text: str) -> Result | None:
    """The result for a text that is not English."""
    if is_foreign(without_markup(text)):
        return Result(verdict="undecided", reason="The text does not seem to be English, and only English is read.")
    return None
