"""Makes agent/english/wordnet.xz from WordNet 3.0: python scripts/wordnet.py FOLDER

FOLDER has Princeton's database files, as Debian's wordnet-base and wordnet-sense-index install them.
The result has three parts, with a blank line between: the licence, a line for each sense, and a sorted line for
each word with its senses, the commonest first. `nl2fol.english.wordnet` reads it.
"""

import lzma
import re
import sys
from collections import defaultdict
from pathlib import Path

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Hypernym, instance of, similar to, antonym, attribute, derived form, pertains to, participle of, entails.
POINTERS = {"@": "@", "@i": "i", "&": "&", "!": "!", "=": "=", "+": "+", "\\": "p", "<": "<", "*": "*"}
MANNER = re.compile(r"\bin an? [\w ,-]+ (?:manner|way|fashion)\b|^with(?:out)? (?!regard|respect)")


def main(folder: Path) -> None:
    files = {part: (folder / f"data.{name}").read_text("utf-8").splitlines() for name, part in PARTS.items()}
    licence = [line.strip().partition(" ")[2] or "." for line in files["n"] if line.startswith(" ")]
    records = [(part, line) for part, lines in files.items() for line in lines if not line.startswith(" ")]
    numbers = {(part, line[:8]): number for number, (part, line) in enumerate(records)}

    senses = []
    for part, line in records:
        data, _, gloss = line.partition(" | ")
        _, topic, kind, size, *rest = data.split()
        end = 2 * int(size, 16)
        names = [re.sub(r"\(\w+\)$", "", each) for each in rest[:end:2]]
        pointers = [rest[at : at + 3] for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4)]
        links = dict.fromkeys(
            f"{POINTERS[symbol]}{numbers[target.replace('s', 'a'), offset]}"
            for symbol, offset, target in pointers
            if symbol in POINTERS and (symbol != "&" or kind == "s")
        )
        manner = "m" if part == "r" and MANNER.search(gloss.partition('"')[0]) else ""
        senses.append("\t".join([str(int(topic)), " ".join(names), " ".join(links), manner]))

    found = defaultdict(list)
    for line in (folder / "index.sense").read_text("utf-8").splitlines():
        key, offset, rank, count = line.split()
        word, _, code = key.partition("%")
        part = "nvara"[int(code[0]) - 1]
        found[f"{word} {part}"].append((int(rank), f"{numbers[part, offset]}:{count}"))
    index = sorted(f"{key}\t{' '.join(each for _, each in sorted(ranked))}" for key, ranked in found.items())

    text = "\n\n".join("\n".join(part) for part in (licence, senses, index))
    (Path(__file__).parents[1] / "agent/english/wordnet.xz").write_bytes(lzma.compress(text.encode(), preset=9))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
