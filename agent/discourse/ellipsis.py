"""A conclusion that shares its subject with its reason: "Kit is a heron and therefore wades"."""

import re

from ..english.words import among
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from .clauses import parsed
from .questions import AUXILIARY
from .text import Text

_AND_SO = rf",? and (?P<verb>{AUXILIARY} )?(?P<marker>therefore|thus(?! far)|hence|consequently)\b,? "
_HAS_A_SCOPE = r"(?i)\b(?:if|unless|when|whenever|either|or|some|few|only)\b"


def with_the_subject_repeated(sentence: Text) -> Text:
    """Each half can then stand alone."""
    found = re.search(_AND_SO, sentence.value)
    if not found or re.search(_HAS_A_SCOPE, sentence.value[: found.start()]):
        return sentence
    (root,) = parsed([sentence.value])
    if not (root and (opening := _left_out(root, found["marker"]))):
        return sentence
    joint = sentence[found.start() : found.end()].reading(f", {found['marker']} {opening} {found['verb'] or ''}")
    return Text.joined([sentence[: found.start()], joint, sentence[found.end() :]])


def _left_out(root: Word, marker: str) -> str:
    """The subject, and the verb too in "is a heron and therefore shy"."""
    subject, start = root.first(*SUBJECTS), next((each.place for each in root.subtree() if each.lower == marker), 0)
    if not subject or subject.dep == "expl" or among(name := text_of(subject.subtree()), "negation"):
        return ""
    copula = root if root.lemma == "be" else root.first("auxpass")
    hosts = (root, *root.all("attr", "acomp"))
    second = next((each for host in hosts for each in host.all("conj") if each.place >= start - 1), None)
    if not second or second.first(*SUBJECTS):
        return ""
    if second.is_finite:
        return name
    return f"{name} {copula.text}" if copula and copula.is_finite and not root.first("aux") else ""
