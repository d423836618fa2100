"""A sentence as connectives and quantifiers over whole clauses."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..english.connectives import CONCESSIONS, CONDITIONS, REASONS
from ..grammar.syntax.skeleton import Clause, Junction, Statement, Subordination, clauses, skeleton, words_of
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from ..logic.formula import Atom, Exists, ForAll, Formula, Iff, Implies, Not, Truth, Var, conjoin, disjoin, negate
from . import coordination
from .choices import taken_from
from .generality import (
    Binder,
    Force,
    Usage,
    conditions,
    existential,
    generic,
    indefinite,
    quantified,
    taken_up,
    with_its_exception,
)
from .necessity import consequence, done_without, need, requirement
from .polarity import affirmed, has_a_plain_subject, without_asides
from .trees import SLOT, determiner, is_plural, noun_phrases, parts, said_of, swapped, with_verb
from .verbs import finite, leading, spelled_out, without_modal

X = Var("x")
PERSON = "Person"
ANYONE = Word("you", -1, "you", "PRP", "nsubj")
_MAX_CLAUSES = 24  # of one sentence
_IF = CONDITIONS - {"unless"} | {"once"}
_BOTH_HOLD = CONCESSIONS | REASONS | {"even though"}


@dataclass(frozen=True)
class Said:
    """One clause, affirmed. In the sentence's formula it is the atom `#` with its number."""

    verb: Word
    sentence: int
    is_kind: bool = False  # It only names the kind of thing that a rule is about.


@dataclass(frozen=True)
class Setting:
    """What the reading of one sentence needs to know of its argument."""

    sentence: int
    is_conclusion: bool
    you_is_anyone: bool
    modals: frozenset[str]  # of the premises. In a conclusion, any other only marks the inference.
    usage: Usage
    choice: tuple[Word, ...] = ()  # the clauses that the last "or" joined
    is_about_events: bool = False  # Then "nobody rang" is the denial of one clause, and no rule about everybody.


