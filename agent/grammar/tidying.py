"""Reshapes trees so that sentences with the same meaning look alike to the rules."""

from copy import copy
from itertools import takewhile

from ..words import lemma
from .lexicon import number
from .nouns import Determiner, determiner, determiners, is_plural, is_pronoun
from .tree import SUBJECTS, Word

_PARTITIVES = ("all", "some", "none", "each", "any", "one", "most", "many", "several", "few", "both", "neither")
_COMPLEMENTS = ("attr", "acomp", "dobj", "prep", "xcomp", "ccomp", "advmod", "agent", "prt", "oprd", "dative", "npadvmod")


def tidy(root: Word, earlier: list[Word]) -> Word:
    """The tidied tree's root. `earlier` holds the words of the argument so far, and gets this sentence's."""
    top = Word("", "", "", "", sentence=root.sentence)
    top.adopt(root, "ROOT")
    for word in root.subtree():
        if word.text == "'s" and word.dep != "case":
            word.tag = "VBZ"
        if word.lower == "cannot":
            word.lemma = "can"
        _stranded_determiner(word)
        _participle_before_noun(word)
        _floating_quantifier(word)
        _elided_noun(word, earlier)
        _partitive(word, earlier)
        _portion(word)
        _free_relative(word)
        _stray_negation(word)
        _long_preposition(word)
        _shared_object(word)
        _copula_complement(word)
        earlier.append(word)
    (root,) = top.children
    root.head = None
    return root


def clone(word: Word, head: Word, dep: str, without: tuple[str, ...] = ()) -> Word:
    """Hang a copy of `word` and what depends on it under `head`."""
    twin = copy(word)
    twin.head, twin.children = None, []
    head.adopt(twin, dep)
    for child in word.children:
        if child.dep not in without:
            clone(child, twin, child.dep)
    return twin


def _stranded_determiner(word: Word) -> None:
    """An opening "all", "some" or "no" belongs to the subject, with the words in between."""
    if word.lower not in ("all", "some", "no", "every", "each") or word.head is None:
        return
    if word.head.dep == "poss" and word.head.tag.startswith("NNP") and word.head.head:  # "all Paul's friends"
        word.head.head.adopt(word, "det")
    elif word.place == 0 and word.dep not in ("det", "predet") and not word.first("prep", "relcl", "acl"):
        words = next(each for each in word.ancestors() if each.dep == "ROOT" or not each.head).subtree()
        run = list(takewhile(lambda each: not each.is_finite and each.tag[:2] in ("NN", "JJ", "RB", "FW"), words[1:]))
        if run and run[-1].is_noun and not set(run) & set(run[-1].ancestors()) and word not in run[-1].ancestors():
            for each in [word, *run[:-1]]:
                run[-1].adopt(each, "det" if each is word else "compound" if each.is_noun else "amod")


def _participle_before_noun(word: Word) -> None:
    """ "They are living things" has no verb "live"."""
    noun, copula = word.first("dobj"), word.first("aux")
    if word.tag == "VBG" and noun and copula and copula.lemma == "be" and noun.lemma in ("thing", "being", "creature") and not noun.children:
        word.give_way_to(copula)
        copula.adopt(noun, "attr").adopt(word, "amod")
        word.children = []


def _floating_quantifier(word: Word) -> None:
    """ "The cats all purr" is "all the cats purr"."""
    if word.lower == "both" and word.head and word.head.dep == "acl" and word.place < word.head.place and not word.head.first("conj"):
        word.detach()
    verb = word.head if word.head and word.head.is_verb else word.head and word.head.head
    if word.lower in ("all", "each") and not word.children and word.dep in ("advmod", "dep", "appos") and verb:
        subject = word.head if word.dep == "appos" else verb.first(*SUBJECTS)
        if subject and subject.is_noun and not subject.first("conj") and not verb.first("neg"):
            word.place = subject.subtree()[0].place - 0.5
            subject.adopt(word, "predet")
        elif not verb.first("neg"):
            word.detach()


