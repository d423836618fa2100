"""What follows "is", or follows a noun: a noun phrase, an adjective, a preposition or a participle."""

from collections.abc import Sequence
from dataclasses import replace

from ...english.modifiers import Effect, has_topic, is_kind_of
from ...logic.frames import OBJECT, SUBJECT, Direction, Part
from ..meaning import Being, Denied, Entity, Event, Form, Meaning, Modifier, Role, each_member, joined, members, quality
from ..syntax.tree import SUBJECTS, UnanalysableError, Word
from . import adjuncts, amounts, noun_phrases, statements, verb_phrases
from .auxiliaries import Mood
from .coordination import alone, conjuncts_of, coordinate
from .determiners import is_name, is_pronoun, is_time
from .rules import Rules

# Each rule gets the word, the mood of its verb, and that verb's further dependents.
COMPLEMENTS: Rules[[Word, Mood, Sequence[Word]]] = Rules("complement")
rule = COMPLEMENTS.rule


def complement(word: Word, mood: Mood, further: Sequence[Word] = (), around: Sequence[Word] = ()) -> Meaning:
    """With its conjuncts."""
    if word.is_verb and word.dep not in ("acomp", "amod"):  # It takes care of its own.
        return COMPLEMENTS(word, mood, further)
    if [each.lower for each in conjuncts_of(word)] == ["one", "other"]:
        raise UnanalysableError("it is not clear which two “one or the other” means")
    return coordinate(conjuncts_of(word), lambda member: single_complement(member, mood, further), around)


def single_complement(word: Word, mood: Mood, further: Sequence[Word] = ()) -> Meaning:
    if word.is_verb and word.dep == "conj" and (word.is_finite or word.first("dobj")):
        return verb_phrases.verb_phrase(alone(word))
    denials = word.all("neg")
    meaning = COMPLEMENTS(alone(word).without(*denials), mood, further)
    return Denied(meaning) if len(denials) % 2 else meaning


def having(thing: Meaning, word: Word, mood: Mood) -> Event:
    return Event((word.place,), Part.VERB, "have", "have", mood.time, roles=(Role(OBJECT, thing),))


def _with_further(meaning: Meaning, mood: Mood, further: Sequence[Word]) -> Meaning:
    """“Is a pupil in the choir” says two things, and “is a pupil until June” one."""
    for word in further:
        is_phrase = word.dep == "prep"
        added = adjuncts.prepositional(word, Mood()) if is_phrase else adjuncts.adverbial(word, mood)
        if isinstance(added, Role) and added.effect.is_safe and not added.is_time:
            meaning = joined("and", [meaning, complement(word, mood)])
        else:
            effect = adjuncts.prepositional(word, mood).effect if is_phrase else added.effect
            meaning = adjuncts.under(word, meaning, effect)
    return meaning


