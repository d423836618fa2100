"""`agent translate`"""

import json
import sys
from typing import Annotated

from typer import Argument

from ..errors import InputError
from . import flags
from .display import show_statements
from .rows import read_standard_input
from .terminal import out, plain, progress


def translate(
    texts: Annotated[list[str] | None, Argument(help="Sentences. Without any, standard input is read.")] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print the formulas of English sentences, by the grammar, without a verdict."""
    if not texts and sys.stdin.isatty():
        raise InputError('Give sentences to translate, as in: agent translate "Every otter swims."')
    from ..pipeline.drafting import translate_sentences

    with progress() as on_progress:
        on_progress("Parsing")
        translated = translate_sentences("\n\n".join(texts) if texts else read_standard_input())
    if as_json:
        for statement, warnings in translated:
            print(json.dumps({**statement.model_dump(), "warnings": warnings}, ensure_ascii=False))
        return
    show_statements([(str(number), statement) for number, (statement, _) in enumerate(translated, 1)], gap=0)
    for number, (_, warnings) in enumerate(translated, 1):
        for warning in warnings:
            out.print(plain(f"Sentence {number}: {warning}.", "yellow"))
