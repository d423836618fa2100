"""The charitable reading. It may keep an argument from being called a fallacy, and never proves one."""

from ..english.words import among
from ..logic.translation import Translation
from .encoders import entailment
from .link import Link
from .scenes import retelling
from .verification import CONFIDENCE

_MAX_PREMISES = 3


def likely_rewording(translation: Translation) -> Link | None:
    """A link by which the conclusion only retells a part of what the premises describe."""
    argument = translation.argument
    if argument.is_inferred:  # As for `scene_links`.
        return None
    told = " ".join(argument.premises)
    hedges = [set(among(each, "non_factive", "qualifying", "logical")) for each in (told, argument.conclusion)]
    if (
        not 0 < len(argument.premises) <= _MAX_PREMISES
        or hedges[0] != hedges[1]
        or not (link := retelling(translation))
    ):
        return None
    return link if entailment([(told, argument.conclusion)])[0] >= CONFIDENCE else None
