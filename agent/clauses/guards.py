"""What a judge of meaning overlooks, and the form of two clauses shows."""

import re
from itertools import product

from ..english.kinship import Kinship, kinship
from ..english.lexicon import word_class
from ..english.modifiers import Effect, adjective_effect, adverb_effect, setting_effect
from ..english.negation import denials
from ..english.open_amounts import fixes_an_open_amount
from ..english.wordnet import PartOfSpeech, senses
from ..english.words import among, content_stems, is_content, lemma, signs, stem, words
from ..grammar.reading.adjuncts import shares_out
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from .clause import Clause
from .effects import takes_a_finding_for_an_effect
from .pairing import Pair
from .thresholds import thresholds_taken_for_facts
from .trees import PEOPLE, SLOT, determiner, effect_of, hedges, noun_phrases
from .verbs import leading

_HEDGES = ("uncertain", "frequency", "seldom", "near_miss", "privative", "scarce")
_MODALS = frozenset(["can", "could", "may", "might", "should", "would", "must", "ought"])
_ALL = frozenset(["all", "every", "each", "everyone", "everybody", "everything", "both"])
_SOME = frozenset(["some", "most", "many", "several"])
_PARTS: tuple[PartOfSpeech, ...] = ("n", "v", "a", "r")
_CONNECTIVES = frozenset(["if", "unless", "whether", "or", "nor", "except"])
_POINTERS = frozenset(["this", "that", "these", "those"])
_LIMITS = frozenset(["only", "because", "most", "many", "few", "exactly"])


def changes_the_claim(pair: Pair) -> bool:
    """Then no reading, however charitable, takes one clause to give the other."""
    given, then = pair.given, pair.then
    said, claimed = (set(words(each.gloss)) for each in (given, then))
    dropped, stressed = _dropped(pair), set(among(then.gloss, "emphatic", "universal_adverb")) - said
    known, wanted = ({each.quantity.text for each in clause.amounts} for clause in (given, then))
    return (
        (_is_hedged(given) and not (_is_hedged(then) or _has_an_infinitive(then)))
        or bool(claimed & _ALL and not said & _ALL and (said & _SOME or not then.subject))
        or bool(among(then.gloss, "causal") and not among(given.gloss, "causal"))
        or (bool(among(given.gloss, "sufficient")) and _obliges(then) and not _obliges(given))
        or bool(among(then.gloss, "near_miss") and not among(given.gloss, "near_miss") and claimed & _ALL)
        or bool(known - wanted and wanted - known)
        or changes_the_roles(pair)
        or _drops_a_hedge(given, then)
        or Effect.HEDGING in dropped
        or bool(stressed - {"just", "simply"})
        or _finishes(given, then)
        or _carries_over_a_measure(given, then)
        or bool(given.verb.first("csubj") and not then.verb.first("csubj"))
        or _has_another_sign(given, then)
        or _is_of_another_one(given, then)
        or _is_of_another_one(then, given)
        or (any(each.quantity.low is None for each in then.amounts) and bool(dropped) and not pair.individual)
    )


def _obliges(clause: Clause) -> bool:
    return bool(clause.verb.saying("must") or among(clause.gloss, "obliging", "necessary"))


def is_beyond_the_judge(pair: Pair) -> bool:
    """Such a link may be meant, but proves nothing."""
    given, then = pair.given, pair.then
    numbers = {each for each in signs(then.gloss.replace(SLOT, "")) if each[0].isdigit()}
    return (
        turns_on_logic(pair)
        or _runs_on(given)
        or _narrows_a_class(pair)
        or any(map(shares_out, given.verb.subtree())) > any(map(shares_out, then.verb.subtree()))
        or _is_only_meant(given, then)
        or bool(then.verb.first("conj") and not given.verb.first("conj"))  # It may overlook the second half.
        or _moves_an_amount(given, then)
        or _compares_another_thing(given, then)
        or fixes_an_open_amount(given.gloss, then.gloss)
        or takes_a_finding_for_an_effect(given.gloss, then.gloss)
        or bool(thresholds_taken_for_facts(given.verb, then.verb))
        or ("than" in words(given.without_amounts) and has_the_same_words(pair))
        or not numbers <= set(signs(given.text))
        or Effect.UNKNOWN in _dropped(pair)
        or _loses_an_unknown_word(given, then)
        or _is_of_another_name(given, then)
        or _generalises(given, then)
        or bool(given.days and then.days - given.days)
        or _points_elsewhere(given, then)
    )


