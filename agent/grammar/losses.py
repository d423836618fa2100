"""Where a draft may differ from its sentences. These marks keep it from a false verdict."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..english.words import among, content_stems, is_content, signs, stem, word_class, words
from ..logic.formula import Not, Truth, Xor
from ..logic.translation import Flaw, Translation, gloss_phrase
from ..logic.walk import nodes, symbols
from .context import Context
from .lexicon import number
from .tree import SUBJECTS, Word

_DENIALS = ("no", "not", "never", "none", "nobody", "nothing", "neither")
_BOUNDS = ("over", "under", "above", "below", "than", "least", "most")


def losses(draft: Translation, context: Context, doubts: list[list[str]]) -> Iterator[Flaw]:
    sentences = draft.argument.sentences
    stems = list(map(content_stems, sentences))
    presupposed = {name for formula in context.presupposed for name in symbols(formula)}
    for index, formula in enumerate(draft.formulas):
        own = [word for word in context.words if word.sentence == index]
        glosses = [
            gloss_phrase(draft.vocabulary[n].gloss) for n in {*symbols(formula), *presupposed} if n in draft.vocabulary
        ]
        kept = {stem(word) for gloss in glosses for word in words(gloss)}
        if dropped := [word.text for word in own if _is_dropped(word, kept, context)]:
            yield Flaw(index, f"the formula leaves out “{'”, “'.join(dropped)}”")
        # "A/B" may have become "or", and the digits of a small number a count.
        lost = set(signs(sentences[index].replace("/", " "))).difference(*map(signs, glosses))
        if lost := {sign for sign in lost if not sign[0].isdigit()}:
            yield Flaw(index, f"the formula leaves out “{'”, “'.join(sorted(lost))}”")
        if any(isinstance(node, Truth) for node in nodes(formula)):
            yield Flaw(index, "a part of the sentence has no counterpart in the formula")
        denials = [w for w in own if w.lemma in _DENIALS and not w.text.endswith(".")]
        if (
            denials
            and not any(isinstance(node, Not | Xor) for node in nodes(formula))
            and not kept & {w.lemma for w in denials}
            and len(denials) % 2
            and not any(w.lower == "unless" for w in own)
        ):
            yield Flaw(index, f"the formula leaves out “{denials[0].text}”")
        # An opaque statement says nothing false, but may hide a link to another sentence.
        for doubt in doubts[index]:
            elsewhere = set[str]().union(*stems[:index], *stems[index + 1 :])
            repeated = any(doubt.lower() in map(str.lower, others) for n, others in enumerate(doubts) if n != index)
            matters = not repeated and bool(elsewhere.intersection(content_stems(doubt.partition("” stands")[0])))
            is_conclusion = index == context.conclusion
            yield Flaw(index, doubt, stronger=matters and is_conclusion, weaker=matters and not is_conclusion)
    yield from _loose_paraphrases(sentences, context.conclusion)
    for flaw in (
        *_arithmetic(context),
        *_new_figures(sentences, context),
        *_change_of_time(context),
        *_rule_of_another_time(context),
    ):
        yield replace(flaw, is_beyond_logic=True)


def _loose_paraphrases(sentences: list[str], conclusion: int | None) -> Iterator[Flaw]:
    nearly_all = [index for index, text in enumerate(sentences) if re.search(r"(?i)\b(?:nearly|almost) all\b", text)]
    for index, text in enumerate(sentences):
        if index in nearly_all and any("most" in words(other) for other in sentences):
            is_condition = index != conclusion and bool(among(text.lower().partition(" all ")[0], "general"))
            yield Flaw(index, "“nearly all” is read as “most”", stronger=is_condition)
        if "but not both" in text and words(text).count("or") > 1:
            yield Flaw(index, "“but not both” may govern only one “or”", weaker=False)


def _is_dropped(word: Word, kept: set[str], context: Context) -> bool:
    if (
        word.is_a("discourse")
        or word.is_a("accounted_for")
        or word.dep in ("intj", "aux", "auxpass", "mark", "nummod", "det")
    ):
        return False
    if len(word.text) == 1 and word.tag == "NNP":  # A letter may have become a variable.
        return False
    if word in context.references.antecedents or any(
        each in context.references.antecedents for each in word.ancestors()
    ):
        return False
    parts = [part for part in words(word.text) if is_content(part) and part not in word_class("negation")]
    return any(stem(part) not in kept for part in parts) and stem(word.lemma or "_") not in kept


def _arithmetic(context: Context) -> Iterator[Flaw]:
    """The formulas do not know that 72 is over 50, so they cannot show that nothing follows from it."""
    numbers = [(before, word) for before, word in pairwise(context.words) if word.tag == "CD"]
    for before, bound in numbers:
        is_spelled_out = context.counts_exactly and all((number(each.lower) or 99) <= 4 for _, each in numbers)
        other = next(
            (each for _, each in numbers if each.lower != bound.lower and each.sentence != bound.sentence), None
        )
        if before.lower in _BOUNDS and other and not is_spelled_out:
            yield Flaw(bound.sentence, f"it takes arithmetic to compare {bound.text} with {other.text}", stronger=False)
            return


def _new_figures(sentences: list[str], context: Context) -> Iterator[Flaw]:
    """A figure that only the conclusion has may have been worked out from those in the premises."""
    *premises, conclusion = (set(re.findall(r"\d+(?:[.,:]\d+)*", each)) for each in sentences)
    has_numbers = any(word.tag == "CD" and not context.in_conclusion(word) for word in context.words)
    is_a_sum = re.search(
        r"\d\S* ?[+−×*÷=<>] ?\S?\d|\d - \S?\d|\d is (?:\w+ than|over|under) \W?\d", " ".join(sentences)
    )
    is_a_sum = is_a_sum or (
        re.search(r"\d:\d\d", " ".join(sentences)) and re.search(r"\b(?:before|after)\b", sentences[-1])
    )
    if context.conclusion is not None and (is_a_sum or (has_numbers and conclusion.difference(*premises))):
        yield Flaw(context.conclusion, "it may take arithmetic to reach its figures", weaker=False)


def _tense(verb: Word) -> str:
    group = (verb, *verb.all("aux", "auxpass"))
    if any(each.lemma in ("will", "shall") for each in group):
        return "future"
    is_inferred_past = any(each.tag == "MD" for each in group) and any(each.lemma == "have" for each in group[1:])
    return "past" if is_inferred_past or any(each.tag == "VBD" for each in group) else "present"


def _change_of_time(context: Context) -> Iterator[Flaw]:
    """Tense does not split a predicate. But what was so need not be so now, and what is so need not last."""
    for verb in context.words:
        if (
            not (verb.is_verb and verb.is_finite and context.in_conclusion(verb))
            or verb.dep in ("aux", "auxpass")
            or verb.first("expl")
        ):
            continue
        gist = (verb.lemma == "be" and verb.first("acomp", "attr")) or verb
        uses = [use for use in context.uses(gist.lemma) if not context.in_conclusion(use)]
        heads = [use if gist is verb else use.head for use in uses if gist is verb or use.dep not in SUBJECTS]
        verbs = [head for head in heads if head and head.is_verb and head.is_finite]
        is_supposed = any(
            context.is_rule(w.sentence) and w.sentence == v.sentence for w in context.uses("would") for v in verbs
        )
        tenses = set(map(_tense, verbs))
        if (
            not verbs
            or is_supposed
            or len(verbs) < len(uses)
            or any(context.is_rule(use.sentence) and _tense(use) != "past" for use in verbs)
        ):
            continue
        is_ahead = "future" not in tenses if _tense(verb) == "future" else tenses == {"future"}
        if is_ahead or (_tense(verb) == "present" and gist is not verb and tenses == {"past"}):
            assert context.conclusion is not None
            yield Flaw(context.conclusion, f"the premises say “{gist.text}” of another time", stronger=False)


def _rule_of_another_time(context: Context) -> Iterator[Flaw]:
    """A rule about what is so says nothing, as of now, of one for whom it was so, will be so, or was under way."""
    verbs = [word for word in context.words if word.is_verb and word.is_finite and word.dep not in ("aux", "auxpass")]
    concluded = [verb for verb in verbs if context.in_conclusion(verb)]
    is_about_now = any(verb.saying("now", "still", "currently") for verb in concluded)

    def gist(verb: Word) -> str:
        return ((verb.lemma == "be" and verb.first("acomp", "attr")) or verb).lemma

    for fact in (verb for verb in verbs if verb not in concluded and not context.is_rule(verb.sentence)):
        ruled = [use for use in context.uses(gist(fact)) if context.is_rule(use.sentence) and use not in concluded]
        tenses = {_tense(verb) for verb in verbs if any(verb.sentence == use.sentence for use in ruled)}
        is_early = _tense(fact) == "future" and {_tense(verb) for verb in concluded} == {"present"}
        is_late = _tense(fact) == "past" and is_about_now and not any(use.saying("has", "have") for use in ruled)
        is_unfinished = fact.tag == "VBG" and any(
            use.tag == "VBN" and not use.saying("been", "is", "are") for use in ruled
        )
        if is_unfinished or ((is_early or is_late) and tenses == {"present"}):
            yield Flaw(fact.sentence, f"it says “{gist(fact)}” of another time than the rule does", weaker=False)
