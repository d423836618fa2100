"""An encoder-decoder or a decoder from transformers, behind one interface."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from safetensors import SafetensorError

from ...errors import ModelError
from ...models.downloads import model_folder, quiet_loading
from ...runtime.memory import model_lock
from .constraint import Constraint, vocabulary

MAX_PROMPT_TOKENS, MAX_REPLY_TOKENS = 500, 200
IGNORED_BY_THE_LOSS = -100
_BATCH = 16


class Network:
    def __init__(self, base: str) -> None:
        folder = model_folder(base)
        try:
            with quiet_loading():
                self.is_decoder = not transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
                kind: Any = transformers.AutoModelForCausalLM if self.is_decoder else transformers.AutoModelForSeq2SeqLM
                self.model: Any = kind.from_pretrained(
                    folder, dtype=torch.bfloat16 if has_bfloat16() else torch.float32
                )
                self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)
        except (OSError, ValueError, SafetensorError) as error:
            detail = str(error).partition("\n")[0]
            raise ModelError(f"{base} cannot be loaded as a model that writes text: {detail}") from error
        if self.tokenizer.eos_token is None:
            raise ModelError(f"{base} is not a model that writes text. Name one such as T5, GPT-2 or Llama.")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        # The base model's beams and penalties would fight the constraint.
        self.model.generation_config = transformers.GenerationConfig(
            max_new_tokens=MAX_REPLY_TOKENS,
            decoder_start_token_id=self.model.generation_config.decoder_start_token_id,
            eos_token_id=self.tokenizer.eos_token_id,
            pad_token_id=self.tokenizer.pad_token_id,
        )

    def example(self, prompt: str, reply: str) -> dict[str, list[int]]:
        """The tokens to train on. Only the reply counts towards the loss."""
        asked = self._tokens(prompt)
        said = self.tokenizer.encode(f" {reply}", add_special_tokens=False)
        said = [*said, self.tokenizer.eos_token_id][:MAX_REPLY_TOKENS]
        if self.is_decoder:
            return {"input_ids": asked + said, "labels": [IGNORED_BY_THE_LOSS] * len(asked) + said}
        return {"input_ids": asked, "labels": said}

    def replies(self, prompts: Sequence[str], grammar: str) -> Iterator[str]:
        """The likeliest token at each step, of those that an llguidance grammar allows."""
        for start in range(0, len(prompts), _BATCH):
            with model_lock, gpu_memory():
                replies = self._generate(prompts[start : start + _BATCH], grammar)
            yield from replies

    def _tokens(self, prompt: str) -> list[int]:
        tokens = self.tokenizer.encode(prompt, truncation=True, max_length=MAX_PROMPT_TOKENS, split_special_tokens=True)
        return [*tokens, *(self.tokenizer.encode("\nanswer:", add_special_tokens=False) if self.is_decoder else ())]

    def _generate(self, prompts: Sequence[str], grammar: str) -> list[str]:
        self.model.eval().to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        inputs = self.tokenizer.pad(
            {"input_ids": list(map(self._tokens, prompts))},
            padding_side="left" if self.is_decoder else "right",
            return_tensors="pt",
        ).to(self.model.device)
        constraint = Constraint(self._vocabulary, grammar, len(prompts))
        written = self.model.generate(**inputs, logits_processor=[constraint])
        start = inputs["input_ids"].shape[1] if self.is_decoder else 0
        return [
            self.tokenizer.decode(row[start:], skip_special_tokens=True, clean_up_tokenization_spaces=False).strip()
            for row in written
        ]

    @cached_property
    def _vocabulary(self) -> Any:
        return vocabulary(self.tokenizer, self.model.get_output_embeddings().weight.shape[0])


@contextmanager
def gpu_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise ModelError("The GPU's memory is full. Try a smaller model, or train with a smaller --batch.") from error


def has_bfloat16() -> bool:
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


@lru_cache(maxsize=2)
def trained_network(folder: Path, base: str) -> Network:
    network = Network(base)
    try:
        if not (folder / peft.utils.SAFETENSORS_WEIGHTS_NAME).is_file():  # PEFT would look on the hub, or for a pickle.
            raise FileNotFoundError(f"{peft.utils.SAFETENSORS_WEIGHTS_NAME} is missing")
        network.model = peft.PeftModel.from_pretrained(network.model, folder).merge_and_unload()
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"The weights in {folder} are damaged, or do not fit {base}: {str(error)[:200]}") from error
    return network
