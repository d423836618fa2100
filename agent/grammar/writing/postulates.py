"""What the words themselves guarantee, and what they only make likely."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ...english.kinship import Kinship, kinship
from ...english.lexicon import converse_prepositions, word_class
from ...english.modifiers import Effect, is_kind_of
from ...logic.formula import Atom, Equal, Formula, Func, Iff, Implies, Not, Var, conjoin
from ...logic.frames import HEAD, OBJECT, SUBJECT, Entry, Frame, Part, Step, closed
from ...logic.walk import free_variables, nodes, symbols
from ...logic.walk import replace as replaced
from ..meaning import Entity, Form, Quantifier
from . import quantifiers
from .sheet import Scope, Sheet
from .vocabulary import Slot

_MAX_KEPT_APART = 12


class Turn(NamedTuple):
    """What one word says of its roles, `word` says of the same things in other roles."""

    word: str
    roles: dict[str, str]


def steps(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Step]:
    """The rules between these predicates."""
    by_head = defaultdict(list)
    for entry in entries:
        by_head[entry.frame.head].append(entry)
    for entry in entries:
        for other in by_head[entry.frame.head]:
            if other is not entry and other.frame.part is entry.frame.part:
                yield from _between(entry, other, sheet)
        for turn in _turns(entry.frame):
            others = (
                each
                for each in by_head[turn.word]
                if len(each.frame.roles & set(turn.roles.values())) >= min(len(turn.roles), 2)
            )
            yield from filter(None, (entry.step_to(other, turn.roles) for other in others))
        yield from _governed(entry)
        yield from _forbidden(entry, entries)
    yield from _adjectives(sheet, {entry.frame: entry for entry in entries})


def _turns(frame: Frame) -> list[Turn]:
    """Its converses, and the other way to parse "moves up a league"."""
    ways = converse_prepositions() if frame.head == "be" or frame.part is Part.VERB else []  # "sits next to"
    found = [Turn(frame.head, {SUBJECT: other, one: SUBJECT}) for one, other in ways if {SUBJECT, one} <= frame.roles]
    verb, _, particle = frame.head.partition(" ")
    if particle and OBJECT in frame.roles:
        found.append(Turn(verb, {OBJECT: particle}))
    return found + [Turn(f"{frame.head} {role}", {role: OBJECT}) for role in frame.roles & word_class("particle")]


def _between(entry: Entry, other: Entry, sheet: Sheet) -> Iterator[Step]:
    """Who sells it to Al, sells it. The tense and "must be" may be mere ways of speaking."""
    own, theirs = entry.frame, other.frame
    if step := entry.step_to(other):
        yield step
        return
    word = f"be {min(own.roles - {SUBJECT}, default='')}" if own.part is Part.PLACE else own.head
    loose = replace(own, time=theirs.time) if word in sheet.choices.times.blurred else own
    loose = replace(loose, modal=theirs.modal) if {own.modal, theirs.modal} == {"can", "may"} else loose
    if step := replace(entry, frame=loose).step_to(other):
        yield Step(step.formula, max(step.effect, Effect.UNKNOWN))


def _governed(entry: Entry) -> Iterator[Step]:
    """Who remembers to leave, leaves. Who leaves, can leave."""
    frame = entry.frame
    if frame.content is None or Var("x") in free_variables(frame.content):
        return
    if frame.part is Part.OPERATOR and frame.head == "can":
        yield Step(closed(Implies(frame.content, entry.atom), entry), Effect.NARROWING)
    elif not frame.modal:
        effects = [entry.effects[HEAD], *(entry.effects[each] for each in frame.modifiers)]
        yield Step(closed(Implies(entry.atom, frame.content), entry), max(effects))


def _forbidden(entry: Entry, entries: Sequence[Entry]) -> Iterator[Step]:
    """Who must not leave may not leave."""
    frame = entry.frame
    if (frame.part, frame.head) != (Part.OPERATOR, "must") or not isinstance(frame.content, Not):
        return
    named = {each.name: each for each in entries}
    deeds = [a for a in nodes(frame.content) if isinstance(a, Atom) and Var(SUBJECT) in a.args and a.name in named]
    for deed in deeds if len(deeds) == 1 else ():
        plain = named[deed.name]
        for other in (each for each in entries if each.frame == replace(plain.frame, modal="may")):
            terms = dict(zip(plain.order, deed.args, strict=True))
            allowed = Atom(other.name, tuple(terms[role] for role in other.order))
            yield Step(closed(Implies(entry.atom, replaced(frame.content, {deed: allowed})), entry), Effect.NARROWING)


def _adjectives(sheet: Sheet, entries: dict[Frame, Entry]) -> Iterator[Step]:
    """A famous cook is famous, but a good cook is good only as a cook."""
    for (frame, key), (bare, effect) in sheet.adjectives.items():
        plain = entries.get(replace(frame, modifiers=frame.modifiers - {key}))
        if frame in entries and bare in entries:
            entry, quality = entries[frame], Atom(entries[bare].name, (Var(SUBJECT),))
            is_concluded = all(
                use.at.sentence == sheet.choices.conclusion for use in sheet.choices.survey.uses_of.get(key, ())
            )
            is_stated = any(
                m.at.sentence != sheet.choices.conclusion and m.entity.is_dummy and key in m.entity.narrowed_by
                for m in sheet.choices.survey.mentions
            )
            relative = Effect.HEDGING if is_concluded and not is_stated else Effect.UNKNOWN
            alone = {Effect.RELATIVE: relative, Effect.HEDGING: Effect.UNKNOWN}.get(effect, Effect.NARROWING)
            yield Step(closed(Implies(entry.atom, quality), entry), alone)
            if plain:
                both = conjoin([plain.atom, quality])
                yield Step(
                    closed(Implies(both, entry.atom), entry),
                    Effect.NARROWING if effect >= Effect.UNKNOWN else Effect.UNKNOWN,
                )


def possessions(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Formula]:
    """Who uses her desk has a desk."""
    have = next(
        (each for each in entries if each.frame == Frame(Part.VERB, "have", frozenset([SUBJECT, OBJECT]))), None
    )
    plain = {e.frame.head: e for e in entries if e.frame == Frame(Part.NOUN, e.frame.head, frozenset([SUBJECT]))}
    counted = {m.entity.lemma for m in sheet.choices.survey.mentions if m.entity.count or m.entity.is_only}
    for entry in entries if have else ():  # Where they are counted, Pia's cats are the cats that she has.
        kind = plain.get(entry.frame.head)
        if (
            have
            and kind
            and entry.frame == replace(kind.frame, roles=frozenset([SUBJECT, "of"]))
            and entry.frame.head in counted
        ):
            owns = Atom(have.name, tuple(Var("of" if role == SUBJECT else SUBJECT) for role in have.order))
            yield closed(Iff(entry.atom, conjoin([kind.atom, owns])), entry)
    for mention in sheet.choices.survey.mentions if have else ():
        noun, at = mention.entity, mention.at
        is_asserted = not (at.in_rule or at.is_embedded or at.sentence == sheet.choices.conclusion)
        if (
            have
            and is_asserted
            and noun.is_possessed
            and isinstance(noun.owner, Entity)
            and all(m.effect.is_safe for m in noun.modifiers)
        ):
            terms = {SUBJECT: sheet.terms.get(noun.owner.place), OBJECT: sheet.terms.get(noun.place)}
            things = [term for role in have.order if isinstance(term := terms[role], Func)]
            yield from [Atom(have.name, tuple(things))] * (len(things) == 2)


def same_things(sheet: Sheet, used: set[str]) -> Iterator[Formula]:
    """“The floor” may be “the floor of this bus”, and “her soup” the soup that was spoken of."""
    described = {
        term: m.entity
        for m in sheet.choices.survey.mentions
        if m.entity.quantifier is Quantifier.THE
        and isinstance(term := sheet.terms.get(m.entity.place), Func)
        and term.name in used
    }
    for (term, one), (other_term, other) in combinations(described.items(), 2):
        shorter, longer = sorted((each.narrowed_by - word_class("function") for each in (one, other)), key=len)
        is_reworded = len(shorter ^ longer) == 2 and kinship(*sorted(shorter ^ longer), "a") is Kinship.SAME
        is_plain = all(
            m.effect is not Effect.HEDGING and m.key not in word_class("selecting")
            for e in (one, other)
            for m in e.modifiers
        )
        is_one_noun = one.lemma == other.lemma or kinship(one.lemma, other.lemma, "n") is Kinship.SAME
        are_apart = (one.is_possessed and other.is_possessed) or {one.article, other.article} == {"this", "that"}
        if is_one_noun and is_plain and not are_apart and (shorter <= longer or is_reworded):
            yield Equal(term, other_term)


def names_apart(sheet: Sheet, formulas: Sequence[Formula], used: set[str]) -> Iterator[Formula]:
    """Where the argument counts or excepts, different names are of different things, unless it says otherwise."""
    mentions, scope = sheet.choices.survey.mentions, Scope(sheet, -1)
    is_counting = any(
        m.entity.is_only or m.entity.is_unique or m.entity.exceptions or sheet.choices.spells_out(m.entity)
        for m in mentions
    )
    is_ranking = any(each.key.endswith("est") for m in mentions for each in m.entity.modifiers)
    is_ranking &= any(
        role.name == "than" for use in sheet.choices.survey.uses for role in getattr(use.predicate, "roles", ())
    )
    if not is_ranking and not (is_counting and any(isinstance(node, Equal) for f in formulas for node in nodes(f))):
        return
    names = dict.fromkeys(
        sheet.terms.get(m.entity.place) or quantifiers.individual(m.entity, scope)
        for m in mentions
        if m.entity.form is Form.NAME
    )
    equations = (
        node for f in formulas[:-1] for node in nodes(f) if isinstance(node, Equal) and not free_variables(node)
    )
    said_equal = {name for each in equations for name in symbols(each)}
    distinct = [each for each in names if isinstance(each, Func) and each.name in used - said_equal]
    for pair in combinations(distinct[:_MAX_KEPT_APART], 2):
        one, other = (sheet.vocabulary.glosses[each.name].split() for each in pair)
        may_be_one = one[-1] == other[-1] and any(len(each) == 1 or each[0].endswith(".") for each in (one, other))
        if not may_be_one:  # Dr. Smith may be Jane Smith.
            yield Not(Equal(*pair))


def people(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Formula]:
    """A name that sounds like a person's is one, unless the argument may mean an animal or a machine by it."""
    choices, frame = sheet.choices, Frame(Part.NOUN, "person", frozenset([SUBJECT]))
    kinds = [m for m in choices.survey.mentions if m.at.function == "attribute"]
    if frame not in (entry.frame for entry in entries) or any(
        m.entity.lemma == "person" and not m.entity.narrowed_by for m in kinds
    ):
        return
    classified = {choices.references.identity(m.at.subject) for m in kinds if m.at.subject}
    doubted = classified if any(is_kind_of(m.entity.lemma, "non_human") for m in kinds) else set()
    for entity in (m.entity for m in choices.survey.mentions):
        sounds_human = (entity.form is Form.NAME and entity.category == "PERSON") or entity.lower in ("i", "we", "you")
        if (
            sounds_human
            and choices.references.identity(entity) not in doubted
            and isinstance(term := sheet.terms.get(entity.place), Func)
        ):
            yield sheet.vocabulary.atom(frame, [Slot(SUBJECT), "is a person"], {SUBJECT: term})
