"""One sentence as provisions: an outcome, with the conditions that suffice for it or that it needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from ..english.quantities import amount_pattern
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word
from ..logic.formula import Atom, Formula, Truth, conjoin, disjoin, negate
from .amounts import amounts
from .conditions import OTHERWISE, clauses, condition_of, tree
from .outcomes import Outcome, outcome_of
from .simplifying import ALWAYS, NEVER
from .wording import is_a_person, phrase

LISTED = "the listed"
_THIS = r"(?:this|that|these|it|the \w+(?: \w+)?)(?: (?:rule|clause|charge|fee|offer|limit|cap|requirement|policy))?"
SAME_CASE = Atom("#the same case")
Reader = Callable[[str], Formula]


@dataclass(frozen=True)
class Provision:
    """With no `outcome`, it is an exception to the rule before it, or defines its `term`."""

    outcome: Outcome | None
    conditions: Formula = ALWAYS
    exceptions: Formula = NEVER
    kind: Literal["sufficient", "necessary", "exception", "definition"] = "sufficient"
    term: str = ""
    prevails: bool = False  # its wording puts it above other rules
    is_implied: bool = False  # by one that says that it is free
    comment: str = ""  # the words from which it was inferred


def sentence_provisions(text: str, listed: Formula | None = None, *, is_answer: bool = False) -> list[Provision]:
    def condition(said: str) -> Formula:
        if not (listed and LISTED in said):
            return condition_of(said)
        parts = re.split(r",? (?:and )?(?:provided(?: that)?|as long as|and) ", said.strip(" ,"))
        return conjoin(listed if each == LISTED else condition_of(each) for each in parts)

    if not is_answer and (defined := _definition(text)):
        return [defined]
    text, prevails = without(
        rf"^but (?!not)|(?:^|, ){phrase('overriding')}(?:, |$)",
        re.sub(r"(?i)^((?:if|when|where) [^,]+), (though|however),", r"\2, \1,", text),
    )
    text = text.replace(" though ", ", though ").replace(",,", ",")
    text, is_discretionary = without(rf",? {phrase('discretion')},?", text)
    if not is_answer and (excepted := _exception(text)):
        return excepted
    text = re.sub(rf"(?i)\b{phrase('free')}\b", "for free", text)
    text = re.sub(r"\b(can|may|cannot|can't) apply for\b", r"\1 request", text)
    text = re.sub(r"(?i)\bno[ -]one\b", "nobody", re.sub(r"^(.+) otherwise$", r"Otherwise, \1", text))
    if not is_answer:
        text = _with_limit_as_a_condition(text)
        text = re.sub(
            r"(?i)^(you (?:can|may|could)) (?:then (.+)|(.+) instead)$",
            lambda found: f"In that case, {found[1].lower()} {found[2] or found[3]}",
            text,
        )
    text = re.sub(r"^No more than (\d+ \w+) (?:may|can)\b", r"More than \1 cannot", text)
    capped = re.search(
        rf"(?i),? (?:up to a (?:maximum|limit|cap|total) of|to a maximum of|capped at) ({amount_pattern()})$", text
    )
    cap = amounts(capped[1])[0].quantity if capped and any(each.quantity.per for each in amounts(text)) else None
    text = text[: capped.start()] if capped and cap else text
    text, exceptions, special = _with_exceptions_apart(text, condition)
    text, sufficient, necessary = _with_conditions_apart(text, condition, is_answer=is_answer)
    found = []
    for verb in _main_clauses(text):
        outcome = outcome_of(verb, is_answer=is_answer, is_discretionary=is_discretionary)
        outcome = replace(outcome, cap=cap)
        if outcome.is_a_report and not (
            is_answer
            or necessary
            or (sufficient and outcome.conditions == ALWAYS)
            or (sufficient and verb.first(*SUBJECTS))
        ):
            raise UnanalysableError("it is not clear what it grants, charges or demands")
        rule = Provision(outcome, comment=f"maximum {cap.text}" if cap else "", prevails=prevails)
        if necessary or outcome.is_restricted:
            needed = conjoin(
                [*necessary, *sufficient, *[outcome.conditions] * (outcome.is_restricted and not necessary)]
            )
            scope = negate(outcome.conditions) if necessary else Truth(False)
            if needed == Truth(True):
                raise UnanalysableError("it is not clear what “only” limits")
            found.append(replace(rule, kind="necessary", conditions=needed, exceptions=disjoin([scope, *exceptions])))
        else:
            found.append(
                replace(rule, conditions=conjoin([outcome.conditions, *sufficient]), exceptions=disjoin(exceptions))
            )
    free, plain = found[0], re.sub(r"(?i) (?:for )?free(?: of charge)?\b", "", text)
    if len(found) == 1 and plain != text and free.outcome and not free.outcome.holds and free.outcome.has_a_deed:
        found.append(replace(free, outcome=outcome_of(tree(plain), is_answer=is_answer), is_implied=True))
    for case, said in special:
        found += _for_the_exception(case, said, found[0])
    return found


def _with_limit_as_a_condition(text: str) -> str:
    """“A bag must not weigh more than 8 kg” refuses one that does."""
    found = re.fullmatch(r"(.+?) (must not|shall not|may not|cannot|must|shall) (be|weigh|exceed) (.+)", text)
    bound = amounts(found[4]) if found else []
    if not (found and len(bound) == 1 and bound[0].start == 0) or is_a_person(found[1].split()[-1].lower()):
        return text
    verb = {"be": "is", "weigh": "weighs", "exceed": "is more than"}[found[3]]
    return f"{found[1]} is {'not allowed if' if 'not' in found[2] else 'allowed only if'} it {verb} {found[4]}"


def without(pattern: str, text: str) -> tuple[str, bool]:
    shorter = " ".join(re.sub(pattern, " ", text, flags=re.IGNORECASE).split())
    return shorter, shorter != " ".join(text.split())


def _definition(text: str) -> Provision | None:
    quoted = r"[\"“']([^\"“”]+?)[\"”']"
    if found := re.fullmatch(
        rf"(?i)(?:an? |the |your )?(.+) (?:is|are|counts? as) {quoted} (?:when|if|where) (.+)", text
    ):
        return Provision(None, condition_of(found[3]), kind="definition", term=f"it is a {found[2]} {found[1]}")
    if found := re.fullmatch(
        rf"(?i)we (?:call|count|treat) (?:an? |your )?(.+?) (?:as )?{quoted} (?:when|if|where) (.+)", text
    ):
        return Provision(None, condition_of(found[3]), kind="definition", term=f"it is a {found[2]} {found[1]}")
    found = re.fullmatch(
        rf"(?i)(?:by |an? |the (?:term )?)?{quoted},? (?:we mean|means(?: that)?|is|are|refers to) (.+)", text
    )
    found = found or re.fullmatch(r"(?i)(?:an? |the term )?((?:[\w-]+ ){0,2}[\w-]+) (?:means|is defined as) (.+)", text)
    if not found:
        return None
    meaning = found[2] if tree(found[2]).first(*SUBJECTS) and tree(found[2]).is_verb else ""
    if meaning:
        return Provision(None, condition_of(meaning), kind="definition", term=f"it is {found[1].lower()}")
    return Provision(None, condition_of(f"it is {found[2]}"), kind="definition", term=f"it is a {found[1].lower()}")


def _exception(text: str) -> list[Provision] | None:
    """A sentence that only limits the rule before it."""
    forms = (
        rf"{_THIS} (?:does not|doesn't|do not|don't|will not|won't) (?:apply"
        rf"|extend|cover|include)(?: (?:to|for|if|where|when))? (?P<case>.+)",
        r"(?:this|that) excludes (?P<case>.+)",
        r"the (?:only |one )?exceptions? (?:is|are) (?P<case>.+)",
        r"(?P<case>.+?) (?:is|are) (?:the exception|an exception|excluded"
        r"|excepted|exempt|not included)(?P<rest>,? and .+)?",
    )
    found = next(filter(None, (re.fullmatch(each, text, re.IGNORECASE) for each in forms)), None)
    if not found:
        return None
    case, said = _case_and_comment(found["case"])
    rest = (found.groupdict().get("rest") or "").lstrip(", ").removeprefix("and ")
    condition = condition_of(case)
    if re.search(r"(?i) exempt$", text):
        said = "we do not"
    limit = Provision(None, condition, kind="exception", term=said or (rest and f"they {rest}"))
    return [limit]


def _case_and_comment(text: str) -> tuple[str, str]:
    """“Saver fares, where the fee is €30”."""
    parts = re.split(r"(?i), (?:in which case|for which|for whom|where|when|which|whose|who) ", text, maxsplit=1)
    is_subject = len(parts) > 1 and re.search(r"(?i), (?:which|who) (?!we\b|you\b)", text)
    return parts[0], f"{'they ' if is_subject else ''}{parts[1]}" if len(parts) > 1 else ""


def _with_exceptions_apart(text: str, condition: Reader) -> tuple[str, list[Formula], list[tuple[Formula, str]]]:
    """Also what the text says of each excepted case."""
    exceptions: list[Formula] = []
    special: list[tuple[Formula, str]] = []

    def note(excepted: str) -> str:
        case, said = _case_and_comment(excepted)
        exceptions.append(condition(case))
        special.extend([(exceptions[-1], said)] * bool(said))
        return ""

    marker = phrase("excepting")
    text = re.sub(rf"(?i) ?\({marker} ([^()]+)\)", lambda found: note(found[1]), text)
    text = re.sub(
        r"(?i) ?\(([^()]+) (?:excepted|excluded)\b([^()]*)\)",
        lambda found: note(found[1] + re.sub("^, ", ", where ", found[2])),
        text,
    )
    other_amount = rf"(?i) ?\(({amount_pattern()})(?: instead)? (?:for|in the case of|if|on) ([^()]+)\)"
    text = re.sub(other_amount, lambda found: note(f"{found[2]}, where it is {found[1]}"), text)
    if any(amounts(each) for each in re.findall(r"\(([^()]+)\)", text)):
        raise UnanalysableError("it is not clear how the amount in brackets bears on it")
    text = re.sub(r"(?i) ?\((?:(?:e\.g\.|for example|such as|see)\b[^()]*|(?-i:[A-Z]{2,6}s?))\)", "", text)
    text = re.sub(rf"(?i)^{marker} ([^,]+), ", lambda found: note(found[1]), text.replace("(", "").replace(")", ""))
    text = re.sub(rf"(?i), {marker} ([^,]+),(?= (?!wh|in which|for which))", lambda found: note(found[1]), text)
    text = re.sub(rf"(?i),? (?<!nothing )\b{marker} (.+)", lambda found: note(found[1]), text)
    return text, exceptions, special


def _with_conditions_apart(
    text: str, condition: Reader, *, is_answer: bool
) -> tuple[str, list[Formula], list[Formula]]:
    sufficient: list[Formula] = []
    necessary: list[Formula] = []
    if found := re.fullmatch(r"(?i)(?:in order )?to (.+?),? ((?:you|\w+s) (?:must|need to|have to) .+)", text):
        return f"You can {found[1]}", [], [condition(re.sub(r"\b(?:must|need to|have to) ", "", found[2]))]
    if found := re.fullmatch(
        rf"(?i)({phrase('otherwise')}|in such cases?|in that case)\b,? ((?:the|we|you|it|there|no|an?)\b.+)", text
    ):
        text, sufficient = (
            found[2],
            [OTHERWISE if "such" not in found[1] and "that case" not in found[1] else SAME_CASE],
        )
    if found := re.match(rf"(?i)(?:({phrase('necessary')})|{phrase('sufficient')}) ", text):
        given, text = _leading(text[found.end() :])
        (necessary if found[1] else sufficient).append(condition(given))
    connective = (
        rf",? (?:(?P<only>(?:but )?{phrase('necessary')})|(?<!\bis )(?<!\bbe )(?<!\bare ){phrase('sufficient')}) "
    )
    if found := re.search(connective, text, re.IGNORECASE):
        text, rest = text[: found.start()], text[found.end() :]
        text, has_only = (text, False) if found["only"] else without(r"(?<= )only(?= [a-z])", text)
        (necessary if found["only"] or has_only else sufficient).append(condition(rest))
    return text, sufficient, necessary


def _leading(text: str) -> tuple[str, str]:
    """The condition ends at the first comma after which a main clause begins."""
    for comma in re.finditer(r", (?:then )?| then ", text):
        rest = text[comma.end() :]
        if not re.match(r"(?i)(?:and|or|but|which|who)\b", rest) and (root := tree(rest)).is_verb:
            first_part = rest.split(",")[0]
            if (root.first(*SUBJECTS) or root.tag == "VB") and root.text.split()[0] in first_part + root.text * (
                "," not in rest
            ):
                return text[: comma.start()], rest
    if found := re.search(r"(?<=\w) (?=(?:you|we)(?:'ll| can| will| must| may)\b)", text):
        return text[: found.start()], text[found.end() :]
    raise UnanalysableError("it is not clear where its condition ends")


def _main_clauses(text: str) -> list[Word]:
    root = tree(text)
    if root.tag == "VB" and not root.first(*SUBJECTS) and any(each.first(*SUBJECTS) for each in root.all("conj")):
        raise UnanalysableError("it joins an order to a promise")
    verbs = clauses(root) if any(each.is_verb for each in root.all("conj")) else [root]
    if len(verbs) > 1 and root.saying("or"):
        raise UnanalysableError("it offers a choice")
    return verbs


def _for_the_exception(case: Formula, said: str, rule: Provision) -> list[Provision]:
    """“…, which we never refund” denies the rule's outcome, and “…, where it is €30” gives another amount."""
    assert rule.outcome
    found = [replace(each, comment=said) for each in [commented(case, said, rule)] if each]
    if said.startswith("we ") and (own := outcome_of(tree(said))).terms and not own.holds:
        found.append(Provision(own, conjoin([case, own.conditions]), prevails=True))
    return found


