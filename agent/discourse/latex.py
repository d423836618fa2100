"""A chat model's LaTeX as the plain text that it stands for."""

import re

from .text import Text

# A single $ opens a formula only if it hugs it at both ends, unlike those of "$5 or $6".
_FORMULA = (
    r"(?s)\\\((.{1,400}?)\\\)|\\\[(.{1,400}?)\\\]|\$\$(.{1,400}?)\$\$"
    r"|(?<![\w\\])\$((?=\S)[^$\n]{0,200}[^\s$\\(–/-])\$(?![\w.,]?\d)"
)
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠"}
_SIGNS |= {"lt": "<", "gt": ">", "approx": "≈", "therefore": "∴", "left": "", "right": "", "quad": " ", "pi": "π"}


def without_latex(text: Text) -> Text:
    text = text.sub(_FORMULA, lambda found: _plain(next(filter(None, found.groups()))))
    return text.sub(r"\\boxed\{(?:[^{}]|\{[^{}]*\})+\}", lambda found: _plain(found[0]))


def _plain(formula: str) -> str:
    """A command that is not known stays, so that no verdict can rest on a part of the formula."""
    for _ in range(3):
        formula = re.sub(r"\\(?:boxed|text(?:bf|it|rm)?|math(?:rm|bf))\{([^{}]*)\}", r"\1", formula)
        formula = re.sub(
            r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", lambda found: "/".join(map(_term, found.groups())), formula
        )
        formula = re.sub(r"\\sqrt\{([^{}]*)\}", r"√(\1)", formula)
        formula = re.sub(r"\^\{(\d+)\}", r"^\1", formula)
    formula = re.sub(r"\\(?:begin|end)\{(?:align|equation|gather)\w*\*?\}|(?<!\\)&", "", formula)
    formula = re.sub(r"\\\\\s*(?==)", " ", formula).replace("\\\\", "; ")
    formula = re.sub(r"\^\{?\\circ\}? ?", "°", formula).replace("{,}", ",")
    formula = re.sub(r"\\([A-Za-z]+)", lambda found: _SIGNS.get(found[1], found[0]), formula)
    return " ".join(re.sub(r"\\([%$£€])|\\[,;! ]|\\(?=\d)", lambda found: found[1] or " ", formula).split())


def _term(part: str) -> str:
    return part if re.fullmatch(r"[\w.]+", part) else f"({part})"