def _runs_on(clause: Clause) -> bool:
    """Statements that were not told apart may be a rule and a case, and a judge applies a rule either way."""
    stated = [each for each in clause.verb.subtree() if each.first(*SUBJECTS) and each.dep != "relcl"]
    is_spliced = any(each.place < verb.place for verb in stated for each in verb.all("ccomp", "parataxis"))
    is_broken = re.search(r"[;:] | [-–] |—", clause.gloss) and any(each is not clause.verb for each in stated)
    return bool(is_broken or is_spliced)


def _points_elsewhere(given: Clause, then: Clause) -> bool:
    """Shown only "Jo has 30 points" and "Jo reaches that", a judge takes "that" for 30, whatever the text meant."""
    said = set(words(given.text))
    objects = [each for each in noun_phrases(then.verb) if each.dep not in SUBJECTS]
    pointers = {each.lower for each in objects} & _POINTERS
    if given.amounts and not then.amounts:
        pointers |= {each.lower for each in objects} & {"it", "them"}
        pointers |= {word.lower for each in objects if stem(each.lower) not in given.stems for word in each.children}
    return bool(pointers & (_POINTERS | {"it", "them", "such"}) - said)


def turns_on_logic(pair: Pair) -> bool:
    """Has it words that are the solver's business?"""
    given, then = pair.given.without_amounts, pair.then.without_amounts
    said, claimed = set(words(given)), set(words(then))
    return bool(
        (said | claimed) & _CONNECTIVES
        or (_waits_for_something(pair.given) and not _waits_for_something(pair.then))
        or denials(f"{given} {then}")
        or (claimed - said) & _LIMITS
        or said & claimed & (_ALL | _LIMITS)
        or among(given, "scarce")
        or any(_limits_its_subject(each) for each in (pair.given, pair.then))
        or (among(given, "refusing") and (pair.given.verb.first("xcomp") or narrows(pair.turned)))
    )


def _waits_for_something(clause: Clause) -> bool:
    """A judge takes "it leaks when it hails" to say that it hails."""
    sides = (
        each
        for each in clause.verb.subtree()
        if each.dep == "advcl" and each.saying("when", "once", "until", "where", "after")
    )
    return any(leading(each).tag != "VBD" for each in sides)


def _limits_its_subject(clause: Clause) -> bool:
    """If at most two drank cider, more may have drunk something."""
    counts = (each.quantity for each in clause.amounts if not each.start)
    return any(each.is_bounded and each.high is not None for each in counts)


def has_the_same_words(pair: Pair) -> bool:
    """Or some of them. What follows then is a matter of form, on which the grammar is the better judge."""
    one, other = pair.stems
    is_a_modal = any(each.lemma in _MODALS - {"must"} for each in pair.given.verb.all("aux"))
    return bool(one and other) and (one <= other or other <= one) and not is_a_modal


def _dropped(pair: Pair) -> set[Effect]:
    """The effects of the modifiers that the second clause leaves out, if it only leaves out."""
    given, kept = pair.given, pair.then.stems | set(content_stems(pair.bearer.text))
    if not pair.then.stems <= given.stems | set(content_stems(pair.bearer.text)):
        return set()
    found = set()
    for head in (each for each in given.verb.subtree() if each is given.verb or stem(each.lower) in kept):
        for word in head.all("amod", "compound", "advmod", "prep"):
            noun, own = word.first("pobj"), set(content_stems(text_of(word.subtree())))
            if word.is_a("aiming") and word.lower not in words(pair.then.gloss) and own and own <= kept:
                found |= {Effect.UNKNOWN} if pair.then.verb.first("dobj") and not given.verb.first("dobj") else set()
            elif own and own.isdisjoint(kept) and not word.quantity:
                found.add(_effect(word, head, noun))
    return found


