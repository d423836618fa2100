"""The ways in which a conclusion's figure comes from the others. Each must use them all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from ...english.kinship import Kinship, kinship
from ...english.lexicon import word_class
from ...english.measures import converted, units
from ...english.words import content_stems, lemma, stem, words
from ...logic.formula import Arithmetic, Func, Number, Operator, Term
from .ledger import Line

Schema = Callable[[Line, Sequence[Line]], Term | None]

_TOTAL = "total altogether together combined all overall sum whole entire there add"
_LEFT = "left remain remaining now still new final balance"
_LESS, _MORE = (
    "off discount reduction less cheaper decrease",
    "tax tip increase raise rise more extra markup surcharge interest service",
)
_SELLING = ("price", "cost", "value", "discount", "tax", "tip", "there", "everything")
_SPEEDS = {"km/h": ("km", "hours"), "mph": ("miles", "hours"), "m/s": ("m", "seconds")}


def times(factor: Fraction, term: Term) -> Term:
    return term if factor == 1 else Arithmetic("*", Number(factor), term)


def added(terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: Arithmetic("+", left, right), terms)


def in_unit(line: Line, goal: Line) -> Term | None:
    """Girls count as children, and grams as kilograms. A bare number is of whatever the others are."""
    if line.is_a_count and goal.is_a_count:
        is_alike = not (line.noun and goal.noun) or line.noun == goal.noun or goal.noun in ("item", "thing")
        is_narrowed = bool(line.noun) and not goal.kind <= line.kind
        return line.term if (is_alike or is_a_kind(line.noun, goal.noun)) and not is_narrowed else None
    if line.quantity.is_point or (line.noun and goal.noun and line.noun != goal.noun and not goal.unit.is_money):
        return None
    if line.unit.dimension != goal.unit.dimension or (line.unit != goal.unit and line.unit.dimension == "temperature"):
        return None
    return times(converted(Fraction(1), line.unit, goal.unit), line.term) if line.unit != goal.unit else line.term


def is_a_kind(noun: str, wider: str) -> bool:
    is_a_person = wider in ("person", "people", "child", "kid", "student", "pupil") and noun in ("boy", "girl")
    return is_a_person or kinship(noun, "person" if wider == "people" else wider, "n") in (
        Kinship.NARROWER,
        Kinship.SAME,
    )


def multiplied(given: Sequence[Line], goal: Line) -> list[Line]:
    """Each rate becomes one product with the count that it is for."""
    found = list(given)
    for rate in given:
        length, per = _SPEEDS.get(rate.unit.name, (None, rate.base))
        many = [(each, count) for each in found if each is not rate and (count := _how_many(each, per))]
        near = [pair for pair in many if pair[0].sentence == rate.sentence and pair[0].clause == rate.clause]
        near = (
            [pair for pair in near if given.index(pair[0]) == given.index(rate) - 1]
            if all(p[0] in given for p in near) and len(near) > 1
            else near
        )
        if (
            len(near or many) != 1
            or rate not in found
            or (rate.people and goal.people and rate.people != goal.people and not rate.does("needing"))
        ):
            continue
        line, count = (near or many)[0]
        unit = units()[length] if length else rate.unit
        deed = (
            rate
            if line.is_subject or line.sentence == goal.sentence or not (line.people or line.does("adding"))
            else line
        )
        product = replace(
            deed, term=Arithmetic("*", Number(count), rate.term), noun=rate.noun, base="", is_subject=False
        )
        found[found.index(line)] = replace(
            product, quantity=replace(rate.quantity, unit=unit, per=""), words=rate.words | line.words
        )
        found.remove(rate)
    return found


def _how_many(line: Line, base: str) -> Fraction | None:
    if not (base and line.quantity.is_exact and isinstance(line.term, Func)):
        return None
    if (unit := units().get(base)) and unit.dimension == line.unit.dimension:
        return converted(line.value, line.unit, unit)
    return line.value if line.is_a_count and line.noun == base else None


def _alike(goal: Line, given: Sequence[Line]) -> list[Term] | None:
    terms = [term for each in given if (term := in_unit(each, goal))]
    return (
        terms
        if terms and len(terms) == len(given) and all(each.quantity.per == goal.quantity.per for each in given)
        else None
    )


def _is_theirs(goal: Line, given: Sequence[Line]) -> bool:
    """Does the conclusion speak of the people whose figures these are?"""
    owners = {name for each in given for name in each.people}
    return not goal.people or not owners or owners == set(goal.people) or goal.people == ("we",)


def change(goal: Line, given: Sequence[Line]) -> Term | None:
    """The pen was $3, and Pia paid with a $5 bill. So she gets $2 in change."""
    paid = [
        each
        for each in given
        if each.noun in ("bill", "note") or (each.verb in ("pay", "hand", "hand_over", "give") and each.link != "for")
    ]
    prices = _alike(goal, [each for each in given if each not in paid])
    if not (goal.says("change back") and len(paid) == 1 and prices and _is_theirs(goal, given)):
        return None
    money = in_unit(paid[0], goal)
    return money and Arithmetic("-", money, added(prices))


def difference(goal: Line, given: Sequence[Line]) -> Term | None:
    """Pia has 9 shells and Ugo has 4. So Pia has 5 more than Ugo."""
    is_up = goal.quantity.relation == "above" or goal.says("more win beat lead")
    is_down = goal.quantity.relation == "below" or goal.says("fewer less lose")
    terms = _alike(goal, given)
    if is_up == is_down or not terms or len(given) != 2 or given[0].verb != given[1].verb or goal.quantity.scale:
        return None
    is_a_score = goal.noun in ("point", "goal", "vote", "run")
    own = [each for each in given if (each.subject, each.people) == (goal.subject, goal.people)]
    other = next((each for each in given if each not in own), None)
    if len(own) != 1 or other is None or not (is_a_score if goal.link == "by" else goal.verb == other.verb):
        return None
    if (goal.others or goal.says("than")) and other.subject not in goal.words:
        return None
    return Arithmetic("-", *(terms if (own[0] is given[0]) == is_up else reversed(terms)))


def related(goal: Line, given: Sequence[Line]) -> Term | None:
    """Pia has 9 shells, and Ugo has 3 fewer than Pia. So Ugo has 6."""
    compared = [each for each in given if each.says("than") or each.quantity.relation]
    if len(given) != 2 or len(compared) != 1 or len({each.verb for each in (goal, *given)}) > 1 or goal.says("than"):
        return None
    step, known = compared[0], next(each for each in given if each not in compared)
    rival = lemma(words(re.sub(r" (?:does|did|has|had)$", "", step.clause))[-1])
    is_forward = step.subject == goal.subject and rival == lemma(known.subject or "_")
    is_backward = step.subject == known.subject and rival == lemma(goal.subject or "_")
    start = in_unit(known, goal)
    if is_forward == is_backward or start is None or step.quantity.scale or goal.says(_TOTAL):
        return None
    if step.quantity.relation == "times":
        return times(step.value if is_forward else 1 / step.value, start)
    is_up, gap = step.quantity.relation == "above" or step.says("more"), in_unit(step, goal)
    is_down = step.quantity.relation == "below" or step.says("fewer less")
    return Arithmetic("+" if is_up == is_forward else "-", start, gap) if gap and is_up != is_down else None


def _direction(line: Line, start: Line) -> Operator | None:
    """What a deed does to the amount that was there at the start."""
    if line.quantity.text == "half" and line.after.startswith("price"):
        return "-"
    if line.unit.dimension == "share" and line.says(_LESS) != line.says(_MORE):
        return "-" if line.says(_LESS) else "+"
    is_gain, is_loss = line.does("adding"), line.does("removing")
    if line.verb.endswith(("_up", "_on", "_in")) and not is_loss:
        is_gain = line.verb.partition("_")[0] in ("go", "get", "come", "mark", "put", "pour", "top", "pick", "move")
    if line.verb.endswith(("_off", "_out", "_down", "_away")):
        is_gain, is_loss = False, True
    if line.unit.is_money and line.verb in ("buy", "sell"):
        is_gain, is_loss = is_loss, is_gain
    if start.people and line.people and line.people != start.people:  # Ugo gives her three.
        is_given = line.verb in ("give", "pay", "lend", "send") and start.people[0] in line.others
        return "+" if is_given else None
    if start.people and not line.people and line.verb in ("give", "pay", "lend"):
        return None
    return "+" if is_gain and not is_loss else "-" if is_loss and not is_gain else None


def remainder(goal: Line, given: Sequence[Line]) -> Term | None:
    """Pia had $50 and spent $20. So she has $30 left. The coat was $80, and is 25% off. So it costs $60."""
    start, *changes = sorted(given, key=lambda each: each.unit.dimension == "share")
    term = in_unit(start, goal)
    is_priced = start.unit.is_money and not start.people and goal.verb in ("pay", "cost", "come", "be", "sell", "owe")
    is_kept = (
        goal.verb in ("have", "keep", "end_up", "be", "hold", "contain", "remain", "leave", start.verb) or is_priced
    )
    if not (changes and term and is_kept and start.does("holding") and _is_theirs(goal, [start])) or _is_a_part(
        goal, changes
    ):
        return None
    is_included = start.says("after including include already before") or goal.says("before originally")
    is_earlier = goal.says("had was were") and not start.says("had was were")
    if is_included or is_earlier or (any(each.says("will") for each in changes) and not goal.says("will")):
        return None
    if not all(_concerns(each, start) for each in changes):
        return None
    is_another = goal.subject in {each.subject for each in changes} - {start.subject, "it", "they", "he", "she"}
    if is_another and not goal.people and goal.subject not in ("price", "value"):
        return None
    for at, each in enumerate(changes):
        sign, is_share = _direction(each, start), each.unit.dimension == "share"
        gap = in_unit(each, goal)
        is_a_target = each.link in ("to", "from", "at") and each.verb not in ("buy", "sell")
        if sign is None or is_a_target or not (gap or is_share) or (is_share and not each.quantity.is_exact):
            return None
        if is_share and (
            (at and each.says("original initial"))
            or (
                not all(e.unit.dimension == "share" for e in changes)
                and changes != [e for e in given if e is not start]
            )
        ):
            return None
        term = Arithmetic(sign, term, gap) if gap else times(1 + each.value / (100 if sign == "+" else -100), term)
    return term


def _concerns(change: Line, start: Line) -> bool:
    """A discount on shoes is none on a shirt, and buying rice adds nothing to the buyer's weight."""
    if change.unit.dimension == "share":
        return change.is_about(start) or change.subject in _SELLING or bool(change.people) or not change.does("holding")
    return change.is_a_count or change.unit.is_money or change.noun in ("", "it", start.noun)


