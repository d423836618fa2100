"""A link of meaning: a rule simple enough for NLI to judge, and its wording."""

import re
from dataclasses import dataclass
from typing import Self

from ..logic.english import as_sentence, fill, negated_gloss
from ..logic.formula import (
    Atom,
    Exists,
    ForAll,
    Formula,
    Func,
    Implies,
    Not,
    Term,
    Var,
    bind,
    conjoin,
    conjuncts,
    unbind,
)
from ..logic.walk import canonical, free_variables, substitute
from ..translation import Translation

Literal = Atom | Not

_NOUN = re.compile(r"\{0\} (?:is|are) an? ([^{}]+)")
_ADJECTIVE = re.compile(r"\{0\} (?:is|are) (?!outside|inside|outdoors|indoors|here|there)([\w-]+)(?<!ing)")
_PROPER_NAME = re.compile(
    r"(?<!^\{0\} is )(?<!^\{0\} is a )(?<!^\{0\} is an )\b(?!It\b|The\b|An?\b)[A-Z]\w+(?: [A-Z]\w+)*"
)
_PLACEHOLDERS = "XYZWVUTSRQPNMLKJHGFEDCB"


def atom_of(literal: Literal) -> Atom:
    atom = literal.body if isinstance(literal, Not) else literal
    assert isinstance(atom, Atom)
    return atom


def as_literal(formula: Formula) -> Literal | None:
    """The formula, if it is an atom about variables and names, or the negation of one."""
    atom = formula.body if isinstance(formula, Not) else formula
    if isinstance(atom, Atom) and all(isinstance(a, Var) or (isinstance(a, Func) and not a.args) for a in atom.args):
        return Not(atom) if isinstance(formula, Not) else atom
    return None


def open_up(formula: Formula, tag: str) -> list[Formula]:
    """The conjuncts of a formula, looking through ∃, whose variables get fresh names."""
    if isinstance(formula, Exists):
        return open_up(substitute(formula.body, {formula.var.name: Var(f"v{tag}")}), f"{tag}_")
    parts = conjuncts(formula)
    if len(parts) == 1:
        return parts
    return [piece for number, part in enumerate(parts) for piece in open_up(part, f"{tag}{number}_")]


@dataclass(frozen=True)
class Link:
    """Whenever the conditions hold, so do the consequences. Variables that only they have are existential."""

    conditions: tuple[Literal, ...]
    consequences: tuple[Literal, ...]

    @classmethod
    def of(cls, formula: Formula) -> Self | None:
        _, body = unbind(ForAll, formula)
        if not isinstance(body, Implies):
            return None
        sides = [open_up(body.left, "if"), open_up(body.right, "then")]
        conditions, consequences = (tuple(filter(None, map(as_literal, side))) for side in sides)
        if (len(conditions), len(consequences)) != tuple(map(len, sides)):
            return None
        given = free_variables(conjoin(conditions))
        # A universal variable that no condition restricts would say something of everything.
        if any(var not in given for var in free_variables(body.right)):
            return None
        return cls(conditions, consequences)

    @property
    def formula(self) -> Formula:
        given, then = conjoin(self.conditions), conjoin(self.consequences)
        universal = free_variables(given)
        new = [var for var in free_variables(then) if var not in universal]
        return canonical(bind(ForAll, universal, Implies(given, bind(Exists, new, then))))

    @property
    def carried_over(self) -> set[Term]:
        """The things that both sides speak of."""
        given, then = (
            {a for each in side for a in atom_of(each).args} for side in (self.conditions, self.consequences)
        )
        return given & then

    def wording(self, translation: Translation) -> tuple[str, str]:
        """The conditions and the consequences in English, away from the argument and its names."""
        narrator = _Narrator(translation, self)
        return narrator.tell(self.conditions), narrator.tell(self.consequences)


class _Narrator:
    """Calls things by their nouns ("a tall man", then "the man"), and all others X, Y, Z."""

    def __init__(self, translation: Translation, link: Link) -> None:
        self._translation = translation
        self._known: dict[Term, str] = {}
        self._placeholders: dict[object, str] = {}
        self._carried_over = link.carried_over
        self._descriptive = len(link.conditions) > 1

    def tell(self, literals: tuple[Literal, ...]) -> str:
        introductions, statements = self._introductions(literals)

        def mention(term: Term) -> str:
            return introductions.pop(term, None) or self._known.get(term) or self._name(term)

        clauses = [fill(self._gloss(each), [mention(arg) for arg in atom_of(each).args]) for each in statements]
        return " ".join(map(as_sentence, [*clauses, *(f"there is {phrase}" for phrase in introductions.values())]))

    def _introductions(self, literals: tuple[Literal, ...]) -> tuple[dict[Term, str], list[Literal]]:
        """A noun phrase for each new thing that has a noun, and the literals that those leave unsaid."""
        introductions, statements = {}, list(literals)
        for literal in literals:
            noun = _NOUN.fullmatch(self._gloss(literal))
            if not noun or not (self._descriptive or self._known or self._placeholders):
                continue
            (term,) = atom_of(literal).args
            if term in self._known or term in self._placeholders:
                continue
            qualities = [q for q in literals if atom_of(q).args == (term,) and _ADJECTIVE.fullmatch(self._gloss(q))]
            phrase = " ".join([*(self._gloss(quality).split()[-1] for quality in qualities), noun[1]])
            repeated = f"the {noun[1]}" in self._known.values()
            article = "another" if repeated else "an" if phrase[0].lower() in "aeiou" else "a"
            introductions[term] = f"{article} {phrase}"
            self._known[term] = f"the other {noun[1]}" if repeated else f"the {noun[1]}"
            statements = [each for each in statements if each != literal and each not in qualities]
        return introductions, statements

    def _gloss(self, literal: Literal) -> str:
        gloss = _PROPER_NAME.sub(lambda name: self._placeholder(name[0]), self._translation.gloss(atom_of(literal)))
        return negated_gloss(gloss) if isinstance(literal, Not) else gloss

    def _name(self, term: Term) -> str:
        # A common noun that one side alone mentions is part of the meaning: in "the field", so outside.
        if isinstance(term, Func) and term not in self._carried_over and term.name in self._translation.vocabulary:
            return _PROPER_NAME.sub(lambda name: self._placeholder(name[0]), self._translation.gloss(term))
        return self._placeholder(term)

    def _placeholder(self, thing: object) -> str:
        number = len(self._placeholders)
        return self._placeholders.setdefault(
            thing, _PLACEHOLDERS[number] if number < len(_PLACEHOLDERS) else f"X{number}"
        )
