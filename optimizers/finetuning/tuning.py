"""One run of `agent finetune`: gather examples, train, score on held-out rows, and save."""

import random
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from nl2fol.errors import InputError, ModelError
from nl2fol.logic.unicode import to_unicode
from nl2fol.models.connection import Connection
from nl2fol.models.ledger import Ledger
from nl2fol.runtime.formats import write_whole
from nl2fol.runtime.store import Store, digest
from nl2fol.translators.tuned.ascii import read_spelling
from nl2fol.translators.tuned.card import CARD_FILE, PROGRESS_FOLDER, Card
from nl2fol.translators.tuned.model import reply_grammar
from nl2fol.translators.tuned.network import Network, gpu_memory

from ..data.rows import Row
from ..data.suites import Files, Suite, load_suite
from ..evaluation.scores import Share, TranslationScores
from .examples import Example, examples
from .exporting import with_formulas
from .recipe import Recipe
from .training import train

VERIFIED_FILE = "verified.jsonl"
_HELD_OUT = 0.1
Advance = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Outcome:
    trained_on: int
    held_out: int
    cells: dict[str, str]  # the scores, as a person reads them
    exported: tuple[int, int] | None  # how many rows have formulas, of how many, if some came without


@dataclass(frozen=True)
class Job:
    card: Card
    recipe: Recipe
    folder: Path
    teacher: Connection | None
    workers: int

    @property
    def _progress(self) -> Path:
        return self.folder / PROGRESS_FOLDER

    def run(self, source: str, data: Path | None, advance: Advance) -> Outcome:
        suite, network = load_suite(source, Files(data, train=True)), Network(self.card.base)
        store, exported = Store(self._progress / "rows"), None
        if suite.name == "folio":
            rows, held_out = suite.rows, Files(data).folio()
        elif self.card.task == "translate" and not all(row.formulas for row in suite.rows):
            kept = self._export(suite, Path(source), store, advance)
            exported = (len(kept), len(suite.rows))
            rows, held_out = _split(kept, self.recipe.seed)
        else:
            rows, held_out = _split(suite.rows, self.recipe.seed)
        lessons = [each for each in examples(rows, self.card, store, advance) if each.reply]
        if not lessons:
            raise InputError("There is nothing to train on: no row has formulas, or a label that the solver confirms.")
        seen = set(lessons)
        tests = [each for each in examples(held_out, self.card, store, advance) if each not in seen]

        recipe = self.recipe.for_model(is_decoder=network.is_decoder)
        adapter = self._train(network, lessons, recipe, advance)
        scores, cells = self._scores(network, tests, advance) if tests else ({}, {})
        training = asdict(recipe) | {"rows": suite.name, "examples": len(lessons)}
        # An earlier model in the folder stays whole until now.
        (self.folder / CARD_FILE).unlink(missing_ok=True)
        for file in adapter.glob("adapter_*"):
            file.replace(self.folder / file.name)
        self.card.model_copy(update={"training": training, "scores": scores}).save(self.folder)
        store.delete()
        shutil.rmtree(self._progress)
        return Outcome(len(lessons), len(tests), cells, exported)

    def _export(self, suite: Suite, source: Path, store: Store, advance: Advance) -> list[Row]:
        target = self.folder / VERIFIED_FILE
        if source.resolve() == target.resolve():
            raise InputError(f"Some rows of {source} have no formulas, so it would be written anew. Move it first.")
        teacher = self.teacher and replace(self.teacher, ledger=Ledger(Store(self._progress / "calls")))
        rows = list(with_formulas(suite, teacher, store, self.workers, advance))
        write_whole(target, "".join(row.model_dump_json(exclude_defaults=True) + "\n" for row in rows))
        return rows

    def _train(self, network: Network, lessons: list[Example], recipe: Recipe, advance: Advance) -> Path:
        """The folder in which the adapter is saved. The network is left with the adapter merged in."""
        work = self._progress / digest(self.card, recipe, lessons)[:16]
        try:
            with gpu_memory():
                work.mkdir(exist_ok=True)
                train(network, lessons, recipe, work, advance)
            network.model.peft_config["default"].base_model_name_or_path = self.card.base
            network.model.save_pretrained(work, save_embedding_layers=False)
        except (OSError, RuntimeError, SafetensorError) as error:  # Each library reports a full disk in its own way.
            detail = str(error).partition("\n")[0]
            raise ModelError(
                f"Training stopped: {detail}. If the disk is full, free some space and run it again."
            ) from error
        network.model = network.model.merge_and_unload()
        return work

    def _scores(
        self, network: Network, tests: list[Example], advance: Advance
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """As they are stored, and as a person reads them."""
        tests, pairs = sorted(tests, key=lambda each: len(each.prompt)), list[tuple[str, str]]()
        replies = network.replies([each.prompt for each in tests], reply_grammar(self.card.task))
        for test, reply in zip(tests, replies, strict=True):
            pairs.append((reply, test.gold))
            advance("Scoring", len(pairs), len(tests))
        if self.card.task == "label":
            accuracy = Share.among([reply == gold for reply, gold in pairs])
            return {"accuracy": accuracy.model_dump()}, {"Accuracy": accuracy.percent}
        scores = TranslationScores.of([(_formula(reply), gold) for reply, gold in pairs])
        return {"translation": scores.model_dump()}, scores.cells


def _formula(reply: str) -> str:
    with suppress(InputError):
        return to_unicode(read_spelling(reply))
    return ""


def _split(rows: list[Row], seed: int) -> tuple[list[Row], list[Row]]:
    """A tenth of the groups is held out."""
    groups = sorted({row.group or row.wording for row in rows})
    held = set(random.Random(seed).sample(groups, round(_HELD_OUT * len(groups))))
    return [r for r in rows if (r.group or r.wording) not in held], [r for r in rows if (r.group or r.wording) in held]
