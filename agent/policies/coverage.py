"""A rule must have every amount and every telling word of its passage."""

import re
from collections.abc import Sequence

from ..logic.walk import atoms
from .amounts import amounts
from .conditions import PAST_THE_LIMIT
from .sentences import Provision
from .wording import is_one_of, opposite, phrase, roots, telling, terms

_SIGNPOSTS = (
    r"\b(?:following|conditions?|circumstances|cases?|exception|true|met|satisfied|means?|mean "
    r"by|defined|in order|alike|exceed|rule|clause|cap|restriction|terms|call|count|treat|excepted"
    r"|instead of .*|extend|cover|include|limits?|applicable|point|stage|size|carr(?:y|ies)|always|subject)\b"
    r"|\([^()]*\b(?:e\.g\.|for example|such as|see)\b[^()]*\)|\((?-i:[A-Z]{2,6}s?)\)|^[\w ]{1,20}: |(?:any|every) \w+"
)


def left_out(text: str, provisions: Sequence[Provision]) -> str | None:
    conditions = [atom for each in provisions for part in (each.conditions, each.exceptions) for atom in atoms(part)]
    outcomes = [each.outcome for each in provisions if each.outcome]
    kept = [*(f"{each.term} {each.comment}" for each in provisions), *(each.name for each in conditions)]
    whole = " , ".join([*kept, *(f"{each.wording} {each.amount.text if each.amount else ''}" for each in outcomes)])
    if PAST_THE_LIMIT in conditions:
        text = re.sub(r"^\w+er\b", "", text)
    text = re.sub(rf"(?i)(?:^|, ){phrase('overriding')}|{phrase('discretion')}", " ", text.rstrip("."))
    for pattern in (*map(phrase, ("never", "free", "pointer", "otherwise", "sufficient", "excepting")), _SIGNPOSTS):
        text = re.sub(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", " ", text)
    numbers, known = set(re.findall(r"\d+", whole)), roots(terms(whole))
    lost = [each.quantity.text for each in amounts(text) if not set(re.findall(r"\d+", each.quantity.text)) <= numbers]
    words = (each.word for each in telling(text) if each.root not in known and not opposite(each.word))
    lost += [each for each in words if not is_one_of(each, "idle", "providers", "paying", "obliging", "parties")]
    return lost[0] if lost else None
