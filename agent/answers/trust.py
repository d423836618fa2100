"""Whether a link from some sentences to a line may stand, going by their structure."""

import re
from collections.abc import Sequence

from ..discourse.figures import Ledger, stated_figures
from ..english.quantities import find_quantities
from ..english.words import are_word_for_word, content_stems, words
from .directions import is_about_others, keeps_its_condition, runs_against
from .evidence import Evidence, shown
from .provisos import adds_a_limit, is_an_inverse, may_be_limited, meets_its_provisos, provisos
from .sources import Premise
from .stretching import adds_a_cause, is_of_a_part, picks_an_option, stretches, takes_a_threshold_for_a_fact

_COMPARATIVE = r"\b(?:more|less|fewer|half|twice|(?:is|are) \w+er)\b"
_REPEATED = r"^The answer to “.+\?” is "  # The question's figures are no claim.
_SIGNED = r"((?<![\w%)])-(?=[$£€]?\d)|[<>≤≥](?= ?[$£€]?\d))? ?[$£€]?(\d[\d.,]*(?<=\d))"


def is_trusted(premises: Sequence[Premise], claim: str, evidence: Evidence, arithmetic: str = "") -> bool:
    """For the judge's link, which has to keep every figure, hedge and condition."""
    facts = " ".join(each.text for each in evidence.cases)
    rules, cases = ([each.text for each in premises if (each in evidence.cases) == side] for side in (False, True))
    return (
        not any(each.doubt for each in premises)
        and _has_the_figures(f"{shown(premises, claim)} {facts} {arithmetic}", re.sub(_REPEATED, "", claim))
        and not any(stretches(each.text, claim) for each in premises)
        and not any(takes_a_threshold_for_a_fact(each, claim, facts) for each in rules)
        and (len(rules) < 2 or len(re.findall(_COMPARATIVE, claim)) < 2)  # The judge misses one wrong among several.
        and sum(is_of_a_part(each.text) for each in premises) < 2
        and not any(is_about_others(each.text, facts) for each in premises if facts and each not in evidence.cases)
        and not is_an_inverse(rules, cases, claim)
        and not any(runs_against(each.text, claim, evidence.cases_beside(each, premises)) for each in premises)
        and all(_keeps_its_conditions(each.text, claim, facts) for each in premises)
        and not adds_a_limit(shown(premises), claim)
        and holds_in_its_place(premises, claim, evidence)
        and not (len(premises) == 1 and picks_an_option(premises[0].text, claim))
        and (are_word_for_word(premises[0].text, claim) or not adds_a_cause(shown(premises), claim))
    )


def may_be_linked(premises: Sequence[Premise], claim: str) -> bool:
    """For a proof by the clause reader that needs links of meaning. It has read the conditions itself."""
    is_turned = len(premises) == 1 and runs_against(premises[0].text, claim, ())
    return not (is_turned or any(stretches(each.text, claim) for each in premises if each.source.origin == "context"))


def _offers_a_choice_past_a_limit(premises: Sequence[Premise], claim: str) -> bool:
    """Beside "pay by cash or card", the judge overlooks that "groups can pay only by card"."""
    said, stems = words(claim), set(content_stems(claim))
    limits = (each for each in premises if "only" in (own := words(each.text)) and "or" not in own)
    return "or" in said and "only" not in said and any(each.stems & stems for each in limits)


def _keeps_its_conditions(sentence: str, claim: str, facts: str) -> bool:
    if are_word_for_word(sentence, claim) or meets_its_provisos(sentence, claim, facts):
        return True
    return len(list(provisos(sentence))) == 1 and keeps_its_condition(sentence, claim)


def holds_in_its_place(premises: Sequence[Premise], claim: str, evidence: Evidence) -> bool:
    """For any proof from a few sentences of the context, since those around them may say otherwise."""
    context = list(evidence.context)
    if not (last := next((each for each in reversed(context) if each in premises), None)):
        return True
    others = [each for each in context if each.is_beside(last) and each not in premises]
    following = "".join(each.text for each in others if context.index(each) == context.index(last) + 1)
    facts = " ".join(each.text for each in evidence.cases)
    is_limited = may_be_limited(shown(premises), claim, [each.text for each in others], following, facts)
    is_limited |= _offers_a_choice_past_a_limit([*premises, *others], claim)
    return not (is_limited or _is_of_another_thing(premises, claim, evidence))


def _is_of_another_thing(premises: Sequence[Premise], claim: str, evidence: Evidence) -> bool:
    """Asked when the mill opened, "It opened in 1901" does not rest on "The inn opened in 1901"."""
    said = {each for each in content_stems(claim) if each.isalpha()}
    own = {stem for each in premises for near in evidence.with_its_antecedent(each) for stem in near.stems}
    asked = set(content_stems(evidence.asked)) - said - own
    rivals = (each for each in evidence.context if each not in premises and each.stems & asked)
    has_figures = bool(stated_figures(claim))
    is_a_figure_of_several = not said and sum(bool(stated_figures(each.text)) for each in premises) > 1
    return is_a_figure_of_several or any(
        said & own <= each.stems and (said & own or has_figures) and has_figures <= bool(stated_figures(each.text))
        for each in rivals
    )


def _has_the_figures(given: str, claim: str) -> bool:
    ledger = Ledger()
    ledger.add(given)
    dates = [
        {
            value
            for each in find_quantities(text)
            if "date" in each.quantity.unit.dimension
            for value in each.quantity.values
        }
        for text in (claim, given)
    ]
    own, theirs = (set(re.findall(_SIGNED, text.replace("−", "-"))) for text in (claim, given))
    is_turned = any(digits == other for _, digits in own - theirs for sign, other in theirs if sign) or any(
        sign for sign, _ in own - theirs
    )
    return all(map(ledger.has, stated_figures(claim))) and dates[0] <= dates[1] and not is_turned
