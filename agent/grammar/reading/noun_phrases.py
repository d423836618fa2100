"""Noun phrases to entities."""

from dataclasses import replace

from ...english.modifiers import (
    Effect,
    adjective_effect,
    adverb_effect,
    compound_effect,
    has_topic,
    idiom_effect,
    is_kind_of,
)
from ..meaning import (
    Being,
    Count,
    Denied,
    Entity,
    Form,
    Joined,
    Meaning,
    Modifier,
    Quantifier,
    each_member,
    members,
    rewritten,
)
from ..syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from . import adjuncts, amounts, complements, statements, verb_phrases
from .auxiliaries import Mood
from .coordination import alone, conjuncts_of, coordinate
from .determiners import (
    QUANTIFIERS,
    articles,
    count,
    counted,
    hedges,
    is_name,
    is_number,
    is_plural,
    is_pronoun,
    numeral,
    quantifier,
)
from .rules import Rules

NOUN_PHRASES: Rules[[Word]] = Rules("noun phrase")
rule = NOUN_PHRASES.rule

_OWNERS = {"mine": "my", "yours": "your", "ours": "our", "hers": "her", "theirs": "their"}
_RELATIVES = ("WDT", "WP", "WP$")


def nominal(noun: Word, *around: Word) -> Meaning:
    """A noun phrase and those coordinated with it."""
    first, *others = found = conjuncts_of(noun)
    read = {word: NOUN_PHRASES(word) for word in found}
    sharing = [word for word in others if quantifier(word) is Quantifier.BARE and not is_name(word) and word.is_noun]
    model, last = read[first], read[found[-1]]
    if isinstance(model, Entity) and isinstance(last, Entity) and others:
        for word in found:
            if isinstance(own := read[word], Entity):
                read[word] = _sharing(own, model, last) if sharing == others else replace(own, is_only=model.is_only)

    def meaning(word: Word) -> Meaning:  # "not every cat", "tea but not coffee"
        return Denied(read[word]) if word.first("neg") and not word.is_verb else read[word]

    whole = coordinate(found, meaning, around)
    is_spread = sharing and isinstance(model, Entity) and model.quantifier in (Quantifier.NO, Quantifier.EVERY)
    return Joined("and", whole.parts) if is_spread and isinstance(whole, Joined) and sharing == others else whole


def _sharing(own: Entity, first: Entity, last: Entity) -> Entity:
    """“No rash, nausea or fever”, “my hat and coat”, “all old cats and dogs in the yard”."""
    if first.form is not Form.NOUN or (own.is_plural != first.is_plural and first.quantifier is not Quantifier.NO):
        return replace(own, is_only=first.is_only)
    own = replace(own, quantifier=first.quantifier, article=first.article, is_only=first.is_only)
    if first.is_possessed:
        own = replace(own, owner=first.owner, is_possessed=True)
    if first.quantifier in (Quantifier.EVERY, Quantifier.ANY, Quantifier.NO):
        adjectives = tuple(each for each in first.modifiers if each.kind == "adjective")
        own = replace(own, modifiers=own.modifiers or adjectives, properties=own.properties or last.properties)
    return own


def entity(word: Word, form: Form) -> Entity:
    return Entity(
        (word.place,),
        form,
        word.lemma,
        word.text,
        text_of(alone(word).subtree()),
        is_plural=is_plural(word),
        category=word.entity,
    )


def with_gaps_for(host: Entity, meaning: Meaning) -> Meaning:
    def filled(node: object) -> object:
        is_open = isinstance(node, Entity) and node.form is Form.GAP and node.gap_for is None
        return replace(node, gap_for=host.place) if isinstance(node, Entity) and is_open else node

    return rewritten(meaning, filled)


@rule("Pia bought 2 kg of eels.")
def amount(word: Word) -> Meaning | None:
    return amounts.portion(word)


@rule("Whatever Pia cooks is hot.")
def free_relative(word: Word) -> Meaning | None:
    opening = word.subtree()[0]
    if not word.is_verb or opening.lower not in ("whatever", "whoever", "what", "whichever"):
        return None
    if word.first("conj") and word.all("conj")[0].first(*SUBJECTS):
        raise UnanalysableError(f"it is not clear where the “{opening.lower}” clause ends")
    is_particular = opening.lower == "what" and word.tag == "VBD"
    noun = "person" if opening.lower == "whoever" else "thing"
    kind = Quantifier.THE if is_particular else Quantifier.EVERY
    host = Entity((opening.place - 0.5,), Form.NOUN, noun, noun, text_of(word.subtree()), kind)
    narrowed = frozenset(each.lemma for each in word.subtree())
    return replace(host, properties=(with_gaps_for(host, statements.embedded(word)),), narrowed_by=narrowed)


