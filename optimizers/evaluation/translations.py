"""How close formulas come to the gold ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer
from sacrebleu import corpus_bleu

from nl2fol.errors import InputError
from nl2fol.logic.formula import Atom, Formula
from nl2fol.logic.parser import parse
from nl2fol.logic.problem import Problem
from nl2fol.logic.translation import uses
from nl2fol.logic.walk import rename_symbols, signed_atoms
from nl2fol.result import Result
from nl2fol.solver import equivalent

from ..data.rows import Row

_MAX_RENAMINGS = 120


def formula_pairs(rows: Sequence[Row], results: Sequence[Result]) -> list[tuple[str, str]]:
    """Our formula and the gold one for each distinct sentence. Where we have none, ours is empty."""
    pairs: dict[tuple[str, str], tuple[str, str]] = {}
    for row, result in zip(rows, results, strict=True):
        sentences = [*row.premises, row.conclusion or ""]
        ours = [each.formula or "" for each in (*result.premises, result.conclusion) if each]
        if len(row.formulas) == len(sentences):
            ours = ours if len(ours) == len(sentences) else [""] * len(sentences)
            for sentence, formula, gold in zip(sentences, ours, row.formulas, strict=True):
                pairs.setdefault((sentence.strip(), gold.strip()), (formula, gold))
    return [pair for pair in pairs.values() if pair[1]]


def bleu(pairs: Sequence[tuple[str, str]]) -> float:
    return corpus_bleu([ours for ours, _ in pairs], [[gold for _, gold in pairs]]).score


def rouge(kind: str, pairs: Sequence[tuple[str, str]]) -> float:
    """The mean F1, from 0 to 100."""
    scorer = RougeScorer([kind], tokenizer=DefaultTokenizer())  # Without one, it sets up logging.
    return 100 * float(mean(scorer.score(gold, ours)[kind].fmeasure for ours, gold in pairs))


def well_formed(text: str) -> Formula | None:
    with suppress(InputError):
        return Problem.of([], parse(text)).conclusion
    return None


def same_up_to_names(ours: Formula, gold: Formula) -> bool:
    """Does some one-to-one renaming of the symbols make them equivalent?"""
    mine, theirs = _by_kind(ours), _by_kind(gold)
    if {kind: len(names) for kind, names in mine.items()} != {kind: len(names) for kind, names in theirs.items()}:
        return False

    def renamings(kinds: list[object]) -> Iterator[dict[str, str]]:
        if not kinds:
            yield {}
            return
        for order in permutations(theirs[kinds[0]]):
            yield from (dict(zip(mine[kinds[0]], order, strict=True)) | rest for rest in renamings(kinds[1:]))

    with suppress(InputError):  # The two may give a symbol different sorts.
        return any(
            equivalent(rename_symbols(ours, names), gold) for names in islice(renamings(list(mine)), _MAX_RENAMINGS)
        )
    return False


def _by_kind(formula: Formula) -> dict[object, list[str]]:
    """Only symbols of the same arity, asserted or denied alike, are tried in each other's place."""
    signed = [(atom.name, sign) for atom, sign in signed_atoms(formula) if isinstance(atom, Atom)]
    kinds: dict[object, list[str]] = {}
    for name, use in uses([formula]).items():
        signs = frozenset(sign for each, sign in signed if each == name)
        kinds.setdefault((type(use), len(use.args), signs), []).append(name)
    return kinds
