"""A policy as typed variables and rules, and the checks that a person's or a model's edit must pass."""

import re
from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..errors import InputError
from ..logic.formula import Atom, Exists, ForAll, Formula, Func, Iff, Implies, LogicError, Quote, conjoin, conjuncts
from ..logic.parser import parse
from ..logic.problem import Problem
from ..logic.walk import nodes, symbols
from .index import Index
from .reading import reading

FORMAT_VERSION = 2
COMES_TO = r"(?:that|it) comes to"  # opens the description of an amount that does not name its outcome
MAX_RULES = 10_000
# A fact is the customer's to state. The others are outcomes, which only a rule gives.
Role = Literal["fact", "gets", "pays", "must", "may get"]
RemarkKind = Literal["untranslated", "conflict", "clash", "never applies", "discretionary", "edit", "no rule"]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Variable(_Entry):
    name: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")
    type: Literal["boolean", "number"] = "boolean"
    unit: str = ""
    role: Role = "fact"
    description: str
    of: str = ""  # the outcome whose amount it is


class Rule(_Entry):
    id: str
    formula: str
    reading: str = ""  # of the formula, and never read back
    source: str = ""
    section: str = ""
    is_edited: bool = False  # or added, by the user. The file's checksums tell.


class Remark(_Entry):
    """What the reader of a policy should know."""

    kind: RemarkKind
    source: str
    section: str = ""
    note: str = ""
    rules: list[str] = []  # the ids of those that it concerns


class Rulebook(_Entry):
    format: Literal["nl2fol-policy"] = "nl2fol-policy"
    version: int = FORMAT_VERSION
    title: str = ""
    model: str = ""  # that wrote the rules, if one did
    subjects: list[str] = []  # what every case is about
    variables: list[Variable] = []
    rules: list[Rule] = Field(default=[], max_length=MAX_RULES)
    remarks: list[Remark] = []

    @cached_property
    def by_name(self) -> dict[str, Variable]:
        return {each.name: each for each in self.variables}

    @cached_property
    def in_force(self) -> list[Rule]:
        """A file may hold built links between outcomes that only share words. No passage says so."""
        return [each for each in self.rules if each.source or each.is_edited]

    @cached_property
    def defined(self) -> set[str]:
        """The terms that a definition gives their meaning."""
        return {
            each.left.name for each in self.formulas.values() if isinstance(each, Iff) and isinstance(each.left, Atom)
        }

    @cached_property
    def index(self) -> Index:
        return Index(self)

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        return {each.id: self.parsed(each.formula, f"rule {each.id}") for each in self.rules}

    @cached_property
    def mentions(self) -> dict[str, list[Rule]]:
        """For each variable, the rules that have it."""
        found: dict[str, list[Rule]] = {name: [] for name in self.by_name}
        for rule in self.in_force:
            for name in symbols(self.formulas[rule.id]):
                found[name].append(rule)
        return found

    def with_changes(self, **changes: object) -> "Rulebook":
        """Checked anew, and with none of what this one has worked out."""
        return Rulebook.model_validate({name: getattr(self, name) for name in Rulebook.model_fields} | changes)

    def parsed(self, text: str, place: str) -> Formula:
        try:
            formula = parse(text)
            for node in nodes(formula):
                if isinstance(node, ForAll | Exists | Quote) or (isinstance(node, Atom | Func) and node.args):
                    raise LogicError("a rule is about one case, so it has no quantifier and no arguments.")
                if isinstance(node, Atom | Func):
                    self._require(node.name, "boolean" if isinstance(node, Atom) else "number")
            if obstacle := Problem.of([], formula).obstacle:
                raise LogicError(obstacle)
        except LogicError as error:
            raise InputError(f"In {place}: {error}") from error
        return formula

    def _require(self, name: str, kind: str) -> None:
        if name not in self.by_name:
            raise LogicError(f"{name} is not among the variables.")
        if self.by_name[name].type != kind:
            raise LogicError(f"{name} is used as a {kind}, but it is a {self.by_name[name].type}.")

    def read(self, formula: Formula) -> str:
        variables = [self.by_name[name] for name in symbols(formula)]
        described = {each.name: (each.description, each.unit) for each in variables}
        said = {each.of for each in variables if not re.match(COMES_TO, each.description)}  # by their amounts
        return reading(_without(formula, said), described)

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        for kind, names in (("variables", [v.name for v in self.variables]), ("rules", [r.id for r in self.rules])):
            if len(set(names)) < len(names):
                raise InputError(f"Two {kind} are called {next(each for each in names if names.count(each) > 1)}.")
        for variable in self.variables:
            if variable.of and variable.of not in self.by_name:
                raise InputError(f"{variable.name} is the amount of {variable.of}, which is not among the variables.")
        self.rules = [each.model_copy(update={"reading": self.read(self.formulas[each.id])}) for each in self.rules]
        return self


def _without(formula: Formula, names: set[str]) -> Formula:
    """Less these outcomes, where it gives them beside something else."""
    if isinstance(formula, Implies):
        return Implies(formula.left, _without(formula.right, names))
    parts = [each for each in conjuncts(formula) if not (isinstance(each, Atom) and each.name in names)]
    return conjoin(parts) if parts else formula


def identifier(words: str, *, is_number: bool) -> str:
    parts = list(dict.fromkeys(re.findall(r"[a-z]+", words.lower())))[:5] or ["it"]
    name = "_".join(parts) if is_number else "".join(map(str.capitalize, parts))
    return (
        f"{name}_"
        if name.lower() in ("and", "or", "not", "xor", "iff", "implies", "true", "false", "all", "some", "v")
        else name
    )
