"""DSPy's three optimizers, set up for the pipeline."""

import io
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, Literal

import dspy

from ..data.rows import Row
from .metric import RIGHT, metric, metric_with_feedback
from .splits import Splits
from .trainee import Trainee

Optimizer = Literal["bootstrap", "mipro", "gepa"]
_MINIBATCH = 3


@dataclass(frozen=True)
class Search:
    optimizer: Optimizer
    candidates: int  # seeded demo sets, and then the optimizer's own
    demos: int  # for each step
    seed: int
    workers: int

    def runs(self, splits: Splits) -> int:
        """About how many arguments it checks at most."""
        train, validation = len(demo_rows(splits)), len(splits.validation)
        own = {
            "bootstrap": train + validation,
            "mipro": self.candidates * (train + 2 * validation),
            "gepa": self.candidates * (validation + 4 * _MINIBATCH),
        }
        return (1 + self.candidates) * validation + own[self.optimizer]

    def can_learn_from(self, splits: Splits) -> bool:
        return bool(splits.train if self.optimizer == "gepa" else demo_rows(splits))

    def compile(self, student: Trainee, teacher: Trainee | None, adviser: dspy.BaseLM, splits: Splits) -> Trainee:
        """`adviser` proposes instructions. DSPy's own progress output is dropped."""
        quiet = io.StringIO()
        with (
            redirect_stdout(quiet),
            redirect_stderr(quiet),
            dspy.context(disable_history=True, adapter=dspy.JSONAdapter()),
        ):
            compiled: Trainee = getattr(self, f"_{self.optimizer}")(student, teacher, adviser, splits)
        return compiled

    def _bootstrap(self, student: Trainee, teacher: Trainee | None, _: dspy.BaseLM, splits: Splits) -> Any:
        optimizer = dspy.BootstrapFewShot(
            metric, metric_threshold=RIGHT, max_bootstrapped_demos=max(1, self.demos // 2), max_labeled_demos=0
        )
        return optimizer.compile(student, teacher=teacher, trainset=_examples(demo_rows(splits)))

    def _mipro(self, student: Trainee, teacher: Trainee | None, adviser: dspy.BaseLM, splits: Splits) -> Any:
        optimizer = dspy.MIPROv2(
            metric,
            prompt_model=adviser,
            task_model=adviser,  # unused, since the pipeline has its own
            auto=None,
            num_candidates=self.candidates + 1,
            max_bootstrapped_demos=max(1, self.demos // 2),
            max_labeled_demos=0,
            metric_threshold=RIGHT,
            num_threads=self.workers,
            seed=self.seed,
            track_stats=False,
        )
        return optimizer.compile(
            student,
            teacher=teacher,
            trainset=_examples(demo_rows(splits)),
            valset=_examples(splits.validation),
            num_trials=2 * self.candidates,
            minibatch=False,
            program_aware_proposer=False,
            data_aware_proposer=False,
        )

    def _gepa(self, student: Trainee, _: Trainee | None, adviser: dspy.BaseLM, splits: Splits) -> Any:
        validation = len(splits.validation)
        optimizer = dspy.GEPA(
            metric_with_feedback({name: each.step for name, each in student.named_predictors()}),
            max_metric_calls=validation + self.candidates * (validation + 4 * _MINIBATCH),
            reflection_lm=adviser,
            reflection_minibatch_size=_MINIBATCH,
            component_selector="all",
            num_threads=self.workers,
            seed=self.seed,
        )
        return optimizer.compile(student, trainset=_examples(splits.train), valset=_examples(splits.validation))


def demo_rows(splits: Splits) -> list[Row]:
    """A program holds its demos, so they never come from the public sets, which only score."""
    return [row for row in splits.train if row.source in ("starter", "own")]


def _examples(rows: Sequence[Row]) -> list[Any]:
    return [dspy.Example(row=row, **row.argument).with_inputs(*row.argument) for row in rows]
