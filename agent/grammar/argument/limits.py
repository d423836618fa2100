"""Sentences that take back a part of the rule before them: "That does not apply to goalkeepers"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...english.lexicon import word_class
from ...logic.frames import OBJECT, Part
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Entity,
    Event,
    Form,
    Meaning,
    Modal,
    Opaque,
    Quantifier,
    Role,
    entities,
    joined,
    members,
    rewritten,
    walk,
)
from .survey import Survey, gist, head_of, is_general

_REACH = 3  # sentences


@dataclass(frozen=True)
class _Limit:
    excepted: tuple[Meaning, ...] = ()  # what is true of those whom the rule leaves out
    condition: Meaning | None = None  # without which it does not hold
    says_more: bool = False  # than that it limits the rule


@dataclass(frozen=True)
class Limited:
    meanings: list[Meaning | None]  # None for a sentence that has become part of a rule
    attached: dict[int, int]  # each limiting sentence with its rule
    unclear: dict[int, int]  # each rule with a sentence that may limit it, but was not understood


def limited(meanings: Sequence[Meaning], conclusion: int | None) -> Limited:
    done = Limited(list(meanings), {}, {})
    for at, meaning in enumerate(meanings):
        rules = [
            n
            for n in range(max(at - _REACH, 0), at)
            if n != conclusion and n not in done.attached and _is_a_rule(meanings[n])
        ]
        if at != conclusion and not rules and at and at - 1 != conclusion and _limit(meaning):
            rules = [at - 1] * (at - 1 not in done.attached)  # It shows that the sentence before was meant as a rule.
        if at == conclusion or not rules:
            continue
        limit, rule = _limit(meaning), done.meanings[rules[-1]]
        if limit and rule and (narrower := _narrowed(rule, limit)) and not _is_defined_before(meaning, meanings[:at]):
            done.meanings[rules[-1]], done.attached[at] = narrower, rules[-1]
            done.meanings[at] = meaning if limit.says_more else None
        elif not _is_defined_before(meaning, meanings[:at]):
            done.unclear.update((n, at) for n in rules if limit or _may_limit(meaning, meanings[n]))
    return done


def _is_a_rule(meaning: Meaning) -> bool:
    return (
        bool(Survey([meaning]).rules)
        or any(is_general(each) for each in entities(meaning))
        or any(isinstance(n, Modal) for n in walk(meaning))
    )


def _is_defined_before(meaning: Meaning, earlier: Sequence[Meaning]) -> bool:
    """Where a rule says who is exempt, a later "is exempt" is a plain claim."""
    head = head_of(meaning)
    return head is not None and gist(head) in Survey(earlier).uses_of and gist(head) not in ("apply", "be", "exception")


def _means_the_rule(meaning: Meaning | None) -> bool:
    if not isinstance(meaning, Entity):
        return False
    return (meaning.form is Form.PRONOUN and meaning.lower in ("this", "that", "it")) or (
        meaning.is_a("provision") and meaning.quantifier is Quantifier.THE
    )


def _beings(meaning: Meaning | None) -> tuple[Meaning, ...]:
    nouns = (each for each in members(meaning) if isinstance(each, Entity))
    return tuple(
        Being(
            replace(each, quantifier=Quantifier.BARE)
            if each.is_plural or each.lower == "those" or is_general(each)
            else each
        )
        for each in nouns
    )


def _limit(meaning: Meaning) -> _Limit | None:
    match meaning:
        case Clause(subject, Denied(Event(roles=(role,), modifiers=()) as verb)) if _means_the_rule(
            subject
        ) and _applies(verb):
            return _Limit(_beings(role.filler))  # "That does not apply to goalkeepers."
        case Clause(subject, Event(part=Part.OPERATOR, lemma="only", governed=Event(roles=(role,)) as verb)) if (
            _means_the_rule(subject) and _applies(verb)
        ):
            return _Limit((Denied(joined("or", _beings(role.filler))),))  # "That only applies to members."
        case Clause(subject, Event(roles=(Role(filler=Entity(exceptions=excepted)),)) as verb) if (
            excepted and _means_the_rule(subject) and _applies(verb)
        ):
            return _Limit(excepted)  # "That goes for all but the atlases."
        case Clause(subject, Event(lemma="exclude" | "exempt", roles=(role,), subject_role="subject")) if (
            _means_the_rule(subject) and role.name == OBJECT
        ):
            return _Limit(_beings(role.filler))
        case Conditional(Clause(subject, Event(roles=()) as verb), condition) if _means_the_rule(subject) and _applies(
            verb
        ):
            return _Limit(condition=condition)  # "That applies only if it is dry."
        case Conditional(condition, Clause(subject, Denied(Event(roles=()) as verb))) if _means_the_rule(
            subject
        ) and _applies(verb):
            return _Limit(condition=Denied(condition))
        case Clause(Entity(lemma="exception"), others) if others and all(isinstance(m, Being) for m in members(others)):
            return _Limit(_beings(joined("and", [each.entity for each in members(others) if isinstance(each, Being)])))
        case Clause(subject, Being(those)) if any(_exempts(each) for each in walk(those)) and _is_a_class(subject):
            return _Limit(
                _beings(rewritten(subject, _not_only)) if subject else ()
            )  # "The only ones exempt are the cooks."
        case Clause(subject, Event() as verb) if _exempts(verb) and verb.follows_be and _is_a_class(subject):
            is_from_the_rule = all(_means_the_rule(each.filler) for each in verb.roles)
            return _Limit(_beings(subject), says_more=True) if is_from_the_rule and not verb.modifiers else None
    return None


def _not_only(node: Any) -> Any:
    return replace(node, is_only=False) if isinstance(node, Entity) else node


def _is_a_class(subject: Meaning | None) -> bool:
    kinds = (Quantifier.BARE, Quantifier.THE, Quantifier.EVERY, Quantifier.ANY)
    return all(
        isinstance(each, Entity) and each.quantifier in kinds and each.form is not Form.PRONOUN
        for each in members(subject)
    )


def _applies(verb: Event) -> bool:
    return verb.lemma in word_class("applying") or verb.lemma in ("true", "valid")


def _exempts(node: object) -> bool:
    words = [node.lemma] if isinstance(node, Entity | Event) else getattr(node, "key", "").split()
    return not word_class("exempting").isdisjoint(words)


def _narrowed(rule: Meaning, limit: _Limit) -> Meaning | None:
    if limit.condition:
        return Conditional(limit.condition, rule)
    hosts = [
        m.entity
        for m in Survey([rule]).mentions
        if is_general(m.entity) or (m.at.function == "subject" and m.entity.is_plural and m.entity.form is Form.NOUN)
    ]
    if len(hosts) != 1 or not limit.excepted:  # With two, it is not clear which one it narrows.
        return None
    (host,) = hosts
    narrower = replace(host, exceptions=(*host.exceptions, *limit.excepted))
    return rewritten(rule, lambda node: narrower if isinstance(node, Entity) and node.place == host.place else node)


def _may_limit(meaning: Meaning, rule: Meaning) -> bool:
    """It exempts someone, speaks of the rule itself, or has words of the rule in a part that was not understood."""
    if any(map(_exempts, walk(meaning))):
        return not (
            isinstance(meaning, Clause) and isinstance(meaning.predicate, Denied) and _exempts(meaning.predicate.body)
        )
    own = set(_words(rule))
    for node in walk(meaning):
        if isinstance(node, Opaque) and (
            own.intersection(node.key.split())
            or {"not", "only", "except", "unless", "but"}.intersection(node.key.split())
        ):
            return True
        if (
            isinstance(node, Entity)
            and node.is_a("provision")
            and node.quantifier is Quantifier.THE
            and node.lemma not in own
        ):
            return True
        head = head_of(node) if isinstance(node, Clause) and _means_the_rule(node.subject) else None
        if isinstance(head, Event) and _applies(head) and head.lemma not in own and not _only_confirms(meaning):
            return True
    return False


def _only_confirms(meaning: Meaning) -> bool:
    """“That includes the risotto.”"""
    is_plain = (
        isinstance(meaning, Clause) and isinstance(meaning.predicate, Event) and len(meaning.predicate.roles) == 1
    )
    return (
        is_plain
        and not any(each.is_only or each.exceptions for each in entities(meaning))
        and not any(isinstance(n, Denied) or getattr(n, "governed", None) for n in walk(meaning))
    )


def _words(meaning: Meaning) -> Iterator[str]:
    return (
        each.lemma
        for each in walk(meaning)
        if isinstance(each, Entity | Event) and each.lemma not in word_class("function")
    )
