"""“And”, “or” and “nor” inside a clause: “it is in the car or at home” is two clauses."""

from dataclasses import dataclass, replace
from typing import Literal

from ..english.connectives import COORDINATORS, PAIRING
from ..grammar.syntax.tree import SUBJECTS, Word
from .trees import determiner, moved, parts, said_of, swapped


@dataclass(frozen=True)
class Coordination:
    kind: Literal["and", "both", "or", "nor"]
    clauses: tuple[Word, ...]


def of_verbs(verb: Word) -> tuple[Coordination, bool] | None:
    """Verb phrases with one subject, and whether they share the first one's auxiliaries and negation."""
    subject, (kind, members) = verb.first(*SUBJECTS), _members(verb)
    if subject is None or subject.is_verb or len(members) < 2 or not all(each.is_verb for each in members):
        return None
    first, *others = members
    lead = [each for each in first.all("aux", "auxpass", "neg") if each.place < first.place]
    shares = bool(lead) and not any(
        (each.is_finite and (each.tag != "VBP" or first.first("auxpass"))) or each.first("aux", "neg")
        for each in others
    )

    def completed(other: Word) -> Word:
        start = other.subtree()[0].place
        copied = (replace(each, place=start - 0.4 + 0.05 * at) for at, each in enumerate(lead))
        return (
            other
            if other.first(*SUBJECTS)
            else said_of(subject, other.with_children([*copied, *other.children]) if shares else other)
        )

    return Coordination(kind, (first, *map(completed, others))), shares


def of_phrases(verb: Word) -> Coordination | None:
    """The first that may be spread over the clause. "Al and Bo lifted it" may not."""
    for phrase in parts(verb):
        kind, members = _members(phrase)
        if kind == "and" and members[1:] and phrase.dep in SUBJECTS and (both := _floating_both(verb)):
            return Coordination("both", tuple(said_of(each, verb.without(both)) for each in members))
        if len(members) < 2 or (kind == "and" and not _spreads(phrase, members, verb)):
            continue
        holder = next(each for each in verb.subtree() if phrase in each.children)
        if holder.lower in ("between", "than", "among") or (
            verb.is_a("intensional") and verb.lemma not in ("need", "require")
        ):
            return None
        sign = next((each for each in verb.subtree() if each.lower in PAIRING and each.place < phrase.place), None)
        sign = sign if sign and sign.dep in ("preconj", "advmod") else None
        kind = "nor" if sign and sign.lower == "neither" else "both" if sign and sign.lower == "both" else kind
        clauses = (_with_member(verb.without(sign), phrase, each.without(sign)) for each in members)
        return Coordination(kind, tuple(clauses))
    return None


def _floating_both(verb: Word) -> Word | None:
    """As in "Al and Bo are both late", but not in "are both late and wet"."""
    hosts = [verb, *verb.all("acomp")]
    found = (each for host in hosts for each in host.all("advmod", "dep") if each.lower == "both")
    return None if any(each.first("conj", "neg") for each in hosts) else next(found, None)


def not_both(verb: Word) -> list[Word]:
    """The two clauses of "Al and Bo won't both come"."""
    subject, denial = verb.first(*SUBJECTS), verb.first("neg")
    both = next(
        (each for each in verb.subtree() if denial and each.lower == "both" and denial.place < each.place), None
    )
    if not (subject and both) or both.dep in ("preconj", "det", "dobj", "pobj"):
        return []
    kind, members = _members(subject)
    return [said_of(each, verb.without(denial, both)) for each in members] if kind == "and" and members[1:] else []


def _members(first: Word) -> tuple[Literal["and", "both", "or", "nor"], list[Word]]:
    chain = [first]
    for each in chain:
        chain += each.all("conj")
    signs = {
        word.lower for each in chain for word in each.children if word.dep in ("cc", "preconj") or word.lower in PAIRING
    }
    if not signs & COORDINATORS or ("or" in signs and signs & {"and", "but"}):
        return "and", [first]
    joining = [
        word
        for each in chain
        for word in each.children
        if word.dep in ("cc", "preconj", "conj", "punct") or word.lower in PAIRING
    ]
    is_denied = "nor" in signs and "neither" in signs
    kind: Literal["and", "both", "or", "nor"] = "nor" if is_denied else "or" if signs & {"or", "nor"} else "and"
    members = [each.with_children(c for c in each.children if c not in joining) for each in chain]
    return "both" if kind == "and" and "both" in signs else kind, members


def _spreads(phrase: Word, members: list[Word], verb: Word) -> bool:
    is_mixed = any(each.first("neg") or determiner(each) == "no" for each in members)
    is_one_thing = phrase.dep in (*SUBJECTS, "pobj") or verb.saying("together") or phrase.quantity
    return is_mixed or not is_one_thing


def _with_member(verb: Word, phrase: Word, member: Word) -> Word:
    """In "but not pasta", the denial goes to the verb."""
    denial = member.first("neg")
    article = phrase.saying("no") if member.is_noun and not member.first("det", "poss") and member != phrase else None
    member = member.without(denial).with_children([*member.without(denial).children, *filter(None, [article])])
    if (
        member.is_verb
        and not phrase.is_verb
        and member.tag in ("VBZ", "VBP", "VBD", "VB")
        and (subject := verb.first(*SUBJECTS))
    ):
        return said_of(subject, member)
    start = phrase.subtree()[0].place
    clause = swapped(verb, phrase, moved(member, start))
    return clause.with_children([*clause.children, replace(denial, place=verb.place - 0.1)]) if denial else clause
