"""Whole clauses, and the connectives between them."""

from dataclasses import replace
from typing import Any

from ...english.modifiers import Effect
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Entity,
    Form,
    Joined,
    Meaning,
    Modal,
    Modifier,
    Opaque,
    Quantifier,
    Relation,
    Time,
    denied,
    each_member,
    entities,
    joined,
    members,
    rewritten,
)  # fmt: skip
from ..syntax import skeleton as syntax
from ..syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from . import adjuncts, complements, necessity, noun_phrases, verb_phrases
from .auxiliaries import Mood, auxiliaries, mood_of, negations, operators
from .coordination import conjuncts_of
from .determiners import is_time, quantifier
from .rules import Rules

STATEMENTS: Rules[[syntax.Statement]] = Rules("sentence")
CLAUSES: Rules[[Word]] = Rules("clause")


def embedded(verb: Word) -> Meaning:
    """The meaning of the clauses under a verb."""
    return STATEMENTS(syntax.skeleton(verb))


def opaque(words: list[Word], why: str) -> Opaque:
    """One proposition for words that have no analysis. The logic around it still works."""
    return Opaque(adjuncts.key_of(words), text_of(words), why, adjuncts.pronouns_in(words))


@STATEMENTS.rule("Pia swims.")
def clause(statement: syntax.Statement) -> Meaning | None:
    if not isinstance(statement, syntax.Clause):
        return None
    try:
        return CLAUSES(statement.verb)
    except UnanalysableError as error:
        return opaque(statement.verb.subtree(), str(error))


@STATEMENTS.rule("A dog barks and it bites, or the cat hisses.")
def junction(statement: syntax.Statement) -> Meaning | None:
    if not isinstance(statement, syntax.Junction):
        return None
    parts = list(map(STATEMENTS, statement.parts))
    if statement.kind == "or":
        return joined("or", parts)
    return joined("and", [*parts, *[Relation("after", parts[-1], parts[-2])] * (statement.kind == "and then")])


def _sides(statement: syntax.Subordination) -> tuple[Meaning, Meaning]:
    """The main clause and the other. In "it melts when heated", they have one subject."""
    main = STATEMENTS(statement.main)
    if not isinstance(statement.side, syntax.Clause) or statement.side.verb.first(*SUBJECTS):
        return main, STATEMENTS(statement.side)
    verb = statement.side.verb
    if not isinstance(main, Clause) or not isinstance(host := main.subject, Entity):
        raise UnanalysableError("a clause has no subject")
    gap = Entity((verb.place - 0.5,), Form.GAP, "", "", gap_for=host.place)
    return main, Clause(gap, complements.complement(verb, Mood()))


@STATEMENTS.rule("Pia left because it rained.")
def circumstance(statement: syntax.Statement) -> Meaning | None:
    if not isinstance(statement, syntax.Subordination) or _is_conditional(statement):
        return None
    if statement.connective.startswith(("not ", "only ")) or statement.connective == "until":
        return opaque(syntax.words_of(statement), f"the grammar does not cover “{statement.connective}”")
    main, side = _sides(statement)
    match statement.connective.split()[-1]:
        case "if" | "when" if statement.connective.startswith("even"):
            return main
        case "when":  # What had happened when the other did came before it.
            time = mood_of(verb := syntax.clauses(statement.main)[0], auxiliaries(verb)).time
            link = Relation("after", side, main) if time and time.is_perfect else Relation("when", main, side)
            return joined("and", [main, side, link])
        case "before":  # What it came before need not have happened.
            return joined("and", [main, Relation("after", side, main)])
        case "because" | "after" as word:
            return joined("and", [main, side, Relation(word, main, side)])
    return joined("and", [main, side])


def _is_conditional(statement: syntax.Subordination) -> bool:
    *before, word = statement.connective.split()
    if before in (["even"], ["not"]):
        return False
    if word in ("when", "once", "while") or statement.connective == "after":
        # "When I came, she left" tells what happened.
        verbs = [syntax.clauses(side)[0] for side in (statement.side, statement.main)]
        side, main = (mood_of(verb, auxiliaries(verb)) for verb in verbs)
        is_told = side.time is not None and side.time.tense == "past"
        is_general = main.is_standing or bool(main.time and main.time.tense == "future")
        return bool(before) or (not is_told and (word != "while" or (is_general and not statement.set_off)))
    return word in ("if", "unless", "whenever")


