"""What a noun phrase's own words tell of how many it speaks of."""

from ...english.lexicon import number
from ...english.modifiers import has_topic
from ...logic.frames import Direction
from ..meaning import Count, Quantifier
from ..syntax.tree import Word, text_of

_DEPS = ("det", "predet", "amod", "nummod", "quantmod", "advmod", "preconj")
_WORDS = {
    Quantifier.NO: "no none nobody nothing neither zero",
    Quantifier.EVERY: "all every each everyone everybody everything whoever whatever both",
    Quantifier.ANY: "any anyone anybody anything",
    Quantifier.FEW: "few fewer less",
    Quantifier.VAGUE: "most many several numerous various multiple much",
    Quantifier.SOME: "a an some someone somebody something certain one another",
    Quantifier.THE: "the this that these those",
}
QUANTIFIERS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# What a bound adds to the number to give the least and the most, where it sets them.
_BOUNDS = {
    **dict.fromkeys(["", "at least", "no less than", "no fewer than", "not less than"], (0, None)),
    **dict.fromkeys(["more than", "over"], (1, None)),
    **dict.fromkeys(["exactly", "only", "just", "precisely"], (0, 0)),
    **dict.fromkeys(["at most", "no more than", "not more than", "up to"], (None, 0)),
    **dict.fromkeys(["fewer than", "less than", "under"], (None, -1)),
}


def articles(noun: Word) -> list[Word]:
    def is_one(word: Word) -> bool:
        coordinates = word.lower in ("both", "neither") and noun.first("conj")
        is_letter = word.text == "A" and word.dep not in ("det", "predet")
        is_bounded = word.lower == "one" and word.children
        return word.lower in QUANTIFIERS and word.place < noun.place and not (coordinates or is_letter or is_bounded)

    return list(filter(is_one, noun.all(*_DEPS)))


def quantifier(noun: Word) -> Quantifier:
    found = articles(noun)
    own = [noun] if noun.lower in QUANTIFIERS and noun.lower not in ("a", "an") else []  # "All A are B"
    kinds = {QUANTIFIERS[word.lower] for word in (*found, *own)}
    if Quantifier.FEW in kinds and any(word.lower == "a" or word.saying("a") for word in (*found, *own)):
        return Quantifier.VAGUE
    if len(kinds) == 2 and found and QUANTIFIERS[found[0].lower] is Quantifier.THE:  # "the many problems"
        return Quantifier.THE
    if noun.lower in ("those", "that") and noun.first("relcl", "acl", "prep"):
        return Quantifier.EVERY
    kind = next((kind for kind in Quantifier if kind in kinds), None)
    if kind is Quantifier.VAGUE and any(word.saying("not") for word in (*found, *own)):
        return Quantifier.FEW
    if kind in (Quantifier.EVERY, Quantifier.ANY, Quantifier.NO) and hedges(noun):  # "almost all", "hardly any"
        is_scarce = kind is Quantifier.NO or any(each.is_a("seldom") or each.lower == "barely" for each in hedges(noun))
        return Quantifier.FEW if is_scarce else Quantifier.VAGUE
    return kind or (Quantifier.THE if noun.first("poss") else Quantifier.NUMBER if numeral(noun) else Quantifier.BARE)


def hedges(noun: Word) -> list[Word]:
    """The adverbs that weaken its quantifier."""
    found = [each for word in articles(noun) for each in word.children if each.dep != "neg" and each.tag != "DT"]
    if noun.lower in QUANTIFIERS or articles(noun):
        first = min(word.place for word in (noun, *articles(noun)))
        found += [each for each in noun.all("advmod", "quantmod") if each.place < first]
    is_idle = ("degree", "discourse")
    return [w for w in found if not (w.is_punctuation or w.lower in ("only", "literally") or any(map(w.is_a, is_idle)))]


def numeral(noun: Word) -> Word | None:
    """The number that counts a noun, unlike the one in "the 2008 games"."""
    found = noun.first("nummod")
    if found and found.place < noun.place and (found.lower == "one" or found.lower not in QUANTIFIERS):
        return found if is_plural(noun) or number(found.lower) else None
    return None


def count(noun: Word) -> Count | None:
    if word := numeral(noun):
        return counted(word)
    kind = quantifier(noun)
    is_measured = kind is Quantifier.SOME and bool(hedges(noun))  # "less than a week"
    if kind not in (Quantifier.VAGUE, Quantifier.FEW) and not is_measured:
        return None
    words = {each for word in (*hedges(noun), *articles(noun)) for each in word.subtree()}
    text = text_of([*words, *[noun] * (noun.lower in QUANTIFIERS)]).lower().removeprefix("at least ")
    return Count(
        text, direction=Direction.DOWN if kind is Quantifier.FEW else Direction.NONE if is_measured else Direction.UP
    )


def counted(word: Word) -> Count:
    bound = " ".join(each.lower for each in word.subtree() if each != word and each.tag != "CD")
    value = number(word.lower) if not any(each.tag == "CD" for each in word.children) else None
    text = text_of(word.subtree()).lower()
    if bound not in _BOUNDS:
        return Count(text, direction=Direction.UP if bound in ("about", "around", "some") else Direction.NONE)
    lower, upper = _BOUNDS[bound]
    direction = Direction.UP if upper is None else Direction.DOWN if lower is None else Direction.NONE
    if value is None:
        return Count(text, direction=direction)
    return Count(
        text, 0 if lower is None else value + lower, None if upper is None else value + upper, bool(bound), direction
    )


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
        return not noun.saying("of")
    is_quantified = any(QUANTIFIERS[word.lower] is not Quantifier.THE for word in articles(noun))
    return noun.tag.startswith("NNP") and not is_quantified and (noun.tag == "NNP" or bool(noun.saying("the")))


def is_pronoun(word: Word) -> bool:
    points = word.lower in ("this", "that", "these") and word.tag == "DT" and word.dep != "det"
    return word.tag in ("PRP", "PRP$") or (points and not word.first("relcl", "prep", "acl"))


def is_time(noun: Word) -> bool:
    return noun.entity in ("DATE", "TIME") or has_topic(noun.lemma, "time") or noun.is_a("time_adverb")
