"""`agent finetune`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ..errors import InputError
from . import flags
from .terminal import out, plain, progress_bar


def finetune(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where to save the model.")],
    model: Annotated[
        str, Option("--model", "-m", metavar="ID", help="The hub model or folder to train: T5 or a decoder.")
    ] = "google-t5/t5-small",
    task: Annotated[
        Literal["translate", "label"], Option(help="To write formulas, or to label an argument as a baseline.")
    ] = "translate",
    given: Annotated[
        Literal["text", "draft", "both"], Option("--input", help="The sentence, the grammar's formula, or both.")
    ] = "both",
    rows: Annotated[str, Option(metavar="folio|SUITE|FILE", help="The labelled arguments to train on.")] = "folio",
    data: flags.Data = None,
    teacher: Annotated[
        str | None, Option(metavar="NAME", help="An LLM that helps to translate rows without formulas.")
    ] = None,
    teacher_api_base: flags.ApiBase = None,
    epochs: Annotated[float, Option(min=0.001, max=1000, help="Passes over the examples.")] = 6,
    batch: Annotated[int, Option(min=1, help="Examples in one step.")] = 8,
    rank: Annotated[int, Option(min=1, max=1024, help="LoRA's rank.")] = 32,
    learning_rate: Annotated[
        float | None, Option(min=1e-9, max=1, help="[default: 0.002, or 0.0004 for a decoder]")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, help="For the held-out rows and the training.")] = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Write into a folder that holds files.")] = False,
) -> None:
    """Fine-tune a translator with LoRA. After an interrupt, the same command resumes."""
    from ..translators.tuned.card import CARD_FILE, PROGRESS_FOLDER, Card, require_extra

    require_extra()
    is_unfinished = (output / PROGRESS_FOLDER).is_dir() and not (output / CARD_FILE).exists()
    if teacher and (task == "label" or rows.lower() == "folio"):
        raise InputError("--teacher translates rows that have no formulas, so it needs --rows and --task translate.")
    if output.is_file():
        raise InputError(f"{output} is a file. Name a folder.")
    if any(output.glob("*")) and not (is_unfinished or overwrite):
        raise InputError(f"{output} holds files. Choose another name, or add --overwrite.")

    from nl2fol.optimizers.finetuning.recipe import Recipe
    from nl2fol.optimizers.finetuning.tuning import VERIFIED_FILE, Job

    from ..models.connection import connect, default_workers

    job = Job(
        Card(base=str(Path(model).resolve()) if Path(model).is_dir() else model, task=task, input=given),
        Recipe(epochs, batch, rank, learning_rate, seed),
        output,
        connect(teacher, teacher_api_base) if teacher else None,
        default_workers(teacher) if teacher else 1,
    )
    with progress_bar() as advance:
        outcome = job.run(rows, data, advance)
    if outcome.exported:
        kept, total = outcome.exported
        out.print(plain(f"{kept}/{total} rows have confirmed formulas. They are in {output / VERIFIED_FILE}."))
        out.print("Where the formulas are the pipeline's, the scores show only how well the model agrees with it.")
    out.print(f"Trained on {outcome.trained_on:,} examples, and held out {outcome.held_out:,}.")
    for name, cell in outcome.cells.items():
        out.print(f"  {name:24}{cell}")
    use = f"agent run --translator {output}" if task == "translate" else f"agent eval folio --classifier {output}"
    out.print(plain(f"Use it with: {use}"))
