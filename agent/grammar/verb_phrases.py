"""What a verb, with its auxiliaries, objects and adverbs, says of its subject."""

from collections.abc import Callable

from ..english.words import third_person
from ..logic.formula import Formula, Term, Truth, conjoin, negate
from .context import Context
from .coordination import conjuncts_of, coordinate, is_joining, own_words
from .descriptions import quality
from .frames import Predication, has, is_unspecific
from .modality import auxiliaries_of, hedges_of_negation, keeps_negation, modal_of, negations, shares_negation
from .nouns import Determiner, determiner
from .rules import Rules
from .tree import SUBJECTS, UnanalysableError, Word, text_of
from .vocabulary import OBJECT, SUBJECT

VERBS: Rules[[Context, Word, Term | None]] = Rules("verb phrase")
rule = VERBS.rule

_ATTRIBUTES = ("attr", "acomp")


def verb_phrase(context: Context, verb: Word, subject: Term | None) -> Formula:
    """A verb and those coordinated with it."""
    members = conjuncts_of(verb)

    def joined() -> Formula:
        if not shares_negation(verb):
            return coordinate(members, lambda member: single_verb(context, member, subject))
        if not keeps_negation(context, verb):
            return negate(coordinate(members, lambda member: VERBS(context, member, subject)))
        if any(member.saying("and") for member in members):  # "must not drink and drive"
            raise UnanalysableError("it forbids a combination")
        return conjoin(VERBS(context, member, subject) for member in members)

    return with_shared(context, [own_words(member) for member in members], joined)


def with_shared(context: Context, parts: list[list[Word]], build: Callable[[], Formula]) -> Formula:
    """Quantify, over all the parts, the nouns that they share: "owns a dog and feeds it"."""
    if len(parts) < 2 or not (
        shared := [noun for noun in context.shared(*parts) if determiner(noun) is not Determiner.NO]
    ):
        return build()
    return context.single_noun(shared[0], lambda _: with_shared(context, parts, build))


def single_verb(context: Context, verb: Word, subject: Term | None) -> Formula:
    context.step()
    heads_a_clause = verb.is_verb or verb.dep == "relcl" or verb.first("auxpass", "aux", *SUBJECTS)
    if not heads_a_clause and subject is not None:
        return context.single_complement(verb, subject)
    if len(negations(verb)) % 2 == 0 or keeps_negation(context, verb):
        return VERBS(context, verb, subject)
    # "Does not like some dogs": there are dogs that are not liked.
    escaping = [noun for noun in verb.all("dobj") if noun.saying("some", "certain") and noun not in context.bound]
    if escaping:
        return context.single_noun(escaping[0], lambda _: negate(VERBS(context, verb, subject)))
    return negate(VERBS(context, verb, subject))


def _dependents(verb: Word) -> list[Word]:
    """All that still has to be translated, once subject, auxiliaries and negation are dealt with."""
    return [
        child
        for child in verb.children
        if child.dep not in (*SUBJECTS, "aux", "auxpass", "neg", "mark", "intj", "scoped")
        and not is_joining(child)
        and not (child.lower in ("both", "either") and child.dep != "dobj" and not child.first("prep"))
        and child not in negations(verb)
        and not (child.is_a("discourse") and not child.children)
        and not (child.lower.endswith(("self", "selves")) and child.dep == "npadvmod")
    ]


