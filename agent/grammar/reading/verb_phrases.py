"""What a verb, with its auxiliaries, objects and adverbs, says of its subject."""

from collections.abc import Sequence
from dataclasses import replace

from ...english.inflection import inflected
from ...english.modifiers import Effect
from ...logic.frames import OBJECT, SUBJECT, Direction, Part
from ..meaning import (
    Clause,
    Denied,
    Elided,
    Event,
    Meaning,
    Modal,
    Modifier,
    Quantifier,
    Role,
    Time,
    each_member,
    joined,
)
from ..syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from . import adjuncts, amounts, complements, necessity, noun_phrases, statements
from .auxiliaries import Mood, auxiliaries, mood_of, negations, operators
from .coordination import alone, conjuncts_of, coordinate
from .determiners import is_name, is_pronoun, is_time, quantifier
from .rules import Rules

# Each rule gets a verb without its subject, auxiliaries and operators.
VERBS: Rules[[Word, Mood]] = Rules("verb phrase")
rule = VERBS.rule

_LASTING = ("wait", "stay", "work", "sleep", "park", "live", "remain")  # "waited an hour" is "waited for an hour"


def verb_phrase(verb: Word, time: Time | None = None) -> Meaning:
    """A verb and those coordinated with it. `time` is for one that is not finite."""
    first, *others = found = conjuncts_of(verb)
    shared = auxiliaries(first)
    mood = mood_of(first, shared, time)
    are_bare = all(each.is_verb and not each.is_finite and not each.first("aux", "neg") for each in others)
    if others and are_bare and negations(first) and not first.saying("but", "nor"):  # One "not" covers all.
        moods = {each: replace(mood, is_passive=mood_of(each, shared).is_passive) for each in found}
        bodies = {first: VERBS(bare(first), mood)} | {each: _single(each, (), moods[each]) for each in others}
        return adjuncts.scoped(coordinate(found, lambda each: bodies[each]), first, shared, mood.modal)

    def member(word: Word) -> Meaning:
        if not (word.is_verb or word == first or word.first("auxpass", "aux")):
            if word.is_noun and all(
                each.lemma != "be" for each in (first, *shared)
            ):  # "Al went by car, and Bo by bus."
                raise UnanalysableError("a phrase lacks its verb")
            return complements.single_complement(word, mood)
        helpers = auxiliaries(word, shared)
        own = mood_of(word, helpers, mood.time)
        if word == first and others and _lacks_its_object(first, others[0]):  # "wrote and directed the film"
            word = word.with_children([*word.children, *others[0].all("dobj", "agent")])
        return _single(word, helpers, own)

    return coordinate(found, member)


def _lacks_its_object(first: Word, second: Word) -> bool:
    is_next = second.place == first.place + 2 and {first.tag, second.tag} <= {"VBD", "VBN"}
    return is_next and not any(child.place > first.place for child in alone(first).children)


def _single(verb: Word, helpers: Sequence[Word], mood: Mood) -> Meaning:
    if not operators(verb) and (required := necessity.requirement(bare(verb), mood)):
        return required
    own = [*helpers, verb] if verb.tag == "MD" else helpers
    mood = mood_of(verb, own) if verb.tag == "MD" else mood
    return adjuncts.scoped(VERBS(bare(verb), mood), verb, own, mood.modal)


def bare(verb: Word) -> Word:
    taken = operators(verb)

    def is_left(child: Word) -> bool:
        is_grammar = child.dep in (*SUBJECTS, "aux", "auxpass") or (
            child.dep == "mark" and child.lower in ("that", "for", "while")
        )
        floats = child.lower in ("both", "either", "all", "each") and child.dep != "dobj" and not child.first("prep")
        return not (is_grammar or floats or child in taken or adjuncts.is_idle(child))

    return verb.with_children(filter(is_left, verb.children))


@rule("Pia swims, and Ugo does too.")
def elided(verb: Word, mood: Mood) -> Meaning | None:
    rest = verb.without(verb.saying("so"))
    may_add = verb.lemma == "do" and all(each.dep in ("prep", "npadvmod") for each in rest.children)
    if (rest.children and not may_add) or not (verb.lemma in ("be", "do", "have") or verb.tag in ("MD", "TO")):
        return None
    return Elided((verb.place,), verb.lemma == "be", action(rest, mood))


