"""Reshapes trees so that sentences with the same meaning look alike to the rules."""

from itertools import pairwise

from .coordination import conjuncts_of
from .ellipsis import clone, fill_elided_noun, fill_shared_object
from .lexicon import number
from .misparses import (
    mend_adjective_as_preposition,
    mend_copula_complement,
    mend_opening_adjective,
    mend_participle_before_noun,
    mend_stranded_determiner,
    mend_stray_negation,
)
from .nouns import Determiner, determiner, determiners, is_plural, is_pronoun
from .tree import SUBJECTS, Word, text_of

_PARTITIVES = ("all", "some", "none", "each", "any", "one", "most", "many", "several", "few", "both", "neither")


def tidy(root: Word, earlier: list[Word]) -> Word:
    """The tidied tree's root. `earlier` holds the words of the argument so far, and gets this sentence's."""
    top = Word("", "", "", "", sentence=root.sentence)
    top.adopt(root, "ROOT")
    mend_opening_adjective(root.subtree())
    for before, word in pairwise([top, *root.subtree()]):
        _reclassify(before, word)
        if word.text == "'s" and word.dep != "case":
            word.tag = "VBZ"
        if word.lower == "cannot":
            word.lemma = "can"
        mend_stranded_determiner(word)
        mend_adjective_as_preposition(word)
        mend_participle_before_noun(word)
        _floating_quantifier(word)
        fill_elided_noun(word, earlier)
        _partitive(word, earlier)
        _portion(word)
        _going_to(word)
        _label(word)
        _free_relative(word)
        mend_stray_negation(word)
        _long_preposition(word)
        fill_shared_object(word)
        mend_copula_complement(word)
        _contrast(word)
        _comparison(word)
        earlier.append(word)
    (root,) = top.children
    root.head = None
    return root


def _reclassify(before: Word, word: Word) -> None:
    """Words that their neighbours give another sense."""
    noun = word.first("pobj")
    if before.lemma == "not" and word.is_a("emphatic"):
        word.acts_as = "hedging"
    elif word.is_a("discourse") and word.tag == "JJ" and word.dep in ("acomp", "amod", "conj"):  # "an even number"
        word.acts_as = "quality"
    elif word.lower == "in" and noun and noun.is_a("fiction") and word.head and word.head.is_verb:
        word.text = word.lemma = "according to"
        word.acts_as = "hedging"
    elif (
        len(word.text) == 1
        and word.text.isupper()
        and word.text != "I"
        and word.dep in ("nsubj", "nsubjpass", "dobj", "pobj")
        and not (word.is_noun and (word.children or word.tag == "NNS"))
    ):
        word.tag = "NNP"
    elif word.lower == "one" and word.tag == "PRP":
        word.text = word.lemma = "you"
    elif (
        number(word.lower)
        and before.lower in ("most", "least")
        and before.saying("at")
        and word not in before.ancestors()
        and before not in word.ancestors()
    ):
        word.adopt(before, "advmod")


def _floating_quantifier(word: Word) -> None:
    """“The cats all purr” is “all the cats purr”."""
    if (
        word.lower == "both"
        and word.head
        and word.head.dep == "acl"
        and word.place < word.head.place
        and not word.head.first("conj")
    ):
        word.detach()
    verb = word.head if word.head and word.head.is_verb else word.head and word.head.head
    if word.lower in ("all", "each") and not word.children and word.dep in ("advmod", "dep", "appos") and verb:
        subject = word.head if word.dep == "appos" else verb.first(*SUBJECTS)
        if subject and subject.is_noun and not subject.first("conj") and not verb.first("neg"):
            word.place = subject.subtree()[0].place - 0.5
            subject.adopt(word, "predet")
        elif not verb.first("neg"):
            word.detach()


def _partitive(word: Word, earlier: list[Word]) -> None:
    """“Some of the teachers” is “some teachers”."""
    of = word.saying("of")
    whole = of.first("pobj") if of else None
    if not of or not whole or not (word.lower in _PARTITIVES or number(word.lower)) or word.head is None:
        return
    if is_pronoun(whole):
        plurals = [each for each in earlier if each.is_noun and is_plural(each) and each.dep != "attr"]
        plurals = [each for each in plurals if each not in word.ancestors()]
        subjects = [each for each in plurals if each.dep in SUBJECTS]
        if whole.lower not in ("them", "these") or not plurals:
            return
        whole = clone((subjects or plurals)[-1], of, "pobj", without=("conj", "cc", "nummod", "neg"))
    for article in determiners(whole):
        article.detach()
    of.detach()
    word.give_way_to(whole)
    word.place, word.children = whole.subtree()[0].place - 0.5, []
    whole.adopt(word, "nummod" if number(word.lower) else "det")
    for adverb in whole.all("advmod", "quantmod"):
        if number(word.lower):
            word.adopt(adverb, "advmod")


