"""One sentence of a policy or an answer as provisions, by the clause reader.

An atom's name here is its clause in English. A rule is about one case, so its variable becomes "you" or "the item".
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..clauses.coordination import Coordination
from ..clauses.generality import Binder, Force, Usage, generic, quantified
from ..clauses.necessity import need
from ..clauses.polarity import affirmed
from ..clauses.structure import PERSON, Said, Setting, Structure
from ..clauses.trees import SLOT, determiner, is_person, noun_phrases, swapped
from ..clauses.verbs import without_modal
from ..english.connectives import CONCESSIONS, CONDITIONS
from ..english.modifiers import has_topic
from ..english.negation import denies_a_verb
from ..english.words import as_a_clause, content_stems, lemma, stem
from ..grammar.stages import obstacle
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.skeleton import Clause, Statement, Subordination, skeleton, words_of
from ..grammar.syntax.tree import UnanalysableError, Word, text_of
from ..judges.encoders import entailment
from ..logic.formula import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    conjoin,
    conjuncts,
    disjoin,
    negate,
)
from ..logic.walk import atoms, map_children
from .clause_texts import clause_text, people_in, topic_of
from .forms import as_sentence, capitalised
from .simplifying import ALWAYS, simplified

_CUTS = (
    r"(?i)(?P<word>if|when|once|unless) (?P<given>.+), (?:then )?(?P<main>(?:you|we|there|it|the|your)\b[^,]+)",
    r"(?i)(?P<main>.+),? (?P<word>unless) (?P<given>.+)",
    r"(?i)(?P<main>.+?),? (?P<word>only if|if|when|once(?= (?:you|it|we|the|your)\b)) (?P<given>.+)",
)
# "Passes are paid for when you book and cannot be moved."
_SECOND_OUTCOME = (
    r"(((?:(?!If|When)[\w-]+ ){0,3}?[\w-]+) (?:is|are|can|must) .+ (?:if|when) you [^,]+?),?"
    r" and ((?:can|will|must)\S* be .+)"
)
_MORE_THAN_ONE_CLAUSE = (
    r"(?i)\bonly (?!if)|, (?:and|but|or|so) .*\b(?:if|unless|when|once)\b"
    r"|\b(?:even|exactly|as|not) (?:if|when)\b|\bif\b.*, (?:but|so) "
)
_FOR_THEY = ({"they": "it", "their": "its", "them": "it"}, {"they": "you", "their": "your", "them": "you"})
_HIDES_A_RULE = r"(?i)\b(?:if|unless|except|subject to|provided(?= that| you)|otherwise)\b|^(?:once|when)\b"
_CONCRETE = ("person", "artifact", "animal", "food", "substance")  # WordNet's topics
_OF_A_CLASS = ("for", "on", "to", "of", "in", "with", "during", "from")


@dataclass(frozen=True)
class Provision:
    given: Formula
    outcome: str  # affirmed
    holds: bool = True
    topic: str = ""  # what a later "it" refers to
    duty: Formula | None = None  # what a "must" asks for
    is_implied: bool = False  # It is the other side of an "unless" or an "only".


@dataclass
class _Rules(Structure):
    """It keeps each condition on the left of its arrow."""

    subjects: Collection[str] = ()
    people: Collection[str] = ()  # the nouns that name a person
    implied: list[Formula] = field(default_factory=list)

    def condition(self, statement: Statement) -> Formula:
        self._is_supposed = self._is_a_condition = True
        return self.read(statement)

    def _only_if(self, outcome: Formula, needed: Formula) -> Formula:
        return Implies(negate(needed), negate(outcome))

    def _unless(self, outcome: Formula, exception: Formula) -> Formula:
        self.implied.append(lifted := Implies(exception, negate(outcome)))
        return And((super()._unless(outcome, exception), lifted))

    def _rule(self, given: Word, then: Word) -> Formula:
        return self._only_if(self._condition(Clause(given)), self._condition(Clause(then)))

    def _joined(self, members: Coordination, *, holds: bool) -> Formula | None:
        """The judge reads a list inside an outcome better than the parser cuts it."""
        first, *others = members.clauses
        is_a_list = all(each.place == first.place for each in others) and not first.saying("must")
        return None if is_a_list and not self._is_a_condition else super()._joined(members, holds=holds)

    def _quantified(self, binder: Binder, verb: Word) -> Formula | None:
        """Neither "one of our staff" nor "someone you live with" is the customer."""
        said = {each.lower for each in binder.phrase.subtree()}
        is_ours = "our" in said and binder.phrase.lower == "one"
        is_beside_you = is_person(binder.noun) and not said.isdisjoint(("you", "your"))
        return None if is_ours or is_beside_you else super()._quantified(binder, verb)

    def _test(self, verb: Word) -> Formula:
        return self._condition(Clause(verb))

    def _without_modals(self, verb: Word) -> Word:
        return verb if verb.saying("must") else super()._without_modals(verb)

    def _statement(self, statement: Statement) -> Formula:
        """A reason is part of what a rule says: "we don't refund it because you disliked it"."""
        if isinstance(statement, Subordination) and isinstance(main := statement.main, Clause):
            word, side = statement.connective, words_of(statement.side)
            if word.split()[-1] not in CONDITIONS | CONCESSIONS | {"once"} and not (
                word == "until" and main.verb.first("neg")
            ):
                rest = Word(" ".join([word, *(each.text for each in side)]), side[0].place, word, "IN", "advcl")
                return self._clause(main.verb.with_children([*main.verb.children, rest]))
        return super()._statement(statement)

    def _clause(self, verb: Word) -> Formula:
        for thing in (each.first("pobj") for each in verb.all("prep") if each.lower in ("with", "at", "for")):
            if thing and determiner(thing) == "no":  # "We swap it at no cost" denies nothing of the swap.
                verb = swapped(verb, thing, replace(thing, text=text_of(thing.subtree()), children=()))
        if self._is_bound and (binder := self._in_object(verb)):  # "Kiln firings are free for studio holders."
            found, self._is_bound = self._quantified(binder, verb), True
            return found or self.whole(verb)
        subject = generic(verb)
        is_idle = subject and not (subject.noun.children or names_a_kind(subject.noun.lemma, self.subjects))
        if is_idle and not self._is_bound and (binder := self._in_object(verb)):  # "Refunds are for members."
            return self._quantified(binder, verb) or self.whole(verb)
        return self.whole(verb) if self._is_a_condition and need(verb) else super()._clause(verb)

    def _in_object(self, verb: Word) -> Binder | None:
        """The class that an outcome is for: "for members", "any bag over 32 kg"."""
        if self._is_a_condition:
            return None
        mass = next((each for each in verb.all("nsubj", "nsubjpass") if each.tag == "NN"), None)
        if mass and not (determiner(mass) or mass.first("poss")) and mass.first("acl", "relcl"):
            return Binder(mass, mass, Force.ALL)  # "Luggage left for over a week is sold."
        subject = verb.first("nsubj") or (verb.first("nsubjpass") if verb.saying("can") else None)
        if subject and determiner(subject) in ("a", "an") and not any(each.quantity for each in subject.subtree()):
            is_priced = any(each.quantity for each in verb.subtree())  # "A late return costs £9."
            is_a_kind = names_a_kind(subject.lemma, self.subjects) and (is_priced or verb.saying("can", "must"))
            if is_a_kind or (is_priced and subject.first("amod", "compound")):
                return Binder(subject, subject, Force.ALL)
        for noun in (each for each in noun_phrases(verb) if each.dep in ("dobj", "pobj")):
            if noun.lower in ("those", "anyone") and noun.first("relcl", "acl"):
                return Binder(noun, replace(noun, lemma="anyone"), Force.ALL)
            holder = next(each for each in verb.subtree() if noun in each.children)
            is_general = determiner(noun) == "any" or (noun.tag in ("NNS", "NNPS") and not determiner(noun))
            if (
                not (is_general and noun.is_noun)
                or holder.lower == "without"
                or noun.quantity
                or SLOT in noun.text
                or (determiner(noun) == "any" and has_topic(noun.lemma, "time"))
                or noun.first("poss", "nummod")
            ):
                continue
            is_refused = verb.first("neg") and noun.dep == "dobj" and noun.first("amod")  # "later cancellations"
            is_narrowed = is_refused or noun.first("relcl", "acl") or any(each.quantity for each in noun.subtree())
            is_a_class = noun.first("amod", "compound") or names_a_kind(noun.lemma, self.subjects)
            is_a_class = is_a_class or (holder.lower == "for" and noun.text[0].isupper())  # "for Friends"
            is_a_class = is_a_class or (holder.lower in ("on", "during") and has_topic(noun.lemma, "time"))
            if is_narrowed or (is_a_class and (holder.lower in _OF_A_CLASS or quantified(noun))):
                return Binder(noun, noun, Force.ALL)
        return None


def names_a_kind(noun: str, subjects: Collection[str]) -> bool:
    """A case may or may not be about a motorcycle or a student. "Refunds take a week" needs no such condition."""
    is_concrete = has_topic(noun, *_CONCRETE)
    return is_concrete and stem(noun) not in map(stem, subjects)


def read_rule(sentence: str, subjects: Collection[str] = ()) -> list[Provision]:
    """Of a sentence in plain form. Raises UnanalysableError.

    A closing condition is cut off first, since the parser may hang its last words on the main clause.
    """
    if two := re.fullmatch(_SECOND_OUTCOME, sentence):
        return [*read_rule(two[1], subjects), *read_rule(f"{two[2]} {two[3]}", subjects)]
    cut = next(filter(None, (re.fullmatch(each, sentence) for each in _CUTS)), None)
    if not cut or cut.start("word") == 0 or re.search(_MORE_THAN_ONE_CLAUSE, sentence):
        try:
            return _in_the_open(_provisions(sentence, subjects))
        except UnanalysableError:
            if not cut:
                return _in_the_open(_whole(sentence))
    main = read_rule(capitalised(cut["main"].rstrip(",")), subjects)
    is_you = any(each.outcome.startswith("you ") for each in main)
    condition = re.sub(r"\bthe(y|ir|m)\b", lambda they: _FOR_THEY[is_you][they[0]], cut["given"])
    condition = re.sub(
        r"^it(?: are|'re)\b|^(?=\w+ed (?:\w+ly |by |in |on |within |at |before |after |more |less )|\w+ed$)",
        "it is ",
        condition,
    )
    return _in_the_open(under(cut["word"].lower(), read_condition(" ".join(condition.split()), subjects), main))


def _whole(sentence: str) -> list[Provision]:
    """Too many clauses to cut. The judge can still read it."""
    if (
        obstacle(sentence)
        or denies_a_verb(sentence)
        or re.search(r"(?i)\b(?:when|once|until|only|must|but|no)\b", sentence)
    ):
        raise UnanalysableError("its clauses were not found")
    return [Provision(ALWAYS, as_a_clause(sentence))]


def _in_the_open(found: list[Provision]) -> list[Provision]:
    if any(re.search(_HIDES_A_RULE, clause) for clause in _clauses(found)):
        raise UnanalysableError("a condition was not found")
    return found


def under(word: str, given: Formula, provisions: Sequence[Provision]) -> list[Provision]:
    """With a condition that "if", "only if" or "unless" leads in."""

    def having(case: Formula, each: Provision, *, holds: bool, is_implied: bool = False) -> Provision:
        return replace(each, given=conjoin([each.given, simplified(case)]), holds=holds, is_implied=is_implied)

    if word == "only if":
        return [having(negate(given), each, holds=not each.holds) for each in provisions]
    if word == "unless":
        lifted = (having(given, each, holds=False, is_implied=True) for each in provisions if each.holds)
        return [*(having(negate(given), each, holds=each.holds) for each in provisions), *lifted]
    return [having(given, each, holds=each.holds) for each in provisions]


def read_condition(text: str, subjects: Collection[str] = ()) -> Formula:
    """Never fails: what has no known structure stands as one clause."""
    try:
        reader, root = _reader(capitalised(text), subjects)
        formula = _in_words(reader.condition(skeleton(root)), reader)
        return formula if not _lost(text, [each.name for each in atoms(formula)]) else Atom(as_a_clause(text))
    except (UnanalysableError, RecursionError):
        return Atom(as_a_clause(text))


def _reader(sentence: str, subjects: Collection[str]) -> tuple[_Rules, Word]:
    if obstacle(sentence):
        raise UnanalysableError("it is too long, or not in words")
    (root,) = parse_sentences([sentence], quantities=True)
    setting = Setting(0, False, False, frozenset(["can", "must", "would"]), Usage(frozenset(), frozenset()))
    return _Rules(setting, [], subjects=subjects, people=people_in(root)), root


def _provisions(sentence: str, subjects: Collection[str]) -> list[Provision]:
    reader, root = _reader(sentence, subjects)
    try:
        found = list(_flattened(reader.read(skeleton(root)), ALWAYS, reader))
    except RecursionError:
        raise UnanalysableError("it is nested too deeply") from None
    if found and found[0].duty:  # "You must be 21 and have a licence."
        found = [_as_a_duty(each) if each.given == found[0].given and each.holds else each for each in found]
    if not found or _lost(sentence, _clauses(found), subjects):
        plain, holds = affirmed(root) if isinstance(skeleton(root), Clause) else (root, True)
        return [Provision(ALWAYS, clause_text(plain), holds, topic_of(root), _duty(plain, (), holds=holds))]
    return found


def _as_a_duty(provision: Provision) -> Provision:
    parts = re.fullmatch(r"(you|it|the \w+) (?!must|can|will|may|is|are)(.+)", provision.outcome)
    is_bare = parts and not provision.duty and parts[2].split()[0] == lemma(parts[2].split()[0])
    return (
        replace(provision, outcome=f"{parts[1]} must {parts[2]}", duty=Atom(parts[0]))
        if parts and is_bare
        else provision
    )


def _clauses(provisions: Sequence[Provision]) -> list[str]:
    return [text for each in provisions for text in (each.outcome, *(atom.name for atom in atoms(each.given)))]


def _lost(sentence: str, clauses: Sequence[str], subjects: Collection[str] = ()) -> set[str]:
    """The words that the reading has dropped."""
    kept = content_stems(" ".join([*clauses, *subjects, "can may once until whenever without with got fail lack"]))
    return set(content_stems(sentence)).difference(kept)


def _flattened(formula: Formula, given: Formula, reader: _Rules, *, is_implied: bool = False) -> Iterator[Provision]:
    is_implied |= formula in reader.implied
    match formula:
        case ForAll(_, body) | Exists(_, body):
            yield from _flattened(body, given, reader, is_implied=is_implied)
        case And(parts):
            for part in parts:
                yield from _flattened(part, given, reader, is_implied=is_implied)
        case Implies(left, right):
            yield from _flattened(right, conjoin([given, _in_words(left, reader)]), reader, is_implied=is_implied)
        case Iff(left, right):
            yield from _flattened(And((Implies(left, right), Implies(Not(left), negate(right)))), given, reader)
        case Not(ForAll(_, Implies(left, right))):
            yield from _flattened(Implies(left, negate(right)), given, reader, is_implied=is_implied)
        case Not(And(parts) | Or(parts)):
            yield from _flattened(And(tuple(map(negate, parts))), given, reader, is_implied=is_implied)
        case Or(parts) if all(isinstance(each, Atom) for each in parts):
            first, *others = (next(_flattened(each, given, reader)) for each in parts)
            duties = [each.duty for each in (first, *others) if each.duty]
            duty = disjoin(duties) if len(duties) == len(parts) else None
            yield replace(first, outcome=", or ".join(each.outcome for each in (first, *others)), duty=duty)
        case Atom(name) | Not(Atom(name)) if name.startswith("#"):
            verb, holds = reader.said[int(name[1:])].verb, isinstance(formula, Atom)
            duty = None if is_implied else _duty(verb, reader.people, holds=holds)
            for case, outcome in _by_kind(simplified(given), clause_text(verb, reader.people)):
                yield Provision(case, outcome, holds, topic_of(verb), duty, is_implied)
        case _:
            raise UnanalysableError("it has no one outcome")


def _by_kind(given: Formula, outcome: str) -> Iterator[tuple[Formula, str]]:
    """ "The debit card is refused" says more to the judge than "the card is refused"."""
    for part in conjuncts(given):
        options = part.parts if isinstance(part, Or) else [part]
        kinds = [re.fullmatch(r"it is an? ((?:(?!or )[\w-]+ )*([\w-]+))", getattr(e, "name", "")) for e in options]
        if all(kinds) and kinds[0] and (thing := f"the {kinds[0][2]}") in outcome:
            for option, kind in zip(options, filter(None, kinds), strict=True):
                case = conjoin(option if each is part else each for each in conjuncts(given))
                yield case, outcome.replace(thing, f"the {kind[1]}", 1)
            return
    yield given, outcome


def _duty(verb: Word, people: Collection[str], *, holds: bool) -> Formula | None:
    modal = verb.saying("must") if holds else verb.saying("is allowed to")  # as the reader words "must not"
    if not modal or verb.saying("we"):
        return None
    denial = verb.first("neg")
    done = Atom(clause_text(without_modal(verb.without(denial), modal.lower), people))
    return done if holds and not denial else Not(done)


def _in_words(formula: Formula, reader: _Rules) -> Formula:
    match formula:
        case Atom(name) if name == PERSON:
            return ALWAYS
        case Atom(name):
            said = reader.said[int(name[1:])]
            is_listed = sum(each.is_kind for each in reader.said) > 1
            return (
                ALWAYS
                if _fits_any_case(said, reader.subjects) and not is_listed
                else Atom(clause_text(said.verb, reader.people, is_kind=said.is_kind))
            )
        case Implies() | Iff():
            raise UnanalysableError("it has a rule inside a condition")
        case ForAll(_, Implies(left, right)):
            return conjoin([_in_words(left, reader), _in_words(right, reader)])
        case ForAll(_, body) | Exists(_, body):
            return _in_words(body, reader)
    return _without_an_idle_class(map_children(formula, lambda each: _in_words(each, reader)))


def _without_an_idle_class(formula: Formula) -> Formula:
    """Whoever is under 6 is a child, so "children under 6" asks only for the age."""
    match formula:
        case And((Atom(kind), Atom(age))) if kind.startswith("you are a") and re.fullmatch(r"you are \D*\d\d?\D*", age):
            if entailment([(as_sentence(f"{age.removesuffix(' years old')} years old"), as_sentence(kind))])[0] > 0.8:
                return Atom(age)
    return formula


def _fits_any_case(said: Said, subjects: Collection[str]) -> bool:
    kind = said.verb.first("attr") if said.is_kind else None
    named = [each for each in kind.lower.split()[1:] if each not in ("other", "single")] if kind else []
    return len(named) == 1 and not names_a_kind(named[0], subjects)
