"""Fills in what a sentence leaves out because it was said before."""

from copy import copy

from .tree import SUBJECTS, Word

_COMPLEMENTS = (
    "attr",
    "acomp",
    "dobj",
    "prep",
    "xcomp",
    "ccomp",
    "advmod",
    "agent",
    "prt",
    "oprd",
    "dative",
    "npadvmod",
)


def clone(word: Word, head: Word, dep: str, without: tuple[str, ...] = ()) -> Word:
    """Hang a copy of `word` and what depends on it under `head`."""
    twin = copy(word)
    twin.head, twin.children = None, []
    head.adopt(twin, dep)
    for child in word.children:
        if child.dep not in without:
            clone(child, twin, child.dep)
    return twin


def fill_elided_noun(word: Word, earlier: list[Word]) -> None:
    """“Mine” is “my laptop”, and “a red one” is “a red car”."""
    if word.dep == "attr" and word.first("case") and word.head:  # "The hat is Al's."
        head, subject = word.head, word.head.first(*SUBJECTS)
        owned = subject.lemma if subject and subject.is_noun else "thing"
        head.adopt(Word(owned, owned, "NN", "", place=word.place + 1.5), "attr").adopt(word, "poss")
        return
    owner = {"mine": "my", "yours": "your", "ours": "our", "hers": "her", "theirs": "their"}.get(word.lower)
    stands_in = word.lower in ("one", "ones") and (
        word.first("det", "amod") or (word.dep in ("attr", "dobj") and not word.children)
    )
    if not ((owner and word.tag != "NN") or stands_in) or word.first("nummod"):
        return
    nouns = [each for each in earlier if each.tag in ("NN", "NNS") and each.dep not in ("compound", "pobj")]
    if noun := next(reversed([each for each in nouns if owner and each.first("poss")] or nouns), None):
        word.tag = "NNS" if word.lower == "ones" else "NN"
        word.text, word.lemma = noun.lemma, noun.lemma
        for part in noun.all("compound"):
            clone(part, word, "compound").place = word.place - 0.1
        if owner or not word.children:
            word.adopt(
                Word(owner or "a", owner or "a", "PRP$" if owner else "DT", "", place=word.place - 0.5),
                "poss" if owner else "det",
            )


def fill_shared_object(word: Word) -> None:
    """“Wrote and directed the film” is “wrote the film and directed the film”."""
    other = word.first("conj")
    if (
        other
        and word.tag in ("VBD", "VBN")
        and other.tag in ("VBD", "VBN")
        and other.place == word.place + 2
        and not word.all(*_COMPLEMENTS)
    ):
        for child in other.all("dobj", "agent"):
            clone(child, word, child.dep)


def fill_ellipsis(verb: Word, earlier: list[Word]) -> None:
    """“Hana didn't sign the deed. Victor did.” takes the rest from the latest clause that fits."""
    rest = [child for child in verb.all(*_COMPLEMENTS) if not child.is_a("discourse") and child.lower != "either"]
    rest += [
        c
        for c in verb.children
        if c.place > verb.place and c.dep in ("nsubj", "dep", "advcl") and verb.lemma == "be" and c.children
    ]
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