@rule("Pia weighs 9 kg.")
def measuring_verb(verb: Word, mood: Mood) -> Meaning | None:
    return amounts.measured(verb, mood)


@rule("Pia left without a coat.")
def without(verb: Word, mood: Mood) -> Meaning | None:
    """She left, and it is false that she had a coat when leaving."""
    hosts = [
        verb,
        *(
            each
            for each in verb.all("dobj")
            if mood.time and not mood.is_standing and quantifier(each) is Quantifier.THE
        ),
    ]
    word = next((prep for host in hosts for prep in host.all("prep") if prep.lower == "without"), None)
    lacking = word and word.first("pobj", "pcomp")
    if not (word and lacking) or verb.lemma == "be" or lacking.first(*SUBJECTS) or len(alone(word).children) > 1:
        return None
    rest = verb.without(word)
    missing = (
        verb_phrase(lacking, mood.time)
        if lacking.is_verb
        else complements.having(noun_phrases.nominal(lacking), word, mood)
    )
    if isinstance(missing, Event) and not lacking.is_verb:
        when = f"when {inflected(verb.lemma, 'VBG')}"
        missing = replace(missing, modifiers=(Modifier(when, when, Effect.NARROWING),))
    return joined("and", [VERBS(rest, mood), Modal((word.place,), "", Denied(missing))])


@rule("Pia sits on a rock, eating a fish.")
def accompanying_action(verb: Word, mood: Mood) -> Meaning | None:
    def is_beside(child: Word) -> bool:
        is_led = verb.is_a("posture") or any(prep.place < child.place for prep in verb.all("prep"))
        is_plain = child.tag == "VBG" and {mark.lower for mark in child.all("mark")} <= {"while", "as"}
        return is_plain and (child.dep != "xcomp" or is_led) and not (child.first(*SUBJECTS) or child.is_a("attitude"))

    deeds = list(filter(is_beside, verb.all("advcl", "dep", "xcomp")))
    absolutes = {w: inner for w in verb.all("prep") if (inner := w.first("pcomp")) and w.lower == "with"}
    absolutes = {w: inner for w, inner in absolutes.items() if inner.first(*SUBJECTS) and inner.tag == "VBG"}
    if not (deeds or absolutes):
        return None
    rest = verb.without(*deeds, *absolutes)
    if mood.is_standing:  # "Rests in the shade, eating grass" may say one thing of a habit.
        kept = (replace(each, dep="parataxis") for each in (*deeds, *absolutes))
        return VERBS(rest.with_children([*rest.children, *kept]), mood)
    others = [verb_phrase(each.without(*each.all("mark")), mood.time) for each in deeds]
    return joined("and", [VERBS(rest, mood), *others, *map(statements.embedded, absolutes.values())])


@rule("Pia is an otter in the zoo.")
def copula(verb: Word, mood: Mood) -> Meaning | None:
    if verb.lemma != "be":
        return None
    adverbs = (c for c in verb.children if c.dep in ("advmod", "prt") or adjuncts.opens_a_preposition(c))
    after = [each for each in adverbs if each.place > verb.place and not is_time(each)]
    places = [prep for prep in verb.all("prep") if prep.place > verb.place]
    main = verb.first("attr", "acomp") or next(
        (c for c in verb.children if c.quantity and c.place == verb.place + 1), None
    )
    main = main or min([*after[-1:], *places[:1]], key=lambda word: word.place, default=None)
    main = main or verb.first("prep", "advmod")
    if main is None:
        return None
    rest = [child for child in verb.children if child != main]
    if main.dep == "prep" and not main.children:  # "is on"
        main = replace(main, dep="acomp", tag="JJ")
    return complements.complement(main, mood, rest, around=[verb])


