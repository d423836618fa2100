"""What a noun phrase, an adjective or a preposition says of one thing."""

from dataclasses import replace

from ..english.words import lemma, word_class
from ..logic.formula import TRUTH_PREDICATE, Atom, Equal, ForAll, Formula, Implies, Term, Truth, Var, conjoin, negate
from ..logic.walk import substitute
from .context import Context
from .coordination import conjuncts_of, coordinate, is_joining
from .frames import Predication, has, is_unspecific, verbatim
from .lexicon import number
from .noun_phrases import individual
from .nouns import (
    ARGUMENTS,
    Determiner,
    determiner,
    determiners,
    governor,
    is_dummy,
    is_name,
    is_plural,
    is_pronoun,
    modifiers,
    numeral,
    role,
)
from .rules import Rules
from .tree import SUBJECTS, UnanalysableError, Word, text_of
from .vocabulary import OBJECT, SUBJECT, Frame, Role

COMPLEMENTS: Rules[[Context, Word, Term]] = Rules("complement")
rule = COMPLEMENTS.rule


def complement(context: Context, word: Word, term: Term) -> Formula:
    """What follows "is", or modifies a noun, with its conjuncts."""
    if word.is_verb:  # It takes care of its own conjuncts.
        return single_complement(context, word, term)
    around = [word.head] if word.head and word.head.is_verb else []
    return coordinate(conjuncts_of(word), lambda member: single_complement(context, member, term), around)


def single_complement(context: Context, word: Word, term: Term) -> Formula:
    context.step()
    formula = COMPLEMENTS(context, word, term)
    negations = [each for each in word.all("neg") if not word.is_verb and each.lemma in ("not", "never")]
    return negate(formula) if len(negations) % 2 else formula


def description(context: Context, noun: Word, term: Term) -> Formula:
    """The noun with its modifiers, but not its determiner."""
    articles = determiners(noun)
    head = Predication(context, is_verb=False, subject=term)
    is_relational = any(use.first("poss") or use.saying("of") for use in context.uses(noun.lemma))
    relating = ("of", "with") if is_relational and noun.dep == "attr" and noun.is_a("mutual") else ("of",)
    before: list[Formula] = []
    after: list[Formula] = []
    for child in noun.children:
        if (
            child in articles
            or is_joining(child)
            or child.dep in ("case", "neg", "denied")
            or (child.lower in ("only", "own", "either") and not child.is_verb)
        ):
            continue
        if child.dep == "poss" or (child.lower in relating and child.first("pobj")):
            head.add_role("of", child if child.dep == "poss" else child.all("pobj")[0], essential=False)
        elif child.dep == "compound" and is_name(child) and is_relational:
            head.add_role("of", child)  # "a Rome resident", beside "a resident of Rome"
        elif child is numeral(noun) or child.dep == "portion":
            before += _quantity(context, child, noun, term)
        elif noun.lemma in ("thing", "person", "people") and child.dep in ("compound", "nmod") and child.tag == "NN":
            before.append(quality(context, child, term, []))  # The parser takes "kind" in "kind things" for a noun.
        elif child.dep == "amod" and _is_separable(context, child, noun):
            before.append(complement(context, child, term))
        elif child.dep in ("relcl", "acl", "prep", "appos") and not _is_verbatim(child):
            with context.binding({noun: term}):
                after.append(complement(context, child, term))
        elif not child.is_a("discourse"):
            head.add_modifier(
                child,
                before=child.place < noun.place,
                essential=child.dep not in ("compound", "amod", "nmod", "nummod"),
            )
    if determiner(noun) is Determiner.VAGUE:
        before += _quantity(context, next((word for word in articles if word.lower != "a"), noun), noun, term)
    contentless = (is_dummy(noun) and not noun.is_a("person")) or (
        noun.is_a("person") and context.people_are_the_domain
    )
    if not contentless or head.is_modified:
        text = "person" if noun.is_a("person") else noun.text if noun.tag == "NNP" else noun.lemma
        head.name_noun("person" if noun.is_a("person") else noun.lemma, text)
        before.append(head.formula())
    return conjoin([*before, *after])


def _is_verbatim(word: Word) -> bool:
    """A clause that says what the noun is about ("the fact that", "a plan to") is part of the noun."""
    if word.dep == "appos":
        return word.tag == "CD" or len(word.text) == 1
    is_content_clause = word.dep == "acl" and bool(word.first(*SUBJECTS))
    return is_content_clause or (word.is_verb and bool(word.saying("to") and word.saying("to") in word.all("aux")))


