"""A link's conditions and consequences in English, away from the argument and its names."""

import re
from collections.abc import Sequence

from ..english.inflection import inflected
from ..logic.formula import Atom, Func, Not, Term
from ..logic.glosses import as_sentence, fill, negated_gloss
from ..logic.translation import Translation

_NOUN = re.compile(r"\{0\} (?:is|are) an? ([^{}]+)")
_QUANTITY = re.compile(r"\{0\} is one of ([^{}]+)")
_ADJECTIVE = re.compile(r"\{0\} (?:is|are) (?!outside|inside|outdoors|indoors|here|there|present)([\w-]+)(?<!ing)")
# Capitalised words, except for a quality such as "x is Danish".
_PROPER_NAME = re.compile(
    r"(?<!^\{0\} is )(?<!^\{0\} is a )(?<!^\{0\} is an )\b(?!It\b|The\b|An?\b)[A-Z]\w+(?: [A-Z]\w+)*"
)
_PLACEHOLDERS = "XYZWVUTSRQPNMLKJHGFEDCB"

Literal = Atom | Not


def atom_of(literal: Literal) -> Atom:
    atom = literal.body if isinstance(literal, Not) else literal
    assert isinstance(atom, Atom)
    return atom


class Narrator:
    """Calls things by their nouns ("a tall man", then "the man"), and all others X, Y, Z."""

    def __init__(self, translation: Translation, carried_over: set[Term]) -> None:
        self._translation, self._carried_over = translation, carried_over
        self._known: dict[Term, str] = {}
        self._plural: set[Term] = set()
        self._placeholders: dict[object, str] = {}

    def tell(self, literals: Sequence[Literal], *, by_nouns: bool = True) -> str:
        statements = list(literals)
        introductions = self._introductions(statements) if by_nouns else {}

        def clause(literal: Literal) -> str:
            terms = atom_of(literal).args
            names = [introductions.pop(term, "") or self._known.get(term) or self._name(term) for term in terms]
            gloss = self._gloss(literal)
            if not (is_plural := bool(terms) and terms[0] in self._plural):
                return fill(gloss, names)
            if noun := _NOUN.fullmatch(gloss):
                gloss = f"{{0}} is {inflected(noun[1], 'NNS')}"
            return fill(_QUANTITY.sub(r"{0} is \1", gloss), names, plural=is_plural)

        clauses = [clause(literal) for literal in statements]
        clauses += [
            f"there {'are' if term in self._plural else 'is'} {phrase}" for term, phrase in introductions.items()
        ]
        return " ".join(map(as_sentence, clauses))

    def _introductions(self, statements: list[Literal]) -> dict[Term, str]:
        """A noun phrase for each new thing that has a noun. What they say is taken out of `statements`."""
        introductions: dict[Term, str] = {}
        for literal in list(statements):
            noun = _NOUN.fullmatch(self._gloss(literal))
            if not noun or (term := atom_of(literal).args[0]) in self._known or term in self._placeholders:
                continue
            about = {each: self._gloss(each) for each in statements if atom_of(each).args == (term,)}
            qualities = {each: found[1] for each, gloss in about.items() if (found := _ADJECTIVE.fullmatch(gloss))}
            counts = {each: found[1] for each, gloss in about.items() if (found := _QUANTITY.fullmatch(gloss))}
            count = next(iter(counts.values()), "")
            head = inflected(noun[1], "NNS") if count and "piece" not in count else noun[1]
            phrase = " ".join([*qualities.values(), head])
            repeated = any(self._known[other] == f"the {head}" for other in introductions)
            article = "another" if repeated else "an" if phrase[0].lower() in "aeiou" else "a"
            introductions[term] = f"{count + ' of' * count.startswith('a ') or article} {phrase}"
            self._known[term] = f"the other {head}" if repeated else f"the {head}"
            self._plural |= {term} if count else set()
            statements[:] = [each for each in statements if each not in (literal, *qualities, *list(counts)[:1])]
        return introductions

    def _gloss(self, literal: Literal) -> str:
        gloss = self._without_names(self._translation.gloss(atom_of(literal)))
        return negated_gloss(gloss) if isinstance(literal, Not) else gloss

    def _name(self, term: Term) -> str:
        # A common noun that one side alone mentions is part of the meaning: in "the field", so outside.
        if isinstance(term, Func) and term not in self._carried_over and term.name in self._translation.vocabulary:
            return self._without_names(self._translation.gloss(term))
        return self._placeholder(term)

    def _without_names(self, gloss: str) -> str:
        return _PROPER_NAME.sub(lambda name: self._placeholder(name[0]), gloss)

    def _placeholder(self, thing: object) -> str:
        number = len(self._placeholders)
        return self._placeholders.setdefault(
            thing, _PLACEHOLDERS[number] if number < len(_PLACEHOLDERS) else f"X{number}"
        )
