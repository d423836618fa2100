"""A sentence that holds two rules, as one part for each."""

import re

from ..english.words import as_a_clause, lemma
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, text_of
from .amounts import amounts, in_unit
from .orders import as_a_must

_TWO_PRICES = (
    r"^(.+?) ([$£€]\d[^,]*), (?:or|but|\w+ed to) ((?:[$£€]\d|free|nothing)[^,]*?) (?:(?:if|when) (.+)|(for .+))$"
)
_PRICE_FOR = r"(?:[$£€]\d[^,$£€]*? (?:for|on|in|at|during)|(?<=is |nd )\d+%? for) [^,$£€]+?"
# Sentences that are two rules, or the other half of one.
_IN_TWO = (
    (
        _TWO_PRICES,
        lambda two: f"{two[1]} {two[2]} {f'unless {two[4]}' if two[4] else f'except {two[5]}'}; {_second(two)}",
    ),
    (r"^(.+ [$£€]\d[^,]*), plus ([$£€]\d.+)", r"\1; we charge \2"),
    (r"(?i)^(?:nobody|no one) else (?:can|may) ", "Otherwise, you cannot "),
    (r"(?i)^(?:every(?:one|body) else|all others) (\w+)", lambda verb: f"Otherwise, you {_after_you(verb[1])}"),
    (
        rf"^(.+?) ({_PRICE_FOR}),?(?: (?:and|or))? ({_PRICE_FOR})(?:,? (?:and|or) ({_PRICE_FOR}))?$",
        lambda found: "; ".join(f"{found[1]} {each}" for each in found.groups()[1:] if each),
    ),
    (r"^(?:Please )?(\w+ [^,]+), otherwise,? ", lambda found: f"{as_a_must(found[1])}; otherwise, "),
    (
        r",? (?:which|(?:but|although|though)) we(?:'ll| will)? waive (?:it |this |that )?(?=if|for)"
        r"|,? (?:which|but (?:it|this)) is waived (?=if|for)",
        "; this is waived ",
    ),
    (r"^(.+?),? otherwise$", r"Otherwise, \1"),
    (r"^(.+ unless (.+)), in which case (.+)", r"\1; if \2, \3"),
)
_PARTS = r"; | [-–—] (?=(?:you|we|it|this|for example)\b)|: (?=their\b)|, so (?=please\b)"
_NEW_CLAUSE = r", (?:and|but) (?=it\b)(?!.*\b(?:if|unless|when)\b)|, although "


def parts_of(sentence: str) -> list[str]:
    text = _without_a_gap(sentence)
    for wording, parts in _IN_TWO:
        text = re.sub(wording, parts, text)
    return re.split(_PARTS if re.match(r"(?i)if\b", text) else f"{_PARTS}|{_NEW_CLAUSE}", text)


def has_two_prices(sentence: str) -> bool:
    """Then neither case is free for lack of the other's price."""
    return bool(re.fullmatch(_TWO_PRICES, sentence))


def _without_a_gap(sentence: str) -> str:
    """In "cars must arrive an hour early, and bicycles 20 minutes early", the second half lacks its verb."""
    first, comma, second = sentence.partition(", and ")
    one, other = amounts(first), amounts(second)
    if not (comma and len(one) == len(other) == 1 and in_unit(other[0].quantity, one[0].quantity.unit)):
        return sentence
    thing = re.fullmatch(r"((?:[\w-]+ ){0,2}?[\w-]+) (?:(?:with|for|at|by) )?", second[: other[0].start])
    (root,), (rest,) = parse_sentences([first]), parse_sentences([second])
    subject = root.first(*SUBJECTS)
    noun = subject if subject and subject.is_noun else root.first("dobj")
    if not (thing and noun) or (rest.is_finite and rest.tag != "VBD") or "," in second:
        return sentence
    own = text_of(each for each in noun.subtree() if each.place <= noun.place)
    end = second[other[0].end :] or first[one[0].end :]
    return f"{first}; {first[: one[0].start].replace(own, thing[1], 1)}{other[0].quantity.text}{end}"


def _after_you(verb: str) -> str:
    return "are" if verb in ("is", "are") else lemma(verb)


def _second(two: re.Match[str]) -> str:
    """ "A £9 deposit, or £20 for vans" is a deposit for vans too."""
    price = f"{two[3]} {two[2].partition(' ')[2]}".strip() if re.fullmatch(r"\W[\d.,]+", two[3]) else two[3]
    return f"{two[1]} {price} if {two[4]}" if two[4] else f"{two[5]}, {as_a_clause(two[1])} {price}"
