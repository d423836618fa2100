"""Whether a text is English."""

import re
from functools import cache
from typing import Any

from ..english.words import is_content, is_english_word

_LEAST_LETTERS = 8
# Made-up words are at home in a syllogism, but its small words are English.
_ENOUGH_SMALL_WORDS, _ENOUGH_KNOWN_WORDS = 0.3, 0.8
_ODDS_AGAINST_ENGLISH = 10


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_foreign(text: str) -> bool:
    """Names, which are capitalised in mid-sentence, do not make a text foreign."""
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    if sum(map(len, words)) < _LEAST_LETTERS or sum(not is_content(w) for w in words) >= _ENOUGH_SMALL_WORDS * len(
        words
    ):
        return False
    plain = re.findall(r"\b[a-zß-ɏ]{2,}\b", text) if re.search("[a-z]", text) else []
    if sum(map(is_english_word, plain or words)) >= _ENOUGH_KNOWN_WORDS * len(plain or words):
        return False
    chances = dict(_identifier().rank(text.lower()))
    return bool(max(chances.values()) > _ODDS_AGAINST_ENGLISH * chances["en"])
