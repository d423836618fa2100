"""A verb's auxiliaries and negations, and which of them has scope over the other."""

from .context import Context
from .coordination import conjuncts_of
from .tree import Word

_MODALS = {
    "can": "can",
    "could": "can",
    "may": "may",
    "might": "may",
    "should": "should",
    "ought": "should",
    "must": "must",
}


def negations(verb: Word) -> list[Word]:
    longer = [child for child in verb.all("advmod") if child.lower == "longer" and child.saying("no")]
    return [word for word in verb.all("neg") if word.lemma in ("not", "never")] + longer


def auxiliaries_of(verb: Word) -> list[Word]:
    """Its own, or those that it shares: "can sing and dance"."""
    own = verb.all("aux", "auxpass")
    if verb.dep == "conj" and verb.head and verb.head.is_verb and not verb.is_finite:
        return [*(aux for aux in auxiliaries_of(verb.head) if not own or aux.tag == "MD"), *own]
    return own


def modal_of(context: Context, verb: Word) -> str:
    """The modal that changes what is said. "Must be" and "can't have" only mark an inference."""
    auxiliaries = auxiliaries_of(verb)
    if any(aux.lemma == "need" for aux in auxiliaries):  # "Need not" denies "must".
        return "must"
    modal = next((_MODALS[aux.lemma] for aux in auxiliaries if aux.lemma in _MODALS), "")
    if any(aux.lemma == "would" for aux in auxiliaries) and not any(
        context.is_rule(use.sentence) for use in context.uses(verb.lemma)
    ):
        return "would"
    is_state = verb.lemma == "be" or any(
        aux.lemma == "have" or (aux.lemma == "be" and aux.dep == "aux") for aux in auxiliaries
    )
    if modal == "can" and negations(verb):
        stated_as_ability = any(use.saying("can") and not negations(use) for use in context.uses(verb.lemma))
        inferred = is_state or (
            context.in_conclusion(verb)
            and not any(u.saying("can", "ca") for u in context.uses(verb.lemma) if u is not verb)
        )
        return "" if inferred and not stated_as_ability else modal
    if modal == "must" and context.in_conclusion(verb) and not is_state:
        return (
            modal
            if any(_is_obliged(use) and not context.in_conclusion(use) for use in context.uses(verb.lemma))
            else ""
        )
    return "" if modal == "must" and is_state else modal


def _is_obliged(verb: Word) -> bool:
    said = {aux.lemma for aux in auxiliaries_of(verb)}
    return "must" in said and "have" not in said


def keeps_negation(context: Context, verb: Word) -> bool:
    """Is its "not" part of the predicate? "Must not" and "perhaps not" do not merely deny "must" and "perhaps"."""
    if not negations(verb):
        first = verb.head
        return bool(verb.dep == "conj" and first and shares_negation(first) and keeps_negation(context, first))
    said = {aux.lemma for aux in verb.all("aux")}
    is_ban = "must" in said and modal_of(context, verb) == "must"
    return is_ban or bool(hedges_of_negation(verb)) or not said.isdisjoint(("should", "might", "ought"))


def hedges_of_negation(verb: Word) -> list[Word]:
    """As in "probably not"."""
    if negations(verb):
        return [each for each in verb.all("advmod") if each.is_a("uncertain") and each.place < negations(verb)[0].place]
    return hedges_of_negation(verb.head) if verb.dep == "conj" and verb.head and shares_negation(verb.head) else []


def shares_negation(verb: Word) -> bool:
    """In "does not sing or dance", one "not" covers both."""
    others = conjuncts_of(verb)[1:]
    are_bare = all(each.is_verb and not each.is_finite and not each.first("aux", "neg") for each in others)
    return bool(negations(verb) and others and are_bare and not verb.saying("but"))
