"""A counter-example and a hidden premise in the text's own clauses: "Suppose it is wet, but it did not rain"."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..clauses.reader import is_a_rule
from ..english.plain_forms import without_modesty
from ..english.quantities import find_quantities
from ..english.words import content_stems, signs, words
from ..judges.judge import NliJudge
from ..logic.formula import (
    Atom,
    Compare,
    Exists,
    ForAll,
    Formula,
    Func,
    Implies,
    LogicError,
    Not,
    Sort,
    Var,
    conjoin,
    negate,
)
from ..logic.glosses import as_sentence
from ..logic.structure import Element
from ..logic.translation import Translation
from ..logic.unicode import to_unicode
from ..logic.units import unit_of
from ..logic.walk import atoms, nodes, signed_atoms, symbols
from ..result import Result, Statement
from ..solver.finding import Finding
from .gaps import mends
from .own_clauses import OwnClause
from .plain_english import PlainEnglish, listed
from .situation import comparisons, denials_that_matter

_MOST_FACTS, _MOST_THINGS, _MOST_PHRASES, _MOST_WORDS, _MOST_PREMISES = 2, 2, 4, 45, 30
_SEEMS_TO_FOLLOW = 0.9
_RULE = re.compile(r"(?i)\b(?:if|unless|whenever|only|either)\b")
_X = Var("x")


def retell(result: Result, finding: Finding) -> None:
    """Words the result's counter-example, and finds a hidden premise if it has none. An empty story is none."""
    if not (result.counter_example and finding.translation):
        return
    teller = _Teller(finding, finding.translation, result.fallacy_type if result.fallacy_confidence == 1 else None)
    is_short = len(finding.translation.premises) <= _MOST_PREMISES
    result.counter_example.story = finding.story or (teller.story() if is_short else "")
    if is_short and not (result.missing_premise or result.refuted):
        result.missing_premise, question = teller.bridge() or (None, None)
        result.critical_question = result.critical_question or question


