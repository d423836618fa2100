"""Adverbs and prepositional phrases, each with the effect that leaving it out would have."""

from collections.abc import Sequence

from ...english.lexicon import usual_spelling
from ...english.modifiers import Effect, adverb_effect, has_topic, setting_effect
from ...logic.frames import Direction, Part
from ..meaning import Denied, Entity, Event, Form, Meaning, Modal, Modifier, Quantifier, Role
from ..syntax.tree import Word, text_of
from . import amounts, noun_phrases
from .auxiliaries import MODALS, Mood, negations, operators
from .coordination import alone, is_joining
from .determiners import is_name, is_pronoun, is_time, quantifier


def key_of(words: list[Word]) -> str:
    """A spelling of unanalysed words that ignores inflection. Whom its pronouns mean is kept beside it."""
    kept = (w for w in words if (w.lemma not in ("a", "an", "the", "do", "will") or w.is_noun) and not w.is_punctuation)
    return " ".join("_" if is_pronoun(word) else word.lemma for word in kept)


def pronouns_in(words: list[Word]) -> tuple[Entity, ...]:
    return tuple(noun_phrases.entity(word, Form.PRONOUN) for word in words if is_pronoun(word))


def verbatim(word: Word, effect: Effect, *, is_before: bool = False) -> Modifier:
    """Words that stay in the predicate as they are."""
    words = [each for each in word.subtree() if not each.is_punctuation or each.dep == "case"] or [word]
    text = text_of(words)
    text = text if words[0].tag == "NNP" or words[0].text == "I" else text[:1].lower() + text[1:]
    return Modifier(key_of(words), text, effect, is_before=is_before, pronouns=pronouns_in(words))


def is_idle(word: Word) -> bool:
    """Does it add nothing to the phrase that it hangs from?"""
    is_emphasis = word.lower.endswith(("self", "selves")) and word.dep in ("npadvmod", "appos")
    is_aside = word.is_a("discourse") and word.tag != "JJ" and all(each.is_punctuation for each in word.children)
    return is_joining(word) or word.dep == "intj" or is_emphasis or is_aside


def adverbial(word: Word, mood: Mood, *, is_before: bool = False) -> Modifier:
    """Anything on a verb or an adjective that is no argument of it."""
    words = [each for each in word.subtree() if not each.is_punctuation]
    if word.dep in ("npadvmod", "advmod") and (is_time(word) or word.lower == "ago") and word.lower != "once":
        is_present = word.is_a("time_adverb") or word.saying("this", "every", "each") or not mood.is_standing
        effect = Effect.NARROWING if is_present else Effect.LIMITING
        effect = Effect.HEDGING if any(each.is_a("hedging") or each.lower == "most" for each in words) else effect
        plain = verbatim(word, effect)
        return Modifier(plain.key, plain.text, effect, "time", pronouns=plain.pronouns)
    if word.dep in ("advmod", "acomp", "oprd") and all(each.tag[:2] in ("RB", "JJ", "CC") for each in words):
        is_told = not mood.is_standing and bool(word.place)
        effect = max(
            adverb_effect(each.lower, is_told=is_told) for each in words if each.tag != "CC" or each.lower != "and"
        )
        if len(words) == 2 and words[0].is_a("degree") and effect.is_safe:  # Who works very hard works hard.
            degree = verbatim(words[0], Effect.NARROWING)
            return Modifier(word.lemma, word.lower, effect, "adverb", is_before, (degree,))
        return Modifier(key_of(words), text_of(words).lower(), effect, "adverb", is_before)
    if [each.lower for each in words[:3]] == ["whether", "or", "not"] or words[0].lower == "regardless":
        return verbatim(word, Effect.NARROWING)
    is_purpose = word.dep == "advcl" and word.saying("to") and word.tag == "VB"
    is_measure = word.dep == "npadvmod" and (word.first("nummod") or word.quantity) and not is_before
    is_safe = (is_purpose or is_measure) and not mood.modal
    is_hedge = any(each.is_a("hedging") or each.lower in ("if", "unless", "whether", "not") for each in words[:2])
    return verbatim(word, Effect.HEDGING if is_hedge else Effect.NARROWING if is_safe else Effect.UNKNOWN)


def opens_a_preposition(word: Word) -> bool:
    """As "next" does in "next to the door"."""
    following = word.first("prep")
    is_one = word.dep in ("advmod", "npadvmod", "acomp", "amod", "oprd", "attr") and word.is_a("before_preposition")
    is_one &= not word.first("det")
    return is_one and following is not None and following.place == word.place + 1 and not word.first("neg")


