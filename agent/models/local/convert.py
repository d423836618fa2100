"""Turns a Hugging Face checkpoint into the quantised GGUF file that llama.cpp runs."""

import json
import math
import re
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import numpy.typing as npt
from safetensors import safe_open

from ...errors import ModelError

Weights = npt.NDArray[np.float32]

_ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "smollm3": gguf.MODEL_ARCH.SMOLLM3,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "qwen3": gguf.MODEL_ARCH.QWEN3,
}
# Narrower models lose too much at four bits, and are quick at eight.
_MIN_WIDTH_FOR_FOUR_BITS = 2048
_OTHERWISE = "Give local/ a .gguf file, or serve the model and use --api-base."


def convert(folder: Path, target: Path) -> None:
    """Write the decoder model in `folder` to `target`."""
    config = _read_json(folder / "config.json")
    if config.get("model_type") not in _ARCHITECTURES:
        raise ModelError(
            f"{folder} holds a {config.get('model_type')} model, and only "
            f"{', '.join(_ARCHITECTURES)} checkpoints can be converted. {_OTHERWISE}"
        )
    writer = gguf.GGUFWriter(target, config["model_type"], use_temp_file=False)
    _add_shape(writer, config)
    _add_tokenizer(writer, folder, config)
    _add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot read {path}: {error}. {_OTHERWISE}") from error


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    heads = config["num_attention_heads"]
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    rope = {**config, **(config.get("rope_scaling") or {}), **(config.get("rope_parameters") or {})}
    theta = rope.get("rope_theta", 10000.0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads", heads))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(theta)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    match rope.get("rope_type", rope.get("type", "default")):
        case "default":
            pass
        case "llama3":
            writer.add_tensor("rope_freqs.weight", _llama3_stretch(rope, theta, head_size))
        case other:
            raise ModelError(f"Position scaling of type {other} cannot be converted. {_OTHERWISE}")


def _llama3_stretch(rope: dict[str, Any], theta: float, head_size: int) -> Weights:
    """By how much Llama 3 slows each rotary frequency: not at all if high, fully if low."""
    wavelengths = 2 * math.pi * theta ** (np.arange(0, head_size, 2) / head_size)
    turns = rope["original_max_position_embeddings"] / wavelengths
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    kept = np.clip((turns - low) / (high - low), 0, 1)
    return np.asarray(1 / ((1 - kept) / rope["factor"] + kept), dtype=np.float32)


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    spec = _read_json(folder / "tokenizer.json")
    settings = _read_json(folder / "tokenizer_config.json")
    template_file = folder / "chat_template.jinja"
    template = template_file.read_text("utf-8") if template_file.exists() else settings.get("chat_template")
    splitter = json.dumps(spec["pre_tokenizer"])
    if "ByteLevel" not in splitter or not isinstance(template, str):
        raise ModelError(f"{folder} needs a byte-level tokenizer and a chat template. {_OTHERWISE}")

    ids = spec["model"]["vocab"] | {added["content"]: added["id"] for added in spec["added_tokens"]}
    tokens = [f"[unused{index}]" for index in range(config["vocab_size"])]
    types = [gguf.TokenType.UNUSED] * len(tokens)
    for token, index in ids.items():
        tokens[index], types[index] = token, gguf.TokenType.NORMAL
    for added in spec["added_tokens"]:
        types[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_splitter_name(splitter))
    writer.add_token_list(tokens)
    writer.add_token_types(types)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in spec["model"]["merges"]])
    writer.add_add_bos_token(False)  # The chat template writes it where the model wants one.
    # With today's date in the prompt, a verdict could change overnight.
    writer.add_chat_template(re.sub(r"strftime_now\([^)]*\)", '"1 July 2025"', template))
    for key, add in (("bos_token", writer.add_bos_token_id), ("eos_token", writer.add_eos_token_id)):
        if token := settings.get(key):
            add(ids[token["content"] if isinstance(token, dict) else token])


def _splitter_name(splitter: str) -> str:
    """llama.cpp's name for the way in which a tokenizer cuts text, told by how it treats digits."""
    if '"Digits"' in splitter:
        return "smollm"
    if "{1,3}" in splitter:
        return "llama-bpe"
    return "qwen2" if '"Split"' in splitter else "gpt-2"


def _add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(_ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    shards = sorted(folder.glob("*.safetensors"))
    if not shards:
        raise ModelError(f"{folder} holds no .safetensors weights. {_OTHERWISE}")
    for shard in shards:
        with safe_open(shard, framework="pt") as tensors:
            for source in tensors.keys():  # noqa: SIM118 (not a dict)
                if name := names.get_name(source, try_suffixes=(".weight", ".bias")):
                    weights = _in_llama_cpp_order(name, tensors.get_tensor(source).float().numpy(), config)
                    precision = _precision(name, weights, config)
                    writer.add_tensor(name, gguf.quantize(weights, precision), raw_dtype=precision)


def _in_llama_cpp_order(name: str, weights: Weights, config: dict[str, Any]) -> Weights:
    """For Llama and SmolLM3, llama.cpp rotates neighbouring dimensions, where transformers pairs a head's halves."""
    if config["model_type"] not in ("llama", "smollm3") or not (".attn_q." in name or ".attn_k." in name):
        return weights
    heads = config["num_attention_heads"]
    if ".attn_k." in name:
        heads = config.get("num_key_value_heads", heads)
    return weights.reshape(heads, 2, -1, *weights.shape[1:]).swapaxes(1, 2).reshape(weights.shape)


def _precision(name: str, weights: Weights, config: dict[str, Any]) -> gguf.GGMLQuantizationType:
    if weights.ndim == 1 or weights.shape[-1] % 32:
        return gguf.GGMLQuantizationType.F32
    if config["hidden_size"] < _MIN_WIDTH_FOR_FOUR_BITS or not name.startswith("blk."):
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0
