"""Noun phrases as arguments: each takes the rest of its clause as its scope."""

import re
from itertools import combinations

from ..logic.formula import (
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Term,
    Truth,
    Var,
    bind,
    conjoin,
    disjoin,
    negate,
)
from ..logic.walk import free_variables, nodes, substitute
from .context import Context, Scope
from .coordination import conjuncts_of, coordinate, own_words
from .frames import Predication, key_of
from .lexicon import number
from .nouns import (
    Determiner,
    after_there,
    determiner,
    governor,
    has_hedged_quantifier,
    is_name,
    is_plural,
    is_pronoun,
    numeral,
    role,
)
from .references import SPEAKERS
from .rules import Rules
from .tree import SUBJECTS, UnanalysableError, Word, text_of

NOUN_PHRASES: Rules[[Context, Word, Scope]] = Rules("noun phrase")
rule = NOUN_PHRASES.rule

_MAX_COUNT = 4


def noun_phrase(context: Context, noun: Word, scope: Scope) -> Formula:
    context.step()
    if has_hedged_quantifier(noun):
        raise UnanalysableError("its quantifier is hedged")
    members = conjuncts_of(noun)
    if noun.saying("only") and len(members) > 1:
        return exclusive(context, members, scope)

    def meaning(member: Word) -> Formula:
        # "tea but not coffee", "not tea but coffee"
        is_excluded = member.first("neg") if member.dep == "conj" else member.dep == "dobj" and member.first("denied")
        return (negate if is_excluded else lambda formula: formula)(NOUN_PHRASES(context, member, scope))

    return coordinate(members, meaning, around=list(noun.ancestors())[:2] if noun.dep not in SUBJECTS else [])


def for_all(variables: list[Var], condition: Formula, consequence: Formula) -> Formula:
    return bind(ForAll, variables, consequence if condition == Truth(True) else Implies(condition, consequence))


def _every(context: Context, noun: Word, scope: Scope) -> Formula:
    """Indefinites in the description that the scope refers to are universal too: "who owns a donkey beats it"."""
    inside = own_words(noun)
    outside = [word for word in context.words if word.sentence == noun.sentence and word not in inside]
    donkeys = [each for each in context.shared(inside, outside) if each is not noun and each in inside]
    variables = {each: context.variable(each) for each in (noun, *donkeys)}
    with context.binding(dict(variables)):
        condition = conjoin(context.description(each, variable) for each, variable in variables.items())
        return for_all(list(variables.values()), condition, scope(variables[noun]))


def _some(context: Context, noun: Word, scope: Scope) -> Formula:
    variable = context.variable(noun)
    with context.binding({noun: variable}):
        return Exists(variable, conjoin([context.description(noun, variable), scope(variable)]))


def exclusive(context: Context, members: list[Word], scope: Scope) -> Formula:
    variable = context.variable(members[0])
    with context.binding(dict.fromkeys(members, variable)):
        holds = scope(variable)
    named = [individual(context, each) for each in members if is_name(each) or is_pronoun(each)]
    kinds = [context.description(each, variable) for each in members if not (is_name(each) or is_pronoun(each))]
    limit = ForAll(variable, Implies(holds, disjoin([*kinds, *(Equal(variable, each) for each in named)])))
    return conjoin([*map(scope, named), limit])


def individual(context: Context, noun: Word) -> Term:
    """The constant for a name, a speaker, a kind or a definite description."""
    noun = context.references.origin(noun)
    if noun in context.bound or context.is_quantified(noun):
        return context.bound.get(noun, context.variable(noun))
    if noun.lower in SPEAKERS or is_pronoun(noun):
        text = SPEAKERS.get(noun.lower, noun.lower)
        return context.vocabulary.constant(text, text)
    if is_name(noun):
        return _named(context, noun)
    words = [word for word in own_words(noun) if not _is_aside(word, noun) and word.lower not in ("both", "all")]
    if title := next(filter(is_name, noun.all("appos")), None):  # "the band Gong"
        constant = _named(context, title)
    else:
        owner = individual(context, possessor) if (possessor := noun.first("poss")) else None
        named = [word for word in words if word.dep != "det" and not (possessor and word in possessor.subtree())]
        is_the_other = noun.saying("that", "those") and any(
            use.saying("this", "these") for use in context.uses(noun.lemma)
        )
        key = (key_of(context, named), owner, bool(is_the_other)) if owner or is_the_other else key_of(context, named)
        text = text_of(words)
        constant = context.vocabulary.constant(
            key, text if words[0].tag.startswith("NNP") else text[:1].lower() + text[1:]
        )
    with context.binding({noun: constant}):
        context.presupposed.append(context.description(noun, constant))
    return constant


