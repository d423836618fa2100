"""Text to a flat syntax tree, or to an error that shows the place."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from .formula import LogicError

MAX_LENGTH = 20_000

Syntax = Tree[Token]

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
_LATEX = {
    "∀": "forall",
    "∃": "exists",
    "¬": "neg lnot sim",
    "∧": "land wedge bullet &",
    "∨": "lor vee",
    "⊕": "oplus veebar",
    "→": "to rightarrow Rightarrow longrightarrow Longrightarrow implies supset",
    "←": "leftarrow Leftarrow gets impliedby",
    "↔": "leftrightarrow Leftrightarrow longleftrightarrow Longleftrightarrow iff equiv",
    "≠": "neq ne",
    "≤": "leq le leqslant",
    "≥": "geq ge geqslant",
    "<": "lt",
    ">": "gt",
    "*": "times",
    "·": "cdot",
    "/": "div",
    "⊤": "top",
    "⊥": "bot",
    "⊢": "vdash models vDash therefore",
    " ": "left right big Big bigl bigr quad qquad , ; : ! ( ) [ ]",
}
_COMMANDS = {command: sign for sign, commands in _LATEX.items() for command in commands.split()} | {" ": " "}
_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_MARKUP = re.compile(_QUOTED + r"|/\\|\$|\\(?:text|mathrm|mathit|operatorname)\{(\w+)\}|\\([A-Za-z]+|.)")
# ForAll(x, …) or Exists([x, y], …). With a bare name in the second place, it is a predicate.
_PREFIX_QUANTIFIER = re.compile(
    _QUOTED + r"|\b(ForAll|Forall|Exists)\(\s*(\w+|\[\s*\w+(?:\s*,\s*\w+)*\s*\])\s*,(?!\s*\w+\s*[,)])"
)
_TURNSTILE = re.compile(_QUOTED + r"|(/?\s?[⊢⊨∴])")
_PIECE = re.compile(_QUOTED + r"|[∀∃]!?\s*\w\d*(?:\s*,\s*[a-z]\d*\b)*,?|.", re.DOTALL)


class ParseError(LogicError):
    """Says where a formula stops making sense, and what could have stood there."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        start = max(0, position - 50)
        excerpt = "".join(char if char.isprintable() else " " for char in text[start : position + 30])
        super().__init__(f"{problem} at column {position + 1}:\n  {excerpt}\n  {' ' * (position - start)}^")
        self.position = position


def read_syntax(text: str) -> Syntax:
    text = _plain(text).rstrip().removesuffix(".")
    if power := re.search(
        r"(?:[=<>≤≥] ?[\w.]+ ?)(\^) ?[0-9]+(?![\w(]| ?[=<>≤≥])|(?<![\w.])[0-9.]+(\^)[0-9]+ ?[=<>≤≥]", text
    ):
        raise ParseError("“^” means “and”, so write the power as a product,", text, power.start(power.lastindex or 0))
    try:
        return _lark().parse(text)
    except UnexpectedInput as error:
        raise _explain(error, text) from None


def sequent(line: str) -> tuple[list[str], str] | None:
    """The premises and the conclusion of `P → Q, P ⊢ Q`."""
    plain = _plain(line)
    turnstile = next((found for found in _TURNSTILE.finditer(plain) if found[1]), None)
    if turnstile is None:
        return None
    premises, depth = [""], 0
    for piece in _PIECE.findall(plain[: turnstile.start()]):
        depth += (piece in "([⌜") - (piece in ")]⌝")
        if depth == 0 and piece in ",;\n":
            premises.append("")
        else:
            premises[-1] += piece
    return [premise.strip() for premise in premises if premise.strip()], plain[turnstile.end() :].strip()


def tokens(syntax: Syntax) -> list[Token]:
    return [child for tree in syntax.iter_subtrees() for child in tree.children if isinstance(child, Token)]


def _plain(text: str) -> str:
    """With a sign for each LaTeX command and each of Z3's quantifiers, padded so that the columns stay."""
    if len(text) > MAX_LENGTH:
        raise LogicError(f"the formula has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")

    def sign(found: re.Match[str]) -> str:
        return (found[1] or _COMMANDS.get(found[2], " " if found[0] == "$" else found[0])).rjust(len(found[0]))

    def quantifier(found: re.Match[str]) -> str:
        opening = f"{'∃' if found[1] == 'Exists' else '∀'}{found[2].strip('[]')} (" if found[1] else found[0]
        return opening.rjust(len(found[0]))

    return _PREFIX_QUANTIFIER.sub(quantifier, _MARKUP.sub(sign, unicodedata.normalize("NFC", text)))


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
    with suppress(UnexpectedInput):  # Without what follows it, `(x)` is no quantifier.
        prefix.exhaust_lexer()
    # Trying each token copies the parser's stack, which is too slow for a long formula.
    accepted = prefix.accepts() if len(text) < 1000 and text.count("(") < 60 else set(prefix.choices())
    *others, last = [label for terminal, label in _EXPECTED.items() if terminal in accepted]
    expected = f"{', '.join(others)} or {last}" if others else last
    return ParseError(f"expected {expected}, but {found}", text, position)
