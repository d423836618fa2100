import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sentence_transformers import CrossEncoder

from nl2fol.judges.encoders import judge
from nl2fol.models.downloads import NLI_MODEL, hub_folder
from nl2fol.runtime.memory import remembered


@pytest.fixture(scope="module")
def unchanged():
    return CrossEncoder(str(hub_folder(NLI_MODEL)), model_kwargs={"dtype": "float32"})


@pytest.mark.parametrize("repeats", [1, 12, 45])  # DeBERTa buckets distances past 128 tokens, and has 256 each way.
def test_skipping_distances_and_padding_changes_no_score(repeats, unchanged):
    pairs = [("A heron stands in the pond. " * repeats, "A bird is in water."), ("Kit sleeps.", "Kit runs.")]
    plain = unchanged.predict(pairs, apply_softmax=True)
    assert np.allclose([list(scores.values()) for scores in judge(pairs)], plain, atol=1e-4)


def test_threads_that_miss_together_compute_an_item_once():
    computed, together = [], threading.Barrier(4)

    @remembered(8)
    def lengths(words):
        computed.extend(words)
        time.sleep(0.05)
        return list(map(len, words))

    def ask(word):
        together.wait()
        return lengths(["heron", word])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, ["a", "be", "sea", "a"])) == [[5, 1], [5, 2], [5, 3], [5, 1]]
    assert sorted(computed) == ["a", "be", "heron", "sea"]
