"""The claims within one piece of a sentence, as the parser shows them."""

import re
from dataclasses import replace

from ..english.lexicon import paraphrased
from ..english.wordnet import senses
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.skeleton import Clause, Junction, Statement, Subordination, clauses, skeleton, words_of
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from ..logic.glosses import as_sentence
from .claim import Claim, Cue, Role
from .markers import marker
from .text import Text

_OPENERS = frozenset(
    ["if", "unless", "when", "whenever", "only", "even", "either", "although", "while", "after", "before"]
)
_AFTER_AN_ORDER = "it may hold only if the order before it is followed"
_MAX_LENGTH = 2400  # A longer sentence is left whole.


def parsed(texts: list[str]) -> list[Word | None]:
    roots = iter(parse_sentences([paraphrased(as_sentence(text)) for text in texts if len(text) < _MAX_LENGTH]))
    return [next(roots) if len(text) < _MAX_LENGTH else None for text in texts]


def claims_in(whole: Claim, text: Text, root: Word | None) -> list[Claim]:
    """`whole` is the piece as one claim."""
    if root and not whole.cue and (cut := _end_of_an_opening_order(text, root)):
        order, rest = text[:cut], text[cut + 1 :].strip()
        first, second = parsed([order.value, rest.value])
        doubt = whole.doubt or _AFTER_AN_ORDER
        return [
            *claims_in(replace(whole, text=order.value, span=order.span), order, first),
            *claims_in(replace(whole, text=rest.value, span=rest.span, doubt=doubt), rest, second),
        ]
    try:
        return _Division(whole, text, root).claims() if root else [whole]
    except UnanalysableError:
        return [whole]


def _end_of_an_opening_order(text: Text, root: Word) -> int:
    """The comma in "Take the bus, it is cheaper", or 0."""
    first = root.children[0] if root.children else root
    said = [each for each in first.subtree() if not each.is_punctuation]
    is_spliced = first.dep in ("ccomp", "advcl", "dep") and first.place < root.place and root.first(*SUBJECTS)
    if not is_spliced or len(said) < 2 or first.first("mark") or first.saying("to") or not _is_order(Clause(first)):
        return 0
    end = text.locate(text_of(said)).stop
    return end if re.match(r", (?!(?:and|or|then|otherwise)\b)\S", text.value[end:]) else 0


def is_a_statement(text: str) -> bool:
    """Unlike "42", "Eight boxes" or "It depends"."""
    (root,) = parsed([text])
    is_whole = root is None or any(word.dep in SUBJECTS for word in root.subtree())
    return is_whole and not re.fullmatch(rf"{marker('abstaining')}\W*", text)


def spoken(part: Statement, words: list[Word]) -> str:
    """A part of the sentence that has these words, with what stands between its clauses."""
    own = [word for word in words_of(part) if not word.is_punctuation] or words_of(part)
    first, last = min(word.place for word in own), max(word.place for word in own)
    openers = {word.place for word in words if word.lower in _OPENERS}
    while first - 1 in openers and not isinstance(part, Clause):
        first -= 1
    return text_of([word for word in words if first <= word.place <= last])


class _Division:
    def __init__(self, whole: Claim, text: Text, root: Word) -> None:
        self._whole, self._text, self._words = whole, text, root.subtree()
        self._statement = skeleton(root)
        self._done = 0  # the place in the text up to which claims have been found

    def claims(self) -> list[Claim]:
        return self._divide(self._statement, self._whole.cue)

    def _in_order(self, one: Statement, other: Statement) -> tuple[Claim, Claim]:
        if clauses(one)[0].place < clauses(other)[0].place:
            return self._claim(one, Cue.NONE), self._claim(other, Cue.NONE)
        first = self._claim(other, Cue.NONE)
        return self._claim(one, Cue.NONE), first

    def _divide(self, part: Statement, cue: Cue) -> list[Claim]:
        if isinstance(part, Subordination) and _gives_a_reason(part, cue):
            is_reason_first = clauses(part.side)[0].place < clauses(part.main)[0].place
            before = self._divide(part.side, Cue.NONE) if is_reason_first else []
            main = self._claim(part.main, max(cue, Cue.SUPPORTED))
            after = [] if is_reason_first else self._divide(part.side, Cue.NONE)
            main = replace(main, marker=main.marker or part.connective)
            return [*before, main, *(replace(each, is_reason=True) for each in after)]
        if isinstance(part, Subordination) and part.connective in ("although", "though", "even though") and not cue:
            granted, main = self._in_order(part.side, part.main)
            return sorted([replace(granted, role=Role.CONCESSION), main], key=lambda each: each.span)
        if isinstance(part, Junction) and part.kind == "and" and cue is Cue.NONE and not _ends_in_a_view(part):
            members = [each for member in part.parts for each in self._divide(member, cue)]
            order = next((at for at, each in enumerate(members) if each.role is Role.ORDER), len(members))
            members[order + 1 :] = [replace(each, doubt=each.doubt or _AFTER_AN_ORDER) for each in members[order + 1 :]]
            if re.match(rf"{marker('conceding_before_but')} .+, but ", self._text.value) and not members[0].cue:
                members[0] = replace(members[0], role=Role.CONCESSION)
            is_list = part is self._statement and not re.search(r"\b(?:but|yet)\b|[;:]", self._text.value)
            return [replace(each, whole=self._whole) for each in members] if is_list else members
        return [self._claim(part, cue)]

    def _claim(self, part: Statement, cue: Cue) -> Claim:
        claim = self._whole
        if part is not self._statement:
            words = spoken(part, self._words)
            rest = self._text[self._done :] or self._text
            place = rest.locate(words)
            self._done += place.stop
            claim = replace(claim, text=words, span=rest[place].span, marker=claim.marker if cue else "")
        if _is_order(part):
            return replace(claim, cue=cue, role=Role.ORDER, implied=_as_advice(claim.text))
        if not cue and (must := _must(part)):
            return replace(claim, cue=Cue.HINTED, marker=must)
        return replace(claim, cue=cue)


