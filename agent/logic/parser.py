"""Text to formula tree."""

import re
import unicodedata
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from .formula import (
    TRUTH_PREDICATE,
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    LogicError,
    Not,
    Or,
    Quote,
    Term,
    Truth,
    Var,
    Xor,
)

MAX_LENGTH = 20_000
MAX_DEPTH = 100

Syntax = Tree[Token]
Bound = frozenset[str]

_LOOSEST_FIRST = ("IFF", "IMPLIES", "XOR", "OR", "AND")
_EXPECTED = {
    "NAME": "a name",
    "NOT": "¬",
    "BINDER": "a quantifier",
    "AND": "a connective",
    "_OPEN": "'('",
    "_COMMA": "','",
    "_CLOSE": "')'",
    "_CLOSE_SQUARE": "']'",
    "_CLOSE_QUOTE": "'⌝'",
    "$END": "the end",
}


class ParseError(LogicError):
    """Says where a formula stops making sense, and what could have stood there."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        start = max(0, position - 50)
        excerpt = "".join(char if char.isprintable() else " " for char in text[start : position + 30])
        super().__init__(f"{problem} at column {position + 1}:\n  {excerpt}\n  {' ' * (position - start)}^")
        self.position = position


def parse(text: str) -> Formula:
    """Read a formula in Unicode, NLTK or keyword notation, or a mix of them."""
    if len(text) > MAX_LENGTH:
        raise LogicError(f"the formula has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
    text = unicodedata.normalize("NFC", text).rstrip().removesuffix(".")
    try:
        syntax = _lark().parse(text)
    except UnexpectedInput as error:
        raise _explain(error, text) from None
    return _chain(syntax.children, frozenset(), 0)


@cache
def _lark() -> Lark:
    return Lark.open("notation.lark", rel_to=__file__, parser="lalr", lexer="basic")


def _explain(error: UnexpectedInput, text: str) -> ParseError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        found, position = "the formula ends", len(text)
    else:
        position = error.pos_in_stream or 0
        found = f"found {(text[position] if isinstance(error, UnexpectedCharacters) else str(error.token))!r}"  # type: ignore[attr-defined]
    prefix = _lark().parse_interactive(text[:position])
    prefix.exhaust_lexer()
    # Trying each token copies the parser's stack, which is too slow for a long formula.
    accepted = prefix.accepts() if len(text) < 1000 and text.count("(") < 60 else set(prefix.choices())
    *others, last = [label for terminal, label in _EXPECTED.items() if terminal in accepted]
    expected = f"{', '.join(others)} or {last}" if others else last
    return ParseError(f"expected {expected}, but {found}", text, position)


def _deeper(depth: int) -> int:
    if depth >= MAX_DEPTH:
        raise LogicError(f"the formula is nested more than {MAX_DEPTH} deep")
    return depth + 1


def _chain(items: list[Any], bound: Bound, depth: int) -> Formula:
    """Build operands and the operators between them."""
    items = _widen_scope(items, bound)
    for operator in _LOOSEST_FIRST:
        cuts = [index for index in range(1, len(items), 2) if items[index].type == operator]
        if not cuts:
            continue
        depth = _deeper(depth)
        if operator in ("AND", "OR"):
            spans = zip([-1, *cuts], [*cuts, len(items)], strict=True)
            parts = tuple(_chain(items[start + 1 : end], bound, depth) for start, end in spans)
            return And(parts) if operator == "AND" else Or(parts)
        left, right = _chain(items[: cuts[0]], bound, depth), _chain(items[cuts[0] + 1 :], bound, depth)
        return (
            Iff(left, right) if operator == "IFF" else Xor(left, right) if operator == "XOR" else Implies(left, right)
        )
    return _operand(items[0].children, bound, depth)


def _widen_scope(items: list[Any], bound: Bound) -> list[Any]:
    """`∀x P(x) → Q(x)`: a quantifier without brackets takes the rest of the chain if that uses its variable."""
    for index in range(0, len(items) - 1, 2):
        *prefixes, primary = items[index].children
        if isinstance(primary, Tree) and primary.data == "group":
            continue
        for place, prefix in enumerate(prefixes):
            names = set(_bound_by(prefix)) - bound
            if names and any(names & _unbound_names(later) for later in items[index + 2 :: 2]):
                innermost = max(at for at, each in enumerate(prefixes) if at >= place and each.type == "BINDER")
                first = Tree("operand", [*prefixes[innermost + 1 :], primary])
                rest: Syntax = Tree("group", [Tree("chain", [first, *items[index + 1 :]])])
                return [*items[:index], Tree("operand", [*prefixes[: innermost + 1], rest])]
    return items


def _bound_by(prefix: Token) -> list[str]:
    if prefix.type != "BINDER":
        return []
    return re.findall(r"\w+", prefix[1:] if prefix[0] in "∀∃" else prefix.split(None, 1)[1])


def _unbound_names(operand: Syntax) -> set[str]:
    tokens = list(_tokens(operand))
    return {token.value for token in tokens if token.type == "NAME"} - {
        name for token in tokens for name in _bound_by(token)
    }


def _tokens(syntax: Syntax) -> list[Token]:
    return [child for tree in syntax.iter_subtrees() for child in tree.children if isinstance(child, Token)]


def _operand(parts: list[Any], bound: Bound, depth: int) -> Formula:
    first, *rest = parts
    if rest and first.type == "NOT":
        return Not(_operand(rest, bound, _deeper(depth)))
    if rest:
        names = _bound_by(first)
        body = _operand(rest, bound | set(names), _deeper(depth + len(names) - 1))
        universal = first.lower().startswith(("∀", "forall", "all"))
        for name in reversed(names):
            body = ForAll(Var(name), body) if universal else Exists(Var(name), body)
        return body
    if isinstance(first, Token):
        return Truth(first.type == "TOP")
    if first.data == "group":
        return _chain(first.children[0].children, bound, _deeper(depth))
    if first.data == "equality":
        left, sign, right = first.children
        equal = Equal(_application(left, bound, depth), _application(right, bound, depth))
        return equal if sign.type == "EQUAL" else Not(equal)
    term = _application(first, bound, depth)
    if isinstance(term, Var):  # ∀p (Says(al, p) → p)
        return Atom(TRUTH_PREDICATE, (term,))
    if term.name in ("true", "false", "True", "False") and not term.args and first.children[0].type == "NAME":
        return Truth(term.name.lower() == "true")
    return Atom(term.name, term.args)


def _application(syntax: Any, bound: Bound, depth: int) -> Var | Func:
    token, *arguments = syntax.children
    if token.type == "NAME" and token.value in bound and not arguments:
        return Var(token.value)
    name = token.value if token.type == "NAME" else re.sub(r"\\(.)", r"\1", token[1:-1])
    return Func(name, tuple(_argument(argument, bound, _deeper(depth)) for argument in arguments))


def _argument(chain: Any, bound: Bound, depth: int) -> Term:
    match chain.children:
        case [Tree(children=[Tree(data="application") as application])]:
            return _application(application, bound, depth)
    return Quote(_chain(chain.children, bound, depth))
