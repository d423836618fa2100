"""What a formula says of one thing, as a class expression."""

from collections.abc import Sequence

from ..logic.formula import (
    And,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Truth,
    Var,
    Xor,
    negate,
)
from ..logic.walk import free_variables, nodes, replace, substitute
from .expressions import (
    NOTHING,
    THING,
    UNIVERSAL_ROLE,
    Entity,
    Expression,
    OutsideOwlError,
    build,
    complement,
    intersection,
    role,
    union,
)


def individual(constant: Term) -> Entity:
    assert isinstance(constant, Func)
    return Entity("NamedIndividual", constant.name)


def concept(formula: Formula, subject: Var) -> Expression:
    """The class of all that the formula is true of. `subject` is its only free variable, if it has one."""
    match formula:
        case Truth(value):
            return THING if value else NOTHING
        case Not(body):
            return complement(concept(body, subject))
        case And(parts):
            return intersection(concept(part, subject) for part in parts)
        case Or(parts):
            return union(concept(part, subject) for part in parts)
        case Implies(left, right):
            return concept(Or((negate(left), right)), subject)
        case Iff(left, right):
            return concept(And((Implies(left, right), Implies(right, left))), subject)
        case Xor(left, right):
            return concept(And((Or((left, right)), Not(And((left, right))))), subject)
        case ForAll(variable, body):
            return complement(concept(Exists(variable, negate(body)), subject))
        case Exists():
            return tree(demands(formula, [subject]), subject)
        case Compare():
            raise OutsideOwlError("it compares numbers")
    if subject in free_variables(formula):
        return _atomic(formula, subject)
    # "Ann sings" is true of anything, provided that there is an Ann who sings.
    constant = next(node for node in nodes(formula) if isinstance(node, Func))
    return tree([Equal(other := Var("other"), constant), replace(formula, {constant: other})], subject)


def _atomic(formula: Atom | Equal, subject: Var) -> Expression:
    match formula:
        case Equal(left, right):
            return THING if left == right else build("ObjectOneOf", individual(right if left == subject else left))
        case Atom(name, (first, second)) if first == second:
            return build("ObjectHasSelf", role(name))
        case Atom(name, (first, second)):
            other = second if first == subject else first
            return build("ObjectHasValue", role(name, inverse=first != subject), individual(other))
    return Entity("Class", formula.name)


def demands(formula: Formula, taken: list[Var]) -> list[Formula]:
    """The formula as a list of conditions on things that exist. Each of these gets a new variable, added to `taken`."""

    def opened(part: Formula) -> list[Formula]:
        return demands(part, taken) if len(free_variables(part)) > 1 else [part]

    match formula:
        case Exists(variable, body) | Not(ForAll(variable, body)):
            taken.append(new := Var(f"#{len(taken)}:{variable.name}"))
            body = substitute(body, {variable.name: new})
            return demands(body if isinstance(formula, Exists) else negate(body), taken)
        case And(parts):
            return [each for part in parts for each in opened(part)]
        case Not(Or(parts)):
            return [each for part in parts for each in opened(negate(part))]
        case Not(Implies(left, right)):
            return [*opened(left), *opened(negate(right))]
        case Not(Not(body)):
            return demands(body, taken)
    return [formula]


def tree(conditions: Sequence[Formula], root: Var) -> Expression:
    """Roll the conditions up from the leaves to `root`. What is not linked to it need only exist somewhere."""
    links = [each for each in conditions if len(free_variables(each)) > 1]
    match [link for link in links if not isinstance(link, Atom)]:
        case [Or(choices) as link] if all(isinstance(choice, Atom) for choice in choices):  # "owns or rents a boat"
            return union(tree([choice if each == link else each for each in conditions], root) for choice in choices)
        case [_, *_]:
            raise OutsideOwlError("it says more of two quantified things than that a relation links them")
    seen: set[Var] = set()

    def rolled(variable: Var, way_in: Formula | None) -> Expression:
        if variable in seen:
            raise OutsideOwlError("its things are linked twice or in a ring, and a class can only describe a tree")
        seen.add(variable)
        parts = [concept(each, variable) for each in conditions if free_variables(each) == [variable]]
        for link in (each for each in dict.fromkeys(links) if each != way_in and variable in free_variables(each)):
            assert isinstance(link, Atom)
            other = next(each for each in free_variables(link) if each != variable)
            relation = role(link.name, inverse=link.args[0] != variable)
            parts.append(build("ObjectSomeValuesFrom", relation, rolled(other, link)))
        return intersection(parts)

    parts = [rolled(root, None), *(concept(each, root) for each in conditions if not free_variables(each))]
    for variable in (variable for each in conditions for variable in free_variables(each)):
        if variable not in seen:
            parts.append(build("ObjectSomeValuesFrom", UNIVERSAL_ROLE, rolled(variable, None)))
    return intersection(parts)