def _is_a_part(goal: Line, shares: Sequence[Line]) -> bool:
    named = {
        "save",
        "saving",
        "discount",
        "tip",
        "tax",
        "interest",
        "increase",
        "raise",
        "reduction",
        "commission",
        "deposit",
    }
    return goal.verb == "save" or goal.subject in named or goal.noun in named or (goal.link == "by" and bool(shares))


def percentage(goal: Line, given: Sequence[Line]) -> Term | None:
    """There are 40 otters, and 25% of the otters are tagged. So 10 otters are tagged."""
    shares = [each for each in given if each.unit.dimension == "share" and each.quantity.is_exact]
    wholes = [each for each in given if each not in shares]
    if len(shares) != 1 or len(wholes) != 1 or not (whole := in_unit(wholes[0], goal)):
        return None
    share = shares[0]
    is_the_same_claim = (
        share.is_subject and goal.is_subject and share.verb == goal.verb and not share.says(f"{_LESS} {_MORE}")
    )
    is_the_same_claim &= share.noun in ("they", "them", wholes[0].noun) and _rest(share) == _rest(goal)
    is_named = _is_a_part(goal, shares) and (
        share.says(f"{goal.subject} {goal.noun}")
        or (goal.says("save saving discount") and share.says(_LESS))
        or goal.verb == share.verb
    )
    return times(share.value / 100, whole) if is_the_same_claim or is_named else None


