"""What a noun phrase's own words tell of how many it speaks of."""

from fractions import Fraction

from ...english.measures import Unit
from ...english.modifiers import has_topic
from ...english.quantities import Quantity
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
    # The "not" of "not many of them" hangs from the head, and is read as a denial of the whole.
    if kind is Quantifier.VAGUE and any(word.saying("not") for word in found):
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
    if found and found.quantity and found.quantity.unit != Unit():  # "a 2 kg box"
        return None
    if found and found.place < noun.place and (found.lower == "one" or found.lower not in QUANTIFIERS):
        is_small = is_number(found) and max(found.quantity.values if found.quantity else [1]) <= 12
        return found if is_plural(noun) or is_small else None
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


def is_number(word: Word) -> bool:
    return word.lower == "one" or bool(word.quantity and word.quantity.unit == Unit() and not word.quantity.relation)


def counted(word: Word) -> Count:
    text = text_of(word.subtree()).lower()
    quantity = word.quantity or Quantity(text, Fraction(1), Fraction(1))
    if not is_number(word) or any(not each.is_punctuation and each.lower != "some" for each in word.children):
        return Count(text, direction=Direction.NONE)
    if quantity.is_rough:
        is_more_or_less = text.split()[0] in ("about", "around")
        return Count(text, direction=Direction.UP if is_more_or_less else Direction.NONE, quantity=quantity)
    low, high = quantity.low, quantity.high if quantity.is_bounded else None
    direction = Direction.UP if high is None else Direction.DOWN if low is None else Direction.NONE
    if any(each.denominator > 1 or each < 0 for each in quantity.values):
        return Count(text, direction=direction, quantity=quantity)
    least = 0 if low is None else int(low) + quantity.is_strict
    most = None if high is None else int(high) - quantity.is_strict
    return Count(text, least, most, quantity.is_bounded, direction, quantity)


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
