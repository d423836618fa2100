"""The main clause of a rule or an answer: what it gives, charges or demands, and to which cases it is limited."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..english.quantities import Quantity
from ..english.words import is_content, lemma
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, in_order, text_of
from ..logic.formula import Atom, Formula, conjoin, disjoin
from .amounts import amounts
from .conditions import OTHERWISE, PAST_THE_LIMIT, conjuncts, denials, spelled, split, swapped, tree, with_subject
from .rulebook import Role
from .wording import Term, is_a_person, is_concrete, is_one_of, opposite, phrase, root, telling

_LONGEST_NAME = 6  # words
_MODIFIERS = ("amod", "compound", "nmod")
_POINTING = ("the", "this", "that", "these", "those", "your", "my", "her", "his", "their", "its", "our", "such")
_NOBODY = ("nobody", "nothing")
_UNCERTAIN = r"(?i)\b(?:might|could|usually|normally|generally|typically|often|sometimes|possibly|probably|perhaps)\b"


@dataclass(frozen=True)
class Outcome:
    role: Role
    holds: bool
    description: str
    wording: str  # the clause, less its conditions
    conditions: Formula  # from its own noun phrases: "faulty items"
    amount: Quantity | None = None
    heads: tuple[str, ...] = ()  # the words that say what it is, unlike those that describe these
    referring: tuple[str, ...] = ()  # the words of phrases such as "your kettle"
    is_restricted: bool = False  # "only members can"
    has_a_pronoun: bool = False  # for its object
    is_a_report: bool = False  # nothing in it grants, charges or demands
    cap: Quantity | None = None  # of what a rate may add up to
    has_a_deed: bool = False  # a verb that says more than that somebody gets something

    @property
    def terms(self) -> list[Term]:
        return outcome_terms(self.description)


def outcome_terms(description: str) -> list[Term]:
    """The role says who pays or must, so the words for that tell nothing more. "Paid leave" is a kind of leave."""
    is_demanded = any(is_one_of(each, "obliging") for each in description.split())
    said_by_the_role = ("paying", "obliging", "accepting", *["handing"] * is_demanded)
    found = [
        each for each in telling(description) if each.word == "fined" or not is_one_of(each.word, *said_by_the_role)
    ]
    is_a_kind = any(is_content(each) and each != "back" for each in re.findall(r"(?<!be )paid (\w+)", description))
    beside_paying = [each for each in found if lemma(each.word) != "pay" or (is_a_kind and each.word == "paid")]
    return beside_paying if beside_paying or "charge for" in description else found


def outcome_of(verb: Word, *, is_answer: bool = False, is_discretionary: bool = False) -> Outcome:
    if not verb.is_verb:
        raise UnanalysableError("it has no main verb")
    return _Reader(verb, is_answer).read(is_discretionary)


@lru_cache(maxsize=2000)
def deeds(description: str) -> tuple[str, ...]:
    """Its verbs that do more than hand something over: "cancel", unlike "lend"."""
    harmless = ("giving",) if description.startswith("we ") else ("giving", "taking")
    verbs = (each for each in _spine(tree(description)) if not (each.is_noun or _is_light(each)))
    return tuple(each.lower for each in verbs if not is_one_of(each.lower, *harmless))


def _spine(verb: Word) -> list[Word]:
    """The verb, and the words that complete it: are, entitled, carry."""
    below = [each for each in verb.all("xcomp", "acomp", "oprd") if not each.quantity]
    below += [each for each in verb.all("attr", "dobj") if each.tag == "JJ"]
    return [verb, *(word for each in below for word in _spine(each))]


def _is_light(word: Word) -> bool:
    return (
        is_one_of(word.lower, "getting", "paying", "obliging")
        or word.lemma in ("be", "permit", "will", "come")
        or word.lemma == "pay"
        or (word.lemma == "carry" and any(is_one_of(each.lemma, "charges") for each in word.all("dobj")))
        or _is_opposite(word)
    )


def _is_opposite(word: Word) -> bool:
    return opposite(word.lower) in (
        "allowed",
        "included",
        "accepted",
        "eligible",
        "available",
        "able",
        "get",
        "liable",
        "charged",
    )


def _is_never(word: Word) -> bool:
    return bool(re.fullmatch(phrase("never"), spelled(word), re.IGNORECASE))


def _is_definite(noun: Word) -> bool:
    return any(each.lower in _POINTING for each in noun.all("det", "poss"))


@dataclass
class _Reader:
    verb: Word
    is_answer: bool
    conditions: list[Formula] = field(default_factory=list)
    cut: list[Word] = field(default_factory=list)  # what is no part of the outcome's description
    heads: list[str] = field(default_factory=list)
    referring: list[str] = field(default_factory=list)
    amount: Quantity | None = None
    role: Role = "gets"

    def read(self, is_discretionary: bool) -> Outcome:
        verb, spine = self.verb, _spine(self.verb)
        subject = verb.first(*SUBJECTS)
        negatives = [each for word in spine for each in (*denials(word), *filter(_is_never, word.all("prep")))]
        flipped = self._flipped(spine)
        is_ours = self._is_provider(subject)
        role = self._role(spine, subject, flipped, is_ours=is_ours, is_discretionary=is_discretionary)
        nobodies = [each for word in spine for each in word.all(*SUBJECTS, "dobj") if each.lower in _NOBODY]
        holds = (len(negatives) + len(flipped) + len(nobodies)) % 2 == 0
        if role == "must" and negatives and subject is None and verb.tag == "VB":
            role = "gets"  # "Do not enter."
            self.cut += [Word("#you", -2), Word("#may", -1)]
        elif (
            role == "must"
            and (negatives or nobodies)
            and any(each.lower in ("must", "should") for each in verb.all("aux"))
        ):
            role = "gets"  # "Must not" forbids, where "need not" releases.
            self.cut += [each for aux in verb.all("aux") for each in (aux, replace(aux, text="#may"))]
        if role == "may get" and negatives and verb.saying("may") and not is_discretionary:
            role = "gets"
        self.cut += [each for word in negatives for each in word.subtree()]
        self.role = role
        for word in spine:
            self.heads += [word.lower] * (not _is_light(word))
            self._complements(word, spine, is_ours=is_ours)
        if subject and subject.dep != "expl":
            self._subject(subject, is_ours=is_ours, is_outcome=not self.heads and role != "pays")
        if role == "must" and not holds:
            self.cut += [each for each in verb.all("aux") if each.lemma == "do"]
        self._refuse_stray_denials(spine, [*negatives, *nobodies])
        is_restricted = bool(subject and subject.saying("only")) or any(w.saying("only") for w in spine)
        return Outcome(
            role,
            holds,
            _description(wording := self._wording(flipped), role),
            f"{wording} {spelled(subject) if subject and is_ours else ''}",
            conjoin(self.conditions),
            self.amount,
            tuple(self.heads),
            tuple(self.referring),
            is_restricted,
            any(
                each.lower in ("it", "them", "him", "her", "one")
                for word in spine
                for each in word.all("dobj", "nsubjpass")
            ),
            is_a_report=holds and role in ("gets", "must") and self._reports(spine, subject, is_ours=is_ours),
            has_a_deed=not all(map(_is_light, spine)),
        )

    def _refuse_stray_denials(self, spine: list[Word], counted: list[Word]) -> None:
        """One that is neither counted nor inside a condition would turn the clause into its opposite."""
        own = [each for word in spine for each in word.children]
        own += [
            each
            for noun in own
            if noun.dep in (*SUBJECTS, "dobj", "attr")
            for each in noun.all("det", "preconj", *_MODIFIERS)
        ]
        for word in (*own, *(each for each in self.verb.subtree() if each not in self.cut)):
            if (
                is_one_of(word.lower, "negators", "scarce")
                and not word.quantity
                and word not in counted
                and word.dep != "intj"
            ):
                raise UnanalysableError(f"it is not clear what “{word.text}” denies")

    def _reports(self, spine: list[Word], subject: Word | None, *, is_ours: bool) -> bool:
        if subject is None or self.verb.tag == "VBG":
            return True
        has_a_modal = any(each.tag == "MD" for each in self.verb.all("aux"))
        is_giving = any(_is_light(each) and each.lemma != "be" for each in spine)
        is_a_party = is_ours or is_a_person(subject.lemma)
        return not (
            has_a_modal
            or is_a_party
            or self.amount
            or self.verb.first("auxpass")
            or (is_giving and subject.tag != "NNP")
        )

    def _flipped(self, spine: list[Word]) -> list[Word]:
        found = [each for each in spine if opposite(each.lower)]
        words = self.verb.subtree()
        return list(
            dict.fromkeys(
                [*found, *(w for w in words if w.lower in ("free", "complimentary") and not self._restricts(w))]
            )
        )

    def _restricts(self, word: Word) -> bool:
        subject = self.verb.first(*SUBJECTS)
        return bool(subject and word in subject.subtree())

    def _is_provider(self, subject: Word | None) -> bool:
        if (
            subject is None
            or subject.dep == "nsubjpass"
            or subject.tag == "NNS"
            or self.verb.lemma in ("receive", "get")
        ):
            return False
        if (
            subject.tag == "NNP"
            and not is_a_person(subject.lemma)
            and self.verb.first("aux")
            and self.verb.lemma != "be"
        ):
            return True
        is_an_official = (
            is_a_person(subject.lemma) and not is_one_of(subject.lemma, "parties") and _is_definite(subject)
        )
        return is_one_of(subject.lower.split()[-1], "providers") or (
            is_an_official
            and not self.verb.saying("entitled")
            and subject.first("poss") is None
            and self.verb.lemma != "be"
        )

    def _role(
        self, spine: list[Word], subject: Word | None, flipped: list[Word], *, is_ours: bool, is_discretionary: bool
    ) -> Role:
        auxiliaries = {each.lemma for word in spine for each in word.all("aux")}
        own = text_of(each for word in spine for each in (word, *word.all("aux", "advmod")))
        is_unsure = re.search(_UNCERTAIN, own) or (
            "may" in auxiliaries and (is_ours or self.verb.lemma in ("be", "qualify", "have", "need"))
        )
        if is_discretionary or is_unsure:
            return "may get"
        nouns = [each for word in spine for each in word.all(*SUBJECTS, "dobj", "attr")]
        is_paid = (
            any(w.lemma == "pay" and (not w.first("auxpass") or "must" in auxiliaries) for w in spine) and not is_ours
        )
        is_charged = any(is_one_of(w.lower, "paying") for w in spine) or any(
            opposite(w.lower) in ("charged", "liable") for w in flipped
        )
        is_charged &= self.verb.lemma != "be" or not any(
            is_one_of(each.lemma, "receipts") for each in nouns if each.lemma not in ("payment", "pay")
        )
        is_priced = self.verb.lemma in ("be", "come") and any(
            each.quantity and each.quantity.unit.is_money for each in self.verb.all("attr")
        )
        prices = (each.first("pobj") for each in self.verb.all("prep") if each.lower == "for")
        is_priced |= any(each and each.quantity and each.quantity.unit.is_money for each in prices)
        is_charged |= is_priced and not any(is_one_of(each.lemma, "receipts") for each in nouns)
        is_a_charge = all(map(_is_light, spine)) and any(is_one_of(each.lemma, "charges") for each in nouns)
        if (
            (is_paid and not auxiliaries & {"can", "may"})
            or is_charged
            or (is_a_charge and not (is_ours and self.verb.lemma == "pay"))
        ):
            return "pays"
        has_to = any(w.lemma == "have" and w.first("xcomp") for w in spine)
        is_obliged = auxiliaries & {"must", "should"} or has_to or any(is_one_of(w.lemma, "obliging") for w in spine)
        return "must" if (is_obliged or subject is None) and not is_ours else "gets"

    def _complements(self, word: Word, spine: list[Word], *, is_ours: bool) -> None:
        for child in word.children:
            if child in spine or _is_never(child) or child.dep in (*SUBJECTS, "aux", "auxpass", "neg"):
                continue
            if child.dep in ("punct", "cc", "mark", "intj") or child.lower in ("only", "always", "still", "also"):
                self.cut.append(child)
            elif child.quantity:
                self._quantity(child, word, is_ours=is_ours)
            elif child.dep in ("dobj", "attr", "dative") and child.tag != "IN":
                self._noun(child, is_outcome=_is_light(word))
            elif child.dep in ("prep", "agent", "dative"):
                self._preposition(child, word, is_ours=is_ours)
            elif (
                child.dep in ("advcl", "ccomp", "conj", "parataxis")
                and (child.first("mark") or child.is_finite)
                and not self.is_answer
            ):
                raise UnanalysableError(f"it is not clear how “{spelled(child)}” bears on it")
            elif child.dep in ("advcl", "ccomp"):
                self.heads.append(child.lower)

    def _preposition(self, preposition: Word, host: Word, *, is_ours: bool = False) -> None:
        noun, said = preposition.first("pobj", "pcomp"), spelled(preposition)
        if re.fullmatch(phrase("otherwise"), said, re.IGNORECASE):
            self._condition(PAST_THE_LIMIT if re.search("limit|^with|^on", said) else OTHERWISE, preposition)
        elif noun is None or re.fullmatch(
            r"of charge|for free|at (?:all|any \w+|this (?:point|stage|time))|on (?:any|every) \w+", said
        ):
            self.cut += preposition.subtree() * (noun is not None)
        elif preposition.saying("instead") or noun.tag == "PRP":
            self.cut += preposition.subtree()
        elif noun.quantity:
            self._quantity(noun, host, whole=preposition, is_ours=is_ours)
        elif preposition.lower in ("to", "for") and host.lemma in ("entitle", "entitled", "eligible", "qualify"):
            self._noun(noun, is_outcome=True)
        elif preposition.lower == "of" or (self.is_answer and _is_definite(noun)):
            self._noun(
                noun, is_outcome=host.is_noun and host.lower in self.heads and not _is_definite(noun), is_head=False
            )
        elif self._is_a_circumstance(preposition, noun, host):
            if not self.is_answer and (preposition.lower in ("as", "about", "like") or noun.lemma == "accordance"):
                raise UnanalysableError(f"it is not clear how “{said}” bears on it")
            self._condition(split(preposition), preposition)
        else:
            self._noun(noun, is_outcome=True, is_head=not _is_definite(noun) and preposition.lower != "per")

    def _is_a_circumstance(self, preposition: Word, noun: Word, host: Word) -> bool:
        if self.is_answer:  # An answer may promise more with any phrase, so only a general one limits it.
            return noun.tag == "NNS" and not noun.first("det", "poss") and preposition.lower in ("for", "on", "to")
        if preposition.lower in ("with", "without", "during", "after", "before", "upon") or (
            preposition.place < self.verb.place - 1 and host == self.verb
        ):
            return True
        is_narrowed = any(
            each.dep in (*_MODIFIERS, "relcl", "acl", "nummod", "prep") and each.lower != "of" for each in noun.children
        )
        is_general = (
            noun.tag in ("NNP", "NNPS")
            or (noun.tag == "NNS" and preposition.lower != "in" and not noun.saying("the"))
            or is_a_person(noun.lemma)
            or any(each.lower in ("any", "every") for each in noun.all("det"))
        )
        has_amount = any(each.quantity for each in noun.subtree())
        is_an_event = preposition.lower == "on" and noun.saying("of") is not None
        return is_general or has_amount or is_an_event or (is_narrowed and not _is_definite(noun))

    def _quantity(self, word: Word, host: Word, whole: Word | None = None, *, is_ours: bool = False) -> None:
        """An exact one is what is given or charged. A bound is a condition, but "we pay within 10 days" promises."""
        quantity, whole = word.quantity, whole or word
        assert quantity
        is_a_term = whole.dep in ("prep", "npadvmod", "advmod") and whole.lower not in ("of", "to", "for", "at")
        is_promised = self.is_answer or bool(self.verb.first("auxpass") and not self.verb.saying("must"))
        is_promised = word.lower.startswith("within") and (
            is_ours or (is_promised and not self.verb.saying("can", "may"))
        )
        if is_a_term and host.is_verb and (is_promised or (quantity.is_exact and whole.lower != "after")):
            self.heads.append("within")
        elif (
            (quantity.is_exact or (not host.is_noun and quantity.unit.is_money and not is_a_term))
            and not is_a_term
            and self.amount is None
        ):
            self.amount = quantity
            below = [each for each in word.all("prep") if each.lower in ("of", "in")]
            self.cut.append(replace(word, text=word.text))
            for child in word.children:
                if child in below and (noun := child.first("pobj")):
                    self._noun(noun, is_outcome=True)
                elif child.dep == "prep":
                    self._preposition(child, word)
        else:
            verb = _spine(self.verb)[-1]
            verb = host if self._restricts(word) else verb
            about = f"the {host.lemma}" if host.is_noun else "" if _is_light(verb) else f"you {verb.lemma}"
            self._condition(split(whole.with_children([Word(about, -1), *whole.children])), whole)

    def _subject(self, noun: Word, *, is_ours: bool, is_outcome: bool) -> None:
        if is_ours:
            self.cut += [*noun.subtree(), replace(noun, text="#we")]
        if is_ours or noun.tag == "PRP" or noun.lower in ("this", "that"):
            return
        if noun.is_verb and noun.first("prep", "advmod", "npadvmod"):  # "Cancelling late is free."
            self._condition(split(noun), *noun.children)
        elif noun.quantity and noun.quantity.is_exact:
            self._quantity(noun, self.verb)
        elif noun.quantity:
            self._condition(Atom(f"you are {noun.text}"), noun)
        elif re.match(phrase("otherwise"), spelled(noun), re.IGNORECASE):
            self._condition(OTHERWISE, noun)
        elif noun.lower == "nobody":
            self._condition(self._person(replace(noun, lemma="person")), noun)
            self.cut.append(replace(noun, text="#you"))
        elif is_a_person(noun.lemma) and not (self.is_answer and noun.first("poss")):
            self._condition(disjoin(self._person(each) for each in conjuncts(noun)), noun)
            self.cut.append(replace(noun, text="#you"))
        else:
            is_excluded = any(
                opposite(w.lower) in ("included", "eligible", "allowed")
                or w.lemma in ("qualify", "eligible", "allow", "permit")
                for w in _spine(self.verb)
            )
            self._noun(
                noun,
                is_outcome=(is_outcome and not is_excluded)
                or (is_one_of(noun.lemma, "charges") and all(map(_is_light, _spine(self.verb)))),
            )

    def _person(self, noun: Word) -> Formula:
        own = [*(each for each in noun.all(*_MODIFIERS)), noun.with_children(())]
        parts: list[Formula] = [
            Atom(
                f"you are a {text_of([*(w for e in own[:-1] for w in e.subtree()), replace(own[-1], text=noun.lemma)])}"
            )
        ]
        for child in noun.children:
            if child.dep in ("relcl", "acl"):
                parts.append(split(with_subject(child, noun)))
            elif child.dep in ("prep", "appos", "nummod") or child.quantity:
                parts.append(split(child.with_children([Word("you are", -1), *child.children])))
        return conjoin(parts)

    def _noun(self, noun: Word, *, is_outcome: bool, is_head: bool = True) -> None:
        """What describes an outcome is part of it: paid leave. What describes anything else is a condition."""
        if noun.tag == "PRP":
            return
        if noun.quantity:
            self._quantity(noun, self.verb)
            return
        if noun.first("conj") and not self.is_answer and not is_outcome:
            self._condition(disjoin(split(each) for each in conjuncts(noun)), noun)
            return
        is_known = self.is_answer and _is_definite(noun)
        self.heads += [noun.lower] * (is_head and (is_outcome or not is_known))
        if is_known and not (is_outcome and is_head):
            self.referring += [each.lower for each in noun.subtree()]
        narrowing = [
            each for each in noun.all(*_MODIFIERS) if not each.quantity and each.lower not in ("free", "complimentary")
        ]
        is_of_a_kind = is_one_of(noun.lemma, "things") or (is_concrete(noun.lemma) and noun.dep != "dobj")
        narrowing = [each for each in narrowing if is_of_a_kind or each.tag not in ("NN", "NNS")] * (
            self.role != "must" or noun.dep != "dobj"
        )
        if any(each.tag == "JJR" or each.lower in ("later", "earlier") for each in narrowing) and not self.is_answer:
            self._condition(PAST_THE_LIMIT, *narrowing)
        elif narrowing and not (is_outcome or is_known):
            kind = text_of([*(word for each in narrowing for word in each.subtree()), replace(noun, text=noun.lemma)])
            self._condition(Atom(f"it is a {kind[:1].lower()}{kind[1:]}"), *narrowing * is_one_of(noun.lemma, "things"))
            self.cut += narrowing * (not self.is_answer and noun.dep != "dobj")
        for child in noun.children:
            if child.quantity:
                self._counted(child, noun, is_outcome=is_outcome)
            elif child.dep in ("relcl", "acl") and not (self.is_answer and is_known) and not child.saying("to"):
                self._condition(split(with_subject(child, noun)), child)
            elif child.dep == "prep":
                self._preposition(child, noun)
            elif child.dep == "conj":
                self._noun(child, is_outcome=is_outcome)

    def _counted(self, number: Word, noun: Word, *, is_outcome: bool) -> None:
        assert number.quantity
        if number.quantity.unit.dimension:
            self._quantity(number, noun)
            return
        phrase_ = text_of([number, *noun.all(*_MODIFIERS), noun])
        if number.quantity.is_exact and is_outcome and self.amount is None and (found := amounts(phrase_)):
            self.amount = found[0].quantity
            self.cut.append(number)
        else:
            self._condition(Atom(phrase_), number)

    def _condition(self, condition: Formula, *words: Word) -> None:
        self.conditions.append(condition)
        self.cut += [each for word in words for each in word.subtree()]

    def _wording(self, flipped: list[Word]) -> str:
        clause = self.verb
        for word in flipped:
            clause = swapped(clause, word, replace(word, text=opposite(word.lower) or ""))
        places = {each.place for each in self.cut}
        kept = [each for each in clause.subtree() if each.place not in places]
        kept += [replace(each, text=each.text[1:]) for each in self.cut if each.text in ("#you", "#we", "#may")]
        text = spelled(Word("", -2).with_children(each.with_children(()) for each in in_order(kept)))
        text = re.sub(r"\b(to|for|of|is) of\b", r"\1", re.sub(r"^you is\b", "you are", text[:1].lower() + text[1:]))
        text = re.sub(r"\ba (?=[aeio])", "an ", text)
        return re.sub(r"\b(?:do|does) (?=\w)", "", text) if denials(self.verb) else text


def _description(wording: str, role: Role) -> str:
    if role != "pays":
        return wording
    matter = dict.fromkeys(
        each.spelling for each in outcome_terms(f"charge for {wording}") if each.root != root("carry")
    )
    if len(matter) > _LONGEST_NAME:
        raise UnanalysableError("it is not clear what the charge is for")
    return f"there is a charge for {' '.join(matter) or 'it'}"
