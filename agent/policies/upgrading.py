"""A version 1 policy that was built with no LLM, put as the judge reads it. What the user has edited stays."""

import re

from ..english.inflection import dictionary_forms
from ..english.modifiers import has_topic
from ..logic.formula import Implies
from ..logic.walk import symbols
from .forms import is_chat, may_restrict
from .rulebook import Remark, Rulebook, Variable

_UNJOINED = "An earlier build did not join it to the rules that it may limit. Build the policy again."


def upgraded_variable(variable: Variable) -> Variable:
    """That reader made a clause of a phrase by putting "it is" before it."""
    text = re.sub(r"^it is one of the (.+?)(\w+s)$", lambda kind: _one(kind[1], kind[2]), variable.description)
    text = re.sub(r"^it is for (?:any|an) (.+) of …$", r"the \1 is for …", text)
    text = re.sub(r"^it is for any (.+ )(\w+)$", lambda kind: _one(kind[1], kind[2]), text)
    text = re.sub(r"^it is (?:a case of|on(?= the \w+ of)) ", "it is about ", text)
    text = re.sub(r"^it is on ([A-Z]\w+ )(\w+s)$", lambda kind: _one(kind[1], kind[2]), text)
    if (kind := re.fullmatch(r"it is (an? (?:\S+ )?(\w+))", text)) and has_topic(kind[2], "person"):
        text = f"you are {kind[1]}"
    return variable.model_copy(update={"description": text})


def _one(modifiers: str, noun: str) -> str:
    kind = f"{modifiers}{next(iter(dictionary_forms(noun, 'NOUN')), noun[:-1])}"
    return f"it is {'an' if kind[0].lower() in 'aeio' else 'a'} {kind}"


def upgraded_remark(remark: Remark, book: Rulebook) -> Remark:
    """A passage that was not understood blocks the rules of its section."""
    is_missed = remark.kind == "no rule" and not is_chat(remark.source) and may_restrict(remark.source)
    if remark.kind != "untranslated" and not is_missed:
        return remark
    rules = dict.fromkeys([*remark.rules, *_built_in(book, remark.section)])
    return remark.model_copy(update={"kind": "untranslated", "rules": list(rules)})


def unjoined_duties(book: Rulebook) -> list[Remark]:
    """ "You must tell us within a week" became a rule of its own, and no condition of the refund before it."""
    found = []
    for rule in (each for each in book.in_force if not each.is_edited):
        formula = book.formulas[rule.id]
        then = formula.right if isinstance(formula, Implies) else formula
        is_for_all = not re.search(r"(?i)\b(?:if|when|who)\b", rule.source)
        if is_for_all and all(book.by_name[name].role == "must" for name in symbols(then)):
            granting = [
                each
                for each in _built_in(book, rule.section)
                if any(book.by_name[name].role == "gets" for name in symbols(book.formulas[each]))
            ]
            remark = Remark(kind="untranslated", source=rule.source, section=rule.section, note=_UNJOINED)
            found += [remark.model_copy(update={"rules": granting})] * bool(granting)
    return found


def _built_in(book: Rulebook, section: str) -> list[str]:
    return [each.id for each in book.in_force if each.section == section and not each.is_edited]
