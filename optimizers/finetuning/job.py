"""One run of `agent finetune`: gather examples, train, score on held-out rows, and save."""

import random
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import torch

from nl2fol.concurrency import in_order
from nl2fol.errors import InputError, ModelError
from nl2fol.formats import write_whole
from nl2fol.lm.connection import Connection
from nl2fol.lm.ledger import Ledger
from nl2fol.logic.unicode import to_unicode
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.store import Store, digest
from nl2fol.tuned.card import Card
from nl2fol.tuned.model import reply_grammar
from nl2fol.tuned.network import Network
from nl2fol.tuned.spelling import read_spelling

from ..data.rows import Row
from ..data.suites import Files, load_suite
from ..evaluation.report import judged
from ..evaluation.scores import Share, TranslationScores
from ..evaluation.systems import System
from .examples import Example, examples, verified
from .recipe import Recipe
from .training import train

PROGRESS_FOLDER, VERIFIED_FILE = "progress", "verified.jsonl"
_HELD_OUT = 0.1
Advance = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Outcome:
    trained_on: int
    held_out: int
    cells: dict[str, str]  # the scores, as a person reads them
    verified: Share  # of the rows that came without formulas


@dataclass(frozen=True)
class Job:
    card: Card
    recipe: Recipe
    folder: Path
    teacher: Connection | None
    workers: int

    def run(self, source: str, data: Path | None, advance: Advance) -> Outcome:
        rows, held_out = _splits(source, data, self.recipe.seed)
        network = Network(self.card.base)
        store = Store(self.folder / PROGRESS_FOLDER / "rows")
        kept: list[bool] = []
        if self.card.task == "translate" and source.lower() != "folio":
            rows, held_out, kept = self._with_formulas(rows, held_out, store, advance)
        lessons, tests = (
            examples(part, self.card, store, partial(_counting, advance, "Reading the rows", len(part)))
            for part in (rows, held_out)
        )
        if not (lessons := [each for each in lessons if each.reply]):
            raise InputError("There is nothing to train on: no row has formulas, or a label that the solver confirms.")
        checkpoints = self.folder / PROGRESS_FOLDER / digest(self.card, self.recipe, lessons)[:16]
        try:
            checkpoints.mkdir(exist_ok=True)
            train(network, lessons, self.recipe, checkpoints, advance)
            network.model.peft_config["default"].base_model_name_or_path = self.card.base
            network.model.save_pretrained(self.folder, save_embedding_layers=False)
        except torch.OutOfMemoryError as error:
            raise ModelError("The GPU's memory is full. Try a smaller --batch or a smaller model.") from error
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder}: {error.strerror}. The same command resumes.") from error
        network.model = network.model.merge_and_unload()
        scores = self._scores(network, tests, advance)
        training = asdict(self.recipe) | {"rows": Path(source).name, "examples": len(lessons)}
        self.card.model_copy(update={"training": training, "scores": scores and scores.model_dump()}).save(self.folder)
        store.delete()
        shutil.rmtree(self.folder / PROGRESS_FOLDER)
        cells = {"Accuracy": scores.percent} if isinstance(scores, Share) else scores.cells if scores else {}
        return Outcome(len(lessons), len(tests), cells, Share.among(kept))

    def _with_formulas(
        self, rows: list[Row], held_out: list[Row], store: Store, advance: Advance
    ) -> tuple[list[Row], list[Row], list[bool]]:
        """Rows that have no formulas get the pipeline's, or are left out. Also says which of them were kept."""
        ledger = Ledger(Store(self.folder / PROGRESS_FOLDER / "calls"))
        teacher = self.teacher and replace(self.teacher, ledger=ledger)
        pipeline = Pipeline(teacher, llm="auto" if teacher else "never", explain=False)
        system = System(teacher.lm.model if teacher else "grammar", lambda row: pipeline(**row.argument).result)
        bare = [row for row in (*rows, *held_out) if not row.formulas]
        found: dict[str, Row | None] = {}
        for row, result in zip(bare, in_order(partial(judged, system, store), bare, self.workers), strict=True):
            found[digest(row)] = verified(row, result)
            advance("Translating the rows", len(found), len(bare))
        if exported := [row.model_dump_json(exclude_defaults=True) + "\n" for row in found.values() if row]:
            write_whole(self.folder / VERIFIED_FILE, "".join(exported))
        rows, held_out = ([r for row in part if (r := found.get(digest(row), row))] for part in (rows, held_out))
        return rows, held_out, list(map(bool, found.values()))

    def _scores(self, network: Network, tests: list[Example], advance: Advance) -> Share | TranslationScores | None:
        tests, pairs = sorted(tests, key=lambda each: len(each.prompt)), list[tuple[str, str]]()
        replies = network.replies([each.prompt for each in tests], reply_grammar(self.card.task))
        for test, reply in zip(tests, replies, strict=True):
            pairs.append((reply, test.gold))
            advance("Scoring", len(pairs), len(tests))
        if self.card.task == "label":
            return Share.among([reply == gold for reply, gold in pairs])
        return TranslationScores.of([(_formula(reply), gold) for reply, gold in pairs])


def _counting(advance: Advance, title: str, total: int, done: int) -> None:
    advance(title, done, total)


def _formula(reply: str) -> str:
    with suppress(InputError):
        return to_unicode(read_spelling(reply))
    return ""


def _splits(source: str, data: Path | None, seed: int) -> tuple[list[Row], list[Row]]:
    """FOLIO has its own two parts. Of other rows, a tenth of the groups is held out."""
    rows: Sequence[Row] = load_suite(source, Files(data, train=True)).rows
    if source.lower() == "folio":
        return list(rows), Files(data).folio()
    groups = sorted({row.group or row.wording for row in rows})
    held = set(random.Random(seed).sample(groups, round(_HELD_OUT * len(groups))))
    return [r for r in rows if (r.group or r.wording) not in held], [r for r in rows if (r.group or r.wording) in held]
