"""Every entity and predicate of an argument, with where it stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...logic.frames import OBJECT, Direction, Part
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Entity,
    Event,
    Form,
    Joined,
    Meaning,
    Modal,
    Node,
    Place,
    Quantifier,
    Time,
    members,
    parts,
)

Function = Literal["subject", "object", "oblique", "owner", "attribute", "existent", "inner"]
Predicate = Event | Being


@dataclass(frozen=True)
class Position:
    sentence: int
    function: Function = "inner"
    subject: Entity | None = None  # of the clause
    predicate: Predicate | None = None  # that the entity is an argument of
    hosts: tuple[Entity, ...] = ()  # the noun phrases around it, the innermost last
    partners: tuple[Entity, ...] = ()  # all that "and" joins, where it joins this
    modal: str = ""
    in_rule: bool = False
    in_conditional: bool = False
    in_choice: bool = False  # under an "or"
    is_condition: bool = False
    is_denied: bool = False
    is_negative: bool = False  # it is the subject of a denial
    is_embedded: bool = False  # in what is said, wanted or hedged


@dataclass(frozen=True)
class Mention:
    entity: Entity
    at: Position


@dataclass(frozen=True)
class Use:
    predicate: Predicate
    at: Position
    modal: Modal | None = None
    is_habit: bool = False  # "never eats fish"


def head_of(meaning: Meaning | None) -> Predicate | None:
    """The first verb, adjective or noun of a predicate."""
    match members(meaning)[:1]:
        case [
            Event(part=Part.OPERATOR, governed=body)
            | Modal(body=body)
            | Conditional(consequence=body)
            | Clause(predicate=body)
        ]:
            return head_of(body)
        case [Event() | Being() as found]:
            return found
    return None


def gist(predicate: Predicate) -> str:
    """The word by which two uses of a predicate are told to be the same."""
    if isinstance(predicate, Being):
        return predicate.entity.lemma
    return f"be {predicate.roles[0].name}" if predicate.part is Part.PLACE and predicate.roles else predicate.lemma


def is_general(entity: Entity, predicate: Predicate | None = None) -> bool:
    if entity.quantifier in (Quantifier.EVERY, Quantifier.ANY, Quantifier.NO) or entity.is_only:
        return entity.form is Form.NOUN and entity.article != "both"
    is_timeless = predicate is not None and predicate.time == Time()
    return entity.form is Form.NOUN and entity.quantifier is Quantifier.BARE and entity.is_plural and is_timeless


class Survey:
    def __init__(self, meanings: Sequence[Meaning | None]) -> None:
        self.mentions: list[Mention] = []
        self.uses: list[Use] = []
        for sentence, meaning in enumerate(meanings):
            if meaning:
                self._visit(meaning, Position(sentence), None)
        self.mentions.sort(key=lambda each: each.entity.place)
        self.mention_at: dict[Place, Mention] = {each.entity.place: each for each in reversed(self.mentions)}
        self.mentions_of: dict[str, list[Mention]] = defaultdict(list)
        self.uses_of: dict[str, list[Use]] = defaultdict(list)
        for mention in self.mentions:
            self.mentions_of[mention.entity.lemma].append(mention)
        for use in self.uses:
            self.uses_of[gist(use.predicate)].append(use)
        self.rules = {use.at.sentence for use in self.uses if use.at.in_rule}

    def _visit(self, node: Node, at: Position, modal: Modal | None) -> None:
        match node:
            case Clause(subject, predicate, is_existential):
                head = head_of(predicate)
                nouns = [each for each in members(subject) if isinstance(each, Entity)]
                at = replace(at, in_rule=at.in_rule or (not is_existential and any(is_general(n, head) for n in nouns)))
                outer = predicate.body if isinstance(predicate, Denied) else predicate
                word = outer.word if isinstance(outer, Modal) else "must" * isinstance(outer, Conditional)
                self._argument(
                    subject,
                    replace(
                        at,
                        function="existent" if is_existential else "subject",
                        predicate=head,
                        subject=None,
                        modal=word,
                        is_negative=outer is not predicate,
                        in_choice=at.in_choice or getattr(predicate, "word", "") == "or",
                    ),
                )
                if predicate:
                    is_denied = at.is_denied != any(each.quantifier is Quantifier.NO for each in nouns)
                    self._visit(predicate, replace(at, subject=nouns[0] if nouns else None, is_denied=is_denied), modal)
            case Event() as event:
                nouns = [each for role in event.roles for each in members(role.filler) if isinstance(each, Entity)]
                is_habit = event.time == Time() and (at.is_denied or any(map(is_general, nouns)))
                at = replace(at, in_rule=at.in_rule or (event.time == Time() and any(map(is_general, nouns))))
                self.uses.append(Use(event, at, modal, is_habit))
                for role in event.roles:
                    self._argument(
                        role.filler,
                        replace(at, function="object" if role.name == OBJECT else "oblique", predicate=event),
                    )
                for part in event.modifiers:
                    self._visit(part, replace(at, function="oblique", predicate=event), None)
                is_open = event.effect.is_safe and event.direction is Direction.UP
                for inner in filter(None, (event.said, event.governed)):
                    self._visit(
                        inner, replace(at, is_embedded=at.is_embedded or inner is event.said or not is_open), None
                    )
            case Being(entity):
                self.uses.append(Use(node, at, modal))
                self._argument(entity, replace(at, function="attribute", predicate=node))
            case Conditional(condition, consequence):
                at = replace(at, in_rule=True, in_conditional=True)
                self._visit(condition, replace(at, is_condition=True), modal)
                self._visit(consequence, at, modal)
            case Modal(_, word, body):
                self._visit(body, replace(at, modal=word), node if word else modal)
            case Denied(body):
                self._visit(body, replace(at, is_denied=not at.is_denied), modal)
            case Entity():
                self._argument(node, at)
            case Joined("or", options):
                for each in options:
                    self._visit(each, replace(at, in_choice=True), modal)
            case _:
                for below in parts(node):
                    self._visit(below, at, modal)

    def _argument(self, meaning: Meaning | None, at: Position) -> None:
        found = tuple(each for each in members(meaning) if isinstance(each, Entity))
        is_a_list = len(found) > 1 and getattr(meaning, "word", "") == "and"
        for entity in found:
            self.mentions.append(
                Mention(
                    entity,
                    replace(
                        at, partners=found * is_a_list, in_choice=at.in_choice or (len(found) > 1 and not is_a_list)
                    ),
                )
            )
            is_restriction = is_general(entity, at.predicate if at.function == "subject" else None)
            inside = replace(
                at, hosts=(*at.hosts, entity), modal="", is_denied=False, in_rule=at.in_rule or is_restriction
            )
            inside = replace(inside, is_condition=at.is_condition or is_restriction)
            self._argument(entity.owner, replace(inside, function="owner"))
            for part in (*entity.modifiers, *entity.properties, *entity.exceptions):
                self._visit(part, replace(inside, function="inner", subject=entity, predicate=None), None)
