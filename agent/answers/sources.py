"""The question and the context as sentences, and the few of them that bear on a claim."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log

from ..discourse.claim import Claim
from ..discourse.document import read_document
from ..discourse.text import Text
from ..english.lexicon import pattern
from ..english.words import content_stems
from ..errors import InputError
from ..judges.encoders import embeddings
from ..logic.glosses import as_sentence
from ..logic.translation import MAX_TEXT_LENGTH, require_text
from ..policies.forms import in_second_person
from ..result import Origin, Source

Context = str | Sequence[str]
MAX_CONTEXT_LENGTH = 200_000
_SHORTLIST = 16  # sentences that share the rarest words with a claim. Only those are compared by meaning.
_LONGEST = 800  # characters of a sentence that the judge is shown


@dataclass(frozen=True, eq=False)
class Premise:
    text: str  # as the judge and the clause reader get it
    source: Source
    heading: str = ""
    paragraph: int = 0
    doubt: str = ""  # why its author may not stand behind it

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(f"{self.heading} {self.text}"))

    @cached_property
    def states_a_rule(self) -> bool:
        """Or an order, from which others follow."""
        return Claim(self.text, (0, 0)).states_a_rule or bool(re.search(pattern("order"), self.text))

    def is_beside(self, other: "Premise") -> bool:
        """Is it in the same section of the same passage?"""
        return (self.source.passage, self.heading) == (other.source.passage, other.heading)


@dataclass(frozen=True)
class Sources:
    question: str = ""  # as it was written
    facts: Sequence[Premise] = ()  # what it states, with "you" for its "I"
    asked: Sequence[Premise] = ()  # its sentences that ask, likewise
    passages: Sequence[Premise] = ()

    @classmethod
    def of(cls, question: str | None, context: Context | None, knowledge: Sequence[str] = ()) -> "Sources":
        """Raises InputError."""
        texts = _passages(question, context)
        facts, asked = _read_question(question or "")
        passages = [each for at, text in enumerate(texts) for each in _read_passage(text, at)]
        trusted = [Premise(each, Source(origin="knowledge", text=each)) for each in knowledge]
        return cls(question or "", facts, asked, [*passages, *trusted])

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, premise in enumerate(self.passages):
            for stem in premise.stems:
                places.setdefault(stem, []).append(at)
        return places

    @cached_property
    def places(self) -> dict[Premise, int]:
        return {each: at for at, each in enumerate(self.passages)}

    def near(self, claim: str, count: int) -> list[Premise]:
        """Of the context, the nearest first."""
        shortlist, query = list(self.passages), " ".join([*(each.text for each in self.asked[-1:]), claim])
        if len(shortlist) > _SHORTLIST:
            weights = Counter[int]()
            for stem in content_stems(f"{query} {claim}"):
                places = self._by_stem.get(stem, [])
                weights.update({at: round(100 * log(1 + len(shortlist) / len(places))) for at in places})
            shortlist = [self.passages[at] for at, _ in weights.most_common(_SHORTLIST)]
        return nearest(shortlist, claim, query)[:count]

    def around(self, premise: Premise, reach: int) -> list[Premise]:
        """With the sentences beside it in its section, in their order."""
        at = self.places[premise]
        return [each for each in self.passages[max(at - reach, 0) : at + reach + 1] if each.is_beside(premise)]


def nearest(premises: Sequence[Premise], *queries: str) -> list[Premise]:
    if len(premises) < 2:
        return list(premises)
    vectors = embeddings([*queries, *(f"{each.heading} {each.text}".strip() for each in premises)])
    nearness = vectors[len(queries) :] @ vectors[: len(queries)].sum(axis=0)
    return [premises[at] for at in (-nearness).argsort(kind="stable")]


def _passages(question: object, context: object) -> list[str]:
    texts = [] if context is None else [context] if isinstance(context, str) else context
    if not isinstance(question or "", str):
        raise InputError("The question must be a string.")
    if not isinstance(texts, list | tuple) or not all(isinstance(each, str) for each in texts):
        raise InputError("The context must be a text, or a list of strings.")
    for name, text, limit in (
        ("The question", str(question or ""), MAX_TEXT_LENGTH),
        ("The context", "".join(texts), MAX_CONTEXT_LENGTH),
    ):
        if len(text) > limit:
            raise InputError(f"{name} has {len(text):,} characters, and the limit is {limit:,}.")
        require_text(text, name)
    return list(texts)


def _read_question(question: str) -> tuple[list[Premise], list[Premise]]:
    """What a sentence supposes before it asks is a fact too: "If I have 3 pens, how many are left?"."""
    facts, asked = [], []
    for sentence in read_document(question).sentences:
        source, text = _source(question, sentence.text, "question"), sentence.text.value
        is_asked = text.endswith("?") or re.match(r"(?i)(?:can|do|does|is|am|will|should) (?:i|my|it|we)\b", text)
        two = re.fullmatch(r"(?i)(?:if|given that) (.+), (?:then )?([^,]+\?)", text)
        if is_asked:
            asked.append(Premise(in_second_person(two[2] if two else text), source))
        if two or not is_asked:
            fact = in_second_person(as_sentence(two[1]) if two else text, keeps_you=True)
            facts.append(Premise(fact, source, doubt=_doubt(text, sentence.doubt)))
    return facts, asked


@lru_cache(maxsize=64)
def _read_passage(passage: str, number: int) -> list[Premise]:
    document = read_document(passage)
    pieces = [(each.text, each.text.value, each.paragraph, each.doubt) for each in document.sentences]
    pieces += [(row, words, 0, "") for table in document.unread for row, words in _rows(table)]
    headings, heading, found = sorted(document.headings, key=lambda each: each.span, reverse=True), "", []
    for text, words, paragraph, doubt in sorted(pieces, key=lambda each: each[0].span):
        while headings and headings[-1].span < text.span:
            heading = headings.pop().value
        source = _source(passage, text, "context", number)
        found += [Premise(words, source, heading, paragraph, _doubt(words, doubt))] * (not words.endswith("?"))
    return found


def _doubt(sentence: str, known: str) -> str:
    return known or "it is too long" * (len(sentence) > _LONGEST)


def _rows(table: Text) -> Iterator[tuple[Text, str]]:
    """Each row of a table, with the name of its column before each cell."""
    lines = [each for line in table.split("\n") if "|" in line.value and re.search(r"\w", (each := line.strip()).value)]
    cells = [[cell.strip(" *_`") for cell in each.value.strip("|").split("|")] for each in lines]
    for line, row in zip(lines[1:], cells[1:], strict=True):
        yield line, f"{'; '.join(f'{name}: {cell}' for name, cell in zip(cells[0], row, strict=False) if cell)}."


def _source(whole: str, part: Text, origin: Origin, passage: int | None = None) -> Source:
    start, end = part.span
    return Source(origin=origin, passage=passage, text=whole[start:end], start=start, end=end)
