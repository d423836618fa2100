"""The conditions that background knowledge must meet before a proof may use it."""

import re
from collections.abc import Sequence
from itertools import combinations, product

from ..english.lexicon import word_class
from ..english.modifiers import Effect, adjective_effect, adverb_effect
from ..english.wordnet import senses
from ..english.words import among, is_content, lemma, signs, stem, words
from ..logic.formula import (
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    LogicError,
    Not,
    Sort,
    bind,
    conjoin,
    conjuncts,
    negate,
    unbind,
)
from ..logic.frames import Part
from ..logic.problem import Problem
from ..logic.translation import Translation, gloss_phrase, uses
from ..logic.walk import atoms, free_variables
from ..solver import entails, satisfiable
from .encoders import entailment
from .link import Link, as_literal, facts_about, open_up
from .narrator import Literal, atom_of
from .verification import PLAUSIBLE, verified

_MAX_PROPOSED_CONDITIONS = 6
_NOT_YET_OR_NO_LONGER = re.compile(r"\b(?:use[sd]|about|ready|prepar\w+|wait\w*) to\b")
_AS_MUCH_AS = re.compile(r"\bas(?= \w+ as\b)")  # What is as long as a pin is not long.
_KIND_WITH_A_QUALITY = re.compile(r"\{0\} is an? (\w+) (\w+)")


def objection(
    formula: Formula, translation: Translation, accepted: Sequence[Formula], *, has_a_judge: bool = False
) -> str | None:
    """Why a proposed rule may not join the `accepted` ones, or None if it may. A better judge replaces NLI.

    NLI can read only a simple rule. That judge reads any shape, such as one with an "or" or about one individual.
    """
    link = Link.of(formula)
    if not has_a_judge and (link is None or len(link.conditions) > _MAX_PROPOSED_CONDITIONS):
        return "it is not a simple rule from conditions to a consequence, for any individuals"
    known = {*translation.vocabulary, *uses(translation.formulas)}
    if unknown := [name for name in uses([formula]) if name not in known]:
        return f"the meaning of {unknown[0]} is not given"
    if link is None:
        return _objection_to_any(formula, translation, accepted) or _turns_a_premise(formula, translation, accepted)
    fault = logical_objection(link, translation, accepted)
    if fault or has_a_judge:
        return fault or _idle_condition(link, translation, accepted)
    return wording_objection(link, translation) or _meaning_objection(link, translation, accepted)


def _turns_a_premise(rule: Formula, translation: Translation, accepted: Sequence[Formula]) -> str | None:
    """A premise that simply states the rule's condition entails its converse too, and is not turned by it."""
    variables, body = unbind(ForAll, rule)
    if not isinstance(body, Implies):
        if not isinstance(body.body if isinstance(body, Not) else body, Atom | Equal | Compare):
            return "it is neither a rule nor a plain fact"
        if not (told := [fact for _, fact in facts_about(rule, translation)]):
            return None
        body = Implies(conjoin(told), body)  # as the judge sees it
    parts = [part for premise in translation.premises for part in conjuncts(premise) if not as_literal(part)]
    for condition in conjuncts(body.left):
        converse = bind(ForAll, variables, Implies(body.right, condition))
        outright = [bind(ForAll, variables, each) for each in (condition, negate(body.right))]
        rules = [part for part in parts if not any(entails([part], each) for each in outright)]
        if entails([*rules, *accepted], converse) is not False and not entails(accepted, converse):
            return "it reverses a premise"
    return None


def _idle_condition(link: Link, translation: Translation, accepted: Sequence[Formula]) -> str | None:
    """A condition about something else could disguise the conclusion as a rule."""
    about = {term for each in link.consequences for term in atom_of(each).args}
    leaner = Link(tuple(each for each in link.conditions if about.intersection(atom_of(each).args)), link.consequences)
    is_conclusion = (
        leaner != link
        and leaner.conditions
        and entails([*accepted, leaner.formula], translation.conclusion) is not False
    )
    return "but for an idle condition, it is the conclusion itself" if is_conclusion else None


def operators(literal: Literal, translation: Translation) -> list[str]:
    """The connectives, quantifiers and attitudes that hide in a literal's gloss."""
    phrase = gloss_phrase(translation.gloss(atom_of(literal)))
    phrases = [*_NOT_YET_OR_NO_LONGER.findall(phrase), *_AS_MUCH_AS.findall(phrase)]
    return among(phrase, "logical", "non_factive", "qualifying") + phrases + _undroppable(literal, translation)


def _undroppable(literal: Literal, translation: Translation) -> list[str]:
    """The parts of a predicate of the grammar's that the lexicon does not allow to be left out."""
    if not (entry := translation.entry(atom_of(literal).name)):
        return []
    frame, conditions = entry.frame, (Effect.LIMITING, Effect.HEDGING)
    roles = [role for role in frame.roles if frame.part is Part.VERB and entry.effects.get(role) in conditions]
    modifiers = [each for each in frame.modifiers if not entry.effects.get(each, Effect.NARROWING).is_safe]
    return list(filter(None, [*roles, *modifiers, frame.modal, frame.time, frame.head if frame.content else ""]))


