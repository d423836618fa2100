"""A question at the head of a text."""

import re

from ..discourse.questions import SHORT_ANSWER
from .working import WORKING

_LABELLED = (
    r"(?is)\W{0,8}(?:q|question|user|problem)\W{0,2}:.{1,4000}?\s"
    r"(?=[*_#]{0,4} ?(?:a|answer|assistant|solution)\W{0,2}:)"
)
_FIRST_PARAGRAPH = (
    r"(?s)\s{0,80}((?:(?!\n\s{0,80}\n)[^?]){1,4000}\?)(?:[^\n?.]{1,200}\?){0,5}[*_]{0,4}([ \t]{0,80}\r?\n)?"
)


def split_head(text: str) -> tuple[str, int] | None:
    """The question, and where its answer begins. One with no facts in it leaves the answer its own premises."""
    head = re.match(_FIRST_PARAGRAPH, text)
    labelled = re.match(_LABELLED, text)
    end = labelled.end() if labelled else head.end() if head else 0
    question, answer = text[:end], text[end:]
    if not answer.strip() or re.search(WORKING, question):
        return None
    is_worked = re.search(WORKING, answer)
    has_facts = re.search(r"\w[.!]\s+\S|[?]\s+\w.*[.]|\b(?:If|Given) .+, ", question) or (
        is_worked and re.search(r"\d", question)
    )
    is_answered = labelled or (head and head[2]) or is_worked or re.match(SHORT_ANSWER, answer.lstrip(" *"))
    return (question, end) if has_facts and is_answered else None
