"""One passage of a policy as provisions: whether it states any, and how its list and its parts combine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ..english.words import words
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError
from ..logic.formula import conjoin, disjoin, negate
from .amounts import amounts
from .conditions import condition_of, tree
from .outcomes import outcome_of
from .passages import Passage
from .sentences import LISTED, Provision, sentence_provisions, without
from .wording import in_second_person, is_a_person, is_one_of, opposite, phrase

_LEAD_IN = r"^(?:[A-Z][\w ]{0,20}: (?=\S)|Yes, |No, |And |In (?:these|this) \w+,? (?=an? |the |[\"“]))"
_RULING = (
    r"(?i)\b(?:if|unless|must|shall|may|can|cannot|will|won't|only|except\w*|no|not"
    r"|never|entitled|eligible|free|requir\w+|final|all|means?)\b|n't|'ll|\d"
)
_COURTESY = (
    r"(?i)^(?:we(?:'re| are)? (?:hope|look forward|encourage|love|sorry|happy to help)|thank|sorry"
    r"|welcome|please (?:take|read|note the)|here(?:'s| is| are)\b)|\bhere's (?:how|what)\b"
)


def states_a_rule(passage: Passage) -> bool:
    """Unlike a greeting, a question or a signpost."""
    text = passage.text
    return not (
        text.endswith("?") or (re.search(_COURTESY, text) and not re.search(r"\d", text)) or len(text.split()) < 3
    )


def looks_binding(text: str) -> bool:
    telltales = ("paying", "charges", "negators", "scarce")
    return bool(re.search(_RULING, text)) or any(is_one_of(each, *telltales) for each in words(text))


def speaks_to_a_case(text: str) -> bool:
    """“We refund unused tickets” does, and “Time off matters” does not."""
    root = tree(text)
    subject = root.first(*SUBJECTS)
    is_a_party = (
        subject is None
        or subject.dep == "nsubjpass"
        or is_a_person(subject.lemma)
        or is_one_of(subject.lower, "providers")
    )
    is_giving = root.lemma != "be" and is_one_of(root.lemma, "getting")
    return (
        (is_a_party and not (subject and subject.lower == "nobody"))
        or is_giving
        or any(opposite(each.lower) for each in root.children)
    )


def provisions(passage: Passage) -> list[Provision]:
    if passage.is_table:
        raise UnanalysableError("it is a table")
    if not passage.items and re.search(r"(?i)\bof the following\b|:$", passage.text):
        raise UnanalysableError("the list that it speaks of was not found")
    if (
        passage.items
        and all(re.fullmatch(r"[A-Z].* .*\.", each) for each in passage.items)
        and not re.search(r"(?i)\b(?:if|where|when|unless|must|provided)\b", passage.text)
    ):
        return [each for item in passage.items for each in provisions(Passage(item))]
    text = re.sub(_LEAD_IN, "", passage.text).strip(" .!")
    if asked := re.fullmatch(r"Can (?:I|we) (.+)\?", passage.heading):
        text = re.sub(
            r"(?i)^you can(?=,| if| only if| as long| provided)", f"You can {in_second_person(asked[1])}", text
        )
    text, is_the_only_way = without(
        r",? and (?:not otherwise|otherwise (?:is |are |it is )?not|in no other case)\b", text
    )
    if is_the_only_way:
        found = provisions(replace(passage, text=text))
        return [*found, *(replace(each, kind="necessary") for each in found[:1])]
    text = re.sub(
        r"^((?!You|We|The|An? )[A-Z][a-z]+ [^,]+?) and (?=(?:we|you)(?:'ll| will| can)\b)", _as_a_condition, text
    )
    if passage.items:
        return list(_with_list(text.rstrip(":"), passage.items))
    parts = re.split(r";\s+(?:and |but )?| - (?=you\b|we\b)", text)
    return [each for part in parts for whole in _ungapped(part) for each in sentence_provisions(whole)]


def operative(passage: Passage) -> Passage:
    """Without a reason that it gives for itself: "Ferries are slow, so no guarantee applies to islands"."""
    found = re.fullmatch(
        r"((?:During|On|In|At) (?:the )?\w+(?: \w+)?,? (?=our|the|we))?([^,\d]+), so (?!long|that)(.+)", passage.text
    )
    if not found or re.match(r"(?i)(?:if|when|where|during|on|in|at|for|after|before)\b", found[2]):
        return passage
    return replace(passage, text=f"{found[1].rstrip(', ')}, {found[3]}" if found[1] else found[3])


def _ungapped(text: str) -> list[str]:
    """“A swim costs £4 at noon and £6 at night”."""
    found = amounts(text)
    for first, second in combinations(found, 2):
        joint = re.search(r",? (?:and|or) $", text[: second.start])
        if (
            joint
            and joint.start() > first.end
            and first.quantity.is_exact
            and second.quantity.is_exact
            and first.quantity.unit == second.quantity.unit
        ):
            return [text[: joint.start()], text[: first.start] + text[second.start :]]
    return [text]


def _with_list(lead: str, items: Sequence[str]) -> Iterator[Provision]:
    pointer = re.search(phrase("pointer"), lead, re.IGNORECASE)
    amount = (pointer[1] or "").lower() if pointer else ""
    has_or = any(re.search(r"(?i)\bor\W*$|^or\b", each) for each in items)
    has_and = any(re.search(r"(?i)\band\W*$|^and\b", each) for each in items)
    items = [re.sub(r"(?i)^(?:and|or) |[.,;]?(?: (?:and|or))?[.,;]?$", "", each.strip()) for each in items]
    is_choice = has_or or (amount.endswith(("any", "one", "either", "none")) and amount != "every one")
    is_needed = re.fullmatch(r"(?i)(?:in order )?to (.+?),? (you|\w+s) (?:must|need to|have to)", lead)
    if not (is_choice or has_and or amount or is_needed or len(items) == 1):
        raise UnanalysableError("its list does not say whether one item is enough, or all are needed")
    join = disjoin if is_choice else conjoin
    if is_needed:
        needs = join(condition_of(f"you {each}") for each in items)
        yield Provision(outcome_of(tree(f"You can {is_needed[1]}")), needs, kind="necessary")
        return
    before, after = (lead[: pointer.start()], lead[pointer.end() :]) if pointer else (f"{lead} ", "")
    before = (
        re.sub(r"\bin $", "if ", before)
        if pointer and re.search(r"cases|circumstances|situations", pointer[0])
        else before
    )
    if re.search(rf"(?i)\b(?:{phrase('sufficient')}|{phrase('excepting')}) $", before):
        listed = join(map(condition_of, items))
        yield from sentence_provisions(f"{before}{LISTED}{after}", negate(listed) if amount == "none" else listed)
        return
    each_alone = [sentence_provisions(f"{before}{item}{after}") for item in items]
    if not is_choice and any(each.conditions != each_alone[0][0].conditions for found in each_alone for each in found):
        yield replace(each_alone[0][0], conditions=conjoin(each.conditions for found in each_alone for each in found))
    else:
        yield from (each for found in each_alone for each in found)


def _as_a_condition(order: re.Match[str]) -> str:
    """“Cancel today and we'll refund you”."""
    verb = tree(order[1])
    is_an_order = verb.tag == "VB" and not verb.first(*SUBJECTS)
    return f"If you {order[1][:1].lower()}{order[1][1:]}, " if is_an_order else order[0]
