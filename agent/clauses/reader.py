"""An argument as formulas over whole clauses."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ..english.connectives import NOT_BOTH
from ..english.lexicon import paraphrased
from ..english.pairs import with_pairs_named
from ..english.plain_forms import in_plain_form
from ..english.words import among, is_content, words
from ..grammar.stages import obstacle
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.skeleton import skeleton
from ..grammar.syntax.tree import UnanalysableError, Word, text_of
from ..logic.formula import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Xor,
    conjoin,
    conjuncts,
    negate,
)
from ..logic.translation import Argument, Flaw, Symbol, Translation
from ..logic.walk import children, exclusive_or, nodes, signed_atoms
from ..logic.walk import replace as with_atoms
from .clause import Clause, Individual
from .generality import Usage
from .references import resolved
from .structure import PERSON, Said, Setting, Structure, X
from .verbs import spelled_out, with_perfects_spelled_out

_NAME_WORDS = 5
_OTHERWISE = r"(?i)(?:otherwise|if not,|or else)"
_ONE_OF_TWO = r"(?i)^(?:it(?:'ll|'s| is| will| must| has to)(?: going to)?(?: be)? )?one or the other\W*$"
_RULE = r"(?i)\b(?:if|unless|when(?:ever)?|once|until|only|without|must|need|have to|as long as|provided|no \w+, no)\b"


@dataclass
class Reading:
    """The translation, and the clause behind each of its atoms."""

    translation: Translation
    atoms: dict[Clause, Atom] = field(default_factory=dict)
    individuals: dict[str, Func] = field(default_factory=dict)  # by key
    signs: dict[Clause, set[bool]] = field(default_factory=dict)  # in the premises and the conclusion's denial
    rules: frozenset[int] = frozenset()  # the sentences that are no plain facts
    unread: frozenset[int] = frozenset()  # those whose structure was not found

    def atom(self, clause: Clause, individual: Individual | None = None) -> Atom:
        """A general clause is said of that individual, or else of x."""
        atom = self.atoms[clause]
        return replace(atom, args=(self.individuals[individual.key],)) if clause.is_general and individual else atom

    def repeats(self, one: Clause, other: Clause) -> bool:
        atom, twin = self.atoms[one], self.atoms[other]
        is_same = atom == twin or (atom.name == twin.name and (one.is_general or other.is_general))
        return is_same and one.sentence != other.sentence

    def is_repeated(self, clause: Clause) -> bool:
        return any(self.repeats(clause, other) for other in self.atoms)


def read(argument: Argument) -> Reading:
    """Never fails: a sentence whose structure is not found stands as one clause."""
    texts = argument.to_parse
    last = len(argument.premises)
    named = zip(texts, with_pairs_named([text for _, text in texts]), strict=True)
    plain = [in_plain_form(paraphrased(text), argument.premises if at == last else None) for (at, _), text in named]
    trees = iter(parse_sentences([text for text in plain if not obstacle(text)], quantities=True))
    roots = with_perfects_spelled_out([Word(text, 0) if obstacle(text) else next(trees) for text in plain])
    setting, sentences = _setting(argument, roots), list(zip(texts, roots, strict=True))
    joined, said, unread = _structures(sentences, replace(setting, is_about_events=True), last)
    if any(isinstance(node, ForAll | Exists) for each in joined for node in nodes(each)) or not any(
        map(is_a_rule, joined[:-1])
    ):
        joined, said, unread = _structures(sentences, setting, last)
    is_plain = not any(among(each, "logical", "negation") for each in plain) and not isinstance(joined[0], Implies)
    if len(roots) == len(joined) == 2 and is_plain and not re.match(_OTHERWISE, texts[0][1]):
        # One plain sentence is to give another, so the two are compared as they stand.
        said, unread = [Said(spelled_out(root), index) for (index, _), root in zip(texts, roots, strict=True)], set()
        joined = [Atom(f"#{at}") for at in sorted(range(2), key=lambda at: said[at].sentence)]
    return _named(argument, joined, said, frozenset(unread))


def _structures(
    sentences: Sequence[tuple[tuple[int, str], Word]], setting: Setting, last: int
) -> tuple[list[Formula], list[Said], set[int]]:
    """A formula for each claim, the clauses in them, and the claims whose structure was not found."""
    said: list[Said] = []
    formulas: list[list[Formula]] = [[] for _ in range(last + 1)]
    unread, previous = set(), None
    for (index, text), root in sentences:
        start, own = len(said), replace(setting, sentence=index, is_conclusion=index == last)
        try:
            formula = Structure(own, said).read(skeleton(root))
        except (UnanalysableError, RecursionError):
            del said[start:]
            formula = Structure(own, said).whole(root)
            unread.add(index)
        for choice in (each for each in nodes(formula) if isinstance(each, Or)):
            options = [said[int(each.name[1:])].verb for each in children(choice) if isinstance(each, Atom)]
            setting = replace(setting, choice=tuple(options) if len(options) == len(children(choice)) else ())
        if re.search(NOT_BOTH, text) and words(text).count("or") == 1:
            formula = exclusive_or(formula)
        if re.match(_OTHERWISE, text):
            if isinstance(previous, Implies):
                formula = Implies(negate(previous.left), formula)
            else:  # It holds in some case that the text does not spell out.
                del said[start:]
                formula = Structure(own, said).whole(Word(re.sub("[{}]", "", text), 0))
                unread.add(index)
        if index != last and re.search(_ONE_OF_TWO, text) and (cases := _two_conditions(formulas)):
            del said[start:]
            formula = Or(cases)
        formulas[index].append(previous := formula)
    return [conjoin(each) for each in formulas], said, unread


def _two_conditions(formulas: list[list[Formula]]) -> tuple[Formula, ...]:
    """Those that "it will be one or the other" takes up."""
    cases = tuple(
        part.left for own in formulas for each in own for part in conjuncts(each) if isinstance(part, Implies)
    )
    return cases if len(cases) == 2 else ()


def _setting(argument: Argument, roots: Sequence[Word]) -> Setting:
    given = {word for premise in argument.premises for word in words(premise)}
    modals = given & {"can", "would"}
    modals |= (
        {"must"}
        if given & {"must", "should"} or re.search(r"\b(?:ha[sv]e?|needs?) to\b", " ".join(argument.premises))
        else set()
    )
    facts = [text for at, text in argument.to_parse if at == len(argument.premises) or not re.search(_RULE, text)]
    you_is_anyone = {"you", "your", "yours"}.isdisjoint(words(" ".join(facts)))
    return Setting(0, False, you_is_anyone, frozenset(modals), Usage.of(roots))


def _named(argument: Argument, formulas: list[Formula], said: list[Said], unread: frozenset[int]) -> Reading:
    """Clauses that differ in nothing but their subject share a predicate."""
    ruled = {at for at, formula in enumerate(formulas) if is_a_rule(formula)}
    clauses: list[Clause] = []
    for each in said:
        verb = resolved(
            each.verb, [earlier.verb for earlier in clauses], [c.verb for c in clauses if c.sentence not in ruled]
        )
        clauses.append(Clause.of(verb, each.sentence, is_kind=each.is_kind))
    vocabulary: dict[str, Symbol] = {PERSON: Symbol("{0} is a person")}
    individuals: dict[str, Func] = {}
    people: dict[Formula, None] = {}
    for individual in (each for clause in clauses for each in filter(None, [clause.subject, *clause.mentions])):
        if individual.key not in individuals:
            name = _new_name(individual.key, vocabulary)
            individuals[individual.key] = Func(_new_name(individual.key, vocabulary, name[0].lower() + name[1:]))
            vocabulary[individuals[individual.key].name] = Symbol(individual.text)
        if individual.is_person:
            people[Atom(PERSON, (individuals[individual.key],))] = None
    atoms: dict[Clause, Atom] = {}
    for clause in clauses:
        arguments: tuple[Term, ...] = (individuals[clause.subject.key],) if clause.subject else (X,) * clause.is_general
        alike = [each for each in atoms if each.key == clause.key and len(atoms[each].args) == len(arguments)]
        apart = {
            atoms[each].name
            for each in alike
            if not (may_be_of_one_time(each, clause, ruled) and may_be_of_one_time(clause, each, ruled))
        }
        name = next((atoms[each].name for each in alike if atoms[each].name not in apart), "")
        if not name:
            name = _new_name(clause.gloss.replace("{0}", ""), vocabulary)
            vocabulary[name] = Symbol(clause.gloss, tuple(words(clause.text)))
        atoms[clause] = Atom(name, arguments)
    changes = {Atom(f"#{at}"): atoms[clause] for at, clause in enumerate(clauses)}
    flaws = (
        *argument.doubts,
        *(
            Flaw(at, "its structure was not found", stronger=False)
            for at in sorted(unread)
            if at < len(argument.premises)
        ),
    )
    written = tuple(with_atoms(each, changes) for each in formulas)
    signs: dict[Clause, set[bool]] = {each: set() for each in clauses}
    for atom, holds in signed_atoms(conjoin([*formulas[:-1], Not(formulas[-1])])):
        if isinstance(atom, Atom) and atom.name.startswith("#"):
            signs[clauses[int(atom.name[1:])]].add(holds)
    translation = Translation(argument, written, vocabulary, flaws, tuple(people))
    return Reading(translation, atoms, individuals, signs, frozenset(ruled), unread)


def is_a_rule(formula: Formula) -> bool:
    """Unlike a fact, or several."""
    return any(
        isinstance(each, ForAll | Implies | Iff | Or | Xor) or (isinstance(each, Not) and isinstance(each.body, And))
        for each in nodes(formula)
    )


def may_be_of_one_time(given: Clause, then: Clause, rules: Collection[int], *, exactly: bool = True) -> bool:
    """A rule holds at any time. But who will pay has not paid, and who was a member need not be one.

    Without `exactly`, two facts may differ in tense as far as a judge allows.
    """
    if given.is_kind and then.is_kind:
        return True
    is_told = {each.tense in ("past", "perfect") for each in (given, then)}
    facts = [each for each in (given, then) if each.sentence not in rules]
    is_over = any(each.tense == "past" and each.verb.lemma == "be" for each in facts)
    if then.is_kind and given in facts and given.tense == "future":
        return False
    if len(is_told) == 2 and ((is_over and given in facts) or (given.tense == "future" and then.tense != "present")):
        return False
    return not exactly or len(facts) < 2 or given.tense == then.tense or is_told == {True}


def is_of_one_occasion(reading: Reading) -> bool:
    """Then a rule that names no time is about that one: "I didn't cycle on Tuesday, so it was raining"."""
    facts = [each for each in reading.atoms if each.sentence not in reading.rules]
    claimed = [each for each in facts if each.sentence == len(reading.translation.premises)]
    timed = [each for each in facts if each.times and each not in claimed]
    times = {text_of(each.subtree()).lower() for clause in facts for each in clause.times}
    tenses = {each.tense.replace("perfect", "past") for each in (*timed, *claimed)}
    is_general = {"always", "ever", "never"}.intersection(words(reading.translation.argument.conclusion))
    return bool(timed) and len(times) == len(tenses) == 1 and not is_general


def _new_name(text: str, taken: dict[str, Symbol], name: str = "") -> str:
    own = [word for word in words(text) if is_content(word) or word in ("not", "can", "must")] or words(text) or ["it"]
    name = name or "".join(word.capitalize() for word in own[:_NAME_WORDS])
    name = (
        name
        if name[0].isalpha() and len(name) > 1 and not re.fullmatch(r"[xyz]\d", name)
        else f"{'n' if name[0].islower() else 'N'}{name}_"
    )
    return next(each for each in (name, *(f"{name}{n}" for n in range(2, len(taken) + 3))) if each not in taken)
