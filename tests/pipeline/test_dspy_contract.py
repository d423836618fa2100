import asyncio

import dspy
import pytest

from nl2fol import Checker, Pipeline
from tests.support.pupil import ADVICE, ROWS, Pupil

TEXT = ROWS[0].text
ALONE = {"grammar": False, "rounds": 0, "samples": 1, "explain": False}


def test_set_lm_outranks_the_model_that_was_named_and_a_hosts_reaches_it():
    host, idle = dspy.Module(), Pupil("nothing")
    host.pipeline = Pipeline(idle.lm, **ALONE)
    host.set_lm(lm := Pupil("always").lm)
    assert (host.deepcopy().pipeline(TEXT).verdict, host.pipeline.get_lm(), idle.requests) == ("valid", lm, [])


def test_one_step_may_have_an_lm_of_its_own():
    translator, auditor = Pupil("always"), Pupil("nothing")
    pipeline = Pipeline(translator.lm, **ALONE)
    pipeline.loop.audit_proof.set_lm(auditor.lm)
    assert (pipeline(TEXT).result.usage.calls, len(translator.requests), len(auditor.requests)) == (2, 1, 1)


def test_acall_uses_the_lm_of_its_context():
    async def call():
        with dspy.context(lm=Pupil("always").lm):
            return await Pipeline(**ALONE).acall(text=TEXT)

    assert asyncio.run(call()).verdict == "valid"


@pytest.mark.parametrize("is_async", [False, True])
def test_streamify_ends_with_the_prediction(is_async):
    streamed = dspy.streamify(Pipeline(Pupil("always").lm, **ALONE | {"samples": 3}), is_async_program=is_async)

    async def last():
        return [each async for each in streamed(text=TEXT)][-1]

    assert asyncio.run(last()).verdict == "valid"


def test_what_a_hosts_optimizer_tuned_survives_save_and_load(tmp_path):
    examples = [dspy.Example(text=row.text, label=row.label).with_inputs("text") for row in ROWS[2:4]]
    optimizer = dspy.BootstrapFewShot(lambda gold, got, *_: gold.label == got.verdict, max_labeled_demos=0)
    with dspy.context(lm=Pupil("always").lm):
        optimizer.compile(Pipeline(**ALONE), trainset=examples).save(tmp_path / "tuned.json")
    pipeline = Pipeline(Pupil("demos").lm, **ALONE)
    assert pipeline(TEXT).verdict == "undecided"
    pipeline.load(tmp_path / "tuned.json")
    assert pipeline(TEXT).verdict == "valid"


def test_a_copy_has_prompts_of_its_own():
    pipeline = Pipeline(Pupil("advice").lm, **ALONE)
    twin = pipeline.deepcopy()
    twin.translate.predict.signature = twin.translate.predict.signature.with_instructions(ADVICE)
    assert (pipeline(TEXT).verdict, twin(TEXT).verdict) == ("undecided", "valid")


def test_a_pickle_holds_no_key_of_the_lm_that_was_set(tmp_path):
    pipeline = Pipeline()
    pipeline.set_lm(
        dspy.LM(
            "openai/x", api_key="secret-key", api_base="http://me:secret-key@localhost", headers={"A": "secret-key"}
        )
    )
    pipeline.save(tmp_path / "state.json")
    assert "secret-key" not in (tmp_path / "state.json").read_text()
    pipeline.save(tmp_path, save_program=True)
    assert b"secret-key" not in (tmp_path / "program.pkl").read_bytes()
    assert pipeline.deepcopy().get_lm().kwargs["api_key"] == "secret-key"


def test_the_hosts_usage_has_a_pipelines_calls_and_not_a_checkers():
    with dspy.track_usage() as usage:
        assert Checker(Pupil("always").lm, **ALONE).check(TEXT).usage.input_tokens == 20
        assert usage.get_total_tokens() == {}
        Pipeline(Pupil("always").lm, **ALONE)(TEXT)
        assert usage.get_total_tokens()["scripted"]["prompt_tokens"] == 20
