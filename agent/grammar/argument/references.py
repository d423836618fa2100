"""What pronouns and definite descriptions refer to."""

from ...english.lexicon import word_class
from ...english.modifiers import has_topic, is_kind_of
from ...english.wordnet import senses
from ..meaning import Entity, Event, Form, Place, Quantifier
from .survey import Mention, Survey, gist

SPEAKERS = {
    **dict.fromkeys(["i", "me", "my", "myself"], "I"),
    **dict.fromkeys(["we", "us", "our", "ourselves"], "we"),
    **dict.fromkeys(["you", "your", "yourself", "yourselves"], "you"),
}
_WINDOW = 40
_GENERAL = (Quantifier.EVERY, Quantifier.NO, Quantifier.ANY)
_DEFINITE = (Quantifier.THE, Quantifier.BARE)


class References:
    """Maps each referring entity to the one that first brought its referent up."""

    def __init__(self, survey: Survey) -> None:
        self.antecedents: dict[Place, Entity] = {}
        self._genders: dict[object, str] = {}
        self._mentions = [each for _, each in sorted(survey.mention_at.items())]
        self._order = {each.entity.place: at for at, each in enumerate(self._mentions)}
        for mention in self._mentions:
            if (host := mention.entity.gap_for) in survey.mention_at:
                self.antecedents[mention.entity.place] = survey.mention_at[host].entity
        for at, mention in enumerate(self._mentions):
            entity, earlier = mention.entity, self._mentions[:at]
            resolve = self._pronoun if entity.form is Form.PRONOUN else self._description
            found = resolve(mention, earlier) if entity.form in (Form.PRONOUN, Form.NOUN) else None
            if found and self.origin(found).place != entity.place:
                self.antecedents[entity.place] = self.origin(found)

    def origin(self, entity: Entity) -> Entity:
        while entity.place in self.antecedents:
            entity = self.antecedents[entity.place]
        return entity

    def identity(self, entity: Entity) -> object:
        origin = self.origin(entity)
        return origin.lemma if origin.form is Form.NAME else SPEAKERS.get(origin.lower, origin.place)

    def _description(self, mention: Mention, earlier: list[Mention]) -> Entity | None:
        """“The dog” is the latest dog that fits, one in its own sentence or a definite one first."""
        noun, at = mention.entity, mention.at
        near = [other for other in earlier if other.at.sentence == at.sentence]
        if (
            noun.article in ("a", "an") and at.function == "subject" and at.in_conditional
        ):  # "If a whale swims, a whale is wet."
            twins = (o.entity for o in near if o.entity.article in ("a", "an") and o.at.function == "subject")
            return next((o for o in twins if (o.lemma, o.narrowed_by) == (noun.lemma, noun.narrowed_by)), None)
        if noun.quantifier is Quantifier.BARE and not noun.is_plural and at.function == "subject" and noun.modifiers:
            return next((o.entity for o in earlier if o.entity.text.lower() == f"the {noun.text.lower()}"), None)
        if noun.quantifier is not Quantifier.THE or at.function == "attribute":
            return None
        ordinal = {"first": 0, "former": 0, "second": 1, "latter": 1, "other": 1}.get(
            next(iter(noun.narrowed_by), noun.lemma)
        )
        pair = [o.entity for o in near if o.entity.quantifier is Quantifier.SOME and not o.at.hosts]
        if (
            ordinal is not None
            and len(pair) == 2
            and len(noun.narrowed_by) <= 1
            and (not noun.narrowed_by or noun.lemma == pair[0].lemma)
        ):
            return pair[ordinal]
        if noun.is_possessed:
            return None
        opposite = {"this": "that", "that": "this"}.get(noun.article)

        def fits(other: Mention) -> bool:
            model = other.entity
            particular = model.quantifier in (Quantifier.THE, Quantifier.SOME, Quantifier.NUMBER, Quantifier.VAGUE)
            is_a_part = model.article == "some" or model.text.lower().startswith(("many ", "most "))
            if is_a_part and model.is_plural:  # After "many voters", "the voters" may be all of them.
                particular = noun.article in ("these", "those")
            if model.quantifier is not Quantifier.THE and other.at.sentence != at.sentence:
                particular &= not (other.at.in_rule or other.at.is_denied or other.at.is_embedded)
            alike = (model.lemma, model.is_plural) == (
                noun.lemma,
                noun.is_plural,
            ) and noun.narrowed_by <= model.narrowed_by
            is_same = all(each.effect.is_safe or each.key in noun.narrowed_by for each in model.modifiers)
            is_ranked = any(each.endswith("est") or each in word_class("selecting") for each in noun.narrowed_by)
            is_same &= not is_ranked or noun.narrowed_by == model.narrowed_by  # "the oldest red car", "the oldest car"
            is_same &= "other" not in model.narrowed_by - noun.narrowed_by
            is_apart = model in at.hosts or model.article == opposite or other.at.function == "attribute"
            return alike and is_same and not is_apart and (particular or other.at.sentence == at.sentence)

        def rank(other: Mention) -> tuple[bool, bool, bool]:
            is_definite = self.origin(other.entity).quantifier is Quantifier.THE
            return other.at.sentence == at.sentence, is_definite, noun.narrowed_by == other.entity.narrowed_by

        best = max(
            (other for other in reversed(earlier) if other.entity.form is Form.NOUN and fits(other)),
            key=rank,
            default=None,
        )
        return best.entity if best else None

    def _pronoun(self, mention: Mention, earlier: list[Mention]) -> Entity | None:
        pronoun, subject = mention.entity, mention.at.subject
        if pronoun.lower in SPEAKERS:
            return None
        if pronoun.lower in ("this", "that"):  # It points outside the text, and always to the same thing.
            return next(
                (
                    other.entity
                    for other in earlier
                    if other.entity.lower == pronoun.lower and other.entity.form is Form.PRONOUN
                ),
                None,
            )
        is_own = mention.at.function == "owner" and "own" in mention.at.hosts[-1].narrowed_by | {
            mention.at.hosts[-1].lower
        }
        if subject and (is_own or pronoun.lower.endswith(("self", "selves"))):
            return subject
        model = self.antecedents.get(pronoun.place[-2:]) if len(pronoun.place) > 2 else None
        speaker = model and self._mentions[self._order[pronoun.place[-2:]]].at.subject
        if (
            subject and model and speaker and self.identity(model) == self.identity(speaker)
        ):  # "Al fed his cat, and so did Bo."
            return subject
        following = self._mentions[len(earlier) + 1 :][:_WINDOW]
        later = [each for each in following if each.entity.form is not Form.PRONOUN and each.at.function == "subject"]
        for candidates in (earlier[-_WINDOW:], later[:1]):
            if fitting := [other for other in candidates if self._agrees(mention, other)]:
                best = max(fitting, key=lambda other: self._salience(mention, other)).entity
                self._genders.setdefault(self.identity(best), _gender(pronoun))
                return best
        return None

    def _agrees(self, mention: Mention, other: Mention) -> bool:
        pronoun, at, origin = mention.entity, mention.at, self.origin(other.entity)
        is_near, is_host = other.at.sentence == at.sentence, other.entity in at.hosts
        if (
            origin.lower in SPEAKERS
            or (origin.quantity and origin.is_dummy)
            or origin.form is Form.ACTIVITY
            or (origin.category in ("DATE", "TIME") and other.at.function != "subject")
        ):
            return False
        if other.at.function == "attribute" and not (origin.is_a("person") and is_host):
            return False
        if (
            at.hosts and at.hosts[-1].place == origin.place and at.function in ("owner", "subject")
        ):  # "the referee she met"
            return False
        if origin.quantifier in (*_GENERAL, Quantifier.VAGUE, Quantifier.FEW) and not (is_near or origin.is_plural):
            return False
        # Neither "Ivo helps him" nor "Ivo is his friend" speaks of Ivo twice.
        is_related = at.function == "owner" and getattr(at.predicate, "entity", None) is at.hosts[-1]
        if (
            (at.function in ("object", "oblique") or is_related)
            and at.subject
            and self.identity(at.subject) == self.identity(origin)
        ):
            return False
        if pronoun.is_plural:
            singular_they = is_near and (origin.quantifier not in _DEFINITE or origin.category == "PERSON")
            return (
                origin.is_plural
                or bool(other.at.partners)
                or origin.is_a("person")
                or origin.category == "ORG"
                or singular_they
            )
        if origin.is_plural and (origin.quantifier is not Quantifier.SOME or _gender(pronoun) != "it"):
            return False
        known = self._genders.get(self.identity(origin)) or _gender(origin)
        return known in (
            ("", "it", "they", "name") if _gender(pronoun) == "it" else ("", "name", "person", "they", _gender(pronoun))
        )

    def _salience(self, mention: Mention, other: Mention) -> float:
        pronoun, origin = mention.entity, self.origin(other.entity)
        is_near, is_subject = other.at.sentence == mention.at.sentence, other.at.function == "subject"
        distance = abs(self._order[pronoun.place] - self._order[other.entity.place])
        score = -0.1 * distance - 0.4 * (mention.at.sentence - other.at.sentence)
        score += (
            1.5 * is_subject
            + 0.5 * (other.entity.form is Form.PRONOUN)
            - 0.5 * (other.at.function in ("oblique", "owner"))
        )
        score -= (
            0.5
            * any(  # Talk has turned to someone else.
                each.at.function == "subject" and each.entity.form is Form.NAME and each.entity.lemma != origin.lemma
                for each in self._mentions[self._order[other.entity.place] + 1 : self._order[pronoun.place]]
                if other.at.sentence < each.at.sentence
            )
        )
        score += 1.0 * (is_subject and not (other.at.hosts or other.at.is_embedded or other.at.is_condition))
        is_noun = origin.form is Form.NOUN
        if is_near and is_noun and (origin.quantifier not in _DEFINITE or (origin.is_plural and not origin.article)):
            score += 4 if is_subject else 1
        is_stuff = (
            is_noun and origin.quantifier is Quantifier.BARE and not origin.is_plural and _gender(pronoun) == "it"
        )
        is_supposed = origin.quantifier is Quantifier.SOME and other.at.in_rule
        is_general = origin.quantifier in _GENERAL or (
            other.at.in_rule and origin.quantifier is Quantifier.BARE and is_noun
        )
        score -= 3 * (not is_near and (is_general or is_stuff or is_supposed))
        score += 1.5 * (is_near and origin.quantifier is Quantifier.THE and mention.at.in_rule)
        score -= 3 * (pronoun.is_plural and origin.category == "PERSON" and not other.at.partners)
        if _gender(pronoun) in ("male", "female"):
            score += 2.0 * bool(self._genders.get(self.identity(origin)) or _gender(origin) or origin.form is Form.NAME)
        elif _gender(pronoun) == "it":
            score -= (
                2.5 * (_gender(origin) == "name")
                + 3.5 * (is_noun and is_kind_of(origin.lemma, "person"))
                + 1.5 * (is_noun and origin.quantifier is Quantifier.BARE and not is_subject)
            )
        is_owner = mention.at.function == "owner"
        score += 1.5 * bool(is_owner and mention.at.subject and mention.at.subject.place == other.entity.place)
        score += 4 * (is_near and origin.lower in ("something", "someone") and is_subject)
        # An argument says the same things of the same individuals.
        echoes = [
            each
            for each in self._mentions
            if each is not mention
            and _job(each) == _job(mention)
            and self._is_the_same(each.entity, other.entity)
            and not _only_repeats(mention, each)
        ]
        score += 2.5 * any(
            _job(each) == _job(mention) and each.entity.lemma == origin.lemma and each.entity.quantifier in _GENERAL
            for each in self._mentions
            if origin.quantifier is Quantifier.THE
        )
        score += 1.5 * bool(echoes and is_owner and origin.form is Form.NAME)
        return score + 2.5 * bool(echoes) + 3 * any(each.at.sentence == mention.at.sentence for each in echoes)

    def _is_the_same(self, one: Entity, other: Entity) -> bool:
        """A description further on has not been resolved yet, so its words decide."""
        is_repeated = one.quantifier is other.quantifier is Quantifier.THE and (one.lemma, one.narrowed_by) == (
            other.lemma,
            other.narrowed_by,
        )
        return is_repeated or self.identity(one) == self.identity(other)