def _is_aside(word: Word, noun: Word) -> bool:
    return any(each.dep in ("appos", "denied") and each.head is noun for each in (word, *word.ancestors()))


def _named(context: Context, noun: Word) -> Term:
    parts = [
        child
        for child in noun.all("compound", "amod", "nummod", "nmod", "poss", "prep")
        if child.dep != "prep" or child.lower == "of"
    ]
    text = text_of([noun, *(word for part in parts for word in part.subtree())]).strip('"“”')
    if noun.entity == "PERSON" or noun.first("compound"):  # "Volk" is "Mr. Volk", if there is only one.
        fuller = {
            word.text
            for word in context.words
            if word.entity == "PERSON"
            and text in word.text.split()[:: max(len(word.text.split()) - 1, 1)]
            and " " in word.text
        }
        text = fuller.pop() if len(fuller) == 1 else text
    constant = context.vocabulary.constant(text.lower(), text)
    label = re.fullmatch(r"([A-Z][a-z]+) (?:[A-Z]|\d+)", text)  # "Flask C" is a flask.
    kind = label[1].lower() if label else ""
    if any(use.tag in ("NN", "NNS") for use in context.uses(kind)):
        context.presupposed.append(context.description(Word(kind, kind, "NN", "attr"), constant))
    with context.binding({noun: constant}):
        for child in noun.all("appos", "relcl", "acl", "prep"):
            if child.dep == "appos" and is_name(child) and child.entity == "GPE":  # "Leeds, England"
                place = Predication(context, is_verb=False, subject=constant)
                place.name_quality("be", "")
                place.add_role("in", child)
                context.asides.append(place.formula())
            elif child not in parts:
                context.asides.append(context.complement(child, constant))
    return constant


@rule("Only members vote.")
def only(context: Context, noun: Word, scope: Scope) -> Formula | None:
    word = noun.saying("only") or next(
        (d.saying("only") for d in noun.all("det", "amod", "compound") if d.saying("only")), None
    )
    if not word or noun in context.bound or any(article.place < word.place for article in noun.all("det")):
        return None
    return exclusive(context, [noun], scope)


@rule("If a dog barks, it is awake.")
def already_bound(context: Context, noun: Word, scope: Scope) -> Formula | None:
    if noun.tag in ("WDT", "WP", "WP$"):
        head = next((each.head for each in noun.ancestors() if each.dep == "relcl"), None)
        return scope(context.bound[head]) if head and head in context.bound else None
    if noun not in context.bound:
        return None
    return negate(scope(context.bound[noun])) if determiner(noun) is Determiner.NO else scope(context.bound[noun])


@rule("Otters are playful. They swim.")
def anaphor(context: Context, noun: Word, scope: Scope) -> Formula | None:
    origin = context.references.origin(noun)
    if origin is noun:
        return scope(individual(context, noun)) if is_pronoun(noun) else None
    if origin not in context.bound and is_plural(noun):
        if origin.saying("and") and is_pronoun(noun) and not is_plural(origin):
            return conjoin(scope(individual(context, each)) for each in conjuncts_of(origin))
        if context.is_quantified(origin) and (
            determiner(origin) in (Determiner.EVERY, Determiner.THE) or _is_generic(context, origin)
        ):
            return _every(context, origin, scope)
    return scope(individual(context, origin))


