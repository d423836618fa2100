"""What a model's formula must pass before it counts."""

from collections.abc import Iterator, Sequence

import dspy

from ...logic.formula import Formula, Number
from ...logic.walk import nodes, symbols
from ...models.step import Step
from ..amounts import amounts, in_unit, named_unit
from ..rulebook import Rulebook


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

    def forward(self, text: str, pairs: Sequence[tuple[str, str]]) -> dspy.Prediction:
        """Gives `differences`, by the index of the pair of a passage and its reading."""
        if not pairs:
            return dspy.Prediction(differences={})
        reply = self.predict(text=text, passages=[each for each, _ in pairs], readings=[each for _, each in pairs])
        found = {each.reading - 1: each.difference for each in reply.unfaithful}
        return dspy.Prediction(differences={min(max(at, 0), len(pairs) - 1): said for at, said in found.items()})
