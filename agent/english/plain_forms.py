"""Everyday ways to state a condition or to assert something, put as the parser reads them best."""

import re
from collections.abc import Sequence

from .connectives import NOT_BOTH
from .lexicon import pattern, word_class

# What the author says that they know is asserted.
_KNOWN = (
    r"(?i)^(?:(?:but|and|well|so|however|unfortunately|sadly),? )*"
    rf"(?:{pattern('regretting')}|(?:it )?turn(?:s|ed) out"
    r"|it(?: is|'s) (?:now )?(?:true|certain|the case)"
    r"|(?:i|we)(?:'ve| have)? (?:can confirm|confirmed|established|(?:also |already |do |now )?know))(?: that)?,? "
    r"(?!(?:that|about|of|how|if|to)\b|wh)(?=\S+ \S)"
)
# A conclusion is no less drawn for being put modestly, or as an explanation.
_MODEST = (
    r"(?i)^(?:(?:so|then|yes|no|well),? )*(?:(?:it )?(?:looks|sounds|seems) like"
    r"|i (?:guess|think|reckon|suppose|assume|take it|figure)(?: that)?"
    r"|(?:it|the reason) (?:has to|must) be(?: the case)? that) (?=\S+ \S)"
    r"|,? (?:i'm afraid|i guess|i think|then)(?=[.!]*$)|^(?:yes|no), "
)
# Where no premise speaks of a duty, "it has to be in the car" only draws the conclusion.
_BOUND_TO_BE = r"(?<!not )(?<!n't )\b(?:has|have) (?:got )?to be\b(?! \w+(?:ed|en)\b)"
_DUTY = r"(?i)\b(?:(?:has|have|got) to|must|needs?|should)\b"
_NEEDED = f"(?:{'|'.join(sorted(word_class('necessary')))})"
_REWRITES = (
    (r"(?i)\bit (?:wasn't|was not|isn't|is not) ((?-i:[A-Z])\w+) (?:who|that) (.+)", r"it is not true that \1 \2"),
    (r"^One of ((?:[A-Z]\w+, )*[A-Z]\w+),? (?:and|or) (?=[A-Z]\w+ )", r"\1 or "),
    (r"(?i)\b(can't|cannot) (\w+) (?!both)([^,]+ and [^,]+?) (?:at the same time|at once)\b", r"\1 \2 both \3"),
    (r"(?i)^no ([\w -]+), no ([\w -]+)(?=[,.!]|$)", r"If you have no \1, you get no \2"),
    (rf"(?i)^(to [^,]+,) it(?: is|'s) {_NEEDED} to\b", r"\1 you have to"),
    (rf"(?i)(?<=, )it(?: is|'s) {_NEEDED} (?:for them to|that they)\b", "they must"),
    (r"(?i)^the only way to (.+?) is to (.+)", r"To \1, you have to \2"),
    (r"(?i)^the only way to (.+?) is (by|through|via|with) (.+)", r"You can \1 only \2 \3"),
    (
        r"(?i),? whether or not [^,.;]+|,? (?:no matter|regardless of) (?:what|whether|who|how)\b[^,.;]*",
        "",
    ),
    (r"(?i), what(?:so)?ever \w+(?: \w+){1,3}(?=[.!]*$)|, as (?:i|we|you) \w+(?=[.!]*$)", ""),
    (  # What does not come until April does not come before it.
        r"(?i)((?:\bnot|n't)(?: \S+){1,5}) until(?! (?:after|i|you|he|she|it|we|they|the)\b)(?=(?: \S+){1,3}$)",
        r"\1 before",
    ),
    (r"(?i),? (?:no exceptions|every time|as it happens|by the way)(?=[.!]*$)", ""),
    (r"(?i), (?:i|we)(?:'ve| have)? (?:just )?(?:know|learned|learnt|found out|checked)(?=[.!]*$)", ""),
    (r"(?i) \((?![^()]*(?:\d|\b(?:if|not|no|only|unless|except|or|but|may|might|when)\b))[^()]*[,!][^()]*\)", ""),
    (r"(?i)^(?:otherwise|if not,|or else),? ", ""),
    (NOT_BOTH, ""),
    (r"[{}]", ""),
)


def without_modesty(conclusion: str) -> str:
    return re.sub(_MODEST, "", conclusion)


def in_plain_form(sentence: str, drawn_from: Sequence[str] | None = None) -> str:
    """A conclusion comes with its premises."""
    plain = re.sub(_KNOWN, "", sentence)
    if drawn_from is not None:
        plain = without_modesty(plain)
        plain = plain if re.search(_DUTY, " ".join(drawn_from)) else re.sub(_BOUND_TO_BE, "must be", plain)
    for wording, replacement in _REWRITES:
        plain = re.sub(wording, replacement, plain)
    return plain if plain == sentence else plain[:1].upper() + plain[1:]
