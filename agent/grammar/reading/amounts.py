"""Phrases with a quantity: a thing's measure, an amount of something, and the time of an event."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...english.dates import CLOCK, HALF_DAY, YEAR
from ...english.measures import Unit, scales_of
from ...english.modifiers import Effect
from ...english.quantities import Quantity
from ...english.words import is_content
from ...logic.frames import Part
from ..meaning import AT, AWAY, Entity, Event, Form, Joined, Meaning, Modifier, Quantifier, Role
from ..syntax.amounts import EXTENT
from ..syntax.tree import UnanalysableError, Word, text_of
from . import adjuncts, complements, noun_phrases
from .auxiliaries import Mood
from .coordination import alone

_LINKS = ("of", "at", "on", "for", "worth")  # between a thing and its measure
_TOTALLING = ("total", "come", "amount", "exceed", "run", "equal")
_STATES = ("speed", "temperature", "degrees")  # that a deed is done at
_AFTER = ("after", "of", "from", "following", "later", "afterwards", "since")
_BEFORE = ("before", "prior", "ahead", "earlier", "beforehand", "in advance", "early")


def is_amount(word: Word) -> bool:
    """Unlike the bare "7" in "7 is odd", which is a name."""
    quantity = word.quantity
    if quantity is None or (word.dep == "nummod" and quantity.unit == Unit()):
        return False
    return (
        quantity.unit != Unit() or quantity.is_bounded or bool(quantity.scale) or word.dep not in ("nsubj", "nsubjpass")
    )


def is_how_much(word: Word) -> bool:
    """As in "ran 5 km" and "stayed two nights"."""
    quantity = (word.first("nummod") or word).quantity
    return quantity is not None and not (quantity.scale or quantity.is_point) and len(word.children) <= 1


def _measure(word: Word, *, is_bare: bool = False) -> tuple[Quantity, Word] | None:
    """The quantity that a phrase gives as a measure, and the phrase's remaining words."""
    inner = word.first("pobj", "npadvmod") if word.lower in _LINKS else None
    if inner and not alone(word).without(inner).children and (found := _measure(inner, is_bare=word.lower == "of")):
        quantity, rest = found
        is_when = word.lower in ("at", "on") and quantity.is_point
        if word.lower == "for":
            return found if quantity.unit.is_money else None
        if word.lower == "worth":
            return replace(quantity, scale="worth"), rest
        return found if is_when or (word.lower != "on" and not quantity.is_point) or word.lower == "of" else None
    if word.quantity and word.quantity.unit.dimension == "length" and (origin := word.saying("of", "from")):
        if origin.lower == "of" and not word.lower.startswith("within"):
            return None
        others = alone(word).without(origin).children
        return replace(word.quantity, scale="distance"), word.with_children([*others, replace(origin, text="from")])
    if word.quantity and is_amount(word):
        return None if word.saying("of") or word.first("det") else (word.quantity, alone(word))
    number = word.first("nummod")
    if (
        number
        and number.quantity
        and (word.entity == EXTENT or is_bare)
        and not word.first("det", "amod", "compound", "poss")
    ):
        rest = alone(word).without(number)
        if word.entity == EXTENT or not rest.children:
            unit = Unit(word.lower, f"number of {'person' if word.is_a('person') else word.lemma}")
            return replace(number.quantity, unit=unit, scale="", text=f"{number.text} {word.text}"), rest
    return None


def stated_measure(word: Word, mood: Mood, further: Sequence[Word]) -> Meaning | None:
    """“At 9 kg, Pia is over 8 kg” gives the same measure twice."""
    opening = next((each for each in further if each.lower == "at" and each.place < word.place), None)
    exact, rest = opening and measure(opening, mood), [each for each in further if each != opening]
    claimed = measure(word, mood, rest) if exact else None
    if (
        exact
        and claimed
        and exact.quantity
        and claimed.quantity
        and exact.quantity.unit.dimension == claimed.quantity.unit.dimension
    ):
        return Joined("and", (exact, claimed))
    return measure(word, mood, further)


