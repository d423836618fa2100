"""From labelled arguments to prompts and the replies that a model should learn."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from nl2fol.errors import InputError
from nl2fol.grammar.stages import translate
from nl2fol.logic.translation import Argument
from nl2fol.runtime.store import Store, digest
from nl2fol.translators.tuned.ascii import spelled
from nl2fol.translators.tuned.card import LABELS, Card

from ..data.rows import Row
from ..evaluation.translations import well_formed

_TEXTS = TypeAdapter(list[str])


@dataclass(frozen=True)
class Example:
    prompt: str
    gold: str  # the formula or the label, as the data have it
    reply: str | None  # None where the gold formula is ill-formed


def examples(rows: Sequence[Row], card: Card, store: Store, advance: Callable[[str, int, int], None]) -> list[Example]:
    """Each sentence with a given formula comes once. `store` keeps the prompts, since parsing takes minutes."""
    found: dict[tuple[str, str], Example] = {}
    for done, row in enumerate(rows, 1):
        advance("Reading the rows", done, len(rows))
        argument = _argument(row)
        wanted = list(_golds(row, argument, card)) if argument else []
        if not argument or all((text, gold) in found for _, text, gold in wanted):
            continue
        prompts = _prompts(argument, card, store)
        for index, text, gold in wanted:
            reply = gold if card.task == "label" else _spelling(gold, text)
            found.setdefault((text, gold), Example(prompts[index], gold, reply))
    return list(found.values())


def _prompts(argument: Argument, card: Card, store: Store) -> list[str]:
    if not (saved := store.get(key := digest(card.task, card.input, argument.sentences))):
        prompts = card.prompts(argument.sentences, lambda: translate(argument).formulas)
        store.put(key, saved := _TEXTS.dump_json(prompts).decode())
    return _TEXTS.validate_json(saved)


def _spelling(gold: str, sentence: str) -> str | None:
    formula = well_formed(gold)
    return spelled(formula, sentence) if formula else None


def _golds(row: Row, argument: Argument, card: Card) -> Iterator[tuple[int, str, str]]:
    """The prompt's index, the text and the right answer."""
    if card.task == "label":
        if row.label in LABELS:
            yield 0, row.wording, LABELS[row.label]
    elif len(row.formulas) == len(argument.sentences):
        for index, (sentence, formula) in enumerate(zip(argument.sentences, row.formulas, strict=True)):
            if formula.strip():
                yield index, sentence, formula.strip()
    elif row.formulas and row.source == "own":
        count = f"{len(argument.sentences)} sentences and {len(row.formulas)} formulas"
        raise InputError(f"“{row.wording[:80]}” has {count}. Give one for each, the conclusion last.")


def _argument(row: Row) -> Argument | None:
    """The row's own split comes first, since its formulas follow that."""
    with suppress(InputError):  # past a limit
        argument = (row.model_copy(update={"text": None}) if row.conclusion else row).split()
        return argument if isinstance(argument, Argument) else None
    return None
