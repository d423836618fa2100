"""`agent translate`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..errors import InputError
from ..files.reading import read_text
from . import flags
from .display import show_statements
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
        translated = translate_sentences("\n\n".join(texts) if texts else read_text(Path("-")))
    if as_json:
        for each in translated:
            print(each.model_dump_json())
        return
    show_statements([(str(number), each) for number, each in enumerate(translated, 1)], gap=0)
    for number, each in enumerate(translated, 1):
        for warning in each.warnings:
            out.print(plain(f"Sentence {number}: {warning}.", "yellow"))