def _rest(line: Line) -> set[str]:
    own = {stem(word) for word in words(f"{line.noun} {line.quantity.text}")}
    return set(content_stems(line.clause)) - own


def relative_change(goal: Line, given: Sequence[Line]) -> Term | None:
    """The fare rose from $4 to $5. So it rose by 25%."""
    if [each.link for each in given] != ["from", "to"] or goal.link != "by" or given[0].unit != given[1].unit:
        return None
    first, last = given
    is_up, is_down = goal.does("adding"), goal.does("removing")
    if is_up == is_down or first.clause != last.clause or goal.subject not in (first.subject, "it") or not first.value:
        return None
    gap = Arithmetic("-", last.term, first.term) if is_up else Arithmetic("-", first.term, last.term)
    if goal.unit.dimension == "share" and first.unit != goal.unit:
        return Arithmetic("/", times(Fraction(100), gap), Number(first.value))
    return gap if goal.unit == first.unit and goal.unit.dimension != "share" else None


def equal_shares(goal: Line, given: Sequence[Line]) -> Term | None:
    """Four friends split a $60 bill equally. So each pays $15."""
    wholes = [each for each in given if each.unit.dimension == goal.unit.dimension]
    counts = [
        each for each in given if each not in wholes and each.is_a_count and each.quantity.is_exact and each.value
    ]
    is_even = any(each.says("equally evenly equal") for each in given)
    if not (is_even and goal.says("each apiece per every") and len(wholes) == len(counts) == 1 and len(given) == 2):
        return None
    is_theirs = counts[0].clause == wholes[0].clause or any(each.subject in ("they", "we") for each in given)
    whole = in_unit(wholes[0], goal) if is_theirs else None
    return whole and Arithmetic("/", whole, Number(counts[0].value))