def _portion(word: Word) -> None:
    """“A group of men” are men, and “a kind of fish” is a fish."""
    of = word.saying("of")
    stuff = of.first("pobj") if of else None
    if not (of and stuff and word.head and (word.is_a("portion") or word.is_a("transparent"))):
        return
    if stuff.tag not in ("NN", "NNS") or determiner(stuff) is not Determiner.BARE:
        return
    of.detach()
    word.give_way_to(stuff)
    word.children = []
    if determiner(stuff) is Determiner.BARE:
        stuff.adopt(Word("some", "some", "DT", "", place=word.place - 0.5), "det")
    if word.is_a("portion"):
        stuff.adopt(word, "portion")
    elif stuff.tag == "NN":
        stuff.tag = word.tag


def _going_to(word: Word) -> None:
    """“Is going to win” is “will win”."""
    verb, auxiliary = word.first("xcomp"), word.saying("is", "are", "am", "'s", "'re", "'m")
    if word.lower == "going" and verb and auxiliary and (to := verb.saying("to")) and to.place == word.place + 1:
        to.detach()
        auxiliary.text, auxiliary.lemma, auxiliary.tag = "will", "will", "MD"
        word.give_way_to(verb)
        word.children = []


def _label(word: Word) -> None:
    """“Flight 12” is “the flight 12”."""
    number_after = word.first("nummod")
    if word.tag == "NN" and number_after and number_after.place == word.place + 1 and not determiners(word):
        word.adopt(Word("the", "the", "DT", "", place=word.subtree()[0].place - 0.5), "det")


def _long_preposition(word: Word) -> None:
    """“In front of” is one preposition."""
    place = word.first("pobj")
    of = place.saying("of") if place else None
    if (
        place
        and of
        and place.is_a("position")
        and word.lower in ("in", "on", "at")
        and not place.first("amod", "conj", "poss")
    ):
        word.text = word.lemma = " ".join([word.lower, *(each.lower for each in place.all("det")), place.lower, "of"])
        for child in [*of.children, *(each for each in place.all("prep") if each is not of)]:
            if child.head is of or not word.head:
                word.adopt(child, child.dep)
            else:
                word.head.adopt(child, "prep")
        place.detach()


def _contrast(verb: Word) -> None:
    """In "is not a cook and not a pilot" or "drinks not tea but milk", the first "not" covers one member alone."""
    denial = verb.saying("not", "n't")
    if not denial or not verb.is_verb or verb.first("conj") or any(aux.tag == "MD" for aux in verb.all("aux")):
        return
    for first in verb.all("attr", "acomp", "dobj", *(["prep"] if verb.lemma == "be" else [])):
        later = conjuncts_of(first)[1:]
        contrasts = later and (first.saying("but") or any(each.saying("not") for each in later))
        if contrasts and not first.saying("both", "either", "any") and not verb.saying("both", "either"):
            first.adopt(denial, "denied" if first.dep == "dobj" else "neg")
            return


def _comparison(verb: Word) -> None:
    """“Swims faster than” and “owns more boats than” relate two things, as “is taller than” does."""
    objects = verb.all("dobj")
    measure = objects[0] if objects else next((each for each in verb.all("advmod") if each.saying("than")), None)
    than = measure.saying("than") if measure else None
    other = than.first("pobj") if than else None
    if not (verb.is_verb and measure and than and other) or verb.lemma == "be":
        return
    words = [word for word in measure.subtree() if word not in than.subtree()]
    is_plain = words[0].tag in ("RBR", "JJR") and len(words) <= 2 and not words[0].saying("no")
    names_a_rival = other.tag in ("NNP", "PRP") or determiner(other) not in (Determiner.BARE, Determiner.NUMBER)
    if is_plain and names_a_rival and (not objects or words[0].lower in ("more", "fewer", "less")):
        verb.adopt(than, "prep")
        verb.adopt(measure, "prt")
        measure.text = measure.lemma = text_of(words).lower()
        measure.tag, measure.children = "RBR", []


def _free_relative(word: Word) -> None:
    """“Whatever she says” is “everything that she says”."""
    verb = word.head
    if (
        word.lower in ("whatever", "whoever", "what")
        and verb
        and verb.head
        and verb.dep in ("csubj", "csubjpass", "ccomp")
    ):
        if word.lower == "what" and verb.dep == "ccomp":
            return
        text = "everyone" if word.lower == "whoever" else "everything"
        noun = verb.head.adopt(
            Word(text, text, "NN", "", place=word.place - 0.5),
            {"csubj": "nsubj", "csubjpass": "nsubjpass"}.get(verb.dep, "dobj"),
        )
        noun.adopt(verb, "relcl")
        word.text, word.lemma, word.tag = "that", "that", "WDT"


def drop_common_time(words: list[Word], conclusion: int | None) -> None:
    """Where a timeless rule meets facts that are all about "last night", the time is the setting and no claim."""
    rules = {word.sentence for word in words if word.lower in ("if", "whenever", "unless")}
    times = [word for word in words if word.dep == "npadvmod" and word.is_a("time") and word.head and word.head.is_verb]
    facts = {word.sentence for word in words} - rules - {conclusion}
    timed = {word.sentence for word in times}
    if (
        rules
        and facts
        and facts <= timed
        and not rules & timed
        and len({text_of(w.subtree()).lower() for w in times}) == 1
    ):
        for time in times:
            words[:] = [word for word in words if word not in time.subtree()]
            time.detach()
