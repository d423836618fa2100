"""Generated input for the formula parser and the grammar, under a cap on memory and time.

Usage: python -m tests.support.fuzzing SEED COUNT
It prints each input that crashes or hangs, and exits with 1 if there is one.
"""

import random
import re
import resource
import signal
import sys
import traceback

from nl2fol import Checker, InputError, prove
from nl2fol.english.lexicon import word_class
from nl2fol.optimizers.data.loaders import starter

MAX_BYTES, MAX_SECONDS = 5 * 2**30, 60
ROWS = starter()
WORDS = [
    *sorted(word_class("function") | word_class("non_factive") | word_class("qualifying")),
    *["Kit", "Bo", "heron", "herons", "wades", "sold", "taller", "two", "3", "A", "x", "half", "exactly"] * 6,
    *",;:.?!()\"“”'-/%{}\\\n\t",
    *["'s", "n't", "…", "é", "中", "🙂", "\u202e", "{0}", "∀", "1e999", "٣"],
    *["over", "$5", "0", "-3", "kg", "years old", "9" * 30, "03/04", "31 June", "25:61", "noon", "each", "than", "1/0"]
    * 4,
]
SIGNS = [
    *'∀∃¬∧∨→↔⊕=≠()[],.⌜⌝⊤⊥xyPQ"\\ ',
    "all x",
    "True",
    "f(",
    "not ",
    "ann",
    *"+-*/<≥v•⊢0",
    "/0",
    "1.5",
    "9" * 99,
    "9" * 5000,
    "(x)",
    "Gx",
    "\\to",
    "Integer(",
]
RECKONING = [
    "Anyone over 18 years old may vote. Kit is 21. So Kit may vote.",
    "Bo had $50 and bought 3 pens at $4 each. So Bo has $38 left.",
    "The bus leaves at 9:15 am and the ride takes 50 minutes. So it arrives before noon.",
    "Three cars stand in a row: a van, a taxi and a jeep. The van is left of the taxi. So the van is not last.",
    "A coat costs 4 × $20 = $80. It is 25% off. So it costs 80 / 4 × 3 = $60.",
]
SUMS = ["∀x (age(x) + 1 > 2 * limit → P(x))", "∀n (R(a, n) → n / 4 ≤ 3)", "(x)(Fx ⊃ Gx)", "f(a) - -2 = 1/3"]
NESTINGS = [
    ("Every heron ", "that sees a heron ", "wades."),
    ("", "Kit says that ", "Bo wades."),
    ("", "if Kit wades, then ", "Bo swims."),
    ("Kit is ", "neither tall nor ", "old."),
    ("", "Kit and Bo or ", "Cy sold a boat and a car or a van to Di and Ed."),
    ("Exactly nine herons ", "and exactly nine owls ", "see at most nine fish."),
    ("Kit is ", "the friend of ", "Bo's mother's cook."),
    ("Only ", "herons or owls and ", "crows do not both wade and not swim."),
    ("Either ", "Kit sings or ", "Bo rows, but not both."),
]


def mutated(rng, pieces, others):
    pieces = list(pieces)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(pieces) + 1)
        pieces[at : at + rng.randint(0, 2)] = rng.choices(rng.choice([others, pieces or others]), k=rng.randint(0, 2))
    return pieces


def sentence(rng):
    match rng.randrange(8):
        case 0:
            return " ".join(rng.choices(WORDS, k=rng.randint(1, 14)))
        case 1:
            start, repeated, end = rng.choice(NESTINGS)
            return start + repeated * rng.choice([1, 2, 4, 9, 22]) + end
    return " ".join(mutated(rng, rng.choice(rng.choice(ROWS).premises).split(), WORDS))


def formula(rng):
    return "".join(mutated(rng, re.findall(r"\w+|.", rng.choice(rng.choice(ROWS).formulas)), SIGNS))


def cases(rng, checker):
    """Each is a function and its arguments."""
    yield checker.check, [f"{sentence(rng)} {sentence(rng)} So {sentence(rng)}"]
    yield checker.check, [" ".join(mutated(rng, rng.choice(ROWS).text.split(), WORDS))]
    yield checker.check, [" ".join(mutated(rng, rng.choice(RECKONING).split(), WORDS))]
    yield from (
        (prove, [["".join(mutated(rng, re.findall(r"\w+|.", rng.choice(SUMS)), SIGNS))], "limit > 1"])
        for _ in range(10)
    )
    yield from ((prove, [[formula(rng)], rng.choice(rng.choice(ROWS).formulas)]) for _ in range(20))


def hang(*_):
    raise TimeoutError(f"no answer within {MAX_SECONDS} s")


def main(seed, count):
    rng, checker, faults = random.Random(seed), Checker(llm="never", solver_timeout=1), 0
    checker.check("Rex is a poodle. So Rex is a cat.")
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    signal.signal(signal.SIGALRM, hang)
    for work, arguments in (case for _ in range(count) for case in cases(rng, checker)):
        signal.alarm(MAX_SECONDS)
        try:
            work(*arguments).model_dump_json()
        except InputError:
            pass
        except Exception:
            faults += 1
            print(ascii(arguments), traceback.format_exc(limit=-3), sep="\n", flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
