"""What a pronoun stands for, where it has rivals. The structure gives the candidates, and the NLI model chooses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..clauses.clause import Individual
from ..clauses.trees import OWNERS, determiner, is_idle, is_person
from ..clauses.verbs import spelled_out
from ..english.lexicon import paraphrased
from ..english.modifiers import has_topic
from ..english.sentences import split_sentences
from ..english.words import among, content_stems, words
from ..grammar.stages import obstacle
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from ..judges.encoders import entailment
from ..logic.translation import Argument, Flaw

_PRONOUN = r"(?i)\b(?:it|he|him|she|her|they|them)\b"
_ROLES = ("nsubj", "nsubjpass", "dobj", "dative", "pobj")
_WINDOW, _MAX_CANDIDATES = 3, 4  # the sentences before a pronoun, and the phrases in them
_LEAD = 2.0  # The chosen one has this many times the odds of any other.
_SURE = 30.0  # With these odds the topic wins, since the judge leans to whatever a rule spoke of.


class _Sentence(NamedTuple):
    place: int  # in the argument
    text: str
    root: Word


class _Candidate(NamedTuple):
    text: str
    is_definite: bool  # Any other cannot be written in the pronoun's place.
    is_the_topic: bool = False  # the subject of a fact that was stated just before


class _Reference(NamedTuple):
    pronoun: Word
    sentences: Sequence[_Sentence]  # its own is the last
    candidates: Sequence[_Candidate]

    @property
    def questions(self) -> list[tuple[str, str]]:
        context = " ".join(each.text for each in self.sentences)
        return [(context, _written(self.sentences[-1], {self.pronoun: each.text})) for each in self.candidates]

    def likeliest(self, scores: Iterator[float]) -> list[_Candidate]:
        """One, or those between which the judge cannot choose. It takes a score for each question."""
        odds = {each: (score := next(scores)) / (1.000001 - score) for each in self.candidates}
        # The judge believes whatever was said already, and an author seldom says it again.
        *earlier, own = self.sentences
        told = {tuple(words(each.text)) for each in earlier}
        odds |= {each: 0 for each in odds if tuple(words(_written(own, {self.pronoun: each.text}))) in told}
        topic = [each for each in odds if each.is_the_topic and odds[each] >= _SURE]
        best = max(odds.values())
        return topic or [each for each in odds if best < 1 or _LEAD * odds[each] > best]


def with_referents(argument: Argument) -> Argument:
    """Where the judge has no clear choice, the pronoun stays for the translator to resolve, and a tie is a doubt."""
    sentences = _sentences(argument)
    references = list(_references(sentences))
    scores = iter(entailment([question for each in references for question in each.questions]))
    meant = {each.place: dict(_classes_in_full(sentences[: at + 1])) for at, each in enumerate(sentences)}
    doubts = list(argument.doubts)
    for reference in references:
        likeliest, place = reference.likeliest(scores), reference.sentences[-1].place
        named = [each.text for each in likeliest if each.is_definite]
        if len(named) == len(likeliest) == 1:
            meant[place][reference.pronoun] = named[0]
        elif len(named) > 1 and place < len(argument.premises):
            doubts.append(Flaw(place, f"“{reference.pronoun.text}” may mean {' or '.join(named)}", weaker=False))
    resolved = ((each.place, _written(each, meant[each.place])) for each in sentences if meant[each.place])
    return replace(argument, resolved=tuple(resolved), doubts=tuple(doubts))


def _sentences(argument: Argument) -> list[_Sentence]:
    """The author's own, if one of them points back."""
    knowledge = range(len(argument.premises) - argument.trusted, len(argument.premises))
    own = {at: argument.sentences[at] for at in argument.spoken_order if at not in knowledge}
    if not re.search(rf"{_PRONOUN}|\bth[oe]se\b", " ".join(own.values())):
        return []
    texts = {at: paraphrased(text) for at, text in own.items()}
    texts = {at: text for at, text in texts.items() if not obstacle(text) and len(split_sentences(text)) == 1}
    roots = parse_sentences(list(texts.values()), quantities=True)
    return [_Sentence(at, text, root) for (at, text), root in zip(texts.items(), roots, strict=True)]


def _classes_in_full(sentences: Sequence[_Sentence]) -> Iterator[tuple[Word, str]]:
    """ "Some of those tenors", after "all tenors in the choir", are tenors in the choir."""
    earlier = [noun for each in sentences[-_WINDOW - 1 : -1] for noun in _nouns(each.root)]
    for noun in _nouns(sentences[-1].root):
        alike = [each for each in earlier if each.lower == noun.lower]
        if len(alike) == len(noun.children) == 1 and determiner(noun) in ("those", "these"):
            yield from ((noun, text_of([alike[0], *each.subtree()])) for each in alike[0].all("prep"))


def _references(sentences: Sequence[_Sentence]) -> Iterator[_Reference]:
    """Only those that could change the verdict: what is said of the pronoun is said elsewhere too."""
    uses = Counter(stem for each in sentences for stem in content_stems(each.text))
    for at, sentence in enumerate(sentences):
        window = sentences[max(0, at - _WINDOW) : at + 1]
        for verb in sentence.root.subtree():
            for pronoun in (each for each in verb.all("nsubj", "nsubjpass", "dobj") if _refers(each, verb)):
                rest = (word for each in verb.all("acomp", "attr", "dobj", "prep", "prt") for word in each.subtree())
                is_echoed = any(uses[each] > 1 for each in content_stems(text_of([verb, *rest])))
                if is_echoed and len(candidates := _candidates(pronoun, verb, window)) > 1:
                    yield _Reference(pronoun, window, candidates)