def shares_out(word: Word) -> bool:
    """What they own "between them", neither need own."""
    return word.lower in ("between", "among") and bool(word.saying("them", "us", "themselves", "ourselves"))


def prepositional(word: Word, mood: Mood, *, is_state: bool = False) -> Role | Modifier:
    if when := amounts.timing(word, mood):
        return when
    if shares_out(word):
        return verbatim(word, Effect.UNKNOWN)
    words, inner = [word], alone(word)
    while not inner.first("pobj") and (following := inner.first("prep")):  # "out of", "next to"
        words.append(inner := following)
    noun = inner.first("pobj")
    if noun and noun.is_a("position") and (of := noun.saying("of")) and not noun.first("amod", "conj", "poss"):
        words += [*noun.all("det"), noun, of]  # "in front of"
        noun = of.first("pobj")
    rest = [c for each in words for c in each.children if c not in (noun, *words) and not is_idle(c) and c.dep != "neg"]
    marker = usual_spelling(text_of(words).lower())
    is_between = word.lower == "between" and noun and noun.first("conj")  # It is between neither alone.
    if (
        noun is None
        or noun.is_verb
        or is_between
        or word.lower == "without"
        or any(child.dep != "advmod" for child in rest)
    ):
        is_plain = setting_effect(marker, None).is_safe and not mood.is_standing and not rest
        is_hedge = word.is_a("hedging") or word.lower == "without"
        return verbatim(alone(word), Effect.NARROWING if is_plain else Effect.HEDGING if is_hedge else Effect.UNKNOWN)
    is_named = is_name(noun) or is_pronoun(noun) or noun.tag in ("WDT", "WP")
    is_bare = noun.tag == "NN" and quantifier(noun) is Quantifier.BARE
    effect = setting_effect(marker, None if is_named else noun.lemma, is_bare=is_bare, is_first=not word.place)
    is_when = is_time(noun) and marker not in ("to", "about", "of", "with")
    if effect.is_safe and mood.is_standing:
        is_circumstance = word.is_a("circumstance_preposition")
        if is_when or marker in ("within", "during", "after", "before"):
            effect = Effect.LIMITING
        elif (
            is_circumstance
            or not word.place
            or (not is_named and has_topic(noun.lemma, "event", "phenomenon", "state"))
            or (word.is_a("place_preposition") and (is_state or mood.is_passive or mood.modal))
        ):
            effect = Effect.SETTING
    if word.lower == "upon" and is_bare and not (mood.time and mood.time.tense == "past"):  # "upon payment"
        effect = Effect.HEDGING
    if rest:
        marker = text_of([*words, *(each for child in rest for each in child.subtree())]).lower()
        effect = max(effect, *(adverb_effect(child.lower) for child in rest))
    return Role(marker, noun_phrases.nominal(noun), marker, effect, is_when)


def under(word: Word, body: Meaning, effect: Effect) -> Event:
    """A meaning in the scope of an adverb or a phrase such as "according to Al"."""
    phrase = verbatim(word, effect)
    is_upward = (
        word.is_a("uncertain") or word.is_a("frequency") or (effect.is_safe and word.lower not in ("only", "barely"))
    )
    direction = (
        Direction.DOWN
        if any(each.is_a("seldom") for each in word.subtree())
        else Direction.UP
        if is_upward
        else Direction.NONE
    )
    whom = (Modifier("", "", Effect.HEDGING, pronouns=phrase.pronouns),) if phrase.pronouns else ()
    return Event(
        (word.place,),
        Part.OPERATOR,
        phrase.key,
        phrase.text,
        modifiers=whom,
        governed=body,
        direction=direction,
        effect=effect,
    )


def scoped(body: Meaning, verb: Word, helpers: Sequence[Word], modal: str) -> Meaning:
    """The body under the verb's operators, in their spoken order. But "cannot" and "need not" deny the modal."""
    denials, words = negations(verb), operators(verb)
    word = next((each for each in helpers if each.lemma in MODALS), None) if modal else None
    is_denied = word is not None and word.lemma in ("can", "could", "may", "need", "would")
    order = {each: each.place for each in words}
    if word:
        order[word] = denials[0].place + 0.5 if denials and is_denied else word.place
    for each in sorted(order, key=order.__getitem__, reverse=True):
        if each == word:
            body = Modal((each.place,), modal, body)
        elif each in denials:
            body = Denied(body)
        else:
            is_kept = each.lower in ("only", "barely") or each.is_a("emphatic")
            body = under(
                each, body, Effect.NARROWING if is_kept else max(adverb_effect(w.lower) for w in each.subtree())
            )
    return body
