"""What a clause leaves to be understood. An argument says the same things of the same individuals, so a pronoun or
a gap is filled from the earlier clause that is most like it."""

from collections.abc import Sequence
from dataclasses import replace

from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from .trees import (
    OWNERS,
    PEOPLE,
    SLOT,
    as_one_word,
    determiner,
    is_idle,
    is_person,
    is_plural,
    noun_phrases,
    stems_in,
    swapped,
)
from .verbs import finite, leading

_COMPLEMENTS = ("dobj", "attr", "acomp", "prep", "xcomp", "ccomp", "oprd", "advmod", "npadvmod", "prt")
_WINDOW = 16  # clauses


def resolved(verb: Word, earlier: Sequence[Word], facts: Sequence[Word]) -> Word:
    """`facts` are those of the earlier clauses that are in no rule."""
    earlier = earlier[-_WINDOW:]
    ruled = {word.lemma for clause in earlier if clause not in facts for word in clause.subtree()}
    fresh = [each for clause in facts[-1:] for each in noun_phrases(clause) if each.lemma not in ruled]
    for phrase in noun_phrases(verb):
        if phrase.dep in SUBJECTS and (meant := _meant(phrase, verb, earlier, fresh)):
            verb = swapped(verb, phrase, meant)
    verb = _completed(verb, earlier)
    for phrase in noun_phrases(verb):
        if phrase.dep not in SUBJECTS and (meant := _meant(phrase, verb, earlier, fresh)):
            verb = swapped(verb, phrase, meant)
    return verb


def is_a_gap(verb: Word) -> bool:
    rest = [each for each in verb.all(*_COMPLEMENTS) if each.lower not in ("so", "too")]
    rest = [each for each in rest if not (verb.lemma == "do" and each.lower == "it")]
    is_whole = rest or verb.first("expl", "auxpass", "advcl")  # Filling "it did when it rained" would lose the time.
    return (verb.lemma in ("do", "be", "have") or verb.tag == "MD") and not is_whole


def _completed(verb: Word, earlier: Sequence[Word]) -> Word:
    """ "Yours has" after "your manager has signed off"."""
    subject = verb.first(*SUBJECTS)
    if not (subject and is_a_gap(verb)):
        return verb
    models = [each for each in reversed(earlier) if _has_the_auxiliary(each, verb) and each.first(*SUBJECTS)]
    model = max(models, key=lambda each: _subject(each) in (_subject(verb), SLOT), default=None)
    theirs = model and model.first(*SUBJECTS)
    if not (model and theirs):
        return verb
    own = theirs if subject.lower in ("it", "they") and theirs.text != SLOT else as_one_word(subject, theirs)
    filled = swapped(model, theirs, own)
    if any(SLOT in each.text for each in filled.subtree()) and subject.text != SLOT:
        return verb
    return finite(filled, "VBD") if verb.tag == "VBD" else filled


def _has_the_auxiliary(model: Word, gap: Word) -> bool:
    first = leading(model)
    if gap.lemma == "be":
        return any(each.lemma == "be" for each in (model, *model.all("aux", "auxpass")))
    if gap.tag == "MD" and gap.lemma != "will":
        return first.lemma == gap.lemma
    return first.lemma == gap.lemma or (first.lemma != "be" and (first.tag != "MD" or first.lemma == "will"))


def _subject(verb: Word) -> str:
    subject = verb.first(*SUBJECTS)
    return text_of(subject.subtree()).lower() if subject else ""


def _meant(phrase: Word, verb: Word, earlier: Sequence[Word], fresh: Sequence[Word]) -> Word | None:
    """`fresh` are the things that the last fact brought up. One of those is likelier meant than a rule's."""
    word = phrase.lower
    if word in ("he", "him", "she", "her"):
        return _person(phrase, verb, earlier)
    if phrase.is_noun and word != "one" and len(phrase.children) == 1 and determiner(phrase) in ("that", "this"):
        return _in_full(phrase, earlier)
    is_open = word in ("it", "they", "them", "that", "this", "one", "ones", "any", *OWNERS)
    if not is_open or (word == "it" and phrase.dep in SUBJECTS and is_idle(verb)):
        return None
    parallel = _parallel(phrase, verb, earlier)
    if word in OWNERS and any(each.lower == "of" and phrase in each.children for each in verb.subtree()):
        return None  # "A friend of hers" leaves no noun out.
    if word in OWNERS or (word in ("one", "ones") and phrase.children):
        return _of_that_kind(phrase, parallel, earlier)
    if word == "any" and any(each.lower not in ("of", "any", "it", "them") for each in phrase.subtree()):
        return None  # "Any of his" is narrower than what it takes up.
    if word in ("one", "any", "ones"):
        return as_one_word(parallel, phrase) if parallel and parallel.text != SLOT else None
    if parallel and parallel.lower == word:
        return None
    rivals = [each for each in fresh if _agrees(phrase, each) and not _is_its_subject(each, phrase, verb)]
    rivals = [each for each in rivals if each.dep != "pobj" and word not in ("that", "this")]
    if parallel and parallel.text != SLOT and _agrees(phrase, parallel) and not (rivals and phrase.dep in SUBJECTS):
        return _definite(parallel, phrase)
    if parallel and parallel.text == SLOT:  # Of the things at hand, one of the kind that the rule is about.
        mentions = (each for clause in reversed(earlier) for each in noun_phrases(clause) if SLOT not in each.text)
        rivals = [each for each in mentions if each.lemma == parallel.lemma and _agrees(phrase, each)] or rivals
    if (
        not (rivals or parallel) and word in ("it", "they") and phrase.dep in SUBJECTS
    ):  # the only thing that was a subject
        subjects = (each for clause in earlier for each in clause.all("nsubj", "nsubjpass") if SLOT not in each.text)
        things = {
            text_of(each.subtree()).lower(): each
            for each in subjects
            if _agrees(phrase, each) and each.first("det", "poss")
        }
        rivals = list(things.values()) if len(things) == 1 else []
    return _definite(rivals[0], phrase) if rivals and (parallel or phrase.dep in SUBJECTS) else None