@rule("Pia swims.")
def name(context: Context, noun: Word, scope: Scope) -> Formula | None:
    is_a_class = len(noun.text) == 1 and noun.head and noun.head.tag == "VBP"  # "A are B"
    return scope(individual(context, noun)) if (is_name(noun) or context.is_kind(noun)) and not is_a_class else None


@rule("Otters are widespread.")
def collective(context: Context, noun: Word, scope: Scope) -> Formula | None:
    verb = governor(noun)
    if not (verb and role(noun) in SUBJECTS and is_plural(noun) and (verb.first("acomp") or verb).is_a("collective")):
        return None
    if determiner(noun) not in (Determiner.THE, Determiner.BARE) or noun.first("relcl") or noun.is_a("thing"):
        return None
    words = own_words(noun)
    return scope(context.vocabulary.constant(("group", key_of(context, words)), text_of(words).lower()))


@rule("Exactly one key fits.")
def counted(context: Context, noun: Word, scope: Scope) -> Formula | None:
    word = numeral(noun)
    count = number(word.lower) if word else None
    if not word or not count or count > _MAX_COUNT or not context.counts_exactly or noun.saying("the"):
        return None
    bound = " ".join(each.lower for each in word.subtree() if each is not word)
    limits = {
        "": (count, None),
        "at least": (count, None),
        "more than": (count + 1, None),
        "exactly": (count, count),
        "only": (count, count),
        "just": (count, count),
        "at most": (0, count),
        "no more than": (0, count),
        "fewer than": (0, count - 1),
        "less than": (0, count - 1),
    }
    if bound not in limits:
        return None
    one = _some(context, noun, scope)
    assert isinstance(one, Exists)

    def at_least(many: int) -> Formula:
        variables = [Var(f"{one.var.name}_{n}") for n in range(many)]
        differ = (Not(Equal(*pair)) for pair in combinations(variables, 2))
        return bind(
            Exists, variables, conjoin([*(substitute(one.body, {one.var.name: v}) for v in variables), *differ])
        )

    least, most = limits[bound]
    return conjoin([at_least(least), Truth(True) if most is None else Not(at_least(most + 1))])


@rule("Every farmer who owns a donkey feeds it.")
def universal(context: Context, noun: Word, scope: Scope) -> Formula | None:
    kind = determiner(noun)
    if kind is not Determiner.EVERY and not (kind is Determiner.ANY and _is_free_choice(context, noun)):
        return None
    formula = _every(context, noun, scope)
    return Not(formula) if noun.first("neg") and noun.dep != "conj" else formula


def _is_free_choice(context: Context, noun: Word) -> bool:
    """“Any” means “every”, except after a negation or in a condition."""
    before = [word for word in context.words if word.sentence == noun.sentence and word.place < noun.place]
    triggers = ("not", "never", "no", "nobody", "none", "without", "if", "unless", "whenever", "when", "who", "neither")
    last_break = max((word.place for word in before if word.lower in (",", "then")), default=-1)
    return not any(word.lemma in triggers and word.place > last_break for word in before)


@rule("No otter flies.")
def negative(context: Context, noun: Word, scope: Scope) -> Formula | None:
    if determiner(noun) is not Determiner.NO:
        return None
    if noun.dep == "conj" and not noun.first("det") and noun.head and noun.head.saying("or"):
        raise UnanalysableError("“no” covers two nouns")
    formula = _every(context, noun, lambda term: negate(scope(term)))
    return Not(_some(context, noun, scope)) if Not(Truth(True)) in nodes(formula) else formula  # "There is no salt."


@rule("The judges are strict, and Ann is a judge.")
def plural_description(context: Context, noun: Word, scope: Scope) -> Formula | None:
    is_one = determiner(noun) is Determiner.THE and context.ranges_over_a_class(noun)
    return _every(context, noun, scope) if is_one else None