def _loses_an_unknown_word(given: Clause, then: Clause) -> bool:
    """One that is in no dictionary may be a hedge."""
    others = " ".join(each.text for each in given.verb.subtree() if each.tag not in ("NN", "NNS"))
    others = re.sub(r"\bcould\b", "can", others) if then.verb.saying("can") else others
    lost = (each for each in re.findall(r"\b[a-z]+\b", others) if is_content(each) and stem(each) not in then.stems)
    return any(not any(senses(form, part) for form in (each, lemma(each)) for part in _PARTS) for each in lost)


def _effect(word: Word, head: Word, noun: Word | None) -> Effect:
    if word.dep == "advmod":
        return Effect.NARROWING if word.children else adverb_effect(word.lower, is_told=True)
    if word.dep != "prep":
        return effect_of(word, head)
    if word.lower in ("on", "upon") and noun and noun.tag == "NN" and not noun.children and head.tag in ("VB", "VBZ"):
        return Effect.UNKNOWN  # "On request" is a condition.
    is_first = word.place < head.place  # "In the play, …"
    effect = setting_effect(word.lower, noun.lemma if noun and noun.tag in ("NN", "NNS") else None, is_first=is_first)
    return effect if effect is Effect.HEDGING or is_first else Effect.NARROWING


def _moves_an_amount(given: Clause, then: Clause) -> bool:
    """What was done in two hours was not done for two hours, and what rose by $5 did not rise to $5."""
    one, other = (
        {each.quantity: "".join(words(clause.gloss[: each.start])[-1:]) for each in clause.amounts}
        for clause in (given, then)
    )
    changes = ((word, other.get(each, word)) for each, word in one.items() if not each.is_point)
    return any(
        old != new and (old in ("in", "by", "from") or (old == "to" and new in word_class("basic_preposition")))
        for old, new in changes
    )


def _compares_another_thing(given: Clause, then: Clause) -> bool:
    """Who sold more tickets need not have made more money."""
    one, other = (
        {each.lemma for each in clause.verb.subtree() if each.is_noun and each.saying("more", "fewer", "less")}
        for clause in (given, then)
    )
    pairs = product(one, other)
    return bool(one and other) and not any(a == b or kinship(a, b, "n") is Kinship.SAME for a, b in pairs)


def describes_anew(pair: Pair) -> bool:
    """ "The spare battery" need not be "the battery"."""
    one, other = (set(content_stems(each.text)) if each else set() for each in pair.subjects)
    return bool(other) and other < one and not one <= pair.then.stems


def _is_of_another_one(one: Clause, other: Clause) -> bool:
    """A different ward is not the ward."""

    def others(clause: Clause) -> set[str]:
        nouns = (each for each in noun_phrases(clause.verb) if each.saying("different", "other", "another"))
        return {stem(each.lower) for each in nouns if each.dep not in SUBJECTS}

    return bool(others(one) & other.stems - others(other) and other.verb.first("prep", "dobj"))


def _has_another_sign(given: Clause, then: Clause) -> bool:
    """C# is not C++."""
    one, other = ({sign for sign in signs(each.text) if not sign[0].isalnum()} for each in (given, then))
    return bool(one - other and other - one)


def _finishes(given: Clause, then: Clause) -> bool:
    """Who was building a boat need not have built one."""
    is_under_way = given.verb.tag == "VBG" and given.tense == "past" and bool(given.verb.first("dobj"))
    return is_under_way and then.verb.tag != "VBG" and given.verb.lemma == then.verb.lemma


