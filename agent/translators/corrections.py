"""What a person adds to a check: formulas of their own, rejected assumptions, and trusted knowledge."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..english.sentences import split_sentences
from ..english.words import content_stems
from ..errors import InputError
from ..logic.formula import Formula, LogicError
from ..logic.glosses import name_words
from ..logic.parser import parse
from ..logic.problem import Problem
from ..logic.textbook import needs_textbook_reading
from ..logic.translation import MAX_SENTENCES, MAX_TEXT_LENGTH, Argument, NoArgument, Translation, require_text, uses
from ..logic.walk import atoms, canonical, rename_symbols
from .user import meaning_of, spelled_as

_LOOKS_LIKE_LOGIC = re.compile(r"[∀∃¬∧∨⊕→↔⌜]|->|\w\(\w+[,)(](?<!\(s\))|^[a-z]\w* [=≠] [a-z]\w*\.?$|^[~!-]?[A-Z]\w*$")


@dataclass(frozen=True)
class Corrections:
    formulas: Mapping[str, Formula] = field(default_factory=dict)  # by label: P1, P2, … and C
    rejected: frozenset[Formula] = frozenset()
    sentences: tuple[str, ...] = ()  # knowledge in English
    facts: tuple[Formula, ...] = ()  # knowledge in logic
    rejected_words: tuple[frozenset[str], ...] = ()  # of each rejected assumption's predicates

    @classmethod
    def read(cls, formulas: Mapping[str, str], reject: Sequence[str], knowledge: str | Sequence[str]) -> Self:
        lines = knowledge.splitlines() if isinstance(knowledge, str) else knowledge
        if not isinstance(formulas, Mapping):
            raise InputError('Formulas go by label, as in {"P1": "Cat(tom)"}.')
        if not (isinstance(reject, list | tuple) and isinstance(lines, list | tuple)) or not all(
            isinstance(each, str) for each in (*reject, *lines, *formulas, *formulas.values())
        ):
            raise InputError(
                "Formulas, rejected assumptions and knowledge must be strings, the rejected ones in a list."
            )
        if max(len(reject), len(formulas) - 1) > MAX_SENTENCES or sum(map(len, lines)) > MAX_TEXT_LENGTH:
            raise InputError(
                f"The limits are {MAX_SENTENCES} corrections, and {MAX_TEXT_LENGTH:,} characters of knowledge."
            )
        require_text("".join([*reject, *lines, *formulas, *formulas.values()]), "The knowledge or a correction")
        entries = [(n, line.strip()) for n, line in enumerate(lines, 1) if line.strip() and line.strip()[0] != "#"]
        logic = {n: line for n, line in entries if _LOOKS_LIKE_LOGIC.search(line)}
        rejected = [_parsed(text, "a rejected assumption") for text in reject]
        return cls(
            {label.strip().upper(): _parsed(text, f"the formula for {label}") for label, text in formulas.items()},
            frozenset(map(_spelled_alike, rejected)),
            tuple(sentence for n, line in entries if n not in logic for sentence in split_sentences(line)),
            tuple(_parsed(line.rstrip("."), f"line {n} of the knowledge") for n, line in logic.items()),
            tuple(map(_stems, rejected)),
        )

    @property
    def has_knowledge(self) -> bool:
        return bool(self.sentences or self.facts)

    def rejects(self, assumption: Formula) -> bool:
        return bool(self.rejected) and _spelled_alike(assumption) in self.rejected

    def rejects_in_words(self, assumption: Formula, translation: Translation) -> bool:
        """Also where it has other symbols for the words of a rejected one."""
        own = set(content_stems(translation.reading(assumption)))
        return self.rejects(assumption) or any(len(each) > 1 and each <= own for each in self.rejected_words)

    def informed(self, argument: Argument | NoArgument) -> Argument | NoArgument:
        """The argument with the English knowledge after its premises. With knowledge, a bare claim can be checked."""
        if isinstance(argument, NoArgument):
            if not (argument.claim and self.has_knowledge):
                return argument
            argument = Argument(argument.claim, (), argument.claim, spans=(argument.span,))
        if argument.trusted or not self.sentences:
            return argument
        return replace(
            argument,
            premises=(*argument.premises, *self.sentences),
            conclusion_at=len(argument.premises) if argument.conclusion_at is None else argument.conclusion_at,
            trusted=len(self.sentences),
        )

    def aligned_facts(self, translation: Translation) -> list[Formula]:
        """The knowledge in logic, with the translation's names for the same words: `purr` becomes `Purrs`."""
        if not self.facts:
            return []
        facts = spelled_as(self.facts, translation.formulas)
        try:
            Problem.of([*translation.premises, *facts], translation.conclusion)
        except LogicError as error:
            raise LogicError(f"The knowledge does not fit the argument's formulas: {error}") from error
        return facts


def _parsed(text: str, place: str) -> Formula:
    try:
        formula = parse(text)
        return parse(text, textbook=True) if needs_textbook_reading([formula]) else formula
    except LogicError as error:
        raise InputError(f"In {place}, {error}") from error


def _stems(formula: Formula) -> frozenset[str]:
    return frozenset(content_stems(" ".join(word for atom in atoms(formula) for word in name_words(atom.name))))


def _spelled_alike(formula: Formula) -> Formula:
    return canonical(rename_symbols(formula, {name: str(meaning_of(use)) for name, use in uses([formula]).items()}))
