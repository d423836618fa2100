"""Words that head a premise and are no part of it: "Field log: every heron wades"."""

import re
from dataclasses import replace

from ..english.lexicon import word_class
from ..english.words import content_stems, is_content, words
from .clauses import is_a_statement, parsed
from .document import Document, Sentence, read_document
from .markers import marker
from .pieces import pieces

_CAPTION = r"((?:[\w'#]+,? ){0,5}[\w'#]+)(?::| [-–—]) (?!(?i:he|she|it|they|that|this)\b)(?=\S+ \S+ \S)"
_WITH_A_MEANING = ("conclusion", "premise", "framing", "hesitating", "retracting", "conceding", "pleasantry", "scoping")
_MOST = 20  # captions that are weighed


def read_prose(text: str) -> Document:
    """The document, less the captions of the premises that lead up to a marked conclusion.

    Such a premise can show a fault, but no proof rests on it: no judge tells "Field log" from "Weekend policy".
    """
    document = read_document(text)
    sentences = document.sentences
    captioned = [at for at, each in enumerate(sentences) if re.match(_CAPTION, each.text.value)][:_MOST]
    last = next((at for at in reversed(range(len(sentences))) if _concludes(sentences[at])), -1) if captioned else -1
    for at in (each for each in captioned if each <= last):
        sentences[at] = _uncaptioned(sentences[at], document)
    return document


def _concludes(sentence: Sentence) -> bool:
    return any(each.concluded_by for each in pieces(sentence.text, is_worked=False))


def _uncaptioned(sentence: Sentence, document: Document) -> Sentence:
    found = re.match(_CAPTION, sentence.text.value)
    assert found
    caption, rest = found[1], sentence.text[found.end() :]
    first = next(pieces(rest, is_worked=False))
    has_a_meaning = any(re.search(rf"(?<!\w){marker(each)}(?!\w)", found[0]) for each in _WITH_A_MEANING)
    if has_a_meaning or first.concluded_by or not _has_no_verb(caption) or not is_a_statement(first.text.value):
        return sentence
    is_taken_up = set(content_stems(caption)) <= set(content_stems(document.text.value.replace(caption, "", 1)))
    if is_taken_up and is_a_statement(caption):  # "Kit wades" has the form of "Club rules".
        return sentence
    document.headings.append(sentence.text[: found.end(1)])
    return replace(sentence, text=rest, doubt=sentence.doubt or f"its caption, “{caption}”, may limit or disown it")


def _has_no_verb(caption: str) -> bool:
    """Alone, "Club rules" would be parsed as a clause."""
    first = words(caption)[0]
    opens_well = first in ("a", "an", "the", "my", "our", *word_class("basic_preposition"))
    (root,) = parsed([f"This is {'the ' * is_content(first)}{caption[:1].lower()}{caption[1:]}"])
    verbs = [each for each in root.subtree() if each.is_finite and each.is_verb] if root else []
    return (opens_well or is_content(first)) and len(verbs) == 1