def _is_of_another_name(given: Clause, then: Clause) -> bool:
    """A judge takes "that person" for whoever is named."""
    if not (given.subject and then.subject and then.subject.is_a_name) or given.subject.is_a_pronoun:
        return False
    return set(words(then.subject.key)).isdisjoint(words(given.text))


def _generalises(given: Clause, then: Clause) -> bool:
    """From one thing to a kind: "this jar is unopened" to "unopened jars can be returned"."""
    kind = then.verb.first(*SUBJECTS)
    is_a_kind = kind and kind.tag == "NNS" and not (then.is_general or kind.first("det", "poss", "nummod"))
    return bool(given.subject and is_a_kind and then.tense == "present" and then.verb.tag != "VBG")


def rests_on_the_world(pair: Pair) -> bool:
    """A judge knows that otters swim and that what roars is loud, and takes wading for swimming. None of these holds
    by the meaning of the words."""
    given, then, (said, claimed) = pair.given.verb, pair.then.verb, pair.stems
    own, new = said - claimed, claimed - said
    if any(one[:4] == other[:4] for one, other in product(own, new)):
        return False
    if then.lemma == "be" and (quality := then.first("acomp")) and new == {stem(quality.lower)}:
        return own == {stem(given.lower)} and given.tag in ("VBZ", "VBP") and not given.first("prt")
    if new != {stem(then.lower)}:
        return False
    if given.lemma == "be" and given.first("attr", "prep"):
        return then.lemma != "be" and not then.first("auxpass")
    are_bare = all(not each.first("dobj", "prt", "prep", "xcomp", "auxpass") for each in (given, then))
    is_swapped = are_bare and own == {stem(given.lower)}
    return is_swapped and kinship(given.lemma, then.lemma, "v") not in (Kinship.SAME, Kinship.NARROWER)


def narrows(pair: Pair) -> bool:
    """Does the second say all that the first does, and more? "A valid ticket" is more than "a ticket"."""
    nouns = ([each.lemma for each in clause.verb.subtree() if each.is_noun] for clause in (pair.then, pair.given))
    is_a_kind = any(kinship(one, other, "n") is Kinship.NARROWER for one, other in product(*nouns))
    return is_a_kind or bool(_newly_modified(pair.then, pair.given.stems))


def _narrows_a_class(pair: Pair) -> bool:
    """ "The limit" may be short for "the word limit", but "magazines" are not "news magazines"."""
    said, claimed = pair.stems
    heads = _newly_modified(pair.then, said) if said < claimed else []
    return any(determiner(each) in ("", "a", "an", "some", "any") and not each.first("poss") for each in heads)


def _newly_modified(clause: Clause, said: frozenset[str]) -> list[Word]:
    """Its verb and the words that were said, where they have a modifier that was not."""
    kept = (each for each in clause.verb.subtree() if stem(each.lower) in said or each is clause.verb)
    modifiers = {each: text_of(each.all("amod", "compound", "advmod")) for each in kept}
    return [head for head, text in modifiers.items() if set(content_stems(text)) - said]


def _has_an_infinitive(clause: Clause) -> bool:
    """As in "is entitled to leave", which may say what a modal does."""
    return any(each.first("xcomp") for each in (clause.verb, *clause.verb.all("acomp")))


def _is_only_meant(given: Clause, then: Clause) -> bool:
    """Who decides to go need not go."""
    deed = given.verb.first("xcomp", "ccomp")
    is_done = given.verb.is_a("achieving") or given.verb.is_a("implicative") or given.verb.is_a("factive")
    return bool(deed and not is_done and not then.verb.first("xcomp", "ccomp") and given.verb.lemma != then.verb.lemma)


def _is_hedged(clause: Clause) -> bool:
    verb = clause.verb
    has_a_modal = any(each.lemma in _MODALS for each in verb.all("aux"))
    is_reported = (verb.is_a("non_factive") or (verb.is_a("evidential") and not verb.is_a("factive"))) and bool(
        verb.first("ccomp", "xcomp")
    )
    is_over = verb.lower == "used" and bool(verb.first("xcomp")) and not verb.first("auxpass")
    return has_a_modal or is_reported or is_over or bool(among(clause.without_amounts, *_HEDGES))