def total(goal: Line, given: Sequence[Line]) -> Term | None:
    """Pia bought 3 pens at $2 each and a pad for $4. So she spent $10."""
    terms = _alike(goal, given)
    is_product = any(not isinstance(each.term, Func) for each in given)
    is_bought = goal.unit.is_money and goal.verb in ("pay", "spend", "owe", "cost", "come")
    is_one_deed = len({each.verb for each in (goal, *given)}) == 1 and (
        goal.subject in ("they", "we")
        or (len({(e.subject, e.people) for e in (goal, *given)}) == 1 and goal.verb != "be")
    )
    if (
        not terms
        or not (len(terms) > 1 or is_product)
        or not (goal.says(_TOTAL) or is_product or is_bought or is_one_deed)
    ):
        return None
    is_unmixed = len({(each.does("adding"), each.does("removing")) for each in given}) == 1 or is_bought
    is_unmixed &= not (
        is_bought and any(each.verb in ("have", "earn", "save", "sell", "get") or each.says(_LESS) for each in given)
    )
    is_unmixed &= (
        len({each.verb for each in given}) == 1 or is_bought or goal.unit.is_duration or goal.unit.dimension == "length"
    )
    may_overlap = len(given) > 1 and any(each.is_subject and each.does("holding") is False for each in given)
    is_additive = (
        goal.unit.dimension not in ("share", "temperature", "degrees", "speed") and goal.quantity.scale != "age"
    )
    is_compared = goal.says(f"{_LEFT} than each per change") or any(
        each.says("than including include") for each in given
    )
    subjects = {each.subject for each in given}
    own = _rest(goal) - set(content_stems(f"{goal.subject} {' '.join(word_class('reckoning'))} {given[0].verb}"))
    told = {word for each in given for word in _rest(each)}
    is_one_kind = len(subjects) > 1 and goal.subject in subjects and not subjects <= goal.words and not goal.people
    is_one_kind |= (
        len(terms) > 1 and not goal.says(_TOTAL) and bool(own & told - set(content_stems(" ".join(subjects))))
    )
    is_sound = is_unmixed and is_additive and not (may_overlap or is_compared or is_one_kind)
    return added(terms) if is_sound and _is_theirs(goal, given) else None


SCHEMAS: tuple[Schema, ...] = (change, difference, related, relative_change, equal_shares, percentage, remainder, total)
