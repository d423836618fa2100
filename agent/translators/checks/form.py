"""Do a formula's negations, quantifiers, connectives and direction match its sentence?"""

import re
from collections.abc import Iterator

from ...english.negation import denials
from ...english.words import among, is_content, words
from ...logic.arithmetic import has_numbers
from ...logic.formula import And, Atom, Exists, ForAll, Formula, Iff, Implies, Not, Or, Xor, unbind
from ...logic.glosses import name_words
from ...logic.translation import Flaw, Translation, gloss_phrase
from ...logic.walk import atoms, free_variables, nodes, signed_atoms
from .coverage import Meaning, meanings

_UNIVERSAL = re.compile(r"(?:all|every|each|everyone|everybody|everything) ")
_PARTICULAR = re.compile(r"(?:some|a certain|certain|at least one|most|many|a few|several) ")
_NEGATIVE_AFFIX = re.compile(r"(?:un|in|im|il|ir|dis|non)\w{4,}|\w{3,}less")
_CONDITION_FIRST = re.compile(
    r"(?:if|when|whenever|all|every|each|any|no|(?:every|any)(?:one|body|thing)|\w+ (?:who|that)) |.* only (?:if|when) "
)
_CONDITION_LAST = re.compile(r"only |.*(?<! only)(?<! even) (?:if|whenever) ")


def form_flaws(translation: Translation) -> Iterator[Flaw]:
    meaning = meanings(translation)
    for index, (text, formula) in enumerate(zip(translation.argument.sentences, translation.formulas, strict=True)):
        if has_numbers([formula]):  # The "no" of "no more than 5" is in the sign.
            text = re.sub(r"(?i)\bor (?:more|less|fewer|\w+er)\b", "", text)
            text = text if _count(formula, Not) else re.sub(r"(?i)\bnot? (?=\w+ than|over|under|above|below)", "", text)
        sentence = " ".join(words(text, commas=True))
        # Logic can also sit inside a symbol: NoPlan, "x never flies".
        phrases = [gloss_phrase(translation.gloss(a)) or " ".join(name_words(a.name)) for a in atoms(formula)]
        symbols = (translation.vocabulary.get(each.name) for each in atoms(formula))
        phrases += [idiom for symbol in symbols if symbol for idiom in symbol.words if len(idiom.split()) > 2]
        inside = " ".join(words(" ".join(phrases)))
        if miscount := _negation(sentence, formula, inside):
            yield Flaw(index, miscount, is_a_count=True, is_technical=True)
        messages = (
            _quantifier(sentence, formula),
            _connective(sentence, formula, inside),
            _direction(sentence, formula, meaning),
            _repetition(sentence, formula, meaning),
        )
        yield from (Flaw(index, message, is_technical=True) for message in messages if message)


def _count(formula: Formula, *kinds: type) -> int:
    return sum(isinstance(node, kinds) for node in nodes(formula))


def _negation(sentence: str, formula: Formula, inside: str) -> str | None:
    stated = len(denials(sentence))
    written = _count(formula, Not)
    absorbed = len(denials(inside)) + len(_NEGATIVE_AFFIX.findall(inside)) + 2 * _count(formula, Xor, Iff)
    cancelling = re.search(r"\bunless\b|\b(?:no|none|nobody|nothing)\b.* (?:not|without)\b", sentence)
    if stated > written + absorbed and not cancelling:
        return f"the sentence has {stated} negation(s), but the formula has {written}"
    implied = len(among(sentence, "implies_negation")) + sum(
        bool(_NEGATIVE_AFFIX.fullmatch(word)) and word not in inside for word in sentence.split()
    )
    spread = stated + implied and re.search(r"\b(?:and|or|nor|either|two|three)\b", sentence)
    if written > stated + implied and not spread:
        return f"the formula has {written} negation(s), but the sentence has {stated}"
    return None


def _quantifier(sentence: str, formula: Formula) -> str | None:
    for node in nodes(formula):
        if isinstance(node, Exists) and isinstance(node.body, Implies) and node.var in free_variables(node.body.left):
            return "∃ over → is true of anything that fails the condition; “some A is B” is ∃x (A(x) ∧ B(x))"
    if _UNIVERSAL.match(sentence) and " not " not in sentence:
        if _count(formula, Exists) and not _count(formula, ForAll, Not):
            return "the sentence speaks of all, but the formula only of some"
        variables, body = unbind(ForAll, formula)
        if variables and isinstance(body, And) and not _count(body, Implies, Iff) and " and " not in sentence:
            return "∀ over ∧ speaks of everything; “every A is B” is ∀x (A(x) → B(x))"
    if _PARTICULAR.match(sentence) and isinstance(formula, ForAll):
        return "the sentence speaks of some, but the formula of all"
    return None


def _connective(sentence: str, formula: Formula, inside: str) -> str | None:
    said = set(sentence.split())
    if (
        "or" in said
        and _count(formula, And)
        and not _count(formula, Or, Xor, Not, Implies)
        and "or" not in inside.split()
    ):
        return "the sentence says “or”, but the formula asserts both sides"
    if said & {"if", "unless"} and not _count(formula, Implies, Iff, Or, Xor, Not) and "if" not in inside.split():
        return "the sentence is conditional, but the formula asserts its parts"
    body = unbind(ForAll, formula)[1]
    claim = body.right if isinstance(body, Implies) else body
    if isinstance(claim, Or | Xor) and "and" in said and not said & {"or", "either", "unless", "only", "not", "one"}:
        return "the sentence says “and”, but the formula offers a choice"
    if (
        isinstance(body, Iff)
        and re.match(r"(?:if|all|every|whenever) ", sentence)
        and not said & {"only", "versa", "either"}
    ):
        return "the sentence goes one way, but the formula goes both ways"
    return None


def _direction(sentence: str, formula: Formula, meaning: dict[str, Meaning]) -> str | None:
    body = unbind(ForAll, formula)[1]
    condition_first = bool(_CONDITION_FIRST.match(sentence))
    if not isinstance(body, Implies) or condition_first == bool(_CONDITION_LAST.match(sentence)):
        return None
    left, right = ({atom.name for atom in atoms(side)} for side in (body.left, body.right))
    sided = []  # the words that belong to one side only, and whether that is the left
    for word in filter(is_content, sentence.split()):
        owners = {name for name in left | right if meaning[name].covers(word)}
        if owners and (owners <= left - right or owners <= right - left):
            sided.append((word, owners <= left))
    if sided and sided[0][1] != condition_first and sided[-1][1] == condition_first:
        side = "the condition, left of →" if condition_first else "the consequence, right of →"
        return f"the implication points the wrong way: “{sided[0][0]}” belongs to {side}"
    return None


def _repetition(sentence: str, formula: Formula, meaning: dict[str, Meaning]) -> str | None:
    """What is said once of one thing cannot be both a condition and a consequence."""
    said = sentence.split()
    if _count(formula, Iff, Xor) or among(sentence, "implies_negation", "pro_form") or "or" in said:
        return None
    signed = {(atom.name, sign) for atom, sign in signed_atoms(formula) if isinstance(atom, Atom)}
    for name, sign in sorted(signed):
        mentions = sum(map(meaning[name].covers, filter(is_content, said)))
        if sign and (name, False) in signed and mentions == 1:
            return f"{name} is both a condition and a consequence, but the sentence mentions it once"
    return None
