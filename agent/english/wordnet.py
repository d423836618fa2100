"""WordNet 3.0 (Princeton University), from the extract that `scripts/wordnet.py` makes. The file has its licence."""

import lzma
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

PartOfSpeech = Literal["n", "v", "a", "r"]

_TOPICS = """
quality relational adverb top act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state substance time
body change cognition communication competition consumption contact creation emotion motion perception possession
social stative weather participle
""".split()  # noqa: SIM905
_RARE = 8  # A sense is rare if another was seen this many times as often.
_UNCOUNTED = 3  # How many senses count as common where none was seen.


class Pointer(StrEnum):
    KIND_OF = "@"
    INSTANCE_OF = "i"
    SIMILAR_TO = "&"  # the adjective at the head of its cluster
    OPPOSITE = "!"
    ATTRIBUTE = "="
    DERIVED = "+"
    PERTAINS_TO = "p"
    PARTICIPLE_OF = "<"
    ENTAILS = "*"


@cache
def _tables() -> tuple[list[str], list[str]]:
    text = lzma.decompress(files(__package__).joinpath("wordnet.xz").read_bytes()).decode()
    _, meanings, index = text.split("\n\n")
    return meanings.split("\n"), index.split("\n")


@dataclass(frozen=True, slots=True)
class Sense:
    number: int

    def _field(self, place: int) -> str:
        return _tables()[0][self.number].split("\t")[place]

    @property
    def topic(self) -> str:
        return _TOPICS[int(self._field(0))]

    @property
    def part_of_speech(self) -> PartOfSpeech:
        code = int(self._field(0))
        return "r" if code == 2 else "n" if 3 <= code <= 28 else "v" if 29 <= code <= 43 else "a"

    @property
    def names(self) -> list[str]:
        return [name.replace("_", " ") for name in self._field(1).split()]

    @property
    def tells_a_manner(self) -> bool:
        """Is it an adverb that is defined as "in a … manner"?"""
        return bool(self._field(3))

    def follow(self, *pointers: Pointer) -> list["Sense"]:
        return [Sense(int(link[1:])) for link in self._field(2).split() if link[0] in pointers]

    @property
    def kinds(self) -> frozenset["Sense"]:
        """Itself, and all that it is a kind of."""
        return _kinds(self)


@lru_cache(maxsize=20_000)
def _kinds(sense: Sense) -> frozenset[Sense]:
    found, pending = {sense}, [sense]
    while pending:
        wider = set(pending.pop().follow(Pointer.KIND_OF, Pointer.INSTANCE_OF)) - found
        found |= wider
        pending += wider
    return frozenset(found)


@lru_cache(maxsize=20_000)
def _counted(word: str, part: PartOfSpeech) -> tuple[tuple[Sense, int], ...]:
    index, key = _tables()[1], f"{word.lower().replace(' ', '_')} {part}\t"
    line = index[min(bisect_left(index, key), len(index) - 1)]
    entries = (each.split(":") for each in line[len(key) :].split()) if line.startswith(key) else ()
    return tuple((Sense(int(number)), int(count)) for number, count in entries)


def senses(word: str, part: PartOfSpeech) -> list[Sense]:
    """Of a word in its dictionary form, the commonest first."""
    return [sense for sense, _ in _counted(word, part)]


def common_senses(word: str, part: PartOfSpeech) -> list[Sense]:
    counted = _counted(word, part)
    most = counted[0][1] if counted else 0
    return [
        sense
        for rank, (sense, count) in enumerate(counted)
        if (count or rank < _UNCOUNTED) and (count + 1) * _RARE > most
    ]


def named(name: str) -> Sense:
    """The sense that the lexicon writes as "toy.n.1"."""
    word, part, rank = name.split(".")
    return senses(word, part)[int(rank) - 1]  # type: ignore[arg-type]
