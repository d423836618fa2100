"""The many ways to word a clue, in the few that its rules read."""

import re

from .cast import THING

# Each with its plain words, in order.
_PLAIN = (
    (
        r",? \(?(?:(?:but|though) )?not necessarily [^,<)]*\)?|,? in (?:"
        r"(?:some|either|any) order|one order or the other)\b",
        "",
    ),
    (r",? with (?:nothing|nobody|no one) (?:in )?between(?: them)?", " <adjacent>"),
    (r"\b(?:(?:at )?some (?:point|time)|on some floor)\b", ""),
    (rf"({THING}) (?:did|does|do|was|is)$", r"\1"),
    (r"\b(?:the )?next (?:\w+ )?to (\w+(?: up)?) after\b", r"\1 directly after"),
    (r"\b(?:back to back|consecutively|one after the other)\b", "side by side"),
    (r"\bright (?=beside|next)", ""),
    (r"\boutweighs\b", "is heavier than"),
    (r"\b(?:on|in) (?:adjacent|neighbou?ring|consecutive) \w+", "side by side"),
    (r"\b(?:rests|sits|lies|is) (?:directly|right) on <", "is on top of <"),
    (r"\bwas born (?:before|earlier than)\b", "is older than"),
    (r"\bwas born (?:after|later than)\b", "is younger than"),
    (r"(?:n't| not) as (\w+) as\b", r" less \1 than"),
    (r"\b(?:closes|closed|ends|ended|concludes|concluded) the\b", "is last in the"),
    (r"\b(?:opens|opened|starts|started|begins|began|leads|led|heads) the\b", "is first in the"),
    (r"\bon (?:the )?(left|right) side of\b", r"\1 of"),
)
_IN_A_RANKING = (
    (r"\boutrank(?:s|ed)?\b", "is ahead of"),
    (r"\b(?:above|higher(?: up)? than|better than)\b", "ahead of"),
    (r"\b(?:below|lower(?: down)? than|worse than)\b", "behind"),
    (r"\b(?:top|highest|best)\b", "front"),
    (r"\b(?:bottom|lowest|worst)\b", "back"),
    (r"\b(?:of|in) the (?:table|league|standings|leaderboard)$", ""),
)


def in_plain_words(text: str, *, is_a_ranking: bool) -> str:
    """`text` is marked. In a ranking, what is higher comes earlier."""
    for pattern, plain in (*_PLAIN, *_IN_A_RANKING * is_a_ranking):
        text = re.sub(pattern, plain, text)
    if "<adjacent>" in text and re.search(r"\b(?:just|directly|immediately|right|next to|beside)\b", text):
        text = text.replace("<adjacent>", "")
    return " ".join(text.split())
