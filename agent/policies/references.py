"""What a sentence takes over from the one before: "otherwise", "in that case", "they", "this rises to"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ..discourse.questions import AUXILIARY
from ..english.inflection import dictionary_forms
from ..english.lexicon import pattern
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, Not, Or, conjoin, conjuncts, disjoin, negate
from ..logic.walk import atoms
from .amounts import amounts
from .forms import capitalised, plain
from .kinds import read_kind
from .limits import limited
from .sentences import Provision
from .simplifying import ALWAYS, NEVER, simplified

_OTHERWISE = (
    r"(?i)(?:but )?(otherwise|if not|after that|\w+where else|in (?:all |any )?other cases?"
    r"|with (?:[\w ]+ than that|less \w+)|(?:over|above|beyond) that(?: limit)?"
    r"|any \w+er(?: than that)?,? and|for (?:all )?(?P<compared>\w+er) \w+s),? (?P<rest>.+)"
)
_CHANGES = r"(?:This|That|It) (?:is )?\w+(?: up| down)? to (\W?\d\S*(?: \w+)??) ((?:if|once|when|for) .+)"
_CONDITION = r"(?i)\b(?:if|unless|when|once|only|until)\b"
_GETS_LONGER = r"([\w -]+s) (?:get|have) (\d+ \w+s)(?: instead)?"


@dataclass
class LastSentence:
    text: str = ""
    topic: str = ""  # what "it" stands for
    given: Formula = ALWAYS  # what "otherwise" denies
    exception: Formula | None = None  # what "those" are
    whole_kind: Formula = ALWAYS  # all that its subject asks for, if it has no other condition
    earlier: Formula = NEVER  # a case of the rules before it, as far back as each has a condition

    def remember(self, text: str, first: Provision) -> None:
        self.text, self.topic = text, first.topic or self.topic
        self.whole_kind = ALWAYS if re.search(_CONDITION, text) else first.given
        if first.duty:  # "You must show it. Otherwise…"
            self.given = conjoin([self.given, first.duty])
        else:
            is_in_a_row = ALWAYS not in (self.given, first.given)
            self.earlier = simplified(disjoin([self.earlier, self.given])) if is_in_a_row else NEVER
            self.given = conjoin([first.given, *map(Atom, limited(first.outcome, holds=first.holds).limits)])

    def case_of(self, part: str) -> tuple[str, Formula]:
        """The part in plain form, less the words that point to an earlier condition, and the case that they mean."""
        text = plain(part)
        if (found := re.fullmatch(_OTHERWISE, part)) and self._compares(found["compared"]):
            if self.given == ALWAYS and not re.search(r"\bmay\b", text):
                raise UnanalysableError("it refers to a condition that was not found")
            return plain(found["rest"]), self._beyond(is_measured=bool(re.search(r"that|less|(?<!oth)er\b", found[1])))
        if found := re.match(pattern("in_that_case"), part):
            case = negate(self.given) if isinstance(self.given, Not) else self.given  # after "unless"
            return plain(part[found.end() :].lstrip(", ")), case
        if found := re.fullmatch(r"If [^,]+ than that(?:, but ([^,]+))?, (.+)", text):
            further = Atom(f"it is {found[1]}") if found[1] else ALWAYS
            return capitalised(found[2]), conjoin([self._beyond(is_measured=True), further])
        if (found := re.fullmatch(_CHANGES, text)) and len(old := amounts(self.text)) == 1:
            return f"{old[0].taken_from(self.text, found[1])} {found[2]}", ALWAYS
        return text, ALWAYS

    def class_of(self, text: str) -> tuple[str, Formula]:
        """Who "they" are."""
        exception, self.exception = self.exception, None
        if exception and re.match(r"(?:Those|These|They)\b", text):
            self.topic = ""
            return re.sub(r"^\w+", "They", text), exception
        if not re.match(r"(?:They|Their)\b", text):
            return text, ALWAYS
        if self.kind == ALWAYS and (text.startswith("Their") or not self.topic):
            raise UnanalysableError("it was not found who is meant")
        return text, self.kind

    def with_another_limit(self, text: str, subjects: Collection[str]) -> tuple[str, Formula] | None:
        """After "you can return it within 30 days", "members get 60 days" is that rule with another limit."""
        found = re.fullmatch(_GETS_LONGER, text)
        old = [each for each in amounts(self.text) if each.quantity.unit.is_duration and each.quantity.is_bounded]
        if not (found and len(old) == 1 and self.text.startswith("You can ")):
            return None
        limit = re.sub(r"\d.*", found[2], old[0].quantity.text)
        return old[0].taken_from(self.text, limit), read_kind(found[1], subjects)

    def with_its_topic(self, text: str) -> str:
        """In place of a pronoun."""
        if not self.topic:
            return text
        topic = self.topic.replace("\\", "")
        text = re.sub(rf"^(?:These|Those) (?!{AUXILIARY}\b)(?=\w+s )", "The ", text)
        text = re.sub(r"^(?:It|They|These|Those)('s|'re)?\b", lambda it: capitalised(topic) + " is" * bool(it[1]), text)
        text = re.sub(rf"\b(?:that|this) {re.escape(topic.split()[-1])}\b", topic, text)
        return re.sub(r"^((?:We|You)\S* (?:\w+ )?\w+) (?:it|both|them|one(?! \w))\b", rf"\g<1> {topic}", text)

    @property
    def kind(self) -> Formula:
        """The class that it was about."""
        kinds = (each for each in conjuncts(self.given) if isinstance(each, Atom | Or))
        named = (each for each in kinds if all(re.match(r"(?:it is|you are) an? ", a.name) for a in atoms(each)))
        return conjoin(named) if self.whole_kind == ALWAYS else self.whole_kind

    def _compares(self, word: str | None) -> bool:
        """ "For smaller orders" goes on from the last condition, and "for summer orders" does not."""
        is_a_comparative = word and (word == "other" or dictionary_forms(word, "ADJ")[:1] not in ((), (word,)))
        return not word or bool(is_a_comparative and self.given != ALWAYS)

    def _beyond(self, *, is_measured: bool) -> Formula:
        """The last condition fails, for the same kind of thing. "After that" is past its limit."""
        parts = conjuncts(self.given)
        limits = [each for each in parts if is_measured and any(amounts(atom.name) for atom in atoms(each))]
        tests = [each for each in parts if not (isinstance(each, Atom) and each.name.startswith("it is a"))]
        failed = limits or tests or parts
        beyond = conjoin([*(each for each in parts if each not in failed), negate(conjoin(failed))])
        beyond = beyond if limits or self.earlier == NEVER else conjoin([beyond, negate(self.earlier)])
        return ALWAYS if self.given == ALWAYS else beyond
