"""One vocabulary for the whole argument."""

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...english.measures import Unit
from ...english.modifiers import Effect
from ...english.words import EMOJI
from ...logic.formula import Atom, Func, Term
from ...logic.frames import Direction, Entry, Frame
from ...logic.translation import Symbol
from ...logic.units import with_unit

_MAX_NAME_WORDS = 7


@dataclass(frozen=True)
class Slot:
    """An argument's place in a phrase."""

    role: str


Wording = Sequence[str | Slot]


@dataclass(frozen=True)
class Measure:
    """What a numeric function gives."""

    scale: str
    unit: Unit = field(default_factory=Unit)
    time: str = ""
    setting: tuple[str, ...] = ()


class Vocabulary:
    def __init__(self) -> None:
        self.entries: dict[Frame, Entry] = {}
        self.measures: dict[Measure, str] = {}
        self._glosses: dict[str, str] = {}
        self._constants: dict[Hashable, str] = {}

    @property
    def glosses(self) -> Mapping[str, str]:
        return self._glosses

    @property
    def symbols(self) -> dict[str, Symbol]:
        entries = {entry.name: entry for entry in self.entries.values()}
        return {name: Symbol(gloss, entry=entries.get(name)) for name, gloss in self._glosses.items()}

    def atom(
        self,
        frame: Frame,
        wording: Wording,
        arguments: Mapping[str, Term],
        effects: Mapping[str, Effect] | None = None,
        direction: Direction = Direction.NONE,
        *,
        is_denied: bool = False,
        name: str = "",
    ) -> Atom:
        """The first wording of a frame gives its name, its gloss and the order of its arguments.

        A part may be dropped only as far as every use allows.
        """
        if frame not in self.entries:
            order = tuple(dict.fromkeys([*(part.role for part in wording if isinstance(part, Slot)), *arguments]))
            gloss = " ".join(
                f"{{{order.index(p.role)}}}" if isinstance(p, Slot) else re.sub("[{}]", "", p) for p in wording if p
            )
            words = " ".join(part for part in wording if part and isinstance(part, str))
            name = self._add(_camel(name or re.sub(r"^(?:it )?is (?:an? (?=\S))?|^it ", "", words)), gloss)
            self.entries[frame] = Entry(name, frame, order, {}, direction, is_only_denied=True)
        entry = self.entries[frame]
        worst = {
            **entry.effects,
            **{key: max(each, entry.effects.get(key, each)) for key, each in (effects or {}).items()},
        }
        self.entries[frame] = replace(entry, effects=worst, is_only_denied=entry.is_only_denied and is_denied)
        return Atom(entry.name, tuple(arguments[role] for role in entry.order))

    def function(self, measure: Measure, arguments: Sequence[Term], setting: str = "") -> Func:
        """`setting` words the measure's own, with a slot for each further argument."""
        if measure not in self.measures:
            scale = f"{measure.time} {measure.scale}".strip()
            name = _camel(f"{scale} {re.sub(r'{.}', '', setting)}")
            gloss = f"the {scale} of {{0}} {setting}".strip() if arguments else f"the number of {scale}"
            self.measures[measure] = self._add(name[0].lower() + name[1:], with_unit(gloss, measure.unit.name))
        return Func(self.measures[measure], tuple(arguments))

    def constant(self, key: Hashable, gloss: str) -> Func:
        if key not in self._constants:
            name = _camel(re.sub(r"(?i)^(?:the|this|that|these|those) |'s\b", "", gloss))
            name = name[0].lower() + name[1:] if not name.isupper() else name.lower()
            name = f"item{name.upper()}" if re.fullmatch(r"[xyz]\d?", name) else name
            self._constants[key] = self._add(name, re.sub("[{}]", "", gloss))
        return Func(self._constants[key])

    def _add(self, name: str, gloss: str) -> str:
        candidates = (f"{name}{number if number > 1 else ''}" for number in range(1, len(self._glosses) + 2))
        free = next(each for each in candidates if each not in self._glosses)
        self._glosses[free] = gloss
        return free


def _camel(phrase: str) -> str:
    phrase = re.sub(EMOJI, lambda sign: f" {unicodedata.name(sign[0][0], '').lower()} ", phrase)
    words = re.findall(r"[^\W_]+", re.sub(r"(?<!\w)[-−](?=\d)", "minus ", phrase))[:_MAX_NAME_WORDS]
    return "".join(word[0].upper() + word[1:] for word in words) or "Item"
