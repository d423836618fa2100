"""Each speed and memory ratio, with what it is held against measured in the same run.

Usage: python -m benchmarks.speed [batch essay policy long_policy cluster start imports embedded hosted growth memory]
Run it from the root of the checkout, on an idle machine.
"""

import json
import random
import resource
import subprocess
import sys
import time
from itertools import islice, pairwise
from pathlib import Path
from statistics import median

import psutil
from dspy.lm15 import Config, Message, Request

from nl2fol import Checker, Policy
from nl2fol.models.connection import connect
from nl2fol.models.downloads import NLI_MODEL, hub_folder
from nl2fol.optimizers.data.loaders import own_texts, starter
from nl2fol.runtime.cluster import on_cluster
from tests.support.provider import Provider
from tests.support.scripted import Script

VALID = "All herons wade. Kit is a heron. So Kit wades."
NEEDS_EVERY_MODEL = "Rex is a poodle. So Rex is a cat."
HEAVY = ("torch", "spacy", "dspy", "litellm")
rng = random.Random(0)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def show(name, ours, other, target):
    print(f"{name}: {ours:.3g} against {other:.3g}, ratio {ours / other:.2f} (target: at most {target})", flush=True)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)


def new_word():
    """A word that no cache has seen."""
    return "".join(rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(3)) + "t"


def syllogism(*, valid=True):
    kind, name = new_word(), new_word().title()
    case, claim = (f"{name} is a {kind}.", f"{name} swims.")[:: 1 if valid else -1]
    return {"premises": [f"Every {kind} swims.", case], "conclusion": claim}


def batch():
    """One row of each minimal pair, so that no sentence is parsed from the cache."""
    from sentence_transformers import CrossEncoder

    rows = [rng.choice(pair) for pair in zip(*[iter(starter())] * 2, strict=True)]
    checker, direct = Checker(llm="never"), CrossEncoder(str(hub_folder(NLI_MODEL)), model_kwargs={"dtype": "float32"})
    checker.check(NEEDS_EVERY_MODEL)
    pairs = [(" ".join(row.premises), row.conclusion) for row in rows]
    direct.predict(pairs[:2])
    ours = seconds(list, checker.batch([row.text for row in rows]))
    other = sum(seconds(direct.predict, [pair]) for pair in pairs)
    show("Seconds a row, and for one NLI call", ours / len(rows), other / len(rows), 1)


def essay():
    """The essay is model-written. No text is checked twice, so that nothing comes from a cache."""
    from sentence_transformers import CrossEncoder

    checker, direct = Checker(llm="never"), CrossEncoder(str(hub_folder(NLI_MODEL)), model_kwargs={"dtype": "float32"})
    checker.check(NEEDS_EVERY_MODEL)
    pairs = [(" ".join(row.premises), row.conclusion) for row in starter()[:60:2]]
    direct.predict(pairs[:2])
    call = sum(seconds(direct.predict, [pair]) for pair in pairs) / len(pairs)
    ours = seconds(checker.check_steps, Path(__file__).with_name("essay.txt").read_text("utf-8"))
    show("Seconds for the steps of a 1,000-word essay, and for one NLI call", ours, call, 100)
    paragraphs = iter(row.text for row in own_texts() if row.group.startswith("opinions"))
    short, long = ("\n\n".join(islice(paragraphs, count)) for count in (10, 40))
    few, many = (seconds(checker.check_steps, text) / len(text.split()) * 1000 for text in (short, long))
    show("Seconds for 1,000 words of a text of 40 paragraphs, and of one of 10", many, few, 1.5)


def policy():
    """Each rule has words of its own, and each check new facts."""
    from sentence_transformers import CrossEncoder

    direct, pairs = (
        CrossEncoder(str(hub_folder(NLI_MODEL)), model_kwargs={"dtype": "float32"}),
        [(" ".join(r.premises), r.conclusion) for r in starter()[:40:2]],
    )
    direct.predict(pairs[:2])
    call, times = sum(seconds(direct.predict, [pair]) for pair in pairs) / len(pairs), {}
    for count in (20, 200):
        things = [(new_word(), new_word()) for _ in range(count)]
        rules = Policy.build("\n\n".join(f"We will send you a {gift} if you own a {kind}." for gift, kind in things))
        cases = [(f"I own a {kind}.", f"We'll send you a {gift}.") for gift, kind in things[:12]]
        assert rules.check(*cases[0]).passed
        times[count] = median(seconds(rules.check, *each) for each in cases[1:])
    show("Seconds for a check against 20 rules, and for one NLI call", times[20], call, 10)
    show("Seconds for a check against 200 rules, and against 20", times[200], times[20], 3)


def long_policy():
    """Each section has words of its own, a rule, a condition, an exception and a charge."""

    def page(length):
        text = ""
        while len(text) < length - 300:
            thing, kind = new_word(), new_word()
            text += (
                f"## {thing.title()}\n\nWe will replace your {thing} if it breaks within {len(text) % 90 + 2} days of "
                f"delivery. You must show your {kind} receipt. We can't replace {kind} {thing}s. "
                f"We hope that you like your {thing}. Collecting a {thing} costs £{len(text) % 40 + 3}.\n\n"
            )
        return text

    Policy.build(page(1_000))
    short, long = (seconds(Policy.build, page(length)) for length in (10_000, 100_000))
    show("Seconds to build a policy of 100,000 characters, and one of 10,000", long, short, 12)


