import time

import pytest

from nl2fol import Checker, ModelError
from nl2fol.runtime.batching import FIRST_WINDOW, in_batches
from nl2fol.runtime.memory import remembered
from nl2fol.runtime.trace import Journal


def doubling(batches, seconds=0.0):
    @remembered(2)
    def model(items):
        batches.append(list(items))
        time.sleep(seconds)
        return [2 * each for each in items]

    return model


def test_rows_share_their_calls_to_a_model_and_keep_their_order():
    batches = []
    model = doubling(batches)
    found = in_batches(lambda n: model([1000 + model([n])[0]])[0] if n % 2 else n, range(FIRST_WINDOW + 2))
    assert list(found) == [2000 + 4 * n if n % 2 else n for n in range(FIRST_WINDOW + 2)]
    assert list(map(len, batches)) == [FIRST_WINDOW // 2, FIRST_WINDOW // 2, 1, 1]


def test_the_rows_before_a_failure_are_given_and_those_after_it_end():
    model, ended = doubling([]), []

    def work(n):
        try:
            if model([n]) == [2]:
                raise ModelError("no model")
            return model([n + 10])[0]
        finally:
            ended.append(n)

    found = in_batches(work, range(4))
    assert next(found) == 20
    with pytest.raises(ModelError, match="no model"):
        next(found)
    assert sorted(ended) == [0, 1, 2, 3]


def test_a_row_is_charged_only_its_share_of_a_call():
    model = doubling([], seconds=0.4)

    def work(n):
        journal = Journal()
        model([n])
        return journal.seconds

    assert all(0.01 <= each < 0.3 for each in in_batches(work, range(FIRST_WINDOW)))


def test_a_batch_gives_each_argument_the_verdict_that_it_gets_alone():
    rule = "If the kiln had cooled, the glaze would be hard."
    texts = [f"{rule} The glaze isn't hard. So the kiln didn't cool.", f"{rule} The glaze is hard. So the kiln cooled."]
    assert [each.verdict for each in Checker(llm="never").batch(texts)] == ["valid", "fallacy"]