def measure(word: Word, mood: Mood, further: Sequence[Word] = (), scale: str = "") -> Event | None:
    """“Is over 18”, “of $50 or more”, “is two years older than Bo”."""
    if not (found := _measure(word)):
        return None
    quantity, rest = found
    if any(each.lower == "from" for each in further) and quantity.unit.dimension == "length":
        quantity = replace(quantity, scale="distance")
    others = [each for each in (*rest.children, *further) if not adjuncts.is_idle(each)]
    added: list[Role | Modifier] = []
    if quantity.relation:
        rival = next((each for each in others if each.dep in ("pobj", "npadvmod", "dobj", "attr")), None)
        if rival is None:
            raise UnanalysableError("a comparison lacks its other side")
        others.remove(rival)
        added.append(Role("than", noun_phrases.nominal(rival), "", Effect.HEDGING))
    added += [
        adjuncts.prepositional(each, mood, is_state=True) if each.dep == "prep" else adjuncts.adverbial(each, mood)
        for each in others
        if each.lower not in ("now", "currently", "already", "still", "in total", "altogether") or each.children
    ]
    quantity = replace(quantity, scale=quantity.scale or scale)
    event = Event((word.place,), Part.QUALITY, "measure", quantity.text, mood.time, follows_be=True, quantity=quantity)
    return complements.extended(event, added)


def measured(verb: Word, mood: Mood) -> Meaning | None:
    """“Weighs 2 kg”, “comes to $30”, “exceeds 25 pages”."""
    scale = next(iter(scales_of(verb.lemma, "verbs")), "")
    if not (scale or verb.lemma in _TOTALLING):
        return None
    for child in verb.children:
        is_linked = child.lower in ("to", "for", "by", "at") and len(child.children) == 1
        word = child.children[0] if is_linked else child
        word = replace(word, entity=EXTENT) if verb.lemma in _TOTALLING and word.first("nummod") else word
        others = verb.without(child)
        event = None if others.first("dobj", "dative", "xcomp") else measure(word, mood, others.children, scale)
        if not (event and (quantity := event.quantity)) or quantity.is_point:
            continue
        if verb.lemma in ("last", "take", "delay") and not quantity.unit.is_duration:
            continue
        if verb.lemma in ("come", "amount", "run") and child.lower != "to":
            continue
        quantity = quantity.within(">") if verb.lemma == "exceed" else quantity
        return replace(event, word=text_of(verb.without(*others.children).subtree()), quantity=quantity)
    return None


def portion(word: Word) -> Meaning | None:
    """“$30”, “2 kg of flour”, “half of the votes”, “a 9-year-old”."""
    quantity, of = word.quantity, word.saying("of")
    if not (quantity and is_amount(word)) or (of and quantity.unit == Unit()):
        return None
    rest = [each for each in alone(word).children if not adjuncts.is_idle(each)]
    if quantity.relation:
        raise UnanalysableError("the grammar does not cover this comparison")
    is_a_noun = ("old" in word.lower and word.first("det")) or re.search(r"(?:old|[0-9])s$", word.lower)
    if quantity.scale == "age" and is_a_noun:
        kind = word.lower.removesuffix("s") if word.first("amod") else "person"  # Tall for a six-year-old is not tall.
        noun = replace(word, lemma=kind, tag="NNS" if word.lower.endswith("s") else "NN", quantity=None)
        aged = replace(word, dep="amod", place=word.place - 0.5, children=())
        return noun_phrases.NOUN_PHRASES(noun.with_children([aged, *word.children]))
    stuff = of.first("pobj") if of and quantity.unit.dimension != "share" and not quantity.is_point else None
    whole = noun_phrases.nominal(stuff) if stuff else None
    if (
        isinstance(whole, Entity)
        and whole.form is Form.NOUN
        and whole.quantifier is Quantifier.BARE
        and not whole.count
    ):
        entity = replace(whole, quantifier=Quantifier.SOME, quantity=quantity, text=text_of(alone(word).subtree()))
        return noun_phrases.modified(entity, [each for each in rest if each != of], word)
    if of and quantity.unit.dimension == "share" and (counted := of.first("pobj")):
        quantity = replace(quantity, scale=f"share of {_gist(counted)}", text=f"{word.text} {text_of(of.subtree())}")
        rest.remove(of)
    return noun_phrases.modified(_entity(word, quantity), [each for each in rest if each.dep != "det"], word)