@STATEMENTS.rule("If a dog barks, it is awake, unless it dreams.")
def conditional(statement: syntax.Statement) -> Meaning:
    assert isinstance(statement, syntax.Subordination)
    main, side = _sides(statement)
    if statement.connective.startswith("only"):
        return Conditional(main, side)
    condition = denied(side) if statement.connective.endswith("unless") else side
    word = {"when": "when", "whenever": "when", "while": "while"}.get(statement.connective, "if")
    return Conditional(condition, main, statement.connective.startswith("exactly"), word)


@CLAUSES.rule("Every otter except Pia is wild.")
def exception(verb: Word) -> Meaning | None:
    """Wherever the parser hangs it, it belongs to the latest phrase that speaks of all."""
    word = next((each for each in verb.subtree() if each.lower in ("except", "but") and each.first("pobj")), None)
    if word is None or word == verb:
        return None
    meaning = CLAUSES(verb.without(word))
    general = [
        each for each in entities(meaning) if each.quantifier in (Quantifier.EVERY, Quantifier.ANY, Quantifier.NO)
    ]
    general = general or [each for each in entities(meaning) if each.is_plural and each.form is Form.NOUN][:1]
    if not general or any(is_time(each) for each in word.all("pobj")):
        return adjuncts.under(word, meaning, Effect.HEDGING)
    host = max(
        (each for each in general if each.place < (word.place,)), key=lambda each: each.place, default=general[0]
    )
    nouns = (each for each in members(noun_phrases.nominal(word.all("pobj")[0])) if isinstance(each, Entity))
    excepted = tuple(Being(replace(e, quantifier=Quantifier.BARE) if e.lower == "those" else e) for e in nouns)
    return _with_changed(meaning, host, replace(host, exceptions=(*host.exceptions, *excepted)))


def _with_changed(meaning: Meaning, old: Entity, new: Meaning) -> Meaning:
    return rewritten(meaning, lambda node: new if isinstance(node, Entity) and node.place == old.place else node)


@CLAUSES.rule("It is not true that Pia swims.")
def truth_of_a_clause(verb: Word) -> Meaning | None:
    inner = verb.first("xcomp") if verb.lemma == "have" else verb  # "It has to be the case that"
    verdict = inner and inner.lemma == "be" and inner.first("acomp", "attr")
    if not (
        inner and verdict and verdict.lower in ("true", "false", "case", "untrue", "certain", "fact", "impossible")
    ):
        return None
    content, denials = inner.first("ccomp") or verdict.first("ccomp", "acl", "relcl"), negations(verb)
    is_qualified = any(not adjuncts.is_idle(each) for word in (verb, verdict) for each in word.all("advmod", "prep"))
    if content is None or not verb.saying("it") or is_qualified or operators(verb) != denials or verb.first("conj"):
        return None
    modal = mood_of(verb, auxiliaries(verb)).modal
    if modal not in ("", "can" if denials else "must") or (denials and verdict.lower in ("certain", "impossible")):
        return None
    is_denied = (len(denials) + (verdict.lower in ("false", "untrue", "impossible"))) % 2
    return denied(embedded(content)) if is_denied else embedded(content)


@CLAUSES.rule("Having a pass is enough to board.")
def stated_condition(verb: Word) -> Meaning | None:
    return necessity.stated_condition(verb)


@CLAUSES.rule("For each door, there is a key that opens it.")
def opening_quantifier(verb: Word) -> Meaning | None:
    for prep in verb.all("prep"):
        noun = prep.first("pobj")
        if noun and prep.place < verb.place and quantifier(noun) is Quantifier.EVERY and not noun.first("conj"):
            whole = noun_phrases.nominal(noun)
            gap = prep.with_children([Word("which", noun.place + 0.5, "which", "WDT", "pobj")])
            rest = verb.with_children([*verb.without(prep).children, *[gap] * (prep.lower != "for")])
            return (
                Clause(whole, noun_phrases.with_gaps_for(whole, CLAUSES(rest))) if isinstance(whole, Entity) else None
            )
    return None