def _is_safe_to_drop(word: str) -> bool:
    if word.endswith("ly") and not senses(word, "a"):
        return adverb_effect(word).is_safe
    is_other = not is_content(word) or senses(lemma(word), "n") or (senses(lemma(word), "v") and not senses(word, "a"))
    return adjective_effect(word).is_safe or (bool(is_other) and adjective_effect(word) is not Effect.HEDGING)


def wording_objection(link: Link, translation: Translation) -> str | None:
    given, then = (
        {w for each in side for w in operators(each, translation)} for side in (link.conditions, link.consequences)
    )
    if given != then:
        return f"it turns on “{min(given ^ then)}”, which is no matter of word meaning"
    had, has = (
        {sign for each in side for sign in signs(gloss_phrase(translation.gloss(atom_of(each))))}
        for side in (link.conditions, link.consequences)
    )
    changed = {each for each in had ^ has if not each[0].isdigit()}
    if changed and (has or len(link.conditions) == 1):
        return f"it turns on “{min(changed)}”, which is no matter of word meaning"
    for one, other in product(map(atom_of, link.conditions), map(atom_of, link.consequences)):
        said, kept = (set(map(stem, words(gloss_phrase(translation.gloss(each))))) - {"be"} for each in (one, other))
        lost = [word for word in words(gloss_phrase(translation.gloss(one))) if stem(word) in said - kept]
        unsafe = [word for word in lost if not _is_safe_to_drop(word) or word_class("aiming").issuperset(lost)]
        if one.args == other.args and kept < said and unsafe:
            return f"it drops “{unsafe[0]}”"
        if among(translation.gloss(one), "prospective") and "for" in said - kept and kept <= said:
            return "it takes for real what is only in prospect"
        if scarce := said.intersection(map(stem, among(translation.gloss(other), "scarce"))):
            return f"it changes the words under “{min(scarce)}”"
        graded = _KIND_WITH_A_QUALITY.fullmatch(translation.gloss(other))
        if (
            graded
            and stem(graded[1]) in said
            and adjective_effect(graded[1]) is Effect.RELATIVE
            and stem(graded[2]) not in said
        ):
            return f"it carries “{graded[1]}” over to another noun"
    return None


def _objection_to_any(rule: Formula, translation: Translation, accepted: Sequence[Formula]) -> str | None:
    rules = [*accepted, rule]
    try:
        problem = Problem.of([*translation.premises, *rules], translation.conclusion)
    except LogicError as error:
        return str(error)
    about = [problem.predicates.get(each.name, ()) for each in atoms(rule)]
    if any(sort is Sort.STATEMENT for sorts in about for sort in sorts):
        return "it is about what is said or believed"
    if entails(rules, translation.conclusion) is not False:
        return "the conclusion would follow from assumptions alone, which makes it a claim about the world"
    if not satisfiable([*translation.premises, *rules]):
        return "it contradicts the premises"
    return None


def logical_objection(link: Link, translation: Translation, accepted: Sequence[Formula]) -> str | None:
    rules = [*accepted, link.formula]
    if fault := _objection_to_any(link.formula, translation, accepted):
        return fault
    if _reverses_a_premise(link, translation, accepted):
        return "it reverses a premise"
    if _is_spoken_for(link, translation):
        return "a premise already says how the two are related"
    if _empties_the_subject(translation, rules):
        return "it would leave nothing for the conclusion to be about"
    return None


def _reverses_a_premise(link: Link, translation: Translation, accepted: Sequence[Formula]) -> bool:
    """Do the general premises lead from the link's consequences back to its conditions?"""
    general = [part for p in translation.premises for part in open_up(p, "") if not as_literal(part)]
    general = [bind(Exists, free_variables(part), part) for part in general]
    if not general:
        return False
    converses = (Link(link.consequences, (condition,)).formula for condition in link.conditions)
    return any(entails([*general, *accepted], each) is not False and not entails(accepted, each) for each in converses)


def _is_spoken_for(link: Link, translation: Translation) -> bool:
    """Whoever says "some winners are athletes" does not take it for granted that all are, or that none is."""
    if len(link.conditions) != 1 or len(link.consequences) != 1:
        return False
    one, other = (atom_of(each).name for each in (*link.conditions, *link.consequences))
    for premise in translation.premises:
        about = {(atom.name, atom.args) for atom in atoms(premise)}
        if (
            one != other
            and len(about) <= 3
            and any((other, args) in about for name, args in about if name == one and args)
        ):
            return True
    return False


def _empties_the_subject(translation: Translation, rules: Sequence[Formula]) -> bool:
    variables, body = unbind(ForAll, translation.conclusion)
    if not isinstance(body, Implies):
        return False
    instance = bind(Exists, variables, body.left)
    return not satisfiable([*translation.premises, *rules, instance])


def _meaning_objection(link: Link, translation: Translation, accepted: Sequence[Formula]) -> str | None:
    if not verified([link], translation):
        return "it does not hold by the meaning of its words alone"
    # Idle conditions could disguise the conclusion as a rule.
    for size in range(1, len(link.conditions)):
        for conditions in combinations(link.conditions, size):
            leaner = Link(conditions, link.consequences)
            is_conclusion = entails([*accepted, leaner.formula], translation.conclusion) is not False
            if is_conclusion and entailment([leaner.wording(translation)])[0] > PLAUSIBLE:
                return "but for an idle condition, it is the conclusion itself"
    return None
