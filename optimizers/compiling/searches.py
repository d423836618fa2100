"""The search for one module's prompts: demos from its labels, and then one of DSPy's three optimizers."""

import io
import random
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, Literal

import dspy

from nl2fol.models.connection import Connection
from nl2fol.models.program import Prompts, StepPrompt

from .task import Seeds, Task
from .trainee import Scoreboard, Trainee

Optimizer = Literal["bootstrap", "mipro", "gepa"]
_MINIBATCH = 3


@dataclass(frozen=True)
class Search:
    optimizer: Optimizer
    candidates: int  # seeded demo sets, and then the optimizer's own
    demos: int  # for each step
    seed: int
    workers: int

    def runs(self, task: Task[Any]) -> int:
        """About how many rows it tries at most."""
        validation, drawn = len(task.splits.validation), min(len(task.splits.train), 3 * self._bootstrapped)
        own = {
            "bootstrap": drawn + validation,
            "mipro": self.candidates * (drawn + 2 * validation),
            "gepa": self.candidates * (validation + 4 * _MINIBATCH),
        }
        return (1 + self.candidates) * validation + own[self.optimizer]

    def run(self, first: Trainee, teacher: Connection | None, adviser: dspy.BaseLM, board: Scoreboard) -> None:
        """Every candidate's grades land on the board. `adviser` proposes instructions."""
        task, rng = first.task, random.Random(self.seed)
        for number in range(self.candidates):
            # Where a step has demos, one candidate adds to them and the next replaces them.
            if seeds := task.seeds(self.demos, rng):
                self._race(first.with_prompts(_seeded(first.prompts, seeds, keeps=number % 2 == 0)), board)
        student = first.with_prompts(board.winner() or first.prompts)
        train = [row for row in task.splits.train if self.optimizer == "gepa" or task.may_be_a_demo(row)]
        if not train:
            return
        quiet = io.StringIO()  # for DSPy's own progress output
        with (
            redirect_stdout(quiet),
            redirect_stderr(quiet),
            dspy.context(disable_history=True, adapter=dspy.JSONAdapter()),
        ):
            taught_by = teacher and Trainee(task, teacher, student.prompts)
            optimize = getattr(self, f"_{self.optimizer}")
            compiled = optimize(student, taught_by, adviser, _examples(train), _examples(board.rows))
        self._race(compiled, board)

    def _race(self, candidate: Trainee, board: Scoreboard) -> None:
        """One that is behind after half the rows does not get the rest."""
        half = (len(board.rows) + 1) // 2
        candidate.grades(board.rows[:half], self.workers)
        if not board.is_behind(candidate.prompts):
            candidate.grades(board.rows[half:], self.workers)

    @property
    def _bootstrapped(self) -> int:
        return max(1, self.demos // 2)

    def _bootstrap(self, student: Trainee, teacher: Trainee | None, _: dspy.BaseLM, train: Any, __: Any) -> Any:
        optimizer = dspy.BootstrapFewShot(
            _metric,
            metric_threshold=student.task.demo_score,
            max_bootstrapped_demos=self._bootstrapped,
            max_labeled_demos=0,
        )
        return optimizer.compile(student, teacher=teacher, trainset=train)

    def _mipro(
        self, student: Trainee, teacher: Trainee | None, adviser: dspy.BaseLM, train: Any, validation: Any
    ) -> Any:
        optimizer = dspy.MIPROv2(
            _metric,
            prompt_model=adviser,
            task_model=adviser,  # unused, since the trainee has its own
            auto=None,
            num_candidates=self.candidates + 1,
            max_bootstrapped_demos=self._bootstrapped,
            max_labeled_demos=0,
            metric_threshold=student.task.demo_score,
            num_threads=self.workers,
            seed=self.seed,
            track_stats=False,
        )
        return optimizer.compile(
            student,
            teacher=teacher,
            trainset=train,
            valset=validation,
            num_trials=2 * self.candidates,
            minibatch=False,
            program_aware_proposer=False,
            data_aware_proposer=False,
        )

    def _gepa(self, student: Trainee, _: Trainee | None, adviser: dspy.BaseLM, train: Any, validation: Any) -> Any:
        steps = {name: each.step for name, each in student.named_predictors()}

        def with_feedback(example: Any, prediction: Any, trace: Any = None, name: str = "", *_: object) -> Any:
            return dspy.Prediction(score=prediction.grade.score, feedback=prediction.grade.feedback(steps.get(name)))

        optimizer = dspy.GEPA(
            with_feedback,
            max_metric_calls=len(validation) + self.candidates * (len(validation) + 4 * _MINIBATCH),
            reflection_lm=adviser,
            reflection_minibatch_size=_MINIBATCH,
            component_selector="all",
            num_threads=self.workers,
            seed=self.seed,
        )
        return optimizer.compile(student, trainset=train, valset=validation)


def _metric(example: Any, prediction: Any, *_: object) -> float:
    return float(prediction.grade.score)


def _examples(rows: Sequence[Any]) -> list[Any]:
    return [dspy.Example(row=row).with_inputs("row") for row in rows]


def _seeded(prompts: Prompts, seeds: Seeds, *, keeps: bool) -> Prompts:
    return prompts | {
        step: StepPrompt(instructions=each.instructions, demos=[*(each.demos if keeps else ()), *seeds[step]])
        for step, each in prompts.items()
        if step in seeds
    }
