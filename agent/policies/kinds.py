"""A noun phrase as a condition: when is a case one of "Alaska and Hawaii", or of "members under 16"?"""

import re
from collections.abc import Collection

from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, conjoin, disjoin
from .amounts import amounts
from .forms import capitalised
from .sentences import read_rule
from .simplifying import ALWAYS

_ANY = {"a": "any", "an": "any", "one": "anything", "anything": "anything", "someone": "anyone", "anyone": "anyone"}


def read_kind(phrase: str, subjects: Collection[str]) -> Formula:
    phrase = re.sub(r", (?:including|where|who|which|such as) .*", "", phrase)
    clause = re.search(r"\b(?:that|who|which|whose|with)\b|\w+ed (?:on|by|in|at)\b|\b(?:under|over|of) \W?\d", phrase)
    end = clause.start() if clause else len(phrase) * (not amounts(phrase))
    members = re.split(r",? (?:and|or) |, ", phrase[:end])
    members[-1] += phrase[end:]  # A relative clause runs to the end.
    is_a_quality = re.match(r"un\w+ed\b|\w+ed and ", phrase)
    return (conjoin if is_a_quality else disjoin)(_one_kind(each, subjects) for each in members)


def _one_kind(phrase: str, subjects: Collection[str]) -> Formula:
    first, _, rest = phrase.partition(" ")
    general = f"{_ANY[first.lower()]} {rest} is" if first.lower() in _ANY else f"{phrase} are"
    try:
        given = read_rule(capitalised(f"{general} excluded"), subjects)[0].given
    except UnanalysableError:
        given = ALWAYS
    if given != ALWAYS:
        return given
    (root,) = parse_sentences([f"It is {phrase}"])
    is_a_place = any(each.entity in ("GPE", "LOC") for each in root.children) and first != "in"
    if (noun := root.first("attr")) and noun.tag == "NNS" and not noun.children:
        return Atom(f"it is {'an' if noun.lemma[0] in 'aeio' else 'a'} {noun.lemma}")
    return Atom(f"it is {'in ' * is_a_place}{phrase}")
