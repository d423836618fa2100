"""Are the claims that a model picked out really what the text asserts?"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...english.lexicon import pattern, word_class
from ...english.sentences import split_sentences
from ...english.words import among, content_stems, is_content, occurrences, stem, words
from ...logic.translation import Span


@dataclass(frozen=True)
class Placement:
    missing: list[str]  # quotes that are not in the text, or overlap
    suspicions: list[str]  # quotes that seem to be cut from what governs them, or to stand on the wrong side
    unused: list[str]  # sentences of the text that no quote touches
    beside_the_conclusion: str = ""  # the rest of its sentence, if that has content


def place_quotes(text: str, quotes: Sequence[str]) -> Placement:
    """Find each quote, the conclusion last. None may be made up, used twice, or cut out of a larger claim."""
    sentences = split_sentences(text)
    tokens = [(word, number) for number, sentence in enumerate(sentences) for word in words(sentence)]
    plain = [word for word, _ in tokens]
    taken: set[int] = set()
    missing, faults = [], []
    last, beside = None, ""  # the conclusion's sentence
    leads = {}  # the words before each quote
    for number, quote in sorted(enumerate(quotes), key=lambda each: -len(each[1])):
        wanted = words(quote)
        starts = occurrences(wanted, plain)
        free = [at for at in starts if taken.isdisjoint(range(at, at + len(wanted)))]
        if free:
            start = min(free, key=lambda at: len(_scoping(_rest(tokens, taken, range(at, at + len(wanted))))))
            taken.update(range(start, start + len(wanted)))
            last = tokens[start][1] if number == len(quotes) - 1 else last
            leads[number] = " ".join(w for w, owner in tokens[max(start - 4, 0) : start] if owner == tokens[start][1])
        else:
            missing.append(f"“{quote}” {'overlaps another quote' if starts else 'is not in the text word for word'}.")

    concluded = [
        n for n, lead in leads.items() if n < len(quotes) - 1 and re.search(f"(?<!even ){pattern('concluding')}$", lead)
    ]
    if concluded:
        faults.append(f"The text concludes “{quotes[concluded[-1]]}”, so that is no premise.")
    elif re.search(f"{pattern('supporting')}$", leads.get(len(quotes) - 1, "")):
        faults.append(f"The text gives “{quotes[-1]}” as a reason, so that is not the conclusion.")
    unused = []
    for number, sentence in enumerate(sentences):
        places = [at for at, (_, owner) in enumerate(tokens) if owner == number]
        rest = " ".join(plain[at] for at in places if at not in taken)
        if number == last and content_stems(re.sub(rf"{pattern('concluding')}\b", "", rest)):
            beside = rest
        if not taken.isdisjoint(places) and (scoping := _scoping(rest)):
            faults.append(f"In “{sentence}”, “{scoping[0]}” is cut off from the claim that it governs.")
        elif len(set(content_stems(rest)) - set(map(stem, word_class("filler")))) > 1:
            unused.append(sentence if taken.isdisjoint(places) else rest)
    return Placement(missing, faults, unused, beside)


def quote_spans(text: str, quotes: Sequence[str]) -> tuple[Span | None, ...]:
    """Where each quote stands, whatever markup lies between its words. No two get the same place."""
    spans: list[Span | None] = []
    for quote in quotes:
        pattern = r"(?:<[^<>]*>|[\W_]){1,20}?".join(map(re.escape, re.findall(r"[^\W_]+", quote)))
        found = [each.span() for each in re.finditer(rf"(?i)(?<![^\W_]){pattern}(?![^\W_])[.!]?", text)]
        free = (span for span in found if all(span[1] <= s[0] or s[1] <= span[0] for s in spans if s))
        spans.append(next(free, None))
    return tuple(spans)


def _rest(tokens: list[tuple[str, int]], taken: set[int], span: range) -> str:
    """What a quote at `span` would leave of its sentence."""
    owner = tokens[span[0]][1]
    return " ".join(
        w for at, (w, number) in enumerate(tokens) if number == owner and at not in taken and at not in span
    )


def _scoping(rest: str) -> list[str]:
    # "I believe that" and "I think" present the speaker's own claim.
    rest = re.sub(r"\b(?:i|we) (?:\w+ )?(?:believe|think|say|claim|argue|suppose|expect|tell)\b", "", rest)
    rest = re.sub(rf"{pattern('concluding')}\b", "", rest)
    return [word for word in rest.split() if word in word_class("scoping")] + among(rest, "non_factive")


def restates(sentence: str, quote: str, text: str) -> bool:
    """Does `sentence` only fill in the quote's pronouns and gaps, with words from the text?"""
    remaining = iter(content_stems(sentence))
    keeps_content = all(word in remaining for word in content_stems(quote))
    logic = [Counter(among(each, "logical", "negation", "non_factive")) for each in (sentence, quote)]
    is_from_the_text = set(content_stems(sentence)) <= set(content_stems(text))
    return keeps_content and logic[0] == logic[1] and is_from_the_text and _adds_only_at_gaps(sentence, quote)


def _adds_only_at_gaps(sentence: str, quote: str) -> bool:
    """Content may come in at the start, or at a word that stands for something said elsewhere."""
    said, filled = words(quote), words(sentence)
    stand_ins = word_class("pro_form") | word_class("gap")
    return all(
        not start or stand_ins.intersection(said[start - 1 : end]) or not any(map(is_content, filled[first:last]))
        for change, start, end, first, last in SequenceMatcher(None, said, filled, autojunk=False).get_opcodes()
        if change != "equal" and list(map(stem, said[start:end])) != list(map(stem, filled[first:last]))
    )
