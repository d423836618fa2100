"""`agent run`"""

import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ..errors import InputError
from ..explain.argument_map import map_writer
from ..result import Inference, Result
from ..runtime.formats import write_whole
from ..runtime.reading import read_text
from . import flags
from .batch import Answering, Cluster, Row, Source, Work
from .display import show_inferences
from .terminal import ExitStatus, notify

_TRACE_FOLDER = Path("traces")
_DOCUMENTS = (".md", ".markdown", ".html", ".htm")
_STANDARD_INPUT = Path("-")


@flags.with_method
def run(
    method: flags.Method,
    text: Annotated[str | None, Argument(help="The argument. Without it, standard input is read.")] = None,
    premises: flags.Premises = None,
    conclusion: flags.Conclusion = None,
    file: flags.File = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The file's column that holds the arguments.")] = None,
    encoding: flags.Encoding = None,
    document: Annotated[bool, Option("--document", help="Check the file as one text, and not row by row.")] = False,
    output: flags.Output = None,
    overwrite: flags.Overwrite = False,
    workers: flags.Workers = None,
    ray: flags.Ray = None,
    steps: Annotated[bool, Option("--steps", help="Check each inference of a longer text.")] = False,
    question: Annotated[
        str | None, Option(metavar="TEXT", help="The question that the text answers. Each claim is then a step.")
    ] = None,
    passages: Annotated[
        list[str] | None,
        Option("--context", metavar="TEXT|FILE", help="A passage that the answer may draw on. Repeat for each."),
    ] = None,
    map_file: Annotated[
        Path | None, Option("--map", metavar="FILE", help="Write the argument map: .mmd or .md (Mermaid), or .argdown.")
    ] = None,
    knowledge: flags.Knowledge = None,
    formula: Annotated[
        list[str] | None, Option(metavar="P1=FORMULA", help="Your own formula for P1, P2, … or C.")
    ] = None,
    reject: Annotated[list[str] | None, Option(metavar="FORMULA", help="An assumption that may not be used.")] = None,
    as_json: flags.AsJson = False,
    strict: flags.Strict = False,
    trace: Annotated[bool, Option("--trace", help="Write every step to traces/.")] = False,
) -> None:
    """Check an English argument."""
    is_split = bool(premises) or conclusion is not None
    sources: Row = {"question": question, "context": passages and [_passage(each, encoding) for each in passages]}
    sources = {name: each for name, each in sources.items() if each is not None}
    if sources and (is_split or formula):
        raise InputError("--question and --context take an answer, and no --premise, --conclusion or --formula.")
    steps |= bool(sources) and (not file or document or file.suffix.lower() in (*_DOCUMENTS, ".txt"))
    if file and text is None and not premises and (document or steps):
        if column or output or ray:
            raise InputError("--column, --output and --ray are for rows, and do not go with --steps or --document.")
        text, file = read_text(file, encoding), None
    if ray and not file:
        raise InputError("--ray needs --file.")
    if (text is not None and premises) or (file and (text is not None or is_split)):
        raise InputError("Give only one of a text, --premise with --conclusion, and --file.")
    if map_file and file:
        raise InputError("--map draws one text, so with --file it needs --steps or --document.")
    write_map = map_writer(map_file) if map_file else None
    if (column or output) and (steps or not file):
        raise InputError("--column and --output need --file, and do not go with --steps.")
    if formula and (file or steps):
        raise InputError("--formula corrects one argument, so it does not go with --file or --steps.")
    if steps and (is_split or (reject and not sources)):
        raise InputError("--steps takes a text, and no --premise, --conclusion or --reject.")
    if file and file.suffix.lower() in _DOCUMENTS and not (column or output or ray):
        notify(f"Each line of {file.name} is taken for an argument. Add --document to check it as one text.")
    row = {} if file else _row(text, premises, conclusion, encoding)
    corrections: Row = {"formulas": dict(map(_labelled, formula or ())), "reject": reject or (), **sources}
    arguments, trusted = method.arguments, read_text(knowledge, encoding) if knowledge else ""

    from ..models.connection import named_model
    from .watched import WatchedChecker

    checker = WatchedChecker(knowledge=trusted, trace=_TRACE_FOLDER if trace else None, **arguments)
    limit = flags.cluster_limit(workers, method.model, method.api_base)
    workers = (workers or checker.workers) if file else 1
    may_batch = bool(file) and workers == 1 and not checker.has_a_model
    checker.shows_progress = steps or (workers == 1 and not (output or ray or may_batch))

    def mapped(results: list[Result]) -> list[Result]:
        if map_file and write_map:
            write_whole(map_file, write_map(results))
        return results

    answering = Answering(lambda row: mapped([checker.check(**corrections | row)])[0], as_json, strict, workers)
    answering.may_batch = may_batch
    if ray:
        traces = _TRACE_FOLDER.resolve() if trace else None
        answering.cluster = Cluster(
            ray, partial(_remote_work, arguments | {"knowledge": trusted, "trace": traces}, corrections), limit
        )
    if steps:
        found = checker.check_steps(row["text"], reject=reject or (), **sources)
        mapped([each.result for each in found])
        _show_steps(row["text"], found, as_json=as_json, strict=strict)
    elif file and output:
        models = named_model(method.model), method.program_text
        answering.into(
            Source(file, column, encoding), output, (arguments, models, trusted, corrections), overwrite=overwrite
        )
    elif file:
        answering.each(Source(file, column, encoding))
    else:
        answering.one(row)


def _remote_work(arguments: Row, corrections: Row) -> Work:
    from ..api import Checker

    checker = Checker(**arguments)
    return lambda row: checker.check(**corrections | row)


def _row(text: str | None, premises: list[str] | None, conclusion: str | None, encoding: str | None) -> Row:
    if text is not None and conclusion is not None:
        return {"text": read_text(_STANDARD_INPUT, encoding) if text == "-" else text, "conclusion": conclusion}
    if premises or conclusion is not None:
        if conclusion is None:
            raise InputError("--premise needs --conclusion.")
        return {"premises": premises, "conclusion": conclusion}
    if text is None and sys.stdin.isatty():
        raise InputError('Give an argument to check, as in: agent run "All cats purr. Tom is a cat. So Tom purrs."')
    return {"text": read_text(_STANDARD_INPUT, encoding) if text in (None, "-") else text}


def _passage(given: str, encoding: str | None) -> str:
    """One word with a slash or an ending is no passage, so it names a file, though that may be missing."""
    is_a_name = os.path.isfile(given) or re.fullmatch(r"\S*(?:/\S*|\.[A-Za-z]{2,8})", given)
    return read_text(Path(given), encoding) if is_a_name else given


def _labelled(flag: str) -> tuple[str, str]:
    label, equals, formula = flag.partition("=")
    if not (equals and label.strip().isalnum()):
        raise InputError("--formula takes a label and a formula, as in: --formula 'P1=all x (Cat(x) -> Purrs(x))'")
    return label, formula


def _show_steps(text: str, found: list[Inference], *, as_json: bool, strict: bool) -> None:
    if as_json:
        for inference in found:
            print(inference.model_dump_json())
    else:
        show_inferences(text, found)
    if strict and not (found and all(each.result.passed for each in found)):
        raise Exit(ExitStatus.NOT_VALID)
