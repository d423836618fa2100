"""The trained models' guess at whether a text is fallacious, and of what kind. It is no verdict."""

from dataclasses import dataclass, replace

import numpy as np

from ..judges.wording import Vector, chances, scores, weights
from ..result import Assessment
from .schemes import schemes

SOUND = "sound"
# Between these chances of a fallacy, the evidence is weak. To accuse a sound text is the worse mistake.
_FALLACIOUS, _REASONABLE = 0.62, 0.42
_MAY_BE_TEXTBOOK = 0.1
_CLEAR_LEAD = 2.0  # in the logarithm of the odds
_SCHEME_SCALE = 8  # from a scheme's score to the logarithm of its odds


@dataclass(frozen=True)
class Guess:
    chance: float  # that it is a fallacy
    types: dict[str, float]  # the chance of each, if it is one
    is_unrelated: bool = False  # The reasons seem to have no bearing on the conclusion.

    @property
    def assessment(self) -> Assessment | None:
        found = judgement(self.chance)
        return None if found == "reasonable" and self.is_unrelated else found

    def shortlist(self, odds: float) -> list[str]:
        """The likeliest type, and then those that are at most `odds` times less likely."""
        ranked = sorted(self.types, key=self.types.__getitem__, reverse=True)
        return [each for each in ranked if odds * self.types[each] >= self.types[ranked[0]]]

    def favouring(self, chosen: str, odds: float) -> "Guess":
        """After another model's word for a type."""
        raised = {each: chance * (odds if each == chosen else 1) for each, chance in self.types.items()}
        return replace(self, types={each: chance / sum(raised.values()) for each, chance in raised.items()})


def guess(text: str) -> Guess:
    """Each genre has its own model of what is fallacious, and counts as far as the text is of that genre."""
    genres = chances(scores("genre", text))
    chance = sum(
        share * fallacy_chance(scores(f"{genre}_fault", text), weights(f"{genre}_fault")[f"{genre}_fault_scale"])
        for genre, share in genres.items()
    )
    bearing = scores("bearing", text)
    return Guess(chance, _types(text, genres.get("textbook", 0)), bearing["unrelated"] > bearing["related"])


def _types(text: str, textbook: float) -> dict[str, float]:
    """LOGIC's types were drawn for textbook examples. Any other text gets the type of its likeliest scheme."""
    by_type, by_scheme = scores("type", text), scheme_scores(text)
    is_users = weights("type") is not weights("everyday_fault")  # The user has trained the types alone.
    if is_users or textbook >= _MAY_BE_TEXTBOOK:
        return chances(by_type)

    def best(kind: str) -> float:
        return max((score for name, score in by_scheme.items() if schemes()[name].type == kind), default=0)

    return chances({kind: _SCHEME_SCALE * best(kind) for kind in by_type})


def clear_sound_scheme(text: str) -> str | None:
    """The scheme of a reasonable text, if one stands out."""
    fit = scores("sound_scheme", text)
    best, second, *_ = sorted(fit, key=fit.__getitem__, reverse=True)
    return best if fit[best] - fit[second] >= _CLEAR_LEAD and schemes()[best].can_be_sound else None


def likeliest_scheme(text: str, fallacy_type: str) -> str:
    """Among those of the type."""
    fit = scheme_scores(text)
    of_the_type = [name for name, each in schemes().items() if each.type == fallacy_type]
    return max(of_the_type or fit, key=lambda name: (fit.get(name, -np.inf), name))


def scheme_scores(text: str, part: slice = slice(0, None)) -> dict[str, float]:
    return {name: score for name, score in scores("everyday_fault", text, part).items() if name != SOUND}


def rivals(found: dict[str, float]) -> tuple[float, float]:
    """A text is a fallacy of one kind, so the best kind is held against soundness, and not their sum."""
    return max(score for name, score in found.items() if name != SOUND), found[SOUND]


def fallacy_chance(found: dict[str, float], scale: Vector) -> float:
    return float(1 / (1 + np.exp(-scale @ np.array([*rivals(found), 1]))))


def judgement(chance: float) -> Assessment | None:
    return "fallacious" if chance >= _FALLACIOUS else "reasonable" if chance <= _REASONABLE else None
