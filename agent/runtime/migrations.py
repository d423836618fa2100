"""Files of earlier releases, brought up to the current formats. No other code knows an earlier one."""

import json
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

Content = dict[str, Any]
SMALL_MODEL_PROGRAM = Path(str(files("nl2fol.optimizers")), "programs", "small-model.json")


def upgraded(kind: str, content: Content) -> Content:
    """Raises KeyError, TypeError or ValueError if the content is not what its version says."""
    while migrate := _MIGRATIONS.get((kind, version := int(content["version"]))):
        content = migrate(content) | {"version": version + 1}
    return content


def _refingerprinted(program: Content, old: str, new: str) -> Content:
    """The signatures gained only steps, and fields that may be left out, so the prompts still fit."""
    return program | {"fingerprint": new} if program["fingerprint"] == old else program


def _program_1(program: Content) -> Content:
    """There was only NL2FOL's method."""
    return _refingerprinted(program, "0822e2e70d61e91d", "ae59970071213fe5") | {"method": "nl2fol"}


def _program_2(program: Content) -> Content:
    """An embedded model was shown its written demos before a program's. Now a program holds all that is shown."""
    written = json.loads(SMALL_MODEL_PROGRAM.read_bytes())["steps"] if program["model"].startswith("local/") else {}
    steps = {
        step: prompt | {"demos": [*written.get(step, {}).get("demos", ()), *prompt.get("demos", ())]}
        for step, prompt in dict(program["steps"]).items()
    }
    return _refingerprinted(program, "ae59970071213fe5", "7e2aba1b64fbe8a8") | {"steps": steps}


def _weights_1(weights: Content) -> Content:
    """One model named the types, from a sentence encoder's vector and unweighted words. Its class "none" was unused."""
    import numpy as np  # Every command loads this file, and `agent prove` needs no numpy.

    kept, width, words = weights["types"] != "none", 384, 2**12
    return {
        "encoder": np.array("sentence-transformers/all-MiniLM-L6-v2"),
        "layers": np.array([], int),
        "centre": np.zeros(width, np.float32),
        "spread": np.ones(width, np.float32),
        "rarity": np.ones(words, np.float16),
        "type_classes": weights["types"][kept],
        "type_coefficients": weights["coefficients"][kept],
        "type_intercepts": weights["intercepts"][kept],
    }


def _weights_2(weights: Content) -> Content:
    """The file did not name its encoder."""
    import numpy as np

    return {"encoder": np.array("cross-encoder/nli-deberta-v3-base"), "layers": np.array([4, 9])} | weights


_MIGRATIONS: dict[tuple[str, int], Callable[[Content], Content]] = {
    ("program", 1): _program_1,
    ("program", 2): _program_2,
    ("weights", 1): _weights_1,
    ("weights", 2): _weights_2,
}
