"""Simple formulas as a person would say them: "Every heron wades", and not "for every x, if x is a heron …"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..english.lexicon import word_class
from ..english.modifiers import has_topic
from ..english.words import among, is_content, lemma, occurrences, words
from ..logic.formula import And, Atom, Exists, ForAll, Formula, Func, Implies, Not, Term, Var, conjuncts, unbind
from ..logic.glosses import as_sentence, fill, negated_gloss, to_english
from ..logic.translation import Translation
from ..logic.walk import free_variables, nodes, substitute, symbols

_NOUN = re.compile(r"is an? (.+)")
_NAMED_FOR_ITS_KIND = r"(.*\b(\w+)) is (an? \2)"
_SINGLING_OUT = frozenset(["a", "an", "every", "each", "any"])
_DEFINITE = frozenset(["the", "this", "that", "these", "those", "my", "our", "your"])
_GRAMMAR = frozenset(["a", "an", "the", "be", "do", "not", "will", "any"])
_ANYONE = frozenset(["who", "whoever", "people", "anyone", "anybody", "everyone", "everybody", "someone", "nobody"])
_PEOPLE = _ANYONE | {"he", "she", "you"}
_THINGS = frozenset(["anything", "everything", "nothing", "whatever"])
_POINTING = frozenset(["his", "her", "hers", "him", "them", "theirs", "one"])  # These are lost on "anyone".
_A_THING = "something", "it", "its"
_MOST_PARTS = 3
_NO_VERB_TO_DENY = "it is not the case"


def listed(parts: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


@dataclass(frozen=True)
class PlainEnglish:
    """Each method gives None for what it cannot word well.

    The grammar makes up phrases such as "is a country music", so its phrases are used only where the text has them.
    """

    translation: Translation

    def sentence(self, formula: Formula) -> str | None:
        said = self._rule(formula) if isinstance(formula, ForAll) else self.clause(formula)
        return said and as_sentence(said)

    def reading(self, formula: Formula) -> str:
        """For a formula that must be shown. Failing plain words, a rule with two variables has X and Y for them."""
        variables, body = unbind(ForAll, formula)
        if said := self.sentence(formula):
            return said
        if not (variables and isinstance(body, Implies)):
            return self.translation.reading(formula)
        letters = {each.name: Func(f"#{each.name}") for each in variables}
        glosses = self.translation.glosses | {each.name: name.upper() for name, each in letters.items()}
        said = to_english(substitute(body, letters), glosses)
        if len(variables) == 1:
            before, _, after = re.sub(rf"\b{variables[0].name.upper()}\b", "\0", said).partition("\0")
            someone, they, their = ("someone", "that person", "their") if self._is_of_people(formula) else _A_THING
            said = before + someone + after.replace("\0's", their).replace("\0", they)
        return as_sentence(said)

    def link(self, formula: Formula) -> str | None:
        """An assumption about wording, with the two phrases quoted. Each keeps its own tense and its own pronouns."""
        variables, body = unbind(ForAll, formula)
        if isinstance(body, Atom) and (fact := self._fact(body)) and (named := re.fullmatch(_NAMED_FOR_ITS_KIND, fact)):
            return f"What the text calls “{named[1]}” is taken to be {named[3]}."
        if not isinstance(body, Implies) or len(variables) > 1:
            return None
        one, other = (self.phrase(e, variables[0]) if variables else self._fact(e) for e in (body.left, body.right))
        if not (one and other) or (variables and _NOUN.fullmatch(one)):  # "Every poodle is a dog" needs no quotes.
            return None
        return f"“{one[0].upper()}{one[1:]}” is taken to imply “{other}”."

    def clause(self, formula: Formula) -> str | None:
        """For a formula about named things."""
        match formula:
            case Implies(left, right):
                condition, consequence = self._joined(left), self._joined(right)
                return condition and consequence and f"if {condition}, then {consequence}"
            case Not(And((one, other))):
                parts = [self._fact(one), self._fact(other)]
                return f"it cannot be true both that {parts[0]} and that {parts[1]}" if all(parts) else None
            case Exists(var, body) if not any(isinstance(node, Func) for node in nodes(body)):
                phrases = self._phrases(body, var)
                return self.something_that(phrases) if phrases else None
        return self._joined(formula)

    def phrase(self, literal: Formula, subject: Var | Func) -> str | None:
        """What the literal says of its subject: "does not wade"."""
        holds = not isinstance(literal, Not)
        atom = literal.body if isinstance(literal, Not) else literal
        others: dict[Term, str] = {}
        if isinstance(atom, Exists) and len(parts := conjuncts(atom.body)) == 2:  # "has a badge"
            if not (noun := _NOUN.fullmatch(self.phrase(parts[0], atom.var) or "")):
                return None
            others[atom.var] = noun[0].removeprefix("is ")
            atom = parts[1]
        if not isinstance(atom, Atom) or atom.args[:1] != (subject,):
            return None
        if not all(each in others or (isinstance(each, Func) and not each.args) for each in atom.args[1:]):
            return None
        gloss = self.translation.gloss(atom)
        names = ["{0}", *(others.get(each) or to_english(each, self.translation.glosses) for each in atom.args[1:])]
        said = fill(gloss if holds else negated_gloss(gloss), names)
        is_fit = said.startswith("{0} ") and "{" not in said[1:] and self._is_in_the_text(fill(gloss, names)[4:])
        return said[4:] if is_fit else None

    def something_that(self, phrases: Sequence[str], last: str = "and") -> str:
        """“There is a heron that wades”, or “something wades” where no phrase is a noun."""
        noun, rest = _headed(phrases)
        if not noun:
            return f"{'someone' if self._is_about_people else 'something'} {listed(rest, last)}"
        return f"there {noun}" + f" that {listed(rest, last)}" * bool(rest)

    def _joined(self, formula: Formula) -> str | None:
        parts = [self._fact(each) for each in conjuncts(formula)]
        return listed(list(map(str, parts))) if all(parts) and len(parts) <= _MOST_PARTS else None

    def _fact(self, literal: Formula) -> str | None:
        atom = literal.body if isinstance(literal, Not) else literal
        if isinstance(atom, Atom) and not atom.args:
            said = to_english(literal, self.translation.glosses)
            return said if self._is_in_the_text(self.translation.gloss(atom)) and _NO_VERB_TO_DENY not in said else None
        subject = next((each.args[0] for each in nodes(atom) if isinstance(each, Atom) and _has_a_name(each)), None)
        if not isinstance(subject, Func) or free_variables(literal) or not (phrase := self.phrase(literal, subject)):
            return None
        name = to_english(subject, self.translation.glosses)
        last = name.split()[-1]
        if phrase.startswith("were ") and not last.endswith("s"):  # It comes from "if it were …".
            phrase = f"is {phrase.removeprefix('were ')}"
        is_plural = self.translation.is_by_grammar and last.islower() and last.endswith("s") and lemma(last) != last
        return fill(f"{{0}} {phrase}", [name], plural=is_plural)

    def _phrases(self, formula: Formula, subject: Var) -> list[str] | None:
        parts = [self.phrase(each, subject) for each in conjuncts(formula)]
        return list(map(str, parts)) if all(parts) and len(parts) <= _MOST_PARTS else None

    def _rule(self, rule: ForAll) -> str | None:
        if not isinstance(rule.body, Implies):
            return None
        given, then = self._phrases(rule.body.left, rule.var), self._phrases(rule.body.right, rule.var)
        if not (given and then) or _POINTING.intersection(words(" ".join([*given, *then]))):
            return None
        noun, rest = _headed(given)
        claimed = _NOUN.fullmatch(then[0])
        kind = words(claimed[1])[-1] if claimed else ""
        may_be_a_thing = has_topic(kind, "animal", "artifact", depth=2)
        is_a_person = self._is_of_people(rule) or (has_topic(kind, "person") and not may_be_a_thing)
        subject = f"every {noun.split(' ', 2)[2]}" if noun else "anyone" if is_a_person else "anything"
        if noun and len(then) == 1 and (denied := re.fullmatch(r"is not (.+)", then[0])):
            subject, then = subject.replace("every", "no", 1), [f"is {denied[1]}"]
        elif noun and any(" not " in each or "cannot" in each for each in then):
            subject = noun.removeprefix("is ")  # "Every cat does not swim" has two meanings.
        that = "who" if subject == "anyone" else "that"
        return f"{subject}{f' {that} {listed(rest)}' * bool(rest)} {listed(then)}"

    def _is_in_the_text(self, phrase: str) -> bool:
        if not self.translation.is_by_grammar:
            return True
        if not occurrences(_telling(words(phrase)), _telling(self._words)):
            return False
        if not (noun := _NOUN.fullmatch(phrase)):
            return not (phrase.startswith("is ") and "been" in self._words)  # "Has been to Rome" is no "is to Rome".
        if not is_content(words(noun[1])[0]) or among(noun[1], "counting", "degree", "logical"):
            return False
        head, text = lemma(words(noun[1])[-1]), self._words  # It must be a noun that can be counted.
        uses = [at for at, word in enumerate(text) if lemma(word) == head]
        return any(text[at] != head or _SINGLING_OUT & {*text[max(at - len(words(noun[1])), 0) : at]} for at in uses)

    def _is_of_people(self, rule: Formula) -> bool:
        """Not if the text says the same only of things, such as "the porch light"."""
        said = (node for each in self.translation.formulas for node in nodes(each) if isinstance(node, Atom))
        bearers = (each.args[0] for each in said if _has_a_name(each) and each.name in symbols(rule))
        names = [words(to_english(each, self.translation.glosses)) for each in bearers]
        are_things = all(
            e[0] in _DEFINITE and not any(has_topic(lemma(word), "person") for word in e[1:]) for e in names
        )
        return self._is_about_people and not (names and are_things and _ANYONE.isdisjoint(self._words))

    @cached_property
    def _words(self) -> list[str]:
        return words(" ".join(self.translation.argument.sentences))

    @cached_property
    def _is_about_people(self) -> bool:
        if _THINGS.intersection(self._words) and _ANYONE.isdisjoint(self._words):
            return False
        return not (_PEOPLE | word_class("person")).isdisjoint(self._words)


def _has_a_name(atom: Atom) -> bool:
    return bool(atom.args) and isinstance(atom.args[0], Func) and not atom.args[0].args


def _headed(phrases: Sequence[str]) -> tuple[str | None, list[str]]:
    """The first phrase that is a noun, and the others."""
    noun = next(filter(_NOUN.fullmatch, phrases), None)
    return noun, [each for each in phrases if each != noun]


def _telling(said: list[str]) -> list[str]:
    return [each for each in map(lemma, said) if each not in _GRAMMAR]
