"""Where a choice had to be made that another reader might not make."""

from collections.abc import Iterator, Sequence

from ...english.words import among, words
from ...logic.translation import Flaw
from ..meaning import Event, Form, Quantifier, Time
from .choices import Choices, Reading, is_anchored
from .survey import Use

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
        if noun.article == "another" and all(each.entity.article != "another" for each in others):
            is_stronger = at.is_condition != (at.is_negative or at.is_denied)
            if is_stronger != (at.sentence == choices.conclusion):  # The other way round, a proof is safe.
                message = f"the formula does not say that “{noun.text}” is a further one"
                yield Flaw(at.sentence, message, stronger=is_stronger, weaker=not is_stronger)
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


def changes_of_time(choices: Choices, texts: Sequence[str]) -> Iterator[Flaw]:
    """The simple present is read as true of any time. Between two facts, that can go too far."""
    last = choices.conclusion

    def is_of_another_time(fact: Use, claim: Use) -> bool:
        told, meant = fact.predicate.time, claim.predicate.time
        is_told_now, is_meant_now = (bool(among(texts[each.at.sentence], "present_time")) for each in (fact, claim))
        if not (told and meant) or fact.at.in_rule or fact.modal:
            return False
        if is_told_now and told.tense == "present":  # Who does not smoke now may have smoked.
            return meant.tense == "past" or meant.is_perfect or "never" in words(texts[claim.at.sentence])
        if meant.is_ongoing and is_meant_now:  # Who plays chess need not be playing now.
            return not told.is_ongoing
        is_dated = isinstance(fact.predicate, Event) and bool(fact.predicate.modifiers or fact.predicate.roles)
        is_a_result = getattr(claim.predicate, "follows_be", False) and meant == Time() and not claim.modal
        is_over = told.tense == "past" or told.is_perfect  # What was locked on Monday need not be locked.
        return is_a_result and (told.tense == "future" or (is_over and (is_meant_now or is_dated)))

    for word, uses in choices.survey.uses_of.items():
        facts = [each for each in uses if each.at.sentence != last]
        claims = (each for each in uses if each.at.sentence == last and not each.at.hosts)
        if last is not None and facts and any(all(is_of_another_time(f, each) for f in facts) for each in claims):
            yield Flaw(last, f"“{word}” may be said of another time", stronger=False, is_beyond_logic=True)
