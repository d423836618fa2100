"""What one passage says, in the light of those before it: rules, an exception to an earlier one, or a definition."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from ..english.lexicon import word_class
from ..english.words import as_a_clause, content_stems
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError
from ..logic.formula import Atom, Formula, conjoin, disjoin, negate
from ..logic.walk import atoms
from .amounts import amounts
from .forms import LONGEST, capitalised, plain
from .limits import limited
from .passages import Passage
from .sentences import Provision, read_condition, read_rule, under
from .simplifying import ALWAYS, simplified

_IT = rf"(?:this|that|it|these|(?:this|that|the|our) (?:\w+ )?(?:{'|'.join(word_class('provision'))})|this \w+)"
_APPLY = r"(?:apply|extend|include|cover|count|work|hold|valid|available)"
_IS_NOT = r"(?:does not|doesn't|do not|don't|won't|will not|is not|isn't|never)"
_EXCEPTIONS = (
    rf"{_IT} {_IS_NOT} {_APPLY}s? (?:(?:if|when) (?P<clause>.+)|(?:(?:to|for|on|in|at|with|during) )?(?P<case>.+))",
    rf"(?:{_IT} excludes|the (?:only |one )?exceptions? (?:is|are)(?: for)?) (?P<case>.+)",
    r"(?P<case>.+?) (?:is|are) (?:the |an )(?:one |only )?exceptions?(?:(?:[:,]| and) (?P<rest>.+))?",
    r"(?!\w+er )(?P<case>.+?) (?:(?:is|are) (?:excluded|exempt|(?:not |in)eligible)|(?:aren't|isn't) eligible"
    r"|(?:do not|don't|does not|doesn't) (?:count|qualify))(?: from (?:this|it)\b.*| by itself)?",
)
_ONLY = (
    rf"(?:{_IT} (?:only {_APPLY}s?|applies only|only applies|is only {_APPLY})|\w+ can only do (?:this|that|so))"
    r" (?:(?:if|when) (?P<clause>.+)|(?:to|for|on|in) (?P<case>.+))",
    rf"(?:{_IT}|.+ (?:below|above)\b.*?) (?:covers?|appl(?:y|ies) to) (?P<case>.+) only",
)
_DEFINITIONS = (
    r'by "(?P<term>[^"]+)",? we mean (?:that )?(?P<meaning>.+)',
    r'(?:(?:an?|the|your) )?"(?P<term>[^"]+)" (?:means|is|are|refers to) (?P<meaning>.+)',
    r'.+? counts? as (?:an? )?"(?P<term>[^"]+)" (?:if|when|once) (?P<meaning>.+)',
)
_OTHERWISE = (
    r"(?:otherwise|if not|after that|in (?:all |any )?other cases?|(?:if|with) [\w ]+ than that"
    r"|(?:over|above|beyond) (?:that|this)(?: limit)?),? (?P<rest>.+)"
)
_EXCEPT = r",? except (?P<case>[^,]+?)(?:, (?P<word>which|where|whose|who) (?P<rest>[^,]+))?(?:,+ ?(?= |$)|$)"
_POINTER = (
    r"(?i)(?:you (?:meet|satisfy) )?(?:(all|both|each|any(?: one)?|(?:at least )?one|either) of )?(?:the following|these)"
    r"(?: (?!is\b)\w+s)?(?: (?:appl(?:y|ies)|holds?|(?:is|are) (?:true|met|satisfied)))?"
)
_TWO_PRICES = (
    r"(?P<what>.+? (?:is|are|costs?|pay)) (?P<usual>[$£€]\d[^,]*), (?:or|but|\w+ed to) (?P<other>[^,]+?)"
    r" (?:if|when) (?P<case>.+)"
)
_FRONTED = r"(?i)(?:for|in|on) (?!order|example|addition|that|this|general)(?P<case>[^,]+), (?P<rest>.+)"
# "Things we can't take back", before a list of them.
_WE_DO = r"(?i)(?:\w+s|what) (?:that )?((?:we|you) (?:do not |\S+ )?\w+(?: back)?)((?: unless| if).*)?$"
_UNREAD = rf"(?i)^{_IT} (?!is free|costs?)|\b(?:appl(?:y|ies)|only)$|^only\b"


@dataclass
class Meaning:
    provisions: list[Provision] = field(default_factory=list)
    exceptions: list[Formula] = field(default_factory=list)  # the cases in which the rule before does not apply
    definition: tuple[str, Formula] | None = None


@dataclass
class PassageReader:
    subjects: Collection[str]
    topic: str = ""  # what "it" stands for
    last_given: Formula = ALWAYS  # what "otherwise" denies

    def read(self, passage: Passage) -> Meaning:
        """Raises UnanalysableError."""
        meaning = Meaning()
        if max(map(len, (passage.text, *passage.items))) > LONGEST:
            raise UnanalysableError("it is too long")
        if passage.items:
            self._read_list(passage, meaning)
        elif passage.is_listed and re.search(_WE_DO, passage.heading) and not _has_a_subject(passage.text):
            self._read_sentence(_completed(passage.heading, None, passage.text), meaning)
        else:
            self._read_sentence(passage.text, meaning)
        return meaning

    def _read_list(self, passage: Passage, meaning: Meaning) -> None:
        lead = plain(passage.text)
        items = [re.sub(r"(?:[;,]? (?:and|or))?[;,. ]*$", "", each) for each in passage.items]
        pointer = re.search(_POINTER, lead)
        is_any = any(re.search(r"\bor\W*$", each) for each in passage.items[:-1])
        is_any |= bool(pointer and re.search(r"any|one|either", pointer[1] or ""))
        bare = f"{lead[: pointer.start()]}{lead[pointer.end() :]}".strip(" ,") if pointer else lead
        if found := re.fullmatch(r"(?i)(.+?),? (only if|if|unless|when)( you)?", bare):
            cases = [read_condition(plain(f"{found[3] or ''} {each}".strip()), self.subjects) for each in items]
            self._read_sentence(found[1], main := Meaning())
            is_stated = pointer or any(re.search(r"\band\W*$", each) for each in passage.items[:-1])
            is_any |= not is_stated and (found[2] == "unless" or not all(each.holds for each in main.provisions))
            given = (disjoin if is_any else conjoin)(cases)
            meaning.provisions += under(found[2].lower().replace("when", "if"), given, main.provisions)
            meaning.exceptions += [given] * bool(main.exceptions or re.search(r"(?i)not apply$", found[1]))
        elif is_any and re.search(r"(?i)\bmust$", bare):
            self._read_sentence(f"{bare} {' or '.join(map(as_a_clause, items))}", meaning)
        else:
            for item in items:
                self._read_sentence(_completed(lead, pointer, item), meaning)

    def _read_sentence(self, sentence: str, meaning: Meaning) -> None:
        text = re.sub("[“”]", '"', sentence).rstrip(". ")
        if found := _first(_DEFINITIONS, text):
            said = plain(found["meaning"])
            is_a_clause = re.match(r"(?i)(?:an?|the) [\w -]+? (?:is|has) ", said) and " that " not in said
            is_a_clause = (is_a_clause and " who " not in said) or re.match(r"(?i)(?:it|you)\b", said)
            meaning.definition = found["term"], self.case(as_a_clause(said), is_a_clause=bool(is_a_clause))
            return
        given: Formula = ALWAYS
        if labelled := re.fullmatch(r"([^:.]{1,50}): (.+)", text):
            label, rest = labelled.groups()
            if not _has_a_subject(label):
                is_repeated = set(content_stems(label)) <= set(content_stems(f"{rest} note please important tip"))
                given = ALWAYS if is_repeated else self.case(label)
                text = rest if _has_a_subject(rest) or _is_an_order(rest) else f"for {label}, it is {rest}"
        if two := re.fullmatch(_TWO_PRICES, text):
            text = f"{two['what']} {two['usual']} unless {two['case']}; {two['what']} {two['other']} if {two['case']}"
        for part in re.split(r"; | [-–—] (?=(?:you|we|it|this|for example)\b)|, so (?=please\b)", text):
            excepted = len(meaning.exceptions)
            self._read_part(plain(part), given, meaning)
            given = conjoin([given, *meaning.exceptions[excepted:]])
        if two:
            meaning.provisions = [each for each in meaning.provisions if not each.is_implied]

    def _read_part(self, text: str, given: Formula, meaning: Meaning) -> None:
        if found := _first(_ONLY, text):
            meaning.exceptions.append(negate(self._case_in(found)))
            return
        if found := _first(_EXCEPTIONS, text):
            meaning.exceptions.append(case := self._case_in(found))
            if named := re.match(rf"(?i)this (\w+) {_IS_NOT} ", text):
                meaning.provisions.append(Provision(case, f"the {named[1]} covers it", holds=False, is_implied=True))
            if rest := found.groupdict().get("rest"):
                is_you = any(each.name.startswith("you ") for each in atoms(case))
                rest = rest if _has_a_subject(rest) and not re.match(r"\w+ly |always ", rest) else f"they {rest}"
                self.topic = ""
                self._read_part(plain(re.sub(r"^they ", "you " if is_you else "they ", rest)), case, meaning)
            return
        if found := re.fullmatch(f"(?i){_OTHERWISE}", text):
            if self.last_given == ALWAYS and not re.search(r"\bmay\b", text):
                raise UnanalysableError("it refers to a condition that was not found")
            text = capitalised(found["rest"])
            given = given if self.last_given == ALWAYS else conjoin([given, negate(self.last_given)])
        if (found := re.fullmatch(_FRONTED, text)) and _has_a_subject(found["rest"]):
            text, given = capitalised(found["rest"]), conjoin([given, self.case(found["case"])])
        if (found := re.fullmatch(r"(.+?),? and ((?:we|you|the|it)\b.+)", text)) and _is_an_order(found[1]):
            text = f"If you {found[1][0].lower()}{found[1][1:]}, {found[2]}" if _has_a_subject(found[2]) else text
        text = re.sub(r"\b(\w+where|\w+(?:one|body|thing)) except\b", r"\1 but", text)
        if exception := re.search(f"(?i){_EXCEPT}", text):
            text = f"{text[: exception.start()]} {text[exception.end() :]}".strip(" ,")
        provisions = self._rules(text)
        if exception:
            case = self.case(re.sub(r"^(?:on|for|in|to|at|with) ", "", exception["case"]))
            provisions = under("unless", case, provisions)
            if exception["word"] in ("where", "whose"):
                rest = f"{'the ' * (exception['word'] == 'whose')}{exception['rest']}"
                provisions = [each for each in provisions if not each.is_implied]
                provisions += under("if", case, self._rules(capitalised(rest)))
        meaning.provisions += under("if", given, provisions) if given != ALWAYS else provisions

    def _rules(self, text: str) -> list[Provision]:
        if self.topic:
            text = re.sub(r"^(?:It|They|These)(?:'s|'re)?\b", lambda found: self._for_pronoun(found[0]), text)
            text = re.sub(rf"\b(?:that|this) {re.escape(self.topic.split()[-1])}\b", lambda _: self.topic, text)
            text = re.sub(r"^((?:We|You)\S* (?:\w+ )?\w+) it\b", lambda found: f"{found[1]} {self.topic}", text)
        if not (amounts(text) or any(each.is_verb for each in parse_sentences([text[:300]])[0].subtree())):
            raise UnanalysableError("it has no verb")
        if re.search(_UNREAD, re.sub(r"(?i)\b(?:to|for|on|in) [\w -]+ only$|^only (?=\w+s\b|\w+ \w+s\b)", "", text)):
            raise UnanalysableError("it may limit another rule")
        only = re.search(r"(?i) only$| only(?= (?:\w+ ){0,2}(?:to|for|on|in|within) )(?!.* if )", text)
        stripped = text[: only.start()] + text[only.end() :] if only else text
        provisions = read_rule(stripped, self.subjects)
        if only and all(each.given != ALWAYS or limited(each.outcome, holds=True).limits for each in provisions):
            provisions += [
                replace(each, given=simplified(negate(each.given)), holds=not each.holds, is_implied=True)
                for each in provisions
                if each.given != ALWAYS
            ]
        elif only:
            provisions = read_rule(text, self.subjects)
        if provisions:
            first = provisions[0]
            self.topic = first.topic or self.topic
            self.last_given = conjoin([first.given, *map(Atom, limited(first.outcome, holds=first.holds).limits)])
        return provisions

    def _for_pronoun(self, pronoun: str) -> str:
        return capitalised(self.topic) + " is" * ("'" in pronoun)

    def _case_in(self, found: re.Match[str]) -> Formula:
        clause = found.groupdict().get("clause")
        return self.case(clause or found["case"], is_a_clause=bool(clause))

    def case(self, phrase: str, *, is_a_clause: bool = False) -> Formula:
        """When a case is one of these: "Alaska and Hawaii", "members under 16"."""
        if is_a_clause:
            return read_condition(phrase, self.subjects)
        phrase = re.sub(r", (?:including|where|who|which|such as) .*", "", phrase)
        is_one = re.search(r"\b(?:that|who|which|whose|with)\b|\w+ed (?:on|by|in|at)\b", phrase) or amounts(phrase)
        members = [phrase] if is_one else re.split(r",? (?:and|or) |, ", phrase)
        is_a_quality = re.match(r"un\w+ed\b|\w+ed and ", phrase)
        return (conjoin if is_a_quality else disjoin)(map(self._kind, members))

    def _kind(self, phrase: str) -> Formula:
        general = re.sub(r"(?i)^(?:an?|one|someone|anything|anyone) ", lambda found: _ANY.get(found[0].lower(), "any "), phrase)
        verb = "are" if general == phrase else "is"
        try:
            given = read_rule(capitalised(f"{general} {verb} excluded"), self.subjects)[0].given
        except UnanalysableError:
            given = ALWAYS
        if given != ALWAYS:
            return given
        (root,) = parse_sentences([f"It is {phrase}"])
        is_a_place = any(each.entity in ("GPE", "LOC") for each in root.children) and not phrase.startswith("in ")
        return Atom(f"it is {'in ' * is_a_place}{phrase}")


_ANY = {"one ": "anything ", "anything ": "anything ", "someone ": "anyone ", "anyone ": "anyone "}


def _first(patterns: Iterable[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(each, text, re.IGNORECASE) for each in patterns)), None)


def _has_a_subject(text: str) -> bool:
    (root,) = parse_sentences([capitalised(text)[:300]])
    return root.is_finite and bool(root.first(*SUBJECTS))


def _is_an_order(text: str) -> bool:
    (root,) = parse_sentences([capitalised(text)[:300]])
    return root.tag == "VB" and root.place < 2 and not root.first(*SUBJECTS)


def _completed(lead: str, pointer: re.Match[str] | None, item: str) -> str:
    """The sentence that a lead-in makes with one item of its list."""
    item = item.partition(". ")[0]
    inside = item[:1].lower() + item[1:] if not item[1:2].isupper() else item
    if _has_a_subject(item) and not re.search(r"(?i)\b(?:to|must|can|for|include|of)$", lead):
        return item
    if ": " in item:
        return item
    if pointer:
        return f"{lead[: pointer.start()]}{inside}{lead[pointer.end() :]}"
    if found := re.search(_WE_DO, lead):
        return f"{found[1]} {inside}{found[2] or ''}"
    return f"{lead} {inside}"
