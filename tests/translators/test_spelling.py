import llguidance
import pytest
from transformers import AutoTokenizer

from nl2fol.logic.formula import LogicError
from nl2fol.logic.parser import parse
from nl2fol.models.downloads import hub_folder
from nl2fol.translators.tuned.ascii import read_spelling, spelled, spelling_grammar
from nl2fol.translators.tuned.constraint import vocabulary

FORMULAS = [
    "∀x (OldOtter(x) → ¬Feeds(pia, x))",
    "¬∃x (Baker(x) ∧ ∀y (Poet(y) → Knows(x, y)))",
    "(Rains ∨ Snows) ⊕ ¬(Dry(road) ↔ Open(oldPass))",
    "∀x ∀y (RockAndRollFan(x) ∧ x ≠ y → Envies(y, x))",
    "Says(ugo, ⌜¬Swims(pia) ∨ Dives(pia)⌝) ∧ Born(ugo, year1990)",
]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_spelled_formula_is_ascii_and_reads_back(text):
    spelling = spelled(parse(text), "")
    assert spelling.isascii()
    assert read_spelling(spelling) == parse(text)


def test_words_are_spelled_as_in_the_sentence():
    assert spelled(parse("∀z (InNewYork(z) → Knows(zoë, z))"), "Zoë knows all in New York.") == (
        "all x: ( in New York(x) -> knows( Zoe,x))"
    )


def test_a_cut_off_reply_is_an_error():
    with pytest.raises(LogicError):
        read_spelling("all x: ( otter(x) ->")


@pytest.mark.parametrize("model", ["google-t5/t5-small", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def test_the_constraint_allows_formulas_and_nothing_else(model):
    tokenizer = AutoTokenizer.from_pretrained(hub_folder(model))
    tokens = vocabulary(tokenizer, len(tokenizer))

    def allows(text):
        matcher = llguidance.LLMatcher(tokens, spelling_grammar(), log_level=0)
        pieces = tokenizer.encode(f" {text}", add_special_tokens=False)
        return matcher.consume_tokens(pieces) and matcher.is_accepting()

    assert all(allows(spelled(parse(text), "")) for text in FORMULAS)
    assert not any(map(allows, ["swims(x)", "all x: swims(y)", "( swims( Pia)", "Pia swims", "swims( Pia) and"]))
