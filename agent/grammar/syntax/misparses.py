"""The mistakes that the parser makes most often. Each function gives a better parse, or None."""

from collections.abc import Callable
from functools import reduce
from itertools import takewhile

from ...english.inflection import dictionary_forms, inflected
from ...english.lexicon import word_class
from ...english.negation import VERBAL
from ...english.numerals import whole_number
from ...english.wordnet import senses
from .tokens import Parse, above, attached, below, promoted
from .tree import SUBJECTS


def mended(parse: Parse) -> Parse:
    for at in range(len(parse)):
        for mend in _MENDS:
            parse = mend(parse, at) or parse
    return parse


def _opening_adjective(parse: Parse, at: int) -> Parse | None:
    """In "Round, red things roll", the parser may take "round," for an adverb."""
    if at != (parse[0].lower in ("all", "some", "no")) or len(parse) < at + 5 or parse[at + 1].text != ",":
        return None
    noun, word = parse[at + 2].head, parse[at].lower
    is_adverb = word.endswith("ly") or any(word in word_class(c) for c in ("discourse", "hedging", "time_adverb"))
    if parse[at + 2].dep != "amod" or parse[noun].dep not in SUBJECTS or parse[noun].tag != "NNS" or is_adverb:
        return None
    parse = attached(parse, at, noun, "amod", "JJ")
    return attached(parse, 0, noun, "det") if at else parse


def _stranded_determiner(parse: Parse, at: int) -> Parse | None:
    """An opening "all", "some" or "no" belongs to the subject, with the words in between."""
    word, head = parse[at], parse[parse[at].head]
    if word.lower not in ("all", "some", "no", "every", "each"):
        return None
    if head.dep == "poss" and head.tag.startswith("NNP"):  # "all Paul's friends"
        return attached(parse, at, head.head, "det")
    if at or word.dep in ("det", "predet") or below(parse, at, "prep", "relcl", "acl"):
        return None
    run = list(takewhile(lambda n: parse[n].tag[:2] in ("NN", "JJ", "RB", "FW"), range(1, len(parse))))
    if not run or not parse[run[-1]].tag.startswith("NN") or {at, *run} & {*above(parse, run[-1])}:
        return None
    for each in (at, *run[:-1]):
        dep = "det" if each == at else "compound" if parse[each].tag.startswith("NN") else "amod"
        parse = attached(parse, each, run[-1], dep)
    return parse


def _participle_before_noun(parse: Parse, at: int) -> Parse | None:
    """“They are living things” has no verb “live”."""
    copulas = [n for n in below(parse, at, "aux") if parse[n].lemma == "be"]
    nouns = [n for n in below(parse, at, "dobj") if parse[n].lemma in ("thing", "being", "creature")]
    if parse[at].tag != "VBG" or not copulas or not nouns or below(parse, nouns[0]):
        return None
    parse = attached(promoted(parse, copulas[0], "amod"), nouns[0], copulas[0], "attr")
    return attached(parse, at, nouns[0], "amod")


def _adjective_as_preposition(parse: Parse, at: int) -> Parse | None:
    """In "is due to fog", the parser may take "due to" for one preposition."""
    word, to, noun = parse[at], below(parse, at, "pcomp"), below(parse, at, "pobj")
    if not (word.tag == "JJ" and word.dep == "prep" and to and noun and parse[word.head].lemma == "be"):
        return None
    return attached(attached(attached(parse, at, word.head, "acomp"), to[0], at, "prep"), noun[0], to[0], "pobj")


def _phrase_after_a_bare_copula(parse: Parse, at: int) -> Parse | None:
    """In "she confirmed it is not on Monday", the parser may give "on Monday" to "confirmed"."""
    if parse[at].lemma != "be" or parse[at].dep != "ccomp":
        return None
    own = below(parse, at)
    after = max([at, *own]) + 1
    is_bare = all(parse[n].dep in (*SUBJECTS, "neg", "mark", "aux") for n in own)
    is_taken = after < len(parse) and parse[after].dep == "prep" and parse[after].head == parse[at].head
    return attached(parse, after, at, "prep") if is_bare and is_taken else None