def _gender(entity: Entity) -> str:
    forms = {entity.lower.split(" ")[0], entity.lemma}
    if gender := next((each for each in ("male", "female") if forms & word_class(each)), ""):
        return gender
    if entity.form is Form.PRONOUN and entity.is_plural:
        return "they"
    if (
        entity.lower in ("it", "its", "itself")
        or entity.is_a("thing")
        or entity.category in ("GPE", "ORG", "LOC", "FAC")
    ):
        return "it"
    is_known = (
        entity.form is Form.NOUN
        and bool(senses(entity.lemma, "n"))
        and not entity.is_a("person")
        and not entity.word.istitle()
    )
    if is_known and not has_topic(entity.lemma, "person", "animal", "top", depth=3):
        return "it"
    is_person = entity.is_a("person") or (
        entity.form is Form.NOUN and is_kind_of(entity.lemma, "person") and _is_only_human(entity)
    )
    return "person" if is_person else "name" if entity.category == "PERSON" else ""


def _is_only_human(noun: Entity) -> bool:
    """Unlike a printer or a baby."""
    return not noun.lemma.endswith(("er", "or")) and noun.lemma not in ("baby", "child")


def _only_repeats(mention: Mention, earlier: Mention) -> bool:
    """Would the pronoun's clause say again just what was plainly asserted? Then it is about something else."""
    one, other = mention.at.predicate, earlier.at.predicate
    if not (isinstance(one, Event) and isinstance(other, Event)) or mention.at.function != "subject":
        return False
    is_plain = not any(
        at.in_rule or at.is_embedded or at.is_negative or at.in_choice for at in (mention.at, earlier.at)
    )
    return is_plain and (len(one.roles), len(one.modifiers)) == (len(other.roles), len(other.modifiers))


def _job(mention: Mention) -> tuple[str, str]:
    """The role that an entity plays, and in what."""
    at = mention.at
    if at.function == "owner":
        return at.function, at.hosts[-1].lemma
    is_passive = at.function == "subject" and getattr(at.predicate, "subject_role", "") == "object"
    return "object" if is_passive else at.function, gist(at.predicate) if at.predicate else ""