@rule("Eating raw fish is risky.")
def activity(word: Word) -> Meaning | None:
    if not word.is_verb or word.is_finite or word.first("det", "amod", "poss"):
        return None
    phrase = adjuncts.verbatim(alone(word), Effect.HEDGING)
    return Entity((word.place,), Form.ACTIVITY, phrase.key, phrase.text, phrase.text, modifiers=(phrase,))


@rule("A man who sings is happy.")
def relative_pronoun(word: Word) -> Meaning | None:
    return entity(word, Form.GAP) if word.tag in _RELATIVES and not word.first("relcl") else None


@rule("Pia has a boat. Mine is red.")
def elided_possession(word: Word) -> Meaning | None:
    if word.lower in _OWNERS and word.tag != "NN":
        owner: Meaning = Entity((word.place,), Form.PRONOUN, _OWNERS[word.lower], _OWNERS[word.lower])
    elif word.first("case") and word.dep != "poss":  # "The hat is Al's."
        owner = nominal(word.without(word.first("case")))
    else:
        return None
    thing = Entity((word.place + 0.5,), Form.NOUN, "thing", "thing", word.text, Quantifier.THE, is_elided=True)
    return replace(thing, owner=owner, is_possessed=True)


@rule("They swim.")
def pronoun(word: Word) -> Meaning | None:
    if word.lower in ("both", "neither") and word.dep in SUBJECTS and not word.children:
        if word.lower == "neither":
            raise UnanalysableError("it is not clear which two “neither” means")
        return replace(entity(word, Form.PRONOUN), lemma="they", word="they", is_plural=True)
    if not is_pronoun(word):
        return None
    if any(
        not adjuncts.is_idle(each) and each.dep != "neg" and each.lower not in ("all", "both", "each", "only")
        for each in word.children
    ):
        raise UnanalysableError("a pronoun has modifiers")
    found = replace(entity(word, Form.PRONOUN), is_only=bool(word.saying("only")))
    return replace(found, word="you", lemma="you") if word.lower == "one" else found


@rule("Exactly two of Pia, Ugo and Al swim.")
def so_many_of_these(word: Word) -> Meaning | None:
    of = word.saying("of")
    listed = conjuncts_of(of.all("pobj")[0]) if of and of.first("pobj") and len(word.children) == 1 else []
    if not (is_number(word) and len(listed) > 1 and all(map(is_name, listed))):
        return None
    named = (replace(entity(each, Form.NAME), category="PERSON") for each in listed)
    some = Entity((word.place,), Form.NOUN, "thing", "thing", text_of(word.subtree()), Quantifier.NUMBER)
    many = replace(counted(word.without(of)), is_bounded=True)
    return replace(some, count=many, properties=(Joined("or", tuple(map(Being, named))),))


@rule("Some of the otters swim.")
def partitive(word: Word) -> Meaning | None:
    of = word.saying("of")
    whole = of.first("pobj") if of else None
    is_part = (word.lower in QUANTIFIERS and QUANTIFIERS[word.lower] is not Quantifier.THE) or is_number(word)
    if not (whole and is_part) or (word.lower[-5:] == "thing") or (is_name(whole) and not is_plural(whole)):
        return None
    own = word.without(of)
    is_counted = is_number(word) and (word.lower != "one" or any(c.place < word.place for c in own.children))
    bounds = own.with_children(child for child in own.children if child.place < word.place and child.dep != "neg")
    kind, many = (Quantifier.NUMBER, counted(bounds)) if is_counted else (quantifier(own), count(own))
    later = [child for child in own.children if child.place > word.place and not adjuncts.is_idle(child)]

    def part(each: Meaning) -> Meaning:
        if not isinstance(each, Entity) or each.quantifier not in (Quantifier.THE, Quantifier.BARE):
            raise UnanalysableError("it takes a part of a part")
        is_elided = each.form is Form.PRONOUN and each.lower in ("them", "these", "those")
        if each.form is Form.PRONOUN and not is_elided:  # "all of us"
            each = Entity(
                (word.place,),
                Form.NOUN,
                "person" if each.is_plural or each.lower != "it" else "thing",
                "one",
                owner=each,
            )
        share = many and replace(many, whole=each.count.least if each.count else None)
        each = replace(each, form=Form.NOUN, quantifier=kind, article=word.lower, count=share, is_elided=is_elided)
        each = replace(each, is_plural=each.is_plural and word.lower != "one", text=text_of(alone(word).subtree()))
        return modified(each, later, word)

    return each_member(nominal(whole), part)


