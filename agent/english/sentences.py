"""Where sentences end."""

import re
from collections.abc import Iterator
from itertools import pairwise

import pysbd

from .words import is_content, words

# A stop before a space, or with the space forgotten, or a new line that starts something.
_BREAK = re.compile(
    r"(?<=[.!?])[\"”’)]?\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* )|\n\s*\n|\n(?=\s*(?:[A-Z]|[-*•] |\d+[.)] ))"
)
_SHORTENED = r"(?i:[ap]\.m)\.|(?:Inc|Ltd|Co|Corp|Dept|Bros|Univ|Assn|Ave|Blvd|Rd|St|Jr|Sr)\.|(?:[A-Z]\.){2,}"
# What cannot open a sentence: names up to the next stop, or a day or an acronym that no verb follows.
_NO_SENTENCE = (
    r"(?:[A-Z][\w&-]* ?){1,3}(?:[.;!?)]|$)"
    r"|(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|[A-Z]{2,4}|[A-Z]\w+ [Tt]ime)"
    r"(?:,| (?:[a-z]{2}|and|but|for|the|until|through|every|sharp)(?<! is)\b)"
)
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]|(?:P|Premise ?|Step ?)\d*[:.)]) ")


def sentence_ends(text: str) -> Iterator[int]:
    start = 0
    for end in _BREAK.finditer(text):
        before, after = text[max(start, end.start() - 40) : end.start()], text[end.end() : end.end() + 30]
        if not (re.fullmatch(r"\s*\d+\.", before) or _is_abbreviation(before, after)):
            yield (start := end.end())


def _is_abbreviation(before: str, after: str) -> bool:
    """pysbd sees only the words at the stop, since it takes "B. All B are C." for a name and is slow on a long text."""
    last, following = re.search(r"[\w.]+\.$", before), re.match(r"\w+", after)
    if not (last and following) or re.match(r"\d+[.)]", after):
        return False
    opens_anew = following[0][0].isupper() and not is_content((words(following[0]) or ["a"])[0])
    is_a_letter = len(last[0]) == 2 and not re.search(r"(?:^|\b[A-Z][\w.]* )[A-Z]\.$", before)
    if opens_anew or is_a_letter:
        return False
    if re.fullmatch(_SHORTENED, last[0]) and re.match(_NO_SENTENCE, after):
        return True
    return len(pysbd.Segmenter().segment(f"See {last[0]} {following[0]} now.")) == 1


def split_sentences(text: str) -> list[str]:
    """Of a plain text. `discourse.document` reads one as it was pasted."""
    cuts = pairwise([0, *sentence_ends(text), len(text)])
    cleaned = (_LIST_MARK.sub("", " ".join(text[start:end].split())) for start, end in cuts)
    return [sentence for sentence in cleaned if sentence]
