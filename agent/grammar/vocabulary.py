"""One vocabulary for the whole argument, and what its symbols mean for each other."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..english.words import EMOJI
from ..logic.formula import Atom, Exists, ForAll, Formula, Func, Implies, Term, Var, bind
from ..logic.translation import Symbol
from ..logic.walk import canonical

SUBJECT, OBJECT = "subject", "object"
_MAX_NAME_WORDS = 7


@dataclass(frozen=True)
class Frame:
    """What a predicate means. Tense, voice and number are no part of it."""

    is_verb: bool
    core: tuple[str, ...]
    roles: frozenset[str]  # subject, object and prepositions
    extras: frozenset[str] = frozenset()  # modifiers that can be left out: who runs quickly, runs

    def implies(self, other: "Frame") -> bool:
        same_core = self.is_verb == other.is_verb and other.core in (self.core, ("can", *self.core))
        return same_core and self != other and other.extras <= self.extras and other.roles <= self.roles | {SUBJECT}


@dataclass(frozen=True)
class Role:
    """An argument's place in a phrase."""

    name: str


Phrase = Sequence[str | Role]


class Vocabulary:
    def __init__(self) -> None:
        self.symbols: dict[str, Symbol] = {}
        self._names: dict[Hashable, str] = {}
        self._roles: dict[Frame, list[str]] = {}

    def atom(self, frame: Frame, phrase: Phrase, arguments: Mapping[str, Term]) -> Atom:
        """The first phrase seen for a frame gives its name, its gloss and the order of its arguments."""
        roles = self._roles.setdefault(frame, [part.name for part in phrase if isinstance(part, Role)])
        if frame not in self._names:
            gloss = " ".join(
                f"{{{roles.index(p.name)}}}" if isinstance(p, Role) else re.sub("[{}]", "", p) for p in phrase
            )
            words = " ".join(part for part in phrase if isinstance(part, str))
            self._add(frame, _camel(re.sub(r"^(?:it )?is (?:an? (?=\S))?|^it ", "", words)), gloss)
        return Atom(self._names[frame], tuple(arguments[role] for role in roles))

    def constant(self, key: Hashable, gloss: str) -> Func:
        if (Func, key) not in self._names:
            name = _camel(re.sub(r"(?i)^(?:the|this|that|these|those) |'s\b", "", gloss))
            name = name[0].lower() + name[1:] if not name.isupper() else name.lower()
            self._add(
                (Func, key),
                f"item{name.upper()}" if re.fullmatch(r"[xyz]\d?", name) else name,
                re.sub("[{}]", "", gloss),
            )
        return Func(self._names[Func, key])

    def postulates(self, used: set[str]) -> Iterator[Formula]:
        """What follows from leaving out a modifier: who sells it to Al, sells it."""
        frames = [frame for frame in self._roles if self._names[frame] in used]
        for fuller in frames:
            for plainer in filter(fuller.implies, frames):
                given, then = (Atom(self._names[f], tuple(map(Var, self._roles[f]))) for f in (fuller, plainer))
                agent = [Var(SUBJECT)] if SUBJECT in plainer.roles - fuller.roles else []
                if not agent or OBJECT in plainer.roles & fuller.roles:
                    yield canonical(
                        bind(ForAll, map(Var, self._roles[fuller]), Implies(given, bind(Exists, agent, then)))
                    )

    def _add(self, key: Hashable, name: str, gloss: str) -> None:
        candidates = (f"{name}{number if number > 1 else ''}" for number in range(1, len(self.symbols) + 2))
        self._names[key] = next(each for each in candidates if each not in self.symbols)
        self.symbols[self._names[key]] = Symbol(gloss)


def _camel(phrase: str) -> str:
    phrase = re.sub(EMOJI, lambda sign: f" {unicodedata.name(sign[0][0], '').lower()} ", phrase)
    words = re.findall(r"[^\W_]+", re.sub(r"(?<!\w)[-−](?=\d)", "minus ", phrase))[:_MAX_NAME_WORDS]
    return "".join(word[0].upper() + word[1:] for word in words) or "Item"
