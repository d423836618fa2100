"""A puzzle as formulas. Either every sentence fits, or the general grammar gets the argument."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from ...english.inflection import dictionary_forms
from ...english.lexicon import pattern, word_class
from ...english.numerals import whole_number
from ...english.words import among, content_stems, is_content, lemma, stem
from ...logic.formula import INTEGER_PREDICATE, Atom, Compare, Equal, Formula, Not, Number, conjoin, disjoin
from ...logic.frames import Frame, Part
from ...logic.translation import Argument, Symbol, Translation
from ...logic.walk import rename_symbols
from ..sentence import Sentence
from ..syntax.tree import UnanalysableError
from ..writing.vocabulary import Vocabulary
from .cast import THING, Cast, cast_of, stated_count
from .clues import COUNT, NUMBERED, PLACE, ROW, STACK, TURN, Clues, place
from .wording import in_plain_words

_NO_ORDER = (
    r"\b(?:look\w*|nam\w+|takes?|took|asks?|asked|chas\w+|model\w+) after|(?<!in the )(?<!of the )(?<!long )table"
)
_FEW = 3  # sentences
_NO_LINE = (
    r"\b(?:circle|circular|ring|round|around|opposite|facing each other|rows"
    r"|lines|queues|races|shelves|grid|empty|some(?! stack| row| line| queue| pile| shelf)|other than)\b"
)
_NUMBERED_BACKWARDS = r"right to left|top to bottom|back to front|ground floor|from the (?:right|top|back)"
_NO_OTHERS = r"\b(?:only|consist\w* of|made up of|just(?= <|\s\w+:)|(?:nobody|no one|nothing) else|no others?)\b"
_RANKING = r"\b(?:(?:out)?rank\w*|league|leaderboard|standings|charts?|placed|finish\w*)\b"  # where higher is earlier
# Verbs that tell of one and the same event.
_ALIKE = ("speak present talk perform give play", "arrive show turn reach", "serve")
_DEEDS = ("finish cross", "sit seat", "stand wait", "live", "park", "run", "hang", "lie")


def as_a_puzzle(argument: Argument, sentences: Sequence[Sentence]) -> Translation | None:
    cast = cast_of(sentences) if sum(bool(re.search(pattern("order"), each.text)) for each in sentences) > 1 else None
    try:
        return _translation(argument, sentences, cast) if cast else None
    except UnanalysableError:
        return None


def _is_an_opening(text: str, cast: Cast) -> bool:
    """It names all of the things in one list, or none of them."""
    named = re.findall(THING, text)
    is_list = len(named) == len(cast.names) > 2 and re.search(
        rf"{THING}(?:,? (?:and )?{THING}){{{len(named) - 1}}}", text
    )
    is_a_rule = re.search(r"\b(?:than|if|unless|next to|whoever|anyone|everyone who)\b|\border(?: is| was)?:? <", text)
    return bool(is_list or not named) and not is_a_rule


def _translation(argument: Argument, sentences: Sequence[Sentence], cast: Cast) -> Translation:
    marked = [cast.marked(each.text) for each in sentences]
    whole = " . ".join(marked)
    is_a_game = re.search(r"\b(?:beat\w*|lost to)\b", whole) and not re.search(_RANKING + r"|\b(?:race|ties?)\b", whole)
    if is_a_game or re.search(_NO_ORDER, whole):
        raise UnanalysableError("its words may make no order")
    is_a_ranking = any(re.search(_RANKING, each) for each in marked)
    marked = [in_plain_words(each, is_a_ranking=is_a_ranking) for each in marked]
    for at in range(1, len(marked)):  # "He" takes up the subject before it.
        if subject := re.match(rf"{THING}(?! and| or|,)", marked[at - 1]):
            marked[at] = re.sub(r"^s?he\b", subject[0], marked[at])
    openings = [
        at
        for at, text in enumerate(marked)
        if _is_an_opening(text, cast) and sentences[at].index < len(argument.premises)
    ]
    scene = " . ".join(marked[at] for at in openings)
    things, count = [f"<{at}>" for at in range(len(cast.names))], stated_count(scene)
    is_listed = "<" in scene
    rest = re.sub(rf"{pattern('no_ties')}|{_NO_OTHERS}", "", scene)
    if (
        re.search(_NO_LINE, scene)
        or among(rest, "negation", "non_factive")
        or re.search(r"\b(?:at least|at most|about|more|including|among|may|might)\b", rest)
    ):
        raise UnanalysableError("its opening may change the rules")
    if count is not None and count < len(things):
        raise UnanalysableError("it names more things than it counts")
    among_them = re.search(r"\b(?:of|among) (?:them|the (\w+)(?: \.|$))", " . ".join(marked))
    is_closed = count == len(things) or (is_listed and count is None and bool(re.search(_NO_OTHERS, scene)))
    is_closed |= count is None and bool(
        among_them and (not among_them[1] or whole_number(among_them[1]) == len(things))
    )

    def read(is_strict: bool) -> tuple[Clues, dict[int, Formula]]:
        clues = Clues(things, is_strict, is_closed)
        return clues, {at: clues.sentence(text) for at, text in enumerate(marked) if at not in openings}

    clues, found = read(is_strict=bool(re.search(pattern("no_ties"), scene)))
    if not clues.is_strict and (clues.counts_places or ROW in clues.axes):
        clues, found = read(is_strict=True)
    axis = _axis(clues, scene, len(things))
    if not openings and len({any(w.tag == "VBD" for w in each.words) for each in sentences}) > 1:
        raise UnanalysableError("it speaks of different times")
    if (
        not openings
        and len(sentences) <= _FEW
        and axis.startswith("by ")
        and not (clues.counts_places or re.search(r"est\b|most|least", " ".join(marked)))
    ):
        raise UnanalysableError("plain comparisons need no places")

    vocabulary = Vocabulary()
    names = {
        thing: vocabulary.constant(thing, re.sub(r"^(?:[Aa]n?|The) ", "the ", name)).name
        for thing, name in zip(things, cast.names, strict=True)
    }
    size = Equal(COUNT, Number(Fraction(count or len(things))))
    for at in openings:
        told = vocabulary.atom(Frame(Part.OTHER, marked[at], frozenset()), [sentences[at].text.rstrip(".")], {})
        found[at] = conjoin([told, size]) if count and stated_count(marked[at]) else told
    apart = conjoin(Not(Equal(place(one), place(other))) for one, other in combinations(things, 2))
    sure = [
        _in_range(things, count or len(things) * is_closed),
        *[apart] * clues.is_strict,
        *[size] * (is_closed and not count),
    ]
    likely = [*[apart] * (not clues.is_strict), *[size] * (is_listed and not (is_closed or count))]
    formulas = [
        conjoin(found[at] for at, each in enumerate(sentences) if each.index == index)
        for index in range(len(argument.sentences))
    ]
    symbols = {name: Symbol(gloss) for name, gloss in vocabulary.glosses.items()}
    symbols |= {PLACE: Symbol(f"the place of {{0}} {axis}"), COUNT.name: Symbol("the number of places")}
    formulas, sure, likely = ([rename_symbols(each, names) for each in group] for group in (formulas, sure, likely))
    return Translation(argument, tuple(formulas), symbols, postulates=tuple(sure), likely=tuple(likely), is_exact=True)


def _in_range(things: Sequence[str], count: int) -> Formula:
    if count == len(things):
        return conjoin(disjoin(Equal(place(each), Number(Fraction(at + 1))) for at in range(count)) for each in things)
    bounds = ([Compare("≥", place(each), Number(Fraction(1))), Compare("≤", place(each), COUNT)] for each in things)
    whole = (Atom(INTEGER_PREDICATE, (each,)) for each in (COUNT, *map(place, things)))
    return conjoin([*(each for pair in bounds for each in pair), *whole])


def _axis(clues: Clues, scene: str, count: int) -> str:
    """The one order that all the clues speak of. Their other words must not tell of different events."""
    told = set(content_stems(re.sub(THING, "", scene)))
    loose = []
    for filler in clues.fillers:
        if among(" ".join(filler), "negation", "non_factive", "hedging") or {
            "can",
            "could",
            "may",
            "might",
            "only",
            "or",
            "if",
            "and",
        } & {*filler}:
            raise UnanalysableError("a clue is qualified")
        words = [
            w for w in filler if is_content(w) and lemma(w) not in word_class("placing") and whole_number(w) != count
        ]
        loose.append({_event(w) for w in words if stem(w) not in told or _may_be_a_verb(w, filler)})
    every_word = {lemma(word) for filler in clues.fillers for word in filler}
    others = set[str]().union(*loose)
    deeds = {group for group in _DEEDS if every_word & {*group.split()}}
    is_one_event = (len(others | deeds) < 2 and others <= {*_ALIKE}) or all(each == others for each in loose)
    is_one_event = (is_one_event and (bool(scene) or len(deeds) < 2 or TURN not in clues.axes)) or (
        bool(scene) and len(others - told - {*_ALIKE}) == 0 and len(others) < 2
    )
    if not is_one_event or (every_word & word_class("starting") and every_word & word_class("ending")):
        raise UnanalysableError("its clues may tell of different events")
    axes = clues.axes - {NUMBERED}
    if len(axes) > 1 or not clues.axes:
        raise UnanalysableError("it speaks of several orders")
    axis = next(iter(axes), TURN)
    is_numbered = axis == TURN or (axis == ROW and re.search("left to right|from the left|leftmost|far left", scene))
    is_floors = axis == STACK and "floor" in every_word | {*scene.split()}
    if (NUMBERED in clues.axes and not is_numbered) or (
        (is_floors or NUMBERED in clues.axes) and re.search(_NUMBERED_BACKWARDS, scene)
    ):
        raise UnanalysableError("it is not clear where the numbers start")
    return axis


def _may_be_a_verb(word: str, filler: Sequence[str]) -> bool:
    return word == filler[0] and bool(dictionary_forms(word, "VERB"))


def _event(word: str) -> str:
    return next((group for group in _ALIKE if lemma(word) in group.split()), stem(word))
