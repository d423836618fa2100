"""Sentences to trees, with names and hyphenated words as single nodes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...english.inflection import dictionary_forms
from ...english.quantities import find_quantities
from ...english.words import lemma
from ...models.dependency_parser import language
from ...runtime.memory import remembered
from .amounts import with_quantities
from .misparses import mended
from .tokens import Parse, Token, below, has_subject
from .tree import SUBJECTS, Word

_CONTRACTED = {"ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'d": "would", "cannot": "can", "n't": "not"}


def parse_sentences(sentences: Sequence[str], *, quantities: bool = False) -> list[Word]:
    """The root of each sentence's tree. With `quantities`, each amount, date and time is a single node too."""
    # The full stop stands apart, or "B." would pass for an initial.
    texts = [f"{sentence.rstrip(' .!')} .".lstrip() for sentence in sentences]
    parses = list(map(_with_bound_set_aside, _parse(texts)))
    names = {t.text: t for parse in parses for t in parse if t.tag == "NNP" and t.dep in (*SUBJECTS, "dobj", "conj")}
    parses = [mended(_with_name(_with_verb(parse), names)) for parse in parses]
    return [_tree(with_quantities(parse) if quantities else parse) for parse in parses]


@remembered(2048)
def _parse(texts: Sequence[str]) -> list[Parse]:
    with language().memory_zone():  # Or spaCy keeps every word that it has ever seen.
        documents = [language().make_doc(text) for text in texts]
        for token in (token for document in documents for token in document):
            token.is_sent_start = token.i == 0
        return list(map(_tokens, language().pipe(documents, batch_size=32)))


def _tokens(document: Any) -> Parse:
    from spacy.util import filter_spans

    with document.retokenize() as retokenizer:
        for span in filter_spans(list(_single_words(document))):
            is_name = span.text[0] in '"“' or span.root.tag_.startswith("NNP")
            base = span.text if is_name or span[-1].tag_ not in ("NNS", "VBZ") else span[:-1].text + span[-1].lemma_
            retokenizer.merge(span, {"LEMMA": base, **({"TAG": "NNP"} if span.text[0] in '"“' else {})})
    return tuple(
        Token(t.text, t.lemma_, t.tag_, "ROOT" if t.head == t else t.dep_, t.ent_type_, t.whitespace_, t.head.i)
        for t in document
    )


def _single_words(document: Any) -> Iterator[Any]:
    """The spans that act as one word: nut-free, Mr. Volk, Museum of Modern Art, a quoted title."""
    for pattern in (r"\w+(?:[-/]\w+)+", r"[\"“][A-Z0-9][^\"“”]{0,60}[\"”]"):
        for found in re.finditer(pattern, document.text):
            span = document.char_span(*found.span())
            if span is not None and (pattern[0] != "[" or span.root.dep_ not in ("ccomp", "ROOT")):
                yield span
    shape = "".join(
        "N" if t.tag_.startswith("NNP") and len(t) > 1 else "n" if t.tag_.startswith("NNP") else
        "9" if t.tag_ == "CD" and t.text[0].isdigit() else "-" if t.text == "-" else
        "o" if t.text in ("of", "the", "de") and t.ent_iob_ == "I" and t.ent_type_ != "DATE" else " "
        for t in document
    )  # fmt: skip
    for found in re.finditer(r"N(?:(?:-|o{1,2})?[Nn]|-?9)+", shape):
        span = document[found.start() : found.end()]
        if sum(token.head not in span or token.head == token for token in span) == 1:
            yield span


def _with_bound_set_aside(parse: Parse) -> Parse:
    """In "Orders over $50 ship free", the parser finds no subject. Without the bound, it does."""
    text = "".join(token.text + token.space for token in parse)
    opening = re.match(r"(?:\w+ ){0,2}?\w+s (?=(?:over|under|above|below|between|up to) )", text)
    bound = opening and next((each for each in find_quantities(text) if each.start == opening.end()), None)
    if not (opening and bound) or any(t.dep in SUBJECTS and parse[t.head].dep == "ROOT" for t in parse[:3]):
        return parse
    retry, at = _with_verb(_parse([opening[0] + text[bound.end :].lstrip()])[0]), len(opening[0].split())
    if len(retry) <= at or retry[at - 1].dep not in SUBJECTS or not bound.quantity.unit.dimension:
        return parse
    moved = [token._replace(head=token.head + (token.head >= at)) for token in retry]
    return *moved[:at], Token(bound.quantity.text, "", "CD", "prep", "", " ", at - 1), *moved[at:]


