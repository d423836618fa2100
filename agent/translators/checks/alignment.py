"""The same thing under one name."""

import re
from dataclasses import replace

from ...english.lexicon import word_class
from ...english.words import lemma, signs, words
from ...logic.glosses import name_words
from ...logic.translation import Symbol, Translation, uses
from ...logic.walk import rename_symbols


def merge_synonymous_symbols(translation: Translation) -> Translation:
    """Give one name to symbols whose glosses (or, lacking one, names) differ only in inflection."""
    first_named: dict[object, str] = {}
    names: dict[str, str] = {}
    for name, use in uses(translation.formulas).items():
        symbol = translation.vocabulary.get(name)
        phrase = re.sub(r"\{(\d+)\}", r"slot\1", symbol.gloss) if symbol else " ".join(name_words(name))
        meaning = "".join(
            _base(word, glossed=bool(symbol)) for word in words(phrase) if word not in word_class("idle_in_a_name")
        )
        # A lone letter tells things apart, even if it is "a".
        letters = (*re.findall(r"\b[A-Z]\b", phrase), *signs(phrase if symbol else name))
        names[name] = first_named.setdefault((type(use), len(use.args), meaning or name, letters), name)

    vocabulary = dict(translation.vocabulary)
    for name, kept in names.items():
        if name != kept and name in vocabulary:
            vocabulary[kept] = Symbol(vocabulary[kept].gloss, vocabulary[kept].words + vocabulary[name].words)
    formulas = tuple(rename_symbols(formula, names) for formula in translation.formulas)
    return replace(translation, formulas=formulas, vocabulary=vocabulary)


def _base(word: str, *, glossed: bool) -> str:
    """Only number is levelled where a difference of tense, voice or degree may be meant."""
    if word.endswith("s") and word not in ("was", "has") and not word.endswith(("ss", "us")):
        return lemma(word)
    return word if glossed or word != "has" else "have"
