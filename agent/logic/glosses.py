"""Formula tree to plain English. Brackets keep the scope of every connective beyond doubt."""

import re
from collections.abc import Mapping, Sequence
from typing import assert_never

from .arithmetic import OPPOSITES, numeral
from .formula import (
    INTEGER_PREDICATE,
    TRUTH_PREDICATE,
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
    Term,
    Truth,
    Var,
    Xor,
    unbind,
)
from .unicode import spelled_sum
from .units import Unit, unit_of, without_unit

# For each symbol, a phrase in which {0}, {1}, … stand for the arguments: "{0} loves {1}".
Glosses = Mapping[str, str]

_SLOT = re.compile(r"\{(\d+)\}")
_AUXILIARY = re.compile(r"is|are|was|were|can|could|will|would")
_MODAL = re.compile(r"must|should|may|might")  # "may not" does not negate "may"
_IRREGULAR_PLURALS = {"is": "are", "was": "were", "has": "have", "always": "always", "sometimes": "sometimes"}
_OBJECT_FORMS = {"I": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
_PERFECT = re.compile(
    r"(?:has|have|had) (?:been|\w+(?:ed|en|wn|ght)|done|gone|made|won|lost|paid|left|set"
    r"|read|met|had|got|sent|sold|told|kept|put|found|held|heard|built|spent|run|come)\b"
)


def name_words(name: str) -> list[str]:
    """`livesIn_NewYork2` gives lives, In, New, York, 2."""
    spaced = re.sub(r"(?<=[^\W\dA-Z_])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])|(?<=[A-Z])(?=\d)", " ", name)
    return re.findall(r"[^\W_]+", spaced) or [name]


def default_gloss(symbol: Atom | Func) -> str:
    """The best phrase that a symbol's name alone allows."""
    words = " ".join(name_words(symbol.name))
    slots = [f"{{{index}}}" for index in range(len(symbol.args))]
    if isinstance(symbol, Func):
        return f"the {words} of {' and '.join(slots)}" if slots else words
    if not slots:
        return f"“{words}” holds"
    if symbol.name == TRUTH_PREDICATE and len(slots) == 1:
        return "{0} is true"
    if symbol.name == INTEGER_PREDICATE and len(slots) == 1:
        return "{0} is an integer"
    first = words.split()[0].lower()
    is_verb = _AUXILIARY.fullmatch(first) or _MODAL.fullmatch(first) or re.fullmatch(r"\w+[^sui]s|has", first)
    return f"{slots[0]} {words.lower() if is_verb else f'is {words}'} {' and '.join(slots[1:])}".strip()


def fill(gloss: str, arguments: Sequence[str], *, plural: bool = False) -> str:
    """Put the arguments in their slots, and make "I", "we", "you" and "they" agree with their verb."""
    subject, verb, rest = _split(gloss)
    if subject == "{0}" and arguments and (plural or arguments[0].lower() in ("i", "we", "you", "they")):
        gloss = f"{subject} {'am' if (arguments[0], verb) == ('I', 'is') else _plural(verb)}{rest}"

    def argument(slot: re.Match[str]) -> str:
        phrase = arguments[int(slot[1])] if int(slot[1]) < len(arguments) else slot[0]
        return _OBJECT_FORMS.get(phrase, phrase) if slot[1] != "0" else phrase

    return _SLOT.sub(argument, gloss)


def _plural(verb: str) -> str:
    """`flies` gives `fly`."""
    if verb in _IRREGULAR_PLURALS or not re.fullmatch(r"\w*[^su]s", verb):
        return _IRREGULAR_PLURALS.get(verb, verb)
    return re.sub(r"(?<=ss|sh|ch|zz)es$|(?<=[ox])es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))


def negated_gloss(gloss: str) -> str:
    """`{0} flies` gives `{0} does not fly`."""
    subject, verb, rest = _split(gloss)
    if _AUXILIARY.fullmatch(verb) or _PERFECT.match(verb + rest):
        return f"{subject} {'cannot' if verb == 'can' else f'{verb} not'}{rest}"
    if _plural(verb) != verb:
        return f"{subject} does not {_plural(verb)}{rest}"
    return f"it is not the case that {gloss}"


def _split(gloss: str) -> tuple[str, str, str]:
    found = re.fullmatch(r"(\{\d+\}|it|there) (\w+)(.*)", gloss)
    return (found[1], found[2], found[3]) if found else ("", "", "")


def to_english(node: Node, glosses: Glosses | None = None) -> str:
    """A clause, or for a term a noun phrase."""
    known = glosses or {}

    def gloss(symbol: Atom | Func) -> str:
        return without_unit(known.get(symbol.name, "")) or default_gloss(symbol)

    def part(formula: Formula) -> str:
        simple = isinstance(formula.body if isinstance(formula, Not) else formula, Atom | Equal | Compare | Truth)
        return say(formula) if simple else f"({say(formula)})"

    def amount(term: Term, unit: Unit) -> str:
        return unit.spelled(term.value) if isinstance(term, Number) else say(term)

    def say(node: Node) -> str:
        match node:
            case Var(name):
                return name
            case Func(_, args) | Atom(_, args):
                return fill(gloss(node), [say(arg) for arg in args])
            case Quote(body):
                return f"“{say(body)}”"
            case Truth(value):
                return "something trivially true holds" if value else "a contradiction holds"
            case Number(number):
                return numeral(number)
            case Arithmetic():
                return spelled_sum(node, say)
            case Compare(sign, left, right):
                unit = unit_of(node, known)
                return f"{amount(left, unit)} is {unit.relation(sign)} {amount(right, unit)}"
            case Not(Compare(sign, left, right)):
                return say(Compare(OPPOSITES[sign], left, right))
            case Equal(left, right) | Not(Equal(left, right)) if {type(left), type(right)} & {Number, Arithmetic}:
                unit = unit_of(node, known)
                return f"{amount(left, unit)} is {'not ' * isinstance(node, Not)}{amount(right, unit)}"
            case Equal(left, right):
                return f"{say(left)} is the same as {say(right)}"
            case Not(Equal(left, right)):
                return f"{say(left)} is not the same as {say(right)}"
            case Not(Atom(_, args) as atom):
                return fill(negated_gloss(gloss(atom)), [say(arg) for arg in args])
            case Not(Exists(var, body)):
                return f"there is no {var.name} such that {say(body)}"
            case Not(body):
                return f"it is not the case that {part(body)}"
            case And(parts) | Or(parts):
                return (" and " if isinstance(node, And) else " or ").join(map(part, parts))
            case Xor(left, right):
                return f"either {part(left)} or {part(right)}, but not both"
            case Implies(left, right):
                condition, consequence = (say(s) if isinstance(s, And | Or) else part(s) for s in (left, right))
                return f"if {condition}, then {consequence}"
            case Iff(left, right):
                return f"{part(left)} if and only if {part(right)}"
            case ForAll() | Exists():
                variables, body = unbind(type(node), node)
                names = " and ".join(var.name for var in variables)
                if isinstance(node, ForAll):
                    return f"for every {names}, {say(body)}"
                return f"there is some {names} such that {say(body)}"
        assert_never(node)

    return say(node)


def as_sentence(clause: str) -> str:
    """Capitalise and close a clause. A leading variable keeps its case."""
    starts_with_variable = re.match(r"[b-z]\d*\b", clause)
    return (clause if starts_with_variable else clause[:1].upper() + clause[1:]).rstrip(".") + "."