def _lost_complement(parse: Parse, at: int) -> Parse | None:
    """In "is either a poet or sings", the parser may lose "a poet" as what follows "is"."""
    if parse[at].lemma != "be" or parse[at].dep[:3] == "aux" or below(parse, at, "attr", "acomp", "prep", "expl"):
        return None
    first = next(iter(below(parse, at, "conj")), None)
    if (
        first
        and parse[first].tag[:2] in ("NN", "JJ")
        and all(t.lower not in ("and", "or", "but") for t in parse[at:first])
    ):
        parse = attached(parse, first, at, "attr" if parse[first].tag[0] == "N" else "acomp")
        finite = (n for n in below(parse, first, "conj") if parse[n].tag in ("VBZ", "VBP", "VBD"))
        return reduce(lambda better, each: attached(better, each, at, "conj"), finite, parse)
    nouns = (n for n in range(at + 1, len(parse)) if parse[n].tag.startswith("NN") and parse[n].dep != "compound")
    noun = next((n for n in nouns if at in above(parse, n)), None)
    if noun is None or not below(parse, noun, "cc") or below(parse, noun, "conj") or parse[noun].head == at:
        return None
    second = parse[noun].head
    is_finite = parse[second].tag in ("VBZ", "VBP", "VBD")
    return attached(attached(parse, noun, at, "attr"), second, at if is_finite else noun, "conj")


def _stray_negation(parse: Parse, at: int) -> Parse | None:
    """Puts "not" on the word that it denies."""
    word, head = parse[at], parse[parse[at].head]
    is_denial = word.lower in VERBAL or (word.lower, head.tag, head.dep) == ("no", "JJR", "acomp")
    if not is_denial or word.head == at:
        return None
    is_too_low = head.dep in ("aux", "auxpass") or (
        head.lower in ("all", "every") and head.dep in ("det", "predet", "nummod")
    )
    is_too_low |= word.lower == "never" and head.dep == "advmod"  # "never before"
    return attached(parse, at, head.head if is_too_low else word.head, "neg")


def _stray_auxiliary(parse: Parse, at: int) -> Parse | None:
    """“It's expired” has an auxiliary, “and Al does too” a clause, and “to land” a verb."""
    word, head = parse[at], parse[parse[at].head]
    if word.lower == "'s" and head.tag in ("VBN", "VBG") and word.dep in ("dep", "case"):
        return attached(parse, at, word.head, "aux")
    if word.lower == "'s" and word.dep == "case" and head.dep in SUBJECTS and parse[head.head].tag in ("VBN", "VBD"):
        verb = parse[head.head]
        is_next = head.head == at + 1 and verb.lower == inflected(verb.lemma, "VBN")
        return (
            attached(attached(parse, at, head.head, "aux"), head.head, verb.head, verb.dep, "VBN") if is_next else None
        )
    if word.dep == "aux" and head.lower in ("too", "either", "so") and head.dep != "ROOT":
        parse = promoted(parse, at, "advmod")
        return attached(parse, at, parse[at].head, "conj")
    if (
        word.dep == "aux"
        and word.lemma == "be"
        and head.tag in ("NN", "NNS")
        and below(parse, word.head, "amod", "det")
    ):
        own = below(parse, word.head, "amod", "det", "compound")
        parse = promoted(parse, at, "attr")
        return reduce(lambda better, each: attached(better, each, word.head, parse[each].dep), own, parse)
    is_infinitive = word.lower == "to" and word.dep == "aux" and head.tag == "NN"
    return attached(parse, word.head, head.head, head.dep, "VB") if is_infinitive and head.dep != "ROOT" else None


def _stray_bound(parse: Parse, at: int) -> Parse | None:
    """Puts "at least" on its number."""
    is_bound = at > 1 and parse[at - 1].lower in ("most", "least") and parse[at - 2].lower == "at"
    if not (is_bound and whole_number(parse[at].lower)) or at - 1 in above(parse, at) or at - 2 in above(parse, at):
        return None
    return attached(attached(parse, at - 2, at, "advmod"), at - 1, at, "advmod")


