"""Whole clauses, and the connectives between them."""

from ..logic.formula import Formula, Iff, Not, Truth, conjoin, disjoin, negate
from .context import Context
from .coordination import conjuncts_of
from .frames import key_of
from .noun_phrases import exclusive, for_all
from .nouns import Determiner, determiner, is_plural
from .references import is_weather_it
from .rules import Rules
from .skeleton import Clause, Junction, Statement, Subordination, clauses, words_of
from .tree import SUBJECTS, UnanalysableError, Word, text_of
from .verb_phrases import with_shared
from .vocabulary import Frame, Role

STATEMENTS: Rules[[Context, Statement]] = Rules("sentence")
CLAUSES: Rules[[Context, Word]] = Rules("clause")


def opaque(context: Context, words: list[Word], why: str) -> Formula:
    """One proposition for words that have no analysis. The logic around it still works."""
    text = text_of(words)
    context.doubts.append(f"“{text}” stands as one unanalysed statement, because {why}")
    origins = dict.fromkeys(context.references.origin(word) for word in words)
    terms = [context.bound[origin] for origin in origins if origin in context.bound]
    variables = {f"thing {number}": term for number, term in enumerate(terms)}
    frame = Frame(True, ("opaque", key_of(context, words)), frozenset(variables))
    about = [part for role in variables for part in ("as to", Role(role))]
    return context.vocabulary.atom(
        frame, [text[:1].lower() + text[1:] if words[0].tag != "NNP" else text, *about], variables
    )


@STATEMENTS.rule("Pia swims.")
def clause(context: Context, statement: Statement) -> Formula | None:
    if not isinstance(statement, Clause):
        return None
    words = statement.verb.subtree()
    try:
        return CLAUSES(context, statement.verb)
    except UnanalysableError as error:
        return opaque(context, words, str(error))


@STATEMENTS.rule("A dog barks and it bites, or the cat hisses.")
def junction(context: Context, statement: Statement) -> Formula | None:
    if not isinstance(statement, Junction):
        return None

    def joined() -> Formula:
        parts = [context.statement(part) for part in statement.parts]
        if statement.kind == "or":
            return disjoin(parts)
        return conjoin(
            [*parts, *([_relation(context, "after", parts[-1], parts[-2])] if statement.kind == "and then" else [])]
        )

    return with_shared(context, [words_of(part) for part in statement.parts], joined)


@STATEMENTS.rule("Pia left because it rained.")
def circumstance(context: Context, statement: Statement) -> Formula | None:
    if not isinstance(statement, Subordination) or _is_conditional(statement):
        return None
    connective = statement.connective
    if connective.startswith("not ") or connective == "until":
        return opaque(context, words_of(statement), f"no rule covers “{connective}”")

    def joined() -> Formula:
        main, side = context.statement(statement.main), context.statement(statement.side)
        match connective.split()[-1]:
            case "if":  # "even if"
                return main
            case "before":  # What it came before need not have happened.
                return conjoin([main, _relation(context, "after", side, main)])
            case "because" | "after" as word:
                return conjoin([main, side, _relation(context, word, main, side)])
        return conjoin([main, side])

    return with_shared(context, [words_of(statement.main), words_of(statement.side)], joined)


def _is_conditional(statement: Subordination) -> bool:
    *before, word = statement.connective.split()
    if before in (["even"], ["not"]):
        return False
    if word in ("when", "once"):  # "When I came, she left" tells what happened.
        verb = clauses(statement.side)[0]
        return bool(before) or not any(each.tag == "VBD" for each in (verb, *verb.all("aux", "auxpass")))
    return word in ("if", "unless", "whenever")


def _relation(context: Context, word: str, first: Formula, second: Formula) -> Formula:
    terms = {"first": context.quoted(first), "second": context.quoted(second)}
    return context.vocabulary.atom(
        Frame(False, (word,), frozenset(terms)), [Role("first"), word, Role("second")], terms
    )


@STATEMENTS.rule("If a dog barks, it is awake, unless it dreams.")
def conditional(context: Context, statement: Statement) -> Formula | None:
    assert isinstance(statement, Subordination)
    main_words, side_words = words_of(statement.main), words_of(statement.side)
    shared = context.shared(main_words, side_words)
    if particular := next(
        (noun for noun in shared if noun in main_words and noun.saying("some", "most", "many")), None
    ):
        return context.single_noun(particular, lambda _: context.statement(statement))
    variables = {noun: context.variable(noun) for noun in shared}
    with context.binding(dict(variables)):
        kinds = [context.description(noun, variable) for noun, variable in variables.items()]
        side, main = context.statement(statement.side), context.statement(statement.main)
    if statement.connective.startswith("exactly"):
        return for_all(list(variables.values()), conjoin(kinds), Iff(main, side))
    if statement.connective.startswith("only"):
        side, main = main, side
    condition = negate(side) if statement.connective == "unless" else side
    return for_all(list(variables.values()), conjoin([*kinds, condition]), main)


