"""What can be told of a noun phrase from its own words."""

from enum import Enum, auto

from .lexicon import number
from .tree import Word

ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj", "dative", "poss")
_DETERMINER_DEPS = ("det", "predet", "amod", "nummod", "quantmod", "advmod", "preconj")


class Determiner(Enum):
    EVERY = auto()
    ANY = auto()
    SOME = auto()
    NO = auto()
    THE = auto()
    VAGUE = auto()  # most, many, several
    FEW = auto()
    NUMBER = auto()
    BARE = auto()


_DETERMINERS = {
    Determiner.NO: "no none nobody nothing neither",
    Determiner.EVERY: "all every each everyone everybody everything whoever whatever both",
    Determiner.ANY: "any anyone anybody anything",
    Determiner.FEW: "few fewer less",
    Determiner.VAGUE: "most many several numerous various multiple much",
    Determiner.SOME: "a an some someone somebody something certain one another",
    Determiner.THE: "the this that these those",
}
_KIND_OF = {word: kind for kind, words in _DETERMINERS.items() for word in words.split()}


def _is_quantifier_word(noun: Word) -> bool:
    return noun.lower in _KIND_OF and noun.lower not in ("a", "an")  # "All A are B"


def determiners(noun: Word) -> list[Word]:
    def is_one(word: Word) -> bool:
        coordinates = word.lower in ("both", "neither") and noun.first("conj")
        is_letter = word.text == "A" and word.dep not in ("det", "predet")
        return word.lower in _KIND_OF and word.place < noun.place and not coordinates and not is_letter

    return list(filter(is_one, noun.all(*_DETERMINER_DEPS)))


def determiner(noun: Word) -> Determiner:
    found = determiners(noun)
    kinds = {_KIND_OF[word.lower] for word in found} | ({_KIND_OF[noun.lower]} if _is_quantifier_word(noun) else set())
    if Determiner.FEW in kinds and any(word.lower == "a" or word.saying("a") for word in found):
        return Determiner.VAGUE
    if Determiner.THE in kinds and len(kinds) == 2 and found[0].lower in ("the", "this", "that", "these", "those"):
        return Determiner.THE  # "the many problems", "the one witness"
    if noun.lower in ("those", "that") and noun.first("relcl", "acl", "prep"):
        return Determiner.EVERY
    for kind in _DETERMINERS:
        if kind in kinds:
            return kind
    if noun.first("poss"):
        return Determiner.THE
    if numeral(noun):
        return Determiner.NUMBER
    # "all cats and dogs", "my hat and coat"
    if noun.dep == "conj" and noun.head and noun.head.is_noun and noun.tag == noun.head.tag and not is_name(noun):
        return determiner(noun.head)
    return Determiner.BARE


def has_hedged_quantifier(noun: Word) -> bool:
    """As in "hardly any" and "almost everyone", which state no rule."""
    adverbs = [adverb for word in (noun, *determiners(noun)) for adverb in word.children if adverb.tag == "RB"]
    is_hedged = any(adverb.is_a("hedging") and adverb.place < noun.place for adverb in adverbs)
    return is_hedged and determiner(noun) in (Determiner.EVERY, Determiner.ANY, Determiner.NO)


def numeral(noun: Word) -> Word | None:
    """The number that counts a noun, unlike the one in "the 2008 games"."""
    found = noun.first("nummod")
    if found and found.place < noun.place and found.lower not in _KIND_OF.keys() - {"one"}:
        return found if is_plural(noun) or number(found.lower) else None
    return None


def is_plural(noun: Word) -> bool:
    return noun.tag in ("NNS", "NNPS") or noun.lower in (
        "people",
        "they",
        "them",
        "their",
        "these",
        "those",
        "themselves",
    )


def is_name(noun: Word) -> bool:
    if noun.tag == "CD" and noun.lower != "one":
        return True
    quantified = any(_KIND_OF[word.lower] is not Determiner.THE for word in determiners(noun))
    return noun.tag.startswith("NNP") and not quantified and (noun.tag == "NNP" or bool(noun.saying("the")))


def is_pronoun(word: Word) -> bool:
    return word.tag in ("PRP", "PRP$") or (
        word.lower in ("this", "that", "these") and word.dep in ARGUMENTS and word.tag == "DT"
    )


def is_dummy(noun: Word) -> bool:
    """A noun with no content of its own."""
    return noun.is_a("thing") or _is_quantifier_word(noun) or noun.tag in ("WP", "WDT")


def role(noun: Word) -> str:
    """Its dependency label, or that of the first noun of its coordination."""
    while noun.dep == "conj" and noun.head:
        noun = noun.head
    return noun.dep


def governor(noun: Word) -> Word | None:
    """The verb, preposition or noun that it depends on."""
    while noun.dep == "conj" and noun.head:
        noun = noun.head
    return noun.head


def modifiers(noun: Word) -> frozenset[str]:
    """The content words that narrow a noun down."""
    skipped = {*determiners(noun), *noun.all("conj", "cc", "preconj", "appos", "case", "neg", "denied")}
    below = (word for child in noun.children if child not in skipped for word in child.subtree())
    return frozenset(
        word.lemma for word in below if not word.is_punctuation and word.dep not in ("det", "case", "aux", "auxpass")
    )


def after_there(noun: Word) -> bool:
    verb = governor(noun)
    return bool(verb and verb.first("expl"))
