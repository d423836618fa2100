"""What a folder of `agent finetune` holds beside the weights, and what its model is asked."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel

from ...english.words import without_accents
from ...errors import InputError
from ...logic.formula import Formula
from ...runtime.formats import read_versioned, write_whole
from .ascii import spelled

FORMAT_VERSION = 1
CARD_FILE, PROGRESS_FOLDER = "nl2fol.json", "nl2fol-progress"
Task = Literal["translate", "label"]
Input = Literal["text", "draft", "both"]
Drafts = Callable[[], Sequence[Formula]]  # the grammar's formulas, made only if the model reads them
LABELS = {"valid": "true", "refuted": "false", "fallacy": "uncertain"}  # in the classifier's words


def require_extra() -> None:
    if not all(map(find_spec, ("peft", "accelerate", "llguidance"))):
        raise InputError('Fine-tuned models need an extra. Install it with: pip install "nl2fol-agent[finetune]"')


class Card(BaseModel):
    format: Literal["nl2fol-model"] = "nl2fol-model"
    version: int = FORMAT_VERSION
    base: str  # a hub ID or a folder
    task: Task
    input: Input
    training: dict[str, Any] = {}
    scores: dict[str, Any] = {}  # on held-out rows: `translation` or `accuracy`, as in a report

    @classmethod
    def load(cls, folder: Path, task: Task) -> Self:
        if not (folder / CARD_FILE).is_file():
            raise InputError(f"{folder} is not a folder in which agent finetune has finished.")
        card = read_versioned(folder / CARD_FILE, cls, "model", FORMAT_VERSION)
        if card.task != task:
            raise InputError(f"{folder} was trained with --task {card.task}, and this needs --task {task}.")
        require_extra()
        return card

    def save(self, folder: Path) -> None:
        write_whole(folder / CARD_FILE, self.model_dump_json(indent=1) + "\n")

    def prompts(self, sentences: Sequence[str], drafts: Drafts) -> list[str]:
        """One for each sentence or, to label, one for them all."""
        lines = [f"text: {without_accents(text)}" for text in sentences]
        if self.input != "text":
            drafted = [f"draft: {spelled(draft, text)}" for draft, text in zip(drafts(), sentences, strict=True)]
            lines = drafted if self.input == "draft" else list(map(" ".join, zip(lines, drafted, strict=True)))
        if self.task == "label":  # The conclusion comes first, so that it is never cut off.
            return [f"conclusion {lines[-1]} premises {' '.join(lines[:-1])}"]
        return lines
