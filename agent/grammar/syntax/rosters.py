"""“There are exactly three judges: Al, Bo and Cy” names those three. Parsers take each name for all of them."""

import re

from ...english.numerals import NUMERAL, whole_number
from ...english.words import as_a_clause

_NAME = r"[A-Z][\w'-]*(?: [A-Z][\w'-]*)?"
_ROSTER = re.compile(
    rf"(?:(?i:there) (?P<be>are|were)|(?P<owner>[\w' ]+?) (?P<have>has|have|had)) (?:exactly |only |just |precisely )?"
    rf"(?P<count>{NUMERAL}) (?P<kind>[\w' -]+?)(?:: |,? namely:? |, | ?[—–] ?| - | \()"
    rf"(?P<names>{_NAME}(?:, {_NAME})*,? and {_NAME})\)?\.?"
)


def with_roster_read(sentence: str) -> str:
    """As “Only Al, Bo and Cy are judges”."""
    found = _ROSTER.fullmatch(sentence)
    if not found or len(re.split(",? and |, ", found["names"])) != whole_number(found["count"]):
        return sentence
    if found["be"]:
        return f"Only {found['names']} {found['be']} {found['kind']}."
    return f"Only {found['names']} are {found['kind']} that {as_a_clause(found['owner'])} {found['have']}."