@rule("Pia became a diver.")
def change_of_state(verb: Word, mood: Mood) -> Meaning | None:
    result = verb.first("attr", "acomp", "oprd")
    if result is None or verb.first("dobj") or mood.is_passive or not (result.dep == "attr" or result.tag == "JJ"):
        return None
    lasts = verb.lemma in ("become", "remain", "stay", "get", "turn", "grow")
    if not (lasts or verb.lemma in ("seem", "appear", "look", "sound", "feel")):
        return None
    state = complements.complement(
        result, Mood(None if verb.lemma != "remain" and mood.time and mood.time.tense == "past" else mood.time)
    )
    event = action(verb.without(result), mood)
    return replace(event, governed=state, direction=Direction.UP, effect=Effect.NARROWING if lasts else Effect.HEDGING)


@rule("Pia lacks a permit.")
def lacking(verb: Word, mood: Mood) -> Meaning | None:
    if verb.lemma != "lack" or not verb.first("dobj"):
        return None
    return Denied(action(replace(verb, lemma="have", text="have"), mood))


def _inner_verb(verb: Word) -> tuple[Word, Word | None] | None:
    """The verb that this one governs, and any preposition before it."""
    for child in verb.children:
        is_clause = (
            child.dep in ("ccomp", "oprd") and not child.is_finite and not child.subtree()[0].tag.startswith("W")
        )
        is_clause |= child.dep == "advcl" and verb.is_a("directing") and bool(child.saying("to") and verb.first("dobj"))
        if (child.dep == "xcomp" or is_clause) and child.is_verb:
            return child, None
        gerund = (
            child.first("pcomp") if child.dep == "prep" and child.lower in ("from", "in", "of", "on", "about") else None
        )
        if gerund and gerund.tag == "VBG" and not gerund.first(*SUBJECTS):
            return gerund, child
    return None


@rule("Pia managed to leave, and Ugo has to stay.")
def helping_verb(verb: Word, mood: Mood) -> Meaning | None:
    inner, preposition = _inner_verb(verb) or (None, None)
    if inner is None or inner.first(*SUBJECTS) or verb.first("dobj") or not (inner.saying("to") or preposition):
        return None
    moved = inner.with_children(
        [*inner.children, *(child for child in verb.children if child not in (inner, preposition))]
    )
    if (
        verb.lower == "going"
        and mood.time
        and mood.time.tense == "present"
        and inner.subtree()[0].place == verb.place + 1
    ):
        return verb_phrase(moved, Time("future"))
    if verb.is_a("achieving") or verb.is_a("failing"):
        return verb_phrase(moved, mood.time) if verb.is_a("achieving") else Denied(verb_phrase(moved, mood.time))
    is_obliged = (
        verb.lemma in ("have", "need") or verb.lower in ("got", "ought") or (verb.is_a("obliging") and mood.is_passive)
    )
    if preposition or (verb.lower == "got" and not (mood.time and mood.time.is_perfect)):
        return None
    if is_obliged or (verb.is_a("permitting") and mood.is_passive):
        deed = verb_phrase(moved, mood.time and Time(mood.time.tense))
        if verb.tag == "MD":  # "Ought" is in the mood already.
            return deed
        return Modal((verb.place,), "should" if verb.lower == "ought" else "must" if is_obliged else "may", deed)
    return None