@rule("A crowd of fans cheers.")
def several_or_a_kind(word: Word) -> Meaning | None:
    of = word.saying("of")
    inner = of.first("pobj") if of else None
    if not (inner and inner.tag in ("NN", "NNS") and quantifier(inner) is Quantifier.BARE):
        return None
    others = [child for child in alone(word).children if child != of and child not in articles(word)]
    is_indefinite = quantifier(word) is Quantifier.SOME or (quantifier(word) is Quantifier.BARE and word.tag == "NN")
    is_several = word.is_a("several") and is_plural(inner) and is_indefinite
    if not (is_several or word.is_a("transparent")) or any(c.place < word.place for c in others if not is_several):
        return None
    text = text_of([word, *(each for child in word.children if child.place < word.place for each in child.subtree())])

    def member(each: Entity) -> Meaning:
        each = modified(each, [child for child in others if child.place > word.place], word)
        if is_several:
            return replace(each, quantifier=Quantifier.SOME, count=Count(text.lower()))
        return replace(each, quantifier=quantifier(word), article="a", count=count(word), is_plural=is_plural(word))

    return each_member(nominal(inner), member)


@rule("Pia swims.")
def name(word: Word) -> Meaning | None:
    if not is_name(word):
        return None
    own = [
        c
        for c in word.all("compound", "amod", "nummod", "nmod", "poss", "prep", "quantmod")
        if c.dep != "prep" or c.lower == "of"
    ]
    own += [child for child in word.all("advmod") if word.tag == "CD"]
    text = text_of([word, *(each for child in own if child.lower != "only" for each in child.subtree())]).strip('"“”')
    found = replace(
        entity(word, Form.NAME), text=text, is_only=_is_only(word), article="the" * bool(word.saying("the"))
    )
    return modified(found, [child for child in word.children if child not in own and child.dep != "det"], word)


@rule("Every old otter in the zoo swims.")
def common_noun(word: Word) -> Meaning | None:
    if not (
        word.is_noun or word.tag in ("DT", "CD", "JJ", "JJS", "VBG", "FW", "$", "SYM", "LS", "WP") or word.first("det")
    ):
        return None
    if word.lower == "other" and word.saying("each"):
        return replace(entity(word, Form.PRONOUN), lemma="each other", word="each other")
    found, kind = articles(word), quantifier(word)
    is_label = (
        word.tag == "NN" and not found and any(c.place == word.place + 1 for c in word.all("nummod"))
    )  # "room 14"
    stands_in = (word.lower in ("one", "ones") and not word.first("nummod")) or (
        word.lower == "own" and word.first("poss")
    )
    is_quantifier = (
        word.lower in QUANTIFIERS and not word.is_a("person") and not word.is_a("thing") and len(word.text) > 1
    )
    used = [*found, *hedges(word), numeral(word)]
    rest = [child for child in alone(word).children if child not in used]
    noun = replace(
        entity(word, Form.NOUN),
        lemma="thing" if stands_in or is_quantifier else "person" if word.is_a("person") else word.lemma,
        quantifier=Quantifier.THE if is_label else kind,
        article=found[0].lower if found else word.lower * (word.lower in QUANTIFIERS),
        count=count(word),
        narrowed_by=frozenset(
            each.lemma
            for child in rest
            for each in child.subtree()
            if child.dep not in ("appos", "neg")
            and not each.is_punctuation
            and each.dep not in ("det", "case", "aux", "auxpass")
        ),
        is_only=_is_only(word),
        is_unique=bool(word.saying("only")) and not _is_only(word),
        is_elided=bool(stands_in) or (word.lower in ("neither", "both", "none") and not rest),
    )
    if (
        noun.count and kind is not Quantifier.VAGUE and has_topic(noun.lemma, "time", "quantity")
    ):  # Two hours are not one.
        amount = Modifier(noun.count.text, noun.count.text, Effect.HEDGING, "noun", True)
        noun = replace(
            noun, count=None, quantifier=kind if kind is Quantifier.THE else Quantifier.SOME, modifiers=(amount,)
        )
    return modified(noun, rest, word)


def _is_only(noun: Word) -> bool:
    word = noun.saying("only", "alone") or next(
        (d.saying("only") for d in noun.all("det", "amod", "compound") if d.saying("only")), None
    )
    return word is not None and not any(
        article.place < word.place for article in noun.all("det") if word.lower == "only"
    )