def _elided_noun(word: Word, earlier: list[Word]) -> None:
    """ "Mine" is "my laptop", and "a red one" is "a red car"."""
    owner = {"mine": "my", "yours": "your", "ours": "our", "hers": "her", "theirs": "their"}.get(word.lower)
    stands_in = word.lower in ("one", "ones") and (word.first("det", "amod") or (word.dep in ("attr", "dobj") and not word.children))
    if not ((owner and word.tag != "NN") or stands_in) or word.first("nummod"):
        return
    nouns = [each for each in earlier if each.tag in ("NN", "NNS") and each.dep not in ("compound", "pobj")]
    if noun := next(reversed([each for each in nouns if owner and each.first("poss")] or nouns), None):
        word.tag = "NNS" if word.lower == "ones" else "NN"
        word.text, word.lemma = noun.lemma, noun.lemma
        for part in noun.all("compound"):
            clone(part, word, "compound").place = word.place - 0.1
        if owner or not word.children:
            word.adopt(Word(owner or "a", owner or "a", "PRP$" if owner else "DT", "", place=word.place - 0.5), "poss" if owner else "det")


def _partitive(word: Word, earlier: list[Word]) -> None:
    """ "Some of the teachers" is "some teachers"."""
    of = word.saying("of")
    whole = of.first("pobj") if of else None
    if not of or not whole or not (word.lower in _PARTITIVES or number(word.lower)) or word.head is None:
        return
    if is_pronoun(whole):
        plurals = [each for each in earlier if each.is_noun and is_plural(each) and each.dep != "attr"]
        subjects = [each for each in plurals if each.dep in SUBJECTS]
        if whole.lower not in ("them", "these") or not plurals:
            return
        whole = clone((subjects or plurals)[-1], of, "pobj", without=("conj", "cc", "nummod"))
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
    """ "A group of men" are men, and "a kind of fish" is a fish."""
    of = word.saying("of")
    stuff = of.first("pobj") if of else None
    if of and stuff and word.head and (word.is_a("portion") or word.is_a("transparent")):
        if stuff.tag in ("NN", "NNS") and determiner(stuff) is Determiner.BARE:
            of.detach()
            word.give_way_to(stuff)
            word.children = []
            if determiner(stuff) is Determiner.BARE:
                stuff.adopt(Word("some", "some", "DT", "", place=word.place - 0.5), "det")
            if word.is_a("portion"):
                stuff.adopt(word, "portion")
            elif stuff.tag == "NN":
                stuff.tag = word.tag


def _long_preposition(word: Word) -> None:
    """ "In front of" is one preposition."""
    place = word.first("pobj")
    of = place.saying("of") if place else None
    if place and of and place.is_a("position") and word.lower in ("in", "on", "at") and not place.first("amod", "conj", "poss"):
        word.text = word.lemma = " ".join([word.lower, *(each.lower for each in place.all("det")), place.lower, "of"])
        for child in [*of.children, *(each for each in place.all("prep") if each is not of)]:
            word.adopt(child, child.dep) if child.head is of or not word.head else word.head.adopt(child, "prep")
        place.detach()


def _shared_object(word: Word) -> None:
    """ "Wrote and directed the film" is "wrote the film and directed the film"."""
    other = word.first("conj")
    if other and word.tag in ("VBD", "VBN") and other.tag in ("VBD", "VBN") and other.place == word.place + 2 and not word.all(*_COMPLEMENTS):
        for child in other.all("dobj", "agent"):
            clone(child, word, child.dep)


def _copula_complement(word: Word) -> None:
    """In "is either a poet or sings", the parser may lose "a poet" as what follows "is"."""
    if word.lemma != "be" or word.dep in ("aux", "auxpass") or word.first("attr", "acomp", "prep", "expl"):
        return
    following = next((each for each in word.subtree() if each.place > word.place and each.is_noun and each.dep != "compound"), None)
    if following and following.first("cc") and not following.first("conj") and (second := following.head) and second is not word:
        word.adopt(following, "attr")
        (word if second.is_finite else following).adopt(second, "conj")


