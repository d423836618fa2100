"""A trained translator or classifier."""

from collections.abc import Sequence
from pathlib import Path

from ...runtime.memory import model_lock
from .ascii import spelling_grammar
from .card import LABELS, Card, Drafts, Task


class TunedModel:
    """The weights are loaded on first use."""

    def __init__(self, folder: Path, task: Task) -> None:
        self._folder, self.card = folder.resolve(), Card.load(folder, task)

    def answers(self, sentences: Sequence[str], drafts: Drafts) -> list[str]:
        """A spelled formula for each sentence, or one of the `LABELS` for them all."""
        from .network import trained_network

        with model_lock:
            network = trained_network(self._folder, self.card.base)
        return list(network.replies(self.card.prompts(sentences, drafts), reply_grammar(self.card.task)))


def reply_grammar(task: Task) -> str:
    return spelling_grammar() if task == "translate" else f"start: / ({'|'.join(LABELS.values())})/"
