"""English words: splitting, stemming, and the closed classes in `wordlists.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

import simplemma
import snowballstemmer

_CONTRACTIONS = (
    (r"\b(?:can't|cannot)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"\bshan't\b", "shall not"),
    (r"n't\b", " not"),
    (r"'(?:s|re|ve|ll|d|m)\b", ""),
)
CONCLUDING = (
    r"\b(?:so|therefore|thus|hence|consequently|accordingly|ergo|as a (?:result|consequence)|it follows that"
    r"|(?:which|this|that) (?:must )?(?:means?|impl(?:y|ies)|shows?|proves?) that"
    r"|(?:from this,? )?(?:we|one) (?:can |may |must )?(?:conclude|infer|tell) that)"
)
SUPPORTING = r"\b(?:because|since|after all)"
EMOJI = r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b50][\ufe0f\u200d]*"
_TITLE = re.compile(r"\b(?:(?i:Mr|Mrs|Ms|Dr|Prof|Mt|vs|e\.g|i\.e|approx)|St|Sen|Gov|Rev|Gen)\.$")
_INITIAL = re.compile(r"(?:^|\b[A-Z][\w.]+ |\b[A-Z]\. ?)[A-Z]\.$|\b(?:Inc|Ltd|Co|Jr|etc|[ap]\.m)\.$")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]|(?:P|Premise ?|Step ?)\d*[:.)]) ")


@cache
def word_class(name: str) -> frozenset[str]:
    lists = tomllib.loads(files(__package__).joinpath("wordlists.toml").read_text("utf-8"))
    return frozenset(lists[name].split())


def without_accents(text: str) -> str:
    """The apostrophe is made plain too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).replace("’", "'")


def words(text: str, *, commas: bool = False) -> list[str]:
    """The lower-case words of a text, with "n't" spelled out and accents removed."""
    plain = without_accents(text).lower()
    for contraction, spelled_out in _CONTRACTIONS:
        plain = re.sub(contraction, spelled_out, plain)
    return re.findall(r"[^\W_]+|[,;:]" if commas else r"[^\W_]+", plain)


def signs(text: str) -> list[str]:
    """What `words` loses and may matter: C++ is not C#, -5 is not 5, and 1.5 is not 15."""
    found = re.findall(r"\d+(?:[.,]\d+)*|(?<!\w)[-–](?= ?[$€£]?\d)|(?<=\w)-(?!\w)|[^\w\s–-]", text.replace("−", "-"))
    return [each.replace("–", "-") for each in found if each[0].isdigit() or each in "#%*/-–" or _is_symbol(each)]


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("Sm", "Sc", "So")


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))


def is_english_word(word: str) -> bool:
    return simplemma.is_known(word, lang="en")


def third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z|[^o]o)$", verb) else "s")


def plural(noun: str) -> str:
    for singular, several in (("man", "men"), ("child", "children"), ("person", "people"), ("foot", "feet")):
        if noun.endswith(singular) and not noun.endswith("human"):
            return noun.removesuffix(singular) + several
    return third_person(noun)


def is_content(word: str) -> bool:
    return word[0].isalnum() and word not in word_class("function")


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if is_content(word)]


def among(text: str, *classes: str) -> list[str]:
    """The words of `text` that belong to one of the classes, in their dictionary form."""
    members = frozenset().union(*map(word_class, classes))
    return [word if word in members else lemma(word) for word in words(text) if members & {word, lemma(word)}]


def as_a_clause(sentence: str) -> str:
    """For use inside another sentence."""
    words = re.sub(r"(?i)^(?:and|but|yet|however|still|well|nevertheless),? ", "", sentence.rstrip(".!? "))
    first = re.split(r"\W", words)[0]
    return words[:1].lower() + words[1:] if first and first != "I" and not is_content(first.lower()) else words


def sentence_ends(text: str) -> Iterator[int]:
    """Titles and initials stay with their names, while "Some A are B. All B are C." is two sentences."""
    start = 0
    for end in re.finditer(
        r"(?<=[.!?])[\"”’)]?\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* )|\n\s*\n|\n(?=\s*(?:[A-Z]|[-*•] |\d+[.)] ))", text
    ):
        before, after = text[max(start, end.start() - 40) : end.start()], text[end.end() : end.end() + 30]
        opens_anew = not is_content((words(after) or ["a"])[0])
        is_number = re.fullmatch(r"\s*\d+\.", before) or (before.endswith("No.") and re.match(r"\d+(?![.)])", after))
        if not (is_number or _TITLE.search(before) or (_INITIAL.search(before) and not opens_anew)):
            yield (start := end.end())


def split_sentences(text: str) -> list[str]:
    """Of a plain text. `discourse.document` reads one as it was pasted."""
    cuts = pairwise([0, *sentence_ends(text), len(text)])
    cleaned = (_LIST_MARK.sub("", " ".join(text[start:end].split())) for start, end in cuts)
    return [sentence for sentence in cleaned if sentence]
