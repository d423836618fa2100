"""Clauses that point back to an "or": “she had neither”, “it wasn't Ana”."""

from collections.abc import Sequence

from ..english.words import content_stems
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from .polarity import affirmed
from .trees import SLOT, is_person, said_of


def taken_from(verb: Word, choice: Sequence[Word]) -> list[tuple[Word, bool]]:
    """The alternatives of which the clause speaks, and whether it says that they hold."""
    plain, holds = affirmed(verb)
    subject, rest = plain.first(*SUBJECTS), plain.first("dobj", "attr", "acomp")
    if not (choice and subject and rest) or rest.first("conj") or plain.first("prep", "ccomp", "advcl"):
        return []
    if rest.lower in ("neither", "both") and not rest.children and holds and plain.lemma in ("do", "have", "be"):
        is_about_one = len({text_of(each.subtree()) for clause in choice for each in clause.all(*SUBJECTS)}) == 1
        return [(said_of(subject, each), rest.lower == "both") for each in choice] if is_about_one else []
    if not (subject.lower == "it" and plain.lemma == "be" and (rest.is_noun or is_person(rest))):
        return []
    wanted = set(content_stems(text_of(rest.subtree())) or [rest.lower])
    texts = [text_of(each.subtree()) for each in choice]
    found = [each for each, text in zip(choice, texts, strict=True) if wanted <= set(content_stems(text))]
    is_certain = all(each.lemma in ("will", "be", "have") for each in plain.all("aux")) and not plain.first("advmod")
    return [(found[0], holds)] if len(found) == 1 and is_certain and SLOT not in "".join(texts) else []
