"""English words: splitting, stemming, and the closed classes in `wordlists.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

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
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Sen|Gov|Rev|Gen|vs|e\.g|i\.e|No(?=\.$))\.$")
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
    return re.findall(r"\d+(?:[.,]\d+)*|[+#%$€£<>=*/]|(?<!\w)[-−](?=\d)|(?<=\w)[-−](?!\w)", text)


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))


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


def _unlabelled(label: re.Match[str]) -> str:
    return "\n\nConclusion:" if label[1] else "\n\n"


def split_sentences(text: str) -> list[str]:
    """Titles and initials stay with their names, while "Some A are B. All B are C." is two sentences."""
    sentences, start = [], 0
    if re.match(r"\s*\(?P1[.:)]", text):  # P1. … P2. … C. …
        text = re.sub(r"(?<![^\s])(?<!\w )\(?(?:P\d+|(C)\d?)[.:)]+(?=\s)", _unlabelled, text)
    for end in re.finditer(
        r"(?<=[.!?])[\"”’)]?\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* )|\n\s*\n|\n(?=\s*(?:[A-Z]|[-*•] |\d+[.)] ))", text
    ):
        before, after = text[max(start, end.start() - 40) : end.start()], text[end.end() : end.end() + 30]
        opens_anew = not is_content((words(after) or ["a"])[0])
        if _TITLE.search(before) or (_INITIAL.search(before) and not opens_anew) or re.fullmatch(r"\s*\d+\.", before):
            continue
        sentences.append(text[start : end.end()])
        start = end.end()
    cleaned = (_LIST_MARK.sub("", " ".join(sentence.split())) for sentence in [*sentences, text[start:]])
    return [sentence for sentence in cleaned if sentence]