def _in_full(phrase: Word, earlier: Sequence[Word]) -> Word | None:
    """ "That team", where the only one so far is "the support team"."""
    alike = [each for clause in earlier for each in noun_phrases(clause) if each.lower == phrase.lower]
    named = {text_of(each.subtree()).lower(): each for each in alike}
    if len(named) != 1:
        return None
    (noun,) = named.values()
    return as_one_word(noun, phrase) if determiner(noun) == "the" and SLOT not in text_of(noun.subtree()) else None


def _is_its_subject(mention: Word, phrase: Word, verb: Word) -> bool:
    return phrase.dep not in SUBJECTS and text_of(mention.subtree()).lower() == _subject(verb)


def _agrees(pronoun: Word, noun: Word) -> bool:
    if noun.lower in PEOPLE or noun.quantity or noun.entity in ("DATE", "TIME") or not noun.is_noun:
        return False
    return is_plural(noun) if pronoun.lower in ("they", "them") else not (is_plural(noun) or is_person(noun))


def _definite(noun: Word, at: Word) -> Word:
    article = noun.saying("a", "an", "any")
    return as_one_word(swapped(noun, article, replace(article, text="the")) if article else noun, at)


def _parallel(phrase: Word, verb: Word, earlier: Sequence[Word]) -> Word | None:
    """What has this role in the earlier clause that shares most of its words."""
    own = stems_in(verb.without(phrase))

    def role(word: Word, clause: Word) -> str:
        is_passive = word.dep == "nsubjpass"
        holder = next((each for each in clause.subtree() if word in each.children), clause)
        return "dobj" if is_passive else holder.lower if word.dep == "pobj" else word.dep

    found = [
        (
            len(own & stems_in(clause.without(other)))
            * (1 + _agrees(phrase, other))
            * (1.5 if role(other, clause) == role(phrase, verb) else 1),
            other,
        )
        for clause in reversed(earlier)
        for other in noun_phrases(clause)
        if role(other, clause) == role(phrase, verb) or (other.dep in SUBJECTS and phrase.dep in SUBJECTS)
    ]
    shared, best = max(found, key=lambda each: each[0], default=(0, None))
    return best if shared else None


def _of_that_kind(phrase: Word, parallel: Word | None, earlier: Sequence[Word]) -> Word | None:
    """ "Yours" and "the old one" get the noun that they leave out."""
    owner = OWNERS.get(phrase.lower)
    mentions = [each for clause in reversed(earlier) for each in noun_phrases(clause) if each.is_noun]
    marks = {owner} if owner else {each.lower for each in phrase.all("amod", "compound")}
    alike = [each for each in mentions if marks.intersection(text_of(each.subtree()).lower().split())]
    general = [each for each in mentions if each.text == SLOT and not each.entity]
    owned = [each for each in mentions if owner and text_of(each.subtree()).startswith(f"{SLOT}'s")]
    model = next(iter([parallel] if parallel and parallel.is_noun else alike or owned or general), None)
    if model is None or (model.text == SLOT and model.entity):
        return None
    kind = (
        model.lemma
        if model.text == SLOT or not model.children or phrase.first("compound")
        else text_of([*model.all("compound"), model])
    )
    if owner:
        return replace(as_one_word(model, phrase, f"{owner} {kind}"), entity="")
    return replace(phrase, text=kind, lemma=model.lemma, tag="NNS" if phrase.lower == "ones" else "NN")


def _person(pronoun: Word, verb: Word, earlier: Sequence[Word]) -> Word | None:
    """The last person who was a subject, or else the last one named."""
    mentions = [each for clause in reversed(earlier) for each in noun_phrases(clause)]
    people = [
        each
        for each in mentions
        if SLOT not in each.text
        and each.lower not in PEOPLE
        and each.tag != "DT"
        and each.lower not in ("someone", "somebody")
        and not is_plural(each)
        and each.lower not in (own.lower for own in noun_phrases(verb))
        and determiner(each) not in ("every", "no", "any", "each")
        and (is_person(each) or (each.tag == "NNP" and each.dep in SUBJECTS))
        and _may_be(pronoun, each)
    ]
    people.sort(key=lambda each: each.dep not in SUBJECTS)
    if not people:
        return None
    return _definite(replace(people[0], entity="PERSON") if people[0].tag == "NNP" else people[0], pronoun)


def _may_be(pronoun: Word, noun: Word) -> bool:
    return not noun.is_a("female" if pronoun.is_a("male") else "male")
