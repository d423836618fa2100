"""An order as the rule that it stands for."""

import re

from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS
from .forms import capitalised, has_a_subject

_DEADLINE = r"(?i)\b(?:within|at least|no later than|by) (?:\d|(?:one|two|three|four|five|six|seven|ten)\b)"


def is_an_order(text: str) -> bool:
    (root,) = parse_sentences([capitalised(text)])
    return root.tag == "VB" and root.place < 2 and not root.first(*SUBJECTS)


def as_a_must(text: str) -> str:
    return f"You must {text[0].lower()}{text[1:]}" if is_an_order(text) else text


def as_a_rule(text: str) -> str:
    """ "Ask and we will help" and "Cancel by 9 for a refund" are conditions. "Ask within a day" is a duty."""
    order = re.sub("^Just |^Simply ", "", text)
    found = re.fullmatch(r"(.+?),? and ((?:we|you|the|it)\b.+)", order)
    if found and is_an_order(found[1]) and has_a_subject(found[2]):
        return f"If you {found[1][0].lower()}{found[1][1:]}, {found[2]}"
    if not (deadline := re.search(_DEADLINE, order)) or re.search(r"\b(?:if|or|and)\b", order):
        return text
    reward = re.search(r" (?:for|to (?:get|receive)) (an? [\w% -]+)$", order[deadline.end() :])
    if reward and is_an_order(order):
        return f"If you {order[0].lower()}{order[1:].removesuffix(reward[0])}, you get {reward[1]}"
    return text if " for " in order else as_a_must(order)