def modified(noun: Entity, children: list[Word], head: Word) -> Entity:
    """The entity with all that these words say of it."""
    owner, modifiers, properties = noun.owner, list(noun.modifiers), list(noun.properties)
    for child in children:
        is_hedged = any(each.effect is Effect.HEDGING for each in modifiers)
        if adjuncts.is_idle(child) or child.dep in ("case", "neg") or child.lower in ("only", "own", "either", "alone"):
            continue
        own = [each.place for each in head.without(child).subtree() if each.place < child.place]
        gap = child.subtree()[0].place - max(own, default=child.place)
        is_gapped = gap == 1 and head.dep == "conj" and bool(child.first("det"))  # "Al took tea, and Bo the cake."
        if child.dep == "appos" and own and (gap > 2 or is_gapped):
            raise UnanalysableError("a phrase lacks its verb")
        is_listed = child.dep == "appos" and (child.first("conj", "appos") or noun.count) and noun.is_plural
        if is_listed:  # "Three pets: a dog, a cat and an eel" are not each of these.
            modifiers.append(adjuncts.verbatim(child, Effect.UNKNOWN))
        elif (extent := amounts.measure(child, Mood())) and not child.first("conj"):
            properties.append(extent)
        elif child.lower == "of" and _may_be_unreal(child.first("pobj"), noun):
            modifiers.append(adjuncts.verbatim(child, Effect.NARROWING))
        elif owner is None and (
            child.dep == "poss" or (child.lower == "of" and child.first("pobj") and not child.first("conj"))
        ):
            whose = child if child.dep == "poss" else child.all("pobj")[0]
            owner = nominal(whose.without(whose.first("case")))
        elif child.dep in ("amod", "compound", "nmod", "nummod") and child.place < head.place:
            child = child.without(child.saying("only"))
            is_alternative = (
                any(each.saying("or", "not", "nor") for each in conjuncts_of(child)) and child.dep == "amod"
            )
            if is_alternative and all(adjective_effect(each.lower, noun.lemma).is_safe for each in conjuncts_of(child)):
                properties.append(complements.complement(child, Mood()))
            else:
                modifiers += _premodifiers(child, noun, head)
        elif child.lower in ("named", "called") and len(child.children) == 1 and is_name(child.children[0]):
            properties.append(complements.complement(child.children[0], Mood()))
        elif child.dep == "relcl" and child.is_finite and not child.saying("where", "when", "why"):
            properties.append(_relative_clause(child, noun))
        elif child.dep == "prep" and (effect := _unreal_place(child, noun, is_hedged)):
            modifiers.append(adjuncts.verbatim(child, effect))
        elif (
            child.dep in ("relcl", "acl", "prep", "appos", "amod") or adjuncts.opens_a_preposition(child)
        ) and not _is_about(child):
            properties.append(
                _relative_clause(child, noun) if child.dep == "relcl" else complements.complement(child, Mood())
            )
        else:
            is_part = child.dep in ("relcl", "acl", "appos", "nummod") or child.is_a("place_adverb")
            modifiers.append(
                adjuncts.verbatim(
                    child, Effect.NARROWING if is_part else Effect.UNKNOWN, is_before=child.place < head.place
                )
            )
    is_possessed = noun.is_possessed or any(child.dep == "poss" for child in children)
    return replace(
        noun, owner=owner, is_possessed=is_possessed, modifiers=tuple(modifiers), properties=tuple(properties)
    )


def _premodifiers(word: Word, noun: Entity, head: Word) -> list[Modifier]:
    if any(each.lower in ("or", "not", "nor") for each in word.subtree()):
        return [adjuncts.verbatim(word, Effect.UNKNOWN, is_before=True)]
    if word.dep != "amod" and not (
        noun.is_dummy and word.tag == "NN"
    ):  # The parser takes "kind" in "kind things" for a noun.
        words = [each for each in word.subtree() if not each.is_punctuation and each.tag != "CC"]
        return [Modifier(each.lemma, _spelled(each), _of_compound(each, head), "noun", True) for each in words]
    found = []
    for each in conjuncts_of(word):
        key, effect = each.lower, adjective_effect(each.lower, head.lemma)
        effect = effect if noun.is_dummy else max(effect, idiom_effect(key, head.lemma))
        is_of_a_people = each.entity == "NORP" and each.text.istitle()
        if effect is Effect.UNKNOWN and (is_of_a_people or each.is_a("selecting") or each.tag == "JJS"):
            effect = Effect.ABSOLUTE if is_of_a_people else Effect.NARROWING
        below = [child for child in alone(each).children if not adjuncts.is_idle(child) or child.lower == "too"]
        degree = tuple(
            adjuncts.verbatim(c, adverb_effect(c.lower) if c.dep == "advmod" else Effect.UNKNOWN, is_before=True)
            for c in below
        )
        picks_out = each.tag in ("JJS", "JJR") or each.is_a("selecting")
        found.append(Modifier(key, _spelled(each), effect, "noun" if picks_out else "adjective", True, degree))
    return found


