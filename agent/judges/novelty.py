"""Whether a conclusion brings in an idea that no premise has. If so, it fails on any reading of the sentences."""

from ..english.kinship import Kinship, kinship
from ..english.lexicon import word_class
from ..english.wordnet import PartOfSpeech
from ..english.words import is_content, lemma, stem, words
from ..logic.formula import Atom, Formula, Implies, Truth
from ..logic.translation import Translation, gloss_phrase
from ..logic.walk import replace, signed_atoms
from ..solver import instances, satisfiable
from .encoders import entailment
from .verification import PLAUSIBLE

_PAST_REWORDING = 5  # new words
_MAX_PREMISE_LENGTH = 1200  # that NLI is shown


def new_idea(translation: Translation, least_words: int = 1) -> str | None:
    """A word that the conclusion cannot do without, and that is no rewording of anything in the premises."""
    argument = translation.argument
    given = _content(" ".join(argument.premises))
    stems = set(map(stem, given))
    fresh = [word for word in _content(argument.conclusion) if stem(word) not in stems and not word.isdigit()]
    if len(fresh) < least_words:
        return None
    new = {stem(word): word for word in fresh if not any(_are_kindred(word, each) for each in given)}
    bearers = {
        atom: (holds, new[min(found)])
        for atom, holds in signed_atoms(translation.conclusion)
        if isinstance(atom, Atom) and (found := new.keys() & map(stem, words(gloss_phrase(translation.gloss(atom)))))
    }
    if (
        len(new) < least_words
        or not bearers
        or _could_hold(replace(translation.conclusion, {a: Truth(not holds) for a, (holds, _) in bearers.items()}))
    ):
        return None
    is_reworded = (
        len(new) < _PAST_REWORDING
        and entailment([(" ".join(argument.premises)[-_MAX_PREMISE_LENGTH:], argument.conclusion)])[0] > PLAUSIBLE
    )
    return None if is_reworded else list(bearers.values())[-1][1]


def _are_kindred(one: str, other: str) -> bool:
    parts: tuple[PartOfSpeech, ...] = ("n", "v", "a")
    return any(kinship(lemma(one), lemma(other), part) is not Kinship.NONE for part in parts)


def _content(text: str) -> list[str]:
    idle = word_class("filler") | word_class("qualifying") | word_class("logical")
    return list(dict.fromkeys(word for word in words(text) if is_content(word) and word not in idle))


def _could_hold(rest: Formula) -> bool:
    """Is something left of "A or B" or "no big dog" without the new words? An empty rule does not count."""
    examples = [rest.left] if isinstance(rest, Implies) else instances((rest,))
    return satisfiable([rest, *examples]) is not False
