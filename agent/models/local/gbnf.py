"""The parts of the GBNF grammars that hold a small model to replies that parse.

Formulas use the declared symbols at their arities, and only variables that are bound.
Quotes and glosses come from the text. Lists have the right length.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ...english.inflection import inflected
from ...english.lexicon import word_class
from ...english.words import among, content_stems, is_content, lemma, stem, words

_VARIABLES = "xyz"
_MAX_NESTING = 3
_MAX_GLOSSES = 20
_MAX_PHRASE_WORDS = 4


def grammar(root: str, *rules: str) -> str:
    return "\n".join([f"root ::= {root}", *rules])


def phrase_rule(sentences: Sequence[str]) -> str:
    return f"phrase ::= {' | '.join(rule for run in _runs(sentences).values() for rule, _ in _phrases(run))}"


def sentence_rules(sentences: Sequence[str], vocabulary: Sequence[Any]) -> tuple[list[str], list[str]]:
    """The name of the rule for each sentence's formula, and all the rules."""
    rules = []
    for number, sentence in enumerate(sentences):
        own = _symbols_of(sentence, vocabulary)
        rules += formula_rules(f"s{number}", own, _Logic.of(sentence, own))
    return [f"s{number}-formula-0-{_MAX_NESTING}" for number in range(len(sentences))], rules


def _runs(sentences: Sequence[str]) -> dict[str, list[str]]:
    """For each content word, in order and by its stem, the longest phrase that may start with it."""
    runs: dict[str, list[str]] = {}
    for sentence in sentences:
        plain = re.sub(r"['’](?:s|re|ve|ll|d|m)\b", "", re.sub(r"\w+n['’]t\b", "not", sentence))
        tokens = re.findall(r"\w+(?:-\w+)*|[,;:]", plain)
        for start, token in enumerate(tokens):
            run = list(takewhile(_fits_a_symbol, tokens[start : start + _MAX_PHRASE_WORDS]))
            if run and is_content(token.lower()):
                runs.setdefault(stem(token.lower()), run)
    return dict(list(runs.items())[:_MAX_GLOSSES]) or {"thing": ["thing"]}


def _phrases(run: list[str]) -> Iterator[tuple[str, set[str]]]:
    """The rule for each beginning of a run, with the stems that it covers."""
    for end in range(1, len(run) + 1):
        yield ' " " '.join(map(_forms, run[:end])), {stem(word.lower()) for word in run[:end]}


def _fits_a_symbol(word: str) -> bool:
    return word in word_class("basic_preposition") or (
        is_content(word.lower()) and not among(word, "logical", "negation")
    )


def _forms(word: str) -> str:
    base = lemma(word.lower())
    return one_of(
        [word] if word in word_class("basic_preposition") else [word, word.lower(), base, inflected(base, "VBZ")]
    )


