"""How each entity, adjective and modal is to be read, given what the rest of the argument does with the same word."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

from ...english.lexicon import word_class
from ...english.modifiers import Effect, has_topic, is_kind_of
from ...english.wordnet import senses
from ...logic.frames import Part
from ..meaning import (
    Being,
    Clause,
    Entity,
    Event,
    Form,
    Meaning,
    Modal,
    Modifier,
    Place,
    Quantifier,
    Time,
    entities,
    members,
)
from .references import References
from .survey import Mention, Survey, gist, head_of, is_general
from .times import is_state, times

MAX_SPELLED_OUT = 4
_ARGUMENTS = ("subject", "object", "oblique", "owner")


class Reading(Enum):
    ONE = auto()  # a constant
    EACH = auto()
    SOME = auto()


def is_anchored(noun: Entity) -> bool:
    """“A friend of Ann” and “a ring in this box” are particular ones."""
    places = (
        role.filler
        for each in noun.properties
        if isinstance(each, Event) and each.part is Part.PLACE
        for role in each.roles
    )
    others = (each for filler in (noun.owner, *places) for each in members(filler) if isinstance(each, Entity))
    return any(each.form is Form.NAME or each.quantifier is Quantifier.THE for each in others)


class Choices:
    def __init__(self, meanings: Sequence[Meaning | None], conclusion: int | None) -> None:
        self.conclusion = conclusion
        self.survey = survey = Survey(meanings)
        self.references = References(survey)
        self.times = times(survey, conclusion)
        self._readings: dict[Place, Reading] = {}

    def reading(self, entity: Entity) -> Reading:
        if entity.place not in self._readings:
            self._readings[entity.place] = self._reading(self.survey.mention_at[entity.place])
        return self._readings[entity.place]

    def _reading(self, mention: Mention) -> Reading:
        noun, at = mention.entity, mention.at
        if noun.form is not Form.NOUN or self.is_a_name_elsewhere(noun):
            return Reading.ONE
        if noun.quantifier in (Quantifier.EVERY, Quantifier.NO) or noun.exceptions:
            return Reading.EACH
        if noun.quantity:
            return Reading.SOME
        if self._is_kind(noun) or self._is_collective(mention):
            return Reading.ONE
        if noun.quantifier is not Quantifier.THE:
            return Reading.EACH if self._is_generic(mention) else Reading.SOME
        if (
            noun.is_plural
            and not (noun.count or noun.place in self.references.antecedents)
            and self.is_class(noun.lemma)
        ):
            return Reading.EACH  # "The judges are strict, and Ann is a judge."
        others = self.survey.mentions_of[noun.lemma]
        # "Does not see her sister" has to meet "everyone sees their sister".
        owners = (
            o
            for other in others
            if other.entity.is_possessed
            for o in members(other.entity.owner)
            if isinstance(o, Entity)
        )
        if noun.is_possessed and at.function != "subject" and any(self.varies(owner) for owner in owners):
            return Reading.SOME
        if at.sentence != self.conclusion:
            return Reading.ONE
        # A conclusion that calls something by a new noun has to show that the noun fits.
        is_new = all(other.at.sentence == self.conclusion for other in others) and not self.survey.rules
        is_referred_to = any(origin.place == noun.place for origin in self.references.antecedents.values())
        return Reading.SOME if is_new and not is_referred_to else Reading.ONE

    def is_a_name_elsewhere(self, noun: Entity) -> bool:
        """A name that opens a sentence may have passed for a noun."""
        names = (
            m.entity.text.lower()
            for m in self.survey.mentions
            if m.entity.form is Form.NAME and m.at.function != "attribute"
        )
        return noun.quantifier is Quantifier.BARE and not noun.is_only and noun.text.lower() in names

    def is_also_a_noun(self, adjective: str) -> bool:
        """“Is human” and “is a human” are one predicate, unlike “is light” and “is a light”."""
        nouns = [m.entity for m in self.survey.mentions_of.get(adjective, ())]
        is_alike = has_topic(adjective, "person", "animal", "top", "substance", depth=2) or not senses(adjective, "n")
        return bool(nouns) and (
            is_alike or all(e.form is Form.NAME or (e.quantifier is Quantifier.BARE and not e.is_plural) for e in nouns)
        )

    def varies(self, entity: Entity) -> bool:
        """Is it a variable, and no one individual?"""
        origin = self.references.origin(entity)
        if origin.form is not Form.NOUN:
            return self.is_schematic(origin)
        return (
            self.is_class(origin.lemma) and origin.is_plural
            if origin.quantifier is Quantifier.THE
            else not self._is_kind(origin)
        )

    def is_class(self, lemma: str) -> bool:
        """Does the argument quantify over this noun, or say of something that it is one?"""
        counted = (Quantifier.EVERY, Quantifier.NO, Quantifier.ANY, Quantifier.SOME)
        return any(
            m.at.function == "attribute" or m.entity.quantifier in counted for m in self.survey.mentions_of[lemma]
        )

    def _is_kind(self, noun: Entity) -> bool:
        """A bare noun that is only ever used as a name: "Ice baths work", and the coach recommends them."""
        uses = [
            m
            for m in self.survey.mentions_of[noun.lemma]
            if m.entity.form is Form.NOUN or m.entity.is_plural == noun.is_plural
        ]
        if noun.is_dummy or not any(m.at.function == "subject" for m in uses):
            return False
        for use in uses:
            is_plain = use.entity.quantifier is Quantifier.BARE and use.entity.narrowed_by == noun.narrowed_by
            has_clause = any(not (isinstance(p, Event) and p.part is Part.PLACE) for p in use.entity.properties)
            if not is_plain or use.at.function not in _ARGUMENTS or has_clause or use.entity.is_only:
                return False
        # "If prices rose, …" and "prices did not rise" speak of one event.
        is_event = all(m.at.predicate and m.at.predicate.time and m.at.predicate.time.tense == "past" for m in uses)
        is_supposed = is_event and any(m.at.in_rule for m in uses)
        return not noun.is_plural or is_supposed or any(m.at.function == "object" for m in uses)

    def _is_collective(self, mention: Mention) -> bool:
        noun, predicate = mention.entity, mention.at.predicate
        is_whole = noun.is_plural and noun.quantifier in (Quantifier.THE, Quantifier.BARE) and not noun.is_a("thing")
        return (
            is_whole
            and mention.at.function == "subject"
            and predicate is not None
            and gist(predicate) in word_class("collective")
        )

    def _is_generic(self, mention: Mention) -> bool:
        """A bare or indefinite subject speaks of all, where its verb tells how things are and not what happens."""
        noun, at, predicate = mention.entity, mention.at, mention.at.predicate
        if at.function != "subject" or predicate is None or predicate.time is None:
            return False
        is_timeless = predicate.time.tense != "past" and not predicate.time.is_ongoing and not predicate.time.is_perfect
        classifies = isinstance(predicate, Being)
        if noun.quantifier is Quantifier.BARE:
            return is_timeless or classifies or (at.is_negative and noun.is_plural and not at.is_condition)
        if noun.article not in ("a", "an") or noun.count or at.is_condition:
            return False
        if is_anchored(noun):
            return False
        is_always = isinstance(predicate, Event) and any(
            each.key in word_class("universal_adverb") for each in predicate.modifiers
        )
        is_always |= gist(predicate) in word_class("guaranteeing")  # "A red sky means rain."
        has_clause = any((head := head_of(each)) and head.time and not head.time.is_ongoing for each in noun.properties)
        has_clause |= bool(
            isinstance(predicate, Event) and predicate.quantity and predicate.time == Time()
        )  # "A pass costs $5."
        has_clause |= any(each.is_bounded for p in noun.properties if (each := getattr(p, "quantity", None)))
        return is_timeless and (
            classifies
            or is_always
            or has_clause
            or (at.in_choice and self.is_class(noun.lemma) and predicate.time == Time() and is_state(predicate))
            or at.modal in ("can", "must", "may")
            or (at.is_negative and self.is_class(noun.lemma) and predicate.time == Time())
        )

    def is_schematic(self, entity: Entity) -> bool:
        """“You”, or a letter, that occurs only in conditional premises stands for anyone."""
        is_letter = entity.form is Form.NAME and len(entity.word) == 1 and entity.word.isupper()
        if not (is_letter or self.references.identity(entity) == "you"):
            return False
        sentences = {
            m.at.sentence
            for m in self.survey.mentions
            if self.references.identity(m.entity) == self.references.identity(entity)
        }
        personal = {m.at.sentence for m in self.survey.mentions if self.references.identity(m.entity) == "I"}
        general = {
            use.at.sentence for use in self.survey.uses if use.at.in_conditional or (use.modal and use.at.is_denied)
        }
        return self.conclusion not in sentences and sentences <= general - personal

    def is_identity(self, entity: Entity) -> bool:
        """Does "is …" say who something is, and not what?"""
        if entity.form is Form.NOUN and entity.quantifier is not Quantifier.THE:
            return False
        uses = [m.entity for m in self.survey.mentions_of[entity.lemma] if m.at.function in _ARGUMENTS]
        is_known = any(
            (e.form is Form.NAME or (e.quantifier is Quantifier.THE and not e.is_plural))
            and e.narrowed_by <= entity.narrowed_by
            for e in uses
        )
        at = self.survey.mention_at[entity.place].at
        if entity.form is Form.NAME and at.in_choice and at.hosts and at.hosts[-1].count:  # "two of Al, Bo and Cy"
            return True
        subject = at.subject
        is_a_person = entity.category == "PERSON" and len(entity.word) > 1 and not (subject and self.varies(subject))
        return (
            (is_known and not entity.is_plural)
            or entity.form in (Form.PRONOUN, Form.GAP)
            or (entity.form is Form.NAME and is_a_person)
        )

    def stands_alone(self, adjective: Modifier, noun: Entity) -> bool:
        """Is a small cat small? Such a word may not be carried over from one noun to another."""
        before = noun.modifiers[: noun.modifiers.index(adjective)]
        if adjective.kind != "adjective" or any(each.effect is Effect.HEDGING for each in (*before, adjective)):
            return False
        if noun.is_dummy and (
            adjective.effect is not Effect.RELATIVE or self.survey.mention_at[noun.place].at.function != "attribute"
        ):
            return True
        if not noun.is_dummy and not all(each.effect.is_safe for each in (adjective, *adjective.degree, *before)):
            return False
        twins = [
            (m.entity, each) for m in self.survey.mentions for each in m.entity.modifiers if each.key == adjective.key
        ]
        if any(each.kind == "noun" and other.lemma == noun.lemma for other, each in twins):  # The parser wavers.
            return False
        is_a_role = self.is_also_a_noun(adjective.key) and is_kind_of(adjective.key, "person")
        if is_a_role and adjective.effect is not Effect.ABSOLUTE and is_kind_of(noun.lemma, "person"):
            return False  # A criminal lawyer is no criminal.
        bearers = {other.lemma for other, _ in twins}
        if adjective.effect is Effect.RELATIVE:
            subjects = (use.at.subject for use in self.survey.uses_of.get(adjective.key, ()))
            bearers |= {each.lemma for each in subjects if each and each.form is Form.NOUN}
        return adjective.effect is Effect.ABSOLUTE or len(bearers) == 1

    def modal(self, modal: Modal, is_denied: bool) -> str:
        """The modal that changes what is said. "Must be" and "can't have" may only mark an inference."""
        head = head_of(modal.body)
        if any(isinstance(each, Clause) and each.is_existential for each in members(modal.body)) and modal.word == (
            "can" if is_denied else "must"
        ):
            return ""
        if head is None or not modal.word:
            return modal.word
        uses = self.survey.uses_of[gist(head)]
        own = next(use for use in uses if use.predicate is head or use.predicate == head)
        others = [use for use in uses if use.at.sentence != own.at.sentence]
        is_ruled = any(use.at.in_rule for use in others) or any(
            m.at.in_rule for m in self.survey.mentions_of[gist(head)]
        )
        said = {
            use.at.modal
            for use in others
            if use.at.sentence != self.conclusion
            and not (use.at.modal == "can" and use.at.is_denied and not use.at.in_rule)
        }
        is_under_way = bool(head.time and (head.time.is_perfect or head.time.is_ongoing))
        is_seen = is_under_way or isinstance(head, Being) or (head.follows_be and is_state(head))
        match modal.word:
            case "able":
                return next((word for word in ("can", "may") if any(use.at.modal == word for use in others)), "")
            case "would":
                is_inferred = own.at.sentence == self.conclusion or "would" in said
                is_supposed = own.at.in_conditional or (is_inferred and any(use.at.in_conditional for use in others))
                return "" if is_supposed else "would"
            case "can" if is_denied and own.at.sentence == self.conclusion:
                return "" if not said & {"can", "able"} and (is_seen or is_ruled) else "can"
            case "can" if is_denied:
                return (
                    "" if is_seen and not any(use.at.modal == "can" and not use.at.is_denied for use in uses) else "can"
                )
            case "must" if not is_denied and own.at.sentence == self.conclusion:
                is_demanded = any(
                    use.modal and use.modal.word == "must" and self.modal(use.modal, False) for use in others
                )
                return "" if not is_demanded and (is_seen or is_ruled) else "must"
            case "must" if not is_denied:
                return "" if is_under_way or (is_state(head) and own.at.in_conditional) else "must"
        return modal.word

    def is_own_view(self, event: Event) -> bool:
        """“So I think that …” claims what follows."""
        use, *others = self.survey.uses_of[event.lemma]
        is_mine = use.at.subject is not None and use.at.subject.lower in ("i", "we") and not use.at.is_denied
        return is_mine and not others and event.lemma in word_class("own_view") and use.at.sentence == self.conclusion

    @cached_property
    def people_are_the_domain(self) -> bool:
        """Rules about "people" or "someone" cover all that the argument speaks of, unless it says who is no person."""
        people = [m for m in self.survey.mentions if m.entity.lemma == "person"]
        if any(m.at.function == "attribute" and not m.entity.narrowed_by for m in people):
            return False
        kinds = (
            m.entity
            for m in self.survey.mentions
            if m.at.function in ("attribute", "subject") and m.entity.form is Form.NOUN
        )
        if any(is_kind_of(each.lemma, "non_human") and self.is_class(each.lemma) for each in kinds):
            return False
        return any(
            (m.at.in_conditional or is_general(m.entity, m.at.predicate)) and m.at.sentence != self.conclusion
            for m in people
        )

    def spells_out(self, noun: Entity) -> bool:
        """A number is written with ≠ only where the argument sets a bound on how many there are of that noun."""
        counts = [
            m.entity.count
            for m in self.survey.mentions
            if m.entity.count and (m.entity.lemma == noun.lemma or m.entity.count.most is not None)
        ]
        is_small = (
            noun.count
            and noun.count.least is not None
            and max(noun.count.least, noun.count.most or 0) <= MAX_SPELLED_OUT
        )
        is_bounded = any(each.is_bounded and max(each.least or 0, each.most or 0) <= MAX_SPELLED_OUT for each in counts)
        return bool(is_small and is_bounded) and noun.quantifier is not Quantifier.THE

    def shared(self, *parts: Meaning | None) -> list[Entity]:
        """The quantified entities of one part to which another part refers."""
        inside = [{each.place: each for each in entities(part)} if part else {} for part in parts]
        found = {}
        for own in inside:
            for origin in (self.references.origin(each) for each in own.values()):
                if (
                    origin.place not in own
                    and any(origin.place in other for other in inside)
                    and self.reading(origin) is not Reading.ONE
                ):
                    found[origin.place] = origin
        return [found[place] for place in sorted(found)]
