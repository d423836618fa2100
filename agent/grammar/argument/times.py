"""Tense splits a predicate only where the argument says it of different times."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...english.lexicon import word_class
from ...english.wordnet import senses
from ...logic.frames import OBJECT, SUBJECT, Part
from ..meaning import Being, Conditional, Event, Form, Joined, Meaning, Modifier, Place, Role, Time, rewritten, walk
from .survey import Predicate, Survey, Use, gist


@dataclass(frozen=True)
class Times:
    marks: dict[Place, str] = field(default_factory=dict)  # "past", "future" or "under way"
    blurred: set[str] = field(default_factory=set)  # the words whose change of tense may be mere carelessness


def place_of(predicate: Predicate) -> Place:
    return predicate.entity.place if isinstance(predicate, Being) else predicate.place


def is_state(predicate: Predicate) -> bool:
    if isinstance(predicate, Being) or predicate.part is not Part.VERB:
        return True
    return predicate.lemma in word_class("lasting") or any(
        each.topic == "stative" for each in senses(predicate.lemma, "v")[:1]
    )


def _settings(predicate: Predicate) -> list[Modifier | Role]:
    if isinstance(predicate, Being):
        return []
    return [*(m for m in predicate.modifiers if m.kind == "time"), *(role for role in predicate.roles if role.is_time)]


def _roles(event: Event) -> list[str]:
    return [event.subject_role, *(each.name for each in event.roles)]


def _time(use: Use, unreal: set[int]) -> str | None:
    """None where it holds at any time, as in a rule."""
    predicate, time = use.predicate, use.predicate.time
    if time is None or use.at.sentence in unreal or (use.modal and not time.is_perfect):
        return None
    has_lasted = (
        time.is_perfect
        and time.tense == "present"
        and any(getattr(s, "name", "") in ("since", "for") for s in _settings(predicate))
    )
    if time.tense == "past" or (time.is_perfect and time.tense == "present" and not (has_lasted or time.is_ongoing)):
        is_unfinished = (
            time.is_ongoing and isinstance(predicate, Event) and OBJECT in _roles(predicate) and not is_state(predicate)
        )
        return "under way" if is_unfinished else "past"
    is_result = isinstance(predicate, Event) and predicate.subject_role == OBJECT and time == Time()  # "is locked"
    return (
        None
        if use.at.in_rule
        or (use.is_habit and not is_state(predicate))
        or (is_result and not use.at.hosts and not _settings(predicate))
        else time.tense
    )


def times(survey: Survey, conclusion: int | None) -> Times:
    unreal = {use.at.sentence for use in survey.uses if use.at.modal == "would" and use.at.in_conditional}
    concluded = [
        use for use in survey.uses if use.at.sentence == conclusion and use.predicate.time and not use.at.hosts
    ]
    goal = next((each.predicate.time.tense for each in concluded if each.predicate.time), "present")
    is_about_before = goal == "past" or any(_time(use, unreal) == "past" for use in concluded)
    found = Times()
    for word, uses in survey.uses_of.items():
        told = {place_of(use.predicate): _time(use, unreal) for use in uses}
        nouns = [
            m.entity.place
            for m in survey.mentions_of.get(word, ())
            if m.at.function != "attribute" and m.entity.form is Form.NOUN
        ]
        told |= dict.fromkeys(nouns if isinstance(uses[0].predicate, Being) else ())
        stated = {time for time in told.values() if time}
        measure = getattr(uses[0].predicate, "quantity", None)  # What weighed 9 kg weighs that, but ages change.
        is_fixed = measure and measure.scale != "age" and len({len(_settings(use.predicate)) for use in uses}) == 1
        has_amount = any(getattr(each.filler, "quantity", None) for each in getattr(uses[0].predicate, "roles", ()))
        is_fixed = is_fixed or (has_amount and word not in word_class("holding"))  # "spent $20" is no state
        is_lasting = is_state(uses[0].predicate) and not is_fixed
        is_ruled = any(use.at.in_rule and use.predicate.time and not _time(use, unreal) for use in uses) or bool(
            nouns and isinstance(uses[0].predicate, Being)
        )
        # A rule holds at the time of the conclusion. A state that is over, or an event still to come, does not meet it.
        usable = [
            t
            for t in stated
            if not (t == "future" and goal != "future") and not (t == "past" and is_lasting and not is_about_before)
        ]
        own = [t for use in concluded if use in uses and (t := _time(use, unreal))]
        timeless = (own or sorted(usable) or ["present" if is_ruled else next(iter(stated), "present")])[0]
        marks = {place: time or timeless for place, time in told.items()}
        if len(set(marks.values())) > 1:
            found.marks.update({place: time for place, time in marks.items() if time != "present"})
            is_dated = any(_settings(use.predicate) for use in uses)
            is_plain_contrast = len(stated) > 1 and (is_lasting or "under way" in stated)
            if not (is_dated or is_plain_contrast or "future" in stated):
                found.blurred.add(word)
    return found


def at_the_time_in_question(meanings: Sequence[Meaning | None], conclusion: int | None) -> list[Meaning | None]:
    """What holds whenever it snows also holds this morning. So such a rule is said again, of the conclusion's time."""
    survey = Survey(meanings)
    settings = next(
        (found for use in survey.uses if use.at.sentence == conclusion and (found := _settings(use.predicate))), []
    )
    key = [_spelling(each) for each in settings]
    timed = {
        gist(use.predicate)
        for use in survey.uses
        if settings and [_spelling(s) for s in _settings(use.predicate)] == key
    }

    def then(node: Any) -> Any:
        if not (isinstance(node, Event) and node.time and node.part is not Part.OPERATOR):
            return node
        roles, modifiers = ([each for each in settings if isinstance(each, kind)] for kind in (Role, Modifier))
        return replace(node, roles=(*node.roles, *roles), modifiers=(*node.modifiers, *modifiers))  # type: ignore[arg-type]

    def is_open(rule: Meaning | None) -> bool:
        if not isinstance(rule, Conditional):
            return False
        events = [each for each in walk(rule) if isinstance(each, Event) and each.time]
        is_simultaneous = rule.word != "if" or all(each.time == Time() for each in events)
        return is_simultaneous and bool(events) and all(gist(each) in timed and not _settings(each) for each in events)

    return [
        Joined("and", (m, rewritten(m, then))) if m and at != conclusion and is_open(m) else m
        for at, m in enumerate(meanings)
    ]


def _spelling(setting: Modifier | Role) -> object:
    return setting.key if isinstance(setting, Modifier) else (setting.name, getattr(setting.filler, "text", "").lower())


def with_contractions_read(meanings: Sequence[Meaning]) -> list[Meaning]:
    """“It's expired” is “it has expired”, where the argument also says that."""
    events = [node for each in meanings for node in walk(each) if isinstance(node, Event)]
    perfect = {e.lemma for e in events if e.time and e.time.is_perfect and _roles(e) == [SUBJECT]}

    def read(node: Any) -> Any:
        if not (isinstance(node, Event) and node.time and node.time.is_contracted and node.lemma in perfect):
            return node
        active = replace(node, word=node.lemma, time=Time(is_perfect=True), subject_role=SUBJECT, follows_be=False)
        return active if _roles(node) == [OBJECT] else node

    return [rewritten(each, read) for each in meanings]