def _drops_a_hedge(given: Clause, then: Clause) -> bool:
    """A toy gun is no gun."""
    kept = (each for each in given.verb.subtree() if stem(each.lower) in then.stems)
    return any(stem(word.lower) not in then.stems for noun in kept for word in hedges(noun))


def _carries_over_a_measure(given: Clause, then: Clause) -> bool:
    """A small whale is no small animal."""
    kinds = {word.lemma: noun.lemma for noun in then.verb.subtree() if noun.dep == "attr" for word in noun.all("amod")}
    said = ((word, noun) for noun in given.verb.subtree() for word in noun.all("amod", "compound"))
    return any(
        effect_of(w, noun) is Effect.RELATIVE and kinds.get(w.lemma, noun.lemma) != noun.lemma for w, noun in said
    )


def changes_the_roles(pair: Pair) -> bool:
    """Does one verb have the same thing in another role?"""
    given, then = pair.given, pair.then
    if given.verb.lemma != then.verb.lemma or bool(given.verb.first("auxpass")) != bool(then.verb.first("auxpass")):
        return False
    one, other = (_roles(each.verb) for each in (given, then))
    return any(role in one and one[role] != noun and noun in one.values() for role, noun in other.items())


def _roles(verb: Word) -> dict[str, str]:
    holders = {child: word for word in verb.subtree() for child in word.children}
    return {
        holders[each].lower if each.dep == "pobj" else each.dep: " ".join(content_stems(each.text) or [each.lower])
        for each in noun_phrases(verb)
    }


def can_exclude(pair: Pair) -> bool:
    """A judge finds a contradiction between almost any two things that are said. It counts if the two are said of one
    thing, and differ in a verb, a quality or a place: keeping the box does not rule out keeping the receipt."""
    clauses = (pair.given, pair.then)
    is_a_place = all(each.verb.lemma == "be" and not each.verb.first("attr", "acomp") for each in clauses)
    one, other = map(_objects, clauses)
    is_of_one_thing = pair.is_of_one_thing or (
        pair.is_of_one_matter and any(each.verb.first("expl") for each in clauses)
    )
    if not is_of_one_thing and pair.is_closest and pair.is_of_one_matter:  # One speaks of a thing, one of its user.
        people = [bool(each and each.key in PEOPLE) for each in pair.subjects]
        return people.count(True) == 1 and pair.given.verb.lemma != pair.then.verb.lemma
    return pair.is_closest and is_of_one_thing and (is_a_place or not (one - other and other - one))


def are_opposed_in_meaning(pair: Pair) -> bool:
    """A judge may even hold that who swims is no cook. The two must be of one matter, or have opposite words."""
    one, other = ([each.verb, *each.verb.all("acomp", "oprd")] for each in (pair.given, pair.then))
    kin = (
        kinship(a.lemma, b.lemma, "v") if a.dep == b.dep == "ROOT" else kinship(a.lower, b.lower, "a")
        for a, b in product(one, other)
    )
    return pair.is_of_one_matter or Kinship.OPPOSITE in kin or pair.given.verb.lemma == pair.then.verb.lemma == "be"


def leaves_a_middle(pair: Pair) -> bool:
    """What is not cheaper need not be dearer, and what is not hot need not be cold."""
    qualities = (each for clause in (pair.given, pair.then) for each in clause.verb.all("acomp"))
    is_compared = "than" in words(f"{pair.given.gloss} {pair.then.gloss}")
    return is_compared or any(adjective_effect(each.lower) is Effect.RELATIVE for each in qualities)


def _objects(clause: Clause) -> set[str]:
    nouns = (each for each in clause.verb.subtree() if each.dep in ("dobj", "attr", "compound", "pobj"))
    return {word for each in nouns if each.is_noun and each.text != SLOT for word in content_stems(each.text)[-1:]}
