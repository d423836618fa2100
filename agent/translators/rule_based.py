"""The grammar as a translator."""

from dataclasses import replace

from ..grammar.stages import translate
from ..logic.translation import Argument, Translation


class GrammarTranslator:
    def translate(self, argument: Argument, draft: Translation | None = None) -> Translation:
        """A doubt about a premise is over once the sentence that caused it has become part of its rule."""
        if draft:
            return draft
        translation = translate(argument)
        doubts = (each for each in argument.doubts if each.limit not in translation.limits)
        return replace(translation, flaws=(*doubts, *translation.flaws))
