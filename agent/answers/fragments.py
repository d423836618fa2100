"""A line that leaves out what its question says: "In May", "Ida did", "It was Ida". Alone, it follows from too much."""

import re

from ..discourse.clauses import is_a_statement
from ..discourse.figures import stated_figures
from ..discourse.questions import AUXILIARY
from ..english.words import content_stems

_BARE_VERB = rf"(?P<named>(?:[\w'’.-]+ ){{0,4}}?[\w'’.-]+) {AUXILIARY}(?P<rest>, [^,]+?)?\W*"
_POINTING = r"(?:It|That|This)(?:'s| is| was| would be|'d be| will be) (?P<named>[^,]+?)(?P<rest>, .+?)?\W*"
_NO_CLAUSE = r"(?i)\b(?:wh\w+|how|that|as|than|but|and|if|so|it)\b"  # "That is what she did."
_ONE_OF_TWO = r"(?i)(?:it's |it (?:is|was) )?the (?:former|latter|first|second)(?: one)?\W*"


def completed(line: str, question: str, *, is_first: bool) -> str | None:
    """As a whole claim, or None if it does not say what it is about. `question` is the last that was asked."""
    if re.fullmatch(_ONE_OF_TWO, line):
        return None
    asks_which = re.search(r"(?i)\b(?:who|whom|whose|which)\b", question)
    if (bare := re.fullmatch(_BARE_VERB, line)) and not re.search(_NO_CLAUSE, bare["named"]):
        return _in_its_place(bare, question) if asks_which else None
    pointing = re.fullmatch(_POINTING, line)
    if pointing and question and (pointing["named"][0].isupper() or (asks_which and is_first)):
        return _in_its_place(pointing, question) if asks_which or is_first else line
    if question and is_first and not is_a_statement(line):
        return f"The answer to “{question}” is {line}"
    return line if content_stems(line) or stated_figures(line) else None


def _in_its_place(found: re.Match[str], question: str) -> str:
    named, rest = found["named"], found["rest"] or ""
    deed = re.fullmatch(rf"(?i)who (?!{AUXILIARY}\b)(.+)\?", question)
    return f"{named} {deed[1]}{rest}." if deed else f"The answer to “{question}” is {named}{rest}."
