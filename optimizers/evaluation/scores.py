"""The figures for one system on one suite."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import compress

import numpy as np
from pydantic import BaseModel
from scipy import stats

from nl2fol.result import Result, Usage

from ..data.rows import has_claim, logic_type
from ..data.suites import Suite
from .translations import bleu, formula_pairs, rouge, same_up_to_names, well_formed

Interval = tuple[float, float]  # 95%


class Share(BaseModel):
    count: int
    of: int
    rate: float | None
    interval: Interval | None  # Wilson's

    @classmethod
    def among(cls, hits: Sequence[bool]) -> "Share":
        if not hits:
            return cls(count=0, of=0, rate=None, interval=None)
        low, high = stats.binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
        return cls(count=sum(hits), of=len(hits), rate=sum(hits) / len(hits), interval=(low, high))

    def __str__(self) -> str:
        return f"{self.count}/{self.of}" if self.of else "–"

    @property
    def percent(self) -> str:
        if self.rate is None or self.interval is None:
            return "–"
        return f"{self.rate:.1%} ({self.interval[0] * 100:.0f}–{self.interval[1] * 100:.0f})"


class Detection(BaseModel):
    """How well invalid arguments are flagged."""

    precision: float
    recall: float
    f1: float
    f1_interval: Interval  # from 1,000 bootstrap samples
    accuracy: float | None = None  # A stored report may lack it.

    @classmethod
    def of(cls, invalid: Sequence[bool], flagged: Sequence[bool]) -> "Detection":
        truth, said = np.array(invalid), np.array(flagged)
        hits = truth & said
        drawn = np.random.default_rng(0).integers(len(truth), size=(1000, len(truth)))
        f1s = 2 * hits[drawn].sum(1) / np.maximum(truth[drawn].sum(1) + said[drawn].sum(1), 1)
        return cls(
            precision=hits.sum() / max(said.sum(), 1),
            recall=hits.sum() / max(truth.sum(), 1),
            f1=2 * hits.sum() / max(truth.sum() + said.sum(), 1),
            accuracy=(truth == said).mean(),
            f1_interval=tuple(np.quantile(f1s, [0.025, 0.975])),
        )

    def __str__(self) -> str:
        low, high = self.f1_interval
        return f"{self.precision:.2f} {self.recall:.2f} {self.f1:.3f} ({low:.2f}–{high:.2f})"


class TranslationScores(BaseModel):
    """Over the distinct sentences that have a gold formula."""

    well_formed: Share
    equivalent: Share  # up to the names of symbols, where the gold formula is well formed
    bleu: float
    rouge_1: float
    rouge_l: float

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]]) -> "TranslationScores":
        parsed = [(well_formed(ours), well_formed(gold)) for ours, gold in pairs]
        return cls(
            well_formed=Share.among([ours is not None for ours, _ in parsed]),
            equivalent=Share.among([bool(ours and same_up_to_names(ours, gold)) for ours, gold in parsed if gold]),
            bleu=bleu(pairs),
            rouge_1=rouge("rouge1", pairs),
            rouge_l=rouge("rougeL", pairs),
        )

    @property
    def cells(self) -> dict[str, str]:
        return {
            "Formulas well formed": self.well_formed.percent,
            "Equivalent to gold": self.equivalent.percent,
            "BLEU, ROUGE-1, ROUGE-L": f"{self.bleu:.1f} {self.rouge_1:.1f} {self.rouge_l:.1f}",
        }


class Scores(BaseModel):
    accuracy: Share  # an abstention counts as wrong
    coverage: Share  # the rows that are not undecided
    invalid_passed: Share
    circular_passed: int  # those of the invalid rows passed that came with the warning that they are circular
    valid_proved: Share
    detection: Detection  # only the verdict `fallacy` flags
    two_way: Detection | None  # all that is not proved counts as flagged
    fallacy_type: Share
    translation: TranslationScores | None
    confusion: dict[str, dict[str, int]]  # by label, then by outcome
    usage: Usage
    # A stored report may lack these.
    valid_accused: Share | None = None  # called `fallacy`
    faults_found: Share | None = None  # of the invalid rows: `fallacy`, or flagged as circular or a dilemma
    strict: Detection | None = None  # only those flag
    balanced_accuracy: float | None = None  # of the assessment: the mean over the labels
    sound_named: Share | None = None  # rows that are not fallacious, given a fallacy's name
    claim_found: Share | None = None
    types_shown: Share | None = None  # those that are right, of the types that are sure enough to be shown

    @classmethod
    def of(cls, suite: Suite, results: Sequence[Result]) -> "Scores":
        rows = list(zip(suite.rows, results, strict=True))
        pairs = [suite.answers(row, result) for row, result in rows]
        invalid = [row.label in ("fallacy", "refuted") for row in suite.rows]
        found = [result.verdict == "fallacy" or result.circular or result.dilemma for result in results]
        labels = sorted({label for label, _ in pairs})
        formulas = formula_pairs(suite.rows, results)
        is_informal = suite.asks_for_assessments or suite.asks_for_claims
        recalls = [np.mean([got == label for each, got in pairs if each == label]) for label in labels]
        sound = [r for row, r in rows if row.label == "no_argument" or row.is_sound]
        has_types = any(row.fallacy_type for row in suite.rows)
        typed = [(row, r) for row, r in rows if row.fallacy_type or (has_types and row.is_sound)]
        return cls(
            valid_accused=Share.among([result.verdict == "fallacy" for row, result in rows if row.label == "valid"]),
            faults_found=None if is_informal else Share.among(list(compress(found, invalid))),
            strict=None if is_informal else Detection.of(invalid, found),
            balanced_accuracy=np.mean(recalls) if suite.asks_for_assessments else None,
            sound_named=Share.among([bool(each.fallacy_type) for each in sound])
            if suite.asks_for_assessments
            else None,
            types_shown=Share.among([row.fallacy_type == logic_type(r) for row, r in typed if r.names_a_fallacy]),
            claim_found=Share.among([has_claim(row, result) for row, result in rows if row.claim]),
            accuracy=Share.among([label == got for label, got in pairs]),
            coverage=Share.among([got != "undecided" for _, got in pairs]),
            invalid_passed=Share.among([result.verdict == "valid" for row, result in rows if row.label != "valid"]),
            circular_passed=sum(result.circular for row, result in rows if row.label != "valid"),
            valid_proved=Share.among([got == "valid" for label, got in pairs if label == "valid"]),
            detection=Detection.of(invalid, [result.verdict == "fallacy" for result in results]),
            two_way=Detection.of(invalid, [result.verdict != "valid" for result in results]) if suite.two_way else None,
            fallacy_type=Share.among([row.fallacy_type == logic_type(r) for row, r in rows if row.fallacy_type]),
            translation=TranslationScores.of(formulas) if any(ours for ours, _ in formulas) else None,
            confusion={label: Counter(got for each, got in pairs if each == label) for label in labels},
            usage=total_usage(results),
        )

    @property
    def outcomes(self) -> list[str]:
        """The columns of the confusion matrix."""
        return list(dict.fromkeys([*self.confusion, *(got for row in self.confusion.values() for got in row)]))

    @property
    def cells(self) -> dict[str, str]:
        """The figures as a person reads them."""
        usage, circular = self.usage, f" ({self.circular_passed} circular)" if self.circular_passed else ""
        cells = {
            "Accuracy": self.accuracy.percent,
            "Invalid passed": f"{self.invalid_passed}{circular}",
            "Valid accused": str(self.valid_accused or ""),
            "Valid proved": str(self.valid_proved),
            "Coverage": f"{self.coverage.rate:.1%}",
            "Faults found": self.faults_found.percent if self.faults_found else "",
            "Strict precision, recall, F1": str(self.strict or ""),
            "Precision, recall, F1": "" if self.valid_accused and not self.strict else str(self.detection),
            "Balanced accuracy": f"{self.balanced_accuracy:.1%}" if self.balanced_accuracy is not None else "",
            "Sound ones named a fallacy": str(self.sound_named or ""),
            "Claim found": self.claim_found.percent if self.claim_found and self.claim_found.of else "",
            "Two-way (unproved is flagged)": str(self.two_way or ""),
            "Fallacy type": self.fallacy_type.percent if self.fallacy_type.of else "",
            "Types shown that are right": str(self.types_shown) if self.types_shown and self.types_shown.of else "",
            **(self.translation.cells if self.translation else {}),
            "Calls, tokens": f"{usage.calls:,}, {usage.input_tokens + usage.output_tokens:,}",
            "Cost": "unknown" if usage.cost is None else f"${usage.cost:.2f}",
            "Seconds a row": f"{usage.seconds / self.accuracy.of:.2f}",
        }
        return {name: cell for name, cell in cells.items() if cell}


def total_usage(results: Sequence[Result]) -> Usage:
    return reduce(Usage.plus, (result.usage for result in results), Usage())
