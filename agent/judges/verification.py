"""NLI's word on whether links hold, with a guard against each of its known faults."""

from collections.abc import Sequence

from ..logic.formula import Not
from ..logic.translation import Translation
from .encoders import entailment
from .link import Link
from .narrator import atom_of

_SURE, _SURE_OF_A_TURN = 0.9, 0.8  # The grammar asks only about opposites and other orders of the roles.
PLAUSIBLE = 0.5


def verified(links: Sequence[Link], translation: Translation) -> list[Link]:
    scores = entailment([link.wording(translation) for link in links])
    least = _SURE_OF_A_TURN if translation.is_by_grammar else _SURE
    accepted = [link for link, score in zip(links, scores, strict=True) if score >= least]
    guards = (_believed_anyway, _cuts_both_ways)
    return [link for link in accepted if not any(guard(link, translation) for guard in guards)]


def _cuts_both_ways(link: Link, translation: Translation) -> bool:
    """In clumsy wording NLI can miss a "not", and then it accepts the opposite link too."""
    if not isinstance(link.consequences[0], Not) or len(link.consequences) != 1:
        return False
    return entailment([Link(link.conditions, (atom_of(link.consequences[0]),)).wording(translation)])[0] > PLAUSIBLE


def _believed_anyway(link: Link, translation: Translation) -> bool:
    """With no individual in common, NLI may agree only because it believes the consequence."""
    return not link.carried_over and entailment([("Something happened.", link.wording(translation)[1])])[0] > PLAUSIBLE
