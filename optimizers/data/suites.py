"""The suites that `agent eval` knows by name."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from nl2fol.errors import InputError
from nl2fol.result import Result

from . import loaders
from .rows import Label, Row, has_claim, letters, outcome
from .sources import locate

_REPORTED_SNLI_ROWS = 300  # The rest is for tuning.
_REPORTED_MED_ROWS = 200
_REPORTED_GSM8K_ROWS = 100


@dataclass(frozen=True)
class Suite:
    name: str
    rows: list[Row]
    exclusive_or: bool = False  # how its authors mostly mean "either … or"
    two_way: bool = False  # whether NL2FOL's score applies, in which all that is not proved counts as flagged
    three_way: bool = False  # whether `refuted` is a label of its own
    by_steps: bool = False  # whether each text is checked as with --steps

    def answers(self, row: Row, result: Result) -> tuple[str, str]:
        """What the row expects, and what the result comes to in the same terms."""
        if self.asks_for_claims:
            return "its claim", "its claim" if has_claim(
                row, result
            ) else "another" if result.conclusion else result.verdict
        if not self.asks_for_assessments or not (row.assessment or row.label == "no_argument"):
            return row.label, outcome(result, three_way=self.three_way)
        said = result.assessment or {"valid": "reasonable", "fallacy": "undecided"}.get(result.verdict, result.verdict)
        is_cleared = row.assessment == "not fallacious" and said != "fallacious"
        return row.assessment or row.label, "not fallacious" if is_cleared else said

    @cached_property
    def asks_for_assessments(self) -> bool:
        return any(row.assessment for row in self.rows)

    @property
    def asks_for_claims(self) -> bool:
        return self.name == "microtexts"


@dataclass(frozen=True)
class Files:
    """The public sets in one folder or from their downloads, and one split of those that have two."""

    data: Path | None
    train: bool = False

    def logic(self, name: str = "edu") -> list[Row]:
        """The published training part repeats some of the dev rows. Those are left out of it."""
        dev = loaders.logic(locate(f"logic/{name}_dev.csv", self.data))
        if not self.train:
            return dev
        taken = {letters(row.wording) for row in dev}
        rows = loaders.logic(locate(f"logic/{name}_train.csv", self.data))
        return [row for row in rows if letters(row.wording) not in taken]

    def snli(self, label: Label = "valid") -> list[Row]:
        name = "entailments" if label == "valid" else "fallacies"
        rows = loaders.snli(locate(f"snli/nli_{name}_dev.csv", self.data), label)
        return rows[_REPORTED_SNLI_ROWS:] if self.train else rows[:_REPORTED_SNLI_ROWS]

    def folio(self) -> list[Row]:
        return self.labelled(f"folio/folio-{'train' if self.train else 'validation'}.jsonl")

    def med(self) -> list[Row]:
        rows = self.labelled("med/dev.jsonl")
        return rows[_REPORTED_MED_ROWS:] if self.train else rows[:_REPORTED_MED_ROWS]

    def gsm8k(self) -> list[Row]:
        rows = self.annotated("gsm8k/dev.jsonl", "wrong_step")
        return rows[_REPORTED_GSM8K_ROWS:] if self.train else rows[:_REPORTED_GSM8K_ROWS]

    def peoples_texts(self, source: str) -> list[Row]:
        return loaders.peoples_texts(locate(f"{source}/dev.jsonl", self.data), source)

    def annotated(self, name: str, claim: str) -> list[Row]:
        return loaders.annotated(locate(name, self.data), Path(name).parent.name, claim)

    def labelled(self, name: str) -> list[Row]:
        return loaders.labelled(locate(name, self.data), Path(name).parent.name)

    def with_snli(self, name: str) -> list[Row]:
        """As many entailments as fallacies."""
        return [row for pair in zip(self.logic(name), self.snli(), strict=False) for row in pair]


_ROWS: dict[str, Callable[[Files], list[Row]]] = {
    "starter": lambda _: loaders.starter(),
    "logic": Files.logic,
    "climate": lambda files: files.logic("climate"),
    "snli": lambda files: [*files.snli(), *files.snli("fallacy")],
    "logic+snli": lambda files: files.with_snli("edu"),
    "climate+snli": lambda files: files.with_snli("climate"),
    "folio": Files.folio,
    "proofwriter": lambda files: loaders.proofwriter(locate("proofwriter/dev.json", files.data)),
    "neubaroco": lambda files: files.labelled("neubaroco/dev.jsonl"),
    "pairs": lambda files: files.labelled("pairs/dev.jsonl"),
    "not-arguments": lambda files: files.labelled("pairs/not_arguments.jsonl"),
    "traps": lambda files: files.labelled("everyday/traps.jsonl"),
    "paraphrase": lambda files: files.labelled("everyday/paraphrase.jsonl"),
    "numbers": lambda files: files.labelled("everyday/numbers.jsonl"),
    "chains": lambda files: files.annotated("everyday/chains.jsonl", "bad"),
    "gsm8k": Files.gsm8k,
    "gsm8k-changed": lambda files: loaders.with_a_result_changed(files.gsm8k()),
    "processbench": lambda files: files.annotated("processbench/dev.jsonl", "wrong_step")[files.train :: 2],
    "answers": lambda files: files.annotated("natural/answers.jsonl", "wrong_step"),
    "grounded": lambda files: files.annotated("natural/grounded.jsonl", "wrong_step"),
    "posts": lambda files: files.annotated("everyday/posts.jsonl", "conclusion"),
    "fracas": lambda files: files.labelled("fracas/dev.jsonl"),
    "med": Files.med,
    "logicbench": lambda files: files.labelled("logicbench/dev.jsonl"),
    "cocolofa": lambda files: files.peoples_texts("cocolofa"),
    "argotario": lambda files: files.peoples_texts("argotario"),
    "microtexts": lambda files: files.annotated("microtexts/dev.jsonl", "claim"),
    "replay-gpt-4": lambda files: loaders.recorded(locate("recorded/linc-gpt-4.jsonl", files.data)),
    "replay-gpt-3.5": lambda files: loaders.recorded(locate("recorded/linc-gpt-3.5.jsonl", files.data)),
}


def load_suite(
    name: str, files: Files, limit: int | None = None, column: str | None = None, encoding: str | None = None
) -> Suite:
    """A suite by its name, or a file of the user's. `limit` draws a fixed random sample."""
    if (known := name.lower().replace("logicclimate", "climate").removeprefix("everyday/")) in _ROWS:
        is_folio = known == "folio" or known.startswith("replay")
        suite = Suite(
            known,
            _ROWS[known](files),
            exclusive_or=is_folio,
            two_way=known.endswith("+snli"),
            by_steps=known == "chains",
        )
    elif Path(name).is_file():
        suite = Suite(Path(name).name, loaders.labelled(Path(name), column=column, encoding=encoding))
    else:
        raise InputError(f"{name} is neither a file nor one of the suites: {', '.join(_ROWS)}.")
    if not suite.rows:
        raise InputError(f"{name} has no rows.")
    rows = random.Random(0).sample(suite.rows, limit) if limit and limit < len(suite.rows) else suite.rows
    return replace(suite, rows=rows, three_way=any(row.label == "refuted" for row in suite.rows))
