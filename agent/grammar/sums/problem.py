"""A word problem as formulas: a constant for each figure, and one shown assumption on how they hang together.

Either every figure and every word of the conclusion fits, or the general grammar gets the argument.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ...english.lexicon import pattern, word_class
from ...english.measures import directions, units
from ...english.negation import denials, without_not
from ...english.words import among, as_a_clause, content_stems, is_content, lemma, stem, words
from ...logic.formula import Atom, Compare, Equal, Formula, Iff, Implies, Not, Number, conjoin
from ...logic.frames import Frame, Part
from ...logic.translation import Argument, Symbol, Translation
from ...logic.units import with_unit
from ...logic.walk import rename_symbols, symbols
from ..reading.coordination import alone, conjuncts_of
from ..sentence import Sentence
from ..writing.measures import within
from ..writing.vocabulary import Vocabulary
from . import clocks, schemas
from .comparisons import compared
from .ledger import Line, lines

_MAX_FIGURES = 8
_HARMLESS = frozenset(
    ["enough", "than", "together", "as", "less", "originally", "initially", "only", "until", "toy", "least"]
)
_OUTCOMES = ("left leave remain remaining", "total altogether", "change")
_OPEN = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|or|who|anyone|everyone|may|might"
    r"|could|should|would|some|several|few|(?<!as )many|most"
    r"|typically|often|sometimes|average|except|used to|last (?:year|month|week)|next (?:year|month|week)"
    r"|wants?|plans?|hopes?|local|zone|free|both|also|twice(?! as)|double\w*|of (?:whom|which|those|these))\b"
)


def as_a_word_problem(argument: Argument, sentences: Sequence[Sentence]) -> Translation | None:
    last = next((at for at, each in enumerate(sentences) if each.index == len(argument.premises)), 0)
    if sum(bool(word.quantity) for each in sentences for word in each.words) < 2 or last != len(sentences) - 1:
        return None
    found = list(map(clocks.with_day_numbers, lines(sentences)))
    given, claimed = ([each for each in found if (each.sentence == last) == wanted] for wanted in (False, True))
    claim = sentences[last].text
    is_about_enough = bool(re.search(r"(?i)\b(?:enough|afford|at least as (?:much|many))\b", claim))
    if given and len(claimed) == 1 and _restates(claimed[0], given, sentences):
        goal, given = claimed[0], given[-1:]
        same = within(goal.term, goal.quantity), Equal(goal.term, schemas.in_unit(given[0], goal) or goal.term)
        return _translation(argument, sentences, [*given, goal], same, Vocabulary())
    if any(each.sums for each in sentences[:last]):  # The figures that went into a sum would count twice.
        return None
    if not (given and len(found) <= _MAX_FIGURES and _is_plain(sentences, found, is_about_enough)):
        return None
    claimed = [
        each
        for each in claimed
        if all((each.value, each.unit) != (e.value, e.unit) for e in given)
        or (len(claimed) == 1 and not is_about_enough)
    ]
    claimed = (
        [
            each
            for each in claimed
            if not re.search(rf"\b(?:[Tt]he|these|those) {re.escape(each.quantity.text)}\b", claim)
        ]
        if len(claimed) > 1
        else claimed
    )
    vocabulary = Vocabulary()
    if not claimed and (order := compared(claim, given)):
        held = _as_it_stands(claim, vocabulary)
        return _translation(argument, sentences, found, (held, Iff(held, order)), vocabulary)
    solved = (
        _enough(claim, sentences[last], given, claimed, vocabulary) if is_about_enough else _worked_out(given, claimed)
    )
    return solved and _translation(argument, sentences, found, solved, vocabulary)


def _restates(goal: Line, given: Sequence[Line], sentences: Sequence[Sentence]) -> bool:
    """“That leaves 300 g. So there will be 400 g left.”"""
    pair, latest = sentences[-2:], given[-1]
    own = [replace(each, sentence=0) for each in given if each.sentence == latest.sentence]
    is_one_figure = any(goal.says(cue) and latest.says(cue) for cue in _OUTCOMES) and schemas.in_unit(latest, goal)
    people = next((each.people for each in reversed(own) if each.people), ())
    is_theirs = not (goal.people and people) or goal.people == people
    is_latest = latest.sentence == goal.sentence - 1 and latest.quantity.is_exact and goal.quantity.is_exact
    is_worked_out = any(isinstance(each, Equal) and each.right == Number(latest.value) for each in pair[0].sums)
    return bool(is_one_figure and is_theirs and is_latest and is_worked_out) and _is_plain(
        pair, [*own, replace(goal, sentence=1)], False
    )


def _translation(
    argument: Argument,
    sentences: Sequence[Sentence],
    found: Sequence[Line],
    solved: tuple[Formula, Formula],
    vocabulary: Vocabulary,
) -> Translation:
    (conclusion, rule), last = solved, len(sentences) - 1
    given = [each for each in found if each.sentence < last]
    names, glosses = {}, {}
    for line in found:
        phrase = " ".join(filter(None, [line.subject if line.subject.isalpha() else "", line.verb, line.noun]))
        name = vocabulary.constant(line.term, phrase or "figure").name
        names[symbols(line.term)[0]] = name
        glosses[name] = with_unit(f"the figure in “{_blanked(line)}”", line.unit.name)
    parts: list[list[Formula]] = [[] for _ in argument.premises]
    for at, sentence in enumerate(sentences[:last]):
        stated = [
            within(each.term, each.quantity) for each in given if each.sentence == at and not each.quantity.is_rough
        ]
        parts[sentence.index] += stated or [_as_it_stands(sentence.text, vocabulary)]
    factors = [within(each.term, each.quantity) for each in given if set(symbols(each.term)).isdisjoint(symbols(rule))]
    *formulas, postulate = (
        rename_symbols(each, names)
        for each in (*map(conjoin, parts), conclusion, Implies(conjoin(factors), rule) if factors else rule)
    )
    glossed = {name: Symbol(glosses.get(name, gloss)) for name, gloss in vocabulary.glosses.items()}
    return Translation(argument, tuple(formulas), glossed, postulates=(postulate,), is_exact=True)


def _blanked(line: Line) -> str:
    return re.sub(r"[{}\[\]]", "", as_a_clause(line.clause.replace(line.quantity.text, "…", 1)))


def _as_it_stands(text: str, vocabulary: Vocabulary) -> Atom:
    return vocabulary.atom(Frame(Part.OTHER, text, frozenset()), [text.rstrip(".")], {})


def _worked_out(given: list[Line], claimed: list[Line]) -> tuple[Formula, Formula] | None:
    for goal in reversed(claimed):
        parts = schemas.multiplied([*given, *(each for each in claimed if each is not goal)], goal)
        if any(each in claimed for each in parts) or goal.quantity.is_rough:
            continue
        if any(each.quantity.is_rough for each in given) and not goal.quantity.is_exact:
            continue
        for schema in (clocks.later_time, clocks.duration, clocks.age, *schemas.SCHEMAS):
            if term := schema(goal, parts):
                return within(goal.term, goal.quantity), Equal(goal.term, term)
    return None


def _enough(
    claim: str, sentence: Sentence, given: list[Line], claimed: list[Line], vocabulary: Vocabulary
) -> tuple[Formula, Formula] | None:
    """Pens cost $2 each, and Pia has $9. So she can afford four."""
    goal = replace(given[0], sentence=-1, people=())
    parts = schemas.multiplied([*given, *claimed], replace(goal, sentence=claimed[0].sentence if claimed else -1))
    supply = [
        each
        for each in parts
        if each.verb in ("have", "bring", "save", "own", "get", "buy") or each.says("there budget")
    ]
    needs = [each for each in parts if each not in supply]
    if not (supply and needs) or any(each in claimed or not each.does("needing") for each in needs):
        return None
    terms = [[term for each in side if (term := schemas.in_unit(each, needs[0]))] for side in (supply, needs)]
    named = {each.text for each in sentence.words if each.tag == "NNP" and each.dep == "nsubj"}
    owners = {name for each in supply for name in each.people}
    stuffs = {each.noun for each in parts if each.noun and not each.is_a_count}
    is_for_all = (
        (
            len(needs) == 1
            and (not needs[0].unit.is_money or claimed or needs[0].people or re.search(r"\b(?:it|one)\b", claim))
        )
        or all(each.subject in map(lemma, words(claim)) for each in needs)
        or re.search(r"\b(?:both|them|all)\b", claim)
    )
    if sum(map(len, terms)) < len(parts) or (named and owners and named != owners) or len(stuffs) > 1 or not is_for_all:
        return None
    if (len(owners) > 1 and not re.search(r"(?i)\b(?:they|we|together)\b", claim)) or any(
        each.quantity.is_rough or each.quantity.per for each in parts
    ):
        return None
    affirmed, is_denied = without_not(claim)
    enough = _as_it_stands(affirmed, vocabulary)
    return Not(enough) if is_denied else enough, Iff(enough, Compare("≥", *map(schemas.added, terms)))


def _is_plain(sentences: Sequence[Sentence], found: Sequence[Line], is_about_enough: bool) -> bool:
    """Nothing is denied, hedged or left uncounted, and the conclusion brings up nothing new."""
    premises = sentences[:-1]
    texts = [" ".join(word.text for word in each.words if not word.quantity) for each in sentences]
    told = re.sub(
        rf"(?i)(?:does |did |do )?(?:not|n't) \w+ anything else|{pattern('nothing_else')}", "", " . ".join(texts[:-1])
    )
    claim = re.sub(r"(?i)\b(?:both|also)\b", "", texts[-1])
    if any(each.unit.dimension == "share" for each in found):  # The usual price is what a discount is taken from.
        told = re.sub(r"\b(?:normally|usually)\b", "", told)
    if (
        denials(told)
        or (denials(claim) and not is_about_enough)
        or _OPEN.search(f"{told} {claim}")
        or set(among(f"{told} {claim}", "non_factive", "hedging")) - _HARMLESS
        or re.search(r"\bcan\b|\bmust\b", told)
    ):
        return False
    if not is_about_enough and re.search(r"(?i)\bcan\b", claim):
        return False
    meant = (name for each in found if each.sentence < len(premises) for name in each.people)  # by "she"
    known = {*content_stems(" ".join([*(each.text for each in premises), *meant]))}
    nouns = {each.noun for each in found if each.noun}
    counted = {stem(noun) for noun in nouns if any(schemas.is_a_kind(each, noun) for each in nouns - {noun})}
    allowed = word_class("reckoning") | word_class("starting") | word_class("ending") | units().keys()
    fresh = (w for w in words(claim) if is_content(w) and stem(w) not in known | counted)
    if any({w, lemma(w)}.isdisjoint(allowed) and not ("than" in claim and directions(w)) for w in fresh):
        return False
    return all(_is_counted(each, at, found) for at, each in enumerate(premises))


def _is_counted(sentence: Sentence, at: int, found: Sequence[Line]) -> bool:
    """Does all that it says was gained or lost have a figure?"""
    priced = {word for each in found for word in (each.subject, each.base, each.noun)}
    closing = list(takewhile(lambda word: not word.quantity, reversed(sentence.words)))
    if any(each.dep == "conj" and each.is_noun and each.lemma not in priced and each.first("det") for each in closing):
        return False
    for verb in sentence.words:
        if not (verb.is_verb and (verb.is_a("adding") or verb.is_a("removing"))) or re.search(
            pattern("nothing_else"), sentence.text
        ):
            continue
        things = [each for first in verb.all("dobj") for each in conjuncts_of(first)]
        has_figure = any(each.sentence == at and verb.lemma in each.words for each in found)
        unpriced = [
            each for each in things if each.lemma not in priced and not any(w.quantity for w in alone(each).subtree())
        ]
        own = sum(each.sentence == at for each in found)
        if (not has_figure and (unpriced or not things)) or (
            len(things) > 1 and unpriced and own < sum(1 + bool(each.first("nummod")) for each in things)
        ):
            return False
    return True