@dataclass(frozen=True)
class _Teller:
    finding: Finding
    translation: Translation
    fault: str | None  # a formal one, which needs no further facts to be seen

    def story(self) -> str:
        is_of_some = isinstance(self.translation.conclusion, Exists)  # No one thing shows that there is none.
        is_about_a_class = self._is_general(self.translation.conclusion) and self.fault and not is_of_some
        told = self._of_nameless_things() if is_about_a_class else self._of_the_sentences()
        told = told or (None if self.finding.is_coarse or is_of_some else self._of_nameless_things())
        if not told or len(told.split()) > _MOST_WORDS or self._may_be_absurd():
            return ""
        return " ".join([as_sentence(f"suppose {told}"), *self._comparisons()])

    def bridge(self) -> tuple[Statement, str] | None:
        """“If the facts, then the conclusion”, which is the least that the author must hold, and a question on it."""
        translation, facts = self.translation, self._facts
        if not (facts and self._conclusion) or translation.is_exact or is_a_rule(translation.conclusion):
            return None
        if translation.argument.is_inferred and len(facts) < len(translation.premises):
            return None  # In free prose, the words that a premise shares do not show that it is the reason.
        premise = Implies(conjoin([translation.premises[at] for at in facts]), translation.conclusion)
        given, claim = listed([each.text for each in facts.values()]), self._conclusion.text
        with suppress(LogicError):
            if mends(premise, self.finding):
                text, reading = as_sentence(f"if {given}, then {claim}"), translation.reading(premise)
                question = f"Why conclude that {claim}, given only that {given}?"
                return Statement(text=text, formula=to_unicode(premise), reading=reading), question
        return None

    def _of_the_sentences(self) -> str | None:
        """Any counter-model makes the premises that state facts true, and the conclusion false."""
        conclusion = self.translation.conclusion
        if isinstance(conclusion, Implies) and (parts := self._plain.clause(conclusion.left)):
            denial = self._plain.clause(negate(conclusion.right))
            return denial and f"{parts}, but {denial}"
        if not self._conclusion:
            return None
        facts = [self._with_its_value(at, each.text) for at, each in self._facts.items()]
        unmet = [] if self.fault or self.finding.is_coarse else self._unmet_conditions()
        if facts:
            but = "and" if self.fault == "affirming a disjunct" else "but"
            return f"{listed(facts)}, {but} {listed([*unmet, self._conclusion.denial])}"
        return f"{listed(unmet)}, and {self._conclusion.denial}" if unmet else None

    def _of_nameless_things(self) -> str | None:
        """“There is a dolphin that is a mammal but is not a whale”, for an argument about classes."""
        problem, model = self.finding.problem, self.finding.smallest_model
        if problem.functions or any(len(sorts) != 1 for sorts in problem.predicates.values()):
            return None
        order = symbols(conjoin([self.translation.conclusion, *self.translation.premises]))
        denied, things = denials_that_matter(problem, model), []
        for element in model.elements[Sort.INDIVIDUAL]:
            held: list[Formula] = [Atom(name, (_X,)) for name in order if (name, (element,)) in model.facts]
            lacked = [Not(Atom(name, (_X,))) for name in order if (name, (element,)) in denied]
            phrases = [self._plain.phrase(each, _X) for each in (*held, *lacked)]
            if not all(phrases) or len(phrases) > _MOST_PHRASES:
                return None
            # Linked clauses may say one thing twice.
            phrases = list({frozenset(content_stems(str(each))): each for each in phrases}.values())
            if held:
                things.append(
                    self._plain.something_that(
                        list(map(str, phrases)),
                        "but" if "not" in words(str(phrases[-1])) and len(lacked) == 1 else "and",
                    )
                )
        things = list(dict.fromkeys(things))
        return ", and ".join(things) if 0 < len(things) <= _MOST_THINGS else None

    @cached_property
    def _facts(self) -> dict[int, OwnClause]:
        """By their index, the premises that state a fact and share the most words with the conclusion and the rules."""
        argument, formulas = self.translation.argument, self.translation.premises
        rules = {at for at, each in enumerate(formulas) if is_a_rule(each) or _RULE.search(argument.premises[at])}
        concerned = set(content_stems(" ".join([argument.conclusion, *(argument.premises[at] for at in rules)])))
        shared = {
            at: len(concerned.intersection(content_stems(each)))
            for at, each in enumerate(argument.premises[: len(formulas) - argument.trusted])
            if at not in rules and without_modesty(each) == each
        }
        relevant = [at for at in shared if shared[at] or len(shared) <= _MOST_FACTS]
        chosen = sorted(sorted(relevant, key=lambda at: (shared[at], at))[-_MOST_FACTS:])
        clauses = {at: OwnClause.of(argument.premises[at], argument.text) for at in chosen}
        return {at: each for at, each in clauses.items() if each} if all(clauses.values()) else {}

    @cached_property
    def _conclusion(self) -> OwnClause | None:
        argument = self.translation.argument
        return OwnClause.of(
            argument.conclusion, argument.text, infers_by_must="must" not in words(" ".join(argument.premises))
        )

    def _unmet_conditions(self) -> list[str]:
        """Why a rule does not apply: "Ines is not a sailor"."""
        premises, model = self.translation.premises, self.finding.smallest_model
        claimed = set(symbols(self.translation.conclusion))
        rules = [each for each in premises if is_a_rule(each) and claimed & {a.name for a in atoms(each)}]
        conditions = {a.name for p in rules for a, holds in signed_atoms(p) if isinstance(a, Atom) and not holds}
        conditions -= {
            *symbols(self.translation.conclusion),
            *(name for at in self._facts for name in symbols(premises[at])),
        }
        names: dict[Element, Func] = {value: Func(name) for (name, of), value in model.values.items() if not of}
        subjects = {each.args[0] for each in atoms(self.translation.conclusion) if each.args}
        unmet = (
            self._plain.clause(Not(Atom(name, tuple(names[each] for each in elements))))
            for name, elements in denials_that_matter(self.finding.problem, model)
            if name in conditions and all(each in names for each in elements)
            if not elements or names[elements[0]] in subjects
        )
        return list(filter(None, unmet))[:_MOST_FACTS]

    def _with_its_value(self, at: int, clause: str) -> str:
        """ "It weighs more than 20 kg" becomes "it weighs 21 kg"."""
        bounds = [each for each in nodes(self.translation.premises[at]) if isinstance(each, Compare)]
        amounts = [each for each in find_quantities(clause) if each.quantity.is_bounded]
        if len(bounds) != 1 or len(amounts) != 1 or not isinstance(measure := bounds[0].left, Func):
            return clause
        values, amount = self.finding.smallest_model.values, amounts[0]
        bearers = tuple(values.get((each.name, ())) if isinstance(each, Func) else None for each in measure.args)
        value, unit = values.get((measure.name, bearers)), unit_of(measure, self.translation.glosses)  # type: ignore[arg-type]
        is_plain = isinstance(value, Fraction) and value.denominator == 1 and value > 0 and unit.name
        if not is_plain or {"not", "never"} & {*words(clause)}:
            return clause
        return f"{clause[: amount.start]}{unit.spelled(Fraction(value))}{clause[amount.end :]}"  # type: ignore[arg-type]

    def _comparisons(self) -> list[str]:
        found = comparisons(self.finding.problem, self.finding.smallest_model, self.translation.glosses)
        amounts = find_quantities(" ".join(self.translation.argument.sentences))
        limits = {word for each in amounts if each.quantity.is_bounded for word in signs(each.quantity.text)}
        return [each.reading for each in found if limits.intersection(signs(each.arguments[1]))][:1]

    def _may_be_absurd(self) -> bool:
        """If the NLI model hears the conclusion in the premises, a case against it may read as a contradiction."""
        argument = self.translation.argument
        compares = any(isinstance(node, Compare) for each in self.translation.formulas for node in nodes(each))
        if self.fault or compares or not self._facts:
            return False
        return NliJudge()([(" ".join(argument.premises[-4:]), argument.conclusion)])[0].follows > _SEEMS_TO_FOLLOW

    @staticmethod
    def _is_general(formula: Formula) -> bool:
        is_quantified = any(isinstance(each, ForAll | Exists) for each in nodes(formula))
        return is_quantified and not any(isinstance(term, Func) for each in atoms(formula) for term in each.args)

    @cached_property
    def _plain(self) -> PlainEnglish:
        return PlainEnglish(self.translation)
