"""Each data set in its published format."""

import json
import random
import re
from collections.abc import Callable, Iterator
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nl2fol.english.sentences import split_sentences
from nl2fol.errors import InputError
from nl2fol.runtime.reading import opened, read_records
from nl2fol.runtime.records import Record

from .rows import Label, Row, read_assessment, read_fallacy, read_label

TEXTBOOK_TEXTS = ("classroom", "short")  # those of our texts that are in LOGIC's style
PEOPLES_TEXTS = ("cocolofa", "argotario")
_COCOLOFA_SCHEMES = {
    "appeal to authority": "authority",
    "appeal to majority": "popularity",
    "appeal to nature": "nature",
    "appeal to tradition": "tradition",
    "appeal to worse problems": "distraction",
    "false dilemma": "dilemma",
    "hasty generalization": "sample",
    "slippery slope": "slope",
    "none": None,
}
_ARGOTARIO_SCHEMES = {
    "ad hominem": "person",
    "appeal to emotion": "emotion",
    "hasty generalization": "sample",
    "irrelevant authority": "authority",
    "red herring": "distraction",
    "none": None,
}
_SCHEMES = {"cocolofa": _COCOLOFA_SCHEMES, "argotario": _ARGOTARIO_SCHEMES}
_RESULT = r"(?<=[\d)%a-z ])= ?\$?(\d+(?:,\d{3})*)(?![\d,]*(?:\.\d+)? ?[-+*/x×(])"
_TYPE_COLUMNS = ("type", "fallacy", "fallacy type", "updated label", "logical fallacies")


def _rows(path: Path, column: str | None, read: Callable[[Record], Row], encoding: str | None = None) -> Iterator[Row]:
    """A bad row stops the reading, since a score over the rest would mislead."""
    for record in read_records(path, column, encoding):
        try:
            if record.fault:
                raise InputError(record.fault)
            row = read(record)
        except (InputError, ValidationError) as error:
            detail = error if isinstance(error, InputError) else f"“{error.errors()[0]['loc'][0]}” has the wrong type."
            raise InputError(f"{path}, line {record.line}: {detail}") from error
        if row.text or row.conclusion:
            yield row


def labelled(path: Path, source: str = "own", column: str | None = None, encoding: str | None = None) -> list[Row]:
    """Rows with a `label`, and a `text` or `premises` and a `conclusion`. FOLIO and NeuBAROCO are such files."""

    def read(record: Record) -> Row:
        group = next((record[name] for name in ("pair", "story_id", "group") if record[name] is not None), None)
        gold = _listed(record["premises-FOL"])
        return Row(
            **record.argument(column) | ({"text": record["text"]} if record["text"] and not column else {}),
            **_labels(record),
            source=source,
            group=None if group is None else f"{source} {group}",
            formulas=_listed(record["formulas"]) or (gold and [*gold, record["conclusion-FOL"] or ""]),
        )

    return list(_rows(path, column, read, encoding))


def _labels(record: Record) -> dict[str, Any]:
    """A fallacy's name may stand in `label`, or in a column of its own. There it counts only for a faulty row."""
    named = next((record[name] for name in _TYPE_COLUMNS if record[name] is not None), None)
    label = named if record["label"] is None else record["label"]
    if (kind := read_fallacy(label)) == "none":
        return {"label": "fallacy", "assessment": "not fallacious"}
    if kind:
        return {"label": "fallacy", "assessment": "fallacious", "fallacy_type": kind}
    verdict, assessment, kind = read_label(label), read_assessment(label), read_fallacy(named)
    is_faulty = verdict == "fallacy" and assessment != "reasonable" and kind != "none"
    return {"label": verdict, "assessment": assessment, "fallacy_type": kind if is_faulty else None}


def _listed(cell: Any) -> list[Any]:
    """A list as it is, or the lines of a text."""
    return cell.splitlines() if isinstance(cell, str) else cell if isinstance(cell, list) else [cell] if cell else []


def starter() -> list[Row]:
    """Minimal pairs that come with nl2fol, model-written and model-labelled."""
    with as_file(files(__package__).joinpath("starter.jsonl")) as path:
        return labelled(path, "starter")


