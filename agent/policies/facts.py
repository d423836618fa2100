"""What the customer's account says of the policy's variables, as the judge reads it. Nothing here sees the answer."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..discourse.questions import AUXILIARY
from ..english.modifiers import has_topic
from ..english.negation import denies_a_verb, is_negative
from ..english.quantities import Quantity
from ..english.sentences import split_sentences
from ..english.words import among, content_stems, lemma
from ..judges.encoders import embeddings, judge
from ..logic.formula import Atom, Formula, Not, negate
from .amounts import Amount, amounts, bounds, in_unit, named_unit
from .clause_texts import negated
from .forms import as_sentence, as_time_since, in_second_person
from .reading import GAP, with_amount
from .rulebook import Variable
from .spans import time_spans
from .variables import ANCHOR, COUNT, comparable_amounts

SecondOpinion = Callable[[str, str], bool]  # does the first sentence show the second?
_SURE, _LIKELY, _POSSIBLE = 0.85, 0.5, 0.2
_AT_ONCE, _OF_ONE_FACT = 6, 3  # sentences
_FEW = 3  # words
_UNASSERTED = r"(?i)\b(?:whether|might|suppose|not sure|n't know|not know|n't remember|wish|pretend)\b|^if\b"
_ASKING = rf"{AUXILIARY} (?:i|my|we|you|it|this|that|these|the|there)\b"
_ASKS_A_FACT = r"(?i)(?:is|are|was) "
_LONG_AGO = r"(?i)\b(?:was|were|had)\b[^.,]*\b(?:ago|last \w+|in \d{4})\b"
_A_KIND = r"it is (?:an? |in |[A-Z])"


@dataclass(frozen=True)
class Stated:
    formula: Formula
    source: str


@dataclass(frozen=True)
class _Sentence:
    source: str
    text: str  # in the policy's persons

    @property
    def is_asserted(self) -> bool:
        return not (self.text.endswith("?") or re.search(_UNASSERTED, self.text) or among(self.text, "uncertain"))


@dataclass
class Account:
    sentences: Sequence[_Sentence]
    subjects: Collection[str] = ()  # Among them is the organisation's name, which a customer leaves out.
    second_opinion: SecondOpinion | None = None
    _known: dict[str, list[Stated]] = field(default_factory=dict)

    @classmethod
    def of(cls, facts: str, subjects: Collection[str] = (), second_opinion: SecondOpinion | None = None) -> "Account":
        sentences = []
        for source in split_sentences(facts.replace("’", "'")):
            text = f"{source.rstrip('.')}?" if re.match(rf"(?i){_ASKING}[^?]*$", source) else source
            # "If I cancel now, do I…?" states the case, and so does a sentence that runs into a question.
            two = re.fullmatch(r"(?i)if ([^,]+), (.+\?)", text) or re.fullmatch(
                rf"(.+?),? (?=[A-Z]|(?:can|could|will|should) I\b)((?i:{_ASKING}).+\?)", text
            )
            is_one = not two or re.search(r"(?i)\b(?:how|what|when|where|which|why|who)\b[\w ]*$", two[1])
            parts = [f"{two[1]}.", two[2]] if two and not is_one else [text]
            sentences += [_Sentence(source, as_time_since(in_second_person(each))) for each in parts]
        return cls(sentences, subjects, second_opinion)

    @classmethod
    def supposing(cls, clauses: Iterable[str]) -> "Account":
        """The conditions that an answer sets."""
        return cls([_Sentence(each, as_sentence(each)) for each in clauses])

    @property
    def questions(self) -> list[str]:
        return [each.text for each in self.sentences if each.text.endswith("?")]

    def near(self, text: str, count: int = _AT_ONCE, *, asserted: bool = False) -> list[_Sentence]:
        """All of a short account, and of a long one what is nearest in meaning."""
        found = [each for each in self.sentences if each.is_asserted or not asserted]
        if len(found) <= count:
            return found
        vectors = embeddings([text, *(each.text for each in found)])
        return [found[at] for at in sorted((-vectors[1:] @ vectors[0]).argsort()[:count])]

    def setting(self, claim: str) -> str:
        """What a claim takes up: the sentence that names its thing, and the question that a short one answers."""
        stems = set(content_stems(claim))
        naming = [each for each in self.near(claim, 2, asserted=True) if stems.intersection(content_stems(each.text))]
        is_short = len(stems) <= _FEW or re.search(r"(?i)\b(?:it|that|them|he|she)\b", claim)
        found = [each.text for each in naming[:1] or self.near(claim, int(bool(is_short)), asserted=True)]
        is_new = not stems.isdisjoint(content_stems(" ".join(self.questions[-1:])))
        is_spelled_out = len(stems) > 1 and stems <= set(content_stems(" ".join(self.questions[-1:])))
        asked = self.questions[-1:] * bool(is_short or (is_new and not found)) * (not is_spelled_out)
        return " ".join([*found, *(f"You ask: {each}" for each in asked)])

    def has(self, quantity: Quantity) -> bool:
        """Is this very amount in it?"""
        stated = (in_unit(each.quantity, quantity.unit) for _, each in self.amounts)
        return any(each and (each.low, each.high) == (quantity.low, quantity.high) for each in stated)

    def mentions(self, variable: Variable) -> bool:
        said = content_stems(" ".join(each.text for each in self.sentences))
        return set(content_stems(variable.description.partition(" is ")[2] or variable.description)) <= set(said)

    def about(self, variables: Sequence[Variable]) -> list[Stated]:
        new = [each for each in variables if each.role == "fact" and each.name not in self._known]
        truths = [each for each in new if each.type == "boolean"]
        asked = [(each, question) for each in truths if (question := self._question(each))[0]]
        opinions = zip(asked, judge([question for _, question in asked]), strict=True)  # A batch is faster.
        judge([(given, _opposite(each)) for (each, (given, _)), own in opinions if own["contradiction"] >= _SURE])
        for variable in new:
            self._known[variable.name] = list((self._truth if variable in truths else self._number)(variable))
        return [stated for each in variables for stated in self._known.get(each.name, [])]

    def _about(self, variable: Variable) -> list[_Sentence]:
        """A question asserts nothing, but it shows what kind of thing the case is about."""
        asked = (each for each in self.sentences if each.text.endswith("?") and not re.match(_ASKS_A_FACT, each.text))
        showing = [
            each for each in asked if not set(content_stems(each.text)).isdisjoint(content_stems(variable.description))
        ]
        near = self.near(variable.description, _OF_ONE_FACT, asserted=True)
        return [*near, *showing[-1:]] if re.match(_A_KIND, variable.description) else near

    def _question(self, variable: Variable) -> tuple[str, str]:
        given = " ".join(each.text for each in self._about(variable))
        clause = variable.description
        clause = re.sub(
            r"(?<= )([A-Z]\w+) (?=\w)", lambda name: "" if name[1].lower() in self.subjects else name[0], clause
        )
        thing = re.match(r"(?:an?|the|your) (\w+) (?=(?:is|was|has|\w+s)\b)", clause)
        if thing and set(content_stems(thing[1])).isdisjoint(content_stems(given)):
            clause = f"the {thing[1]} itself {clause[thing.end() :]}"  # "The box is damaged" is about something else.
        if re.match(r"you are (?!\w+ing)", clause) and re.search(_LONG_AGO, given):
            clause += " at present"
        return given, as_sentence(clause)

    def _truth(self, variable: Variable) -> Iterator[Stated]:
        given, claim = self._question(variable)
        if not given or not all(self.has(each.quantity) for each in comparable_amounts(variable.description)):
            return
        (opinion,), atom = judge([(given, claim)]), Atom(variable.name)
        plain = {
            is_negative(each.text): each
            for each in self._about(variable)
            if content_stems(each.text) == content_stems(claim)
        }
        if len(plain) == 2 and not is_negative(claim):  # It is both stated and denied.
            yield from (Stated(Not(atom) if is_denied else atom, each.source) for is_denied, each in plain.items())
            return
        has_its_words = set(content_stems(claim)) <= set(content_stems(given))
        is_named = has_its_words and re.match(_A_KIND, variable.description)
        if opinion["entailment"] >= (_POSSIBLE if is_named else _SURE):
            yield Stated(atom, self._source(variable))
        elif " are a" in claim and (not is_negative(given) if has_its_words else self._is_for_another):
            return  # A parent is no pupil, but the rule for pupils may be about their child.
        elif opinion["contradiction"] >= _SURE:  # NLI takes any other matter for a contradiction, so it is asked again.
            if judge([(given, _opposite(variable))])[0]["entailment"] >= _POSSIBLE:
                yield Stated(Not(atom), self._source(variable))
        elif self.second_opinion and opinion["entailment"] >= _POSSIBLE and self.second_opinion(given, claim):
            yield Stated(atom, self._source(variable))

    def _source(self, variable: Variable) -> str:
        return " ".join(dict.fromkeys(each.source for each in self._about(variable)))

    @cached_property
    def amounts(self) -> list[tuple[_Sentence, Amount]]:
        sentences = [each for each in self.sentences if each.is_asserted or each.text.endswith("?")]
        for span in time_spans(" ".join(each.text for each in sentences)):
            sentences.append(_Sentence(" ".join(dict.fromkeys(each.source for each in sentences)), span))
        return [(sentence, amount) for sentence in sentences for amount in amounts(sentence.text)]

    def _number(self, variable: Variable) -> Iterator[Stated]:
        """The judge sees the variable with each amount in turn, so it compares no numbers."""
        unit, is_an_age = named_unit(variable.unit), bool(re.search(r"\b(?:old|age|aged)\b", variable.description))
        near = set(self.near(variable.description))
        found = [
            (sentence, amount, quantity)
            for sentence, amount in self.amounts
            if (quantity := in_unit(amount.quantity, unit))
            and (amount.quantity.scale == "age") == is_an_age
            and (sentence in near or sentence not in self.sentences)
            and not _is_one_of_several(sentence.text, amount)
        ][:_AT_ONCE]
        is_your_age = is_an_age and variable.description.startswith("you ")
        if is_your_age and len({each[2].low for each in found}) > 1:
            return  # It is about several people.
        if variable.description == COUNT:
            alike = [each for each in found if each[1].quantity.unit == unit] or found
            fits = [float(each in alike) for each in found]
        elif is_your_age and self._asks_for_another:
            fits = [1.0] * len(found)
        else:
            fits = self._fits(variable, [each[:2] for each in found])
        best = [each for each, fit in zip(found, fits, strict=True) if fit >= max(_LIKELY, max(fits) - 0.05)]
        if len({(each[2].low, each[2].high) for each in best}) == 1:
            sentence, amount, quantity = best[0]
            is_denied = denies_a_verb(re.split(r"[,;]| and | but ", sentence.text[: amount.start])[-1])
            formula = bounds(variable.name, quantity)
            if not (is_denied and quantity.is_exact):
                yield Stated(negate(formula) if is_denied else formula, sentence.source)

    @cached_property
    def _is_for_another(self) -> bool:
        nouns = re.findall(r"(?i)\byour (?=([\w-]+)(?: ([\w-]+))?)", " ".join(each.text for each in self.sentences))
        return any(each.endswith("-old") or has_topic(lemma(each), "person") for pair in nouns for each in pair if each)

    @property
    def _asks_for_another(self) -> bool:
        """ "My son is 4. Does he pay?" makes him the policy's "you"."""
        is_own_age = any(re.search(r"(?i)\byou(?:'re| are) $", each.text[: at.start]) for each, at in self.amounts)
        return not is_own_age and bool(re.search(r"\b(?:he|she|him|his|her)\b", " ".join(self.questions[-1:])))

    def _fits(self, variable: Variable, found: Sequence[tuple[_Sentence, Amount]]) -> list[float]:
        """How surely each amount is the variable's. The time since an event counts for less than that of the deed."""
        anchor = re.search(ANCHOR, variable.description)
        probes = [(variable.description, 1.0), *([(f"it is {anchor[0]}", 0.9)] if anchor else [])]
        fits = [0.0] * len(found)
        for probe, weight in probes:
            filled = (with_amount(probe, _spelled(amount), variable.unit) for _, amount in found)
            questions = [(self._context(each[0]), as_sentence(text)) for each, text in zip(found, filled, strict=True)]
            for at, opinion in enumerate(judge(questions)):
                is_alone = (
                    len(found) == 1 and not named_unit(variable.unit).is_duration and opinion["contradiction"] < _LIKELY
                )
                fits[at] = max(
                    fits[at], weight * opinion["entailment"], _LIKELY * (is_alone and opinion["entailment"] >= 0.02)
                )
            if max(fits, default=1) >= _SURE:
                break
        return fits

    def _context(self, sentence: _Sentence) -> str:
        """With the first sentence, which mostly names the thing."""
        first = [each.text for each in self.sentences[:1] if each.is_asserted]
        return " ".join(dict.fromkeys([*first, sentence.text]))


def _opposite(variable: Variable) -> str:
    return as_sentence(negated(variable.description))


def _spelled(amount: Amount) -> str:
    return re.sub(r"(?i)^within |[ -](?:old|late|long|tall|high|wide|overdue)$", "", amount.quantity.text) or GAP


def _is_one_of_several(text: str, amount: Amount) -> bool:
    """In "two $30 lamps" and "$30 each", $30 is no total."""
    counted = re.search(
        r"(?i)\b(?:two|three|four|five|six|seven|eight|nine|ten|several|\d+)(?: ?[x×])? $", text[: amount.start]
    )
    return bool(counted or re.match(r" (?:each|apiece)\b", text[amount.end :]))