@CLAUSES.rule("It is not true that Pia swims.")
def truth_of_a_clause(context: Context, verb: Word) -> Formula | None:
    inner = verb.first("xcomp") if verb.lemma == "have" else verb  # "It has to be the case that"
    verdict = inner and inner.lemma == "be" and inner.first("acomp", "attr")
    if (
        not inner
        or not verdict
        or verdict.lower not in ("true", "false", "case", "untrue", "certain", "fact", "impossible")
    ):
        return None
    content = inner.first("ccomp") or verdict.first("ccomp", "acl", "relcl")
    if content is None or not verb.saying("it") or verb.saying("may", "might", "could") or verb.first("conj"):
        return None
    if verb.saying("should") or (verb.saying("can") and not verb.first("neg")):
        return None
    denials = len(verb.all("neg")) + (verdict.lower in ("false", "untrue", "impossible"))
    if (verb.first("neg") and verdict.lower in ("certain", "impossible")) or verb.saying("necessarily", "always"):
        return None
    return negate(context.embedded(content)) if denials % 2 else context.embedded(content)


@CLAUSES.rule("Pia swims. So I think that Pia is wet.")
def speakers_own_view(context: Context, verb: Word) -> Formula | None:
    content = verb.first("ccomp")
    is_hedge = verb.lemma in (
        "think",
        "believe",
        "guess",
        "suppose",
        "bet",
        "conclude",
        "know",
        "reckon",
    ) and verb.saying("i", "we")
    if (
        not (content and is_hedge and context.in_conclusion(verb))
        or verb.first("neg")
        or len(context.uses(verb.lemma)) > 1
    ):
        return None
    return context.embedded(content)


@CLAUSES.rule("For each door, there is a key that opens it.")
def opening_quantifier(context: Context, verb: Word) -> Formula | None:
    for prep in verb.all("prep"):
        noun = prep.first("pobj")
        if noun and prep.place < verb.place and determiner(noun) is Determiner.EVERY and noun not in context.bound:
            if prep.lower == "for":
                prep.dep = "scoped"
            return context.single_noun(noun, lambda _: CLAUSES(context, verb))
    for prep in verb.all("scoped"):
        if (noun := prep.first("pobj")) and noun not in context.bound:
            return context.single_noun(noun, lambda _: CLAUSES(context, verb))
    return None


@CLAUSES.rule("There is no salt in the soup.")
def there_is(context: Context, verb: Word) -> Formula | None:
    subject = verb.first("nsubj")
    noun = verb.first("attr", "dobj", "nsubj") if verb.first("expl") else subject if verb.lemma == "exist" else None
    if noun is None or verb.lemma not in ("be", "exist") or verb.saying("may", "might", "could", "should", "can"):
        return None
    if verb.lemma == "exist" and not context.is_quantified(noun):
        return None
    rest = [
        child
        for child in verb.all("prep", "advcl", "advmod", "acomp", "npadvmod", "ccomp", "xcomp")
        if not child.is_a("discourse")
    ]
    if any(child.is_a("hedging") for child in rest) or verb.first("conj"):
        raise UnanalysableError("“there is” is qualified")
    # In "there is salt or sugar in it", the parser may hang the place on the last noun alone.
    members = conjuncts_of(noun)
    if len(members) > 1 and not noun.first("prep"):
        rest += [verb.adopt(prep, "prep") for prep in members[-1].all("prep") if prep.lower != "of"]
    formula = context.noun_phrase(noun, lambda term: conjoin(context.complement(child, term) for child in rest))
    return negate(formula) if verb.first("neg") else formula


@CLAUSES.rule("The only people who got in were members.")
def the_only_ones(context: Context, verb: Word) -> Formula | None:
    subject, attribute = verb.first("nsubj"), verb.first("attr")
    if not (subject and attribute and subject.saying("only") and subject.saying("the")) or verb.first("neg"):
        return None
    return exclusive(context, conjuncts_of(attribute), lambda term: context.description(subject, term))


@CLAUSES.rule("Pia and Ugo are not both late.")
def not_both(context: Context, verb: Word) -> Formula | None:
    subject, denial = verb.first("nsubj", "nsubjpass"), verb.first("neg")
    floating = [w for w in verb.subtree() if w.lower in ("both", "all") and denial and w.place == denial.place + 1]
    if not (subject and denial and floating and floating[0].head) or floating[0].dep in ("det", "predet"):
        return None
    if not (subject.first("conj") or is_plural(subject)) or floating[0].head.first("conj"):
        return None
    denial.detach()
    floating[0].detach()
    subject.adopt(denial, "denied")
    return CLAUSES(context, verb)


@CLAUSES.rule("It rains.")
def impersonal(context: Context, verb: Word) -> Formula | None:
    subject = verb.first("nsubj")
    return context.verb_phrase(verb, None) if subject and is_weather_it(subject) else None


@CLAUSES.rule("Every otter eats a fish.")
def subject_and_verb(context: Context, verb: Word) -> Formula | None:
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None or verb.first("expl") or len(verb.all(*SUBJECTS)) > 1:
        return None
    formula = context.noun_phrase(subject, lambda term: context.verb_phrase(verb, term))
    return Not(formula) if subject.first("denied") else formula


@CLAUSES.rule("Eating raw fish is risky.")
def activity_as_subject(context: Context, verb: Word) -> Formula | None:
    subject = verb.first("csubj", "csubjpass")
    if subject is None or subject.is_finite:
        return None
    words = subject.subtree()
    return context.verb_phrase(verb, context.vocabulary.constant(key_of(context, words), text_of(words).lower()))


@CLAUSES.rule("A girl with a kite on a beach.")
def caption(context: Context, verb: Word) -> Formula | None:
    if not verb.is_noun or verb.first(*SUBJECTS) or determiner(verb) in (Determiner.EVERY, Determiner.NO):
        return None
    if verb.first("relcl") and determiner(verb) is Determiner.BARE:
        return None
    return context.noun_phrase(verb, lambda _: Truth(True))
