"""A compile, as a person reads it: what it will take, and what it has won."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from rich.table import Table

from .terminal import notify, out, plain

if TYPE_CHECKING:
    from nl2fol.optimizers.compiling.comparison import Comparison, HeldOutScores, Outcome
    from nl2fol.optimizers.compiling.compilation import Job
    from nl2fol.optimizers.compiling.estimate import Estimate

_FLIPS_SHOWN = 6


def show_plan(job: "Job", estimate: "Estimate", baseline: str) -> None:
    from nl2fol.optimizers.compiling.splits import ENOUGH_TO_SELECT, ENOUGH_TO_TELL

    out.print(plain(f"{job.search.optimizer} for {job.student.lm.model}, from its {baseline} prompts."))
    table = Table("Rows", "Train", "Validation", "Held out", box=None, header_style="bold")
    for task in job.scored:
        parts = task.splits.train, task.splits.validation, task.splits.held_out
        table.add_row(task.name, *(str(len(part) or "") for part in parts))
    out.print(table)
    cost = "an unknown price" if estimate.cost is None else f"${estimate.cost:.2f}"
    time = f"{estimate.seconds / 60:.0f} min on two cores" if estimate.seconds else cost
    out.print(f"Estimate: {estimate.runs:,} checks of a row, {estimate.calls:,} calls, {time}.")
    if small := [task.name for task in job.tasks if task.splits.are_too_small]:
        notify(
            f"These splits are too small to tell a gain from chance: {', '.join(small)}. "
            f"That takes about {ENOUGH_TO_SELECT} rows for validation and {ENOUGH_TO_TELL} held out."
        )


def show_outcome(outcome: "Outcome", output: Path, baseline: str, command: str) -> None:
    if outcome.search_was_cut:
        out.print("The budget ended the search early. The best candidate until then was kept.")
    if outcome.failed_proposals:
        out.print(f"{outcome.failed_proposals} proposals for new instructions were empty or cut off.")
    out.print("The scores are before and after, with the paired difference and its 95% interval.")
    out.print("The metric is the score that the search maximises: it gives part marks, and punishes harm.")
    for scores in outcome.modules:
        _show_scores(scores)
        out.print(f"  {_finding(scores, baseline)}")
    if outcome.end_to_end:
        _show_scores(outcome.end_to_end)
    out.print()
    if outcome.is_a_gain:
        out.print(plain(f"That is a gain. To use it, give agent {command} the same model and --program {output}"))
    elif outcome.does_harm:
        out.print(plain(f"The whole does worse, so keep the {baseline} prompts. {output} is there to look at."))
    elif any(each.is_better for each in outcome.modules):
        out.print(plain(f"That is no proven gain. {output} holds the prompts that scored higher."))
    else:
        out.print(plain(f"Nothing beat the {baseline} prompts, so {output} holds those."))


def _finding(scores: "HeldOutScores", baseline: str) -> str:
    if scores.is_a_gain:
        return "A gain."
    if not scores.was_searched:
        return "No validation row reaches the LLM, so nothing was tried."
    said = f"No candidate beat the {baseline} prompts on the validation rows."
    if scores.changes:
        said = "Kept, though that may be chance." if scores.is_better else "Not kept."
    return said + " These rows are too few to tell any but a very large gain." * scores.are_too_few


def _show_scores(scores: "HeldOutScores") -> None:
    out.print(f"\n{scores.name}: {scores.metric.rows} held-out rows, {scores.reached} with an LLM call", style="bold")
    for change in scores.changes:
        says = f", and says: {change.instructions}" if change.instructions else "."
        out.print(plain(f"  The {change.step} step has {change.demos} new demos{says}"))
    for flip in sorted(scores.flips, key=lambda each: each.after != "valid")[:_FLIPS_SHOWN]:
        out.print(plain(f"  {flip.before} → {flip.after}, labelled {flip.label}: {textwrap.shorten(flip.text, 90)}"))
    if len(scores.flips) > _FLIPS_SHOWN:
        out.print(f"  {len(scores.flips) - _FLIPS_SHOWN} more rows flipped.")
    figures = {"Metric": scores.metric, "Accuracy": scores.accuracy}
    if len(scores.by_source) > 1:
        figures |= {f"  {each.rows} of {source}": each for source, each in scores.by_source.items()}
    for name, each in figures.items():
        out.print(f"  {name:20}{_compared(each)}")
    if scores.harm:
        out.print(f"  {scores.harm:20}{scores.harms[0]:5} → {scores.harms[1]:5}")


def _compared(figure: "Comparison") -> str:
    before, after, low, high = (100 * each for each in (figure.before, figure.after, *figure.interval))
    return f"{before:5.1f} → {after:5.1f}  {after - before:+.1f} ({low:+.1f} to {high:+.1f})"
