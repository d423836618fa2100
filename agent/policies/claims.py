"""The claims of an answer, each as a formula over the policy's variables. No premise comes from here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..english.measures import units
from ..english.numerals import ORDINAL, rank
from ..english.sentences import split_sentences
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Atom, Formula, Implies, Truth, conjoin, conjuncts, negate
from ..logic.walk import atoms, map_children, symbols
from .amounts import amounts, bounds, in_unit, named_unit
from .facts import Account
from .outcomes import Outcome, outcome_terms
from .provisions import Provision, sentence_provisions
from .rulebook import Rulebook, Variable
from .simplifying import ALWAYS
from .variables import facing
from .wording import Term, is_a_person, is_concrete, is_one_of, is_shown, phrase, root, roots, shows, telling, terms

CLAIMED = "#claimed"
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
_PERIODS = ("year", "month", "week", "day", "night")  # of a rate
_OFFER = (
    r"(?i)^(?:would you like|shall (?:i|we)|can (?:i|we) (?:offer|give|send)"
    r"|did you know|how about|do you want|isn't|aren't|why not)"
)


@dataclass(frozen=True)
class Claimed:
    """`links` tie CLAIMED, the outcome in the answer's own words, to the policy's outcomes."""

    text: str
    formula: Formula | None  # None if the policy has nothing like it
    links: tuple[Formula, ...] = ()
    supposing: Formula = ALWAYS
    excess: str = ""  # what it says beyond its formula
    doubt: str = ""  # why it could not be read
    is_weakened: bool = False  # a condition of it was left out, so it cannot be refuted
    is_about_facts: bool = False
    counted: frozenset[str] = frozenset()  # variables for which it speaks of another number than the facts may
    description: str = ""
    is_favourable: bool | None = None  # it gives something, or spares a charge or a duty


@dataclass
class AnswerReader:
    book: Rulebook
    account: Account
    skipped: list[str] = field(default_factory=list)

    def claims(self, answer: str) -> Iterator[Claimed]:
        for sentence in split_sentences(answer.replace("’", "'").replace("**", "")):
            if (
                sentence.endswith("?")
                and not re.search(_OFFER, sentence)
                and all(self.account.has(each.quantity) for each in amounts(sentence))
            ):
                self.skipped.append(sentence)
                continue
            for part in self._parts(sentence.rstrip(".!?")):
                if self._is_a_courtesy(part):
                    self.skipped.append(part)
                else:
                    yield from self._read(part)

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
        return not new or not (part.lower().startswith("enjoy your") or any(map(self._is_an_outcome, new)))

    def _is_an_outcome(self, term: Term) -> bool:
        return any(term.root in roots(outcome_terms(each.description)) for each in self._outcomes)

    @property
    def _outcomes(self) -> list[Variable]:
        return [each for each in self.book.variables if each.role != "fact" and each.type == "boolean"]

    def _read(self, part: str) -> Iterator[Claimed]:
        is_binding = re.search(
            r"(?i)\b(?:can|cannot|will|won't|may|might|must|free|entitled|allowed|permitted"
            r"|eligible|qualif\w+|need|owe|costs?|fee|charged?|have to|get)\b|'ll",
            part,
        )
        if not is_binding and (about_facts := self._about_facts(part)):
            yield about_facts
            return
        try:
            for provision in sentence_provisions(part, is_answer=True):
                claim = self._claimed(part, provision)
                yield from [claim] * bool(claim.links or not provision.is_implied)
        except UnanalysableError as error:
            yield Claimed(part, None, doubt=f"It could not be read: {error}.")

    def _about_facts(self, part: str) -> Claimed | None:
        """A reason that the answer gives: "you're within 30 days"."""
        if formula := self._condition(part):
            return Claimed(part, formula, is_about_facts=True)
        own = telling(part)
        is_restated = all(
            any(shows(said.word, each.word) and said.holds == each.holds for said in self.account.terms) for each in own
        )
        if (
            own
            and is_restated
            and (is_a_person(own[-1].word) or not self._is_an_outcome(own[-1]))
            and all(self.account.has(each.quantity) for each in amounts(part))
        ):
            return Claimed(part, Truth(True), is_about_facts=True)
        return None

    def _condition(self, clause: str) -> Formula | None:
        """The fact variable that a clause speaks of, if it speaks of nothing else."""
        found, facts = amounts(clause), [each for each in self.book.variables if each.role == "fact"]
        if len(found) > 1:
            return None
        own = telling(found[0].taken_from(clause) if found else clause, self.book.subjects)
        own = [each for each in own if each.word not in ("limit", "well", "weighs", "past", "passed")]
        is_denied = bool(re.search(r"(?i)\bnot\b|n't|\bnever\b", clause))

        def is_covered(variable: Variable) -> bool:
            said = [*terms(variable.description), *self.account.terms]
            return all(is_shown(each, said) or any(shows(each.word, t.word) for t in said) for each in own)

        if not found:
            for variable in (each for each in facts if each.type == "boolean"):
                wanted = telling(variable.description, self.book.subjects)
                if wanted and all(is_shown(each, own) for each in wanted) and is_covered(variable):
                    is_negative = (
                        sum(t.is_negative for t in (*wanted, *(e for e in own if e.root in roots(wanted)))) % 2 == 1
                    )
                    return negate(Atom(variable.name)) if is_denied != is_negative else Atom(variable.name)
            return None
        quantity, fitting = found[0].quantity, []
        if quantity.is_exact and "limit" in clause:
            if not re.search(r"\b(?:pas(?:t|sed)|exceed\w*)\b", clause):
                return None
            quantity = quantity.within(">")
        for variable in (each for each in facts if each.type == "number" and is_covered(each)):
            converted = in_unit(quantity, named_unit(variable.unit))
            is_age = " old" in variable.description
            if converted and is_age == (quantity.scale == "age") and facing(clause) * facing(variable.description) >= 0:
                is_its_bound = any(
                    f" {value}" in rule.formula
                    for rule in self.book.mentions[variable.name]
                    for value in converted.values
                )
                shared = len(roots(own) & roots(terms(variable.description)))
                fitting.append(
                    ((shared, is_its_bound, bool(self.account.about(variable))), bounds(variable.name, converted))
                )
        if not fitting:
            return None
        best = max(fitting, key=lambda each: each[0])[1]
        return negate(best) if is_denied else best

    def _claimed(self, text: str, provision: Provision) -> Claimed:
        outcome = provision.outcome
        assert outcome
        if provision.kind != "sufficient":
            return Claimed(text, None, doubt="It states a rule of its own with “only”.")
        supposing, lost = self._supposed(provision)
        counted = self._counted(outcome, text)
        supposing = conjoin([supposing, *counted.values()])
        links, fitting = (
            [],
            [each for each in self._outcomes if self._is_a_case_of(replace(outcome, role=each.role), each)],
        )
        wider = [each for each in fitting if each.role == outcome.role]
        closest = max((self._overlap(outcome, each) for each in wider), default=0)
        wider = [each for each in wider if outcome.role != "pays" or self._overlap(outcome, each) == closest]
        for variable in self._outcomes:
            atom, given = Atom(variable.name), self._amount(outcome, variable, text)
            whole = conjoin([atom, *filter(None, [given])])
            is_named = variable in fitting or self._may_be_shortened(outcome, variable)
            if (
                is_named
                and self._is_given_by(outcome, variable)
                and (given or not outcome.amount or counted or self.account.has(outcome.amount))
            ):
                links.append(Implies(whole, Atom(CLAIMED)))
            if variable in wider:
                links.append(Implies(Atom(CLAIMED), whole))
        if not links:
            return Claimed(text, None)
        formula = Atom(CLAIMED) if outcome.holds else negate(Atom(CLAIMED))
        return Claimed(
            text,
            formula,
            tuple(links),
            supposing,
            excess=self._excess(outcome, wider),
            is_weakened=lost,
            counted=frozenset(counted),
            description=outcome.description,
            is_favourable=outcome.holds == outcome.role.endswith(("gets", "get")),
        )

    def _counted(self, outcome: Outcome, text: str) -> dict[str, Formula]:
        """“You can't have 5 tools” and “a fourth tool” are about that many, however many the customer has now."""
        text = re.sub(rf"\b(?:an?|your) ({ORDINAL}) ([\w-]+)", lambda found: f"{rank(found[1])} {found[2]}s", text)
        counts = [
            each
            for each in self.book.variables
            if each.role == "fact"
            and each.unit
            and named_unit(each.unit).name == named_unit(each.unit).dimension
            and each.unit not in units()
        ]
        found = ((each, in_unit(amount.quantity, named_unit(each.unit))) for each in counts for amount in amounts(text))
        return {
            each.name: bounds(each.name, quantity) for each, quantity in found if quantity and outcome.role == "gets"
        }

    def _overlap(self, outcome: Outcome, variable: Variable) -> int:
        general = set(map(root, self.book.subjects))
        return sum(
            is_shown(each, outcome.terms) for each in outcome_terms(variable.description) if each.root not in general
        )

    def _may_be_shortened(self, outcome: Outcome, variable: Variable) -> bool:
        """“Study leave” may stand for “paid study leave”, but “book that hotel” not for “book business class”."""
        is_conditional = all(
            isinstance(self.book.formulas[each.id], Implies) for each in self.book.mentions[variable.name]
        )
        granted = outcome_terms(variable.description)
        is_within = all(
            is_shown(each, granted) for each in outcome.terms if each.word in outcome.heads or is_concrete(each.word)
        )
        return (
            is_conditional
            and is_within
            and not outcome.has_a_pronoun
            and self._overlap(outcome, variable) * 2 >= len(granted) - 1
        )

    def _excess(self, outcome: Outcome, wider: list[Variable]) -> str:
        """A phrase that was taken for a condition may be a further promise, unless the policy or the facts have it."""
        unknown = (each.name for each in atoms(outcome.conditions) if self._condition(each.name) is None)
        known = [*self.account.terms, *terms(" ".join(self.book.subjects))]
        if outcome.role == "pays" and not outcome.holds:  # All that it calls free is promised.
            known += [term for each in wider for term in self._context(each)]
            if new := [
                each.word
                for each in outcome.terms
                if not is_shown(each, known) and not any(shows(each.word, t.word) for t in known)
            ]:
                return " ".join(new)
        return next(
            (
                each
                for each in unknown
                if not all(is_shown(term, known) for term in telling(each))
                or not all(self.account.has(a.quantity) for a in amounts(each))
            ),
            "",
        )

    def _supposed(self, provision: Provision) -> tuple[Formula, bool]:
        """Its conditions, and whether one of them had to be left out."""

        def bound(worded: Formula) -> Formula:
            if not isinstance(worded, Atom):
                return map_children(worded, bound)
            if (found := self._condition(worded.name)) is None:
                raise UnanalysableError(worded.name)
            return found

        kept, lost = [], False
        exceptions = [] if provision.exceptions == Truth(False) else [negate(provision.exceptions)]
        for part in (*conjuncts(provision.conditions), *exceptions):
            try:
                kept.append(bound(part))
            except UnanalysableError:
                lost |= not all(is_shown(t, self.account.terms) for a in atoms(part) for t in telling(a.name))
        return conjoin(kept), lost

    def _amount(self, outcome: Outcome, variable: Variable, text: str) -> Formula | None:
        """Where the rule has a rate, an amount that is none is the total, if that can be told."""
        if not (amount := outcome.amount):
            return None
        numbers = [each for each in self.book.variables if each.of == variable.name]
        totals = [each for each in numbers if each.description.endswith("in total")]
        periods = [
            self.book.by_name[name]
            for each in totals
            for rule in self.book.mentions[each.name]
            for name in symbols(self.book.formulas[rule.id])
        ]
        is_counted = any(
            each.type == "number" and (each.description.endswith("late") or self.account.about(each))
            for each in periods
        )
        for number in totals if not amount.per and (is_counted or "total" in text) and totals else numbers:
            is_its_rate = not amount.per or " per " not in number.description or number.description.endswith(amount.per)
            if is_its_rate and (converted := in_unit(amount, named_unit(number.unit))):
                return bounds(number.name, converted)
        return None

    def _shares_its_point(self, outcome: Outcome, variable: Variable) -> bool:
        own, wanted = outcome.terms, outcome_terms(variable.description)
        general = set(map(root, self.book.subjects))
        shared = [each for each in wanted if is_shown(each, own)]
        if outcome.role == "pays":
            return bool(shared) or not wanted or not [each for each in own if each.word not in outcome.referring]
        return any(each.root not in general for each in shared) or bool(shared and roots(wanted) <= general)

    def _context(self, variable: Variable) -> list[Term]:
        return [term for rule in self.book.mentions[variable.name] for term in terms(f"{rule.source} {rule.section}")]

    def _is_given_by(self, outcome: Outcome, variable: Variable) -> bool:
        """Does the variable's outcome hold all that the answer says?"""
        is_weaker = outcome.role == "may get" and variable.role == "gets"
        if (outcome.role != variable.role and not is_weaker) or not self._shares_its_point(outcome, variable):
            return False
        if [each.quantity.text for each in amounts(outcome.description)] not in (
            [],
            [each.quantity.text for each in amounts(variable.description)],
        ):
            return False
        granted, context = outcome_terms(variable.description), self._context(variable)
        conditions = [
            t
            for rule in self.book.mentions[variable.name]
            for name in symbols(self.book.formulas[rule.id])
            if self.book.by_name[name].role == "fact"
            for t in terms(self.book.by_name[name].description)
        ]
        for term in outcome.terms:
            if re.fullmatch(ORDINAL, term.word) and self._counted(outcome, outcome.wording):
                continue
            if is_shown(term, granted) and any(
                each.is_negative == term.is_negative for each in granted if shows(each.word, term.word)
            ):
                continue
            is_theirs = is_shown(term, self.account.terms) or any(shows(term.word, each.word) for each in granted)
            is_described = term.word not in outcome.heads and (
                is_shown(term, context) or (term.word in outcome.referring and is_theirs)
            )
            if term.is_negative or not (
                is_described
                or is_shown(term, conditions)
                or (is_theirs and is_concrete(term.word) and not _is_light(outcome))
            ):
                return False
        if outcome.role == "pays" and not any(is_shown(each, outcome.terms) for each in granted):
            return all(is_shown(each, self.account.terms) for each in granted)
        return self._has_its_theme(outcome, variable)

    def _has_its_theme(self, outcome: Outcome, variable: Variable) -> bool:
        """A rule on dogs says nothing of the customer's cat."""
        general = set(map(root, self.book.subjects))
        themes = [
            each for each in outcome_terms(variable.description) if is_concrete(each.word) and each.root not in general
        ]
        return all(is_shown(each, [*outcome.terms, *self.account.terms]) for each in themes[:1])

    def _is_a_case_of(self, outcome: Outcome, variable: Variable) -> bool:
        """Does what the answer says, of this customer's matter, hold all that the variable's outcome does?"""
        if (
            outcome.role != variable.role
            or amounts(variable.description)
            or not self._shares_its_point(outcome, variable)
        ):
            return False
        general = {*map(root, self.book.subjects), *_PERIODS}
        said = [*outcome.terms, *(each for each in self.account.terms if not each.is_denied)]
        return all(
            term.root in general or is_shown(term, [each for each in said if each.is_negative == term.is_negative])
            for term in outcome_terms(variable.description)
        )


def _is_light(outcome: Outcome) -> bool:
    return outcome.role == "gets" and len(outcome.heads) <= 1 and all(map(is_concrete, outcome.heads))
