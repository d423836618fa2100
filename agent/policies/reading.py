"""A rule in English, from its variables' descriptions."""

import re
from collections.abc import Mapping

from ..english.inflection import dictionary_forms, inflected
from ..english.negation import without_not
from ..logic.formula import (
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Truth,
)
from ..logic.glosses import as_sentence, to_english
from ..logic.unicode import spelled_sum, to_unicode
from ..logic.units import Unit
from .amounts import named_unit
from .simplifying import simplified

GAP = "…"  # where the amount goes in the description of a number
PERMITS = r"^you can\b|\bcan be\b"  # With a price, it is something that you get, and no charge.
_SPELLED_OUT = {"ve": " have", "re": " are", "ll": " will"}
Described = Mapping[str, tuple[str, str]]  # a description and a unit, by name


def reading(formula: Formula, variables: Described) -> str:
    return as_sentence(_clause(formula, variables))


def with_amount(description: str, amount: str, unit: str) -> str:
    """The amount brings its unit, so one that stands beside the gap goes."""
    gap = rf"{re.escape(unit)}{GAP}|{GAP}(?: ?{re.escape(unit)}(?!\w))?" if unit else GAP
    return re.sub(gap, lambda _: amount, description, count=1) if GAP in description else f"{description} is {amount}"


def denied(description: str) -> str:
    description = re.sub(r"'(ve|re|ll)\b", lambda found: _SPELLED_OUT[found[1]], description)
    opening = " ".join(description.split()[:5])
    if re.search(r"(?<!must)n't\b|\bcannot\b", opening) and (affirmed := without_not(description))[1] == 1:
        return affirmed[0]
    if re.search(r"\b(?:must|may|might|not|cannot|no|never)\b|n't\b", opening):
        return f"it is not so that {description}"
    if " something" in description and not re.search(PERMITS, description):
        return description.replace(" something", " nothing", 1)
    after_have = re.search(r"\bha(?:ve|s|d) (?:\w+ly |already )?(\w+)", description)
    bases = dictionary_forms(after_have[1], "VERB") if after_have else ()
    done = (
        re.escape(after_have[0].partition(" ")[2])
        if after_have and bases and inflected(bases[0], "VBN") == after_have[1]
        else "been"
    )
    lead = r"(?:for [^,]+, )?"
    subject = rf"{lead}(?:you|it|we|there|(?!you\b|we\b|it\b)(?:[\w'-]+ ){{0,3}}?[\w'-]+)"
    found = re.match(
        rf"{subject} (?:is|are|was|were|can|will|shall|ha(?:ve|s|d)(?= (?:{done}|\w+ed)\b))\b", description
    )
    if found:
        said = f"{found[0]} not{description[found.end() :]}".replace("can not", "cannot")
        return re.sub(r"^(there \w+) not(?: an?\b| any\b)?", r"\1 no", said)
    for found in re.finditer(r"\w+", description):
        before, verb = description[: found.start()], found[0]
        base = next(iter(dictionary_forms(verb, "VERB")), "")
        is_next = re.fullmatch(rf"{lead}(?:you|we|they|it) ", before)
        if base and (
            is_next
            or (re.fullmatch(r"(?:(?:the|an?|your) [\w-]+|[A-Z]\w+) (?:[\w-]+ ){0,2}", before) and verb.endswith("s"))
        ):
            support = "do" if verb == base else "does" if verb.endswith("s") else "did"
            return f"{before}{support} not {base}{description[found.end() :]}"
    return f"it is not so that {description}"


def _clause(formula: Formula, variables: Described, *, is_inner: bool = False) -> str:
    match formula:
        case Atom(name):
            return variables[name][0]
        case Not(Atom(name)):
            return denied(variables[name][0])
        case Not(Compare()):
            return _clause(simplified(formula), variables)
        case Compare(_, Func(name), Number(value)) | Equal(Func(name), Number(value)):
            unit = Unit(named_unit(variables[name][1]).name)
            bound = f"{unit.relation(formula.sign)} " if isinstance(formula, Compare) else ""
            noun = re.escape(variables[name][1])
            is_named = re.search(rf"{GAP} (?:(?:\S+ ){{0,2}}{noun}s|(?:\S+ ){{1,2}}{noun})\b", variables[name][0])
            spelled = (Unit() if is_named else unit).spelled(value)
            return with_amount(variables[name][0], bound + spelled, variables[name][1])
        case Not(body):
            return f"it is not so that [{_clause(body, variables)}]"
        case And(parts) | Or(parts):
            text = (" and " if isinstance(formula, And) else " or ").join(
                dict.fromkeys(_clause(p, variables, is_inner=True) for p in parts)
            )
        case Implies(left, right):
            text = f"if {_clause(left, variables)}, then {_clause(right, variables)}"
        case Iff(left, right):
            text = f"{_clause(left, variables)} exactly if {_clause(right, variables)}"
        case Truth(value):
            return "always" if value else "never"
        case Compare(sign, left, right):
            return f"{_sum(left, variables)} is {Unit().relation(sign)} {_sum(right, variables)}"
        case Equal(left, right):
            return f"{_sum(left, variables)} is {_sum(right, variables)}"
        case _:
            text = to_english(formula, {name: description for name, (description, _) in variables.items()})
    return f"[{text}]" if is_inner else text


def _sum(term: Term, variables: Described) -> str:
    if isinstance(term, Func):
        description, unit = variables[term.name]
        return f"the {unit if len(unit) > 1 else 'amount'} in “{description}”" if GAP in description else description
    return spelled_sum(term, lambda each: _sum(each, variables)) if isinstance(term, Arithmetic) else to_unicode(term)
