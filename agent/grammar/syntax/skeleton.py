"""How a sentence's clauses hang together.

Parsers attach clauses to each other unreliably, but find the clauses themselves well. So the
clauses are cut out of the tree, and the words between them decide the structure.
"""

from dataclasses import dataclass, replace
from typing import Literal

from ...english.connectives import CONDITIONS, COORDINATORS, PAIRING, REASONS, SUBORDINATORS
from ...english.lexicon import word_class
from .tree import SUBJECTS, UnanalysableError, Word, in_order


@dataclass(frozen=True)
class Clause:
    verb: Word
    lead: tuple[str, ...] = ()  # the connectives and punctuation before it

    def led_by(self, words: frozenset[str] | set[str]) -> str | None:
        return next((word for word in self.lead if word in words), None)


@dataclass(frozen=True)
class Junction:
    kind: Literal["and", "or", "and then"]
    parts: tuple["Statement", ...]


@dataclass(frozen=True)
class Subordination:
    connective: str  # "if", "only if", "because", …
    main: "Statement"
    side: "Statement"
    set_off: bool = False  # by a comma


Statement = Clause | Junction | Subordination


def clauses(statement: Statement) -> list[Word]:
    """Their verbs."""
    match statement:
        case Clause(verb):
            return [verb]
        case Junction(_, parts):
            return [verb for part in parts for verb in clauses(part)]
    return in_order([*clauses(statement.main), *clauses(statement.side)])


def words_of(statement: Statement) -> list[Word]:
    return [word for verb in clauses(statement) for word in verb.subtree()]


def skeleton(root: Word) -> Statement:
    """The clauses under `root`, each as a tree of its own and without the words between them."""
    words = root.subtree()
    heads = in_order([root, *_clause_heads(root)])
    verbs = [head.without(*heads) for head in heads]
    leads = [_lead(verb, words, verbs) for verb in verbs]
    between = {word for lead in leads for word in lead}
    for verb in (each for each in verbs if each != root):  # Or "mostly when it rains" would say that it rains.
        if (word := verb.saying(*CONDITIONS, "until")) and word.place < verb.place and word not in between:
            raise UnanalysableError(f"the words before “{word.lower}” were not read")
    return _statement(
        [Clause(verb.skipping(between), tuple(w.lower for w in lead)) for verb, lead in zip(verbs, leads, strict=True)]
    )


def _clause_heads(word: Word) -> list[Word]:
    found = []
    for child in word.children:
        if _is_clause(child, word):
            found += [child, *_clause_heads(child)]
        elif child.dep in ("conj", "attr", "acomp", "xcomp", "dobj", "prep", "pobj", "oprd", "advmod", "agent"):
            found += _clause_heads(child)
        elif child.dep == "ccomp":  # In "she says A, and B", B is no part of what she says.
            for later in child.all("conj"):
                before = [word.lower for word in child.subtree() if word.place < later.subtree()[0].place][-2:]
                if later.first(*SUBJECTS) and before in ([",", "and"], [",", "but"]) and not later.saying("that"):
                    found += [later, *_clause_heads(later)]
    return found


def _is_clause(word: Word, head: Word) -> bool:
    marks = {child.lower for child in word.all("mark", "advmod") if child.place < word.place}
    if not word.first(*SUBJECTS):
        return word.dep == "advcl" and bool(marks & CONDITIONS) and not marks & {"as", "even"}
    if word.dep == "advcl":
        unusual = {mark.lower for mark in word.all("mark")} - SUBORDINATORS or marks & {"so", "where", "how"}
        is_a_time = word.subtree()[0].quantity and marks & {"before", "after"}  # "2 days after it is sent"
        return not (unusual or is_a_time) and not {"as", "if"} <= marks and (word.is_finite or not word.first("aux"))
    if word.dep == "ccomp" and (when := word.saying("when")) and when.saying("only"):
        return True
    if word.dep == "ccomp":  # A comma splice, unless it is "P, he said".
        reported = head.is_a("attitude") and not any(c.place > head.place for c in head.all("ccomp", "dobj"))
        return word.place < head.place and not reported
    return word.dep in ("conj", "parataxis") and not (word.dep == "parataxis" and word.is_a("attitude"))


