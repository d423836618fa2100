"""What pronouns and definite descriptions refer to."""

from collections.abc import Sequence

from .nouns import (
    ARGUMENTS,
    Determiner,
    after_there,
    determiner,
    governor,
    is_name,
    is_plural,
    is_pronoun,
    modifiers,
    role,
)
from .tree import SUBJECTS, Word

SPEAKERS = {
    **dict.fromkeys(["i", "me", "my", "myself"], "I"),
    **dict.fromkeys(["we", "us", "our", "ourselves"], "we"),
    **dict.fromkeys(["you", "your", "yourself", "yourselves"], "you"),
}
_PLURAL = ("they", "them", "their", "themselves", "these")
_WINDOW = 40


class References:
    """Maps each referring word to the noun that first brought its referent up."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.antecedents: dict[Word, Word] = {}
        self._genders: dict[object, str] = {}
        self._mentions = [word for word in words if _is_mention(word)]
        self._conditionals = {word.sentence for word in words if word.lower == "if"}
        self._order = {word: at for at, word in enumerate(self._mentions)}
        for at, word in enumerate(self._mentions):
            earlier = self._mentions[:at]
            found = self._pronoun(word, earlier) if is_pronoun(word) else self._description(word, earlier)
            if found and self.origin(found) is not word:
                self.antecedents[word] = self.origin(found)

    def origin(self, word: Word) -> Word:
        while word in self.antecedents:
            word = self.antecedents[word]
        return word

    def _identity(self, word: Word) -> object:
        origin = self.origin(word)
        return origin.lemma if is_name(origin) else origin

    def _description(self, noun: Word, earlier: list[Word]) -> Word | None:
        """“The dog” is the latest dog that fits, one in its own sentence or a definite one first."""
        if noun.saying("a", "an") and role(noun) in SUBJECTS:  # "If a whale swims, then a whale is wet."
            twins = (o for o in earlier if o.sentence == noun.sentence and o.saying("a", "an") and role(o) in SUBJECTS)
            return (
                next((o for o in twins if (o.lemma, modifiers(o)) == (noun.lemma, modifiers(noun))), None)
                if noun.sentence in self._conditionals
                else None
            )
        if determiner(noun) is not Determiner.THE or is_name(noun) or noun.first("poss") or role(noun) == "attr":
            return None
        opposite = {"this": "that", "that": "this"}.get((noun.first("det") or noun).lower, "")

        def fits(other: Word) -> bool:
            kind = determiner(other)
            particular = kind in (Determiner.THE, Determiner.SOME, Determiner.NUMBER, Determiner.VAGUE)
            if kind is Determiner.SOME and other.saying("some") and is_plural(other):
                particular = noun.saying("these", "those") is not None
            alike = (
                other.lemma == noun.lemma
                and is_plural(other) == is_plural(noun)
                and modifiers(noun) <= modifiers(other)
            )
            nested = noun in other.subtree()
            return (
                alike and not nested and (particular or other.sentence == noun.sentence) and not other.saying(opposite)
            )

        def rank(other: Word) -> tuple[bool, bool, bool]:
            is_definite = determiner(self.origin(other)) is Determiner.THE
            return other.sentence == noun.sentence, is_definite, modifiers(noun) == modifiers(other)

        candidates = [other for other in reversed(earlier) if role(other) != "attr" or after_there(other)]
        return max(filter(fits, candidates), key=rank, default=None)

    def _pronoun(self, pronoun: Word, earlier: list[Word]) -> Word | None:
        verb = pronoun.head
        if pronoun.lower in SPEAKERS or is_weather_it(pronoun):
            return None
        if pronoun.lower in ("this", "that"):  # It points outside the text, and always to the same thing.
            return next((other for other in earlier if other.lower == pronoun.lower), None)
        if not pronoun.text and verb and verb.head:
            return _subject(verb.head)
        own_subject = _subject(pronoun)
        is_reflexive = pronoun.lower.endswith(("self", "selves")) or (
            pronoun.dep == "poss" and verb and verb.saying("own")
        )
        if is_reflexive and own_subject:
            return own_subject
        later = [
            w for w in self._mentions[self._order[pronoun] + 1 :][:_WINDOW] if not is_pronoun(w) and role(w) in SUBJECTS
        ]
        for candidates in (earlier[-_WINDOW:], later[:1]):
            if fitting := [other for other in candidates if self._agrees(pronoun, other, own_subject)]:
                best = max(fitting, key=lambda other: self._salience(pronoun, other, own_subject))
                self._genders.setdefault(self._identity(best), _gender(pronoun))
                return best
        return None

    def _agrees(self, pronoun: Word, other: Word, own_subject: Word | None) -> bool:
        origin = self.origin(other)
        if (
            origin.lower in SPEAKERS
            or is_weather_it(origin)
            or (
                role(other) == "attr"
                and not after_there(other)
                and not (other.is_a("person") and other in pronoun.ancestors())
            )
        ):
            return False
        if pronoun.dep == "poss" and other in pronoun.ancestors() and other is pronoun.head:
            return False
        if pronoun.dep == "nsubj" and pronoun.head and pronoun.head.dep == "relcl" and pronoun.head.head is other:
            return False  # "the referee she met"
        if (
            determiner(origin) in (Determiner.EVERY, Determiner.NO)
            and other.sentence != pronoun.sentence
            and not is_plural(origin)
        ):
            return False
        # Neither "Ivo helps him" nor "Ivo is his friend" speaks of Ivo twice.
        is_object = pronoun.dep in ("dobj", "dative", "pobj")
        is_related = pronoun.dep == "poss" and pronoun.head and role(pronoun.head) == "attr"
        if (is_object or is_related) and own_subject and self._identity(own_subject) == self._identity(other):
            return False
        if pronoun.lower in _PLURAL:
            is_someone = determiner(origin) not in (Determiner.THE, Determiner.BARE) or origin.entity == "PERSON"
            singular_they = is_someone and other.sentence == pronoun.sentence
            return is_plural(origin) or bool(origin.saying("and")) or origin.is_a("person") or singular_they
        if is_plural(origin) and (determiner(origin) is not Determiner.SOME or _gender(pronoun) != "it"):
            return False
        known = self._genders.get(self._identity(origin)) or _gender(origin)
        if _gender(pronoun) == "it":
            return known in ("", "it", "they", "name")
        return known in ("", "name", "person", "they", _gender(pronoun))

    def _salience(self, pronoun: Word, other: Word, own_subject: Word | None) -> float:
        origin = self.origin(other)
        same_sentence = other.sentence == pronoun.sentence
        score = -0.1 * abs(self._order[pronoun] - self._order[other]) - 0.4 * (pronoun.sentence - other.sentence)
        score += 1.5 * (role(other) in SUBJECTS) + 0.5 * is_pronoun(other) - 0.5 * (role(other) in ("pobj", "poss"))
        score += 1.0 * (role(other) in SUBJECTS and any(w.dep == "ROOT" for w in list(other.ancestors())[:1]))
        if determiner(origin) not in (Determiner.THE, Determiner.BARE) or (is_plural(origin) and not origin.children):
            score += (4 if role(other) in SUBJECTS else 1) if same_sentence else 0
        is_general = determiner(origin) in (Determiner.EVERY, Determiner.NO, Determiner.ANY)
        is_stuff = determiner(origin) is Determiner.BARE and origin.tag == "NN" and _gender(pronoun) == "it"
        is_general |= determiner(origin) is Determiner.SOME and origin.sentence in self._conditionals
        score -= 3 * (pronoun.lower in _PLURAL and origin.entity == "PERSON" and not origin.saying("and"))
        if (is_general or is_stuff) and not same_sentence:
            score -= 3
        if _gender(pronoun) in ("male", "female"):
            score += 2.0 * bool(self._genders.get(self._identity(origin)) or _gender(origin) or is_name(origin))
        elif _gender(pronoun) == "it":
            score -= 2.5 * (_gender(origin) == "name") + 1.5 * (
                determiner(origin) is Determiner.BARE and not is_name(origin) and role(other) not in SUBJECTS
            )
        if pronoun.dep == "poss" and other is own_subject:
            score += 1.5
        # An argument says the same things of the same individuals.
        place = _place(pronoun)
        echoes = [w for w in self._mentions if w is not pronoun and _place(w) == place and self._is_the_same(w, other)]
        score += 4 * (same_sentence and origin.lower in ("something", "someone") and role(origin) in SUBJECTS)
        score += 1.5 * bool(echoes and pronoun.dep == "poss" and is_name(origin))
        return score + 2.5 * bool(echoes) + 3 * any(w.sentence == pronoun.sentence for w in echoes)

    def _is_the_same(self, word: Word, other: Word) -> bool:
        """A description further on has not been resolved yet, so its words decide."""
        is_repeated = all(each.is_noun and determiner(each) is Determiner.THE for each in (word, other))
        is_repeated &= (word.lemma, modifiers(word)) == (other.lemma, modifiers(other))
        return is_repeated or self._identity(word) == self._identity(other)


def _is_mention(word: Word) -> bool:
    if is_pronoun(word):
        return True
    return (word.is_noun or word.lower == "those") and role(word) in (*ARGUMENTS, "attr", "ROOT")


def is_weather_it(word: Word) -> bool:
    verb = word.head
    if word.lower != "it" or word.dep != "nsubj" or verb is None:
        return False
    return (verb.first("acomp") or verb).is_a("weather") or bool(verb.lemma == "be" and verb.first("ccomp"))


def _subject(word: Word) -> Word | None:
    """The subject of the clause that `word` is in, if that is another word."""
    for verb in (word, *word.ancestors()):
        if verb.dep in ("relcl", "acl") and not any(s.tag not in ("WDT", "WP") for s in verb.all(*SUBJECTS)):
            return verb.head
        if subject := verb.first(*SUBJECTS):
            return None if subject is word else subject
    return None


def _gender(word: Word) -> str:
    title = word.lower.split(" ")[0]
    probe = Word(title, word.lemma, "", "")
    if probe.is_a("male") or probe.is_a("female"):
        return "male" if probe.is_a("male") else "female"
    if word.lower in _PLURAL:
        return "they"
    if (
        word.lower in ("it", "its", "itself")
        or word.is_a("thing")
        or word.entity in ("GPE", "ORG", "DATE", "LOC", "FAC")
    ):
        return "it"
    return "person" if word.is_a("person") else "name" if word.entity == "PERSON" else ""


def _place(word: Word) -> tuple[str, str]:
    """The role that a noun plays, and in what."""
    head = governor(word) or word
    predicate = (head.lemma == "be" and (head.first("acomp", "attr", "prep", "advmod"))) or head
    return "dobj" if role(word) == "nsubjpass" else role(word), predicate.lemma