@rule("Pia is over 12 years old.")
def measure(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    return amounts.stated_measure(word, mood, further)


@rule("A man wearing a hat sings.")
def participle(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    if not word.is_verb or word.dep in ("acomp", "amod") or (word.dep == "conj" and not word.children):
        return None
    meaning = statements.embedded(word) if word.first(*SUBJECTS) else verb_phrases.verb_phrase(word)
    return _with_further(meaning, mood, further)


@rule("Every otter without a tag is wild.")
def possession(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    is_free_of = word.lower in ("free", "devoid") and sum(not adjuncts.is_idle(c) for c in word.children) == 1
    preposition = word.saying("of", "from") if is_free_of else word if word.lower in ("with", "without") else None
    thing = preposition and preposition.first("pobj")
    if not (preposition and thing) or thing.lower == "charge" or len(preposition.children) > 1:
        return None
    is_company = is_name(thing) or is_pronoun(thing) or is_kind_of(thing.lemma, "person")
    if word.lower == "with" and is_company and not any(each.quantity for each in thing.children):
        return None
    meaning = having(noun_phrases.nominal(thing), word, mood)
    return _with_further(meaning if word.lower == "with" else Denied(meaning), mood, further)


@rule("Pia is in the garden.")
def place(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    if not (adjuncts.opens_a_preposition(word) or word.tag in ("IN", "TO") or word.dep == "prep") or not word.first(
        "pobj", "prep", "pcomp"
    ):
        return None
    if word.quantity:
        return None
    where = replace(adjuncts.prepositional(word, Mood()), effect=Effect.HEDGING)
    if isinstance(where, Role):
        is_inside = where.name == "within" and not where.is_time and not getattr(where.filler, "modifiers", ())
        where = replace(where, name="in" if is_inside else where.name, is_time=False)
    event = Event((word.place,), Part.PLACE, "be", "", mood.time, follows_be=True)
    times = [each for each in further if each.dep != "prep" or is_time(each.first("pobj") or each)]
    added = [
        adjuncts.prepositional(w, mood, is_state=True) if w.dep == "prep" else adjuncts.adverbial(w, mood)
        for w in times
    ]
    return _with_further(extended(event, [where, *added]), mood, [each for each in further if each not in times])


@rule("Pia is an old otter.")
def noun(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    is_nominal = word.is_noun or word.tag in ("CD", "FW", "SYM", "LS", "WP") or word.first("det") or len(word.text) == 1
    if not (is_nominal or is_pronoun(word) or word.first("poss") or (word.tag == "DT" and word.first("prep"))):
        return None
    relating = [each for each in further if each.lower in ("with", "of") and not word.first("prep")][:1]

    def being(each: Meaning) -> Meaning:
        if not isinstance(each, Entity) or each.form is Form.ACTIVITY:
            raise UnanalysableError("the grammar does not cover what follows “is”")
        return Being(each, mood.time)

    meaning = each_member(noun_phrases.nominal(word.with_children([*word.children, *relating])), being)
    return _with_further(meaning, mood, [each for each in further if each not in relating])


@rule("Pia is afraid of eels or of gulls.")
def coordinated_complements(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    first = next((prep for prep in word.all("prep") if prep.first("conj")), None)
    if first is None or any(member.tag not in ("IN", "TO") for member in conjuncts_of(first)):
        return None
    rest = word.without(first)
    return coordinate(
        conjuncts_of(first), lambda each: adjective(rest, mood, [replace(alone(each), dep="prep"), *further]), [word]
    )


@rule("Pia is taller than Ugo.")
def adjective(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning:
    event = replace(
        quality((word.place,), word.text if word.tag == "NNP" or word.entity == "NORP" else word.lower), time=mood.time
    )
    added: list[Role | Modifier] = []
    for child in (*word.children, *further):
        if adjuncts.is_idle(child) and (child.lower != "too" or child.place > word.place):
            continue
        if child.dep == "xcomp" and child.is_verb and not event.governed:  # "is eager to sing"
            event = replace(event, link="to", governed=verb_phrases.verb_phrase(child), direction=Direction.UP)
        elif child.place > word.place and (when := amounts.timing(child, mood)):
            added.append(when)
        elif child.dep in ("prep", "agent"):
            added.append(
                _completing(
                    word, child, replace(mood, is_passive=event.subject_role == OBJECT), is_verb=event.part is Part.VERB
                )
            )
        else:
            modifier = adjuncts.adverbial(child, mood, is_before=child.place < word.place)
            is_standard = child.lower in ("more", "most", "as", "too") or (
                child.dep == "npadvmod" and modifier.kind != "time"
            )
            added.append(
                replace(modifier, effect=Effect.HEDGING, is_before=child.place < word.place)
                if is_standard
                else modifier
            )
    return extended(event, added)


def _completing(adjective: Word, preposition: Word, mood: Mood, *, is_verb: bool) -> Role | Modifier:
    """“Good at chess” is not good, but “late on Monday” is late."""
    role = adjuncts.prepositional(preposition, mood, is_state=True)
    if not isinstance(role, Role) or role.is_time:
        return role
    if adjective.is_a("prospective") and noun_phrases.is_unspecific(role.filler):  # "ready for a storm"
        return adjuncts.verbatim(preposition, Effect.HEDGING)
    if is_verb:
        return replace(role, name=SUBJECT, effect=Effect.NARROWING) if role.name == "by" and mood.is_passive else role
    nouns = [each for each in members(role.filler) if isinstance(each, Entity)]
    is_where = all(
        each.form is not Form.NOUN or has_topic(each.lemma, "location", "artifact", "group") for each in nouns
    )
    if preposition.is_a("place_preposition") and is_where:
        return role
    is_its_own = role.name in ("of", "to", "at", "than", "as", "with", "from")
    return replace(role, effect=Effect.HEDGING if is_its_own else max(role.effect, Effect.UNKNOWN))


def extended(event: Event, added: Sequence[Role | Modifier]) -> Event:
    """A second role of one name gets a name of its own."""
    roles = list(event.roles)
    for role in (each for each in added if isinstance(each, Role)):
        while role.name in (event.subject_role, *(each.name for each in roles)):
            role = replace(role, name=f"{role.name}'")
        roles.append(role)
    return replace(
        event, roles=tuple(roles), modifiers=(*event.modifiers, *(m for m in added if isinstance(m, Modifier)))
    )