def _letter(parse: Parse, at: int) -> Parse | None:
    """A capital on its own is a name."""
    word = parse[at]
    is_one = len(word.text) == 1 and word.text.isupper() and word.text != "I"
    is_counted = word.tag.startswith("NN") and (below(parse, at) or word.tag == "NNS")
    if not is_one or is_counted or word.dep not in ("nsubj", "nsubjpass", "dobj", "pobj"):
        return None
    return attached(parse, at, word.head, word.dep, "NNP")


def _noun_as_name(parse: Parse, at: int) -> Parse | None:
    """Neither "vicar" nor "Ours" is one."""
    word = parse[at]
    is_noun = word.text.islower() and below(parse, at, "det") and senses(word.lower, "n")
    tag = "PRP" if word.lower in ("ours", "yours", "hers", "theirs") else "NN" if is_noun else ""
    return attached(parse, at, word.head, word.dep, tag) if word.tag == "NNP" and tag else None


def _name_as_plural(parse: Parse, at: int) -> Parse | None:
    """A name that ends in "s" may pass for a plural."""
    word = parse[at]
    if word.tag not in ("NNS", "NNPS") or not word.text.istitle() or below(parse, at, "det", "amod", "conj", "nummod"):
        return None
    verbs = (word.head, *below(parse, word.head, "aux", "auxpass"))
    is_singular = word.dep in SUBJECTS and any(parse[n].tag == "VBZ" or parse[n].lower == "was" for n in verbs)
    is_unknown = word.entity == "PERSON" and not senses(word.lemma, "n")
    return attached(parse, at, word.head, word.dep, "NNP") if is_singular or is_unknown else None


def _past_as_present(parse: Parse, at: int) -> Parse | None:
    """The tagger may take "ate" for a dictionary form."""
    word = parse[at]
    bases = dictionary_forms(word.lower, "VERB") if word.tag in ("VB", "VBP") else ()
    if not bases or word.lower in bases or word.lower != inflected(bases[0], "VBD"):
        return None
    return attached(parse, at, word.head, word.dep, "VBN" if below(parse, at, "aux", "auxpass") else "VBD")


def _like_as_a_verb(parse: Parse, at: int) -> Parse | None:
    """A sentence needs a verb, so “like” after its only noun phrase is one."""
    word, head, nouns = parse[at], parse[parse[at].head], below(parse, at, "pobj")
    if word.lower != "like" or head.dep != "ROOT" or not nouns or (head.tag != "NNS" and head.lower != "people"):
        return None
    subject = word.head
    parse = attached(parse, nouns[0], at, "dobj")
    changed = {at: word._replace(head=at, dep="ROOT", tag="VBP"), subject: head._replace(head=at, dep="nsubj")}
    return tuple(changed.get(n, token) for n, token in enumerate(parse))


def _stray_adverb(parse: Parse, at: int) -> Parse | None:
    """In "booked directly with us", the adverb is the verb's. "Neither" denies nothing before its "nor"."""
    word, head = parse[at], parse[parse[at].head]
    if word.lower == "neither" and word.dep == "neg" and any(each.lower == "nor" for each in parse[at:]):
        return attached(parse, at, word.head, "preconj")
    is_manner = word.dep == "advmod" and word.lower.endswith("ly") and word.lower not in word_class("hedging")
    is_below = head.dep == "prep" and parse[head.head].tag.startswith("VB") and parse[head.head].lemma != "be"
    return attached(parse, at, head.head, "advmod") if is_manner and is_below else None


_MENDS: tuple[Callable[[Parse, int], Parse | None], ...] = (
    _past_as_present,
    _opening_adjective,
    _stranded_determiner,
    _participle_before_noun,
    _adjective_as_preposition,
    _phrase_after_a_bare_copula,
    _lost_complement,
    _stray_negation,
    _stray_auxiliary,
    _stray_bound,
    _stray_adverb,
    _like_as_a_verb,
    _letter,
    _noun_as_name,
    _name_as_plural,
)