def _lead(verb: Word, words: list[Word], verbs: list[Word]) -> list[Word]:
    def is_between(word: Word) -> bool:
        if word.is_punctuation:
            return bool(word.text) and word.dep != "case"
        if word.lower not in word_class("between_clauses") or word in verbs:
            return False
        if word.lower in PAIRING:
            is_a_noun = word.dep in (*SUBJECTS, "dobj")  # "It needs both, and …"
            return len(verbs) > 1 and not is_a_noun and any(word in each.children for each in verbs)
        if word.lower == "so" and any(each.lower == "far" and word in each.children for each in words):
            return False
        if word.lower in ("only", "even", "exactly", "not"):
            following = words[words.index(word) + 1 :][:1]
            return bool(following) and following[0].lower in SUBORDINATORS and is_between(following[0])
        if word.lower in ("when", "whenever", "then", "so", "yet", "once", "otherwise"):
            return word.dep in ("advmod", "mark", "cc")
        return word.dep in ("mark", "cc") or (word.lower in CONDITIONS and word.dep != "dobj")

    start = next((word for word in verb.subtree() if not is_between(word)), verb)
    lead: list[Word] = []
    for word in reversed([word for word in words if word.place < start.place]):
        if not is_between(word):
            break
        lead.insert(0, word)
    return lead


def _without(clause: Clause, *words: str) -> Clause:
    return replace(clause, lead=tuple(word for word in clause.lead if word not in words))


def _statement(items: list[Clause]) -> Statement:
    """From the loosest connective to the tightest."""
    for rule in (
        _otherwise,
        _order_and_outcome,
        _semicolons,
        _closing_reason,
        _commas,
        _opening_subordinate,
        _closing_subordinate,
        _alternatives,
    ):
        if found := rule(items):
            return found
    if len(items) > 1:
        return Junction("and then" if "then" in items[-1].lead else "and", tuple(_statement([item]) for item in items))
    if stray := items[0].led_by(CONDITIONS | {"or", "nor", "not", "until", "otherwise"}):
        raise UnanalysableError(f"“{stray}” lacks a clause")
    return items[0]


def _split(items: list[Clause], cuts: list[int]) -> Statement | None:
    if not cuts:
        return None
    joining = {word for cut in cuts for word in items[cut].lead}
    groups = [items[start:end] for start, end in zip([0, *cuts], [*cuts, len(items)], strict=True)]
    if {"or", "and"} <= joining or {"or", "but"} <= joining:
        return _split(items, [cut for cut in cuts if "or" not in items[cut].lead])
    outer = (*COORDINATORS, ",", ";", ":", "neither", "either")
    parts = tuple(_statement([_without(group[0], *outer), *group[1:]]) for group in groups)
    if denials := joining & {"nor", "neither"}:
        raise UnanalysableError(f"“{min(denials)}” joins two clauses")
    return Junction("or" if "or" in joining else "and then" if "then" in joining else "and", parts)


def _otherwise(items: list[Clause]) -> Statement | None:
    """A, otherwise B. After "if C, A" it stands for "if not C"."""
    at = next((at for at, item in enumerate(items) if at and "otherwise" in item.lead), None)
    if at is None:
        return None
    first, second = _statement(items[:at]), _statement([replace(items[at], lead=()), *items[at + 1 :]])
    if isinstance(first, Subordination) and first.connective == "if":
        return Junction("and", (first, Subordination("unless", second, first.side)))
    return Junction("or", (first, second))


def _order_and_outcome(items: list[Clause]) -> Statement | None:
    """“Be late and you will lose your seat” does not say that you will."""
    order, word = items[0].verb, items[-1].led_by({"and", "or"})
    if len(items) != 2 or not word or order.tag != "VB" or order.first(*SUBJECTS) or items[0].lead:
        return None
    if not any(each.lemma in ("will", "you", "can") for each in items[1].verb.children):
        return None
    you = Word("you", order.subtree()[0].place - 0.5, "you", "PRP", "nsubj")
    deed = Clause(replace(order, tag="VBP").with_children([you, *order.children]))
    return Subordination("if" if word == "and" else "unless", Clause(items[1].verb), deed)


def _semicolons(items: list[Clause]) -> Statement | None:
    """A; B; and C."""
    return _split(items, [at for at, item in enumerate(items) if at and item.led_by({";", ":"})])