@rule("Pia tried to leave, and Ugo asked Al to stay.")
def governing_verb(verb: Word, mood: Mood) -> Meaning | None:
    inner, preposition = _inner_verb(verb) or (None, None)
    if inner is None:
        return None
    whom = verb.first("dobj") if verb.lemma not in ("promise", "use", "spend", "have", "take") else None
    is_prevented = verb.is_a("counter_implicative") or bool(
        preposition and preposition.lower == "from" and verb.lemma in ("keep", "stop")
    )
    is_prevented &= verb.lemma != "forget" or bool(inner.saying("to"))
    is_implied = verb.is_a("implicative") and not (preposition and preposition.lower in ("from", "about", "of"))
    is_earlier = verb.lemma in ("regret", "remember") and not inner.saying("to")
    time = Time("past") if is_earlier else mood.time and Time(mood.time.tense) if is_prevented or is_implied else None
    if subject := inner.first("nsubj", "nsubjpass"):
        body: Meaning = Clause(noun_phrases.nominal(subject), verb_phrase(inner, time))
    else:
        body = Clause(noun_phrases.nominal(whom), verb_phrase(inner, time)) if whom else verb_phrase(inner, time)
    event = action(verb.without(inner, preposition, whom), mood)
    link = preposition.lower if preposition else "to" * bool(inner.saying("to"))
    is_upward = is_prevented or (verb.is_a("wanting") and not verb.is_a("refusing"))
    return replace(
        event,
        lemma=f"{event.lemma} {link}".strip() if verb.lemma in ("stop", "forget", "remember", "use") else event.lemma,
        governed=Denied(body) if is_prevented else body,
        link=link or "-ing" * (inner.tag == "VBG"),
        direction=Direction.UP if is_upward else Direction.DOWN if verb.is_a("refusing") else Direction.NONE,
        effect=Effect.NARROWING if is_prevented or is_implied else Effect.HEDGING,
    )


@rule("Pia wants a pony.")
def seeking(verb: Word, mood: Mood) -> Meaning | None:
    preposition = (
        verb.saying("for") if verb.lemma in ("look", "search", "hope", "wait", "ask", "wish", "apply") else None
    )
    noun = preposition.first("pobj") if preposition else verb.first("dobj") if verb.is_a("intensional") else None
    if noun is None or not noun_phrases.is_unspecific(sought := noun_phrases.nominal(noun, verb)):
        return None
    event = replace(action(verb.without(preposition or noun), mood), link="to", direction=Direction.UP)
    return each_member(sought, lambda each: replace(event, governed=complements.having(each, noun, Mood())))


@rule("Pia swims in the lake or in the sea.")
def coordinated_prepositions(verb: Word, mood: Mood) -> Meaning | None:
    first = next((prep for prep in verb.all("prep", "agent") if prep.first("conj")), None)
    if first is None:
        return None

    def with_only(member: Word) -> Meaning:
        if member.tag not in ("IN", "TO"):
            return complements.single_complement(member, mood)
        own = replace(alone(member).without(*member.all("neg")), dep=first.dep)
        meaning = VERBS(verb.with_children([*verb.without(first).children, own]), mood)
        return Denied(meaning) if member.first("neg") else meaning

    return coordinate(conjuncts_of(first), with_only, around=[verb])


@rule("Pia swims faster than Ugo.")
def comparison(verb: Word, mood: Mood) -> Meaning | None:
    """It relates two things, as “is taller than” does."""
    measure = verb.first("dobj") or next((each for each in verb.all("advmod") if each.saying("than")), None)
    than = measure and measure.saying("than")
    other = than and than.first("pobj")
    if not (measure and than and other):
        return None
    words = measure.without(than).subtree()
    is_plain = words[0].tag in ("RBR", "JJR") and len(words) <= 2 and not words[0].saying("no")
    is_a_rival = is_name(other) or is_pronoun(other) or quantifier(other) not in (Quantifier.BARE, Quantifier.NUMBER)
    if not (is_plain and is_a_rival) or (measure.dep == "dobj" and words[0].lower not in ("more", "fewer", "less")):
        return None
    event, text = action(verb.without(measure), mood), text_of(words).lower()
    rival = Role("than", noun_phrases.nominal(other), "than", Effect.HEDGING)
    return complements.extended(replace(event, lemma=f"{event.lemma} {text}", word=f"{event.word} {text}"), [rival])


