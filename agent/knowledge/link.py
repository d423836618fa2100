"""A link of meaning: a rule simple enough for NLI to judge, and its wording."""

from dataclasses import dataclass
from typing import Self

from ..logic.formula import (
    Atom,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Term,
    Var,
    bind,
    conjoin,
    conjuncts,
    unbind,
)
from ..logic.translation import Translation
from ..logic.walk import canonical, free_variables, substitute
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
    """“A if and only if B” is two rules."""
    variables, body = unbind(ForAll, formula)
    ways = [(body.left, body.right), (body.right, body.left)] if isinstance(body, Iff) else []
    return [bind(ForAll, variables, Implies(*way)) for way in ways] or [formula]


def wording(rule: Formula, translation: Translation) -> tuple[str, str] | None:
    """What a judge is shown of a rule. None for what is no rule."""
    variables, body = unbind(ForAll, rule)
    link = Link.of(rule)
    if link and (translation.is_scene is not None or link.carried_over - {*variables}):  # Its names must not show.
        return link.wording(translation)
    body = substitute(body, {each.name: Func(each.name.upper()) for each in variables})
    if isinstance(body, Implies):
        return translation.reading(body.left), translation.reading(body.right)
    return ("X is anything.", translation.reading(body)) if variables else None