def _entity(word: Word, quantity: Quantity) -> Entity:
    return Entity((word.place,), Form.NOUN, "thing", quantity.text, quantity.text, Quantifier.SOME, quantity=quantity)


def _gist(word: Word) -> str:
    """“The date of their purchase” is “purchase”."""
    kept = (each for each in word.subtree() if each.text and not each.is_punctuation and each.tag != "PRP$")
    return " ".join(
        each.lemma
        for each in kept
        if (is_content(each.lower) or each.lemma == "not") and each.lemma not in ("date", "day", "time")
    )


def timing(word: Word, mood: Mood) -> Role | None:
    """One role for "at", "before" and "by", and one for "within" and "after", since the bounds tell them apart."""
    own = word if word.quantity else word.first("pobj", "npadvmod") or word
    is_linked = own != word
    if not (quantity := own.quantity) or quantity.relation or quantity.scale in ("age", "delay"):
        return None
    effect = Effect.LIMITING if mood.is_standing else Effect.NARROWING
    link, below = word.lower if is_linked else "", [each for each in alone(own).children if not adjuncts.is_idle(each)]
    beside = [each for each in alone(word).children if each != own and not adjuncts.is_idle(each)] if is_linked else []
    if quantity.is_point:
        if link not in ("", "at", "on", "in") or below or beside:
            return None
        name = "at" if quantity.unit in (CLOCK, HALF_DAY) else "on"
        return Role(name, _entity(own, quantity), "in" if quantity.unit == YEAR else name, effect, is_time=True)
    origins = below if not link else beside * (link == "from")
    if (
        quantity.unit.dimension == "length"
        and len(origins) == 1
        and (link or origins[0].lower == "from" or own.lower.startswith("within"))
    ):
        distance = replace(quantity, scale=f"distance from {_gist(origins[0])}", text=text_of(alone(word).subtree()))
        return Role(AWAY, _entity(own, distance), "at", Effect.NARROWING)
    if quantity.unit.dimension in _STATES and link in ("", "at") and not (below or beside):
        return Role(AT, _entity(own, quantity), "at", Effect.NARROWING)
    if quantity.unit.dimension == "times" and not (link or below):
        return Role("times", _entity(own, quantity), "", Effect.NARROWING)
    if not quantity.unit.is_duration or len(below) + len(beside) > 1:
        return None
    further = next(iter(below + beside), None)
    phrase = text_of(further.subtree()).lower() if further else ""
    cue = link if beside else next((each for each in (*_BEFORE, *_AFTER) if f"{phrase} ".startswith(f"{each} ")), "")
    if link == "in" and phrase == "advance":
        cue, further = "before", None
    if further and not (cue in (*_BEFORE, *_AFTER) and (beside or link in ("", "in", "after"))):
        return None
    anchor = " ".join(
        each for each in (_gist(further) if further else "").split() if each not in (*_AFTER, *_BEFORE, "advance")
    )
    if (cue or link) in _BEFORE:
        name = "before"
        if "later" in own.lower or "earlier" in own.lower:  # No later than a day before is at least a day before.
            quantity = replace(quantity, low=quantity.high, high=quantity.low)
    elif (cue or link) in (*_AFTER, "in") or own.lower.startswith("within"):
        name = "after"
        if link == "after" and not beside and not quantity.is_bounded and mood.is_standing:
            quantity = quantity.within(">")
    elif link in ("", "for") and not further:
        name = "for"
    else:
        return None
    quantity = replace(quantity, scale=f"time {name} {anchor}" if anchor else "", text=text_of(alone(word).subtree()))
    marker = {"before": "ahead by", "after": "after", "for": "for"}[name]
    return Role(name, _entity(own, quantity), marker, effect, is_time=True)