def _of_compound(word: Word, head: Word) -> Effect:
    if word.tag in ("NNP", "NNPS", "CD") and not word.is_a("hedging"):
        return Effect.NARROWING
    return (
        max(adjective_effect(word.lower, head.lemma), Effect.NARROWING)
        if word.tag == "JJ"
        else compound_effect(word.lemma, head.lemma)
    )


def _spelled(word: Word) -> str:
    return (
        word.text if word.tag.startswith("NNP") or word.entity == "NORP" or not word.text[1:].islower() else word.lower
    )


def _unreal_place(preposition: Word, noun: Entity, is_hedged: bool) -> Effect | None:
    """A former teacher at a school is not at it, and a pilot in training or a spy in a novel is none."""
    where = preposition.first("pobj", "pcomp")
    if is_hedged or preposition.is_a("hedging"):
        return Effect.NARROWING
    if preposition.lower != "in" or not where or not is_kind_of(noun.lemma, "organism") or noun.is_dummy:
        return None
    is_bare = quantifier(where) is Quantifier.BARE and (where.lower.endswith("ing") or where.lower == "name")
    return Effect.HEDGING if not is_name(where) and (is_bare or is_kind_of(where.lemma, "other_world")) else None


def _may_be_unreal(what: Word | None, noun: Entity) -> bool:
    """A risk of a flood, or a picture of a dragon, does not say that there is one."""
    is_of_the_mind = has_topic(noun.lemma, "cognition", "communication", "feeling", "state", depth=2)
    is_unspecific = what and quantifier(what) in (Quantifier.SOME, Quantifier.BARE) and what.tag in ("NN", "NNS")
    is_a_thing = noun.is_dummy or has_topic(noun.lemma, "person", "group", "relation", "quantity", "food", "location")
    return bool(is_unspecific) and not is_a_thing and (is_of_the_mind or is_kind_of(noun.lemma, "other_world", depth=2))


def _is_about(word: Word) -> bool:
    """A clause that says what the noun is about ("the fact that", "a plan to") is part of the noun."""
    if word.dep == "appos":
        return word.tag == "CD" or len(word.text) == 1
    is_infinitive = word.is_verb and any(aux.lower == "to" for aux in word.all("aux"))
    return (
        is_infinitive
        or bool(word.saying("where", "when", "why"))
        or (word.dep == "acl" and bool(word.first(*SUBJECTS)))
    )


def _relative_clause(verb: Word, host: Entity) -> Meaning:
    if not verb.first(*SUBJECTS):
        return verb_phrases.verb_phrase(verb.without(verb.saying("that")))
    meaning = statements.embedded(verb if any(each.tag in _RELATIVES for each in verb.subtree()) else _with_gap(verb))
    return with_gaps_for(host, meaning)


def _with_gap(verb: Word) -> Word:
    """“The book I read” is “the book that I read”."""
    relative = next((each for each in verb.children if each.lower == "that" and each.place < verb.place), None)
    others = [child for child in verb.children if child != relative]
    if relative and relative.dep != "mark":
        return verb.with_children([*others, replace(relative, tag="WDT")])
    stranded = (p for p in verb.all("prep", "dative") if not p.children and p.tag in ("IN", "TO"))
    if inner := verb.first("xcomp") or next(stranded, None):
        return verb.with_children(_with_gap(child) if child == inner else child for child in others)
    if (whom := verb.first("dobj")) and verb.lemma in ("tell", "give", "show", "send", "offer", "teach", "lend"):
        others = [replace(each, dep="dative") if each == whom else each for each in others]
    elif whom:
        raise UnanalysableError("a relative clause has no gap")
    return verb.with_children(
        [*others, Word("that", verb.place + 0.5, "that", "WDT", "dobj" if verb.is_verb else "pobj")]
    )


def is_unspecific(meaning: Meaning) -> bool:
    """After "wants" or "necessary for", such a noun does not say that there is one."""
    kinds = (Quantifier.SOME, Quantifier.BARE, Quantifier.NUMBER, Quantifier.VAGUE)
    return all(
        isinstance(each, Entity) and each.form is Form.NOUN and each.quantifier in kinds for each in members(meaning)
    )