@CLAUSES.rule("There is no salt in the soup.")
def there_is(verb: Word) -> Meaning | None:
    subject = verb.first("nsubj") if verb.lemma == "exist" else None
    noun = verb.first("attr", "dobj", "nsubj") if verb.first("expl") else subject
    if noun is None or verb.lemma not in ("be", "exist") or (subject and quantifier(subject) is Quantifier.THE):
        return None
    if subject and subject.tag in ("NNP", "PRP"):
        return None
    mood, rest = mood_of(verb, auxiliaries(verb)), list(verb_phrases.bare(verb).without(noun).children)
    if verb.first("conj"):
        raise UnanalysableError("“there is” is joined to another verb")
    # In "there is salt or sugar in it", the parser may hang the place on the last noun alone.
    if noun.first("conj") and not noun.first("prep"):
        shared = [prep for prep in conjuncts_of(noun)[-1].all("prep") if prep.lower != "of"]
        noun, rest = noun.without(*shared), [*rest, *shared]
    hedges = [each for each in rest if each.is_a("hedging") or (each.dep == "advcl" and each.first("mark"))]
    said = [complements.complement(each, mood) for each in rest if each not in hedges]
    meaning: Meaning = Clause(
        noun_phrases.nominal(noun, verb), joined("and", said) if said else None, is_existential=True
    )
    for hedge in hedges:
        meaning = adjuncts.under(hedge, meaning, Effect.HEDGING)
    return adjuncts.scoped(meaning, verb, auxiliaries(verb), mood.modal)


@CLAUSES.rule("The only people who got in were members.")
def the_only_ones(verb: Word) -> Meaning | None:
    subject, attribute = verb.first("nsubj"), verb.first("attr")
    if not (subject and attribute and subject.saying("only") and subject.saying("the")) or operators(verb):
        return None
    those = noun_phrases.nominal(subject.without(subject.saying("only"), subject.saying("the")))
    if not isinstance(those, Entity) or verb_phrases.bare(verb).without(attribute).children:
        return None
    return Clause(each_member(noun_phrases.nominal(attribute), lambda each: replace(each, is_only=True)), Being(those))


@CLAUSES.rule("Pia and Ugo are the only divers.")
def are_the_only_ones(verb: Word) -> Meaning | None:
    subject, attribute = verb.first("nsubj"), verb.first("attr")
    if not (subject and attribute and attribute.tag == "NNS" and attribute.saying("only") and attribute.saying("the")):
        return None
    if operators(verb) or verb.first("conj"):
        raise UnanalysableError("the grammar does not cover this “the only”")
    kind = attribute.without(attribute.saying("only"), attribute.saying("the"))
    plain = verb.with_children([*verb.without(attribute).children, kind])
    those = each_member(noun_phrases.nominal(subject), lambda each: replace(each, is_only=True))
    return Clause(those, verb_phrases.verb_phrase(plain))


@CLAUSES.rule("It is necessary for Pia to pay.")
def impersonal_duty(verb: Word) -> Meaning | None:
    word = verb.first("acomp") or verb
    deeds = [
        each
        for host in dict.fromkeys([verb, word])
        for each in host.all("xcomp", "ccomp", "advcl")
        if each.first("nsubj")
    ]
    if not (word.is_a("necessary") and verb.saying("it") and len(deeds) == 1) or operators(verb) or verb.first("conj"):
        return None
    if verb_phrases.bare(verb).without(word, *deeds).children or (word != verb and word.without(*deeds).children):
        return None
    duty = verb_phrases.verb_phrase(deeds[0], Time())
    return Clause(noun_phrases.nominal(deeds[0].all("nsubj")[0]), Modal((verb.place,), "must", duty))


@CLAUSES.rule("It rains.")
def impersonal(verb: Word) -> Meaning | None:
    is_empty = (verb.first("acomp") or verb.first("xcomp") or verb).is_a("weather") and not verb.first("dobj")
    is_empty |= verb.lemma in ("be", "seem", "appear") and bool(verb.first("ccomp"))
    later = [
        each for host in (verb, *verb.all("acomp", "attr")) for each in host.all("xcomp", "ccomp", "advcl", "csubj")
    ]
    is_postponed = verb.lemma in ("be", "become") or bool(verb.first("auxpass"))  # "It is wise to wear a hat."
    is_empty |= is_postponed and any(
        each.first("dobj", "nsubj", "attr", "ccomp") and not each.saying("if", "when", "because") for each in later
    )
    if not (is_empty and (subject := verb.first("nsubj")) and subject.lower == "it"):
        return None
    return Clause(None, verb_phrases.verb_phrase(verb))


