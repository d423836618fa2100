"""Which line breaks end a statement, and which only wrap it."""

import re
from collections.abc import Iterator

from ..english.words import is_content, is_english_word
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS
from ..logic.translation import MAX_SENTENCES
from .labels import LINE_LABEL
from .markers import marker
from .text import Text

_ENDED = r"[.!?][\"”')]*"
_GOES_ON = r"(?:or|and|but|nor|unless|then|that|which|who|than|only if|provided|except)\b"


def unwrapped(block: Text) -> Iterator[Text]:
    """Runs of lines that belong together, each as one line."""
    lines = [line for each in block.split("\n") if (line := each.strip())]
    # Who starts a sentence in mid-line, or runs one on over a line's end, does not end sentences with line breaks.
    is_prose = any(re.search(rf"[a-zA-Z]{{2}}{_ENDED} \S", line.value) for line in lines)
    is_prose |= any(line.value[0].isupper() for line in lines[:1]) and any(line.value[0].islower() for line in lines)
    is_punctuated = any(re.search(rf"{_ENDED}$", line.value) for line in lines)
    width = max(map(len, lines), default=0)
    run = Text()
    for before, line in zip([Text(), *lines], lines, strict=False):
        had_room = len(before) + 1 + len(line.value.split()[0]) <= width
        is_chosen = not is_prose and (had_room or not is_punctuated or line.value[0].isupper())
        if run and (
            (is_chosen and len(lines) > MAX_SENTENCES) or _breaks(run.value, line.value, is_chosen, is_punctuated)
        ):
            yield run
            run = Text()
        run = _continued(run, line)
    if run:
        yield run


def _breaks(before: str, after: str, is_chosen: bool, is_punctuated: bool) -> bool:
    if re.match(r"[-_=—–─]{3,}$|[•∴]", after) or re.fullmatch(r"[-_=—–─]{3,}", before):
        return True
    if re.search(rf"(?:\b{marker('hanging')}|[,(])$", before) and not re.search(r" [A-Z]$", before):
        return False
    if re.match(LINE_LABEL, after) and (is_chosen or re.search(rf"(?:{_ENDED}|[:;])$", before)):
        return True
    if re.search(r"= ?[-−$£€(]*\.?\d", before) and re.match(r"[A-Z\d$£€(]|\S+ ?=", after):  # a line of working
        return not re.search(r"[-−+*×÷/=]$", before)
    first = re.split(r"\W", after)[0]
    if re.search(rf"(?:{_ENDED}|:)$", before) or re.match(
        _GOES_ON, after if before.lower() != before else after.lower()
    ):
        return False
    if first.istitle() and len(first) > 1 and not is_content(first.lower()):  # "The", "So"
        return True
    is_cased = before not in (before.lower(), before.upper())
    if not is_chosen or (is_punctuated and not (is_cased and after[0].isupper())) or (is_cased and after[0].islower()):
        return False
    return is_a_clause(before)


def is_a_clause(words: str) -> bool:
    """Does it have a main verb with a subject?"""
    if len(words) > 1000:
        return False
    (root,) = parse_sentences([words.lower() if words.isupper() else words])
    is_subordinate = any(each.lower in ("if", "unless", "when", "whenever") for each in root.all("mark", "advmod"))
    return root.is_verb and bool(root.first(*SUBJECTS)) and not is_subordinate


def _continued(run: Text, line: Text) -> Text:
    start, end = re.search(r"([A-Za-z]+)-$", run.value[-40:]), re.match(r"[A-Za-z]+", line.value)
    if not (start and end):
        return Text.joined([run, line], " ")
    is_one_word = is_english_word(start[1] + end[0]) and not (is_english_word(start[1]) and is_english_word(end[0]))
    return Text.joined([run[:-1] if is_one_word else run, line])
