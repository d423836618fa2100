"""GBNF grammars that hold a small model to replies that parse.

Formulas use the declared symbols at their arities, and only variables that are bound.
Quotes come from the text. Lists have the right length.
"""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ...words import among, lemma, third_person

_VARIABLES = "xyz"
_MAX_NESTING = 3
_MAX_ITEMS = 10
_PIECES = r"""
phrase ::= word (" " word){0,3}
gloss ::= word (" " word){0,5}
predicate ::= [A-Z] [a-zA-Z]{1,24}
constant ::= [a-w] [a-zA-Z]{1,20}
story ::= "\"Imagine " [^"\\\x00-\x1f]{10,400} "\""
symbol ::= "{\"symbol\": \"" (unary | binary | proposition | name) "\"}"
unary ::= predicate "(x)\", \"gloss\": \"x " gloss
binary ::= predicate "(x, y)\", \"gloss\": \"x " phrase " y"
proposition ::= predicate "\", \"gloss\": \"" gloss
name ::= constant "\", \"gloss\": \"" phrase
"""


def grammar_for(step: str, inputs: dict[str, Any]) -> str:
    """The grammar of the reply to one step's inputs."""
    count = len(inputs.get("sentences", ()))
    rules: list[str] = []
    match step:
        case "decompose":
            rules = _quote_rules(inputs["text"])
            claim = _object(quote=_string("quote"))
            most = min(_MAX_ITEMS, len(re.findall(r"[.,;:!?]|\b(?:and|because|since|so)\b", inputs["text"])) + 1)
            root = _object(claims=_list(claim, 0, most), implication=f'({claim} | "null")')
        case "entities":
            entity = _object(phrase=_string("phrase"), kind=_string(_one_of(["individual", "class"])))
            root = _object(entities=_list(entity, 0, min(_MAX_ITEMS, 2 * count)))
        case "relations":
            phrase = _string(_one_of(entity.phrase for entity in inputs["entities"]))
            relation = _object(left=phrase, relation=_string(_one_of(["same", "subset"])), right=phrase)
            root = _object(relations=_list(relation, 0, 2))
        case "properties":
            root = _object(vocabulary=_list("symbol", 1, min(2 * _MAX_ITEMS, 3 * count)))
        case "formulate" | "repair":
            rules = _formula_rules(inputs["vocabulary"], open_vocabulary=step == "repair")
            root = _object(formulas=_list(_string(f"formula-0-{_MAX_NESTING}"), count, count))
        case "audit_proof":
            review = _object(reading_says=_string(_one_of(["same", "more", "less", "other"])))
            root = _object(reviews=_list(review, count, count))
        case "audit_counter_model":
            rules = _formula_rules(inputs["vocabulary"], open_vocabulary=False)
            link = _string(
                '("all x (" atom-1 (" and " atom-1)? " -> " atom-1 ")" | "all x (all y (" atom-2 " -> " atom-2 "))")'
            )
            findings = (("possible", 0), ("missing_link", 1))
            root = " | ".join(_object(finding=_string(_literal(f)), links=_list(link, n, 2 * n)) for f, n in findings)
        case "explain":
            root = _object(story="story")
        case _:
            raise ValueError(f"no grammar for the step {step}")
    return "\n".join([f"root ::= {root}", *rules, f"word ::= {_one_of(_lexicon(inputs))}", _PIECES])


def _lexicon(inputs: dict[str, Any]) -> list[str]:
    """The words that a gloss may use: those of the sentences, in the singular too."""
    found = re.findall(r"\w+(?:['-]\w+)*", " ".join(inputs.get("sentences", ())))
    kept = [word for word in found if not among(word, "logical", "negation") and word.lower() not in ("some", "and")]
    forms = [
        form for word in kept for form in (word, word.lower(), lemma(word.lower()), third_person(lemma(word.lower())))
    ]
    return [*forms, "is", "a", "an", "the", "it"]


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _in_json(text: str) -> str:
    """The literal that spells `text` inside a JSON string."""
    return _literal(_literal(text)[1:-1])


def _one_of(texts: Iterable[str]) -> str:
    return f"({' | '.join(map(_in_json, dict.fromkeys(texts))) or _literal('')})"


def _string(content: str) -> str:
    return f'"\\"" {content} "\\""'


def _object(**fields: str) -> str:
    members = ' ", " '.join(f"{_literal(f'{_literal(name)}: ')} {value}" for name, value in fields.items())
    return f'"{{" {members} "}}"'


def _list(item: str, least: int, most: int) -> str:
    if not most:
        return '"[]"'
    items = f'({item}) (", " ({item})){{{max(least - 1, 0)},{most - 1}}}'
    return f'"[" ({items}){"" if least else "?"} "]"'


def _quote_rules(text: str) -> list[str]:
    """Any run of words within one sentence."""
    tokens = text.split()
    rules = [f"quote ::= {' | '.join(f'quote-{at}' for at in range(len(tokens)))}"]
    for at, token in enumerate(tokens):
        last = _in_json(token.rstrip(".,;:!?") or token)
        ends_sentence = at + 1 == len(tokens) or (token[-1] in ".!?" and len(token) > 4)
        rules.append(f"quote-{at} ::= {last}" + ("" if ends_sentence else f" | {_in_json(token + ' ')} quote-{at + 1}"))
    return rules


def _formula_rules(vocabulary: Sequence[Any], *, open_vocabulary: bool) -> list[str]:
    """`formula-V-D` has V variables in scope and may nest D deep."""
    declared = [re.fullmatch(r"(\w+)(?:\((.*)\))?", each.symbol.strip()) for each in vocabulary]
    arities = {found[1]: len(found[2].split(",")) if found[2] else 0 for found in declared if found}
    constants = [_literal(name) for name, arity in arities.items() if not arity and not name[0].isupper()]
    predicates = {_literal(name): arity for name, arity in arities.items() if name[0].isupper()}
    # Without relations, one variable at a time is enough.
    most = len(_VARIABLES) if any(arity > 1 for arity in predicates.values()) else 1
    rules = []
    for bound in range(len(_VARIABLES) + 1):
        terms = [
            *map(_literal, _VARIABLES[:bound]),
            *constants,
            *["constant"] * (open_vocabulary or not constants),
        ]
        term = f"({' | '.join(terms)})"
        atoms = [
            name + (f' "(" {term}' + f' ", " {term}' * (arity - 1) + ' ")"' if arity else "")
            for name, arity in predicates.items()
        ]
        if open_vocabulary or not atoms:
            atoms.append(f'predicate ("(" {term} (", " {term})? ")")?')
        rules.append(f"atom-{bound} ::= {' | '.join(atoms)}")
        for depth in range(_MAX_NESTING + 1):
            units = [f"atom-{bound}"]
            if depth > 1:
                units.append(f'"(" formula-{bound}-0 ")"')
            if depth and bound < most:
                units.append(f'("all" | "exists") " {_VARIABLES[bound]} (" formula-{bound + 1}-{depth - 1} ")"')
            unit = f"unit-{bound}-{depth}"
            side = f'{unit} ((" and " | " or ") {unit}){{0,2}}'
            rules.append(f'{unit} ::= "not "? ({" | ".join(units)})')
            rules.append(f'formula-{bound}-{depth} ::= {side} (" -> " {side})?')
    return rules
