"""The words that tell one fact or outcome from another, and when one word shows another."""

import re
import tomllib
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..english.kinship import Kinship, is_plainly_a_kind, kinship
from ..english.wordnet import Pointer, senses
from ..english.words import is_content, is_english_word, lemma, stem, words

_ENDS_A_DENIAL = frozenset([",", ";", ":", "but", "because", "so", "although", "though", "however"])
_OPENS_A_CLAUSE = frozenset(
    [
        "i",
        "you",
        "it",
        "he",
        "she",
        "they",
        "we",
        "my",
        "your",
        "its",
        "there",
        "the",
        "have",
        "has",
        "had",
        "is",
        "are",
        "was",
        "were",
        "am",
    ]
)
_SET_PHRASES = (
    (r"\b(?:other than|rather than|instead of|no longer|yet to|nothing to do with)\b", "not"),
    (r"\bnon-?(?=[a-z]{4})", "un-"),
    (r"\b(?:nothing but|not only|no (?:more|less|fewer|later|earlier|longer) than|of charge|of course)\b", ""),
    (r"\bpick(?:ed|s|ing)?(?: \w+)?[ -]up\b", "collect"),
    (r"\b(?:ha(?:ve|s|d) passed(?= since)|e\.g\.)", ""),
    (r"\b(full|part)[ -]time\b", r"\1time"),
    (r"\boff[ -]peak\b", "un-peak"),
    (r"\bcheck[ -]out\b", "checkout"),
)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))


@cache
def members(name: str) -> frozenset[str]:
    entries = _table()["classes"][name].split()
    return frozenset(word for each in entries for word in (members(each[1:]) if each[0] == "+" else [each]))


def is_one_of(word: str, *classes: str) -> bool:
    return any(word in members(name) or lemma(word) in members(name) for name in classes)


def phrase(name: str) -> str:
    return f"(?:{''.join(_table()['patterns'][name].splitlines())})"


def opposite(word: str) -> str | None:
    """“Allowed” for “banned”, and “refundable” for “non-refundable”."""
    table: dict[str, str] = _table()["opposites"]
    return table.get(word) or table.get(lemma(word)) or _without_prefix(word)


def _without_prefix(word: str) -> str | None:
    found = re.fullmatch(r"(?:un|non)-(\w+)|(?:un|non)((?!der|ite|iq)\w+(?:ed|able|aid|orn|en))", word)
    return found[1] or found[2] if found and (found[1] or is_english_word(found[2])) else None


@cache
def _representatives() -> dict[str, str]:
    return {stem(word): group.split()[0] for group in _table()["same"]["groups"] for word in group.split()}


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """One form for "deliver", "delivered" and "delivery"."""
    return _representatives().get(stem(word)) or stem(word).replace("iz", "is").removesuffix("is")


class Term(NamedTuple):
    word: str
    is_denied: bool = False  # by a word before it
    is_negative: bool = False  # by its own prefix

    @property
    def root(self) -> str:
        return root(self.word)

    @property
    def spelling(self) -> str:
        return f"{'un' * self.is_negative}{self.word}"

    @property
    def holds(self) -> bool:
        return self.is_denied == self.is_negative


def terms(text: str) -> list[Term]:
    """The telling words. A denial reaches to the end of its clause."""
    text = text.lower()
    for pattern, plain in _SET_PHRASES:
        text = re.sub(pattern, plain, text)
    found: list[Term] = []
    tokens, is_denied = words(text.replace("un-", "unxx"), commas=True), False
    for before, token, following in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token in members("denials"):
            is_denied = True
        elif token in _ENDS_A_DENIAL or (token == "and" and following in _OPENS_A_CLAUSE):
            is_denied = False
        elif token in ("my", "your", "the", "our") and found and found[-1].is_denied and before not in ("or", "nor"):
            is_denied = False  # Who did not use the ticket still has one.
        elif is_content(token) and not token[0].isdigit():
            base = _without_prefix(token.replace("unxx", "un-"))
            found.append(Term(base or token, is_denied, bool(base)))
    return found


def telling(text: str, subjects: Collection[str] = ()) -> list[Term]:
    """Without the words that any case of the policy could have, unless nothing else is left."""
    found = [each for each in terms(text) if not is_one_of(each.word, "idle", "parties", "things")]
    roots = set(map(root, subjects))
    return [each for each in found if each.root not in roots] or found


def roots(found: Iterable[Term]) -> frozenset[str]:
    return frozenset(each.root for each in found)


@lru_cache(maxsize=50_000)
def shows(said: str, wanted: str) -> bool:
    """Is what is `said` of the case enough for `wanted`? A mother is a parent."""
    if root(said) == root(wanted):
        return True
    said, wanted = lemma(said), lemma(wanted)
    kinds = (kind for key, each in _table()["shown_by"].items() if root(key) == root(wanted) for kind in each.split())
    if any(said == kind or is_plainly_a_kind(said, kind) for kind in kinds):
        return True
    return is_plainly_a_kind(said, wanted) or _are_derived(said, wanted) or _is_a_relative(said, wanted)


def _are_derived(one: str, other: str) -> bool:
    related = (each for part in "nva" for sense in senses(one, part)[:3] for each in sense.follow(Pointer.DERIVED))  # type: ignore[arg-type]
    return one[:4] == other[:4] and any(other in each.names for each in related)


def _is_a_relative(said: str, wanted: str) -> bool:
    return is_a_person(said) and is_a_person(wanted) and kinship(said, wanted, "n") is Kinship.NARROWER


def is_a_person(noun: str) -> bool:
    return is_one_of(noun, "parties") or any(each.topic == "person" for each in senses(lemma(noun), "n")[:1])


def is_concrete(noun: str) -> bool:
    return any(each.topic in ("artifact", "animal", "food") for each in senses(lemma(noun), "n")[:1])


def is_shown(wanted: Term, said: Iterable[Term]) -> bool:
    return any(shows(each.word, wanted.word) for each in said)


def in_second_person(text: str) -> str:
    """The customer's "I" is the policy's and the answer's "you", and the customer's "you" is its "we"."""
    turned = {"i am": "you are", "i'm": "you're", "i was": "you were", "i": "you", "me": "you", "my": "your"}
    turned |= {"mine": "yours", "myself": "yourself", "we": "you", "our": "your", "you": "us", "your": "our"}
    return re.sub(rf"(?i)\b(?:{'|'.join(turned)})\b", lambda found: turned[found[0].lower()], text.replace("’", "'"))