@CLAUSES.rule("Every otter eats a fish.")
def subject_and_verb(verb: Word) -> Meaning | None:
    noun = verb.first(*SUBJECTS)
    if noun is None or verb.first("expl") or len(verb.all(*SUBJECTS)) > 1:
        return None
    near = [
        each for host in (verb, noun, *verb.all("acomp", "attr")) for each in host.children if each.place > noun.place
    ]
    floats = (
        w for w in near if w.lower in ("all", "each", "both") and w.dep not in ("dobj", "attr") and not w.children
    )
    floating = next(
        (w for w in floats if (w.place < verb.place or verb.lemma == "be") and not _opens_a_pair(w, verb)),
        None,
    )
    denial = next((each for each in negations(verb) if floating and each.place == floating.place - 1), None)
    subject = noun_phrases.nominal(noun.without(floating))
    if (
        floating and isinstance(subject, Entity) and subject.form is Form.NOUN and subject.is_plural
    ):  # "The cats all purr."
        many = [Modifier(n.text, n.text, Effect.NARROWING, "noun", True) for n in [subject.count] if n]
        subject = replace(subject, quantifier=Quantifier.EVERY, count=None, modifiers=(*subject.modifiers, *many))
    predicate = verb_phrases.verb_phrase(_with_contrast(verb.without(floating, denial)))
    meaning = _mutual(subject, predicate) or Clause(subject, predicate)
    return Denied(meaning) if denial else meaning  # "They are not both late."


def _opens_a_pair(word: Word, verb: Word) -> bool:
    return word.lower == "both" and any(each.first("conj") for each in (verb, *verb.all("acomp", "attr")))


def _with_contrast(verb: Word) -> Word:
    """In "is not a cook and not a pilot" or "drinks not tea but milk", the first "not" covers one member alone."""
    denial = verb.saying("not", "n't")
    if (
        not denial
        or verb.first("conj")
        or any(aux.tag == "MD" for aux in verb.all("aux"))
        or verb.saying("both", "either")
    ):
        return verb
    for first in verb.all("attr", "acomp", "dobj", *["prep"] * (verb.lemma == "be")):
        later = conjuncts_of(first)[1:]
        if (
            later
            and (first.saying("but") or any(each.saying("not") for each in later))
            and not first.saying("both", "either", "any")
        ):
            others = [child for child in verb.children if child not in (first, denial)]
            return verb.with_children([*others, first.with_children([*first.children, denial])])
    return verb


def _mutual(subject: Meaning, predicate: Meaning) -> Meaning | None:
    """“Al and Bo like each other”: each stands in the relation to the other."""
    others = [each for each in entities(predicate) if each.lemma == "each other"]
    pair = subject.parts if isinstance(subject, Joined) and subject.word == "and" else ()
    if not others:
        return None
    if len(pair) != 2 or not all(isinstance(each, Entity) and not each.is_plural for each in pair):
        return Clause(subject, rewritten(predicate, _among_themselves))

    def toward(other: Meaning) -> Meaning | None:
        assert isinstance(other, Entity)
        gap = Entity((other.place[0] + 0.2,), Form.GAP, "", other.word, other.text, gap_for=other.place)
        return _with_changed(predicate, others[0], gap)

    first, second = toward(pair[1]), toward(pair[0])
    return Joined("and", (Clause(pair[0], first), Clause(pair[1], second))) if first and second else None


def _among_themselves(node: Any) -> Any:
    """Said of many, “each other” stays in the predicate."""
    roles = [r for r in getattr(node, "roles", ()) if getattr(r.filler, "lemma", "") == "each other"]
    if isinstance(node, Entity) and getattr(node.owner, "lemma", "") == "each other":
        raise UnanalysableError("“each other” is not said of two")
    added = [Modifier(text := f"{role.marker} each other".strip(), text, role.effect) for role in roles]
    rest = tuple(each for each in node.roles if each not in roles) if roles else ()
    return replace(node, roles=rest, modifiers=(*node.modifiers, *added)) if roles else node
