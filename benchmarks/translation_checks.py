"""How many of FOLIO's gold formulas the translation checks reject, and how many mutated ones.

Usage: python benchmarks/translation_checks.py folio-validation.jsonl
"""

import json
import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from nl2fol.logic import walk
from nl2fol.logic.formula import And, Atom, Exists, ForAll, Implies, LogicError, Not, Or, conjoin
from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument, Translation
from nl2fol.translators.checks import checked

MUTATIONS = {
    "negation dropped": (Not, lambda node, _: node.body),
    "negation added": (Atom, lambda node, _: Not(node)),
    "implication reversed": (Implies, lambda node, _: Implies(node.right, node.left)),
    "∀ made ∃": (ForAll, lambda node, _: Exists(node.var, node.body)),
    "∃ made ∀": (Exists, lambda node, _: ForAll(node.var, node.body)),
    "∨ made ∧": (Or, lambda node, _: And(node.parts)),
    "conjunct dropped": (And, lambda node, _: conjoin(node.parts[1:])),
    "predicate swapped": (Atom, lambda node, others: Atom(others.get(len(node.args), node.name), node.args)),
}


def translations(path):
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        sentences, formulas = row["premises"], row["premises-FOL"]
        if "conclusion-FOL" in row:
            sentences, formulas = [*sentences, row["conclusion"]], [*formulas, row["conclusion-FOL"]]
        if len(sentences) == len(formulas):
            argument = Argument(" ".join(sentences), tuple(sentences[:-1]), sentences[-1])
            try:
                yield checked(Translation(argument, tuple(map(parse, formulas))))
            except LogicError:
                continue


def is_rejected(translation, index):
    return any(flaw.sentence == index for flaw in checked(translation).flaws)


def main(path):
    rng, seen, tried, rejected = random.Random(0), set(), Counter(), Counter()
    for translation in translations(path):
        for index, pair in enumerate(zip(translation.argument.sentences, translation.formulas, strict=True)):
            if pair in seen:
                continue
            seen.add(pair)
            tried["gold"] += 1
            if is_rejected(translation, index):
                rejected["gold"] += 1
                continue
            formula = pair[1]
            elsewhere = [atom for other in translation.formulas for atom in walk.atoms(other)]
            others = {len(a.args): a.name for a in elsewhere if a.name not in walk.symbols(formula)}
            for name, (kind, mutate) in MUTATIONS.items():
                if places := [node for node in walk.nodes(formula) if isinstance(node, kind)]:
                    place = rng.choice(places)
                    formulas = list(translation.formulas)
                    formulas[index] = walk.replace(formula, {place: mutate(place, others)})
                    if formulas[index] != formula:
                        tried[name] += 1
                        rejected[name] += is_rejected(replace(translation, formulas=tuple(formulas)), index)
    for name in ("gold", *MUTATIONS):
        print(f"{name:22} {rejected[name]:4} of {tried[name]:4} rejected ({rejected[name] / tried[name]:.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
