"""Where a formula may differ from its sentence. These marks keep it from a false verdict."""

from collections.abc import Iterator, Sequence

from ..english.lexicon import word_class
from ..english.measures import scales_of
from ..english.modifiers import Effect
from ..english.negation import VERBAL
from ..english.words import content_stems, is_content, signs, stem, words
from ..logic.translation import Flaw
from .meaning import (
    Denied,
    Entity,
    Event,
    Form,
    Meaning,
    Modifier,
    Node,
    Opaque,
    Quantifier,
    Relation,
    Role,
    entities,
    walk,
)
from .syntax.tree import Word

_MEASURING_WORDS = ("worth", "now", "currently", "already", "still", "altogether", "contain", "away")


def _texts(node: Node) -> list[str]:
    match node:
        case Entity():
            return [
                node.word,
                node.lemma,
                node.article,
                f"{node.count.text} {node.count.whole or ''}" if node.count else "",
                node.text * (node.form is Form.NAME or bool(node.quantity)),
            ]
        case Event():
            return [node.word, node.lemma, node.link, node.quantity.text if node.quantity else ""]
        case Modifier() | Opaque():
            return [node.text]
    return [node.marker] if isinstance(node, Role) else []


def left_out(tree: Sequence[Word], sentence: str, meaning: Meaning) -> Iterator[str]:
    """The words and signs of a sentence that no rule took up."""
    nodes = list(walk(meaning))
    told = " ".join(text for node in nodes for text in _texts(node))
    kept = set(map(stem, words(told)))
    if any(isinstance(node, Event) and node.quantity for node in nodes):  # They are in the name of its function.
        kept |= {stem(word) for word in (*_MEASURING_WORDS, *(w.lower for w in tree if scales_of(w.lemma, "nouns")))}
    for word in tree:
        is_grammar = word.dep in ("intj", "aux", "auxpass", "mark", "det") or any(
            map(word.is_a, ("discourse", "degree", "accounted_for", "transparent"))
        )
        is_grammar |= (
            word.lower in ("named", "called") and word.dep == "acl" and [each.tag for each in word.children] == ["NNP"]
        )
        parts = [each for each in words(word.text) if is_content(each) and each not in word_class("negation")]
        if not is_grammar and any(stem(each) not in kept for each in parts) and stem(word.lemma or "_") not in kept:
            yield word.text
    # "A/B" may have become "or", and the digits of a small number a count.
    yield from sorted(
        sign for sign in set(signs(sentence.replace("/", " "))) - set(signs(told)) if not sign[0].isdigit()
    )
    denials = [word.text for word in tree if word.lemma in VERBAL and word.lemma not in kept]
    is_denied = any(isinstance(node, Denied) or getattr(node, "quantifier", None) is Quantifier.NO for node in nodes)
    if len(denials) % 2 and not is_denied and not any(word.lower in ("unless", "false", "untrue") for word in tree):
        yield denials[0]


def unanalysed(
    meanings: Sequence[tuple[int, Meaning]], sentences: Sequence[str], conclusion: int | None
) -> Iterator[Flaw]:
    """An opaque statement says nothing false, but may hide a link to another sentence."""
    found = [(index, node) for index, meaning in meanings for node in walk(meaning) if isinstance(node, Opaque)]
    stems = [set(content_stems(each)) for each in sentences] if found else []
    for index, node in found:
        is_repeated = any(other.key == node.key and at != index for at, other in found)
        matters = not is_repeated and any(
            each.intersection(content_stems(node.text)) for at, each in enumerate(stems) if at != index
        )
        message = f"“{node.text}” could not be analysed, because {node.why}"
        yield Flaw(index, message, stronger=matters and index == conclusion, weaker=matters and index != conclusion)


def hidden_links(meanings: Sequence[tuple[int, Meaning]], conclusion: int | None) -> Iterator[Flaw]:
    """A long phrase that was kept as it is may say what another sentence says in a form that the rules did read."""
    nodes = [(index, node) for index, meaning in meanings for node in walk(meaning)]
    phrases = [(index, node) for index, node in nodes if isinstance(node, Modifier) and node.kind == "phrase"]
    for index, phrase in phrases:
        own = set(filter(is_content, phrase.key.split()))
        read = {node.lemma for at, node in nodes if at != index and isinstance(node, Entity | Event)}
        is_repeated = any(other.key == phrase.key and at != index for at, other in phrases)
        if phrase.effect is Effect.UNKNOWN and len(own & read) > 1 and not is_repeated:
            yield Flaw(
                index, f"“{phrase.text}” was not analysed", stronger=index == conclusion, weaker=index != conclusion
            )


def order_in_time(meanings: Sequence[tuple[int, Meaning]], conclusion: int | None) -> Iterator[Flaw]:
    """The formulas do not know what lies before or within what."""

    def moments(meaning: Meaning) -> set[str]:
        found = [
            n.text for n in walk(meaning) if isinstance(n, Modifier) and n.kind == "time" and len(n.key.split()) > 2
        ]
        found += [
            " ".join([n.name, *(e.text for e in entities(n))])
            for n in walk(meaning)
            if isinstance(n, Role)
            and n.is_time
            and not getattr(n.filler, "quantity", None)
            and any(char.isdigit() or e.modifiers for e in entities(n) for char in e.text)
        ]
        return {
            *found,
            *(
                " ".join(e.lemma for e in entities(n))
                for n in walk(meaning)
                if isinstance(n, Relation) and n.word == "after"
            ),
        }

    given = set[str]().union(*(moments(meaning) for index, meaning in meanings if index != conclusion))
    for index, meaning in meanings:
        if index == conclusion and given and moments(meaning) - given:
            yield Flaw(index, "it may take reasoning about dates and order", weaker=False, is_beyond_logic=True)
