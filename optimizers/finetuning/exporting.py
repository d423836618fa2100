"""Formulas for labelled rows that have none: the pipeline's, where the solver confirms the label."""

from collections.abc import Callable, Iterator

from nl2fol.models.connection import Connection
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.runtime.concurrency import in_order
from nl2fol.runtime.store import Store

from ..compiling.metric import infidelities
from ..data.rows import Row, outcome
from ..data.suites import Suite
from ..evaluation.scorecard import judged
from ..evaluation.systems import System


def with_formulas(
    suite: Suite, teacher: Connection | None, store: Store, workers: int, advance: Callable[[str, int, int], None]
) -> Iterator[Row]:
    """A row is left out if the verdict is not its label, or the formulas depart from its words."""
    pipeline = Pipeline(teacher, llm="auto" if teacher else "never", explain=False)
    system = System(teacher.lm.model if teacher else "grammar", lambda row: pipeline(**row.argument).result)

    def translated(row: Row) -> Row | None:
        if row.formulas:
            return row
        result = judged(system, store, row)
        if (
            outcome(result, three_way=suite.three_way) != row.label
            or not result.conclusion
            or any(infidelities(row, result))
        ):
            return None
        statements = [*result.premises, result.conclusion]
        *premises, conclusion = (each.text for each in statements)
        formulas = [each.formula for each in statements]
        return row.model_copy(
            update={"text": None, "premises": premises, "conclusion": conclusion, "formulas": formulas}
        )

    for done, row in enumerate(in_order(translated, suite.rows, workers), 1):
        advance("Translating the rows", done, len(suite.rows))
        if row:
            yield row
