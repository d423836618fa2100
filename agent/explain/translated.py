"""Sentences in, formulas out, with no verdict."""

from ..discourse.document import read_document
from ..discourse.inputs import read_input
from ..errors import InputError
from ..grammar.stages import translate
from ..logic.translation import MAX_SENTENCES, Argument, Translation
from ..result import Translated
from .report import statements


def translate_text(text: str) -> Translation:
    """The formulas of any sentences, none of which is a conclusion."""
    read_input(text, None, None)
    found = [each.text for each in read_document(text).sentences]
    *sentences, last = [each.value for each in found] or [text.strip()]
    if len(sentences) >= MAX_SENTENCES:
        raise InputError(f"The text has {len(sentences) + 1} sentences, and the limit is {MAX_SENTENCES}.")
    argument = Argument(text, tuple(sentences), last, spans=tuple(each.span for each in found))
    return translate(argument, has_conclusion=False)


def translate_sentences(text: str) -> list[Translated]:
    return described(translate_text(text))


def described(translation: Translation) -> list[Translated]:
    """Each sentence with its formula, and what the formula may have lost."""
    return [
        Translated(**dict(statement), warnings=translation.warnings(index))
        for index, statement in enumerate(statements(translation.argument, translation))
    ]
