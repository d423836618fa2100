"""Whether a conclusion brings in an idea that no premise has. If so, it fails on any reading of the sentences."""

from ..english.lexicon import word_class
from ..english.words import is_content, stem, words
from ..logic.formula import Atom, Formula, Implies, Truth
from ..logic.translation import Translation, gloss_phrase
from ..logic.walk import replace, signed_atoms
from ..solver import instances, satisfiable
from .encoders import entailment, similarity
from .verification import PLAUSIBLE

_KINDRED = 0.6  # the cosine from which two words may stand for one idea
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
    nearest = similarity([*fresh, *given])[: len(fresh), len(fresh) :].max(axis=1, initial=0)
    new = {stem(word): word for word, cosine in zip(fresh, nearest, strict=True) if cosine < _KINDRED}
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


def _content(text: str) -> list[str]:
    idle = word_class("filler") | word_class("qualifying") | word_class("logical")
    return list(dict.fromkeys(word for word in words(text) if is_content(word) and word not in idle))


def _could_hold(rest: Formula) -> bool:
    """Is something left of "A or B" or "no big dog" without the new words? An empty rule does not count."""
    examples = [rest.left] if isinstance(rest, Implies) else instances((rest,))
    return satisfiable([rest, *examples]) is not False
