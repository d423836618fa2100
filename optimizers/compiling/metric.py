"""What an optimizer is paid for: the right verdict from a faithful translation, and the right diagnosis."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nl2fol.english.words import content_stems
from nl2fol.logic.formula import Atom, LogicError
from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument, Translation
from nl2fol.logic.walk import atoms
from nl2fol.result import Result, Statement
from nl2fol.runtime.trace import Event
from nl2fol.translators.checks.form import form_flaws

from ..data.rows import Row
from ..evaluation.translations import formula_pairs, same_up_to_names, well_formed

FALSE_PROOF, WRONG, ABSTAINED, UNFAITHFUL, OTHER_FORMULAS, RIGHT = 0.0, 0.2, 0.3, 0.35, 0.9, 1.0
_SHARED_WORDS = 0.75
_HAS_LOGIC = re.compile(r"(?i)^(?:if|all|every|each|some|no|only|either)\b|\b(?:if|unless)\b")
# For each step, the kinds of event that tell how it did.
_EVIDENCE = {
    "translate": ("repair", "audit", "assumption", "solver"),
    "relations": ("assumption",),
    "properties": ("repair",),
    "formulate": ("repair", "audit", "solver"),
    "audit_proof": ("audit", "solver"),
    "audit_counter_model": ("audit", "assumption", "solver"),
}


def score(row: Row, result: Result) -> float:
    faults = list(infidelities(row, result))
    if result.verdict == "valid" and row.label != "valid" and not row.is_sound:
        is_flagged = row.needs_explaining and (result.circular or result.dilemma)
        if faults or not is_flagged:
            return FALSE_PROOF
    if row.needs_explaining:
        return RIGHT if row.answer(result) == row.expected else WRONG if result.assessment else ABSTAINED
    if row.answer(result) != row.expected:
        return ABSTAINED if result.verdict == "undecided" else WRONG
    return UNFAITHFUL if faults else RIGHT if _has_the_gold_formulas(row, result) else OTHER_FORMULAS


def _has_the_gold_formulas(row: Row, result: Result) -> bool:
    """Up to the names of symbols, wherever the row has one."""
    pairs = (map(well_formed, pair) for pair in formula_pairs([row], [result]))
    return all(ours and same_up_to_names(ours, gold) for ours, gold in pairs if gold)


def infidelities(row: Row, result: Result) -> Iterator[str]:
    """Where the result's formulas depart from the row's words. It trusts nothing that the program says of itself."""
    statements = [*result.premises, *filter(None, [result.conclusion])]
    if result.verdict in ("no_argument", "undecided"):
        return
    if len(statements) < 2 or not all(each.formula and each.reading for each in statements):
        yield "The verdict rests on no formulas."
        return
    given = set(content_stems(row.wording))
    claimed = {stem for each in statements for stem in content_stems(each.text)}
    if claimed - given or (row.source == "starter" and len(claimed) < _SHARED_WORDS * len(given)):
        yield "The premises and the conclusion are not those of the text."
    if result.conclusion and result.circular and _times_said(result.conclusion, row) < 2:
        yield "A premise repeats the conclusion, which the text says only once."
    for number, statement in enumerate(statements, 1):
        yield from (f"Sentence {number}: {fault}" for fault in _misreadings(statement, given))


def _times_said(statement: Statement, row: Row) -> int:
    stems = content_stems(row.wording)
    return sorted(stems.count(stem) for stem in content_stems(statement.text) or [""])[-1]


def _misreadings(statement: Statement, given: set[str]) -> Iterator[str]:
    said = set(content_stems(statement.text))
    read = {stem for stem in content_stems(statement.reading or "") if not re.fullmatch(r"[xyz]\d*", stem)}
    if len(said & read) < _SHARED_WORDS * len(said) or len(read & given) < _SHARED_WORDS * len(read):
        yield f"the formula reads “{statement.reading}”, in other words than “{statement.text}”"
    with suppress(LogicError):
        formula = parse(statement.formula or "")
        if isinstance(formula, Atom) and len(formula.args) < 2 and _HAS_LOGIC.search(statement.text):
            yield "the sentence's logic is hidden inside one symbol"
        is_reflexive = any(len(atom.args) > len(set(atom.args)) for atom in atoms(formula))
        if is_reflexive and not re.search(r"sel(?:f|ves)\b|\bown\b", statement.text):
            yield "the formula relates a thing to itself"
        yield from (flaw.message for flaw in form_flaws(Translation(Argument("", (), statement.text), (formula,))))


def feedback(row: Row, result: Result, events: Sequence[Event], step: str | None) -> str:
    """The checks' and the solver's messages that concern one step, for GEPA's reflection."""
    lines = [f"The argument is {row.label}, and the result was {result.verdict}. {result.reason or ''}".strip()]
    lines += infidelities(row, result)
    for event in events:
        if event.kind in _EVIDENCE.get(step or "formulate", ()):
            data = event.data
            lines += data.get("problems") or ()
            if objection := data.get("objection"):
                lines.append(f"The link “{data['rule']}” was refused: {objection}.")
            if data.get("situation") and not data.get("is_possible", True):
                lines.append(f"The audit rejected this counter-example: {' '.join(data['situation'])}")
            if event.kind == "solver":
                lines.append(f"cvc5 found “{data['status']}” for {'; '.join(data['premises'])} ⊢ {data['conclusion']}")
    if (claim := row.conclusion or row.claim) and row.text and step in ("translate", "decompose"):
        lines.append(f"Its conclusion is: {claim}")
    if row.formulas and step in ("translate", "properties", "formulate"):
        lines.append(f"A right translation is: {'; '.join(row.formulas)}")
    return "\n".join(dict.fromkeys(lines))
