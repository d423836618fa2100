"""Structure that no reader has a rule for. It blocks the verdict that it could change."""

import re
from collections.abc import Iterator, Sequence

from ..english.connectives import CONDITIONS
from ..english.lexicon import paraphrased, pattern, word_class
from ..english.modifiers import Effect, adverb_effect
from ..english.numerals import any_of
from ..english.words import among, content_stems, words
from ..logic.translation import Argument, Flaw
from .meaning import Quantifier
from .reading.auxiliaries import auxiliaries, mood_of
from .reading.determiners import is_name, is_pronoun, is_time, quantifier
from .sentence import Sentence
from .syntax.tree import SUBJECTS, Word, text_of

_IN_ONE_CLAUSE = r"(?: (?!(?:and|but|or|so|if|unless|when|because|that|who|which)\b)[\w'-]+){1,8}?"
_INSIDE_A_CONDITION = r"(?i)\b(?:if|unless|when) [^,;]{0,200}?(?:[—–]| - ) ?((?:and|but) [^—–]{1,200}?) ?(?:[—–]| - )"


def unread_phrases(argument: Argument, sentences: Sequence[Sentence]) -> Iterator[Flaw]:
    texts = [" ".join(each.replace("’", "'").split()) for each in argument.sentences]
    for index, phrase in (*_provisos(texts[:-1]), *_suppositions(sentences, argument)):
        yield Flaw(index, f"“{phrase}” sets a condition", weaker=False, is_beyond_logic=True)
    for index, message in _understated(texts[:-1]):
        yield Flaw(index, message, stronger=False, is_beyond_logic=True)
    for index, text in enumerate(texts):
        others, is_premise = (*texts[:index], *texts[index + 1 :]), index < len(argument.premises)
        lone = (each for each in _denied_asides(text) if not any(each in other for other in others))
        messages = [f"it may deny only “{each}”" for each in lone]
        if re.search(pattern("more_than_that"), paraphrased(text)):
            messages.append("“not just” and “not only” deny nothing of what follows them")
        for message in messages:
            yield Flaw(index, message, stronger=is_premise, weaker=not is_premise, is_beyond_logic=True)
    for sentence in sentences:
        is_premise = sentence.index < len(argument.premises)
        rest = " ".join((*texts[: sentence.index], *texts[sentence.index + 1 :]))
        for aside in _set_off(sentence, rest, is_premise=is_premise):
            message = f"“{aside}” may be a mere aside"
            yield Flaw(sentence.index, message, stronger=not is_premise, weaker=is_premise, is_beyond_logic=True)


def _set_off(sentence: Sentence, rest: str, *, is_premise: bool) -> Iterator[str]:
    """What stays in the formula, and may be all that keeps it from meeting the `rest` of the argument."""
    own, others = set(content_stems(sentence.text)), set(content_stems(rest))
    asides = re.findall(_INSIDE_A_CONDITION, sentence.text) if is_premise else []
    asides += [] if is_premise else _closing_remark(sentence.words)
    first, *later = sentence.words or [Word("", 0)]
    is_an_opening = first.dep == "advmod" and later and later[0].text == "," and not first.is_a("discourse")
    asides += [first.text] if is_an_opening and adverb_effect(first.lower) is Effect.UNKNOWN else []
    views = (each for each in sentence.words if each.is_a("own_view") and each.dep in ("ROOT", "parataxis"))
    asides += [f"I {each.text}" for each in views if is_premise and each.saying("i") and not each.first("neg")]
    for aside in asides:
        said = own.difference(content_stems(aside))
        if others.isdisjoint(content_stems(aside)) and 3 * len(said & others) >= 2 * len(said) > 0:
            yield aside


def _closing_remark(said: Sequence[Word]) -> list[str]:
    """What follows the last comma, unless it goes on with the sentence: "…, no need to check"."""
    comma = max((at for at, each in enumerate(said) if each.text == ","), default=len(said))
    rest = [each for each in said[comma + 1 :] if not each.is_punctuation]
    is_loose = rest and not any(each.dep in (*SUBJECTS, "ROOT", "conj") for each in rest)
    return [text_of(rest)] if is_loose and rest[0].tag not in ("IN", "CC", "TO") and len(rest) > 1 else []


def _understated(premises: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Where a premise may give more than its formula does."""
    has_a_rule = any(CONDITIONS.intersection(words(each)) for each in premises)
    for index, text in enumerate(premises):
        yield from ((index, f"“{each}” stands for a clause") for each in re.findall(pattern("likewise"), text))
        if has_a_rule and (found := re.match(pattern("recalled"), text)):
            yield index, f"what follows “{found[1]}” may be meant as given"


def _provisos(premises: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Such as "subject to approval" and "in that case"."""
    for index, (text, before) in enumerate(zip(premises, ("", *premises), strict=False)):
        is_open = among(before, "uncertain") or re.search(r"\b(?:may|might|could)\b", before)
        found = re.findall(pattern("proviso"), paraphrased(text)) + re.findall(pattern("in_that_case"), text)
        found += re.findall(pattern("in_this_case"), text) if is_open else []
        yield from ((index, each) for each in found if each)


def _suppositions(sentences: Sequence[Sentence], argument: Argument) -> Iterator[tuple[int, str]]:
    """ "In a fire, the doors will lock" does not say that they will, unless the conclusion is about a fire too."""
    concluded = set(content_stems(argument.conclusion))
    for sentence in (each for each in sentences if each.index < len(argument.premises)):
        for verb in (each for each in sentence.words if each.dep == "ROOT" and not each.first("neg")):
            phrases = (text_of(each.subtree()) for each in verb.children if _is_supposed(each, verb))
            yield from ((sentence.index, each) for each in phrases if not concluded.issuperset(content_stems(each)))


def _is_supposed(phrase: Word, verb: Word) -> bool:
    subject, noun, mood = verb.first(*SUBJECTS), phrase.first("pobj"), mood_of(verb, auxiliaries(verb))
    is_foreseen = bool(mood.modal or (mood.time and mood.time.tense == "future"))
    is_first = (is_foreseen or mood.is_standing) and subject is not None and phrase.place < subject.place
    if phrase.dep == "advcl":  # "Left alone, …", but not "Being a cat, …"
        is_bare = not phrase.first("mark", "aux", *SUBJECTS)
        return is_first and is_bare and phrase.tag in ("VBG", "VBN") and phrase.lemma != "be"
    if phrase.dep != "prep" or not noun or phrase.is_a("hedging"):
        return False
    is_given = is_name(noun) or is_pronoun(noun) or is_time(noun) or quantifier(noun) is Quantifier.THE
    return not is_given and (is_first or (is_foreseen and phrase.lower == "without"))


def _denied_asides(text: str) -> list[str]:
    """The formulas leave them out, which is safe anywhere else."""
    aside = f"{pattern('idle_unless_denied')}|{any_of(word_class('emphatic') - {'just'})}"
    return re.findall(rf"(?i)(?:\bnot|n't|\bcannot|\bnever){_IN_ONE_CLAUSE} ({aside})\b", text)
