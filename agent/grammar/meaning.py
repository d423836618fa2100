"""What one sentence means: its entities, what is said of them, and the scope of each "not", "or" and "if"."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cache
from typing import Any, Literal, TypeVar, cast

from ..english.inflection import dictionary_forms
from ..english.lexicon import word_class
from ..english.modifiers import Effect
from ..english.quantities import Quantity
from ..logic.frames import OBJECT, SUBJECT, Direction, Part

Place = tuple[float, ...]  # the sentence, then the word; a copy made for an ellipsis has more
AWAY, AT = "away", "at a level"  # the roles of a distance, and of a speed or temperature
Tense = Literal["past", "present", "future"]


class Quantifier(Enum):
    NO = auto()
    EVERY = auto()
    ANY = auto()
    FEW = auto()
    VAGUE = auto()  # most, many, several
    SOME = auto()
    THE = auto()
    NUMBER = auto()
    BARE = auto()


class Form(Enum):
    NOUN = auto()
    NAME = auto()
    PRONOUN = auto()
    GAP = auto()  # "who" in a relative clause, or a subject that is left out
    ACTIVITY = auto()  # "eating raw fish"


@dataclass(frozen=True)
class Time:
    tense: Tense = "present"
    is_perfect: bool = False
    is_ongoing: bool = False
    is_contracted: bool = field(default=False, compare=False)  # "it's closed" may be "it has closed"


@dataclass(frozen=True)
class Modifier:
    """A word or phrase that becomes part of a predicate."""

    key: str
    text: str
    effect: Effect
    kind: Literal["adjective", "noun", "adverb", "time", "phrase"] = "phrase"
    is_before: bool = False
    degree: tuple["Modifier", ...] = ()  # "very"
    pronouns: tuple["Entity", ...] = ()


@dataclass(frozen=True)
class Count:
    """How many. A phrase such as "most" or "a crowd" has no bounds."""

    text: str
    least: int | None = None
    most: int | None = None
    is_bounded: bool = False  # by "at least" or the like
    direction: Direction = Direction.UP
    quantity: Quantity | None = None
    whole: int | None = None  # 50, in "36 of the 50"


@dataclass(frozen=True)
class Entity:
    place: Place
    form: Form
    lemma: str
    word: str  # the head, as written
    text: str = ""  # the whole phrase
    quantifier: Quantifier = Quantifier.BARE
    article: str = ""
    count: Count | None = None
    is_plural: bool = False
    category: str = ""  # the parser's guess: PERSON, GPE, …
    narrowed_by: frozenset[str] = frozenset()  # the content words of its modifiers
    modifiers: tuple[Modifier, ...] = ()
    owner: "Meaning | None" = None
    is_possessed: bool = False  # "Al's dog", unlike "a dog of Al's"
    properties: tuple["Meaning", ...] = ()  # relative clauses, prepositions and appositions
    exceptions: tuple["Meaning", ...] = ()  # what is true of those left out
    is_only: bool = False  # "only otters"
    is_unique: bool = False  # "the only otter"
    is_elided: bool = False  # "a red one", "mine", "some of them"
    gap_for: Place | None = None
    quantity: Quantity | None = None  # how much or how many of it, or when: "2 kg of flour", "$30", "noon"

    @property
    def lower(self) -> str:
        return self.word.lower()

    @property
    def sentence(self) -> float:
        return self.place[0]

    def is_a(self, name: str) -> bool:
        return self.lemma in word_class(name) or self.lower in word_class(name)

    @property
    def is_dummy(self) -> bool:
        """A noun with no content of its own."""
        return self.is_a("thing") or self.is_a("person")


@dataclass(frozen=True)
class Role:
    name: str  # subject, object or a preposition
    filler: "Meaning"
    marker: str = ""  # the word before it
    effect: Effect = Effect.NARROWING
    is_time: bool = False


@dataclass(frozen=True)
class Event:
    """A verb, an adjective or a preposition, as said of a subject."""

    place: Place
    part: Part
    lemma: str
    word: str  # as it stands after "is", or else in the infinitive
    time: Time | None = None  # None where the word is not finite
    subject_role: str = SUBJECT
    roles: tuple[Role, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    said: "Meaning | None" = None  # a clause with "that"
    governed: "Meaning | None" = None  # what "tries to" or "probably" has in its scope
    link: str = ""  # the word before that
    direction: Direction = Direction.NONE  # how it treats that
    effect: Effect = Effect.HEDGING  # of leaving this word out and keeping what it governs
    follows_be: bool = False
    quantity: Quantity | None = None  # the subject's measure: "weighs 2 kg", "is over 18"

    def role(self, name: str) -> "Meaning | None":
        return next((each.filler for each in self.roles if each.name == name), None)


@dataclass(frozen=True)
class Being:
    """“Is an otter”, or “is Pia”."""

    entity: Entity
    time: Time | None = None


@dataclass(frozen=True)
class Modal:
    place: Place
    word: str  # can, may, might, must, should, would, "able" where the deed or the ability will do, or none at all
    body: "Meaning"


@dataclass(frozen=True)
class Elided:
    """“Did too”. An earlier clause has the rest."""

    place: Place
    with_be: bool
    stand_in: Event  # its own words, which stay if nothing fits


@dataclass(frozen=True)
class Joined:
    word: Literal["and", "or"]
    parts: tuple["Meaning", ...]


@dataclass(frozen=True)
class Denied:
    body: "Meaning"


@dataclass(frozen=True)
class Clause:
    subject: "Meaning | None"
    predicate: "Meaning | None"  # None where the subject is only said to exist
    is_existential: bool = False


@dataclass(frozen=True)
class Conditional:
    condition: "Meaning"
    consequence: "Meaning"
    is_mutual: bool = False
    word: str = "if"  # or "when" or "while"


@dataclass(frozen=True)
class Relation:
    """“Because” or “after”, between two statements. It asserts neither."""

    word: str
    first: "Meaning"
    second: "Meaning"


@dataclass(frozen=True)
class Opaque:
    """Words for which there is no rule."""

    key: str
    text: str
    why: str
    pronouns: tuple[Entity, ...] = ()


Statement = Clause | Conditional | Relation | Opaque
Meaning = Entity | Event | Being | Modal | Elided | Joined | Denied | Statement
Node = Meaning | Role | Modifier
N = TypeVar("N", bound=Node)


def quality(place: Place, word: str) -> Event:
    """What an adjective says. One such as "closed" or "binding" is the verb behind it."""
    verb = next((each for each in dictionary_forms(word, "VERB") if each != word and word[-1] in "dntg"), None)
    role = OBJECT if verb and not word.endswith("ing") else SUBJECT
    return Event(
        place, Part.VERB if verb else Part.QUALITY, verb or word.lower(), word, subject_role=role, follows_be=True
    )


def joined(word: Literal["and", "or"], members: Iterable[Meaning]) -> Meaning:
    found = tuple(members)
    return found[0] if len(found) == 1 else Joined(word, found)


def denied(meaning: Meaning) -> Meaning:
    return meaning.body if isinstance(meaning, Denied) else Denied(meaning)


@cache
def _branches(kind: Any) -> list[str]:
    return [
        each.name
        for each in fields(kind)
        if any(n in str(each.type) for n in ("Meaning", "Entity", "Role", "Modifier", "Event"))
    ]


def parts(node: Node) -> Iterator[Node]:
    for name in _branches(cast(Any, type(node))):
        value = getattr(node, name)
        yield from value if isinstance(value, tuple) else [value] if value else []


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in parts(node):
        yield from walk(part)


def entities(node: Node) -> Iterator[Entity]:
    return (each for each in walk(node) if isinstance(each, Entity))


def members(meaning: Meaning | None) -> list[Meaning]:
    """What a coordination joins, or else the meaning alone."""
    if isinstance(meaning, Joined):
        return [each for part in meaning.parts for each in members(part)]
    return members(meaning.body) if isinstance(meaning, Denied) else [meaning] if meaning else []


def rewritten(node: N, change: Callable[[Any], Any]) -> N:
    """A copy with `change` applied to every node, from the leaves up."""
    changes: dict[str, Any] = {}
    for name in _branches(cast(Any, type(node))):
        value = getattr(node, name)
        changes[name] = (
            tuple(rewritten(v, change) for v in value)
            if isinstance(value, tuple)
            else value and rewritten(value, change)
        )
    changed: N = change(replace(node, **changes))
    return changed


def each_member(meaning: Meaning, change: Callable[[Any], Meaning]) -> Meaning:
    """A coordination with `change` applied to its members."""
    if isinstance(meaning, Joined):
        return Joined(meaning.word, tuple(each_member(part, change) for part in meaning.parts))
    return Denied(each_member(meaning.body, change)) if isinstance(meaning, Denied) else change(meaning)
