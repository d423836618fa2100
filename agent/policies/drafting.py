"""A page's rules with no LLM. Each sentence is read, and then the page as a whole."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ..discourse.questions import as_statement
from ..english.modifiers import has_topic
from ..english.words import content_stems, is_content, lemma, words
from ..grammar.syntax.tree import UnanalysableError
from ..judges.encoders import entailment
from ..logic.formula import Atom, Formula, Iff, Not, conjoin, conjuncts, negate
from ..logic.unicode import to_unicode
from ..logic.walk import atoms, symbols
from ..logic.walk import replace as with_atoms
from .conflicts import settle_conflicts
from .drafts import Draft, Exemption
from .forms import capitalised, has_a_subject, is_chat, may_restrict
from .kinds import read_kind
from .limits import limited
from .passages import Passage
from .provisions import Meaning, PassageReader
from .reading import PERMITS
from .references import LastSentence
from .rulebook import Remark, RemarkKind, Role, Rule, Rulebook
from .scopes import excepted_by, grants, required_by, reserved_by
from .sentences import Provision, read_condition
from .simplifying import ALWAYS, NEVER, simplified
from .tables import read_table
from .variables import Variables, comparable_amounts

_DISCRETION = r",? (?:but |though )?(?:(?:that|this)(?:'s| is) )?(?:at|in) [\w' ]{0,30}?discretion"
_MAY = r"(?i)^we\b.* (?:may|might) |^(?:we|you) (?:may|might) |\b(?:may|might) (?:be |\w+ you\b)"
# A heading that says whom its rules are for.
_A_CASE = r"(?i)(?:if(?= you)|(?:\w+s (?:on|for))|for|you(?:'re| are))\b(?! something| anything| your| our)[^?]+$"
_ASKS_FOR_A_CASE = r"(?i)^(?!wh|how|can\b).*(?:\w(?:ed|en)\b|n't|\b(?:not|is|are|was|were|have|has|did|do|lost)\b).*\?$"
_FREQUENT = 3  # mentions


def drafted(
    title: str, passages: Sequence[Passage], announce: Callable[[str], object], beside: Rulebook | None = None
) -> Rulebook:
    """Rules that are to stand `beside` those of a policy share its subjects and its variables."""
    subjects = beside.subjects if beside else _subjects(title, passages)
    page = _Page(PassageReader(subjects), Variables(_names(passages)))
    for variable in beside.variables if beside else ():
        page.variables.adopt(variable)
    for at, passage in enumerate(passages):
        announce(f"Reading sentence {at + 1} of {len(passages)}")
        page.add(passage, passages[at - 1] if at else None)
    page.narrow()
    remarks = list(settle_conflicts(page.drafts, page.heading_as_case, announce))
    return page.rulebook(title, subjects, remarks)


def _subjects(title: str, passages: Sequence[Passage]) -> list[str]:
    """What every case is about: what the title names, and the thing that the page names most."""
    said = Counter(lemma(word) for each in passages for word in words(each.source) if is_content(word))
    named = [each for each in said if len(each) > 2 and any(word.startswith(each) for word in words(title))]
    things = (each for each, count in said.most_common(20) if count >= _FREQUENT and has_topic(each, "artifact"))
    return list(dict.fromkeys([*named, *list(things)[:1]]))


def _names(passages: Sequence[Passage]) -> dict[str, str]:
    """By their lower case: the words that have a capital inside a sentence, and never lack one."""
    text = " . ".join(each.source for each in passages)
    plain = set(re.findall(r"\b[a-z]+\b", text))
    found = (each for each in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", text) if each.lower() not in plain)
    return {each.lower(): each for each in found if is_content(each.lower())}


@dataclass
class _Page:
    reader: PassageReader
    variables: Variables
    drafts: list[Draft] = field(default_factory=list)
    exceptions: list[tuple[Passage, Formula, int]] = field(default_factory=list)  # with the count of drafts before
    definitions: list[tuple[Passage, str, Formula]] = field(default_factory=list)
    limits: list[tuple[Draft, Formula]] = field(default_factory=list)
    remarks: list[tuple[Passage, Remark]] = field(default_factory=list)

    def add(self, passage: Passage, before: Passage | None) -> None:
        if not before or before.heading != passage.heading:
            self.variables.last_deadline, self.reader.last = None, LastSentence()
        try:
            if passage.cells:
                for source, provisions in list(read_table(passage.cells)):
                    self._add_rules(passage, source, provisions, ALWAYS, has_limits=False)
            elif is_chat(passage.text) and not passage.items:
                self._remark(passage, "no rule")
            else:
                self._add(passage, before, self.reader.read(passage))
        except UnanalysableError as error:
            is_a_rule = passage.cells or passage.items or may_restrict(passage.text)
            self._remark(passage, "untranslated" if is_a_rule else "no rule", f"{capitalised(str(error))}.")

    def _add(self, passage: Passage, before: Passage | None, meaning: Meaning) -> None:
        count = len(self.drafts) + meaning.before_them
        self.exceptions += [(passage, self.variables.condition(each), count) for each in meaning.exceptions]
        if meaning.instead:
            for draft in takewhile(lambda each: each.passage is before, reversed(self.drafts)):
                draft.given = conjoin([draft.given, self.variables.condition(negate(meaning.instead))])
        if meaning.definition:
            self.definitions.append((passage, *meaning.definition))
        setting: Formula = ALWAYS
        is_asked = before and before.paragraph == passage.paragraph and re.search(_ASKS_FOR_A_CASE, before.text)
        if before and is_asked and all(each.given == ALWAYS and "you" in each.outcome for each in meaning.provisions):
            setting = read_condition(_as_asked(before.text), self.reader.subjects)  # "Already shipped? You can't…"
        is_conditional = all(each.given != ALWAYS for each in meaning.provisions)
        is_a_deed = re.match(r"(?i)if you (?!are\b|have\b)", passage.heading)  # It only names the subject.
        if (re.match(_A_CASE, passage.heading) and not (is_a_deed and is_conditional)) or self._names_people(passage):
            setting = conjoin([setting, self._heading(passage.heading)])
        self._add_rules(passage, passage.source, meaning.provisions, setting)

    def _names_people(self, passage: Passage) -> bool:
        *_, last = words(passage.heading) or [""]
        noun = lemma(last)
        is_for_them = re.search(r"(?i)\byou\b", passage.source) and not re.search(rf"(?i)\b{noun}", passage.source)
        return noun != last and has_topic(noun, "person") and bool(is_for_them)

    def _heading(self, heading: str) -> Formula:
        found = re.fullmatch(
            r"(?i)(?:if|when) (.+)|(you\b.+)|(?:(?:\w+s )?(?:for|on) )?(.+)", re.sub(r"^[\d. ]+", "", heading) or "it"
        )
        assert found
        return (read_kind if found[3] else read_condition)(found[1] or found[2] or found[3], self.reader.subjects)

    def heading_as_case(self, heading: str) -> Formula:
        return self.variables.condition(self._heading(heading))

    def _add_rules(
        self,
        passage: Passage,
        source: str,
        provisions: Sequence[Provision],
        setting: Formula,
        *,
        has_limits: bool = True,
    ) -> None:
        for each in provisions:
            outcome = re.sub(_DISCRETION, "", each.outcome)
            parts = limited(outcome, holds=each.holds or each.is_implied) if has_limits else None
            outcome, limits = (parts.outcome, parts.limits) if parts else (outcome, ())
            limit = self.variables.condition(conjoin(map(Atom, () if each.is_implied else limits)))
            given = conjoin([self.variables.condition(conjoin([setting, each.given])), limit])
            variable, then = self.variables.outcome(outcome, _role(outcome, each))
            duty = each.duty and self.variables.condition(each.duty)
            is_priced = not each.holds and not each.is_implied and then != Atom(variable.name)
            then = then if each.holds else Not(then if is_priced else Atom(variable.name))
            self.drafts.append(draft := Draft(passage, source, given, variable, then, duty, each.is_implied))
            is_by_events = parts and parts.limits == parts.events  # What holds after the event is left open.
            if each.holds and limit != ALWAYS and not is_by_events:
                self.limits.append((draft, limit))

    def _remark(self, passage: Passage, kind: RemarkKind, note: str = "") -> None:
        note = note if kind == "untranslated" else ""
        self.remarks.append((passage, Remark(kind=kind, source=passage.source, section=passage.heading, note=note)))

    def narrow(self) -> None:
        """Joins each exception and each condition in a sentence of its own to the rules that it is about."""
        for passage, case, count in self.exceptions:
            narrowed = excepted_by(passage, self.drafts, count)
            for draft in narrowed:
                draft.exemptions.append(Exemption(case, passage.source))
            if not narrowed:
                self._remark(passage, "untranslated", "The rule to which it is an exception was not found.")
        for duty, narrowed in required_by(self.drafts):
            assert duty.duty
            last = [each.passage for each in narrowed if each.passage.paragraph <= duty.passage.paragraph][-1:]
            for draft in narrowed:
                own = (each for each in conjuncts(duty.applies) if each not in conjuncts(draft.given))
                unmet = simplified(conjoin([*own, negate(duty.duty)]))
                denies = grants(draft) and ([draft.passage] == last or not last)
                draft.exemptions.append(Exemption(unmet, duty.source, denies=denies))
        for refusal, narrowed in reserved_by(self.drafts):
            for draft in narrowed:
                draft.exemptions.append(Exemption(self._who_is_refused(refusal), refusal.source, denies=False))
        refused = {
            name for each in self.drafts if not each.holds and not each.is_implied for name in symbols(each.given)
        }
        for draft, limit in self.limits:  # A page that says when it refuses may leave a gap on purpose.
            if refused.isdisjoint(symbols(limit)):
                draft.exemptions.append(Exemption(simplified(negate(limit)), draft.source))

    def _who_is_refused(self, refusal: Draft) -> Formula:
        """Its condition, given that the case is about the thing that it refuses."""
        thing, described = set(content_stems(refusal.outcome.description)), self.variables.by_name
        own = (each for each in atoms(refusal.given) if set(content_stems(described[each.name].description)) <= thing)
        return simplified(with_atoms(refusal.given, dict.fromkeys(own, ALWAYS)))

    def rulebook(self, title: str, subjects: list[str], conflicts: list[Remark]) -> Rulebook:
        written = [(each.passage, *rule) for each in self.drafts for rule in each.formulas()]
        written += [(passage, formula, passage.source) for passage, formula in self._defined()]
        rules, counts, in_section = {}, Counter[str](), dict[str, list[str]]()
        for passage, formula, source in written:
            if (key := (formula, source)) not in rules:
                first = passage.rule_id(0)
                counts[first] += 1
                name = f"{first}-{counts[first]}" if counts[first] > 1 else first
                rules[key] = Rule(id=name, formula=to_unicode(formula), source=source, section=passage.heading)
                in_section.setdefault(passage.heading, []).append(name)
        remarks = [
            remark.model_copy(update={"rules": in_section.get(passage.heading, []) * (remark.kind == "untranslated")})
            for passage, remark in self.remarks
        ]
        used = {name for formula, _ in rules for name in symbols(formula)}
        used |= {self.variables.by_name[name].of for name in used}
        return Rulebook(
            title=title,
            subjects=subjects,
            variables=[each for name, each in self.variables.by_name.items() if name in used],
            rules=list(rules.values()),
            remarks=list({(each.kind, each.source): each for each in (*remarks, *conflicts)}.values()),
        )

    def _defined(self) -> list[tuple[Passage, Formula]]:
        """Each fact that only says that a defined term holds, with what that means."""
        by_stem: dict[str, list[str]] = {}
        for variable in self.variables.by_name.values():
            if variable.role == "fact" and variable.type == "boolean":
                for stem in set(content_stems(variable.description)):
                    by_stem.setdefault(stem, []).append(variable.name)
        found: list[tuple[Passage, Formula]] = []
        for passage, term, meaning in self.definitions:
            stems, formula = content_stems(term), self.variables.condition(meaning)
            names = [
                name
                for name in by_stem.get(stems[0] if stems else "", [])
                if set(stems) <= set(own := content_stems(self.variables.by_name[name].description))
                and len(set(own) - set(stems)) <= 1
                and not re.search(rf"(?i)\bis an? \w+ {re.escape(term)}", self.variables.by_name[name].description)
                and name not in symbols(formula)
            ]
            if not names and not any(atoms(formula)):  # An answer may say that a case is one.
                names = [self.variables.named(f"it is a {term}").name]
            found += [(passage, Iff(Atom(name), formula)) for name in names if formula not in (ALWAYS, NEVER)]
        return found


def _as_asked(question: str) -> str:
    text = as_statement(question, holds=True) or question.rstrip("?")
    return (
        text
        if has_a_subject(text)
        else f"{'you have' if re.match(r'(?i)[a-z]+ (?:an?|your|the) ', text) else 'it has'} {text.lower()}"
    )


def _role(outcome: str, provision: Provision) -> Role:
    if re.search(_DISCRETION, provision.outcome) or re.search(_MAY, outcome):
        return "may get"
    is_priced = any(each.quantity.unit.is_money for each in comparable_amounts(outcome))
    if is_priced and not re.search(PERMITS, outcome):
        pays, gets = entailment([(capitalised(outcome), each) for each in ("You have to pay.", "You get money.")])
        return "gets" if gets > max(pays, 0.5) else "pays"
    return "must" if provision.duty else "gets"
