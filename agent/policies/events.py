"""An event that limits an outcome: "you can cancel it before dispatch"."""

import re
from collections.abc import Iterator

from ..english.wordnet import senses
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import Word, text_of
from .amounts import amounts
from .forms import capitalised

_PHRASE = r"\b(before|prior to|until|till|during|after|following|upon) (.+)"
_LEAD = r"(?:only |up |at any (?:point|stage) )?"
_DUTY = r"(?i)\b(?:must|should|needs?|ha(?:ve|s) to)\b"


def without_events(outcome: str) -> tuple[str, list[str]]:
    """The rest of it, and each event's condition as a clause. A duty keeps its deadline, which is a part of it."""
    if not re.search(_PHRASE, outcome, re.IGNORECASE) or re.search(_DUTY, outcome):
        return outcome, []
    (root,) = parse_sentences([capitalised(outcome)])
    rest, conditions = outcome, []
    for phrase in _phrases(root) if root.tag != "VBD" else ():
        text = text_of(phrase.subtree())
        found = re.fullmatch(_LEAD + _PHRASE, text, re.IGNORECASE)
        if found and not amounts(text) and text.lower() in rest.lower():
            rest = re.sub(rf"(?i),? ?\b{_LEAD}{re.escape(text)},?", "", rest, count=1).strip()
            conditions.append(_condition(found[1].lower(), found[2], is_a_clause=phrase.is_finite))
    return rest, conditions


def is_only_an_event(text: str) -> bool:
    """As is the rest of "Yes, before dispatch"."""
    return bool(re.fullmatch(_LEAD + _PHRASE, text, re.IGNORECASE)) and "," not in text and not amounts(text)


def _phrases(head: Word) -> Iterator[Word]:
    """Not those that describe a noun ("the cafe, which opened after the flood") or complete a verb ("look after")."""
    for word in head.children:
        if word.dep in ("prep", "advcl", "advmod") and not senses(f"{head.lemma} {word.lower}", "v"):
            yield word
        if word.dep not in ("relcl", "acl", "advcl"):
            yield from _phrases(word)


def _condition(word: str, event: str, *, is_a_clause: bool) -> str:
    if word in ("after", "following", "upon"):
        return event if is_a_clause else f"{event} has happened"
    return f"it is {'during' if word == 'during' else 'before'} {event}"
