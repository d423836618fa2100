"""Signs that a counter-model rests on how the sentences were worded. They give no proof, and no rule to accept."""

from collections.abc import Sequence

from ..english.kinship import Kinship, kinship
from ..english.modifiers import Effect
from ..english.numerals import whole_number
from ..english.wordnet import PartOfSpeech
from ..english.words import among, content_stems, is_content, lemma, stem, words
from ..logic.arithmetic import has_numbers
from ..logic.formula import Atom, Formula, Truth
from ..logic.frames import Entry, Part
from ..logic.translation import Translation, gloss_phrase
from ..logic.walk import atoms, replace, symbols
from ..solver import entails, satisfiable
from .encoders import judge
from .pairs import supply_and_demand
from .verification import CONFIDENCE

_MAX_PREMISE_LENGTH = 1200  # that NLI is shown
_PARTS: tuple[PartOfSpeech, ...] = ("n", "v", "a")
_RANKED = (("n", Kinship.WIDER), ("n", Kinship.NARROWER))


def analysed_twice(translation: Translation, known: Sequence[Formula]) -> str | None:
    """A phrase that a proof lacks, though a premise has all its words: inside a name, say, or a longer phrase."""
    given, needed = supply_and_demand(translation)
    entries = [each.entry for each in translation.vocabulary.values() if each.entry]
    scoped = {name for each in entries if each.frame.content for name in symbols(each.frame.content)}
    told = [(set(content_stems(text)), set(symbols(formula))) for text, formula in _premises(translation)]
    loose: dict[str, tuple[bool, str]] = {}
    for (name, holds), atom in needed.items():
        entry, phrase = translation.entry(name), gloss_phrase(translation.gloss(atom))
        if entry is None or (name, holds) in given or name in scoped or not (own := set(content_stems(phrase))):
            continue
        is_computed = entry.frame.part is Part.OTHER or any(_is_related(entry, each) for each in entries)
        if not is_computed and any(own <= stems and name not in names for stems, names in told):
            loose[name] = holds, phrase

    def granted(formula: Formula) -> Formula:
        found = (each for each in atoms(formula) if isinstance(each, Atom) and each.name in loose)
        return replace(formula, {each: Truth(loose[each.name][0]) for each in found})

    *premises, conclusion = map(granted, (*known, *translation.formulas))
    is_decisive = loose and entails(premises, conclusion) and satisfiable(premises)
    if not is_decisive:
        return None
    verdict = _first_impression(translation)
    return next(reversed(loose.values()))[1] if verdict["entailment"] > verdict["contradiction"] else None


def _is_related(entry: Entry, other: Entry) -> bool:
    """Has the grammar computed what the other says of this word: as its head, in a comparison or under a hedge?"""
    head, frame = entry.frame.head, other.frame
    hedged = (
        key for key, effect in other.effects.items() if effect is Effect.HEDGING or key.startswith(("whether ", "of "))
    )
    return other is not entry and (
        (frame.head, frame.part) == (head, entry.frame.part)
        or head in frame.modifiers
        or ("than" in frame.roles and stem(frame.head) == stem(head))
        or any(head in key.split() for key in hedged)
    )


def _first_impression(translation: Translation) -> dict[str, float]:
    argument = translation.argument
    return judge([(" ".join(argument.premises)[-_MAX_PREMISE_LENGTH:], argument.conclusion)])[0]


def _premises(translation: Translation) -> list[tuple[str, Formula]]:
    return list(zip(translation.argument.premises, translation.premises, strict=True))


def reworded(translation: Translation) -> str | None:
    """A word that only the conclusion has, where NLI is sure that the conclusion follows all the same.

    NLI is not asked about what it overlooks: a lost hedge, an added "all" or "cause", a swap of kinds or opposites.
    """
    told, claim = " ".join(translation.argument.premises), translation.argument.conclusion
    given, claimed = ({stem(w): lemma(w) for w in words(text) if is_content(w)} for text in (told, claim))
    new, old = ([word for key, word in a.items() if key not in b] for a, b in ((claimed, given), (given, claimed)))
    reservations = [set[str](), set[str]()]
    for phrase in translation.phrases:
        reservations[phrase.sentence == len(translation.premises)] |= phrase.reservations - {"not"}
    hedges = set(among(told, "non_factive", "hedging")) - set(among(claim, "non_factive", "hedging"))
    hedges |= set(among(claim, "logical")) - set(among(told, "logical")) - {"not"}
    is_reckoned = has_numbers([translation.conclusion]) or any(whole_number(word) for word in new)
    if not (new and old) or is_reckoned or hedges or reservations[0] - reservations[1]:
        return None
    kin = {(part, kinship(one, new[0], part)) for one in old for part in _PARTS}
    if len(new) == 1 and any(each is Kinship.OPPOSITE or (part, each) in _RANKED for part, each in kin):
        return None
    return new[-1] if _first_impression(translation)["entailment"] >= CONFIDENCE else None