def annotated(path: Path, source: str, claim: str = "conclusion") -> list[Row]:
    """Whole texts, of which the field `claim` quotes a part."""

    def read(record: Record) -> Row:
        label = record["label"] or "fallacy"
        return Row(
            text=record["text"],
            question=record["question"],
            context=record["context"],
            label=read_label(label),
            source=source,
            group=record["group"] and f"{path.stem} {record['group']}",
            assessment=read_assessment(label),
            scheme=record["scheme"],
            fallacy_type=record["type"],
            claim=record[claim],
        )

    return list(_rows(path, "text", read))


def with_a_result_changed(rows: list[Row]) -> list[Row]:
    """Each worked answer that has one, with the number after one "=" raised a little. Its line is the false step."""
    chance, found = random.Random(0), []
    for row in rows:
        if results := list(re.finditer(_RESULT, text := row.wording)):
            result = chance.choice(results)
            value = int(result[1].replace(",", "")) + chance.choice([1, 2, 3, 5, 10])
            before, after = f"{text[: result.start(1)]}{value}", text[result.end(1) :]
            line = before.rpartition("\n")[2] + after.partition("\n")[0]
            found.append(row.model_copy(update={"text": before + after, "label": "fallacy", "claim": line}))
    return found


def own_texts(*names: str) -> list[Row]:
    """Fallacious, reasonable and plain texts in the same styles, model-written and model-labelled. By default all."""
    with as_file(files(__package__)) as folder:
        paths = [path for path in sorted(folder.glob("texts/*.jsonl")) if path.stem in names or not names]
        return [row for path in paths for row in annotated(path, path.stem)]


def peoples_texts(path: Path, source: str) -> list[Row]:
    """CoCoLoFa's comments or Argotario's replies. Those on one topic are a group."""

    def read(record: Record) -> Row:
        if (kind := record["type"]) not in _SCHEMES[source]:
            raise InputError(f"“{kind}” is none of the types {', '.join(_SCHEMES[source])}.")
        scheme = _SCHEMES[source][kind]
        assessment: Any = "fallacious" if scheme else "not fallacious"
        row = {"label": "fallacy", "source": source, "group": record["topic"]}
        return Row(text=record["text"], assessment=assessment, scheme=scheme, **row).with_its_type()

    return list(_rows(path, "text", read))


def logic(path: Path) -> list[Row]:
    def read(record: Record) -> Row:
        kind = record["updated_label"] or record["logical_fallacies"]
        return Row(text=(record["source_article"] or "").strip(), label="fallacy", source="logic", fallacy_type=kind)

    return list(_rows(path, "source_article", read))


def snli(path: Path, label: Label) -> list[Row]:
    """SNLI's pairs, as NL2FOL joined them into arguments."""

    def read(record: Record) -> Row:
        return Row(text=record["sentence"], label=label, source="snli", group=record["sentence1"])

    return list(_rows(path, "sentence", read))


def proofwriter(path: Path) -> list[Row]:
    """As Logic-LLM sampled it."""
    try:
        with opened(path) as file:
            return [
                Row(
                    premises=split_sentences(each["context"]),
                    conclusion=each["question"].partition("? ")[2],
                    label=read_label(each["options"]["ABC".index(each["answer"])].partition(") ")[2]),
                    source="proofwriter",
                )
                for each in json.load(file)
            ]
    except (json.JSONDecodeError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a list of ProofWriter questions: {error!r}.") from error


def recorded(path: Path) -> list[Row]:
    """LINC's samples: lines of TEXT and FOL in turn."""

    def read(record: Record) -> Row:
        samples = record["samples"] or [""]
        texts = [line.removeprefix("TEXT:").strip() for line in samples[0].splitlines() if line.startswith("TEXT:")]
        *premises, conclusion = texts or ["(no sentences)"]
        label = read_label(record["label"])
        return Row(premises=premises, conclusion=conclusion, label=label, source="linc", recorded=samples)

    return list(_rows(path, None, read))
