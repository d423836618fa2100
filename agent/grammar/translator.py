"""An argument's sentences to formulas over one vocabulary."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice

from ..english.words import split_sentences
from ..logic.formula import And, Equal, Exists, ForAll, Formula, Func, LogicError, Not, Var, bind, conjoin, conjuncts
from ..logic.problem import Problem
from ..logic.translation import Argument, Translation
from ..logic.walk import canonical, exclusive_or, free_variables, map_children, nodes, replace, substitute, symbols
from . import descriptions, noun_phrases, statements, verb_phrases
from .context import Context
from .ellipsis import fill_ellipsis
from .lexicon import paraphrased
from .losses import losses
from .misparses import align_attachments, align_lemmas, align_names
from .nouns import is_name
from .parsing import parse_sentences
from .skeleton import Statement, clauses, skeleton
from .tidying import drop_common_time, tidy
from .tree import UnanalysableError, Word
from .vocabulary import SUBJECT, Frame, Role

MAX_SENTENCE_WORDS = 120
_MAX_FORMULA_NODES = 1000


def translate(argument: Argument, *, has_conclusion: bool = True) -> Translation:
    """Never fails: what has no analysis stands as an opaque proposition, and is marked with a flaw."""
    with suppress(LogicError):
        translation = _Translator(argument, has_conclusion, quotes_are_terms=True).translation()
        Problem.of([*translation.premises, *translation.postulates], translation.conclusion)
        return translation
    # Some word is used both of things and of statements, so statements become things.
    return _Translator(argument, has_conclusion, quotes_are_terms=False).translation()


def _obstacle(sentence: str) -> str:
    """Why a sentence is not even parsed, or else nothing."""
    if len(re.findall(r"\w+|[^\w\s]", sentence)) > MAX_SENTENCE_WORDS or len(sentence) >= 20 * MAX_SENTENCE_WORDS:
        return f"it is longer than {MAX_SENTENCE_WORDS} words"
    return "it is a question" if re.search(r"\?[.!]*$", sentence) else ""


class _Part:
    """One grammatical sentence. A premise may hold several."""

    def __init__(self, index: int, text: str, root: Word | None, earlier: list[Word], verbs: list[Word]) -> None:
        self.index, self.fault = index, _obstacle(text)
        self.statement: Statement | None = None
        self.words = (
            root.subtree()
            if root
            else [Word(word, word.lower(), "XX", "dep", place=n) for n, word in enumerate(text.split())]
        )
        for word in self.words:
            word.sentence = index
        if root is None:
            return
        root = tidy(root, earlier)
        self.words = root.subtree()
        try:
            self.statement = skeleton(root)
        except UnanalysableError as error:
            self.fault = str(error)
            return
        for verb in clauses(self.statement):
            fill_ellipsis(verb, verbs)
            verbs.append(verb)
        present = [word for verb in clauses(self.statement) for word in verb.subtree()]
        self.words = sorted(dict.fromkeys([*self.words, *present]), key=lambda word: word.place)


class _Translator:
    def __init__(self, argument: Argument, has_conclusion: bool, quotes_are_terms: bool) -> None:
        self._argument = argument
        texts = [
            (index, text)
            for index in argument.spoken_order
            for text in split_sentences(argument.sentences[index]) or ["."]
        ]
        plain = [re.sub(r",? \(?but not both\)?", "", paraphrased(text)) for _, text in texts]
        fits = [not _obstacle(text) for text in plain]
        trees = parse_sentences([text for text, fit in zip(plain, fits, strict=True) if fit])
        for align in (align_names, align_lemmas):
            align([word for tree in trees for word in tree.subtree()])
        roots = iter(trees)
        earlier: list[Word] = []
        verbs: list[Word] = []
        self._parts = [
            _Part(index, text, next(roots) if fit else None, earlier, verbs)
            for (index, _), text, fit in zip(texts, plain, fits, strict=True)
        ]
        words = [word for part in self._parts for word in part.words]
        align_attachments(words)
        conclusion = len(argument.premises) if has_conclusion else None
        if has_conclusion:
            drop_common_time(words, conclusion)
        self._context = context = Context(words, conclusion)
        context.quotes_are_terms = quotes_are_terms
        context.statement = partial(statements.STATEMENTS, context)
        context.noun_phrase = partial(noun_phrases.noun_phrase, context)
        context.single_noun = partial(noun_phrases.NOUN_PHRASES, context)
        context.description = partial(descriptions.description, context)
        context.complement = partial(descriptions.complement, context)
        context.single_complement = partial(descriptions.single_complement, context)
        context.verb_phrase = partial(verb_phrases.verb_phrase, context)
        context.single_verb = partial(verb_phrases.single_verb, context)

    def translation(self) -> Translation:
        context, sentences = self._context, self._argument.sentences
        formulas: list[Formula] = [conjoin([]) for _ in sentences]
        doubts: list[list[str]] = [[] for _ in sentences]
        for part in self._parts:
            context.start_sentence()
            try:
                if part.statement is None:
                    raise UnanalysableError(part.fault)
                formula = context.statement(part.statement)
                if next(islice(nodes(formula), _MAX_FORMULA_NODES, None), None):
                    raise UnanalysableError("it has too many coordinations")
            except UnanalysableError as error:
                formula = statements.opaque(context, part.words, str(error))
            except RecursionError:
                formula = statements.opaque(context, part.words, "its phrases nest too deeply")
            formulas[part.index] = conjoin([formulas[part.index], *context.asides, formula])
            doubts[part.index] += context.doubts

        formulas = self._with_schematic_names(self._with_discourse_referents(formulas))
        formulas = [
            canonical(exclusive_or(f) if re.search(r"\bbut not both\b", text) else f)
            for f, text in zip(formulas, sentences, strict=True)
        ]
        postulates = tuple(dict.fromkeys(self._postulates(formulas)))
        used = {name for formula in (*formulas, *postulates) for name in symbols(formula)}
        vocabulary = {name: symbol for name, symbol in context.vocabulary.symbols.items() if name in used}
        draft = Translation(self._argument, tuple(formulas), vocabulary, postulates=postulates)
        return dataclasses.replace(draft, flaws=tuple(losses(draft, context, doubts)))

    def _with_discourse_referents(self, formulas: list[Formula]) -> list[Formula]:
        """“A man came. He sang.”: what one sentence brings up and another refers to gets a constant."""
        context = self._context
        while loose := [var for formula in (*formulas, *context.presupposed) for var in free_variables(formula)]:
            variable, noun = loose[0], context.noun_of(loose[0])
            constant = context.vocabulary.constant(noun, f"the {'person' if noun.is_a('person') else noun.lower}")
            opened = [_instantiated(formula, variable, constant) for formula in formulas]
            if opened == formulas:  # It was only supposed, so this is a new individual of that kind.
                with suppress(UnanalysableError), context.binding({noun: constant}):
                    context.presupposed.append(context.description(noun, constant))
            formulas = [substitute(formula, {variable.name: constant}) for formula in opened]
            context.presupposed = [substitute(formula, {variable.name: constant}) for formula in context.presupposed]
        return formulas

    def _with_schematic_names(self, formulas: list[Formula]) -> list[Formula]:
        """“You”, or a letter, that occurs only in conditional premises stands for anyone."""
        glosses = {name: symbol.gloss for name, symbol in self._context.vocabulary.symbols.items()}
        is_rule = [bool(re.search(r"(?i)\b(?:if|when|whenever|unless)\b", text)) for text in self._argument.sentences]
        is_rule[-1] &= self._context.conclusion is None
        facts = [
            formula for formula, rule in zip(formulas, is_rule, strict=True) if not rule
        ] + self._context.presupposed
        fixed = {name for formula in facts for name in symbols(formula)}
        result = []
        for formula in formulas:
            names = [n for n in symbols(formula) if n not in fixed and re.fullmatch("you|[A-HJ-Z]", glosses.get(n, ""))]
            variables = {Func(name): Var(f"any_{name}") for name in names}
            result.append(bind(ForAll, variables.values(), replace(formula, variables)))
        return result

    def _postulates(self, formulas: Sequence[Formula]) -> Iterator[Formula]:
        """What the words themselves guarantee, as far as the argument has any use for it."""
        context = self._context
        presupposed = [
            canonical(part) for formula in context.presupposed for part in conjuncts(formula) if symbols(part)
        ]
        yield from presupposed
        used = {name for formula in (*formulas, *presupposed) for name in symbols(formula)}
        yield from context.vocabulary.postulates(used)
        names = [
            context.vocabulary.constant(w.text.lower(), w.text)
            for w in context.words
            if is_name(w) and w.dep != "compound"
        ]
        names = [name for name in dict.fromkeys(names) if name.name in used]
        if context.counts_exactly or any(word.lower in ("only", "except") for word in context.words):
            said_equal = {
                n
                for f in formulas[:-1]
                for node in nodes(f)
                if isinstance(node, Equal) and not free_variables(node)
                for n in symbols(node)
            }
            if any(isinstance(node, Equal) for f in formulas for node in nodes(f)):
                yield from (
                    Not(Equal(*pair)) for pair in combinations([n for n in names if n.name not in said_equal][:12], 2)
                )
        if "Person" in used:
            yield from self._people()

    def _people(self) -> Iterator[Formula]:
        """A name that sounds like a person's is one, unless the argument may mean an animal or a machine by it."""
        context = self._context
        kinds = [word for word in context.words if word.dep == "attr"]
        if any(word.is_a("person") for word in kinds):
            return
        doubts = any(word.is_a("non_human") for word in kinds)
        subjects = (each for kind in kinds if kind.head for each in kind.head.all("nsubj"))
        classified = {context.references.origin(each).lemma for each in subjects}
        frame = Frame(False, ("person",), frozenset([SUBJECT]))
        for word in context.words:
            sounds_human = word.entity == "PERSON" or word.lower in ("i", "we", "you")
            is_doubtful = doubts and word.lemma in classified
            if sounds_human and not is_doubtful and isinstance(term := noun_phrases.individual(context, word), Func):
                yield context.vocabulary.atom(frame, [Role(SUBJECT), "is a person"], {SUBJECT: term})


def _instantiated(formula: Formula, variable: Var, constant: Func) -> Formula:
    """Put `constant` for `variable`, if the formula plainly asserts that there is such a thing."""
    if isinstance(formula, Exists) and formula.var == variable:
        return substitute(formula.body, {variable.name: constant})
    if isinstance(formula, Exists | And):
        changed = map_children(formula, lambda part: _instantiated(part, variable, constant))
        return conjoin([changed]) if changed != formula else formula
    return formula
