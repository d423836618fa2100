"""What stands before a sentence and is no part of it: "P1.", "(3)", "[Rule]:", "Answer:"."""

import re
from enum import StrEnum

from .markers import marker
from .text import Text


class Label(StrEnum):
    NONE = ""
    NUMBER = "number"
    GIVEN = "given"
    STEP = "step"
    CONCLUSION = "conclusion"
    ANSWER = "answer"
    OTHER = "other"  # a speaker, or "Myth:". The author may not stand behind what follows.


_NAMED = (Label.GIVEN, Label.STEP, Label.CONCLUSION, Label.ANSWER)
_NAME = "|".join(marker(f"{label}_label") for label in _NAMED)
_NUMBER = r"\d{1,3}\.(?=\s|$)|\(?(?:\d{1,3}|[a-h]|[ivx]{1,4})\)[.:]?|\[\d{1,3}\][.:]?|#\d{1,3}[.:]?|[•◦▪‣]"
_CODE = r"\(?(?i:[PC]\d{1,3})(?:\)[.:]?|[.:])|\((?i:C)\)[.:]?|(?i:C)[:)]"
_IN_BRACKETS = r"\[[^\W\d][\w ]{0,20}\]:?"
_WORDS = rf"{_IN_BRACKETS}|\(?(?:{_NAME})(?: ?\d{{1,3}}\)?(?:[.:]| [-–—])|\)?:|\))"
_WORDS += r"|(?i:step|premise) \d{1,3}(?= [A-Z])"
_SPEAKER = r"[A-Z][\w.]*(?: [A-Z0-9]\w*){0,2}:(?= \S)"
LINE_LABEL = rf"(?:{_NUMBER}|{_CODE}|{_WORDS}|{_SPEAKER}|(?i:C)\.)(?=\s|$)"


def named(words: str) -> Label:
    """What a heading or a label's words announce."""
    name = re.sub(r"^(?i:the|my|our) |[\W\d]+$|^\W+", "", words)
    return next((label for label in _NAMED if re.fullmatch(marker(f"{label}_label"), name)), Label.NONE)


def unlabelled(sentence: Text, *, has_codes: bool, has_speakers: bool) -> tuple[Label, Text]:
    """`has_codes` says that the text uses "P1", so that "C." is no initial."""
    kinds = [_NUMBER, _CODE, _WORDS, *[r"(?i:C)\."] * has_codes, *[_SPEAKER] * has_speakers]
    label = Label.NONE
    while found := re.match(rf"(?:{'|'.join(kinds)})(?:\s+|$)", sentence.value):
        written = found[0].strip()
        if found.end() == len(sentence) and re.fullmatch(_NUMBER, written) and (label or written[0].isdigit()):
            break  # "Answer: 7." says seven.
        sentence = sentence[found.end() :]
        if re.fullmatch(_NUMBER, written):
            label = label or Label.NUMBER
        elif re.fullmatch(r"(?i)\W*c\d*\W*", written):
            label = Label.CONCLUSION
        else:
            label = named(written) or Label.OTHER
    return label, sentence


def speakers(text: str) -> int:
    return sum(not named(found) for found in re.findall(rf"(?m)^{_SPEAKER}", text))
