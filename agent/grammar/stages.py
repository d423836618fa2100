"""An argument's sentences to formulas: syntax, then meaning, then the argument's choices, then logic."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..english.connectives import NOT_BOTH
from ..english.lexicon import paraphrased
from ..english.pairs import with_pairs_named
from ..english.words import words
from ..logic.formula import LogicError, Truth, conjoin
from ..logic.problem import Problem
from ..logic.translation import Argument, Flaw, Translation
from ..logic.walk import canonical, exclusive_or, nodes
from . import losses
from .argument import figures
from .argument.choices import Choices
from .argument.doubts import changes_of_time, doubts
from .argument.ellipsis import filled
from .argument.limits import Limited, limited
from .argument.measures import on_common_scales
from .argument.nominalisations import as_verbs
from .argument.times import at_the_time_in_question, with_contractions_read
from .meaning import Entity, Meaning, Opaque, rewritten
from .orders.puzzle import as_a_puzzle
from .reading.statements import embedded, opaque
from .sentence import Sentence
from .sums import as_a_written_sum, with_results
from .syntax.parsing import parse_sentences
from .syntax.rosters import with_roster_read
from .syntax.tree import UnanalysableError, Word
from .unread import unread_phrases
from .writing.assembly import written

MAX_SENTENCE_WORDS = 120


def translate(argument: Argument, *, has_conclusion: bool = True) -> Translation:
    """Never fails: what has no analysis stands as an opaque proposition, and is marked with a flaw."""
    sentences = read(argument)
    if has_conclusion and (exact := as_a_written_sum(argument) or as_a_puzzle(argument, sentences)):
        return exact
    concluding = [at for at, each in enumerate(sentences) if has_conclusion and each.index == len(argument.premises)]
    conclusion = concluding[-1] if concluding else None
    meant = [_numbered(each.meaning, at) for at, each in enumerate(sentences)]
    limits = limited(on_common_scales(as_verbs(filled(with_contractions_read(meant)))), conclusion)
    meanings = at_the_time_in_question(limits.meanings, conclusion)
    choices = Choices(meanings, conclusion)
    with suppress(LogicError):
        translation = _translation(argument, sentences, meanings, limits, choices, quotes_are_terms=True)
        Problem.of([*translation.premises, *translation.postulates, *translation.likely], translation.conclusion)
        return translation
    # Some word is used both of things and of statements, so statements become things.
    return _translation(argument, sentences, meanings, limits, choices, quotes_are_terms=False)


def read(argument: Argument) -> list[Sentence]:
    """In the order of the text."""
    texts = argument.to_parse
    named = with_pairs_named([text for _, text in texts])
    worked = [with_results(re.sub(NOT_BOTH, "", paraphrased(text))) for text in named]
    plain = [with_roster_read(text) for text, _ in worked]
    trees = iter(parse_sentences([text for text in plain if not obstacle(text)], quantities=True))
    found = []
    for (index, _), text, (_, sums) in zip(texts, plain, worked, strict=True):
        root = None if obstacle(text) else next(trees)
        tokens = root.subtree() if root else [Word(word, at, word.lower()) for at, word in enumerate(text.split())]
        found.append(Sentence(index, text, tokens, meaning_of(root) if root else opaque(tokens, obstacle(text)), sums))
    return found


def meaning_of(root: Word) -> Meaning:
    """It depends on this tree alone."""
    try:
        return embedded(root)
    except UnanalysableError as error:
        return opaque(root.subtree(), str(error))
    except RecursionError:
        return opaque(root.subtree(), "its phrases nest too deeply")


def obstacle(sentence: str) -> str:
    """Why a sentence is not even parsed, or else nothing."""
    if len(re.findall(r"\w+|[^\w\s]", sentence)) > MAX_SENTENCE_WORDS or len(sentence) >= 20 * MAX_SENTENCE_WORDS:
        return f"it is longer than {MAX_SENTENCE_WORDS} words"
    return "it is a question" if re.search(r"\?[.!]*$", sentence) else ""


def _numbered(meaning: Meaning, sentence: int) -> Meaning:
    def placed(node: Any) -> Any:
        if isinstance(node, Entity) and node.gap_for:
            node = replace(node, gap_for=(sentence, *node.gap_for))
        return replace(node, place=(sentence, *node.place)) if hasattr(node, "place") else node

    return rewritten(meaning, placed)


def _translation(
    argument: Argument,
    sentences: list[Sentence],
    meanings: Sequence[Meaning | None],
    limits: Limited,
    choices: Choices,
    *,
    quotes_are_terms: bool,
) -> Translation:
    fallbacks = [replace(opaque(each.words, ""), pronouns=()) for each in sentences]
    text = written(meanings, fallbacks, choices, quotes_are_terms=quotes_are_terms)
    parts = [
        text.formulas[limits.attached[at]] if meaning is None else text.formulas[at]
        for at, meaning in enumerate(meanings)
    ]
    parts = [
        exclusive_or(f) if re.search(NOT_BOTH, argument.sentences[s.index]) and "or" in words(s.text) else f
        for f, s in zip(parts, sentences, strict=True)
    ]
    formulas = tuple(
        canonical(conjoin(f for f, s in zip(parts, sentences, strict=True) if s.index == index))
        for index in range(len(argument.sentences))
    )
    flaws = [*_flaws(argument, sentences, text.failures, limits, choices)]
    flaws += (
        Flaw(at, "a part of the sentence has no counterpart in the formula")
        for at, f in enumerate(formulas)
        if any(isinstance(n, Truth) for n in nodes(f))
    )
    attached = frozenset(sentences[at].index for at in limits.attached)
    return Translation(
        argument,
        formulas,
        text.vocabulary,
        tuple(flaws),
        text.postulates,
        text.likely,
        attached,
        tuple(dict.fromkeys(figures.notes(choices))),
        is_by_grammar=True,
    )


def _flaws(
    argument: Argument, sentences: list[Sentence], failures: dict[int, Opaque], limits: Limited, choices: Choices
) -> Iterator[Flaw]:
    conclusion = None if choices.conclusion is None else sentences[choices.conclusion].index
    yield from () if conclusion is None else unread_phrases(argument, sentences)
    for each in sentences:
        if lost := list(losses.left_out(each.words, each.text, each.meaning)):
            yield Flaw(each.index, f"the formula leaves out “{'”, “'.join(lost)}”")
        if "but not both" in argument.sentences[each.index] and words(each.text).count("or") > 1:
            yield Flaw(each.index, "“but not both” may govern only one “or”", weaker=False)
    meanings = [(s.index, failures.get(at) or limits.meanings[at] or s.meaning) for at, s in enumerate(sentences)]
    yield from losses.unanalysed(meanings, argument.sentences, conclusion)
    for index in (each.index for each in sentences if each.sums and conclusion is not None):
        message = "it is not known what its sum is a sum of"
        yield Flaw(index, message, stronger=index == conclusion, weaker=index != conclusion, is_beyond_logic=True)
    yield from losses.hidden_links(meanings, conclusion)
    yield from losses.order_in_time(meanings, conclusion)
    for rule, limit in limits.unclear.items():
        yield Flaw(sentences[rule].index, f"“{sentences[limit].text}” may limit it", weaker=False, is_beyond_logic=True)
    texts = [each.text for each in sentences]
    doubted = (*doubts(choices), *changes_of_time(choices, texts), *figures.doubts(choices, limits.meanings, texts))
    yield from dict.fromkeys(replace(flaw, sentence=sentences[flaw.sentence].index) for flaw in doubted)
