"""Whether a clause that has all the words of a fact also gives them the same roles."""

import re

from .wording import is_a_person, phrase

_ADVERB = r"(?: (?:not|also|still|now|already|just|currently|only|both|all))?"
_BEING = rf"(?:\byou(?:'re| are|(?:'ve| have){_ADVERB} been| became| work as)|\bas|\bbeing){_ADVERB}"
_DESCRIBING = r"(?:(?!(?:with|to|for|of|from|by|at|like|\w+ing an?) )[\w'-]+ ){0,4}"
_HAVING = (
    r"(?i)\b(?:ha(?:ve|s|d)(?:n't)?|got|ke(?:ep|pt)|holds?|owns?|with|without|no|br(?:ing|ought))\b"
    r"(?! (?:lost|mis|thrown))"
)


def says_it_alike(clause: str, fact: str, last_word: str) -> bool:
    """Both are in the second person, and `last_word` is the clause's for the fact's last."""
    if re.search(phrase("lapsed"), clause) and not re.search(phrase("lapsed"), fact):
        return False  # "I used to be a member."
    subject = clause.split()[0].lower().partition("'")[0]
    if fact.startswith("we "):
        return subject != "you" or bool(re.search(r"\bby us\b", clause))
    if fact.startswith("you ") and subject == "us" and not re.match(r"you (?:are|were|have|receive|get)\b", fact):
        return False
    if re.fullmatch(r"you are an? [\w -]+", fact) and is_a_person(fact.split()[-1]):
        return _is_what_they_are(clause, last_word)
    return not re.match(r"you have (?:an?|the|your) ", fact) or bool(re.search(_HAVING, clause))


def _is_what_they_are(clause: str, noun: str) -> bool:
    """Unlike "I teach students" and "my wife is a member"."""
    if re.match(rf"(?i)(?:not )?(?:an? )?(?:[\w-]+ )?{noun}\W*$", clause):
        return True
    return bool(re.search(rf"(?i){_BEING} {_DESCRIBING}{noun}\b", clause))
