"""Formulas in words and ASCII, since T5 has no logic symbols and copies words more easily than CamelCase.

`∀x (OldOtter(x) → ¬Feeds(pia, x))` is spelled `all x: ( old otter(x) -> not feeds( Pia,x))`. Every word follows
a space, so that it has the same tokens as in the sentence.
"""

import re
from collections.abc import Mapping
from typing import assert_never

from ...english.words import without_accents
from ...logic.arithmetic import numeral
from ...logic.formula import (
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Or,
    Quote,
    Truth,
    Var,
    Xor,
)
from ...logic.glosses import name_words
from ...logic.parser import parse
from ...logic.walk import canonical, map_children

_CONNECTIVES = {And: "and", Or: "or", Xor: "xor", Implies: "->", Iff: "iff"}
_VARIABLES = ("x", "y", "z", "x1", "y1", "z1")  # as `canonical` names them
_IDENTITY = "="
_SIGN_NAMES = {"<": "LessThan", "≤": "AtMost", ">": "MoreThan", "≥": "AtLeast"}  # The model has no arithmetic.
_SIGN_NAMES |= {"+": "sum", "-": "difference", "*": "product", "/": "quotient"}
_QUOTES = {"[": "⌜", "]": "⌝"}


def spelled(formula: Formula, sentence: str) -> str:
    """Each word has the letter case that it has in the sentence."""
    cased = {word.lower(): word for word in re.findall(r"\w+", without_accents(sentence))}
    return _spell(canonical(formula), cased)


def _spell(node: Node, cased: Mapping[str, str]) -> str:
    def operand(formula: Formula) -> str:
        return f"( {_spell(formula, cased)})" if type(formula) in _CONNECTIVES else _spell(formula, cased)

    match node:
        case Var(name):
            return name
        case Func(name, args) | Atom(name, args):
            phrase = " ".join(cased.get(word, word) for word in map(str.lower, name_words(without_accents(name))))
            listed = ",".join(" " * isinstance(arg, Func | Number) + _spell(arg, cased) for arg in args)
            return f"{phrase}({listed})" if args or isinstance(node, Atom) else phrase
        case Quote(body):
            return f"[ {_spell(body, cased)}]"
        case Truth(value):
            return _spell(Atom(str(value), ()), cased)
        case Equal(left, right):
            return _spell(Atom(_IDENTITY, (left, right)), cased)
        case Number(number):
            return _spell(Func(numeral(number)), cased)
        case Compare(sign, left, right):
            return _spell(Atom(_SIGN_NAMES[sign], (left, right)), cased)
        case Arithmetic(sign, left, right):
            return _spell(Func(_SIGN_NAMES[sign], (left, right)), cased)
        case Not(body):
            return f"not {operand(body)}"
        case ForAll(var, body) | Exists(var, body):
            return f"{'all' if isinstance(node, ForAll) else 'some'} {var.name}: {operand(body)}"
        case And(parts) | Or(parts):
            return f" {_CONNECTIVES[type(node)]} ".join(map(operand, parts))
        case Implies(left, right) | Iff(left, right):
            sides = (_spell(side, cased) if isinstance(side, And | Or) else operand(side) for side in (left, right))
            return f" {_CONNECTIVES[type(node)]} ".join(sides)
        case Xor(left, right):
            return f"{operand(left)} xor {operand(right)}"
    assert_never(node)


def read_spelling(text: str) -> Formula:
    """Raises LogicError. The punctuation on either side of a run of words tells what they are."""
    notation, before = [], ""
    for run, after in re.findall(r"([^(),:\[\]]*)([(),:\[\]]|$)", text):
        words = run.split()
        if before == ")" and words:
            notation.append(words.pop(0))
        while words[:1] == ["not"] and after in ("(", ":"):
            notation.append(words.pop(0))
        if after == ":" or (after != "(" and " ".join(words) in _VARIABLES):
            notation += words
        elif words:
            name = "".join(word[0].upper() + word[1:] for word in words)
            notation.append(f'"{name}"' if after == "(" else f'"{words[0].lower()}{name[len(words[0]) :]}"')
        notation.append(_QUOTES.get(after, after))
        before = after
    return _with_equality(parse(" ".join(notation)))


def _with_equality(formula: Formula) -> Formula:
    if isinstance(formula, Atom) and formula.name == _IDENTITY and len(formula.args) == 2:
        return Equal(*formula.args)
    return map_children(formula, _with_equality)


def spelling_grammar() -> str:
    """For llguidance: the formulas that `read_spelling` reads, with every variable bound.

    Its lexer does not back up, so each "not" is part of the lexeme that follows it.
    """
    rules = [
        'start: " " formula_0',
        "WORDS: /[A-Za-z0-9]{1,30}( [A-Za-z0-9]{1,30}){0,9}/",
        f'CONSTANT: " " (WORDS & ~/(?i:{"|".join(_VARIABLES)})/)',
        'PREDICATE: ((WORDS & ~/(not )*not/) | /(not )?=/) "("',
        "GROUP: /(not ){0,2}\\( /",
        f"CONNECTIVE: / ({'|'.join(_CONNECTIVES.values())}) /",
    ]
    for n in range(len(_VARIABLES) + 1):
        terms = ["CONSTANT", f'"[ " formula_{n} "]"', *(f'"{name}"' for name in _VARIABLES[:n])]
        operands = [f'PREDICATE (term_{n} ("," term_{n}){{0,4}})? ")"', f'GROUP formula_{n} ")"']
        operands += [f"/(not )?(all|some) {name}: / operand_{n + 1}" for name in _VARIABLES[n : n + 1]]
        rules += [
            f"formula_{n}: operand_{n} (CONNECTIVE operand_{n}){{0,8}}",
            f"operand_{n}: {' | '.join(operands)}",
            f"term_{n}: {' | '.join(terms)}",
        ]
    return "\n".join(rules)