@rule("Pia sold the boat to Ugo quickly.")
def action(verb: Word, mood: Mood) -> Event:
    particles = [
        c
        for c in verb.children
        if c.dep == "prt" or (c.dep in ("advmod", "prep") and c.is_a("particle") and not c.children)
    ]
    is_ongoing = (
        verb.tag == "VBG"
        and verb.lemma not in ("be", "have")
        and not mood.modal
        and verb.dep not in ("xcomp", "pcomp", "csubj")
    )
    head = (
        inflected(verb.lemma, "VBN")
        if mood.is_passive and verb.tag != "VBN"
        else verb.lower
        if mood.is_passive or is_ongoing
        else verb.lemma
    )
    rest = [each.lower for each in particles]
    event = Event(
        (verb.place,),
        Part.VERB,
        " ".join([verb.lemma, *rest]),
        " ".join([head, *rest]),
        mood.time,
        OBJECT if mood.is_passive else SUBJECT,
        follows_be=mood.is_passive or is_ongoing,
    )
    added: list[Role | Modifier] = []
    for child in (each for each in verb.children if each not in particles):
        opens_a_question = child.subtree()[0].tag in ("WP", "WRB") or child.subtree()[0].lower in ("whether", "if")
        is_object = (
            child.dep == "dobj" and not (child.quantity and child.quantity.is_point) and verb.lemma not in _LASTING
        )
        is_object &= not (child.quantity and child.quantity.unit.dimension in ("speed", "temperature", "degrees"))
        if not is_object and (when := amounts.timing(child, mood)):
            added.append(when)
        elif child.dep == "npadvmod" and amounts.is_how_much(child) and not verb.first("dobj"):
            added.append(Role(OBJECT, noun_phrases.nominal(child, verb)))
        elif child.dep in ("dobj", "dative") and child.tag not in ("IN", "TO") and not child.first("pobj"):
            name, marker = (OBJECT, "") if child.dep == "dobj" else ("to", "to")
            added.append(Role(name, noun_phrases.nominal(child, verb), marker))
        elif child.dep in ("prep", "agent", "dative") or adjuncts.opens_a_preposition(child):
            role = adjuncts.prepositional(child, mood)
            if _is_only_in_mind(role, verb):
                role = adjuncts.verbatim(child, role.effect)
            if _may_restrict_a_noun(child, verb):
                role = replace(role, effect=max(role.effect, Effect.UNKNOWN))
            is_agent = isinstance(role, Role) and role.name == "by" and mood.is_passive and not role.is_time
            added.append(
                replace(role, name=SUBJECT, effect=Effect.NARROWING) if isinstance(role, Role) and is_agent else role
            )
        elif child.dep == "ccomp" and child.tag in ("JJ", "RB") and len(child.children) == len(child.all("nsubj")) == 1:
            outcome = Modifier(child.lemma, child.lower, Effect.UNKNOWN)  # "got ten answers right"
            added += [Role(OBJECT, noun_phrases.nominal(child.children[0], verb)), outcome]
        elif child.dep == "ccomp" and child.subtree()[0].lower in ("whatever", "whoever"):
            added.append(Role(OBJECT, noun_phrases.NOUN_PHRASES(child)))
        elif child.dep == "ccomp" and child.is_finite and not opens_a_question and not event.said:
            event = replace(event, said=statements.embedded(child))
        else:
            added.append(adjuncts.adverbial(child, mood))
    if event.said and verb.lemma == "tell":  # "Told Al that" is "told that to Al".
        added = [replace(each, name="to") if isinstance(each, Role) and each.name == OBJECT else each for each in added]
    if mood.is_passive and (verb.first("dobj") or (event.said and verb.lemma == "tell")):  # "Al was given a prize"
        event = replace(event, subject_role="to")
    return complements.extended(event, added)


def _is_only_in_mind(role: Role | Modifier, verb: Word) -> bool:
    """“Dreams of a dragon” does not say that there is one."""
    if not isinstance(role, Role) or role.is_time or not verb.is_a("intensional") or verb.first("dobj"):
        return False
    return role.name in ("in", "of", "about", "on", "for") and noun_phrases.is_unspecific(role.filler)


def _may_restrict_a_noun(preposition: Word, verb: Word) -> bool:
    """In "feeds every otter in the zoo", the parser may have hung the place on the verb."""
    before = next((each for each in verb.subtree() if each.place == preposition.subtree()[0].place - 1), None)
    is_general = before is not None and before.is_noun and quantifier(before) in (Quantifier.EVERY, Quantifier.ANY)
    return is_general and preposition.place > verb.place and preposition.lower not in ("to", "by")
