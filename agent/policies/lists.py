"""A lead-in with its list: conditions of one rule, or one sentence for each item."""

import re
from dataclasses import dataclass

from ..english.words import as_a_clause
from ..grammar.syntax.tree import UnanalysableError
from .forms import has_a_subject, may_restrict, plain
from .passages import Passage

_POINTER = (
    r"(?i)(?:you (?:meet|satisfy) )?(?:(all|both|each|any(?: one)?|(?:at least )?one|either) of )?"
    r"(?:the following|these)(?: (?!is\b)\w+s)?(?: (?:appl(?:y|ies)|holds?|(?:is|are) (?:true|met|satisfied)))?"
)
_ALL_NEEDED = r"(?i).*\b(?:following|these)\b.*\b(?:must \w+ \w+|appl(?:y|ies))"  # for the rule before
_OPEN_END = r"(?i)\b(?:to|must|can|for|include|of)$"
_DO_NOT = r"^(?:please )?(?:do not|don't) \w+$"
# "Things we can't take back"
_WE_DO = r"(?i)(?:\w+s|what) (?:that )?((?:we|you) (?:do not |\S+ )?\w+(?: back)?)((?: unless| if).*)?$"


@dataclass(frozen=True)
class Conditions:
    main: str  # none if they are those of the rule before
    word: str  # if, only if or unless
    clauses: list[str]
    is_any: bool | None  # None if the list does not say whether one is enough


def read_list(passage: Passage) -> Conditions | list[str]:
    lead = plain(passage.text)
    items = [re.sub(r"(?:[;,]? (?:and|or))?[;,. ]*$", "", each) for each in passage.items]
    pointer = re.search(_POINTER, lead)
    joining = {found[1] for each in passage.items[:-1] if (found := re.search(r"\b(and|or)\W*$", each))}
    is_any = "or" in joining or bool(pointer and re.search(r"any|one|either", pointer[1] or ""))
    bare = f"{lead[: pointer.start()]}{lead[pointer.end() :]}".strip(" ,") if pointer else lead
    if found := re.fullmatch(r"(?i)(.+?),? (only if|if|unless|when|where)( you| they| it)?", bare):
        subject = (found[3] or "").replace("they", "you")
        clauses = [plain(f"{subject} {each}".strip()) for each in items]
        word = re.sub("when|where", "if", found[2].lower())
        return Conditions(found[1], word, clauses, is_any if pointer or joining else None)
    if re.fullmatch(_ALL_NEEDED, lead) and all(map(has_a_subject, items)):
        return Conditions("", "only if", list(map(plain, items)), is_any)
    if may_restrict(lead) and not pointer and all(map(has_a_subject, items)) and not re.search(_OPEN_END, lead):
        raise UnanalysableError("the lead-in of its list was not understood")
    if re.search(r"(?i)\bexcept$" if not is_any else r"(?i)\b(?:must|except)$", bare):
        return [f"{bare} {' or '.join(map(as_a_clause, items))}"]
    return [_completed(lead, pointer, each) for each in items]


def under_its_heading(passage: Passage) -> str:
    """A heading can lead in too."""
    is_led = passage.is_listed and re.search(f"{_WE_DO}|{_DO_NOT}", passage.heading) and not has_a_subject(passage.text)
    return _completed(passage.heading, None, passage.text) if is_led else passage.text


def _completed(lead: str, pointer: re.Match[str] | None, item: str) -> str:
    item = item.partition(". ")[0]
    if ": " in item or (has_a_subject(item) and not re.search(_OPEN_END, lead)):
        return item
    inside, comma, exception = re.split(r"(, )(?=other than|except)|$", item, maxsplit=1)
    inside, end = inside if inside[1:2].isupper() else inside[:1].lower() + inside[1:], f"{comma or ''}{exception}"
    if pointer:
        return f"{lead[: pointer.start()]}{inside}{lead[pointer.end() :]}{end}"
    if found := re.search(_WE_DO, lead):
        return f"{found[1]} {inside}{found[2] or ''}{end}"
    return f"{lead} {inside}{end}"
