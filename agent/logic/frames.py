"""What a predicate of the grammar's is made of. Later steps read this, and never its gloss."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ..english.modifiers import Effect
from .formula import Atom, Exists, ForAll, Formula, Implies, Var, bind
from .walk import canonical

SUBJECT, OBJECT = "subject", "object"
HEAD = ""  # among the effects: that of dropping the head and keeping what is in its scope


class Part(Enum):
    """Of speech."""

    NOUN = auto()
    VERB = auto()
    QUALITY = auto()
    PLACE = auto()  # a preposition after "is"
    OPERATOR = auto()  # an adverb, modal or quantifier with a formula in its scope
    OTHER = auto()


class Direction(Enum):
    """What follows when the formula in a word's scope gives way to another."""

    UP = auto()  # a weaker one: who tries to run fast tries to run
    DOWN = auto()  # a stronger one: who seldom runs seldom runs fast
    NONE = auto()


@dataclass(frozen=True)
class Frame:
    """Two phrases with the same frame are one predicate. Voice and number are no part of it."""

    part: Part
    head: str
    roles: frozenset[str]
    modifiers: frozenset[str] = frozenset()
    modal: str = ""
    time: str = ""  # only where the argument contrasts times
    content: Formula | None = None  # in the head's scope, with a variable for each role that it speaks of


@dataclass(frozen=True)
class Entry:
    """A predicate with its frame, and what the argument's uses of it allow."""

    name: str
    frame: Frame
    order: tuple[str, ...]  # of the roles among its arguments
    effects: Mapping[str, Effect] = field(default_factory=dict)  # of dropping each role or modifier, or the head
    direction: Direction = Direction.NONE
    is_only_denied: bool = False

    @property
    def atom(self) -> Atom:
        return Atom(self.name, tuple(map(Var, self.order)))

    def step_to(self, other: "Entry", turn: Mapping[str, str] | None = None) -> "Step | None":
        """The rule from this predicate to one with no more parts, if their heads meant the same.

        `turn` gives some of the roles another name.
        """
        own, theirs = self.frame, other.frame
        renamed = {(turn or {}).get(role, role): role for role in self.order}
        agent = theirs.roles - renamed.keys()  # What was sold was sold by someone.
        is_open = agent <= {SUBJECT} and (not agent or OBJECT in theirs.roles) and len(renamed) == len(self.order)
        is_alike = (own.time, own.content) == (theirs.time, theirs.content) and theirs.modal in (
            own.modal,
            own.modal or "can",
        )
        if not (is_open and is_alike and theirs.modifiers <= own.modifiers) or (own.roles and not theirs.roles):
            return None
        lost = [role for name, role in renamed.items() if name not in theirs.roles]
        effects = [self.effects.get(each, Effect.NARROWING) for each in (*lost, *own.modifiers - theirs.modifiers)]
        if other.is_only_denied:
            effects = [each for each in effects if each not in (Effect.SETTING, Effect.LIMITING)]
        then = Atom(other.name, tuple(Var(renamed.get(role, "someone")) for role in other.order))
        rule = Implies(self.atom, bind(Exists, [Var("someone")] * len(agent), then))
        return Step(closed(rule, self), max(effects, default=Effect.ABSOLUTE))


@dataclass(frozen=True)
class Step:
    """A rule between predicates, with the worst effect among what it leaves out."""

    formula: Formula
    effect: Effect

    @property
    def is_charitable(self) -> bool:
        """May it be what the author meant, though no proof can rest on it?"""
        return self.effect in (Effect.SETTING, Effect.UNKNOWN)


def is_inner(role: str) -> bool:
    """Is it the role of something that only the formula in the scope speaks of?"""
    return role.startswith("thing")


def closed(rule: Formula, entry: Entry) -> Formula:
    return canonical(bind(ForAll, map(Var, entry.order), rule))