def commented(case: Formula, said: str, rule: Provision) -> Provision | None:
    if not rule.outcome:
        return None
    is_denied = re.search(r"(?i)\b(?:not|never|no|forbidden|prohibited|banned|free|non-\w+)\b|n't", said)
    exact = [each.quantity for each in amounts(said) if each.quantity.is_exact]
    if len(exact) == 1 and not is_denied:
        is_paid = rule.outcome.role == "pays" or (exact[0].unit.is_money and not rule.outcome.amount)
        outcome = replace(rule.outcome, holds=True, amount=exact[0])
        return replace(
            rule,
            outcome=outcome,
            conditions=case if is_paid and _is_absolute(said) else conjoin([rule.conditions, case]),
            exceptions=Truth(False),
            prevails=True,
            kind="sufficient",
        )
    if not is_denied and not rule.outcome.holds and re.search(r"\b(?:allowed|permitted|welcome)\b", said):
        return replace(
            rule, outcome=replace(rule.outcome, holds=True), conditions=case, exceptions=NEVER, prevails=True
        )
    was_free = (
        rule.outcome.role == "pays" and not rule.outcome.holds and not re.search(r"(?i)\b(?:fee|charge|pay)", said)
    )
    if is_denied and (rule.outcome.holds or was_free):
        outcome = replace(rule.outcome, holds=was_free, amount=None)
        return replace(
            rule, outcome=outcome, conditions=case, exceptions=Truth(False), prevails=True, kind="sufficient"
        )
    return None


def _is_absolute(said: str) -> bool:
    return "always" in said.split()
