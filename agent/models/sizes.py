"""How many parameters a model has, which is the best sign at hand of what it can do."""

import re
from contextlib import suppress
from pathlib import Path

# SmolLM3-3B is measured to translate worse than the grammar. The models between that and this size are not measured.
STRONG = 13e9
_IN_A_NAME = re.compile(r"(?i)(?<![a-z\d.])(?:(\d+)x|[ae])?(\d+(?:\.\d+)?)([bm])(?![a-z\d])")
_LEAST_MILLIONS = 50  # "1M" is a context's length.


def size_in_name(name: str) -> float | None:
    """As in "SmolLM2-135M", "llama3.1:70b" or "mixtral-8x7b"."""
    sizes = (
        int(experts or 1) * float(count) * (1e9 if unit in "bB" else 1e6)
        for experts, count, unit in _IN_A_NAME.findall(name.rstrip("/").rpartition("/")[2])
        if unit in "bB" or float(count) >= _LEAST_MILLIONS
    )
    return max(sizes, default=None)


def size_on_disk(path: Path) -> float | None:
    """Of a .gguf file, or of a checkpoint's folder at two bytes a parameter."""
    import gguf

    if path.is_dir():
        return sum(each.stat().st_size for each in path.glob("*.safetensors")) / 2
    with suppress(OSError, ValueError, KeyError, IndexError):  # Loading it will say what is wrong.
        reader = gguf.GGUFReader(path)
        parts = reader.get_field("split.count")
        return float(sum(each.n_elements for each in reader.tensors) * (parts.contents() if parts else 1))
    return None