def gloss_rules(sentences: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    """Glosses follow the order of the text, so that no word is left out and none comes twice."""
    runs = _runs(sentences)
    named = {stem(name.split()[0].lower()): name for name in names}
    for at, (start, run) in enumerate(runs.items()):
        openings = _openings(run[0], " ".join(sentences))
        choices = []
        for phrase, covered in _phrases(named[start].split() if start in named else run):
            free = " | ".join(f"{literal(each)} {phrase}" + ' " y"?' * each.startswith("x ") for each in openings)
            rest = [n for n, other in enumerate(runs) if n > at and other not in covered]
            following = f' ", " glosses-{rest[0]}' if rest else ""
            choices.append(string_of(_in_json(named[start]) if start in named else f"({free})") + following)
        yield f"glosses-{at} ::= {' | '.join(choices[-1:] if start in named else choices)}"


def _openings(word: str, text: str) -> list[str]:
    """How a gloss for the word may begin, judging by what comes before it in the text."""
    before = {each for found in re.findall(rf"(?i)([\w'’]+) {re.escape(word)}\b", text) for each in words(found)}
    is_no_noun = before & {"not", "is", "was", "does", "did", "will"} and not before & {"a", "an", "the"}
    allowed = {
        "x ": True,
        "x is ": True,
        "x is a ": not is_no_noun,
        "x is an ": not is_no_noun,
        "the ": before & {"the", "this", "that", "my", "our", "your", "his", "her", "its", "their"},
        "it ": before & {"it", "not"},
        "it is ": before & {"it", "is", "not"},
        "": word[0].isupper() or not before,
    }
    return [opening for opening, is_allowed in allowed.items() if is_allowed]


def _symbols_of(sentence: str, vocabulary: Sequence[Any]) -> list[Any]:
    """The constants, to which a pronoun may refer, and the predicates whose words the sentence has."""
    stems = set(content_stems(sentence))
    own = [each for each in vocabulary if each.symbol[:1].isupper() and stems.intersection(content_stems(each.gloss))]
    return [each for each in vocabulary if not own or each in own or not each.symbol[:1].isupper()]


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _in_json(text: str) -> str:
    """The literal that spells `text` inside a JSON string."""
    return literal(literal(text)[1:-1])


def one_of(texts: Iterable[str]) -> str:
    return f"({' | '.join(map(_in_json, dict.fromkeys(texts))) or literal('')})"


def string_of(content: str) -> str:
    return f'"\\"" {content} "\\""'


def object_of(**fields: str) -> str:
    members = ' ", " '.join(f"{literal(f'{literal(name)}: ')} ({value})" for name, value in fields.items())
    return f'"{{" {members} "}}"'


def list_of(item: str, least: int, most: int) -> str:
    if not most:
        return '"[]"'
    items = f'({item}) (", " ({item})){{{max(least - 1, 0)},{most - 1}}}'
    return f'"[" ({items}){"" if least else "?"} "]"'


@dataclass(frozen=True)
class _Logic:
    """The operators for which a sentence has a word."""

    negation: bool = True
    disjunction: bool = True
    generality: bool = True  # "all" and "->"
    singular: bool = False  # whether it opens with a named individual and speaks of no others

    @classmethod
    def of(cls, sentence: str, vocabulary: Sequence[Any]) -> "_Logic":
        said = words(sentence)
        subject = [word for word in said if word not in ("if", "the", "either")][:1]
        names = {word for each in vocabulary if not each.symbol[:1].isupper() for word in words(each.gloss)}
        others = {*among(sentence, "general"), *(word for word in said if word.startswith("some"))} - {"if", "unless"}
        opens_with_a_plural = bool(said) and (
            said[0] == "people" or (said[0].endswith("s") and lemma(said[0]) != said[0])
        )
        return cls(
            negation=bool(among(sentence, "negation", "implies_negation")),
            disjunction=bool({"or", "nor"}.intersection(said)),
            generality=opens_with_a_plural or bool(among(sentence, "general")),
            singular=bool(names.intersection(subject)) and not others,
        )


def formula_rules(tag: str, vocabulary: Sequence[Any], logic: _Logic | None = None) -> list[str]:
    """`TAG-formula-V-D` has V variables in scope and may nest D deep."""
    logic = logic or _Logic()
    declared = [re.fullmatch(r"(\w+)(?:\((.*)\))?", each.symbol.strip()) for each in vocabulary]
    arities = {found[1]: len(found[2].split(",")) if found[2] else 0 for found in declared if found}
    constants = [literal(name) for name, arity in arities.items() if not arity and not name[0].isupper()]
    predicates = {literal(name): arity for name, arity in arities.items() if name[0].isupper()} or {'"Holds"': 1}
    # Without relations, one variable at a time is enough.
    most = len(_VARIABLES) if any(arity > 1 for arity in predicates.values()) else int(not logic.singular)
    has_groups = logic.negation or logic.disjunction
    quantifier = '("all" | "exists")' if logic.generality else '"exists"'
    junction = '(" and " | " or ")' if logic.disjunction else '" and "'
    rules = []
    for bound in range(len(_VARIABLES) + 1):
        terms = [*map(literal, _VARIABLES[:bound]), *constants]
        term = f"({' | '.join(terms)})"
        atoms = [
            name + (f' "(" {term}' + f' ", " {term}' * (arity - 1) + ' ")"' if arity else "")
            for name, arity in predicates.items()
            if terms or not arity
        ]
        rules += [f"{tag}-atom-{bound} ::= {' | '.join(atoms)}"] * bool(atoms)
        for depth in range(0 if atoms else 1, _MAX_NESTING + 1):
            units = [f"{tag}-atom-{bound}"] if atoms else []
            if atoms and has_groups and depth > 1:
                units.append(f'"(" {tag}-formula-{bound}-0 ")"')
            if depth and bound < most:
                units.append(f'{quantifier} " {_VARIABLES[bound]} (" {tag}-formula-{bound + 1}-{depth - 1} ")"')
            unit = f"{tag}-unit-{bound}-{depth}"
            side = f"{unit} ({junction} {unit}){{0,2}}"
            rules.append(f"{unit} ::= " + '"not "? ' * logic.negation + f"({' | '.join(units)})")
            rules.append(f"{tag}-formula-{bound}-{depth} ::= {side}" + f' (" -> " {side})?' * logic.generality)
    return rules
