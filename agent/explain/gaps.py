"""A premise that would make an argument valid: natural in form, and as weak as can be found."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from ..english.words import as_a_clause
from ..logic.formula import (
    TRUTH_PREDICATE,
    And,
    Atom,
    ForAll,
    Formula,
    Func,
    Implies,
    LogicError,
    Not,
    Or,
    Quote,
    Sort,
    Term,
    Var,
    conjoin,
    conjuncts,
    negate,
    unbind,
)
from ..logic.parser import parse
from ..logic.translation import Translation
from ..logic.unicode import to_unicode
from ..logic.walk import canonical, nodes, replace, signed_atoms, symbols
from ..result import Statement
from ..solver import entails, instances, satisfiable
from ..solver.finding import Finding
from .faults import converse
from .plain_english import PlainEnglish

_MAX_TRIES = 24
_MAX_RIVALS = 3
_SECONDS_TO_EVALUATE = 0.01
_X = Var("x")


def missing_premise(finding: Finding) -> Statement | None:
    """The weakest of the first few natural ones that close the gap. For English, it must have a plain wording."""
    translation = finding.translation
    assert translation
    given, plain = [*translation.premises, *(rule.formula for rule in finding.rules)], PlainEnglish(translation)
    wording = plain.sentence if translation.vocabulary else plain.reading
    examples = [each for each in instances(translation.formulas[-8:]) if satisfiable([*given, each])]

    def closes(premise: Formula) -> bool:
        if (
            not wording(premise)
            or _says_too_much(premise, translation)
            or _holds_in_the_counter_model(premise, finding)
        ):
            return False
        with suppress(LogicError):
            return mends(premise, finding, examples)
        return False

    candidates = dict.fromkeys(map(canonical, islice(_natural(translation), 4 * _MAX_TRIES)))
    rivals = list(islice(filter(closes, islice(candidates, _MAX_TRIES)), _MAX_RIVALS))
    weakest = (
        one for one in rivals if not any(entails([one], r) and not entails([r], one) for r in rivals if r != one)
    )
    found = next(weakest, None) or next(filter(closes, () if translation.vocabulary else _bridges(translation)), None)
    if found is None:
        return None
    return Statement(text=wording(found) or "", formula=to_unicode(found), reading=translation.reading(found))


def _says_too_much(premise: Formula, translation: Translation) -> bool:
    """No author holds that “anything without butter is a dish and is vegan”."""
    body = unbind(ForAll, premise)[1]
    return bool(translation.vocabulary) and isinstance(body, Implies) and isinstance(body.right, And)


def question_on(premise: Statement) -> str:
    return f"What shows that {as_a_clause(premise.text)}?"


def _holds_in_the_counter_model(premise: Formula, finding: Finding) -> bool:
    """Then it closes no gap, and the solver need not be asked."""
    model = finding.decision.model
    if model is None or finding.problem.statements or finding.problem.has_numbers:
        return False
    with suppress(KeyError, TimeoutError):  # The first is for a function value that was never read.
        return model.satisfies(premise, time.monotonic() + _SECONDS_TO_EVALUATE)
    return False


def confirmed_gap(finding: Finding, text: str, formula: str) -> Statement | None:
    """A model's hidden premise, if cvc5 finds that it gives a proof and is not just the conclusion."""
    translation = finding.translation
    assert translation
    with suppress(LogicError):
        if mends(premise := parse(formula), finding):
            return Statement(text=text, formula=to_unicode(premise), reading=translation.reading(premise))
    return None


def mends(premise: Formula, finding: Finding, examples: Sequence[Formula] = ()) -> bool:
    """It closes the gap, is not the conclusion in other words, and agrees with the `examples`."""
    assert finding.translation
    meanings = [rule.formula for rule in finding.rules if rule.source != "user"]
    given = [*finding.translation.premises, *(rule.formula for rule in finding.rules)]
    conclusion = finding.translation.conclusion
    is_a_rewording = bool(meanings) and entails([premise, *meanings], conclusion) is not False
    return not is_a_rewording and closes_the_gap(premise, given, conclusion, examples)


def closes_the_gap(
    premise: Formula, given: Sequence[Formula], conclusion: Formula, examples: Sequence[Formula] = ()
) -> bool:
    """It gives a proof, though not all by itself, and agrees with the premises and the `examples`."""
    is_enough = entails([*given, premise], conclusion) and entails([premise], conclusion) is False
    return bool(is_enough and satisfiable([*given, premise, *examples]))


def _natural(translation: Translation) -> Iterator[Formula]:
    """The usual unstated premises, the simplest first."""
    premises = [part for premise in translation.premises for part in conjuncts(premise)]
    conclusion = translation.conclusion
    rules = [premise for premise in premises if converse(premise)]
    constants = (n for f in (conclusion, *premises) for n in nodes(f) if isinstance(n, Func) and not n.args)
    names = list(dict.fromkeys(constants))[:2]
    bearers: list[Term] = [*names] or [_X]
    conditions = [negate(each) for rule in rules for each in _literals(rule) if isinstance(each, Not)]
    for condition, name in product(conditions, bearers):  # Tom is a cat.
        if _X not in nodes(fact := replace(condition, {_X: name})):
            yield fact
    for premise in premises:
        if isinstance(premise, Atom) and premise.args and isinstance(premise.args[-1], Quote):  # Ann is always right.
            claim = Var("x", Sort.STATEMENT)
            yield ForAll(
                claim, Implies(Atom(premise.name, (*premise.args[:-1], claim)), Atom(TRUTH_PREDICATE, (claim,)))
            )
        if isinstance(premise, Or) and len(premise.parts) == 2:
            yield Not(And(premise.parts))
    yield from instances(tuple(premises))
    yield from filter(None, map(converse, rules))
    for name in names:  # Whatever is a cat purrs.
        facts = [p for p in premises if name.name in symbols(p) and not isinstance(p, Implies | ForAll)]
        if name.name in symbols(conclusion):
            for known in [*facts, conjoin(facts)] if facts else []:
                yield ForAll(Var("any"), replace(Implies(known, conclusion), {name: Var("any")}))
    supplied = [each for premise in premises for each in _literals(premise) if isinstance(each, Atom)]
    subjects = [negate(each) for each in _literals(conclusion) if isinstance(each, Not)]
    for source, target in product([*subjects, *supplied], [*_literals(conclusion), *conditions]):
        if _X in nodes(source) and _X in nodes(target) and symbols(source) != symbols(target):
            yield ForAll(_X, Implies(source, target))


def _literals(formula: Formula) -> list[Formula]:
    """Its atoms with their signs, those of one variable said of x."""
    signed = ((atom, sign) for atom, sign in signed_atoms(formula) if isinstance(atom, Atom))
    found = []
    for atom, sign in signed:
        if len(variables := {arg for arg in atom.args if isinstance(arg, Var)}) <= 1:
            general = replace(atom, dict.fromkeys(variables, _X))
            found.append(general if sign else Not(general))
    return list(dict.fromkeys(found))


def _bridges(translation: Translation) -> Iterator[Formula]:
    """The last resort for bare formulas, which have no scheme: if what was given, then what was claimed."""
    premises: Sequence[Formula] = translation.premises[-4:]
    yield Implies(conjoin([p for p in premises if not converse(p)] or premises), translation.conclusion)
