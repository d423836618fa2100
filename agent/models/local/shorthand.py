"""The embedded model writes a string where a signature has an object, which saves most of its tokens."""

import json
import re
from typing import Any

from pydantic_core import to_jsonable_python

from ...english.lexicon import pattern
from ...english.sentences import split_sentences

_KINDS = ("individual", "class")
_MARKER = rf"(?:and )?(?:{pattern('concluding')}|{pattern('supporting')}),? "
_TWO_PREMISES = re.compile(rf"(?i)^(?!{_MARKER}|if |unless |when)((?:[^ ,]+ )+[^ ,]+), and (?!so )(?=(?:[^ ,]+ ){{2}})")


def claims_in(text: str) -> list[str]:
    """The text, cut at its full stops and markers. The model only picks the conclusion among these."""
    claims = []
    for sentence in split_sentences(text):
        sentence = re.sub(r"(?i)^(?:since|because) ([^,]+), ", r"\1; ", sentence)
        sentence = _TWO_PREMISES.sub(r"\1; ", sentence.strip('"“”'))
        claims += re.split(rf"(?i)(?:^|[,;] | (?=because|and so ))(?:{_MARKER})|; ", sentence)
    return [claim.strip(" .!") for claim in claims if any(map(str.isalnum, claim))]


def shortened(step: str, outputs: dict[str, Any]) -> dict[str, Any] | str:
    """A step's outputs as the embedded model writes them."""
    full = to_jsonable_python(outputs)
    match step:
        case "judge":
            return "Yes" if full["holds"] else "No"
        case "decompose":
            return {"conclusion": (full.get("implication") or {}).get("quote")}
        case "entities":
            return {kind: [e["phrase"] for e in full["entities"] if e["kind"] == kind] for kind in _KINDS}
        case "relations":
            return {"kind_of": [[each["left"], each["right"]] for each in full["relations"]]}
        case "properties":
            return {"vocabulary": [each["gloss"] for each in full["vocabulary"]]}
        case "audit_proof":
            return {"reviews": [each["reading_says"] for each in full["reviews"]]}
    return {name: value for name, value in full.items() if name not in ("reasoning", "new_symbols", "gap")}


def expanded(step: str, reply: str, inputs: dict[str, Any]) -> dict[str, Any]:
    """The outputs for which a reply stands."""
    if step == "judge":
        return {"holds": {"Yes": True, "No": False}[reply.strip()]}
    short = json.loads(reply)
    match step:
        case "decompose":
            claims, conclusion = claims_in(inputs["text"]), short["conclusion"]
            if conclusion is None:
                return {"claims": [], "implication": None}
            claims.remove(conclusion)
            return {"claims": [{"quote": claim} for claim in claims], "implication": {"quote": conclusion}}
        case "entities":
            return {"entities": [{"phrase": phrase, "kind": kind} for kind in _KINDS for phrase in short[kind]]}
        case "relations":
            return {"relations": [{"left": a, "relation": "subset", "right": b} for a, b in short["kind_of"]]}
        case "properties":
            return {"vocabulary": [{"symbol": _symbol(gloss), "gloss": gloss} for gloss in short["vocabulary"]]}
        case "audit_proof":
            return {"reviews": [{"reading_says": each} for each in short["reviews"]]}
    return dict(short)


def _symbol(gloss: str) -> str:
    """`x feeds y` gives `Feeds(x, y)`, `it snows` gives `Snows`, and `the pass` gives `pass`."""
    opening, rest, second = re.findall(r"^(x (?:is (?:an? )?)?|it (?:is )?|the )?(.*?)( y)?$", gloss)[0]
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", rest))
    if opening.startswith("x"):
        return f"{name}(x, y)" if second else f"{name}(x)"
    return name if opening.startswith("it") else f"item{name}" if name in "XYZ" else name[:1].lower() + name[1:]
