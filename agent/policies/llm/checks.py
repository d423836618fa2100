"""What a model's formula must pass before it counts."""

from collections.abc import Iterator, Mapping, Sequence

import dspy

from ...logic.formula import Formula, Number
from ...logic.walk import nodes, symbols
from ...models.step import Step
from ..amounts import amounts, in_unit, named_unit
from ..rulebook import Rulebook

Pair = tuple[str, str]  # a passage, and its formulas read back
Audited = Mapping[Pair, str | None]  # how they differ, or None if they agree


def lost_amounts(text: str, formulas: Sequence[Formula], book: Rulebook) -> Iterator[str]:
    """Those of the text that no formula has, in any of their variables' units."""
    numbers = {node.value for each in formulas for node in nodes(each) if isinstance(node, Number)}
    units = [named_unit(book.by_name[name].unit) for each in formulas for name in symbols(each)]
    for quantity in (each.quantity for each in amounts(text) if each.quantity.text.lower() != "one"):
        converted = (in_unit(quantity, unit) for unit in units)
        if not any(numbers.intersection(each.values) for each in (quantity, *converted) if each):
            yield quantity.text


class ReadingAuditor(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("audit_readings")

    def forward(self, text: str, hints: Mapping[Pair, Sequence[str]], earlier: Audited) -> dspy.Prediction:
        """Gives `audited`: the `earlier` findings, which stand, and those on the other pairs among the keys of `hints`.

        A pair's hints are the amounts that its formulas seem to lack.
        """
        pairs = [each for each in hints if each not in earlier]
        if not pairs:
            return dspy.Prediction(audited=earlier)
        reply = self.predict(
            text=text,
            passages=[each for each, _ in pairs],
            readings=[each for _, each in pairs],
            hints=[f"Reading {at} may lack “{lost}”." for at, pair in enumerate(pairs, 1) for lost in hints[pair]],
        )
        found = {pairs[min(max(each.reading, 1), len(pairs)) - 1]: each.difference for each in reply.unfaithful}
        return dspy.Prediction(audited={**earlier, **dict.fromkeys(pairs), **found})
