"""How a small embedded model answers each step: a string where the signature has an object saves most of its tokens.

A form holds the reply to a grammar, and turns it back into the signature's outputs. It has no word of the prompt.
"""

import json
import re
from typing import Any, get_args

from nl2fol.signatures import FamiliarName

from ...english.lexicon import pattern
from ...english.sentences import split_sentences
from ..adapter import as_json
from . import gbnf
from .gbnf import list_of, literal, object_of, one_of, string_of

Fields = dict[str, Any]
_KINDS = ("individual", "class")
_MARKER = rf"(?:and )?(?:{pattern('concluding')}|{pattern('supporting')}),? "
_TWO_PREMISES = re.compile(rf"(?i)^(?!{_MARKER}|if |unless |when)((?:[^ ,]+ )+[^ ,]+), and (?!so )(?=(?:[^ ,]+ ){{2}})")


class ShortForm:
    def question(self, inputs: Fields) -> str:
        """One line for each input that is not empty."""
        return "\n".join(f"{name}: {as_json(_flat(value))}" for name, value in inputs.items() if value)

    def grammar(self, inputs: Fields) -> str:
        raise NotImplementedError

    def write(self, outputs: Fields, inputs: Fields) -> str:
        """A demo's reply."""
        return json.dumps(self.shorten(outputs), ensure_ascii=False)

    def read(self, reply: str, inputs: Fields) -> Fields:
        return self.expand(json.loads(reply), inputs)

    def shorten(self, outputs: Fields) -> Fields:
        raise NotImplementedError

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        return short


class _Judge(ShortForm):
    def question(self, inputs: Fields) -> str:
        return f"If: {as_json(inputs['given'])[1:-1]}\nThen: {as_json(inputs['then'])[1:-1]}"

    def grammar(self, inputs: Fields) -> str:
        return gbnf.grammar('"Yes" | "No"')

    def write(self, outputs: Fields, inputs: Fields) -> str:
        return "Yes" if outputs["holds"] else "No"

    def read(self, reply: str, inputs: Fields) -> Fields:
        return {"holds": {"Yes": True, "No": False}[reply.strip()]}


class _Fallacy(ShortForm):
    def question(self, inputs: Fields) -> str:
        return f"Text: {as_json(' '.join(inputs['text'].split()))[1:-1]}\nFallacy?"

    def grammar(self, inputs: Fields) -> str:
        return gbnf.grammar(" | ".join(map(literal, get_args(FamiliarName))))

    def write(self, outputs: Fields, inputs: Fields) -> str:
        return str(outputs["fallacy"])

    def read(self, reply: str, inputs: Fields) -> Fields:
        return {"fallacy": reply.strip()}


