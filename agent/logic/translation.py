"""What every translator produces, and all later steps consume."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..english.sentences import split_sentences
from ..english.words import content_stems
from ..errors import InputError
from .formula import Atom, Formula, Func, Node
from .frames import Entry
from .glosses import as_sentence, default_gloss, to_english
from .walk import nodes

MAX_TEXT_LENGTH = 20_000
MAX_SENTENCES = 200
MAX_WORD_LENGTH = 1_000
Span = tuple[int, int]
Source = Literal["grammar", "nli", "llm", "user"]


@dataclass(frozen=True)
class Flaw:
    """A way in which a formula may differ from its sentence."""

    sentence: int  # counted from 0, the conclusion last
    message: str
    stronger: bool = True  # the formula may say more than the sentence
    weaker: bool = True  # it may say less
    is_beyond_logic: bool = False  # it lies in time or arithmetic, and so in any formula for the sentence
    limit: int | None = None  # the premise that may limit the sentence, if that is the flaw
    is_a_count: bool = False  # it rests on counting words, negations or numbers, which a right formula may fail too
    is_technical: bool = False  # the message names symbols and signs, so only the model that repairs it is told
    advice: str = ""  # for the model that repairs it, and never for the user


@dataclass(frozen=True)
class Argument:
    """Self-contained sentences, with the text that they came from."""

    text: str
    premises: tuple[str, ...]
    conclusion: str
    unused: tuple[str, ...] = ()  # parts of the text that are neither
    conclusion_at: int | None = None  # how many premises come before the conclusion, if not all
    trusted: int = 0  # how many of the premises, the last ones, are the user's knowledge
    spans: tuple[Span | None, ...] = field(default=(), compare=False)  # in the text, for all but the knowledge
    is_inferred: bool = False  # nothing in the text marks the conclusion
    notes: tuple[str, ...] = ()  # on how the text was read
    doubts: tuple[Flaw, ...] = ()  # premises that the author may not stand behind
    hints: tuple[str, ...] = field(default=(), compare=False)  # for the audits: where a model may have cut it wrongly
    drawn: tuple[tuple[str, Span], ...] = ()  # what else the author infers, which is therefore no premise
    resolved: tuple[tuple[int, str], ...] = ()  # sentences by their index, with a referent in place of a pronoun

    @property
    def spoken_order(self) -> list[int]:
        """The indexes of `sentences`, in the order of the text."""
        order = list(range(len(self.premises)))
        order.insert(len(order) if self.conclusion_at is None else self.conclusion_at, len(order))
        return order

    @property
    def to_parse(self) -> list[tuple[int, str]]:
        """Each sentence with the index of its claim, in the order of the text."""
        texts = dict(enumerate(self.sentences)) | dict(self.resolved)
        return [(index, text) for index in self.spoken_order for text in split_sentences(texts[index]) or ["."]]

    def label(self, index: int) -> str:
        is_knowledge = len(self.premises) - self.trusted <= index < len(self.premises)
        return f"“{self.premises[index]}”" if is_knowledge else sentence_label(index, len(self.sentences))

    @property
    def unrelated_knowledge(self) -> frozenset[int]:
        """The trusted sentences that no chain of words ties to what the conclusion says of its subject."""
        first = len(self.premises) - self.trusted
        known = {at: set(content_stems(each)) for at, each in enumerate(self.premises) if at >= first}
        told = {stem for each in self.premises[:first] for stem in content_stems(each)}
        usual = {
            stem
            for stem, times in Counter(s for each in known.values() for s in each).items()
            if times > max(2, self.trusted / 2)
        }
        said = set(content_stems(self.conclusion))
        sought = said - told - usual or said
        while related := [at for at, stems in known.items() if stems & sought]:
            sought |= set().union(*map(known.pop, related)) - told - usual
        return frozenset(known)

    @property
    def sentences(self) -> list[str]:
        return [*self.premises, self.conclusion]


@dataclass(frozen=True)
class NoArgument:
    reason: str
    claim: str | None = None  # what the text asserts, if anything
    span: Span | None = None  # of that claim


@dataclass(frozen=True)
class Symbol:
    gloss: str  # "{0} loves {1}"
    words: tuple[str, ...] = ()  # the words of the text that it stands for
    entry: Entry | None = field(default=None, compare=False)  # what a predicate of the grammar's is made of


@dataclass(frozen=True)
class Rule:
    """Background knowledge: a formula that holds by the meaning of its words."""

    formula: Formula
    source: Source
    rests_on: tuple[int, ...] = ()  # the premises that its judge is shown, which a proof with it therefore uses


@dataclass(frozen=True)
class Translation:
    argument: Argument
    formulas: tuple[Formula, ...]  # one for each sentence, the conclusion last
    vocabulary: Mapping[str, Symbol] = field(default_factory=dict)
    flaws: tuple[Flaw, ...] = ()
    postulates: tuple[Formula, ...] = ()  # what the grammar guarantees: who runs fast, runs
    likely: tuple[Formula, ...] = ()  # what it cannot guarantee, though the author may mean it
    limits: frozenset[int] = frozenset()  # the premises that were attached, as exceptions, to the rule before them
    notes: tuple[str, ...] = ()  # for the reader of any verdict that rests on it
    is_exact: bool = False  # it is all numbers, so no word meaning is sought
    is_by_grammar: bool = False

    @property
    def premises(self) -> tuple[Formula, ...]:
        return self.formulas[:-1]

    @property
    def conclusion(self) -> Formula:
        return self.formulas[-1]

    @property
    def glosses(self) -> dict[str, str]:
        return {name: symbol.gloss for name, symbol in self.vocabulary.items()}

    def warnings(self, sentence: int) -> list[str]:
        return [flaw.message for flaw in self.flaws if flaw.sentence == sentence]

    def entry(self, name: str) -> Entry | None:
        return self.vocabulary[name].entry if name in self.vocabulary else None

    def gloss(self, symbol: Atom | Func) -> str:
        return self.vocabulary[symbol.name].gloss if symbol.name in self.vocabulary else default_gloss(symbol)

    def reading(self, formula: Formula) -> str:
        return as_sentence(to_english(formula, self.glosses))


def require_text(text: str, what: str) -> None:
    if re.search("[\0\ud800-\udfff]", text):
        raise InputError(f"{what} holds bytes that are not text. Save it as UTF-8.")
    if re.search(rf"(?<![^\W\d])[^\W\d]{{{MAX_WORD_LENGTH + 1}}}", text):
        raise InputError(f"{what} has a word of more than {MAX_WORD_LENGTH:,} letters.")


def uses(formulas: Iterable[Node]) -> dict[str, Atom | Func]:
    """One use of each symbol."""
    return {node.name: node for f in formulas for node in nodes(f) if isinstance(node, Atom | Func)}


def gloss_phrase(gloss: str) -> str:
    """A gloss without its argument slots."""
    return " ".join(re.sub(r"\{\d+\}", " ", gloss).split())


def sentence_label(index: int, count: int) -> str:
    return "the conclusion" if index == count - 1 else f"premise {index + 1}"
