"""“Both of them”, “neither of them” and “one of them”, after two who were named."""

import re
from collections.abc import Iterator, Sequence

_ONE = r"(?:(?:[Tt]he|[Mm]y|[Oo]ur|[Yy]our) [a-z]+|[A-Z][\w'-]*(?: [A-Z][\w'-]*)?)"
_PAIR = re.compile(rf"(?<!, )(?<!and )\b(?!(?:Both|So|And|But)\b)({_ONE}) and ({_ONE}|I)\b(?!,? (?:and|or) [A-Z])")
_THEM = re.compile(
    r"\b(?:([Bb]oth|[Nn]either|[Ee]ither|[Ee]ach) (?:one )?of (?:them|the two)|[Tt]hey both"
    r"|^((?:[Aa]t least )?[Oo]ne) of (?:them|the two))\b(?! [a-z]+s of)"
)
_JOINED = {"both": "and", "each": "and", "neither": "nor", "either": "or"}


def with_pairs_named(sentences: Sequence[str]) -> Iterator[str]:
    """Only the last sentence that names two, with no other plural after it, can be meant."""
    pair: tuple[str, str] | None = None
    for sentence in sentences:
        found = _THEM.search(sentence)
        if named := _PAIR.findall(sentence[: found.start()] if found else sentence):
            pair = named[0] if len(named) == 1 else None
        elif not found:
            pair = None if re.search(r"\b(?:two|[Tt]he \w+s)\b", sentence) else pair
        if found and pair:
            word = (found[1] or "both").lower().replace("each", "both")
            one, other = (re.sub(r"^(?:The|My|Our|Your) ", lambda first: first[0].lower(), each) for each in pair)
            phrase = f"{one} or {other}" if found[2] else f"{word} {one} {_JOINED[word]} {other}"
            phrase = phrase if found.start() else phrase[0].upper() + phrase[1:]
            sentence = sentence[: found.start()] + phrase + sentence[found.end() :]
        yield sentence