def _gives_a_reason(statement: Subordination, cue: Cue) -> bool:
    if statement.connective == "because":  # In "so we won because I wore red", the cause is what is concluded.
        return statement.set_off or cue is not Cue.CONCLUDED
    if statement.connective == "since":
        main, side = clauses(statement.main)[0], clauses(statement.side)[0]
        is_perfect = main.tag in ("VBN", "VBG") and (bool(main.first("aux")) or main.lower == "been")
        has_a_modal = any(aux.tag == "MD" for aux in main.all("aux"))
        is_past = any(each.tag == "VBD" for each in (side, *side.all("auxpass")))
        return not (is_perfect and is_past and not has_a_modal)  # "I have slept since he left."
    return statement.connective in ("for", "as") and statement.set_off


def _ends_in_a_view(junction: Junction) -> bool:
    """In "it is late, I reckon", the last words are no claim of their own."""
    verb = clauses(junction)[-1]
    return verb.is_a("own_view") and [each.lower for each in verb.children if not each.is_punctuation] == ["i"]


def _must(statement: Statement) -> str:
    """The marker, if it has one. "Must leave" may be an order, but "must have left" can only be an inference."""
    if not isinstance(statement, Clause):
        return ""
    verb = statement.verb
    auxiliaries = [aux.lemma for aux in verb.all("aux")]
    if "have" in auxiliaries and (verb.saying("must") or (verb.first("neg") and auxiliaries == ["can", "have"])):
        return "must have"
    is_inferred = verb.lemma == "be" or "be" in auxiliaries
    is_general = any(subject.saying("all", "every", "each", "any") for subject in verb.all(*SUBJECTS))
    return "must" if verb.saying("must") and (is_inferred or not is_general) else ""


def _is_order(statement: Statement) -> bool:
    if isinstance(statement, Subordination):
        return _is_order(statement.main)
    if isinstance(statement, Junction):
        return all(map(_is_order, statement.parts))
    verb = clauses(statement)[0]
    is_finite = any(aux.tag in ("MD", "VBZ", "VBD") for aux in verb.all("aux"))
    return verb.tag == "VB" and not verb.first(*SUBJECTS) and not is_finite


def _as_advice(order: str) -> str:
    words = re.sub(r"(?i)^(?:(?:please|but|and|now),? |just )+|,? please\b", "", order)
    if (conditional := re.fullmatch(r"((?i:if) [^,]+), (?:then )?([^,]+)", words)) and (
        advice := _as_advice(conditional[2])
    ):
        return f"{conditional[1]}, {advice[0].lower()}{advice[1:]}"
    if re.match(rf"(?i:if|when|once|unless|before|after|to)\b|\d|{marker('pointing')}", words):
        return ""
    opening = re.match(r"(?i)(let's |let us )?(don't |do not |not )?", words)
    assert opening
    rest = words[opening.end() :]
    first = re.split(r"\W", rest.lower())[0]
    if senses(first, "a") and not (senses(first, "v") or senses(first, "r")):
        return ""  # The parser has taken "Worth a try" for an order.
    return f"{'We' if opening[1] else 'You'} should {'not ' * bool(opening[2])}{rest[:1].lower()}{rest[1:]}"
