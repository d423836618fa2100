"""Where a choice had to be made that another reader might not make."""

from collections.abc import Iterator

from ...english.kinship import topics_as
from ...logic.translation import Flaw
from ..meaning import Being, Entity, Form, Time
from .choices import Choices, Reading, is_anchored
from .survey import Mention


def doubts(choices: Choices) -> Iterator[Flaw]:
    for mention in choices.survey.mentions:
        noun, at = mention.entity, mention.at
        if noun.exceptions and at.sentence == choices.conclusion:
            yield Flaw(at.sentence, "it also claims something of its exceptions", stronger=False)
        others = [each for each in choices.survey.mentions_of[noun.lemma] if each.at.sentence != at.sentence]
        is_open = (
            noun.article in ("a", "an")
            and at.function == "subject"
            and not (at.in_rule or at.hosts or choices.is_scene or is_anchored(noun))
        )
        is_timeless = at.predicate is not None and at.predicate.time in (Time(), Time("future"))
        is_open &= is_timeless and at.sentence != choices.conclusion and choices.reading(noun) is Reading.SOME
        if is_open and any(each.at.function == "attribute" or each.entity.article == "this" for each in others):
            yield Flaw(at.sentence, f"“{noun.text}” may mean every {noun.lemma}", stronger=False)
        is_unresolved = noun.lower in ("they", "them", "their") and noun.place not in choices.references.antecedents
        if is_unresolved and any(
            m.entity.form is not Form.PRONOUN and m.at.sentence < at.sentence for m in choices.survey.mentions
        ):
            is_concluded = at.sentence == choices.conclusion
            yield Flaw(
                at.sentence, f"it is not clear whom “{noun.word}” means", stronger=is_concluded, weaker=not is_concluded
            )
        own = _topics(mention)
        if own and (clash := next((each for each in others if (theirs := _topics(each)) and not own & theirs), None)):
            message = f"“{noun.lemma}” seems to have another sense in “{clash.entity.text}”"
            yield Flaw(at.sentence, message, weaker=False, is_beyond_logic=True)


def _topics(mention: Mention) -> set[str]:
    """What the noun must be about here, going by the compound that it is in or the kind that it is said to be."""
    noun, at = mention.entity, mention.at
    if noun.form is not Form.NOUN:
        return set()
    kinds: list[Entity] = []
    if at.function == "subject" and isinstance(at.predicate, Being) and not at.is_negative:
        kinds.append(at.predicate.entity)
    if at.function == "attribute" and at.subject and not at.is_denied:
        kinds.append(at.subject)
    return topics_as(
        noun.lemma,
        [each.key for each in noun.modifiers],
        [each.lemma for each in kinds if each.form is Form.NOUN and not each.is_dummy],
    )
