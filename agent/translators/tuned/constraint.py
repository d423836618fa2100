"""Constrained decoding with llguidance, for replies in ASCII."""

from typing import Any

import llguidance
import numpy as np
import torch

# Forcing would have llguidance tokenize parts of a reply, to which SentencePiece adds a space.
_OPTIONS = '%llguidance {"no_forcing": true}\n'


class _Pieces:
    """A tokenizer as llguidance's wrapper wants it. Its own reader does not know T5's."""

    bos_token_id = None

    def __init__(self, tokenizer: Any, size: int) -> None:
        pieces = tokenizer.convert_ids_to_tokens(range(min(size, len(tokenizer))))
        self.tokens = [(piece or "").replace("▁", " ").replace("Ġ", " ").encode() for piece in pieces]
        self.eos_token_id, self.special_token_ids = tokenizer.eos_token_id, tokenizer.all_special_ids
        self._tokenizer = tokenizer

    def __call__(self, text: str) -> Any:
        return self._tokenizer.encode(text, add_special_tokens=False)


def vocabulary(tokenizer: Any, size: int) -> llguidance.LLTokenizer:
    """`size` is the number of scores that the model gives, which may exceed that of the tokens."""
    return llguidance.LLTokenizer(llguidance.TokenizerWrapper(_Pieces(tokenizer, size)), n_vocab=size, slices=[])


class Constraint:
    """A logits processor that masks the tokens which the grammar does not allow next."""

    def __init__(self, tokens: llguidance.LLTokenizer, grammar: str, rows: int) -> None:
        self._matchers = [llguidance.LLMatcher(tokens, _OPTIONS + grammar, log_level=0) for _ in range(rows)]
        self._has_begun = False

    def __call__(self, written: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        for row, matcher in enumerate(self._matchers):
            if self._has_begun and not matcher.is_stopped():
                matcher.consume_token(int(written[row, -1]))
            allowed = np.unpackbits(np.frombuffer(matcher.compute_bitmask(), np.uint8), bitorder="little")
            scores[row].masked_fill_(torch.from_numpy(allowed[: scores.shape[1]] == 0).to(scores.device), -torch.inf)
        self._has_begun = True
        return scores