class _Claims(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        claims = claims_in(inputs["text"])
        marked = [c for c in claims if re.search(rf"(?i){pattern('concluding')},? {re.escape(c)}", inputs["text"])]
        return gbnf.grammar(object_of(conclusion=string_of(one_of(marked or claims)) + ' | "null"' * (not marked)))

    def shorten(self, outputs: Fields) -> Fields:
        return {"conclusion": (outputs["implication"] or {}).get("quote")}

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        claims, conclusion = claims_in(inputs["text"]), short["conclusion"]
        if conclusion is None:
            return {"claims": [], "implication": None}
        claims.remove(conclusion)
        return {"claims": [{"quote": claim} for claim in claims], "implication": {"quote": conclusion}}


class _Entities(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        nouns = list_of(string_of("phrase"), 0, len(inputs["sentences"]))
        return gbnf.grammar(object_of(**dict.fromkeys(_KINDS, nouns)), gbnf.phrase_rule(inputs["sentences"]))

    def shorten(self, outputs: Fields) -> Fields:
        return {kind: [each["phrase"] for each in outputs["entities"] if each["kind"] == kind] for kind in _KINDS}

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        return {"entities": [{"phrase": phrase, "kind": kind} for kind in _KINDS for phrase in short[kind]]}


class _Relations(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        phrase = string_of(one_of(entity.phrase for entity in inputs["entities"]))
        return gbnf.grammar(object_of(kind_of=list_of(list_of(phrase, 2, 2), 0, 1)))

    def shorten(self, outputs: Fields) -> Fields:
        return {"kind_of": [[each["left"], each["right"]] for each in outputs["relations"]]}

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        return {"relations": [{"left": a, "relation": "subset", "right": b} for a, b in short["kind_of"]]}


class _Properties(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        names = [each.phrase for each in inputs["entities"] if each.kind == "individual" and each.phrase.istitle()]
        return gbnf.grammar(object_of(vocabulary='"[" glosses-0 "]"'), *gbnf.gloss_rules(inputs["sentences"], names))

    def shorten(self, outputs: Fields) -> Fields:
        return {"vocabulary": [each["gloss"] for each in outputs["vocabulary"]]}

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        return {"vocabulary": [{"symbol": _symbol(gloss), "gloss": gloss} for gloss in short["vocabulary"]]}


class _Formulas(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        starts, rules = gbnf.sentence_rules(inputs["sentences"], inputs["vocabulary"])
        return gbnf.grammar(object_of(formulas='"[" ' + ' ", " '.join(map(string_of, starts)) + ' "]"'), *rules)

    def shorten(self, outputs: Fields) -> Fields:
        return {"formulas": outputs["formulas"]}


class _Repairs(ShortForm):
    """Only the formulas that a problem names are written again, since a small model often spoils the others."""

    def grammar(self, inputs: Fields) -> str:
        starts, rules = gbnf.sentence_rules(inputs["sentences"], inputs["vocabulary"])
        return gbnf.grammar(object_of(**{name: string_of(starts[at]) for name, at in _faulty(inputs).items()}), *rules)

    def write(self, outputs: Fields, inputs: Fields) -> str:
        formulas, faulty = outputs["formulas"], _faulty(inputs).items()
        return json.dumps({name: formulas[at] for name, at in faulty if at < len(formulas)}, ensure_ascii=False)

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        names = enumerate(_names(inputs))
        return {"formulas": [short[name] if name in short else inputs["attempt"][at] for at, name in names]}


class _ProofAudit(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        review, count = string_of(one_of(["same", "more", "less", "other"])), len(inputs["sentences"])
        return gbnf.grammar(object_of(reviews=list_of(review, count, count)))

    def shorten(self, outputs: Fields) -> Fields:
        return {"reviews": [each["reading_says"] for each in outputs["reviews"]]}

    def expand(self, short: Fields, inputs: Fields) -> Fields:
        return {"reviews": [{"reading_says": each} for each in short["reviews"]]}


class _CounterModelAudit(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        unary = '"all x (" link-atom-1 (" and " link-atom-1)? " -> " link-atom-1 ")"'
        link = string_of(f'({unary} | "all x (all y (" link-atom-2 " -> " link-atom-2 "))")')
        findings = (("possible", 0), ("missing_link", 1))
        root = " | ".join(object_of(finding=string_of(literal(f)), links=list_of(link, n, 2 * n)) for f, n in findings)
        return gbnf.grammar(root, *gbnf.formula_rules("link", inputs["vocabulary"]))

    def shorten(self, outputs: Fields) -> Fields:
        return {"finding": outputs["finding"], "links": outputs["links"]}


class _Story(ShortForm):
    def grammar(self, inputs: Fields) -> str:
        return gbnf.grammar(object_of(story=r'''"\"Imagine " [^"\\\x00-\x1f]{10,400} "\""'''))

    def shorten(self, outputs: Fields) -> Fields:
        return outputs


SHORT_FORMS = {
    "judge": _Judge(),
    "decompose": _Claims(),
    "entities": _Entities(),
    "relations": _Relations(),
    "properties": _Properties(),
    "formulate": _Formulas(),
    "repair": _Repairs(),
    "audit_proof": _ProofAudit(),
    "audit_counter_model": _CounterModelAudit(),
    "explain": _Story(),
    "name_fallacy": _Fallacy(),
}


def _names(inputs: Fields) -> list[str]:
    return [f"Sentence {at + 1}" for at in range(len(inputs["sentences"]))]


def _faulty(inputs: Fields) -> dict[str, int]:
    """The sentences that the problems name, with their places. All of them, if a problem names none."""
    places = {name: at for at, name in enumerate(_names(inputs))}
    named = {each.partition(":")[0] for each in inputs["problems"]}
    is_placed = named and named <= places.keys() and len(inputs["attempt"]) == len(places)
    return {name: at for name, at in places.items() if name in named or not is_placed}


def _is_spelled_out(entry: Fields) -> bool:
    return bool(entry["symbol"] == _symbol(" ".join(entry["gloss"].split())))


def _flat(value: Any) -> Any:
    """An object as its values alone: "otter: class". A symbol that spells out its gloss stands for both."""
    if isinstance(value, list):
        return list(map(_flat, value))
    if isinstance(value, dict) and value.get("gloss") and not value.get("words") and _is_spelled_out(value):
        return value["symbol"]
    if isinstance(value, dict):
        return ": ".join(", ".join(each) if isinstance(each, list) else each for each in value.values() if each)
    return value


def claims_in(text: str) -> list[str]:
    """The text, cut at its full stops and markers. The model only picks the conclusion among these."""
    claims = []
    for sentence in split_sentences(text):
        sentence = re.sub(r"(?i)^(?:since|because) ([^,]+), ", r"\1; ", sentence)
        sentence = _TWO_PREMISES.sub(r"\1; ", sentence.strip('"“”'))
        claims += re.split(rf"(?i)(?:^|[,;] | (?=because|and so ))(?:{_MARKER})|; ", sentence)
    return [claim.strip(" .!") for claim in claims if any(map(str.isalnum, claim))]


def _symbol(gloss: str) -> str:
    """`x feeds y` gives `Feeds(x, y)`, `it snows` gives `Snows`, and `the pass` gives `pass`."""
    opening, rest, second = re.findall(r"^(x (?:is (?:an? )?)?|it (?:is )?|the )?(.*?)( y)?$", gloss)[0]
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", rest))
    if opening.startswith("x"):
        return f"{name}(x, y)" if second else f"{name}(x)"
    return name if opening.startswith("it") else f"item{name}" if name in "XYZ" else name[:1].lower() + name[1:]
