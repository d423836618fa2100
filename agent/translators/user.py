"""A person's own formulas, in place of some of the grammar's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..errors import InputError
from ..logic.formula import Atom, Formula, Func
from ..logic.problem import Problem
from ..logic.translation import Argument, Translation, uses
from ..logic.walk import canonical
from .rule_based import GrammarTranslator


@dataclass(frozen=True)
class UserTranslator:
    formulas: Mapping[str, Formula]  # by label: P1, P2, … and C

    def translate(self, argument: Argument, draft: Translation | None = None) -> Translation:
        """They are not compared with the sentences."""
        draft = GrammarTranslator().translate(argument, draft)
        own = len(argument.premises) - argument.trusted
        places = {f"P{index + 1}": index for index in range(own)} | {"C": len(argument.premises)}
        if unknown := [label for label in self.formulas if label not in places]:
            raise InputError(f"There is no sentence {unknown[0]}. The argument has {', '.join(places)}.")
        changed = [label for label, f in self.formulas.items() if canonical(f) != draft.formulas[places[label]]]
        changes = {places[label]: self.formulas[label] for label in changed}
        formulas = tuple(changes.get(index, formula) for index, formula in enumerate(draft.formulas))
        Problem.of(formulas[:-1], formulas[-1])
        before, after = uses([*draft.formulas, *draft.postulates]), uses(formulas)
        redefined = {name for name in before.keys() & after.keys() if kind_of(before[name]) != kind_of(after[name])}
        note = f"Your own formulas stand for {', '.join(changed)}. They were not compared with the sentences."
        return replace(
            draft,
            formulas=formulas,
            vocabulary={name: symbol for name, symbol in draft.vocabulary.items() if name not in redefined},
            flaws=tuple(flaw for flaw in draft.flaws if flaw.sentence not in changes),
            postulates=tuple(each for each in draft.postulates if redefined.isdisjoint(uses([each]))),
            notes=(*draft.notes, *[note] * bool(changed)),
        )


def kind_of(use: Atom | Func) -> tuple[type, int]:
    return type(use), len(use.args)
