"""Does each content word of a sentence reach its formula, and each symbol come from the sentence?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ...english.lexicon import word_class
from ...english.words import among, is_content, stem, words
from ...logic.formula import TRUTH_PREDICATE, Atom, Equal, Formula, Func
from ...logic.glosses import name_words
from ...logic.translation import Flaw, Translation, gloss_phrase, uses
from ...logic.walk import nodes, signed_atoms, symbols
from .numbers import measures, reckoned_words

_SPEAKERS = frozenset(["i", "me", "my", "we", "us", "our", "you", "your"])
_COPULAS = ("is", "are", "was", "were")


@dataclass(frozen=True)
class Meaning:
    """The words that a symbol answers for: those of its gloss and its source, or else of its name."""

    name: str  # empty where a gloss says what the name means
    stems: frozenset[str]
    glossed: bool

    def is_named_by(self, word: str) -> bool:
        return self.stems == {stem(word)}

    def covers(self, word: str) -> bool:
        root = stem(word)
        if word.startswith(("un", "non")) and stem(word.removeprefix("un").removeprefix("non") or word) in self.stems:
            return True
        return (
            root in self.stems
            or (len(root) > 2 and (self.name.startswith(root) or root in self.name[3:]))  # annalee covers "Lee"
            or (bool(self.name) and any(_abbreviates(root, each) for each in self.stems))
        )


def _abbreviates(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 3 and (one.startswith(other) or other.startswith(one))


def meanings(translation: Translation) -> dict[str, Meaning]:
    found = {}
    for name in uses(translation.formulas):
        symbol = translation.vocabulary.get(name)
        # A gloss outranks the name: `speaker`, glossed "I", answers for no word.
        phrases = [gloss_phrase(symbol.gloss), *symbol.words] if symbol else name_words(name)
        stems = frozenset(stem(word) for word in words(" ".join(phrases)) if is_content(word))
        found[name] = Meaning("" if symbol else "".join(words(name)), stems, glossed=bool(symbol))
    return found


def coverage_flaws(translation: Translation) -> Iterator[Flaw]:
    meaning = meanings(translation)
    sentences = [words(text, commas=True) for text in translation.argument.sentences]
    stems = [set(map(stem, sentence)) for sentence in sentences]
    used = [symbols(formula) for formula in translation.formulas]
    companions = {
        name: set.intersection(*(stems[index] for index, names in enumerate(used) if name in names)) for name in meaning
    }
    predicates = frozenset(
        name for name, use in uses(translation.formulas).items() if isinstance(use, Atom) and len(use.args) == 1
    )
    whole_text = [*words(translation.argument.text), *(word for sentence in sentences for word in sentence)]
    for index, (sentence, formula) in enumerate(zip(sentences, translation.formulas, strict=True)):
        coverage = _Coverage(
            index, sentence, formula, meaning, companions, reckoned_words(translation, index), predicates
        )
        yield from coverage.dropped_words()
        yield from coverage.invented_symbols(whole_text)
    yield from _conflated_directions(sentences, translation, meaning)


def _conflated_directions(
    sentences: list[list[str]], translation: Translation, meaning: dict[str, Meaning]
) -> Iterator[Flaw]:
    """One relation cannot stand for "flies to" here and "flies from" there."""
    found: dict[str, dict[str, int]] = {}
    for index, (sentence, formula) in enumerate(zip(sentences, translation.formulas, strict=True)):
        for word, direction in pairwise(sentence):
            if direction in ("to", "from") and is_content(word) and not {"to", "from"} <= set(sentence):
                for name, use in uses([formula]).items():
                    if isinstance(use, Atom) and len(use.args) == 2 and meaning[name].is_named_by(word):
                        found.setdefault(name, {})[direction] = index
    for name, places in found.items():
        if len(places) == 2:
            yield from (
                Flaw(index, f"{name} stands for both “to” and “from”", is_technical=True) for index in places.values()
            )


class _Coverage:
    """One sentence beside its formula.

    A symbol's companions are the words found in every sentence that uses it. It may stand for
    those too, since no two of its uses differ in them.
    """

    def __init__(
        self,
        index: int,
        sentence: list[str],
        formula: Formula,
        meaning: dict[str, Meaning],
        companions: dict[str, set[str]],
        reckoned: frozenset[str],
        predicates: frozenset[str],
    ) -> None:
        self._predicates = predicates
        self._index, self._sentence, self._meaning, self._companions = index, sentence, meaning, companions
        self._uses, self._measures = uses([formula]), measures(formula) if reckoned else set()
        self._owners = [[n for n in self._uses if is_content(w) and meaning[n].covers(w)] for w in sentence]
        counts = any(isinstance(node, Equal) for node in nodes(formula))
        logical = word_class("negation") | (word_class("counting") if counts else frozenset())
        logical |= reckoned
        self._loose = [
            place
            for place, word in enumerate(sentence)
            if is_content(word) and not self._owners[place] and word not in logical
        ]
        # For each symbol, whether the atoms that mention it are asserted, or are conditions.
        self._signs: dict[str, set[bool]] = {}
        for atom, positive in signed_atoms(formula):
            for name in symbols(atom):
                self._signs.setdefault(name, set()).add(positive)

    def dropped_words(self) -> Iterator[Flaw]:
        places = [place for place in self._loose if not self._is_absorbed(place)]
        if not places:
            return
        dropped = dict.fromkeys(self._sentence[place] for place in places)
        signs = {s for place in places for name in self._neighbours(place) or self._uses for s in self._signs[name]}
        if not all(map(self._neighbours, places)):  # A word that stands apart may be an assertion of its own.
            signs.add(True)
        if any(map(self._restricts, places)):
            signs.add(False)
        # Leaving out a condition says more, and leaving out an assertion says less.
        # Leaving out "allegedly" can do either.
        either = not self._uses or bool(among(" ".join(dropped), "non_factive", "logical"))
        message = f"the formula leaves out “{'”, “'.join(dropped)}”"
        yield Flaw(
            self._index, message, stronger=either or False in signs, weaker=either or True in signs, is_a_count=True
        )

    def invented_symbols(self, whole_text: list[str]) -> Iterator[Flaw]:
        refers_back = bool(word_class("pro_form").intersection(self._sentence))
        loose = {stem(self._sentence[place]) for place in self._loose}
        for name, use in self._uses.items():
            meaning = self._meaning[name]
            source = self._sentence if isinstance(use, Atom) and not refers_back else whole_text
            # Without a gloss, LocatedIn may be a paraphrase of "is in", and Oversee of "oversight".
            paraphrase = not meaning.glossed and (
                loose & self._companions[name] or name_words(name)[-1].lower() in self._sentence
            )
            is_a_speaker = (
                isinstance(use, Func) and not _SPEAKERS.isdisjoint(source) and name.lower() in _SPEAKERS | {"speaker"}
            )
            if (
                is_a_speaker
                or name in (TRUTH_PREDICATE, *self._measures)
                or not meaning.stems
                or any(map(meaning.covers, source))
                or paraphrase
            ):
                continue
            signs = self._signs[name] if isinstance(use, Atom) else {True, False}
            message = f"nothing in the sentence corresponds to {name}"
            yield Flaw(
                self._index, message, stronger=True in signs, weaker=False in signs, is_a_count=True, is_technical=True
            )

    def _restricts(self, place: int) -> bool:
        """In "every old map", both words are conditions, whatever the formula has made of their neighbours."""
        opener = next((word for word in reversed(self._sentence[:place]) if not is_content(word)), "")
        return opener in ("every", "each", "all")

    def _is_absorbed(self, place: int) -> bool:
        word = self._sentence[place]
        if any(other.is_named_by(word) and name in self._predicates for name, other in self._meaning.items()):
            return False  # Another sentence has a predicate for it.
        if any(stem(word) in self._companions[name] for name in self._neighbours(place, within_phrase=True)):
            return True
        if self._is_predicated(place):
            return False
        if any(self._meaning[name].glossed for name in self._uses):
            return False
        # Bare names abbreviate whole phrases, and do not say which. There a word counts as
        # lost only if the argument has a symbol for it, or if it qualifies a symbol's one word.
        if any(other.is_named_by(word) for other in self._meaning.values()):
            return False
        modified = self._owners[place + 1] if place + 1 < len(self._sentence) else []
        return not any(self._meaning[name].is_named_by(self._sentence[place + 1]) for name in modified) or any(
            stem(word) in self._companions[name] for name in self._uses
        )

    def _is_predicated(self, place: int) -> bool:
        """In "Al is a cook who sings", nothing else can stand for "cook"."""
        before = list(takewhile(lambda word: word not in _COPULAS, reversed(self._sentence[:place])))
        follows_a_copula = len(before) < place and all(word in ("a", "an", "both", "also") for word in before)
        return follows_a_copula and self._sentence[place + 1 : place + 2] in ([], ["who"], ["that"], ["and"], [","])

    def _neighbours(self, place: int, *, within_phrase: bool = False) -> list[str]:
        """The symbols of the nearest translated word on each side, within the same phrase."""
        found = []
        for side in (range(place - 1, -1, -1), range(place + 1, len(self._sentence))):
            for other in side:
                word = self._sentence[other]
                is_an_edge = within_phrase and word in (*_COPULAS, "who") and not self._owners[other]
                if self._owners[other] or is_an_edge or word in word_class("connective") or not word.isalnum():
                    found += self._owners[other]
                    break
        return found