@rule("Pia sits on a rock, eating a fish.")
def accompanying_action(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    for child in verb.all("advcl", "dep", "xcomp"):
        marks = {mark.lower for mark in child.all("mark")}
        is_complement = child.dep == "xcomp" and not (
            verb.lemma in ("sit", "stand", "lie", "walk", "run") or any(p.place < child.place for p in verb.all("prep"))
        )
        if (
            child.tag == "VBG"
            and marks <= {"while", "as"}
            and not child.first(*SUBJECTS)
            and not is_complement
            and subject
        ):
            child.dep, original = "scoped", child.dep
            try:
                return conjoin([VERBS(context, verb, subject), context.verb_phrase(child, subject)])
            finally:
                child.dep = original
    return None


@rule("No otter dives without a mask.")
def requirement(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    """Who never dives without a mask has one. But who has one may dive without it, so this serves in premises alone."""
    without = verb.saying("without")
    needed = without.first("pobj", "pcomp") if without else None
    is_denied = len(negations(verb)) + sum(determiner(each) is Determiner.NO for each in verb.all(*SUBJECTS)) == 1
    if not (without and needed and subject and is_denied) or without.dep != "prep" or needed.first(*SUBJECTS):
        return None
    is_asserted = verb.dep == "ROOT" and all(use.sentence != verb.sentence for use in context.uses("if"))
    if not is_asserted or context.in_conclusion(verb) or len(context.uses("without")) > 1:
        return None
    if verb.lemma == "be" or keeps_negation(context, verb):
        return None
    met = context.verb_phrase(needed, subject) if needed.is_verb else has(context, subject, needed)
    rest = [child for child in _dependents(verb) if child is not without]
    return conjoin([_predicate(context, verb, subject, rest), negate(met)])


@rule("Pia is an otter in the zoo.")
def copula(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    if verb.lemma != "be" or modal_of(context, verb) or keeps_negation(context, verb):
        return None
    rest = _dependents(verb)
    main = (
        verb.first(*_ATTRIBUTES)
        or next(
            (
                c
                for c in reversed(rest)
                if c.dep in ("advmod", "prt") and c.place > verb.place and not c.is_a("hedging")
            ),
            None,
        )
        or verb.first("prep")
    )
    if main is None or main not in rest:
        return None
    rest.remove(main)
    if (
        not main.is_noun
        and main.dep != "prep"
        and not main.first("conj")
        and (rest or subject is None)
        and main.lower not in ("true", "false")
    ):
        formula = quality(context, main, subject, rest)
        return negate(formula) if main.first("neg") else formula
    if subject is None or any(child.dep != "prep" or child.is_a("hedging") for child in rest):
        return None
    return conjoin(context.complement(each, subject) for each in (main, *rest))


@rule("Pia became a diver.")
def change_of_state(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    result = verb.first(*_ATTRIBUTES)
    if verb.lemma not in ("become", "remain") or result is None or subject is None:
        return None
    if modal_of(context, verb) or keeps_negation(context, verb):
        return None
    return conjoin([_predicate(context, verb, subject, _dependents(verb)), context.complement(result, subject)])


@rule("Pia swims in the lake or in the sea.")
def coordinated_prepositions(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    first = next((prep for prep in verb.all("prep", "agent") if prep.first("conj")), None)
    if first is None:
        return None

    def with_only(member: Word) -> Formula:
        rest = [member if child is first else child for child in _dependents(verb)]
        return (
            _predicate(context, verb, subject, rest)
            if member.tag in ("IN", "TO")
            else context.single_verb(member, subject)
        )

    return coordinate(conjuncts_of(first), with_only, around=[verb])


@rule("Pia sold the boat to Ugo quickly.")
def action(context: Context, verb: Word, subject: Term | None) -> Formula | None:
    return _predicate(context, verb, subject, _dependents(verb))


def _is_passive(context: Context, verb: Word) -> bool:
    auxiliaries = auxiliaries_of(verb)
    if verb.tag != "VBN" and not verb.first("auxpass"):
        return False
    if any(aux.lower == "'s" for aux in auxiliaries) and not verb.saying("been", "being", "by"):  # "is" or "has"?
        has_perfect = any(
            use is not verb and use.is_finite and not use.first("auxpass", "dobj") and not use.saying("'s")
            for use in context.uses(verb.lemma)
        )
        return not (has_perfect or verb.first("dobj"))
    return not any(aux.lemma == "have" for aux in auxiliaries) or any(aux.lemma in ("be", "get") for aux in auxiliaries)


def _predicate(context: Context, verb: Word, subject: Term | None, dependents: list[Word]) -> Formula:
    chain = [verb]  # "tries to start to run"
    while (inner := next((c for c in dependents if c.dep == "xcomp" and c.is_verb), None)) and not inner.first(
        *SUBJECTS, "conj", "neg"
    ):
        if any(child.dep == "dobj" for child in dependents):
            break
        dependents = [*(child for child in dependents if child is not inner), *_dependents(inner)]
        chain.append(inner)
    passive = _is_passive(context, verb) and len(chain) == 1
    phrase = Predication(context, is_verb=True, subject=subject, subject_role=OBJECT if passive else SUBJECT)
    particles = [child.lower for child in dependents if _is_particle(child)]
    modal = " ".join(filter(None, [modal_of(context, verb), "not" if keeps_negation(context, verb) else ""]))
    if [each.lemma for each in chain[:1]] == ["have"] and len(chain) > 1:  # "has to"
        modal, chain = "must" if modal in ("", "must", "would") else f"{modal} have to", chain[1:]
    later = [f"to {each.lemma}" if each.tag == "VB" else each.lower for each in chain[1:]]
    first = chain[0]
    if passive or (len(chain) > 1 and _is_passive(context, first)):
        opening, head = {"": "is", "not": "is not"}.get(modal, f"{modal} be"), first.lower
    elif modal == "not":
        opening, head = ("is not", "") if first.lemma == "be" else ("does not", first.lemma)
    elif first.tag == "VBG" and not modal and first.lemma not in ("be", "have"):
        opening, head = "is", first.lower
    else:
        opening, head = modal, first.lemma if modal else third_person(first.lemma)
    voices = ["passive"] if len(chain) > 1 and _is_passive(context, first) else []
    hedges = hedges_of_negation(verb)
    hedge = " ".join(text_of(each.subtree()).lower() for each in hedges)
    phrase.name_verb(
        [*filter(None, [hedge, modal]), *(each.lemma for each in chain), *particles, *voices],
        f"{hedge} {opening}".strip(),
        " ".join([head, *later, *particles]),
    )

    is_intensional = any(each.is_a("intensional") for each in chain) or (
        verb.lemma == "look" and bool(verb.saying("for"))
    )
    implied: Formula = Truth(True)
    for child in dependents:
        noun = child if child.dep in ("dobj", "dative") and child.tag not in ("IN", "TO") else child.first("pobj")
        if _is_particle(child) or child in hedges:
            continue
        if noun and is_intensional and is_unspecific(context, noun):
            phrase.add_modifier(child, essential=True)
        elif child is noun:
            phrase.add_role(OBJECT if child.dep == "dobj" else "to", child, marker="" if child.dep == "dobj" else "to")
        elif child.dep in ("prep", "agent", "dative") or (child.dep == "conj" and noun):
            phrase.add_preposition(child)
        elif (
            child.dep == "ccomp"
            and child.is_finite
            and not any(w.tag in ("WP", "WRB") or w.lower in ("whether", "if") for w in child.subtree()[:1])
        ):
            content = context.embedded(child)
            phrase.add_statement(content)
            implied = content if verb.is_a("factive") and not modal else implied
        else:
            droppable = child.dep in ("advmod", "npadvmod", "advcl", "oprd", "acomp") and verb.lemma not in (
                "be",
                "seem",
                "look",
                "appear",
                "become",
            )
            phrase.add_modifier(child, essential=not droppable or bool(child.saying("if", "unless", "whether")))
    if len(chain) > 1 or "not" in modal.split():
        phrase.make_rigid()
    return conjoin([phrase.formula(), implied])


def _is_particle(word: Word) -> bool:
    """The parser labels "out" in "went out" in two ways."""
    return word.dep == "prt" or (
        word.dep == "advmod" and word.lower in ("out", "up", "down", "off", "in", "on") and not word.children
    )
