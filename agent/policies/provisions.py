"""What one passage says, in the light of those before it: rules, an exception to an earlier one, or a definition."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from ..english.lexicon import word_class
from ..english.modifiers import has_topic
from ..english.negation import denies_a_verb
from ..english.words import as_a_clause, content_stems, lemma
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, Not, conjoin, disjoin, negate
from ..logic.walk import atoms
from .amounts import amounts
from .forms import LONGEST, capitalised, has_a_subject, plain
from .halves import has_two_prices, parts_of
from .kinds import read_kind
from .limits import limited
from .lists import Conditions, read_list, under_its_heading
from .orders import as_a_rule, is_an_order
from .passages import Passage
from .references import LastSentence
from .sentences import Provision, read_condition, read_rule, under
from .simplifying import ALWAYS, NEVER, simplified

_IT = rf"(?:this|that|it|these|(?:this|that|the|our) (?:\w+ )?(?:{'|'.join(sorted(word_class('provision')))})|this \w+)"
_APPLY = r"(?:apply|extend|include|cover|count|work|hold|valid|available)"
_IS_NOT = r"(?:does not|doesn't|do not|don't|won't|will not|is not|isn't|never)"
_EXCEPTIONS = (
    rf"(?:{_IT}|the \w+(?= \S+(?: not)? apply)) {_IS_NOT} {_APPLY}s?"
    r" (?:(?:if|when) (?P<clause>.+)|(?:(?:to|for|on|in|at|with|during) )?(?P<case>.+))",
    rf"(?:this \w+ {_IS_NOT} \w+|{_IT} is waived)"
    r" (?:(?:if|when) (?P<clause>.+)|(?:to|for|on|in|at|during) (?P<case>.+))",
    rf"(?:{_IT} excludes|neither (?:\w+ )?applies to|the (?:only |one )?exceptions? (?:is|are)(?: for)?) (?P<case>.+)",
    r"(?P<case>.+?) (?:is|are) (?:the |an )(?:one |only )?exceptions?(?:(?:[:,]| and) (?P<rest>.+))?",
    r"(?!\w+er )(?P<case>.+?) (?:(?:is|are) (?:excluded|exempt|(?:not |in)eligible)|(?:aren't|isn't) eligible"
    r"|(?:do not|don't|does not|doesn't) (?:count|qualify))(?: from (?:this|it)\b.*| by itself)?",
)
_ONLY = (
    rf"(?:{_IT} (?:only {_APPLY}s?|applies only|only applies|is only {_APPLY})|\w+ can only do (?:this|that|so))"
    r" (?:(?:if|when) (?P<clause>.+)|(?:to|for|on|in) (?P<case>.+))",
    rf"{_IT} (?:is|are) (?:only for (?P<case>.+)|for (?P<whom>.+) only)",
    rf"(?:{_IT}|.+ (?:below|above)\b.*?) (?:covers?|appl(?:y|ies) to) (?P<case>.+) only",
)
_DEFINITIONS = (
    r'by "(?P<term>[^"]+)",? we mean (?:that )?(?P<meaning>.+)',
    r'(?:(?:an?|the|your) )?"(?P<term>[^"]+)" (?:means|is|are|refers to) (?P<meaning>.+)',
    r'.+? counts? as (?:an? )?"(?P<term>[^"]+)" (?:if|when|once) (?P<meaning>.+)',
)
_EXCEPT = (
    r",? except (?P<case>(?:[^,]+, )+(?:and|or) [^,]+$"
    r"|[^,]+?)(?:, (?P<word>which|where|whose|who) (?P<rest>[^,]+))?(?:,+ ?(?= |$)|$)"
)
_AT_TIMES = (
    r"(?i)((?:between|from) \d\S*(?: \w+)? (?:and|to) \d\S*(?: \w+)??|(?:before|after) \d\S*[ap]m),?"
    r" ((?:we|you|the|there|all|an?) .+)"
)
_FRONTED = r"(?i)(?:for|in|on) (?!order|example|addition|that|this|general|[$£€])(?P<case>[^,]+), (?P<rest>.+)"
_ONCE = r"(?i)(?:each|an?|this|it|you)\b[\w ]* can (?:[\w ]+ (?:only once|once only)|only [\w ]+ once)"
_PURPOSE = (
    r"(?i)^to (?:qualify|be eligible|\w+ (?:that|this)(?: \w+)?),? (?!for )| to (?:qualify|\w+ (?:that|this) \w+)$"
)
_UNREAD = rf"(?i)^{_IT} (?!is free|costs?)|^\D*\bapply$|\bonly(?: once)?$|^only\b|^limit\b"


@dataclass
class Meaning:
    provisions: list[Provision] = field(default_factory=list)
    exceptions: list[Formula] = field(default_factory=list)  # the cases in which the rule before does not apply
    before_them: int = 0  # how many of the provisions stand before the exceptions
    instead: Formula | None = None  # the case in which these rules stand in for those of the sentence before
    definition: tuple[str, Formula] | None = None


@dataclass
class PassageReader:
    subjects: Collection[str]
    last: LastSentence = field(default_factory=LastSentence)

    def read(self, passage: Passage) -> Meaning:
        """Raises UnanalysableError."""
        if max(map(len, (passage.text, *passage.items))) > LONGEST:
            raise UnanalysableError("it is too long")
        meaning, parts = Meaning(), read_list(passage) if passage.items else [under_its_heading(passage)]
        if isinstance(parts, Conditions):
            return self._under_conditions(parts)
        for sentence in parts:
            self._read_sentence(sentence, meaning)
        return meaning

    def _under_conditions(self, listed: Conditions) -> Meaning:
        """Where a list does not say, one condition is enough to refuse, and all are needed to grant."""
        if not listed.main:
            needed = (disjoin if listed.is_any else conjoin)(
                read_condition(each, self.subjects) for each in listed.clauses
            )
            return Meaning(exceptions=[negate(needed)])
        self._read_sentence(listed.main, main := Meaning())
        refuses = listed.word == "unless" or not all(each.holds for each in main.provisions)
        join = disjoin if (refuses if listed.is_any is None else listed.is_any) else conjoin
        self.last.given = given = join(read_condition(each, self.subjects) for each in listed.clauses)
        is_an_exception = main.exceptions or re.search(r"(?i)not apply$", listed.main)
        return Meaning(under(listed.word, given, main.provisions), [given] * bool(is_an_exception))

    def _read_sentence(self, sentence: str, meaning: Meaning) -> None:
        text = re.sub("[“”]", '"', sentence).rstrip(". ")
        if found := _first(_DEFINITIONS, text):
            said = as_a_clause(plain(found["meaning"]))
            is_a_clause = re.match(r"(?i)(?:an?|the) [\w -]+? (?:is|has) (?!.* (?:that|who) )|(?:it|you)\b", said)
            read = read_condition if is_a_clause and not re.search(" (?:that|who) ", said) else read_kind
            meaning.definition = found["term"], read(said, self.subjects)
            return
        given: Formula = ALWAYS
        text = re.sub(r",? with (?:\w+ ){1,2}exceptions?:", ", except", text)
        if (labelled := re.fullmatch(r"([^:.]{1,50}): (.+)", text)) and not has_a_subject(labelled[1]):
            label, rest = labelled.groups()
            is_repeated = set(content_stems(label)) <= set(content_stems(f"{rest} note please important tip"))
            given = ALWAYS if is_repeated else read_kind(label, self.subjects)
            if re.match(r"(?i)[$£€]\d|free$", rest):
                text = f"The price for {as_a_clause(label)} is {as_a_clause(rest)}"
                given = ALWAYS if re.match(r"\w+ing (?:an?|the|your)\b", label) else given  # a service, and no case
            else:
                text = rest if has_a_subject(rest) or is_an_order(rest) else f"for {label}, it is {rest}"
        for part in parts_of(text):
            excepted = len(meaning.exceptions)
            meaning.before_them = meaning.before_them if excepted else len(meaning.provisions)
            self._read_part(part, given, meaning)
            given = conjoin([given, *meaning.exceptions[excepted:]])
        if has_two_prices(text):
            meaning.provisions = [each for each in meaning.provisions if not each.is_implied]

    def _read_part(self, part: str, given: Formula, meaning: Meaning) -> None:
        text = plain(part)
        if found := _first(_ONLY, text):
            meaning.exceptions.append(negate(self._case_in(found)))
            return
        if re.fullmatch(_ONCE, text):
            meaning.exceptions.append(Not(Atom("it is the first time")))
            return
        if found := _first(_EXCEPTIONS, text):
            self._read_exception(found, meaning)
            return
        text, case = self.last.case_of(part)
        text, setting = self._fronted(as_a_rule(text))
        if longer := self.last.with_another_limit(text, self.subjects):
            text, setting = longer
            meaning.instead = setting
        text, kind = self.last.class_of(text)
        text = capitalised(re.sub(_PURPOSE, "", text)) if " must " in text else text
        provisions = self._with_exception(re.sub(r"\b(\w+where|\w+(?:one|body|thing)) except\b", r"\1 but", text))
        given = conjoin([given, setting, kind if case == ALWAYS else case])  # A case has its class in it.
        meaning.provisions += under("if", given, provisions) if given != ALWAYS else provisions

    def _fronted(self, text: str) -> tuple[str, Formula]:
        """An opening phrase is a condition: "for vans", "after 6pm"."""
        if found := re.fullmatch(_AT_TIMES, text):
            return capitalised(found[2]), Atom(f"it is {found[1].lower()}")
        if not ((found := re.fullmatch(_FRONTED, text)) and has_a_subject(found["rest"])):
            return text, ALWAYS
        is_a_reason = _is_a_motive(found["case"]) and (denies_a_verb(found["rest"]) or " must " in found["rest"])
        return capitalised(found["rest"]), ALWAYS if is_a_reason else read_kind(found["case"], self.subjects)

    def _read_exception(self, found: re.Match[str], meaning: Meaning) -> None:
        meaning.exceptions.append(case := self._case_in(found))
        self.last.exception = case
        if named := re.match(rf"(?i)this (\w+) {_IS_NOT} ", found[0]):
            meaning.provisions.append(Provision(case, f"the {named[1]} applies", holds=False, is_implied=True))
        if rest := found.groupdict().get("rest"):
            is_you = any(each.name.startswith("you ") for each in atoms(case))
            rest = rest if has_a_subject(rest) and not re.match(r"\w+ly |always ", rest) else f"they {rest}"
            self._read_part(re.sub(r"^they ", "you " if is_you else "they ", rest), case, meaning)

    def _with_exception(self, text: str) -> list[Provision]:
        if not (exception := re.search(f"(?i){_EXCEPT}", text)):
            return self._rules(text)
        case = read_kind(re.sub(r"^(?:on|for|in|to|at|with) ", "", exception["case"]), self.subjects)
        provisions = self._rules(f"{text[: exception.start()]} {text[exception.end() :]}".strip(" ,"))
        provisions, self.last.exception = under("unless", case, provisions), case
        if exception["word"] not in ("where", "whose"):
            return provisions
        instead = self._rules(capitalised(f"{'the ' * (exception['word'] == 'whose')}{exception['rest']}"))
        return [*(each for each in provisions if not each.is_implied), *under("if", case, instead)]

    def _rules(self, text: str) -> list[Provision]:
        text = self.last.with_its_topic(text)
        if not (amounts(text) or any(each.is_verb for each in parse_sentences([text])[0].subtree())):
            raise UnanalysableError("it has no verb")
        if re.search(_UNREAD, re.sub(r"(?i)\b(?:to|for|on|in|by) [\w -]+ only$|^only (?=\w+s\b|\w+ \w+s\b)", "", text)):
            raise UnanalysableError("it may limit another rule")
        provisions = self._only(text) or read_rule(text, self.subjects)
        self.last.remember(text, provisions[0])
        return provisions

    def _only(self, text: str) -> list[Provision]:
        """ "It is for members only" gives it to members, and refuses it to others."""
        only = re.search(r"(?i)(\S+) only$| only(?= (?:\w+ ){0,2}(?:to|for|on|in|by|within) .*?(\S+)$)(?!.* if )", text)
        if not only:
            return []
        found = read_rule(f"{text[: only.start()]}{only[1] or ''}{text[only.end() :]}", self.subjects)
        last = set(content_stems(only[1] or only[2]))
        narrowed = [each for each in found if last <= set(content_stems(" ".join(a.name for a in atoms(each.given))))]
        if not all(each in narrowed or limited(each.outcome, holds=True).limits for each in found):
            return []
        refused = (replace(each, given=simplified(negate(each.given)), holds=not each.holds) for each in narrowed)
        return [*found, *(replace(each, is_implied=True) for each in refused if each.given != NEVER)]

    def _case_in(self, found: re.Match[str]) -> Formula:
        clause, case = found.groupdict().get("clause"), found["case"] or found.groupdict().get("whom", "")
        if case in ("them", "these", "those") and self.last.kind != ALWAYS:
            return self.last.kind
        return read_condition(clause, self.subjects) if clause else read_kind(case, self.subjects)


def _first(patterns: Iterable[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(each, text, re.IGNORECASE) for each in patterns)), None)


def _is_a_motive(phrase: str) -> bool:
    """ "For safety reasons" and "for your own comfort" say why a rule is there."""
    topics = ("state", "attribute", "feeling") if re.match(r"(?:your|their|our) ", phrase) else ()
    return has_topic(lemma(phrase.split()[-1]), "motive", *topics)