def _is_separable(context: Context, adjective: Word, noun: Word) -> bool:
    """Is a small cat small? Such a word may not be carried over from one noun to another."""
    if (
        adjective.is_a("hedging")
        or adjective.tag in ("JJS", "JJR")
        or adjective.lower in ("same", "other", "first", "last", "next")
    ):
        return False
    if adjective.lower not in word_class("relative") or is_dummy(noun):
        return True
    stated = [
        use.head
        for use in context.uses(adjective.lemma)
        if use.dep == "amod" and use.head and not context.in_conclusion(use)
    ]
    if context.states_rules and len({each.lemma for each in stated if not is_dummy(each)}) > 1:
        return False
    if not context.in_conclusion(adjective):
        return True
    others = {each.lemma for each in stated}
    is_known = any(not context.in_conclusion(use) for use in context.uses(noun.lemma))
    return not others or noun.lemma in others or not (context.states_rules or is_known)


def _quantity(context: Context, word: Word, noun: Word, term: Term) -> list[Formula]:
    """“Three dogs bark” is: some dog barks that is one of three."""
    count = number(word.lower)
    if count == 1 or (count and context.counts_exactly and count <= 4 and not noun.saying("the")):
        return []
    text = text_of(word.subtree()).lower() if word.dep != "portion" else f"a {word.lemma}"
    core: tuple[str, ...] = ("quantity", str(count) if count and not word.children else text)
    if word.lower == "most":  # Most of what matters, unlike with "many".
        core, text = (*core, noun.lemma, *sorted(modifiers(noun))), f"most {noun.lower}"
    extras = (
        frozenset(f"at least {n}" for n in range(2, min(count or 0, 12) + 1))
        if count and not word.children
        else frozenset()
    )
    frame = Frame(False, ("quantity",) if extras and count and count <= 12 else core, frozenset([SUBJECT]), extras)
    return [context.vocabulary.atom(frame, [Role(SUBJECT), f"is one of {text}"], {SUBJECT: term})]


@rule("A man who sings is happy.")
def relative_clause(context: Context, word: Word, term: Term) -> Formula | None:
    if word.dep != "relcl" or word.head is None:
        return None
    if word.saying("where", "when", "why"):
        return verbatim(context, word, term)
    if not any(each.tag in ("WDT", "WP", "WP$") for each in word.subtree()):
        _mark_gap(word)
    if not word.first(*SUBJECTS):
        return context.verb_phrase(word, term)
    with context.binding({word.head: term}):
        return context.embedded(word)


def _mark_gap(verb: Word) -> None:
    """“The book I read” is “the book that I read”."""
    if relative := next((each for each in verb.children if each.lower == "that" and each.place < verb.place), None):
        relative.tag = "WDT"
        if relative.dep != "mark":
            return
        relative.detach()
    if verb.first(*SUBJECTS):
        while inner := verb.first("xcomp"):
            verb = inner
        stranded = next(
            (prep for prep in verb.all("prep", "dative") if not prep.children and prep.tag in ("IN", "TO")), None
        )
        if not stranded and verb.first("dobj"):
            raise UnanalysableError("a relative clause has no gap")
        (stranded or verb).adopt(
            Word("that", "that", "WDT", "", place=verb.place + 0.5), "pobj" if stranded else "dobj"
        )


@rule("A man wearing a hat sings.")
def participle(context: Context, word: Word, term: Term) -> Formula | None:
    if not word.is_verb or word.dep == "relcl":
        return None
    if word.first(*SUBJECTS):
        return context.embedded(word)
    return context.verb_phrase(word, term) if word.dep != "conj" else context.single_verb(word, term)


@rule("Pia has a tag. Every otter without a tag is wild.")
def possession(context: Context, word: Word, term: Term) -> Formula | None:
    """“With a tag” is “has a tag”, where the argument says it both ways."""
    thing = word.first("pobj")
    if word.lower not in ("with", "without") or thing is None or thing.first("conj"):
        return None
    if not any(
        role(use) == "dobj" and (verb := governor(use)) and verb.lemma == "have" for use in context.uses(thing.lemma)
    ):
        return None
    formula = has(context, term, thing)
    return formula if word.lower == "with" else negate(formula)


@rule("Every otter except Pia is wild.")
def exception(context: Context, word: Word, term: Term) -> Formula | None:
    """A conclusion also claims something of the exceptions, which this would lose."""
    excepted = word.first("pobj")
    if word.lower != "except" or excepted is None or context.in_conclusion(word):
        return None
    return conjoin(
        negate(description(context, each, term) if is_plural(each) else Equal(term, individual(context, each)))
        for each in conjuncts_of(excepted)
    )


@rule("Pia is in the garden.")
def preposition(context: Context, word: Word, term: Term) -> Formula | None:
    if word.tag not in ("IN", "TO") or not word.first("pobj", "prep", "pcomp"):
        return None
    phrase = Predication(context, is_verb=False, subject=term)
    phrase.name_quality("be", "")
    phrase.add_preposition(replace(word, children=[child for child in word.children if child.dep != "neg"]))
    return phrase.formula()