def _closing_reason(items: list[Clause]) -> Statement | None:
    """A, because B, and C. The reasons run to the end."""
    for at, item in enumerate(items):
        opened = items[0].led_by(SUBORDINATORS) and at <= (_main_clause(items) or len(items))
        if at and not opened and item.led_by(REASONS) and not item.led_by(COORDINATORS):
            return _subordinate(items[:at], items[at:], "," in item.lead)
    return None


def _commas(items: list[Clause]) -> Statement | None:
    """A, and if B, C."""
    cuts, start = [], 0
    for at, item in enumerate(items):
        opener = items[start].led_by(SUBORDINATORS)
        if at <= start + ((_main_clause(items[start:]) or len(items)) if opener else 0):
            continue
        if item.led_by(SUBORDINATORS):
            is_cut = bool(item.led_by(COORDINATORS)) or ("," in item.lead and bool(_main_clause(items[at:])))
        elif opener:  # After "if A, B", a further clause is a new statement only if it takes up A or B.
            is_cut = (
                "," in item.lead and "or" not in item.lead and ("but" in item.lead or _repeats(item, items[start:at]))
            )
            is_cut |= "," in item.lead and opener not in CONDITIONS
        else:
            # In "A and B if not A", the condition is about B alone.
            echoed = any(each.led_by(CONDITIONS) and _repeats(each, items[start:at]) for each in items[at + 1 :])
            is_cut = "," in item.lead or ("and" in item.lead and echoed)
        if is_cut:
            cuts.append(start := at)
    return _split(items, cuts)


def _repeats(item: Clause, earlier: list[Clause]) -> bool:
    def gist(clause: Clause) -> str:
        return (clause.verb.first("acomp", "attr") or clause.verb).lemma

    return gist(item) in map(gist, earlier)


def _main_clause(items: list[Clause]) -> int | None:
    """Where the main clause begins, after an opening "if" or "since"."""
    pending = 0
    for at, item in enumerate(items[1:], 1):
        if item.led_by(COORDINATORS):
            pending += bool(item.led_by(SUBORDINATORS))
        elif item.led_by(SUBORDINATORS) and not item.led_by({",", "then"}):
            continue
        elif pending:
            pending -= 1
        elif "then" in item.lead or not _is_inside_a_list(items[at + 1 :]):
            return at
    return None


def _is_inside_a_list(rest: list[Clause]) -> bool:
    """In "if A, B, and C, D", does "and C, D" still lie ahead?"""
    joined = False
    for item in rest:
        if item.led_by(SUBORDINATORS):
            return False
        if item.led_by(COORDINATORS):
            joined = True
        elif joined:
            return True
    return False


def _opening_subordinate(items: list[Clause]) -> Statement | None:
    """If A, then B."""
    if items[0].led_by(SUBORDINATORS) and (at := _main_clause(items)):
        return _subordinate([_without(items[at], ",", "then"), *items[at + 1 :]], items[:at], set_off=True)
    return None


def _closing_subordinate(items: list[Clause]) -> Statement | None:
    """B if A."""
    for at, item in enumerate(items):
        if at and item.led_by(SUBORDINATORS):
            return _subordinate(items[:at], items[at:], "," in item.lead)
    return None


def _subordinate(main: list[Clause], side: list[Clause], set_off: bool) -> Statement:
    lead = side[0].lead
    at = next(at for at, word in enumerate(lead) if word in SUBORDINATORS)
    if not at and lead[0] in ("if", "when") and (only := _early_only(main[-1].verb, side[0].verb)):
        main = [*main[:-1], replace(main[-1], verb=main[-1].verb.without(only))]
        lead, at = ("only", *lead), 1
    connective = " ".join([*(word for word in lead[:at] if word in ("only", "even", "exactly", "not")), lead[at]])
    rest = [replace(side[0], lead=lead[at + 1 :]), *side[1:]]
    return Subordination(connective, _statement(main), _statement(rest), set_off)


def _early_only(verb: Word, condition: Word) -> Word | None:
    """In "Pia only swims if it is warm" and "is only valid if", "only" belongs to the condition."""
    for word in (verb, *verb.all("acomp")) if verb.place < condition.place else ():
        only = word.saying("only")
        if only and only.dep == "advmod" and (only.place < word.place or verb.lemma == "be") and not verb.first("neg"):
            return only
    return None


def _alternatives(items: list[Clause]) -> Statement | None:
    """A and B or C."""
    return _split(items, [at for at, item in enumerate(items) if at and item.led_by({"or", "nor"})])
