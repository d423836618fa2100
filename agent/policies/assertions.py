"""An answer in parts, and which of them assert nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..english.sentences import split_sentences
from .amounts import amounts
from .facts import Account
from .outcomes import outcome_terms
from .rulebook import Variable
from .wording import Term, is_one_of, is_shown, phrase, roots, terms

_OPENERS = (
    r"(?i)^(?:(?:yes|no|ok|okay|sure|certainly|of course|absolutely|well"
    r"|so|and|but|also|however|therefore|sadly|unfortunately),"
    r"|(?:i'm|i am|we're|we are) (?:afraid|(?:happy|glad|pleased|sorry) to (?:say"
    r"|confirm|tell you))(?: that)?|unfortunately|please note(?: that)?) "
)

_PARTS = (
    r"(?i),? (?:and |but )?(?:so|because|since|as(?! (?:long|well|a|an|your|soon|it is)\b)"
    r"|which means) (?=(?:you|we|it|he|she|they|the|your|that|there|this)\b)"
    r"|,? (?:and|but) (?=(?:i|you|we|it|the|your|that|there|this)\b(?!'s at|'s \w+ decision))|[;:] | "
    r"[-–—] |, (?:but )?(?=(?:you|we|your|it|there|that|he|she)\b(?!'s at|'s \w+ decision))|, (?:and|so) "
)

_OFFER = (
    r"(?i)^(?:would you like|shall (?:i|we)|can (?:i|we) (?:offer|give|send)"
    r"|did you know|how about|do you want|isn't|aren't|why not)"
)
_ASSENT = (
    r"(?i)^(?:yes|no(?! worr| problem)|sure|certainly|of course|absolutely"
    r"|definitely|go ahead|that's (?:fine|right)|no problem)\b"
)
_PROMISING = r"(?i)\b(?:we(?:'ll| will| can)|you(?:'ll| will)|free|guarantee\w*|entitled|complimentary)\b"


@dataclass
class AnswerSplitter:
    account: Account
    outcomes: list[Variable]
    skipped: list[str] = field(default_factory=list)

    def assertions(self, answer: str) -> Iterator[str]:
        for sentence in split_sentences(answer.replace("’", "'").replace("**", "")):
            if self._only_asks(sentence):
                self.skipped.append(sentence)
                continue
            for part in self._parts(sentence.rstrip(".!?")):
                if self._is_a_courtesy(part):
                    self.skipped.append(part)
                else:
                    yield part

    def is_a_bare_reply(self, answer: str) -> bool:
        """A yes or a no to what the customer has asked for."""
        return bool(re.match(_ASSENT, answer.strip()) and self.account.asks_for_something)

    def _only_asks(self, sentence: str) -> bool:
        is_an_offer = re.search(_OFFER, sentence) or re.search(_PROMISING, sentence)
        return (
            sentence.endswith("?")
            and not is_an_offer
            and all(self.account.has(each.quantity) for each in amounts(sentence))
        )

    def _parts(self, sentence: str) -> Iterator[str]:
        sentence = re.sub(r"(?i)\b(?:all set|welcome) to\b", "allowed to", sentence)
        sentence = re.sub(rf"(?i),? (?:though )?{phrase('discretion')}$", " at our discretion", sentence)
        while found := re.match(_OPENERS, sentence):
            sentence = sentence[found.end() :]
        sentence = re.sub(r"(?i), (?:I'm afraid|unfortunately|sorry)$", "", sentence)
        if re.search(rf"(?i)\b(?:{phrase('sufficient')}|unless)\b", sentence):
            lead = re.match(r"([^,]+), (?:but )?(.+)", sentence)
            yield from lead.groups() if lead and self._is_a_courtesy(lead[1]) else [sentence]
            return
        sentence = re.sub(r"(?i)^(as an? [\w -]+?) (?=you\b)", r"\1, ", sentence)
        for part in re.split(_PARTS, sentence):
            part = re.sub(_OPENERS, "", part)
            part = re.sub(r"(?i)^as (an? )", r"you are \1", part)
            yield re.sub(
                r"(?i)^(?:as|because|since|but|so|and) |^(?:unfortunately|sorry|sadly),? (?=you|we|the)", "", part
            )

    def _is_a_courtesy(self, part: str) -> bool:
        """It speaks of nothing but courtesies and the customer's own matter, and commits nobody."""
        if amounts(part) or re.search(phrase("committing"), part, re.IGNORECASE):
            return False
        new = [
            each
            for each in terms(part)
            if not (is_one_of(each.word, "courtesies") or is_shown(each, self.account.terms))
        ]
        if not re.match(phrase("polite_opening"), part, re.IGNORECASE):
            return all(is_one_of(each.word, "courtesies") for each in terms(part))
        return not new or not (
            re.match(r"(?i)enjoy your|congrat|welcome|(?:i |we )?hope you enjoy", part)
            or any(names_an_outcome(each, self.outcomes) for each in new)
        )


def names_an_outcome(term: Term, outcomes: list[Variable]) -> bool:
    return any(term.root in roots(outcome_terms(each.description)) for each in outcomes)
