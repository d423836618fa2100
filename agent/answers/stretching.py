"""What a line adds to its sources, where the judge would still take it for a restatement."""

import re

from ..clauses.effects import A_CAUSE, takes_a_finding_for_an_effect
from ..clauses.thresholds import thresholds_taken_for_facts
from ..english.expressions import find_figures
from ..english.negation import denials
from ..english.open_amounts import fixes_an_open_amount
from ..english.quantities import find_quantities
from ..english.words import among, content_stems
from ..grammar.syntax.parsing import parse_sentences
from ..judges.encoders import entailment
from ..policies.amounts import amounts, in_unit
from .provisos import provisos

_REPORTS = r"(?i)\b(?:according to|says?|said|claim(?:s|ed)|allege[sd]|believe[sd]?|argue[sd]|suspect(?:s|ed))\b"
_MODEST = r"(?i)\b(?:may|might|can|could|some|most|majority|tends?|should(?= be\b))\b"
_SOME_OF_THEM = r"(?i)(?<!how )(?<!the )(?<!at )\b(?:some|many|most|several|certain|a few)(?: of)?(?: the| our)? (\w+)"
_OBLIGES = r"(?i)\b(?:must|ha(?:ve|s) to|needs?|require[sd]?|only)\b"
_OPTIONS = r"(?:[\w'-]+,? ){1,6}or(?: [\w'-]+){1,3}"
_LIKELY, _UNLIKELY = 0.5, 0.15


def stretches(sentence: str, claim: str) -> bool:
    ways = (
        _drops_a_hedge,
        _drops_a_some,
        _confuses_enough_and_needed,
        _takes_a_share_for_a_count,
        fixes_an_open_amount,
    )
    return any(each(sentence, claim) for each in ways)


def is_of_a_part(sentence: str) -> bool:
    """Nothing follows from it about one of them, nor together with another such sentence."""
    return bool(re.match(_SOME_OF_THEM, sentence))


def _confuses_enough_and_needed(sentence: str, claim: str) -> bool:
    """ "A card is enough" does not ask for one, and "You cannot enter without a card" lets nobody in."""
    if re.search(_OBLIGES, claim):
        return bool(among(sentence, "sufficient")) and not re.search(_OBLIGES, sentence)
    main, without, _ = sentence.partition(" without ")
    return bool(without and denials(main)) and not denials(claim)


def _takes_a_share_for_a_count(sentence: str, claim: str) -> bool:
    """Of a larger whole, a smaller share may be more."""
    theirs, own = (sum(each.is_a_share for each in find_figures(text)) for text in (sentence, claim))
    return theirs > 1 and not own and bool(re.search(r"(?i)\b(?:number of|fewer|more \w+s)\b", claim))


def takes_a_threshold_for_a_fact(sentence: str, claim: str, facts: str) -> bool:
    """That a thing is over a rule's threshold needs an amount of that kind among the facts."""
    if not any(each.quantity.is_bounded for each in find_quantities(claim)):
        return False
    rule, said = (parse_sentences([each], quantities=True)[0] for each in (sentence, claim))
    known = [each.quantity for each in amounts(facts)]
    return any(not any(in_unit(own, each.unit) for own in known) for each in thresholds_taken_for_facts(rule, said))


def _is_hedged(text: str) -> bool:
    return bool(among(text, "frequency", "uncertain", "seldom") or re.search(_REPORTS, text))


def _drops_a_hedge(sentence: str, claim: str) -> bool:
    """ "It usually works" and "Bo says that it works" do not say that it works."""
    is_modest = re.search(_MODEST, claim) and not re.search(_REPORTS, sentence)
    return _is_hedged(sentence) and not (_is_hedged(claim) or is_modest)


def _drops_a_some(sentence: str, claim: str) -> bool:
    """ "Some cabins have a porthole" says nothing of cabin 4."""
    if not (part := re.search(_SOME_OF_THEM, sentence)) or _is_hedged(claim):
        return False
    is_of_them = not set(content_stems(part[1] if part.start() else sentence)).isdisjoint(content_stems(claim))
    return is_of_them and not (re.search(_MODEST, claim) or re.search(_SOME_OF_THEM, claim))


def picks_an_option(sentence: str, claim: str) -> bool:
    """ "The prize is a bike or a tablet" gives neither, though "We take cash or cards" gives both."""
    if " or " in claim or re.search(_MODEST, claim) or denials(sentence) or any(provisos(sentence)):
        return False
    options = re.search(_OPTIONS, sentence)
    if not options or any(" or " in each.quantity.text for each in find_quantities(sentence)):
        return False
    is_about_one = not set(content_stems(options[0])).isdisjoint(content_stems(claim))
    return is_about_one and entailment([(sentence, sentence.replace(" or ", " and "))])[0] < _LIKELY


def adds_a_cause(given: str, claim: str) -> bool:
    """To things that only go together, or come one after the other. A condition may be put as a cause."""
    if any(provisos(given)) or among(given, "causal"):
        return False
    if takes_a_finding_for_an_effect(given, claim):
        return True
    is_causal = among(claim, "causal") or entailment([(claim, A_CAUSE)])[0] >= _LIKELY
    return bool(is_causal) and entailment([(given, A_CAUSE)])[0] < _UNLIKELY