@dataclass
class Structure:
    setting: Setting
    said: list[Said]  # shared by the sentences
    _is_bound: bool = False
    _is_supposed: bool = False
    _is_a_condition: bool = False
    _is_an_option: bool = False  # as in "it is late, or it would have come"
    _start: int = field(init=False)

    def __post_init__(self) -> None:
        self._start = len(self.said)

    def read(self, statement: Statement) -> Formula:
        """Raises UnanalysableError."""
        return self._statement(_changed(statement, spelled_out))

    def whole(self, verb: Word) -> Formula:
        if len(self.said) - self._start > _MAX_CLAUSES:
            raise UnanalysableError("it has too many clauses")
        self.said.append(Said(verb, self.setting.sentence))
        return Atom(f"#{len(self.said) - 1}")

    def _statement(self, statement: Statement) -> Formula:
        match statement:
            case Clause(verb):
                return self._clause(verb)
            case Junction(kind, members):
                stated = [each for each in members if kind == "or" or self._is_supposed or not _is_an_order(each)]
                was_an_option, self._is_an_option = self._is_an_option, kind == "or"
                joined = [self._statement(each) for each in stated or members]
                self._is_an_option = was_an_option
                return (disjoin if kind == "or" else conjoin)(joined)
        word, main, side = statement.connective, statement.main, statement.side
        if word in ("even if", "even when"):
            return self._statement(main)
        is_told = all(_is_past(each) for each in clauses(statement))
        if word.removeprefix("only ").removeprefix("exactly ") in _IF and not (is_told and word in ("when", "once")):
            return self._conditional(statement)
        if word == "after" and not any(map(_is_past, clauses(side))):
            return self._conditional(statement)
        if word == "unless" or (word in ("until", "only after") and not is_told and _is_denied_or_only(statement)):
            return self._conditional(statement)
        if word in _BOTH_HOLD and not (self.setting.is_conclusion or self._is_supposed):
            return conjoin([self._statement(each) for each in sorted((main, side), key=lambda s: clauses(s)[0].place)])
        if not isinstance(main, Clause) or word.startswith(("only", "not")) or word in _BOTH_HOLD:
            raise UnanalysableError(f"“{word}” is not read")
        rest = Word(f"{word} {text_of(words_of(side))}", words_of(side)[0].place, word, "IN", "advcl")
        return self._clause(main.verb.with_children([*main.verb.children, rest]))

    def _conditional(self, statement: Subordination) -> Formula:
        main, side = clauses(statement.main), clauses(statement.side)
        binder = None
        if not self._is_bound:
            binder = taken_up(side, main, are_conditions=True) or taken_up(main, side, are_conditions=False)
            binder = binder or (self._you(main) if self._you(side) else None)
        if binder:
            bound = _changed(statement, lambda verb: _with_variable(binder, verb))
            return self._for_all(binder, lambda: self._statement(bound))
        subject = next(filter(None, (each.first(*SUBJECTS) for each in main)), None)
        condition = _changed(statement.side, lambda verb: _with_subject(verb, subject))
        was_supposed, self._is_supposed = self._is_supposed, True
        read_main = self._condition if statement.connective.startswith("only") else self._statement
        if side[0].place < main[0].place:
            given, then = self._condition(condition), read_main(statement.main)
        else:
            then, given = read_main(statement.main), self._condition(condition)
        self._is_supposed = was_supposed
        if statement.connective.startswith("exactly"):
            return Iff(given, then)
        if statement.connective.startswith("only"):
            return self._only_if(then, given)
        if statement.connective in ("unless", "until"):
            return self._only_if(then.body, given) if isinstance(then, Not) else self._unless(then, given)
        return Implies(given, then)

    def _only_if(self, outcome: Formula, needed: Formula) -> Formula:
        return Implies(outcome, needed)

    def _unless(self, outcome: Formula, exception: Formula) -> Formula:
        return Implies(negate(exception), outcome)

    def _condition(self, statement: Statement) -> Formula:
        was_a_condition, self._is_a_condition = self._is_a_condition, True
        formula = self._statement(statement)
        self._is_a_condition = was_a_condition
        return formula

    def _you(self, verbs: list[Word]) -> Binder | None:
        words = (word for verb in verbs for word in verb.subtree() if word.lower in ("you", "your"))
        found = next(words, None) if self.setting.you_is_anyone else None
        return Binder(found, replace(found, text="you", lemma="you", children=()), Force.ALL) if found else None

    def _clause(self, verb: Word) -> Formula:
        verb = without_asides(self._without_modals(verb))
        if told := _told_beside(verb):
            rest = self._clause(verb.without(told[0]))
            is_asserted = not (self._is_supposed or self._is_bound or self.setting.is_conclusion)
            return conjoin([self._clause(told[1]), rest]) if is_asserted else rest
        subject, quality, inner = verb.first(*SUBJECTS), verb.first("acomp", "attr"), verb.first("ccomp")
        if subject and quality and inner and subject.lower == "it" and quality.lower in ("true", "case", "false"):
            said = self._statement(skeleton(inner.without(inner.saying("that"))))
            return said if affirmed(verb)[1] != (quality.lower == "false") else negate(said)
        # That one thing follows another does not show that it brings the other about.
        may_be_a_rule = verb.is_a("guaranteeing") or not self.setting.is_conclusion
        if may_be_a_rule and not (self._is_bound or self._is_supposed) and (deeds := consequence(verb)):
            if all(each.first(*SUBJECTS) for each in deeds):
                return self._rule(*deeds)
            return self._for_anyone(*deeds)
        if not self._is_bound and (picked := taken_from(verb, self.setting.choice)):
            return conjoin([self.whole(each) if holds else Not(self.whole(each)) for each, holds in picked])
        if not self._is_bound and (needed := requirement(verb)):
            return self._for_anyone(*needed)
        if not (self._is_bound or self.setting.is_about_events) and (existing := existential(verb)):
            return self._for_all(existing, lambda: Truth(True))
        if not self._is_bound and subject:
            verb, subject = with_its_exception(verb, subject)
            is_told = not (self._is_supposed or self.setting.is_conclusion)
            binder = quantified(subject, is_told=is_told) or (None if self._is_supposed else generic(verb))
            binder = binder or (self._you([subject]) if need(verb) else None) or self._in_object(verb)
            if binder and (found := self._quantified(binder, verb)):
                return found
        if two := coordination.not_both(verb):
            return Not(conjoin(map(self._clause, two)))
        if not _may_be_spread(verb):
            return self.whole(verb)
        if found_verbs := coordination.of_verbs(verb):
            verbs, share = found_verbs
            if not (share and verb.first("neg")):
                return self._joined(verbs, holds=True) or self.whole(verb)
        if needed := need(verb):
            return self._rule(*needed)
        if not self._is_bound and (left_out := done_without(verb)):
            return conjoin([self._clause(left_out[0]), negate(self._clause(left_out[1]))])
        plain, holds = affirmed(verb)
        if any(each.lower == "but" for part in parts(plain) for each in part.all("cc")) and verb.first("neg"):
            return self.whole(verb)  # "Not tea but coffee" also asserts something.
        found_verbs = coordination.of_verbs(plain)
        members = found_verbs[0] if found_verbs else coordination.of_phrases(plain)
        if (
            members
            and not (plain.first("neg") and members.kind == "and")
            and (joined := self._joined(members, holds=holds))
        ):
            return joined
        atom = self.whole(plain)
        return atom if holds else Not(atom)

    def _rule(self, given: Word, then: Word) -> Formula:
        was_supposed, self._is_supposed = self._is_supposed, True
        rule = Implies(self._condition(Clause(given)), self._clause(then))
        self._is_supposed = was_supposed
        return rule

    def _for_anyone(self, given: Word, then: Word) -> Formula:
        anyone = Binder(ANYONE, ANYONE, Force.ALL)
        return self._for_all(anyone, lambda: self._rule(*(said_of(anyone.variable, each) for each in (given, then))))

    def _joined(self, members: coordination.Coordination, *, holds: bool) -> Formula | None:
        if members.kind == "and" and not holds:  # "Not A and B" is said in both senses.
            return None
        each = [self._clause(clause) for clause in members.clauses]
        if members.kind == "nor":
            return conjoin(map(negate, each))
        if members.kind == "or":
            return disjoin(each) if holds else conjoin(map(negate, each))
        return conjoin(each) if holds else Not(conjoin(each))

    def _without_modals(self, verb: Word) -> Word:
        is_perfect = any(each.lemma == "have" for each in verb.all("aux"))
        marks = ["would"] * (self._is_supposed or self._is_an_option) + ["must"] * is_perfect
        marks += ["can", "could"] * (is_perfect and bool(verb.first("neg")) and not self._is_supposed)
        if self.setting.is_conclusion:
            marks += [each for each in ("must", "would") if each not in self.setting.modals]
            marks += ["can"] * (bool(verb.first("neg")) and verb.lemma == "be" and "can" not in self.setting.modals)
        return without_modal(verb, *marks)

    def _in_object(self, verb: Word) -> Binder | None:
        """ "The warranty covers every fault". Under a denial, only "any" is general."""
        subject, is_denied = verb.first(*SUBJECTS), bool(verb.first("neg"))
        if subject is None or self._is_supposed or affirmed(verb)[1] == is_denied or quantified(subject):
            return None
        for binder in filter(None, map(quantified, noun_phrases(verb))):
            word = binder.phrase.subtree()[0].lower
            is_narrowed = bool(binder.noun.first("relcl", "acl")) and word.startswith("any")
            is_counted = word != "all" or is_plural(binder.noun)
            if binder.force is Force.ALL and is_counted and (is_narrowed or not is_denied):
                return binder
            if binder.force is Force.SOME and self.setting.is_conclusion and binder.noun.is_noun and not is_denied:
                return binder if not self.setting.is_about_events else None
        return None

    def _quantified(self, binder: Binder, verb: Word) -> Formula | None:
        is_denied = any(each.place > binder.phrase.place for each in verb.all("neg"))
        if is_denied and binder.phrase.subtree()[0].lower in ("all", "every") and not binder.noun.first("relcl"):
            return None  # "All that glitters is not gold."
        if verb.first("conj") and any(each.first(*SUBJECTS) for each in verb.all("conj")):
            return None
        if binder.force is Force.SOME and binder.phrase.is_noun and verb.tag == "VBG":
            return None
        if self._is_a_condition and binder.phrase.subtree()[0].lower.startswith("any"):
            binder = replace(binder, force=Force.SOME)
        if self.setting.is_about_events and binder.force in (Force.SOME, Force.NONE) and _is_one_event(binder, verb):
            if binder.force is Force.SOME:
                return self.whole(verb)
            return Not(self.whole(swapped(verb, binder.phrase, indefinite(binder))))
        bound = _with_variable(binder, verb)
        return self._for_all(binder, lambda: self._clause(bound), is_past=_is_past(verb))

    def _test(self, verb: Word) -> Formula:
        """One of the things that a variable must be."""
        return self._clause(verb)

    def _for_all(self, binder: Binder, scope: Callable[[], Formula], *, is_past: bool = False) -> Formula:
        self._is_bound = True
        tests: list[Formula] = [Atom(PERSON, (X,))] * (binder.noun.is_a("person") and binder.force is not Force.SOME)
        for at, each in enumerate(conditions(binder, self.setting.usage)):
            first = len(self.said)
            takes_the_past = is_past and binder.force is not Force.SOME and not each.has_a_tense
            takes_the_past &= each.clause.lemma == "be"
            test = self._test(finite(each.clause, "VBD") if takes_the_past else each.clause)
            if not at and each.clause.lemma == "be" and each.clause.first("attr") and binder.noun.is_noun:
                self.said[first:] = [replace(said, is_kind=True) for said in self.said[first:]]
            tests.append(test if each.holds else negate(test))
        body = scope()
        self._is_bound = False
        if binder.force is Force.SOME:
            return Exists(X, conjoin([*tests, body]))
        if binder.force is Force.NOT_ALL:
            return Exists(X, conjoin([*tests, negate(body)]))
        if binder.force is Force.ONLY:
            return ForAll(X, self._only_if(body, conjoin(tests)))
        if isinstance(body, Implies) and tests:
            return ForAll(X, Implies(conjoin([*tests, body.left]), body.right))
        return ForAll(X, Implies(conjoin(tests), body) if tests else body)


