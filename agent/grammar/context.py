"""What the rules share while one argument is translated."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from ..logic.formula import Formula, Quote, Term, Var
from ..logic.glosses import to_english
from ..logic.walk import canonical
from .lexicon import number
from .nouns import (
    ARGUMENTS,
    Determiner,
    after_there,
    determiner,
    governor,
    is_name,
    is_plural,
    modifiers,
    numeral,
    role,
)
from .references import References
from .skeleton import Statement, skeleton
from .tree import SUBJECTS, UnanalysableError, Word
from .vocabulary import Vocabulary

Scope = Callable[[Term], Formula]

_MAX_STEPS = 600


class Context:
    """The rules call each other through this object, since phrases nest in any order."""

    # Each is set by `translator.py`.
    statement: Callable[[Statement], Formula]
    noun_phrase: Callable[[Word, Scope], Formula]
    description: Callable[[Word, Term], Formula]
    verb_phrase: Callable[[Word, Term | None], Formula]
    complement: Callable[[Word, Term], Formula]
    # The same for one member of a coordination.
    single_noun: Callable[[Word, Scope], Formula]
    single_verb: Callable[[Word, Term | None], Formula]
    single_complement: Callable[[Word, Term], Formula]

    def __init__(self, words: Sequence[Word], conclusion: int | None) -> None:
        self.words = words
        self.conclusion = conclusion
        self.references = References(words)
        self.vocabulary = Vocabulary()
        self.presupposed: list[Formula] = []  # "the tall man" is a man, and is tall
        self.asides: list[Formula] = []  # asserted in passing: "Al, who sings, …"
        self.doubts: list[str] = []  # where the current sentence's formula says less than it
        self.bound: dict[Word, Term] = {}
        self.quotes_are_terms = True
        self._variables: dict[Word, Var] = {}
        self._skeletons: dict[Word, Statement] = {}
        self._steps = 0

    def start_sentence(self) -> None:
        self.asides, self.doubts, self._steps = [], [], 0

    def step(self) -> None:
        """Each coordination repeats its scope, so a sentence full of them would explode."""
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise UnanalysableError("it has too many coordinations")

    def variable(self, noun: Word) -> Var:
        return self._variables.setdefault(noun, Var(f"v{len(self._variables)}"))

    def noun_of(self, variable: Var) -> Word:
        return next(noun for noun, each in self._variables.items() if each == variable)

    def embedded(self, verb: Word) -> Formula:
        """The formula of a clause within a clause."""
        if verb not in self._skeletons:
            self._skeletons[verb] = skeleton(verb)
        return self.statement(self._skeletons[verb])

    def quoted(self, content: Formula) -> Term:
        """What is said or believed, as a term."""
        if self.quotes_are_terms:
            return Quote(content)
        glosses = {name: symbol.gloss for name, symbol in self.vocabulary.symbols.items()}
        return self.vocabulary.constant(canonical(content), f"“{to_english(canonical(content), glosses)}”")

    @contextmanager
    def binding(self, terms: dict[Word, Term]) -> Iterator[None]:
        """Within this, the nouns are quantified already."""
        before, self.bound = self.bound, self.bound | terms
        try:
            yield
        finally:
            self.bound = before

    def shared(self, *parts: Sequence[Word]) -> list[Word]:
        """The quantified nouns of one part to which another part refers."""
        found = {}
        for part in parts:
            others = {word for other in parts if other is not part for word in other}
            for word in part:
                origin = self.references.origin(word)
                if origin in others and origin is not word and origin not in self.bound and self.is_quantified(origin):
                    found[origin] = origin.place
        return sorted(found, key=found.__getitem__)

    def is_quantified(self, noun: Word) -> bool:
        if not (noun.is_noun or noun.lower == "those") or is_name(noun) or self.is_kind(noun):
            return False
        return determiner(noun) is not Determiner.THE or self.ranges_over_a_class(noun)

    def in_conclusion(self, word: Word) -> bool:
        return word.sentence == self.conclusion

    def is_rule(self, sentence: int) -> bool:
        """Is it a general or conditional statement, unlike the report of a scene?"""
        return sentence in self._rules

    @cached_property
    def _rules(self) -> set[int]:
        general = (
            "if",
            "unless",
            "whenever",
            "every",
            "each",
            "no",
            "any",
            "only",
            "everyone",
            "everything",
            "anyone",
            "nobody",
        )
        return {
            word.sentence
            for word in self.words
            if word.lower in general
            or (
                role(word) in SUBJECTS
                and (
                    word.saying("all")
                    or (
                        is_plural(word) and determiner(word) is Determiner.BARE and word.head and word.head.tag == "VBP"
                    )
                )
            )
        }

    @property
    def states_rules(self) -> bool:
        return bool(self._rules)

    @cached_property
    def describes_a_scene(self) -> bool:
        """Do the premises tell what is going on at one moment, as a caption does?"""
        told = [word for word in self.words if not self.in_conclusion(word)]
        if any(
            self.is_rule(w.sentence) or w.tag == "MD" or w.lemma == "not" or (w.tag == "VBD" and w.dep == "ROOT")
            for w in told
        ):
            return False
        return any(
            w.tag == "VBG"
            or (w.dep == "ROOT" and w.is_noun)
            or (w.dep == "nsubj" and (w.saying("a", "an") or numeral(w)))
            for w in told
        )

    def uses(self, lemma: str) -> list[Word]:
        return self._by_lemma.get(lemma, [])

    @cached_property
    def _by_lemma(self) -> dict[str, list[Word]]:
        index: dict[str, list[Word]] = {}
        for word in self.words:
            index.setdefault(word.lemma, []).append(word)
        return index

    def is_class(self, noun: Word) -> bool:
        """Does the argument quantify over this noun, or say of something that it is one?"""
        counted = (Determiner.EVERY, Determiner.NO, Determiner.ANY, Determiner.SOME)
        return any(
            use.dep != "compound" and (role(use) in ("attr", "acomp") or determiner(use) in counted)
            for use in self.uses(noun.lemma)
        )

    def ranges_over_a_class(self, noun: Word) -> bool:
        """“The judges are strict” speaks of each judge, where judges are a class."""
        return (
            is_plural(noun)
            and not self.describes_a_scene
            and noun not in self.references.antecedents
            and self.is_class(noun)
            and not numeral(noun)
        )

    def is_kind(self, noun: Word) -> bool:
        """A bare noun that is only ever used as a name: "Ice baths work", and the coach recommends them."""
        if self.describes_a_scene:
            return False
        uses = [
            use
            for use in self.uses(noun.lemma)
            if role(use) in (*ARGUMENTS, "attr")
            and (use is noun or is_plural(use) == is_plural(noun) or not is_name(use))
        ]
        if noun.is_a("person") or noun.is_a("thing") or not any(role(use) in SUBJECTS for use in uses):
            return False
        if any(
            determiner(u) is not Determiner.BARE or role(u) == "attr" or modifiers(u) != modifiers(noun) for u in uses
        ):
            return False
        if any(use.first("relcl", "acl") or use.saying("only") for use in uses):
            return False
        # "If prices rose, …" and "prices did not rise" speak of one event.
        is_event = all((verb := governor(u)) and "VBD" in (each.tag for each in (verb, *verb.all("aux"))) for u in uses)
        is_supposed = is_event and any(self.is_rule(use.sentence) for use in uses)
        return not is_plural(noun) or is_supposed or any(role(use) == "dobj" for use in uses)

    @cached_property
    def people_are_the_domain(self) -> bool:
        """Rules about "people" or "someone" cover all that the argument speaks of, unless it says who is no person."""
        people = [word for word in self.words if word.is_a("person") and word.tag != "WP"]
        if any(role(word) == "attr" and not modifiers(word) and not after_there(word) for word in people):
            return False
        if any(
            word.is_a("non_human") and role(word) in ("attr", *SUBJECTS) and self.is_class(word) for word in self.words
        ):
            return False
        return any(self._is_general(word) for word in people if not self.in_conclusion(word))

    def _is_general(self, noun: Word) -> bool:
        verb = governor(noun)
        if determiner(noun) in (Determiner.EVERY, Determiner.NO, Determiner.ANY) or noun.saying("only"):
            return True
        conditional = any(
            word.lower in ("if", "when", "whenever", "unless") for word in self.words if word.sentence == noun.sentence
        )
        return conditional or bool(
            verb and noun.lower == "people" and verb.tag in ("VBP", "VB") and determiner(noun) is Determiner.BARE
        )

    @cached_property
    def counts_exactly(self) -> bool:
        """Numbers are spelled out with ≠ only where the argument sets a bound on one."""
        numerals = filter(None, map(numeral, self.words))
        return any(word.children and (number(word.lower) or 99) <= 4 for word in numerals)