def _with_verb(parse: Parse) -> Parse:
    """The parser can miss the verb ("Things that eat rest", "Mice like oats"). "Do" before it shows what it is."""
    root = next(token for token in parse if token.dep == "ROOT")
    if len(parse) == 3 and parse[0].dep == "compound" and root.tag in ("NNS", "VBZ"):  # "Bo dances."
        return parse[0]._replace(tag="NNP", dep="nsubj"), root._replace(tag="VBZ"), parse[2]
    if not root.tag.startswith("NN") or parse[0].text.lower() in ("a", "an") or len(parse) > 25:
        return parse
    if any(token.tag in ("VBG", "VBN") and token.dep == "acl" for token in parse):
        return parse
    after = ("NN", "VB", "PRP", "CD")
    places = [
        at
        for at in range(1, len(parse))
        if (parse[at].tag in ("NN", "NNS") or parse[at].text == "like") and parse[at - 1].tag.startswith(after)
    ]
    for at in reversed(places[-3:]):
        verb = parse[at].text
        supported = f"does {lemma(verb)}" if parse[at].tag == "NNS" else f"do {verb}"
        (retry,) = _parse(["".join((supported if n == at else t.text) + t.space for n, t in enumerate(parse))])
        if len(retry) == len(parse) + 1 and retry[at + 1].dep == "ROOT" and below(retry, at + 1, *SUBJECTS):
            return tuple(
                t._replace(text="", space="") if n == at else t._replace(text=verb) if n == at + 1 else t
                for n, t in enumerate(retry)
            )
    return parse


def _with_name(parse: Parse, names: Mapping[str, Token]) -> Parse:
    """A name can pass for a verb ("Sue rows", "Will paid"). If another sentence has it, a plain name stands in."""
    name = names.get(parse[0].text)
    if name is None or (has_subject(parse) and (parse[0].tag == "NNP" or parse[0].dep not in SUBJECTS)):
        return parse
    retry = _with_verb(_parse(["".join(["Alice ", *(token.text + token.space for token in parse[1:])])])[0])
    if (retry[0].text, retry[0].dep in SUBJECTS) != ("Alice", True):
        return parse
    return name._replace(dep=retry[0].dep, head=retry[0].head, space=" "), *retry[1:]


def _tree(parse: Parse) -> Word:
    root = next(at for at, token in enumerate(parse) if token.dep == "ROOT")
    dependents: dict[int, list[int]] = {}
    for at, token in enumerate(parse):
        if at != root:
            dependents.setdefault(root if token.dep == "ROOT" else token.head, []).append(at)

    def word(at: int) -> Word:
        token, children = parse[at], tuple(map(word, dependents.get(at, ())))
        tag = "VBZ" if token.text == "'s" and token.dep != "case" else token.tag
        return Word(
            token.text, at, _base_form(token), tag, token.dep, token.entity, token.space, children, token.quantity
        )

    return word(root)


def _base_form(token: Token) -> str:
    """One spelling for a word, however the tagger saw it. The dictionary keeps "taxes" and "taxis" apart."""
    text = token.lower
    if token.quantity:
        return text
    if text == "'s" and token.dep != "case":
        return "be"
    if token.tag == "JJ" and token.dep in ("ROOT", "conj", "relcl", "advcl") and text.endswith("ed"):
        return next(iter(dictionary_forms(text, "VERB")), text)
    if text in _CONTRACTED or token.tag[:2] in ("JJ", "RB") or token.tag == "NNP":
        return _CONTRACTED.get(text, text)
    if token.tag in ("VBD", "VBN") and token.lemma.lower() == text:
        return next(iter(dictionary_forms(text, "VERB")), text)
    if not token.tag.startswith("NN"):
        return token.lemma.lower()
    before, space, last = text.rpartition(" ")
    known = dictionary_forms(last, "NOUN")
    if token.tag == "NN":
        return text if last in known or not known else f"{before}{space}{known[0]}"
    guess = lemma(last) if lemma(last) != last else re.sub(r"(?<=\w\w[^sui])s$", "", last)
    return before + space + next((each for each in known if each != last), known[0] if known else guess)