def _refers(pronoun: Word, verb: Word) -> bool:
    """Unlike those in "it is raining", "it was Ada" and "she did it"."""
    if not re.fullmatch(_PRONOUN, pronoun.text) or pronoun.children or verb.saying("both"):
        return False
    is_a_cleft = any(Individual.of(each) for each in verb.all("attr"))
    is_empty = verb.lemma == "do" if pronoun.dep == "dobj" else is_a_cleft or is_idle(verb)
    return not (pronoun.lower == "it" and is_empty)


def _candidates(pronoun: Word, verb: Word, window: Sequence[_Sentence]) -> list[_Candidate]:
    """The nearest first. There are none where a phrase of its own sentence may bind it, as "a guest" does "they"."""
    if pronoun.lower in ("they", "them") and any(noun.first("conj") for each in window for noun in _nouns(each.root)):
        return []  # It may stand for a group.
    found: dict[tuple[str, ...], _Candidate] = {}
    for sentence in reversed(window):
        is_own, is_a_rule = sentence is window[-1], bool(set(among(sentence.text, "general")) - {"that", "who"})
        for noun in (each for each in reversed(_nouns(sentence.root)) if _agrees(pronoun, each)):
            is_denied = bool(sentence.root.first("neg")) and noun.dep not in SUBJECTS
            candidate = _candidate(noun, is_supposed=is_a_rule or is_denied)
            is_general = not (candidate and candidate.is_definite)
            if is_own and is_general and (noun.dep in SUBJECTS or (is_a_rule and noun.place < pronoun.place)):
                return []
            if candidate and not (is_own and (noun.place > pronoun.place or noun in verb.children)):
                is_the_topic = sentence in window[-2:-1] and noun == sentence.root.first(*SUBJECTS) and not is_a_rule
                found.setdefault(tuple(content_stems(candidate.text)), candidate._replace(is_the_topic=is_the_topic))
    # In "it survived the frost", it is not the frost.
    beside = (each for host in (verb, *verb.all("prep")) for each in host.all(*_ROLES) if each.is_noun)
    named = {tuple(content_stems(text_of(each.subtree()))) for each in beside}
    return [each for stems, each in found.items() if not (stems and stems in named)][:_MAX_CANDIDATES]


def _candidate(noun: Word, *, is_supposed: bool) -> _Candidate | None:
    """In a rule or a denial, "a guest" names nobody."""
    phrase = noun.without(*noun.all("conj", "cc", "preconj", "appos", "punct"))
    if _lacks_its_noun(noun):
        return _Candidate(text_of(phrase.subtree()).lower(), is_definite=False)
    if one := Individual.of(phrase.without(*noun.all("relcl"))):
        return _Candidate(one.text, is_definite=True)
    if determiner(noun) in ("a", "an") and not is_supposed:
        return _Candidate(f"the {text_of(phrase.without(*phrase.all('det', 'relcl')).subtree())}", is_definite=True)
    return _Candidate(f"those {noun.lower}", is_definite=False) if noun.tag == "NNS" else None


def _lacks_its_noun(noun: Word) -> bool:
    return noun.lower in (*OWNERS, "one", "ones")


def _nouns(root: Word) -> list[Word]:
    heads = [each for each in root.subtree() if each.dep in _ROLES]
    return sorted((*heads, *(each for head in heads for each in head.all("conj"))), key=lambda each: each.place)


def _agrees(pronoun: Word, noun: Word) -> bool:
    are_several = pronoun.lower in ("they", "them")
    if _lacks_its_noun(noun):
        return True
    if any(pronoun.is_a(one) and noun.is_a(other) for one, other in (("male", "female"), ("female", "male"))):
        return False
    if noun.is_a("person") and noun.tag != "WP":
        return are_several or (pronoun.lower != "it" and noun.tag != "NNS")
    if not noun.is_noun or noun.quantity or noun.entity in ("DATE", "TIME"):
        return False
    if are_several or noun.tag in ("NNS", "NNPS"):
        return are_several and (noun.tag.endswith("S") or (is_person(noun) and determiner(noun) not in ("", "the")))
    if pronoun.lower == "it":
        return not is_person(noun)
    return noun.tag == "NNP" or has_topic(noun.lemma, "person", "animal", depth=2)


def _written(sentence: _Sentence, referents: dict[Word, str]) -> str:
    """The "'s" of "it's" is written out, or it would pass for a possessive."""
    tokens, in_full = sentence.root.subtree(), {each.place: each.text for each in spelled_out(sentence.root).subtree()}
    changes = {pronoun.place: f" {text} " for pronoun, text in referents.items()}
    shortened = [each.place for each in tokens if each.place - 1 in changes and each.text.startswith("'")]
    changes |= {place: in_full.get(place, "has") for place in shortened}
    text = text_of(replace(each, text=changes.get(each.place, each.text)) for each in tokens)
    return re.sub(r" (?=[,;:.!])", "", f"{text[:1].upper()}{text[1:]}.")