def _changed(statement: Statement, change: Callable[[Word], Word]) -> Statement:
    match statement:
        case Clause(verb):
            return replace(statement, verb=change(verb))
        case Junction(_, members):
            return replace(statement, parts=tuple(_changed(each, change) for each in members))
    return replace(statement, main=_changed(statement.main, change), side=_changed(statement.side, change))


def _is_one_event(binder: Binder, verb: Word) -> bool:
    has_structure = verb.first("neg", "conj") or need(verb) or binder.noun.saying("but", "except")
    return binder.phrase.dep in SUBJECTS and not has_structure


def _may_be_spread(verb: Word) -> bool:
    """ "Few sing or dance" is not "few sing or few dance". "Al or Bo sings" is two clauses all the same."""
    subject = verb.first(*SUBJECTS)
    alone = verb.without(*subject.all("conj")) if subject else verb
    is_one = bool(subject and determiner(subject) in ("a", "an") and not verb.first("conj", "neg"))
    is_scarce = any(each.is_a("scarce") and each.lower not in ("no", "nothing", SLOT) for each in verb.children)
    return (is_one or has_a_plain_subject(alone)) and not is_scarce


def _told_beside(verb: Word) -> tuple[Word, Word] | None:
    """What is said in passing of a name, and that as a clause: "Kim, a nurse, …" and "Kim, who is ill, …"."""
    for name in (each for each in noun_phrases(verb) if each.tag == "NNP" and not each.first("det")):
        bare = name.with_children(name.all("compound"))
        if (role := name.first("appos")) and role.is_noun and role.tag != "NNP":
            return role, with_verb(bare, "be", role, "attr")
        if (told := name.first("relcl")) and any(each.lower in ("who", "which") for each in told.all(*SUBJECTS)):
            return told, said_of(bare, told)
    return None