@rule("All that Ann says is true.")
def truth(context: Context, word: Word, term: Term) -> Formula | None:
    if (
        word.lower not in ("true", "false")
        or word.dep == "amod"
        or any(c.dep in ("prep", "ccomp") for c in word.children)
    ):
        return None
    atom = Atom(TRUTH_PREDICATE, (term,))
    return atom if word.lower == "true" else negate(atom)


@rule("Pia is the only otter.")
def the_only(context: Context, word: Word, term: Term) -> Formula | None:
    if not (word.is_noun and word.saying("only") and word.saying("the")):
        return None
    other = context.variable(word)
    fits = description(context, word, other)
    return conjoin([substitute(fits, {other.name: term}), ForAll(other, Implies(fits, Equal(other, term)))])


@rule("The baker is Mr. Volk. Mr. Volk sings.")
def identity(context: Context, word: Word, term: Term) -> Formula | None:
    if not (is_name(word) or is_pronoun(word) or (word.is_noun and determiner(word) is Determiner.THE)):
        return None
    if word.first("case"):
        raise UnanalysableError("a possessive lacks its noun")
    uses = [use for use in context.uses(word.lemma) if role(use) in ARGUMENTS and modifiers(use) <= modifiers(word)]
    names_an_individual = any(is_name(use) or (determiner(use) is Determiner.THE and use.tag == "NN") for use in uses)
    is_a_person = (
        word.entity == "PERSON" and word.text[0].isupper() and len(word.text) > 1 and not isinstance(term, Var)
    )
    if not (
        names_an_individual
        or is_a_person
        or is_pronoun(word)
        or (word.dep == "appos" and is_name(word) and (isinstance(term, Var) or not word.saying("a", "an", "the")))
    ):
        return None
    other = individual(context, word)
    return Equal(term, other) if other != term or word.dep != "appos" else Truth(True)


@rule("Pia is an old otter.")
def noun(context: Context, word: Word, term: Term) -> Formula | None:
    if not (word.is_noun or word.tag in ("CD", "FW", "SYM", "LS") or word.first("det") or len(word.text) == 1):
        return None
    if determiner(word) in (Determiner.EVERY, Determiner.FEW):
        return None
    formula = description(context, word, term)
    return negate(formula) if determiner(word) is Determiner.NO else formula


@rule("Pia is afraid of eels or of gulls.")
def coordinated_complements(context: Context, word: Word, term: Term) -> Formula | None:
    first = next((prep for prep in word.all("prep") if prep.first("conj")), None)
    if first is None or any(member.tag not in ("IN", "TO") for member in conjuncts_of(first)):
        return None
    others = [child for child in word.children if child is not first]

    def with_only(member: Word) -> Formula:
        return quality(context, replace(word, children=[*others, replace(member, dep="prep")]), term, [])

    return coordinate(conjuncts_of(first), with_only, around=[word, *list(word.ancestors())[:1]])


@rule("Pia is taller than Ugo.")
def adjective(context: Context, word: Word, term: Term) -> Formula | None:
    return quality(context, word, term, [])


def quality(context: Context, word: Word, term: Term | None, further: list[Word]) -> Formula:
    """An adjective with its own modifiers, and `further` ones from its verb."""
    verb = _participle_lemma(word)
    phrase = Predication(
        context,
        is_verb=bool(verb),
        subject=term,
        subject_role=OBJECT if verb and not word.lower.endswith("ing") else SUBJECT,
    )
    phrase.name_quality(
        verb or word.lemma,
        word.lower if word.tag != "NNP" and not word.text[1:].istitle() and word.entity != "NORP" else word.text,
    )
    is_prospective = word.is_a("intensional") or word.lower in word_class("prospective")
    for child in [*word.children, *further]:
        if (
            is_joining(child)
            or child.dep == "neg"
            or (child.is_a("discourse") and (child.lower != "too" or child.place > word.place))
        ):
            continue
        if (sought := child.first("pobj")) and is_prospective and is_unspecific(context, sought):
            phrase.add_modifier(child, essential=True)
        elif child.dep in ("prep", "agent"):
            # "Good at chess" is not good, but "late on Monday" is late.
            phrase.add_preposition(
                child, essential=not verb and (child not in further or child.lower in ("for", "to", "of", "at", "with"))
            )
        else:
            phrase.add_modifier(
                child,
                before=child.place < word.place,
                essential=child.dep not in ("advmod", "npadvmod")
                or child.lower in ("more", "most", "as")
                or bool(child.first("nummod")),
            )
    return phrase.formula()


def _participle_lemma(word: Word) -> str | None:
    """The verb behind an adjective such as "closed" or "binding"."""
    base = lemma(word.lower)
    return base if base != word.lower and word.lower.endswith(("ed", "en", "ing")) and "-" not in word.text else None
