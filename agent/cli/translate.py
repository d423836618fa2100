"""`agent translate`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..errors import InputError
from ..ontology.notation import to_dl
from ..ontology.recognition import recognise
from ..result import Axiomatised, Statement, Translated
from ..runtime.reading import read_text
from . import flags
from .display import show_statements
from .terminal import err, out, plain, progress


def translate(
    texts: Annotated[list[str] | None, Argument(help="Sentences. Without any, standard input is read.")] = None,
    to: Annotated[
        Literal["fol", "dl", "owl"], Option(help="First-order logic, description logic, or OWL 2 in OWL/XML.")
    ] = "fol",
    iri: Annotated[str, Option(help="The name of the OWL ontology.")] = "https://example.org/ontology",
    encoding: flags.Encoding = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print the formulas or ontology axioms of English sentences, by the grammar, without a verdict."""
    if not texts and sys.stdin.isatty():
        raise InputError('Give sentences to translate, as in: agent translate "Every otter swims."')
    if to == "owl" and as_json:
        raise InputError("An OWL ontology is no JSON. Leave out --json, or use --to dl.")
    from ..ontology.owl import checked_iri, to_owl

    iri = checked_iri(iri)
    from ..explain.translated import described, translate_text

    with progress() as on_progress:
        on_progress("Parsing")
        translation = translate_text("\n\n".join(texts) if texts else read_text(Path("-"), encoding))
    sentences: Sequence[Translated] = described(translation)
    if to != "fol":
        sources = recognise(translation)
        sentences = [
            Axiomatised(**dict(sentence), axioms=list(map(to_dl, source.axioms)), left_out=source.left_out)
            for sentence, source in zip(sentences, sources, strict=True)
        ]
    if as_json:
        print("\n".join(each.model_dump_json() for each in sentences))
        return
    if to == "owl":
        print(to_owl(sources, iri))
    else:
        show_statements([(str(number), _shown(each)) for number, each in enumerate(sentences, 1)])
    for number, sentence in enumerate(sentences, 1):
        for caution in _cautions(sentence):
            (err if to == "owl" else out).print(plain(f"Sentence {number}: {caution}.", "yellow"))


def _shown(sentence: Translated) -> Statement:
    if isinstance(sentence, Axiomatised):
        return Statement(text=sentence.text, formula="\n".join(sentence.axioms))
    return sentence


def _cautions(sentence: Translated) -> list[str]:
    left_out = sentence.left_out if isinstance(sentence, Axiomatised) else []
    return [*sentence.warnings, *(f"{each.formula} is left out, because {each.reason}" for each in left_out)]
