"""Demos that cost no LLM call: the grammar's translations, where the solver confirms the row's label."""

import random
from collections.abc import Iterable, Iterator, Sequence

from nl2fol.english.words import content_stems
from nl2fol.errors import InputError
from nl2fol.explain.situation import describe
from nl2fol.logic.formula import And, Atom, Exists, ForAll, Formula, Func, Implies, Not, Or, Var, negate
from nl2fol.logic.keywords import to_keywords
from nl2fol.logic.translation import Argument, Translation, gloss_phrase, uses
from nl2fol.logic.walk import nodes, replace
from nl2fol.models.program import Demo
from nl2fol.pipeline.case import Case
from nl2fol.pipeline.plan import Plan
from nl2fol.pipeline.reasoning import Reasoner
from nl2fol.runtime.options import Options
from nl2fol.solver import Status
from nl2fol.solver.finding import Finding
from nl2fol.translators.checks import checked
from nl2fol.translators.rule_based import GrammarTranslator

from ..data.rows import Row

_STATUSES = {"valid": Status.VALID, "fallacy": Status.NEITHER, "refuted": Status.REFUTED}
_PLAIN = (Atom, Func, Var, Not, And, Or, Implies, ForAll, Exists)  # what every model may write
_MAX_SYMBOLS = 7


def verified_findings(rows: Iterable[Row]) -> Iterator[Finding]:
    """One for each group of rows, so that no demo is nearly the same as another."""
    reason, seen = Reasoner(Case(Plan.of(Options(assumptions=False), None))), set()
    grammar = GrammarTranslator()
    for row in rows:
        if (row.group or row.wording) in seen:
            continue
        try:
            argument = row.split()
            finding = grammar.vet(reason(grammar.translate(argument))) if isinstance(argument, Argument) else None
        except InputError:  # past a limit
            continue
        if (
            not (finding and finding.translation)
            or finding.status is not _STATUSES.get(row.label)
            or finding.used_rules
        ):
            continue
        translation, symbols = finding.translation, uses(finding.translation.formulas).values()
        is_plain = all(isinstance(node, _PLAIN) for formula in translation.formulas for node in nodes(formula))
        is_small = len(symbols) <= _MAX_SYMBOLS and all(len(use.args) <= 2 for use in symbols)
        if is_plain and is_small and not translation.flaws and not checked(translation).flaws:
            seen.add(row.group or row.wording)
            yield finding


def seed_demos(findings: Sequence[Finding], count: int, rng: random.Random) -> dict[str, list[Demo]]:
    """Up to `count` demos for the steps that translate, and half as many for those that audit."""
    demos: dict[str, list[Demo]] = {}
    for number, finding in enumerate(rng.sample(findings, min(count, len(findings)))):
        for step, demo in _demos(finding, rng):
            if number < count / 2 or step in ("translate", "properties", "formulate"):
                demos.setdefault(step, []).append(demo)
    return demos


def _demos(finding: Finding, rng: random.Random) -> Iterator[tuple[str, Demo]]:
    translation = finding.translation
    assert translation
    sentences, formulas = translation.argument.sentences, list(map(to_keywords, translation.formulas))
    shown = {"sentences": sentences, "vocabulary": list(vocabulary(translation))}
    entities = list(_entities(translation))
    yield "properties", shown | {"entities": entities, "relations": []}
    yield (
        "translate",
        shown | {"text": "", "problems": [], "claims": [], "formulas": formulas, "links": [], "types": []},
    )
    yield "formulate", shown | {"formulas": formulas}
    readings = list(map(translation.reading, translation.formulas))
    reviews = [{"reading_says": "same"} for _ in readings]
    index = rng.randrange(len(formulas))
    if rng.random() < 1 / 3:
        readings[index], reviews[index] = (
            translation.reading(spoiled(translation.formulas[index], rng)),
            {"reading_says": "other"},
        )
    yield (
        "audit_proof",
        {"text": translation.argument.text, "sentences": sentences, "readings": readings, "reviews": reviews}
        | {"assumptions": [], "unsound_assumptions": [], "word_in_two_senses": ""},
    )
    if finding.status is Status.NEITHER:
        situation = [fact.reading for fact in describe(finding).facts]
        yield (
            "audit_counter_model",
            shown | {"formulas": formulas, "situation": situation, "refused": [], "finding": "possible", "links": []},
        )


def vocabulary(translation: Translation) -> Iterator[dict[str, str]]:
    """In the order of the text, which is the only one that the embedded model may write."""
    said = content_stems(" ".join(translation.argument.sentences))

    def place(use: Atom | Func) -> int:
        stems = content_stems(gloss_phrase(translation.gloss(use)))
        return next((at for at, stem in enumerate(said) if stem in stems), len(said))

    for use in sorted(uses(translation.formulas).values(), key=place):
        variables = "xy"[: len(use.args)]
        symbol = f"{use.name}({', '.join(variables)})" if variables else use.name
        yield {"symbol": symbol, "gloss": translation.gloss(use).format(*variables)}


def _entities(translation: Translation) -> Iterator[dict[str, str]]:
    for use in uses(translation.formulas).values():
        phrase = gloss_phrase(translation.gloss(use))
        if isinstance(use, Func):
            yield {"phrase": phrase, "kind": "individual"}
        elif phrase.startswith(("is a ", "is an ")):
            yield {"phrase": phrase.split(" ", 2)[2], "kind": "class"}


def spoiled(formula: Formula, rng: random.Random) -> Formula:
    """The formula with a mistake that models make: a conditional reversed, or a negation lost or added."""
    conditionals = [node for node in nodes(formula) if isinstance(node, Implies)]
    if conditionals and rng.random() < 1 / 2:
        return replace(formula, {conditionals[0]: Implies(conditionals[0].right, conditionals[0].left)})
    denials = [node for node in nodes(formula) if isinstance(node, Not)]
    place: Formula = denials[-1] if denials else [node for node in nodes(formula) if isinstance(node, Atom)][-1]
    return replace(formula, {place: negate(place)})
