"""How many arguments keep their verdict when they are pasted in another form.

Usage: python -m benchmarks.pasted_forms DIR
"""

import html
import re
import sys
import textwrap
from pathlib import Path

from nl2fol import Checker
from nl2fol.english.sentences import split_sentences
from nl2fol.optimizers.data.suites import Files, load_suite

MARKER = r"\b(?:So|so|Therefore|therefore|Hence|Thus|because|[Ss]ince|It follows that)\b"
FORMS = {
    "wrapped at 25": lambda text: textwrap.fill(text, 25),
    "wrapped at 60": lambda text: textwrap.fill(text, 60),
    "bold": lambda text: re.sub(rf"{MARKER}|\w+(?=\.)", r"**\g<0>**", text),
    "HTML": lambda text: "".join(
        f"<p>{re.sub(MARKER, lambda word: f'<em>{word[0]}</em>', html.escape(each))}</p>"
        for each in split_sentences(text)
    ),
    "cited": lambda text: " ".join(
        f"{each[:-1]} [{number}]{each[-1]}" if number % 2 else f"{each}[{number}]"
        for number, each in enumerate(split_sentences(text), 1)
    ),
    "numbered": lambda text: "\n".join(f"({number}) {each}" for number, each in enumerate(split_sentences(text), 1)),
    "capitals": str.upper,
    "lower case": str.lower,
    "no apostrophes": lambda text: text.replace("n't", "nt"),
}


def main(data):
    checker, texts = Checker(llm="never", explain=False), [row.text for row in load_suite("pairs", Files(data)).rows]
    plain = [checker.check(text).verdict for text in texts]
    for name, form in FORMS.items():
        found = [
            (form(text), before, checker.check(form(text)).verdict) for text, before in zip(texts, plain, strict=True)
        ]
        changed = [each for each in found if each[1] != each[2]]
        print(f"{name}: {len(texts) - len(changed)} of {len(texts)} keep their verdict")
        for text, before, after in changed:
            print(f"  {before} became {after}: {text!r}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
