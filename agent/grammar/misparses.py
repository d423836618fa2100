"""Mends the mistakes that the parser makes most often."""

from itertools import takewhile

from .nouns import is_plural
from .tree import SUBJECTS, Word


def align_names(words: list[Word]) -> None:
    """A name that ends in "s" may pass for a plural where it opens a sentence, so its other uses decide."""
    names = {word.text: word for word in words if word.tag == "NNP"}
    for word in words:
        if word.tag == "NNS" and word.text in names and word.head and word.head.tag != "VBP":
            name = names[word.text]
            word.tag, word.lemma, word.entity = name.tag, name.lemma, name.entity


def align_lemmas(words: list[Word]) -> None:
    """“Chess” may pass for a plural, or “shared” for a verb, in one sentence and not in the next."""
    lemmas: dict[tuple[str, bool], str] = {}
    for word in words:
        if word.tag in ("NN", "NNS") or word.dep == "amod":
            word.lemma = lemmas.setdefault((word.lower, word.is_noun), word.lemma)


def mend_opening_adjective(words: list[Word]) -> None:
    """In "Round, red things roll", the parser may take "round," for an adverb."""
    quantifier = words[:1] if words[0].lower in ("all", "some", "no") else []
    match words[len(quantifier) :]:
        case [first, comma, second, noun, *_] if comma.text == "," and second.dep == "amod" and second.head is noun:
            is_adverb = (
                first.lower.endswith("ly") or first.is_a("discourse") or first.is_a("hedging") or first.is_a("time")
            )
            if noun.dep in SUBJECTS and is_plural(noun) and not is_adverb and first not in noun.ancestors():
                first.tag = "JJ"
                noun.adopt(first, "amod")
                for word in quantifier:
                    noun.adopt(word, "det")


def mend_stranded_determiner(word: Word) -> None:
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


def mend_participle_before_noun(word: Word) -> None:
    """“They are living things” has no verb “live”."""
    noun, copula = word.first("dobj"), word.first("aux")
    if (
        word.tag == "VBG"
        and noun
        and copula
        and copula.lemma == "be"
        and noun.lemma in ("thing", "being", "creature")
        and not noun.children
    ):
        word.give_way_to(copula)
        copula.adopt(noun, "attr").adopt(word, "amod")
        word.children = []


def mend_adjective_as_preposition(word: Word) -> None:
    """In "is due to fog", the parser may take "due to" for one preposition."""
    to, noun = word.first("pcomp"), word.first("pobj")
    if word.tag == "JJ" and word.dep == "prep" and to and noun and word.head and word.head.lemma == "be":
        word.dep = "acomp"
        word.adopt(to, "prep").adopt(noun, "pobj")


def mend_copula_complement(word: Word) -> None:
    """In "is either a poet or sings", the parser may lose "a poet" as what follows "is"."""
    if word.lemma == "be" and (noun := word.first("attr")) and noun.is_a("mutual") and (prep := word.saying("with")):
        noun.adopt(prep, "prep")
    if word.lemma != "be" or word.dep in ("aux", "auxpass") or word.first("attr", "acomp", "prep", "expl"):
        return
    following = next(
        (each for each in word.subtree() if each.place > word.place and each.is_noun and each.dep != "compound"), None
    )
    if (
        following
        and following.first("cc")
        and not following.first("conj")
        and (second := following.head)
        and second is not word
    ):
        word.adopt(following, "attr")
        (word if second.is_finite else following).adopt(second, "conj")


def mend_stray_negation(word: Word) -> None:
    """Put "not" where the rules look for it."""
    head = word.head
    if head and word.lower == "no" and head.tag == "JJR" and head.dep == "acomp":  # "no taller than"
        word.lemma = "not"
    if head is None or word.lemma not in ("not", "never"):
        return
    word.dep = "neg"
    if (head.head and head.lower in ("all", "every") and head.dep in ("det", "predet", "nummod")) or (
        head.head and head.dep in ("aux", "auxpass")
    ):
        head.head.adopt(word, "neg")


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
