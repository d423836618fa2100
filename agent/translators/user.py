"""A person's own formulas, in place of some of the grammar's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..english.words import lemma
from ..errors import InputError
from ..logic.formula import Atom, Formula, Func
from ..logic.glosses import name_words
from ..logic.problem import Problem
from ..logic.translation import Argument, Translation, uses
from ..logic.walk import canonical, rename_symbols
from ..solver.finding import Finding
from .by_clauses import MAX_PREMISES, ClauseTranslator
from .protocol import Translator
from .rule_based import GrammarTranslator, vet_flaws


@dataclass(frozen=True)
class UserTranslator(Translator):
    formulas: Mapping[str, Formula]  # by label: P1, P2, … and C

    def translate(self, argument: Argument) -> Translation:
        return self.corrected(GrammarTranslator().translate(argument))

    def corrected(self, draft: Translation) -> Translation:
        """They are not compared with the sentences."""
        argument = draft.argument
        own = len(argument.premises) - argument.trusted
        places = {f"P{index + 1}": index for index in range(own)} | {"C": len(argument.premises)}
        if unknown := [label for label in self.formulas if label not in places]:
            raise InputError(f"There is no sentence {unknown[0]}. The argument has {', '.join(places)}.")
        kept = [f for at, f in enumerate(draft.formulas) if at not in {places[label] for label in self.formulas}]
        written = dict(zip(self.formulas, spelled_as(list(self.formulas.values()), kept), strict=True))
        changed = [label for label, f in written.items() if canonical(f) != draft.formulas[places[label]]]
        changes = {places[label]: written[label] for label in changed}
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

    def vet(self, finding: Finding) -> Finding:
        return vet_flaws(finding)


def with_own_formulas(formulas: Mapping[str, Formula], argument: Argument) -> Translator:
    """They correct the translation whose symbols they use: the grammar's, or else the clause reader's."""
    user, grammar = UserTranslator(formulas), GrammarTranslator().translate(argument)
    own = {meaning_of(use) for use in uses(list(formulas.values())).values()}

    def fit(translation: Translation) -> int:
        return len(own & {meaning_of(use) for use in uses(translation.formulas).values()})

    if grammar.is_exact or len(argument.premises) > MAX_PREMISES or fit(grammar) == len(own):
        return user
    reading = ClauseTranslator.after(grammar).reading
    if fit(reading.translation) <= fit(grammar):
        return user
    return ClauseTranslator(replace(reading, translation=user.corrected(reading.translation)))


def kind_of(use: Atom | Func) -> tuple[type, int]:
    return type(use), len(use.args)


def meaning_of(use: Atom | Func) -> object:
    words = [word.lower() for word in name_words(use.name)]
    return kind_of(use), tuple(lemma(word) if word.endswith("s") else word for word in words if word != "is")


def spelled_as(formulas: Sequence[Formula], others: Sequence[Formula]) -> list[Formula]:
    """With the others' names for the same words: `purr` becomes `Purrs`, and `Rex` becomes `rex`."""
    theirs, own = uses(others), uses(formulas)
    known = {meaning_of(use): name for name, use in theirs.items()}
    names = {name: known.get(meaning_of(use), name) for name, use in own.items() if name not in theirs}
    return [rename_symbols(each, {old: new for old, new in names.items() if new not in own}) for each in formulas]