def cluster():
    """From the first result on, so that loading the models does not count."""
    texts = [row.text for row in starter()]

    def rate(workers):
        done = [
            time.perf_counter() for _ in on_cluster("local", lambda: Checker(llm="never").check, texts, workers, None)
        ]
        return (len(done) - 16) / (done[-1] - done[15])

    one, two = rate(1), rate(2)
    print(
        f"Rows a second with two workers, and with one: {two:.2f} against "
        f"{one:.2f}, ratio {two / one:.2f} (target: at least 1.7)"
    )


def start():
    commands = (("-m", "nl2fol", "run", VALID), ("-c", "import sentence_transformers"))
    ours, other = (median(seconds(python, *command) for _ in range(3)) for command in commands)
    show("Seconds to the first answer, and to import sentence-transformers", ours, other, 1)


def imports():
    for command in (["--help"], ["prove", "-p", "P", "-c", "P"]):
        log = python("-X", "importtime", "-m", "nl2fol", *command).stderr
        loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
        print(f"agent {command[0]} imports: {', '.join(loaded.intersection(HEAVY)) or 'none of ' + ', '.join(HEAVY)}")


def embedded():
    """Both sides have their prompts' prefixes cached."""
    lm, checker = connect("local").lm, Checker(llm="always", samples=1, rounds=1)
    task, shots = "Translate each sentence into first-order logic, one formula a line.", []
    for row in starter()[:10:2]:
        shots += [Message.user(row.text), Message.assistant("\n".join(row.formulas))]
    times = []
    for name, kind, verb in [
        ("Ada", "owl", "hoot"), ("Ben", "mule", "bray"), ("Cy", "frog", "jump"), ("Di", "sailor", "sing"),
        ("Eve", "crab", "crawl"), ("Flo", "pilot", "smile"),
    ]:  # fmt: skip
        case, claim = (f"{name} is a {kind}.", f"{name} {verb}s.")[:: 1 if len(times) % 2 else -1]
        text = f"Every {kind} {verb}s. {case} So {claim}"
        ask = Request(lm.model, (*shots, Message.user(text)), system=task, config=Config(max_tokens=200))
        times.append((seconds(checker.check, text), seconds(lm, ask)))
    ours, other = (sum(column) / len(column) for column in zip(*times[2:], strict=True))
    show("Seconds a row on the embedded model, and for one 5-shot call", ours, other, 4)


class CopiesTheDraft(Script):
    def answer(self, system, question, demos=()):
        time.sleep(1)
        draft = json.loads(question).get("draft")
        return json.dumps({"formulas": draft}) if draft else super().answer(system, question)


def hosted():
    """One call after another would take at least a second for each."""
    with Provider(CopiesTheDraft()) as provider:
        checker = Checker("loopback", api_base=provider.url, llm="always", method="nl2fol")
        checker.check(**syllogism(valid=False))
        provider.requests.clear()
        ours = seconds(list, checker.batch([syllogism(valid=bool(n % 2)) for n in range(100)], workers=16))
        show("Seconds for 100 rows at 1 s a call, and their calls", ours, len(provider.requests), 0.1)


def growth():
    """A chain of rules, which leads to the conclusion or away from it."""
    checker = Checker(llm="never")
    checker.check(NEEDS_EVERY_MODEL)

    def chain(length, verdict):
        kinds = [new_word() for _ in range(length)]
        given, claimed = (kinds[0], kinds[-1]) if verdict == "valid" else (kinds[-1], kinds[0])
        premises = [*(f"Every {one} is a {other}." for one, other in pairwise(kinds)), f"Kit is a {given}."]
        assert checker.check(premises=premises, conclusion=f"Kit is a {claimed}.").verdict == verdict

    for verdict in ("valid", "fallacy"):
        many, few = (median(seconds(chain, length, verdict) for _ in range(3)) for length in (200, 20))
        show(f"Seconds for 200 premises and for 20, {verdict}", many, few, 15)


def memory():
    """Every row has new words, and one in ten is a fallacy."""
    checker, resident = Checker(llm="never"), {}
    checker.check(NEEDS_EVERY_MODEL)
    for done, _ in enumerate(checker.batch(syllogism(valid=bool(n % 10)) for n in range(10_000)), 1):
        if done % 1000 == 0:
            resident[done] = psutil.Process().memory_info().rss / 1e9
    show("GB after 10,000 rows and after 1,000", resident[10_000], resident[1000], 1.05)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory: {peak / 1e9:.2f} GB (target: under 4)")


PARTS = {
    part.__name__: part
    for part in (batch, essay, policy, long_policy, cluster, start, imports, embedded, hosted, growth, memory)
}

if __name__ == "__main__":
    if len(names := sys.argv[1:] or list(PARTS)) == 1:
        PARTS[names[0]]()
    else:  # Each gets a process of its own, so that none warms a cache for another.
        for name in names:
            subprocess.run([sys.executable, "-m", "benchmarks.speed", name], check=True)
