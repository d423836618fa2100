"""What the caller asked to have checked."""

from collections.abc import Sequence

from ..errors import InputError
from ..translation import MAX_SENTENCES, MAX_TEXT_LENGTH, Argument, NoArgument


def read_input(text: str | None, premises: Sequence[str] | None, conclusion: str | None) -> str | Argument | NoArgument:
    """A text that is still to be split, or an argument that came split."""
    if (text is None) == (conclusion is None) or (text is not None and premises):
        raise InputError("Give either a text, or premises and a conclusion.")
    parts = [text] if text is not None else [*(premises or ()), conclusion]
    if isinstance(premises, str) or not all(isinstance(part, str) for part in parts):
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
    if any("\ud800" <= char <= "\udfff" or char == "\0" for char in whole):
        raise InputError("The argument holds bytes that are not text. Save it as UTF-8.")
    if text is not None:
        return last
    if not given:
        return NoArgument("There is a claim, but no premise for it.", claim=last)
    return Argument(" ".join([*given, "Therefore:", last]), tuple(given), last)
