"""Which parts of a text are premises, and which is the conclusion."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from ..logic.english import as_sentence
from ..translation import Argument, NoArgument
from ..words import content_stems, split_sentences
from .lexicon import marker, paraphrased
from .parsing import parse_sentences
from .skeleton import Clause, Junction, Statement, Subordination, clauses, skeleton, words_of
from .tree import SUBJECTS, UnanalysableError, Word, text_of

_RULE = re.compile(r"(?i)\b(?:if|unless|whenever|either|every\w*|each|all|any\w*|no|nobody|only)\b")


class Cue(IntEnum):
    """How strongly a claim is marked as the conclusion."""

    NONE = 0
    MUST = 1  # "He must be ill."
    SUPPORTED = 2  # reasons are given for it: "because", "after all"
    CONCLUDED = 3  # "so", "therefore"


@dataclass
class _Claim:
    text: str
    cue: Cue = Cue.NONE
    asserts: bool = True  # false for a question or an order
    is_reason: bool = False  # for a claim before it
    sentence: str = ""


def claims_of(text: str) -> list[_Claim]:
    pieces = [(piece, sentence) for sentence in split_sentences(text) for piece in _pieces(sentence)]
    roots = parse_sentences([paraphrased(piece.text) for piece, _ in pieces])
    claims: list[_Claim] = []
    awaits_reason = False
    for (piece, sentence), root in zip(pieces, roots, strict=True):
        if piece.backs_up and claims:
            claims[-1].cue, awaits_reason = max(claims[-1].cue, Cue.SUPPORTED), True
        if not piece.is_only_a_marker:
            found = _claims(piece, root)
            if claims and re.match(marker("evident"), piece.text):
                found[0].cue = max(found[0].cue, Cue.MUST)
            claims += [replace(each, sentence=sentence, is_reason=each.is_reason or awaits_reason) for each in found]
            awaits_reason = False
    return claims


def split_argument(text: str) -> Argument | NoArgument:
    claims = claims_of(text)
    assertions = [claim for claim in claims if claim.asserts]
    if _ends_in_an_unmarked_conclusion(claims) or _ends_in_then(claims):
        claims[-1].cue = Cue.MUST
    strongest = max((claim.cue for claim in claims), default=Cue.NONE)
    if not assertions:
        return NoArgument("The text asserts nothing.")
    if strongest is Cue.NONE:
        reason = "The text draws no conclusion: nothing in it is marked by a word such as “so” or “because”."
        return NoArgument(reason, claim=" ".join(as_sentence(claim.text) for claim in assertions))
    conclusion = [claim for claim in claims if claim.cue is strongest][-1]
    # A step on the way must be earned, so it is no premise.
    premises = [claim for claim in assertions if claim is not conclusion and claim.cue is not Cue.CONCLUDED]
    if not conclusion.asserts:
        return NoArgument("What the text leads up to is a question or an order, which is neither true nor false.")
    if not premises:
        return NoArgument("The text makes a claim, but gives no reason for it.", claim=as_sentence(conclusion.text))
    kept = [claim for claim in claims if claim is conclusion or any(claim is premise for premise in premises)]
    return Argument(
        text,
        tuple(as_sentence(claim.text) for claim in premises),
        as_sentence(conclusion.text),
        unused=tuple(claim.text for claim in claims if not any(claim is each for each in kept)),
        conclusion_at=next(at for at, claim in enumerate(kept) if claim is conclusion),
    )


def _ends_in_an_unmarked_conclusion(claims: list[_Claim]) -> bool:
    """A rule and a further premise, and then a sentence that brings up nothing new."""
    if len(claims) < 3 or any(claim.cue or not claim.asserts for claim in claims):
        return False
    *earlier, last = claims
    known = {stem for claim in earlier for stem in content_stems(claim.text)}
    return (
        last.sentence is not earlier[-1].sentence
        and any(_RULE.search(claim.text) for claim in earlier)
        and set(content_stems(last.text)) <= known
    )


def _ends_in_then(claims: list[_Claim]) -> bool:
    """After "suppose", "then" concludes. In a story, it only tells what came next."""
    *earlier, last = claims or [_Claim("")]
    return last.text.startswith("Then ") and any(claim.text.startswith(("Suppose ", "Assume ")) for claim in earlier)


@dataclass(frozen=True)
class _Piece:
    """A sentence, or the part of one between two markers."""

    text: str
    concluded: bool = False
    backs_up: bool = False  # it gives the reason for what came before
    is_only_a_marker: bool = False


_LEAD_IN = "(?i:(?:and|but|well|then|I'm afraid),? )"
_IS = {"him": "he is", "her": "she is", "it": "it is", "them": "they are", "me": "I am", "us": "we are"}


def _pieces(sentence: str) -> list[_Piece]:
    sentence = sentence.replace("’", "'").strip('"“” ')
    if re.fullmatch(marker("asks_for_reasons"), sentence):
        return [_Piece(sentence, backs_up=True, is_only_a_marker=True)]
    sentence = re.sub(r"^(?:That|This) makes (him|her|it|them|me|us) (?=an? )", lambda m: f"So {_IS[m[1]]} ", sentence)
    conclusion, premise = marker("conclusion"), marker("premise")
    # Without a comma, "so" marks a conclusion only before a new subject, and not a purpose ("so he can rest").
    subject = r"(?:I|he|she|it|we|they|you|the|all|no|some|every|[A-Z]\w+)"
    not_after = "".join(f"(?<! {word})" for word in ("or", "even", "is", "are", "was", "were"))
    bare = rf"{not_after}\s+(?=(?:and )?(?:therefore|hence|so(?![^,]*\b(?:can|could|would)\b)) {subject} )"
    parts = re.split(
        rf"\s*(?:[,;:—–]|--| - )\s*(?=(?:{conclusion}|{premise})[,:]? (?<!, therefore, )(?<!, thus, )\S)|{bare}",
        sentence,
    )
    if len(parts) == 1 and (
        listed := re.fullmatch(r"(?=(?i:.*\b(?:if|all|every|no)\b))((?:\S+ ){2,}\S+): (.+)", sentence)
    ):
        return [*_pieces(listed[1]), _Piece(listed[2], backs_up=True)]  # "We will lose: if we stay, …"
    pieces = []
    for part in filter(None, (each.strip(" ,;") for each in parts)):
        concluded = backs_up = False
        while opening := re.match(rf"{_LEAD_IN}?(?:({conclusion})|{premise})[,:]? (?=\S)", part):
            concluded, backs_up, part = concluded or bool(opening[1]), not opening[1], part[opening.end() :]
        part, inner = (
            re.subn(r",? (?:therefore|consequently|thus(?! far|,))\b,?|, (?:thus|then(?=,|\.|$)),?", "", part)
            if "if " not in part.lower()
            else (part, 0)
        )
        backs_up |= bool(re.search(r", (?:you see|after all)\b", part) or re.match(r"(?i)because [^,]+$", part))
        if any(char.isalnum() for char in part):
            pieces.append(_Piece(re.sub(r"(?i)^because (?=[^,]+$)", "", part), concluded or bool(inner), backs_up))
    return pieces


def _claims(piece: _Piece, root: Word) -> list[_Claim]:
    whole = _Claim(piece.text.rstrip("!"), Cue.CONCLUDED if piece.concluded else Cue.NONE)
    if piece.text.rstrip('"”').endswith("?"):
        return [_Claim(piece.text, whole.cue, asserts=False)]
    words = root.subtree()
    try:
        statement = skeleton(root)
    except UnanalysableError:
        return [whole]

    def claim(part: Statement, cue: Cue) -> _Claim:
        own = [word for word in words_of(part) if not word.is_punctuation] or words_of(part)
        first, last = min(word.place for word in own), max(word.place for word in own)
        while first > 0 and words[int(first) - 1].lower in _OPENERS and not isinstance(part, Clause):
            first -= 1
        text = whole.text if part is statement else text_of([word for word in words if first <= word.place <= last])
        return _Claim(text, max(cue, Cue.MUST if _says_must(part) else cue), asserts=not _is_order(part))

    def divide(part: Statement, cue: Cue) -> list[_Claim]:
        if isinstance(part, Subordination) and _gives_a_reason(part, cue):
            both = [[claim(part.main, max(cue, Cue.SUPPORTED))], divide(part.side, Cue.NONE)]
            reason_first = clauses(part.side)[0].place < clauses(part.main)[0].place
            if reason_first:
                return [*both[1], *both[0]]
            return [*both[0], *(replace(each, is_reason=True) for each in both[1])]
        if isinstance(part, Junction) and part.kind == "and" and cue is Cue.NONE:
            return [each for member in part.parts for each in divide(member, cue)]
        return [claim(part, cue)]

    return divide(statement, whole.cue)


_OPENERS = frozenset(
    ["if", "unless", "when", "whenever", "only", "even", "either", "although", "while", "after", "before"]
)


def _gives_a_reason(statement: Subordination, cue: Cue) -> bool:
    if statement.connective == "because":  # In "so we won because I wore red", the cause is what is concluded.
        return statement.set_off or cue is Cue.NONE
    if statement.connective == "since":
        main, side = clauses(statement.main)[0], clauses(statement.side)[0]
        is_perfect = any(aux.lemma in ("have", "be") and aux.dep == "aux" for aux in main.children) and main.tag != "VB"
        return not (is_perfect and side.tag == "VBD" and not main.saying("must"))  # "I have slept since he left."
    return statement.connective in ("for", "as") and statement.set_off


def _says_must(statement: Statement) -> bool:
    if not isinstance(statement, Clause):
        return False
    verb = statement.verb
    is_inferred = verb.lemma == "be" or any(aux.lemma in ("have", "be") for aux in verb.all("aux"))
    is_general = any(subject.saying("all", "every", "each", "any") for subject in verb.all(*SUBJECTS))
    cannot_have = verb.first("neg") and [aux.lemma for aux in verb.all("aux")] == ["can", "have"]
    return bool(cannot_have or (verb.saying("must") and (is_inferred or not is_general)))


def _is_order(statement: Statement) -> bool:
    if isinstance(statement, Subordination):
        return _is_order(statement.main)
    verb = clauses(statement)[0]
    return verb.tag == "VB" and not verb.first(*SUBJECTS)
