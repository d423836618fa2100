"""Where a choice had to be made that another reader might not make."""

from collections.abc import Iterator

from ...logic.translation import Flaw
from ..meaning import Form, Quantifier, Time
from .choices import Choices, Reading, is_anchored

_THIRD = ("he", "him", "she", "her")


def doubts(choices: Choices) -> Iterator[Flaw]:
    for mention in choices.survey.mentions:
        noun, at = mention.entity, mention.at
        if noun.exceptions and at.sentence == choices.conclusion:
            yield Flaw(at.sentence, "it also claims something of its exceptions", stronger=False)
        is_all = noun.article in ("all", "every") and at.function == "subject" and not noun.properties
        if is_all and at.is_negative and not at.in_conditional and at.sentence != choices.conclusion:
            yield Flaw(at.sentence, f"“{noun.article} … not” may mean “not {noun.article}”", weaker=False)
        others = [each for each in choices.survey.mentions_of[noun.lemma] if each.at.sentence != at.sentence]
        if noun.quantifier is Quantifier.FEW and any(
            each.entity.quantifier is Quantifier.VAGUE and each.at.is_negative != at.is_negative for each in others
        ):
            is_concluded = at.sentence == choices.conclusion
            message = f"“{noun.text}” also says something of the rest"
            yield Flaw(at.sentence, message, stronger=is_concluded, weaker=not is_concluded)
        is_open = (
            noun.article in ("a", "an")
            and at.function == "subject"
            and not (at.in_rule or at.hosts or is_anchored(noun))
        )
        is_timeless = at.predicate is not None and at.predicate.time in (Time(), Time("future"))
        is_open &= is_timeless and at.sentence != choices.conclusion and choices.reading(noun) is Reading.SOME
        if is_open and any(each.at.function == "attribute" or each.entity.article == "this" for each in others):
            yield Flaw(at.sentence, f"“{noun.text}” may mean every {noun.lemma}", stronger=False)
        is_open = noun.lower in ("they", "them", "their") or (
            noun.lower in _THIRD and at.sentence == choices.conclusion
        )
        is_unresolved = is_open and noun.form is Form.PRONOUN and noun.place not in choices.references.antecedents
        if is_unresolved and any(
            m.entity.form is not Form.PRONOUN and m.at.sentence < at.sentence for m in choices.survey.mentions
        ):
            is_concluded = at.sentence == choices.conclusion
            yield Flaw(
                at.sentence, f"it is not clear whom “{noun.word}” means", stronger=is_concluded, weaker=not is_concluded
            )
