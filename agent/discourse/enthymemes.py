"""A lone sentence that argues, as the inference that it makes: "If we allow this, everything will go"."""

import re
from dataclasses import replace

from ..english.words import as_a_clause
from ..grammar.syntax.skeleton import Junction, Statement, Subordination, clauses, skeleton
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from .claim import Claim, Cue
from .clauses import parsed, spoken
from .text import Text

_BREAK = r"[;:—–…]|\.{3}|--| - "

_LEAST_WORDS = 3


def as_an_inference(claim: Claim, text: Text) -> tuple[Claim, Claim] | None:
    """Its ground and its point. `text` is the sentence."""
    (root,) = parsed([claim.text])
    if root and root.is_a("evidential") and (shown := _shown(root)):  # "Studies show that …" argues from the studies.
        return _from_its_source(claim, text, shown)
    sides = [side.strip().value for side in text.split(_BREAK)]
    is_broken = len(sides) == 2 and all(len(side.split()) >= _LEAST_WORDS for side in sides)
    halves = (root and _halves(root)) or (is_broken and (sides[0], sides[1]))
    if not halves:
        return None
    ground, point = (replace(claim, text=each, span=text[text.locate(each)].span, cue=Cue.NONE) for each in halves)
    return ground, point


def as_a_testimony(claim: Claim, text: Text) -> tuple[Claim, Claim] | None:
    """Who argues for "my coach says that it works" wants to show that it works, and not that the coach said so."""
    (root,) = parsed([claim.text])
    said = _shown(root) if root and root.lemma == "say" and not root.saying("i", "we", "you") else None
    return _from_its_source(claim, text, said) if said else None


def _from_its_source(claim: Claim, text: Text, content: str) -> tuple[Claim, Claim]:
    place = text.locate(content)
    source = text[: place.start] or text
    return replace(claim, span=source.span), replace(claim, text=content, span=text[place].span, cue=Cue.NONE)


def _shown(verb: Word) -> str | None:
    content = None if verb.first("neg", "conj") else verb.first("ccomp")
    subject = verb.first("nsubj")
    if not (content and subject and content.place > verb.place and content.is_finite) or subject.saying("no", "few"):
        return None
    words = content.subtree()
    is_a_question = words[0].tag.startswith("W") or words[0].lower in ("whether", "if")
    return None if is_a_question else text_of(words[words[0].lower == "that" :])


def _halves(root: Word) -> tuple[str, str] | None:
    words = root.subtree()
    try:
        statement = skeleton(root)
    except UnanalysableError:
        return None
    if found := _of_clauses(statement, words):
        return found
    if (content := root.first("ccomp")) and root.is_a("attitude"):  # "She says that if …"
        return _halves(content)
    return _of_one_clause(root) if len(clauses(statement)) == 1 else None


def _of_clauses(statement: Statement, words: list[Word]) -> tuple[str, str] | None:
    match statement:
        case Subordination("unless", point, ground) | Junction("or", (ground, point)):
            denied = as_a_clause(re.sub(r"(?i)^either ", "", spoken(ground, words)))
            return f"it is not true that {denied}", spoken(point, words)
        case Subordination(connective, point, ground) if connective.split()[0] not in ("only", "not", "even"):
            return spoken(ground, words), spoken(point, words)
        case Junction("and" | "and then", (ground, point)):
            return spoken(ground, words), spoken(point, words)
    return None


def _of_one_clause(verb: Word) -> tuple[str, str] | None:
    """ "It is cruel and should be banned", or "it is unsafe because of its age"."""
    subject, words = verb.first(*SUBJECTS), verb.subtree()
    if subject and (later := verb.first("conj")) and later.is_verb and verb.saying("and") and not verb.first("neg"):
        first = [word for word in words if word not in later.subtree() and word is not verb.saying("and")]
        return text_of(first), text_of([*subject.subtree(), *later.subtree()])
    cause = next((each for each in verb.all("prep") if each.lower in ("because", "due")), None)
    if cause and (noun := next((word for word in cause.subtree() if word.dep == "pobj"), None)):
        return f"there is {text_of(noun.subtree())}", text_of([word for word in words if word not in cause.subtree()])
    return None