def _with_variable(binder: Binder, verb: Word) -> Word:
    """ "Nobody leaves" is said of each: they do not leave."""
    bound = binder.bound_in(verb)
    if binder.force is not Force.NONE or binder.phrase not in verb.subtree():
        return bound
    if denial := bound.first("neg"):
        return bound.without(denial)
    return bound.with_children([*bound.children, Word("not", bound.place - 0.1, "not", "RB", "neg")])


def _with_subject(verb: Word, subject: Word | None) -> Word:
    """ "Unless signed" has that of the main clause."""
    if verb.first(*SUBJECTS):
        return verb
    if subject is None or (subject.text != SLOT and quantified(subject)):
        raise UnanalysableError("a condition has no subject")
    lead = [Word("is", verb.subtree()[0].place - 0.25, "be", "VBZ", "auxpass")] * (not verb.is_finite)
    return said_of(subject, verb.with_children([*lead, *verb.children]))


def _is_an_order(statement: Statement) -> bool:
    """The "relax" of "it will be merged, relax"."""
    verb = clauses(statement)[0]
    return isinstance(statement, Clause) and verb.tag == "VB" and not verb.first(*SUBJECTS, "aux")


def _is_past(verb: Word) -> bool:
    return leading(verb).tag == "VBD"


def _is_denied_or_only(statement: Subordination) -> bool:
    return statement.connective != "until" or any(each.first("neg") for each in clauses(statement.main))
