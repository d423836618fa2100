"""Builds one predicate from a head word, its arguments and its modifiers."""

from dataclasses import dataclass

from ..logic.formula import Formula, Term
from .context import Context
from .coordination import is_joining, own_words
from .nouns import Determiner, determiner, is_name, is_pronoun
from .references import SPEAKERS
from .tree import SUBJECTS, UnanalysableError, Word, text_of
from .vocabulary import OBJECT, SUBJECT, Frame, Phrase, Role

_MAX_ROLES = 5
_SAME_PREPOSITIONS = {"inside": "in", "inside of": "in", "within": "in", "upon": "on", "towards": "toward"}


@dataclass(frozen=True)
class _Argument:
    role: str
    marker: str  # the preposition, if any
    noun: Word


class Predication:
    """An essential part joins the predicate's core, so that nothing follows from leaving it out."""

    def __init__(self, context: Context, *, is_verb: bool, subject: Term | None, subject_role: str = SUBJECT) -> None:
        self._context, self._is_verb = context, is_verb
        self._subject, self._subject_role = subject, subject_role
        self._head, self._article = "", False
        self._opening = "is"
        self._key: list[str] = []
        self._essentials: list[str] = []
        self._extras: list[str] = []
        self._before: list[str] = []
        self._after: list[str] = []
        self._arguments: list[_Argument] = []
        self._given: dict[str, Term] = {}

    @property
    def is_modified(self) -> bool:
        return bool(self._before or self._after or self._arguments)

    def name_noun(self, key: str, text: str) -> None:
        self._key, self._head, self._article = [key], text, True

    def name_quality(self, key: str, text: str) -> None:
        self._key, self._head = [key], text

    def name_verb(self, key: list[str], opening: str, text: str) -> None:
        self._key, self._opening, self._head = key, opening, text

    def add_role(self, role: str, noun: Word, *, essential: bool = False, marker: str | None = None) -> None:
        while role in (self._subject_role, *(each.role for each in self._arguments)):
            role += "'"
        self._arguments.append(_Argument(role, role.rstrip("'") if marker is None else marker, noun))
        self._essentials += [role] * essential
        if len(self._arguments) > _MAX_ROLES:
            raise UnanalysableError("a word has too many arguments")

    def add_statement(self, content: Formula) -> None:
        """What is said or believed."""
        taken = (self._subject_role, *(argument.role for argument in self._arguments))
        self._given["that" if OBJECT in taken else OBJECT] = self._context.quoted(content)

    def add_preposition(self, word: Word, *, essential: bool = False) -> None:
        words, inner = [word], word
        while not inner.first("pobj") and (following := inner.first("prep")):  # "out of", "next to"
            words.append(inner := following)
        noun = inner.first("pobj")
        rest = [
            child for each in words for child in each.children if child not in (noun, *words) and not is_joining(child)
        ]
        essential |= word.is_a("hedging")
        if noun is None or noun.is_verb or word.lower == "without" or any(child.dep != "advmod" for child in rest):
            self.add_modifier(word, essential=essential)
            return
        marker = text_of([*words, *(each for child in rest for each in child.subtree())]).lower()
        marker = _SAME_PREPOSITIONS.get(marker, marker)
        self.add_role(
            SUBJECT if marker == "by" and self._subject_role == OBJECT else marker,
            noun,
            essential=essential,
            marker=marker,
        )

    def add_modifier(self, word: Word, *, before: bool = False, essential: bool = False) -> None:
        """Words that stay in the predicate as they are."""
        words = [
            each
            for each in (word.subtree() if word.dep != "prep" else own_words(word))
            if not each.is_punctuation or each.dep == "case"
        ]
        hedged = any(each.is_a("hedging") or each.dep == "neg" for each in words)
        (self._essentials if essential or hedged else self._extras).append(self.key_of(words))
        text = text_of(words)
        (self._before if before else self._after).append(
            text if words and words[0].tag == "NNP" else text[:1].lower() + text[1:]
        )

    def make_rigid(self) -> None:
        """Nothing may be left out: who fails to run fast may still run."""
        self._essentials += [*self._extras, *(each.role for each in self._arguments)]

    def key_of(self, words: list[Word]) -> str:
        return key_of(self._context, words, is_modifier=True)

    def formula(self) -> Formula:
        given = self._given | ({self._subject_role: self._subject} if self._subject else {})
        return self._quantified(sorted(self._arguments, key=lambda each: each.noun.place), given)

    def _quantified(self, pending: list[_Argument], terms: dict[str, Term]) -> Formula:
        """Arguments take scope in the order in which they are spoken."""
        if not pending:
            frame = Frame(
                self._is_verb, (*self._key, *sorted(self._essentials)), frozenset(terms), frozenset(self._extras)
            )
            return self._context.vocabulary.atom(frame, self._phrase(), terms)
        first, *rest = pending
        return self._context.noun_phrase(first.noun, lambda term: self._quantified(rest, terms | {first.role: term}))

    def _phrase(self) -> Phrase:
        head = " ".join(filter(None, [*self._before, self._head]))
        article = ("an" if head[:1].lower() in "aeiou" else "a") if self._article else ""
        phrase: list[str | Role] = [Role(self._subject_role) if self._subject else "it", self._opening, article, head]
        for argument in sorted(self._arguments, key=lambda each: bool(each.marker)):
            phrase += [argument.marker, Role(argument.role)]
        return [part for part in (*phrase, *self._after, *map(Role, self._given)) if part]


def key_of(context: Context, words: list[Word], *, is_modifier: bool = False) -> str:
    """A spelling of unanalysed words that ignores inflection, and tells apart whom they are about.

    In a modifier, a pronoun for the clause's own subject is the same whoever that is.
    """

    def spelled(word: Word) -> str:
        origin = context.references.origin(word)
        if not is_pronoun(word):
            return word.lemma
        clause = next((each for each in word.ancestors() if each.first(*SUBJECTS) and each.dep != "relcl"), word)
        if (
            any(context.references.origin(subject) is origin for subject in clause.all(*SUBJECTS))
            and origin.lower not in SPEAKERS
            and is_modifier
        ):
            return "own"
        return (
            SPEAKERS.get(origin.lower, origin.lemma)
            if not context.is_quantified(origin)
            else f"{origin.lemma}@{origin.sentence}"
        )

    skipped = ("a", "an", "the", "do", "will")
    return " ".join(
        spelled(word) for word in words if (word.lemma not in skipped or word.is_noun) and not word.is_punctuation
    )


def is_unspecific(context: Context, noun: Word) -> bool:
    """After "wants" or "necessary for", such a noun does not say that there is one."""
    is_referring = is_name(noun) or is_pronoun(noun) or noun.tag in ("WDT", "WP") or noun in context.bound
    return determiner(noun) in (Determiner.SOME, Determiner.BARE) and not (
        is_referring
        or context.is_kind(noun)
        or any(use.first("conj") or use.dep == "conj" for use in context.uses(noun.lemma))
    )


def has(context: Context, owner: Term, thing: Word) -> Formula:
    """The same predicate as the verb "have" gives."""
    phrase = Predication(context, is_verb=True, subject=owner)
    phrase.name_verb(["have"], "", "has")
    phrase.add_role(OBJECT, thing, marker="")
    return phrase.formula()


def verbatim(context: Context, word: Word, term: Term) -> Formula:
    """A phrase as a predicate of its own, unanalysed."""
    phrase = Predication(context, is_verb=False, subject=term)
    phrase.name_quality("such", "")
    phrase.add_modifier(word, essential=True)
    return phrase.formula()