def _free_relative(word: Word) -> None:
    """ "Whatever she says" is "everything that she says"."""
    verb = word.head
    if word.lower in ("whatever", "whoever", "what") and verb and verb.head and verb.dep in ("csubj", "csubjpass", "ccomp"):
        if word.lower == "what" and verb.dep == "ccomp":
            return
        text = "everyone" if word.lower == "whoever" else "everything"
        noun = verb.head.adopt(Word(text, text, "NN", "", place=word.place - 0.5), {"csubj": "nsubj", "csubjpass": "nsubjpass"}.get(verb.dep, "dobj"))
        noun.adopt(verb, "relcl")
        word.text, word.lemma, word.tag = "that", "that", "WDT"


def _stray_negation(word: Word) -> None:
    """Put "not" where the rules look for it."""
    head = word.head
    if head is None or word.lemma not in ("not", "never"):
        return
    word.dep = "neg"
    if head.head and head.lower in ("all", "every") and head.dep in ("det", "predet", "nummod"):
        head.head.adopt(word, "neg")
    elif head.head and head.dep in ("aux", "auxpass"):
        head.head.adopt(word, "neg")


def fill_ellipsis(verb: Word, earlier: list[Word]) -> None:
    """ "Hana didn't sign the deed. Victor did." takes the rest from the latest clause that fits."""
    rest = [child for child in verb.all(*_COMPLEMENTS) if not child.is_a("discourse") and child.lower != "either"]
    rest += [c for c in verb.children if c.place > verb.place and c.dep in ("nsubj", "dep", "advcl") and verb.lemma == "be" and c.children]
    if rest or verb.first("expl") or not (verb.lemma in ("be", "do", "have") or verb.tag == "MD"):
        return

    def fits(other: Word) -> bool:
        with_be = other.lemma == "be" or any(aux.lemma == "be" for aux in other.all("aux", "auxpass"))
        return with_be == (verb.lemma == "be") and bool(other.all(*_COMPLEMENTS) or other.lemma not in ("be", "do"))

    if model := next(filter(fits, reversed(earlier)), None):
        if verb.tag == "MD":
            verb.adopt(Word(verb.text, verb.lemma, "MD", "", place=verb.place - 0.1), "aux")
        verb.text, verb.lemma, verb.tag = model.text, model.lemma, model.tag
        for child in model.all(*_COMPLEMENTS, "auxpass"):
            if child.lower != "both":
                twin = clone(child, verb, child.dep)
                for word in twin.subtree():
                    word.place = verb.place + (word.place - model.place) / 1000


def participle_lemma(word: Word) -> str | None:
    """The verb behind an adjective such as "closed" or "binding"."""
    base = lemma(word.lower)
    return base if base != word.lower and word.lower.endswith(("ed", "en", "ing")) and "-" not in word.text else None


def align_attachments(words: list[Word]) -> None:
    """The same words get the same tree: if "in the park" hangs on "walk" once, it does so everywhere."""

    def site(prep: Word) -> tuple[Word, tuple[str, ...]] | None:
        noun = prep.first("pobj")
        path = takewhile(lambda each: each.dep not in SUBJECTS, prep.ancestors())
        verb = next((each for each in path if each.is_verb), None)
        if noun is None or verb is None or verb.lemma == "be" or prep.lower == "of":
            return None
        return verb, (verb.lemma, prep.lower, noun.lemma)

    sites = {word: found for word in words if word.dep == "prep" and (found := site(word))}
    on_verbs = {key for prep, (verb, key) in sites.items() if prep.head is verb}
    for prep, (verb, key) in sites.items():
        if key in on_verbs:
            verb.adopt(prep, "prep")
