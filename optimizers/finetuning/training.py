"""LoRA on transformers' Trainer."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import peft
import torch
import transformers

from nl2fol.translators.tuned.network import Network, has_bfloat16

from .examples import Example
from .recipe import Recipe

_CHECKPOINT_STEPS = 50
_SAVED = "saved"  # marks a checkpoint that was written in full


class _Watcher(transformers.TrainerCallback):
    def __init__(self, advance: Callable[[str, int, int], None]) -> None:
        self._advance = advance

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        losses = [entry["loss"] for entry in state.log_history if "loss" in entry]
        self._advance(f"Training, loss {losses[-1]:.2f}" if losses else "Training", state.global_step, state.max_steps)

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        (Path(args.output_dir) / f"checkpoint-{state.global_step}" / _SAVED).touch()


def train(
    network: Network,
    examples: Sequence[Example],
    recipe: Recipe,
    checkpoints: Path,
    advance: Callable[[str, int, int], None],
) -> None:
    """Gives the network a trained adapter. It goes on from the last whole checkpoint, if there is one."""
    transformers.set_seed(recipe.seed)
    adapter = peft.LoraConfig(
        task_type="CAUSAL_LM" if network.is_decoder else "SEQ_2_SEQ_LM",
        r=recipe.rank,
        lora_alpha=recipe.rank,
        target_modules="all-linear",
        fan_in_fan_out=any(isinstance(each, transformers.Conv1D) for each in network.model.modules()),
    )
    network.model = peft.get_peft_model(network.model, adapter)
    _without_dropout(network.model)
    arguments = transformers.TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=recipe.epochs,
        per_device_train_batch_size=recipe.batch,
        learning_rate=recipe.learning_rate or 0,
        warmup_steps=0.05,
        train_sampling_strategy="group_by_length",
        seed=recipe.seed,
        bf16=has_bfloat16(),
        dataloader_pin_memory=torch.cuda.is_available(),
        logging_steps=10,
        save_steps=_CHECKPOINT_STEPS,
        save_total_limit=2,
        disable_tqdm=True,
        report_to="none",
    )
    tokens: Any = [network.example(each.prompt, each.reply) for each in examples if each.reply]
    trainer = transformers.Trainer(
        network.model,
        arguments,
        transformers.DataCollatorForSeq2Seq(network.tokenizer),
        tokens,
        callbacks=[_Watcher(advance)],
    )
    trainer.remove_callback(transformers.PrinterCallback)
    trainer.train(resume_from_checkpoint=_last_whole(checkpoints))


def _last_whole(checkpoints: Path) -> str | None:
    for folder in checkpoints.glob("checkpoint-*"):
        if not (folder / _SAVED).exists():
            shutil.rmtree(folder)
    last: str | None = transformers.trainer_utils.get_last_checkpoint(checkpoints)
    return last


def _without_dropout(model: torch.nn.Module) -> None:
    """On a CPU, drawing its masks takes much of a step's time."""
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0
        elif isinstance(getattr(module, "dropout", None), float):
            module.dropout = 0.0  # type: ignore[assignment]
