"""A bound that picks out a class: "Parcels over 5 kg go by van" does not say that anything weighs over 5 kg."""

from ..english.quantities import Quantity
from ..english.words import content_stems
from ..grammar.syntax.tree import Word


def thresholds_taken_for_facts(rule: Word, claim: Word) -> list[Quantity]:
    """The bounds on the rule's classes that are all that the claim says. Each is the root of a tree with quantities."""
    rest = (each for each in claim.subtree() if each.place > claim.place and not each.quantity)
    if rule.tag == "VBD" or any(content_stems(each.text) for each in rest):  # The past tells of what there was.
        return []
    classes = (each for each in rule.subtree() if each.tag == "NNS" or each.saying("any", "every", "each"))
    thresholds = [bound.values for noun in classes for bound in _bounds_after(noun)]
    return [each for each in _bounds_after(claim) if each.values in thresholds]


def _bounds_after(head: Word) -> list[Quantity]:
    later = (each.quantity for each in head.subtree() if each.place > head.place)
    return [each for each in later if each and each.is_bounded]
