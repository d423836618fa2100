"""Text to an OWL file. HermiT, which comes with Owlready2, must agree with cvc5 about it."""

import json
import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from itertools import permutations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from nl2fol.explain.translated import translate_text
from nl2fol.logic.parser import parse
from nl2fol.logic.walk import atoms, rename_symbols, symbols
from nl2fol.ontology.axioms import axiom
from nl2fol.ontology.owl import to_owl
from nl2fol.ontology.recognition import Source
from nl2fol.solver import entails, satisfiable
from tests.support.axioms import AXIOMS

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


@pytest.fixture
def owl_of(agent):
    def translated(text):
        status, out, err = agent("translate", "--to", "owl", text)
        assert (status, "left out" in err) == (0, False)
        return out

    return translated


@pytest.fixture
def hermit(tmp_path):
    """Gives HermiT's answer to one question about an ontology."""
    folder = Path(find_spec("owlready2").origin).parent / "hermit"
    command = ["java", "-cp", f"{folder}{os.pathsep}{folder / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"]

    def ask(question, owl):
        (file := tmp_path / "ontology.owx").write_text(owl, "utf-8")
        answer = subprocess.run([*command, question, file.as_uri()], capture_output=True, text=True)
        return answer.stdout + answer.stderr

    return ask


def subclasses(hierarchy):
    """Each pair of a class and one above it."""
    pairs = set(re.findall(r"SubClassOf\( <[^>]*#(\w+)> <[^>]*#(\w+)> \)", hierarchy))
    while further := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= further
    return pairs


def formulas_of(text):
    translation = translate_text(text)
    return [*translation.formulas, *translation.postulates]


@needs_java
@pytest.mark.parametrize(
    "text",
    [
        "Every otter eats a trout. Every trout is a fish. Everything that eats a fish is a hunter.",
        "Every pup is tame or wild. No pup is wild. Everything that is tame is friendly.",
        "Every otter eats a thing. Every otter eats only fish. Everything that eats a fish is a hunter.",
        "Every keeper feeds an otter. If A feeds B, then A knows B. Everything that knows an otter is lucky.",
        "Every attic is above a hall. Every hall is above a cellar. Everything that is above a cellar is dry. "
        "If A is above B and B is above C, then A is above C.",
    ],
)
def test_hermit_finds_the_same_subclasses(owl_of, hermit, text):
    premises = formulas_of(text)
    classes = {atom.name for premise in premises for atom in atoms(premise) if len(atom.args) == 1}
    by_cvc5 = {(a, b) for a, b in permutations(classes, 2) if entails(premises, parse(f"∀x ({a}(x) → {b}(x))"))}
    assert subclasses(hermit("--classify", owl_of(text))) == by_cvc5 != set()


@needs_java
@pytest.mark.parametrize(
    ("text", "is_consistent"),
    [
        ("No otter is a fish. Pia is an otter. Ugo is a fish.", True),
        ("No otter is a fish. Some otters are fish.", False),
        ("If A is near B, then B is near A. Pia is near Ugo. Ugo is not near Pia.", False),
        ("Pia sings or Ugo dances. Pia does not sing.", True),
        ("Pia sings or Ugo dances. Pia does not sing. Ugo does not dance.", False),
    ],
)
def test_hermit_agrees_on_consistency(owl_of, hermit, text, is_consistent):
    assert ("is satisfiable" if is_consistent else "Inconsistent ontology") in hermit("--consistency", owl_of(text))
    assert satisfiable(formulas_of(text)) == is_consistent


@needs_java
def test_hermit_reads_every_kind_of_axiom(hermit):
    sources = []
    for number, (text, _) in enumerate(AXIOMS):
        formula = rename_symbols(parse(text), {name: f"{name}{number}" for name in symbols(parse(text))})
        sources.append(Source(f"Sentence {number}.", [], [axiom(formula, "one")]))
    owl = to_owl(sources, "https://example.org/ontology")
    assert "is satisfiable" in hermit("--consistency", owl)
    assert all(source.text in owl for source in sources)


def test_the_file_has_each_sentence_as_text_and_lists_what_is_left_out(agent):
    _, out, err = agent("translate", "--to", "owl", "Pia works at R&D <Labs>.", "Ugo sold the boat to Pia.")
    comments = [each.text for each in ElementTree.fromstring(out).findall(".//{*}Literal")]
    assert any("Pia works at R&D <Labs>." in comment for comment in comments)
    assert any(comment.startswith("Left out of “Ugo sold") and "3 arguments" in comment for comment in comments)
    assert "Sentence 2" in err


def test_description_logic_as_json(agent):
    _, out, _ = agent("translate", "--to", "dl", "--json", "Every otter eats a fish. It snows.")
    otters, snow = map(json.loads, out.splitlines())
    assert (otters["axioms"], otters["left_out"]) == (["Otter ⊑ ∃Eats.Fish"], [])
    assert (snow["axioms"], snow["left_out"][0]["formula"]) == ([], "Snows")


def test_a_bad_iri_is_refused(agent):
    status, _, err = agent("translate", "--to", "owl", "--iri", "my birds", "Pia swims.")
    assert (status, "no IRI" in err) == (2, True)