@rule("Every child loves its mother.")
def dependent_description(context: Context, noun: Word, scope: Scope) -> Formula | None:
    if determiner(noun) is not Determiner.THE:
        return None
    inside = [context.references.origin(word) for word in own_words(noun) if word is not noun]
    depends = any(
        isinstance(context.bound.get(w), Var) or (w.dep == "poss" and context.is_quantified(w)) for w in inside
    )
    owner = noun.first("poss")
    # "Does not see her sister" has to meet "everyone sees their sister".
    owners = (each for use in context.uses(noun.lemma) for each in use.all("poss"))
    echoes_a_rule = (
        owner
        and role(noun) not in SUBJECTS
        and any(context.is_quantified(context.references.origin(o)) for o in owners)
    )
    if not depends and not echoes_a_rule:
        return None
    if owner and owner not in context.bound and context.is_quantified(owner):  # "every child's mother"
        return context.noun_phrase(owner, lambda _: _some(context, noun, scope))
    return _some(context, noun, scope)


@rule("The tall man sings.")
def definite_description(context: Context, noun: Word, scope: Scope) -> Formula | None:
    if determiner(noun) is not Determiner.THE:
        return None
    # A conclusion that calls something by a new noun has to show that the noun fits.
    is_new = context.in_conclusion(noun) and all(context.in_conclusion(use) for use in context.uses(noun.lemma))
    referred_to = any(origin is noun for origin in context.references.antecedents.values())
    is_in_the_scene = context.in_conclusion(noun) and context.describes_a_scene
    if is_in_the_scene or (is_new and not referred_to and not context.states_rules):
        return _some(context, noun, scope)
    term = individual(context, noun)
    return scope(term) if not free_variables(term) else None


@rule("Otters swim.")
def generic(context: Context, noun: Word, scope: Scope) -> Formula | None:
    return _every(context, noun, scope) if _is_generic(context, noun) else None


def _is_generic(context: Context, noun: Word) -> bool:
    """A bare or indefinite subject speaks of all, where its verb tells how things are and not what happens."""
    verb = governor(noun)
    if role(noun) not in SUBJECTS or verb is None or verb.lemma == "exist":
        return False
    auxiliaries = {aux.lemma for aux in verb.all("aux")}
    is_present = verb.is_finite and not any(each.tag == "VBD" for each in (verb, *verb.all("aux", "auxpass")))
    is_timeless = is_present and not auxiliaries & {"be", "have"}
    classifies = verb.lemma == "be" and bool(verb.first("attr"))
    is_located = verb.first("prep", "advmod") or any(each.first("det", "poss") for each in verb.all("dobj"))
    if context.describes_a_scene and not classifies and (is_located or (not is_plural(noun) and verb.lemma != "be")):
        return False
    if determiner(noun) is Determiner.BARE:
        return is_timeless or classifies
    if (
        determiner(noun) is not Determiner.SOME
        or not noun.saying("a", "an")
        or noun.first("portion")
        or verb.dep == "advcl"
    ):
        return False
    if any(
        is_name(each) or determiner(each) is Determiner.THE for prep in noun.all("prep") for each in prep.all("pobj")
    ):
        return False  # "A friend of Ann is a nurse."
    lawlike = (
        auxiliaries & {"can", "must"}
        or verb.saying("always", "never", "either", "only")
        or any(c.tag != "VBG" for c in noun.all("relcl"))
    )
    return is_timeless and bool(classifies or lawlike)


@rule("Most otters swim, and two of them dive.")
def existential(context: Context, noun: Word, scope: Scope) -> Formula | None:
    word = numeral(noun)
    is_upper_bound = word and any(
        each.lower in ("most", "fewer", "less", "exactly", "only", "under", "no") for each in word.subtree()
    )
    if (
        determiner(noun) is Determiner.FEW
        or is_upper_bound
        or (noun.first("neg") and not after_there(noun) and noun.dep != "conj")
    ):
        return None
    is_nominal = noun.is_noun or noun.tag in ("DT", "CD", "JJ", "JJS", "VBG", "FW", "$", "SYM", "LS")
    return _some(context, noun, scope) if is_nominal else None
