"""A sentence of the text as a clause of another sentence: as it stands, or denied."""

import re
from dataclasses import dataclass, replace
from typing import Self

from ..clauses.polarity import affirmed, has_a_plain_subject, without_asides
from ..clauses.references import is_a_gap
from ..clauses.verbs import leading, spelled_out, without_modal
from ..english.negation import denials
from ..english.plain_forms import without_modesty
from ..english.words import among, is_content, words
from ..grammar.stages import obstacle
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, Word

_MOST_WORDS = 20
_UNFIT = r"""[?"“”():;—–]|\s-\s|(?:^|\s)['‘]|[.!]\s"""
# Unlike a conclusion's modesty, these are dropped only from the telling, and never before a proof.
_HOW_SURE = (
    r"(?i)^(?:(?:i'm |i am )?(?:pretty|fairly|quite) sure(?: that)?|i suspect(?: that)?|(?:obviously|clearly|then),?) "
    r"|,? (?:i reckon|lol)$"
)
_WHOSE_DENIAL_SAYS_MORE = ("must", "should", "may", "might", "ought", "shall", "would", "could")
_HOW_MANY = frozenset(["some", "someone", "something", "somebody", "several", "both", "least", "already"])
_LOOSE = ("parataxis", "intj", "dep", "appos")


@dataclass(frozen=True)
class OwnClause:
    verb: Word
    names: frozenset[str]  # of the text, which keep their capital

    @classmethod
    def of(cls, sentence: str, text: str, *, infers_by_must: bool = False) -> Self | None:
        """None for a fragment, a run-on or a long sentence, which would not read well inside another."""
        sentence = re.sub(_HOW_SURE, "", without_modesty(sentence.replace("’", "'").strip(" .!")))
        sentence = sentence[:1].upper() + sentence[1:].replace("'d better", " had better")
        if not 1 < len(sentence.split()) <= _MOST_WORDS or re.search(_UNFIT, sentence) or obstacle(sentence):
            return None
        (root,) = parse_sentences([sentence])
        if root.tag == "NNS" and root.first("nsubj"):  # The parser has taken the verb of "Kit wades" for a noun.
            root = replace(root, tag="VBZ")
        root = _without_its_frame(without_asides(spelled_out(root)))
        root = without_modal(root, "must") if infers_by_must and not root.first("neg") else root
        return cls(root, frozenset(re.findall(r"(?<=[a-z,] )[A-Z]\w+", text))) if _is_one_statement(root) else None

    @property
    def text(self) -> str:
        return _spelled(self.verb, self.names)

    @property
    def denial(self) -> str:
        """Where "not" could have two scopes, it stands in front."""
        text, first = self.text, leading(self.verb)
        has_one_scope = (
            has_a_plain_subject(self.verb)
            and first.lower not in _WHOSE_DENIAL_SAYS_MORE
            and not self.verb.first("conj", "advcl", "ccomp", "expl")
            and _HOW_MANY.isdisjoint(words(text))
            and set(among(text, "logical", "hedging", "emphatic")) <= {"not"}
            and len(denials(text)) <= 1
        )
        plain, holds = affirmed(self.verb)
        if has_one_scope and not denials(text):
            return _spelled(_negated(self.verb), self.names)
        return _spelled(plain, self.names) if has_one_scope and not holds else f"it is not true that {text}"


def _without_its_frame(verb: Word) -> Word:
    """“I think it is late” claims that it is late, and “it is probably late” does too."""
    speaker, claim = verb.first(*SUBJECTS), verb.first("ccomp")
    is_a_frame = speaker and speaker.lower == "i" and verb.is_a("own_view") and not verb.first("neg", "conj", "dobj")
    if is_a_frame and claim and claim.place > verb.place:
        verb = without_asides(claim.without(*claim.all("mark")))
    hedges = (each for each in verb.all("advmod") if each.lower in ("probably", "presumably") and not each.children)
    start = verb.subtree()[0]
    return verb.without(*hedges, start if start.dep == "cc" else None)


def _is_one_statement(verb: Word) -> bool:
    subject, said = verb.first(*SUBJECTS), [each for each in verb.subtree() if not each.is_punctuation]
    if not (subject and verb.is_verb and verb.is_finite) or subject.place > leading(verb).place:
        return False
    if is_a_gap(verb):  # "Sam must be" leaves something out.
        return False
    if subject.lower == "i" and verb.first("ccomp"):  # "I don't see them winning" is not about the speaker.
        return False
    is_run_on = any(each.place < verb.place for each in verb.all("ccomp")) or any(e.dep in _LOOSE for e in said)
    has_a_comma = any(each.text == "," and said[0].place < each.place < said[-1].place for each in verb.subtree())
    is_unmarked = any(each.first(*SUBJECTS) is None or not _has_a_conjunction(each) for each in verb.all("advcl"))
    is_joined = verb.first("advcl", "cc", "prep") and not is_unmarked and (verb.first("cc") or not verb.first("conj"))
    argues = any(each.lower in ("so", "because") and each.dep in ("mark", "cc", "advmod") for each in said)
    is_a_pronoun = subject.tag.startswith("W") or subject.lower == "that"  # It would follow another "that".
    return not (is_run_on or argues or verb.first("mark") or is_a_pronoun or (has_a_comma and not is_joined))


def _has_a_conjunction(clause: Word) -> bool:
    return bool(clause.first("mark")) or any(each.tag == "WRB" for each in clause.children)


def _negated(verb: Word) -> Word:
    first = leading(verb)
    if first is not verb or verb.lemma == "be":
        return verb.with_children([*verb.children, Word("not", first.place + 0.5)])
    support = {"VBD": "did not", "VBZ": "does not"}.get(verb.tag, "do not")
    return replace(verb, text=f"{support} {verb.lemma}")


def _spelled(verb: Word, names: frozenset[str]) -> str:
    said = [each for each in verb.subtree() if each.text]
    text = re.sub(r" (?=[,.%]|'s\b|' |n't\b)|(?<=[$£€]) ", "", " ".join(each.text for each in said))
    text = re.sub(r",(?: ?,)+", ",", text).replace("can not", "cannot").strip(" ,.")
    first = next(each for each in said if not each.is_punctuation)
    is_a_name = first.tag.startswith("NNP") or first.entity in ("PERSON", "NORP", "LANGUAGE")
    keeps_its_capital = is_content(first.lower) and (is_a_name or first.text in names)
    return text if keeps_its_capital or re.match(r"I\b|.[A-Z]", text) else text[:1].lower() + text[1:]
