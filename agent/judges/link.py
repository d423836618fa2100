"""A link of meaning: a rule simple enough for NLI to judge, and its wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

from ..logic.formula import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Sort,
    Term,
    Var,
    Xor,
    bind,
    conjoin,
    conjuncts,
    negate,
    unbind,
)
from ..logic.frames import Part
from ..logic.glosses import as_sentence, to_english
from ..logic.problem import Problem
from ..logic.translation import Translation, uses
from ..logic.walk import atoms, canonical, free_variables, nodes, substitute
from .narrator import Literal, Narrator, atom_of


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
        narrator = Narrator(translation, self.carried_over)
        return narrator.tell(self.conditions, by_nouns=len(self.conditions) > 1), narrator.tell(self.consequences)


def one_way(formula: Formula) -> list[Formula]:
    """A link as rules from conditions to consequences, however it was written. “A if and only if B” is two."""
    variables, body = unbind(ForAll, formula)
    if (plainer := _nearer_a_rule(body)) is not None:
        return one_way(bind(ForAll, variables, plainer))
    if len(parts := conjuncts(body)) > 1:
        closed = (bind(ForAll, [each for each in variables if each in free_variables(part)], part) for part in parts)
        return [way for part in closed for way in one_way(part)]
    ways = [(body.left, body.right), (body.right, body.left)] if isinstance(body, Iff) else []
    return [bind(ForAll, variables, Implies(*way)) for way in ways] or [formula]


def _nearer_a_rule(formula: Formula) -> Formula | None:
    match formula:
        case Not(Exists(variable, body)):
            return ForAll(variable, negate(body))
        case Not(And((*conditions, last))):
            return Implies(conjoin(conditions), negate(last))
        case Or(parts):
            *conditions, last = sorted(parts, key=lambda part: not isinstance(part, Not))
            return Implies(conjoin(list(map(negate, conditions))), last)
        case Xor(left, right):
            return Iff(left, negate(right))
        case Implies(left, Implies(further, right)):
            return Implies(conjoin([*conjuncts(left), *conjuncts(further)]), right)
    return None


def wording(rule: Formula, translation: Translation) -> tuple[str, str]:
    """What a judge is shown of a link. Whatever both sides speak of is called X, Y or Z, a name too.

    A bare fact keeps its names, beside what is told of them: that the Serenade was played, and so is a piece.
    """
    if translation.is_by_grammar and (link := Link.of(rule)):
        return link.wording(translation)
    variables, body = unbind(ForAll, rule)
    placeholders = {each.name: Func(each.name.upper()) for each in variables}
    if not isinstance(body := substitute(body, placeholders), Implies):
        told = (translation.reading(fact) for _, fact in facts_about(rule, translation))
        return " ".join(told) or "X is anything.", translation.reading(body)
    given, then = (uses([side]) for side in (body.left, body.right))
    constants = (use for name, use in given.items() if name in then and isinstance(use, Func) and not use.args)
    names = [each.name for each in constants if each not in placeholders.values()]
    letters = (each for each in chain("XYZ", (f"X{n}" for n in count(4))) if each not in given and each not in then)
    glosses = translation.glosses | dict(zip(names, letters, strict=False))
    return as_sentence(to_english(body.left, glosses)), as_sentence(to_english(body.right, glosses))


def facts_about(link: Formula, translation: Translation) -> list[tuple[int, Formula]]:
    """For a bare fact, what each premise states outright of its individuals. No rule or report is among it."""
    if _has_a_rule(link):
        return []
    sorts = Problem.of(translation.premises, translation.conclusion).predicates
    reports = {name for name, own in sorts.items() if Sort.STATEMENT in own}
    names = {name for name, use in uses([link]).items() if isinstance(use, Func)}
    own = translation.premises[: len(translation.argument.premises)]
    parts = ((at, part) for at, premise in enumerate(own) for part in conjuncts(premise) if not _has_a_rule(part))
    return [(at, part) for at, part in parts if names & uses([part]).keys() and reports.isdisjoint(uses([part]))]


def _has_a_rule(formula: Formula) -> bool:
    return any(isinstance(node, ForAll | Implies | Iff) for node in nodes(formula))


def keeps_its_verbs(rule: Formula, translation: Translation) -> bool:
    """Is it a link whose consequences have no verb that its conditions lack?"""

    def verbs(side: Sequence[Literal]) -> set[str]:
        entries = (translation.entry(atom_of(each).name) for each in side)
        return {each.frame.head for each in entries if each and each.frame.part is Part.VERB}

    link = Link.of(rule)
    return bool(link and verbs(link.consequences) <= verbs(link.conditions))


def is_noun_subclass_rule(rule: Formula, translation: Translation) -> bool:
    """True for rules such as RaceHorse(x) -> Horse(x). They can be wrong ("sea horse"), so they are assumptions."""
    entries = (translation.entry(atom.name) if isinstance(atom, Atom) else None for atom in atoms(rule))
    is_of_nouns = all(each and each.frame.part is Part.NOUN and len(each.order) == 1 for each in entries)
    return isinstance(rule, ForAll) and is_of_nouns
