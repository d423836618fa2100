from types import SimpleNamespace

import httpx
import huggingface_hub
import pytest
from huggingface_hub.errors import HfHubHTTPError

from nl2fol import ModelError
from nl2fol.models.downloads import EMBEDDING_MODEL, hub_folder


def test_offline_a_full_hub_cache_is_enough(tmp_path, monkeypatch):
    folder = hub_folder(EMBEDDING_MODEL)
    monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert hub_folder(EMBEDDING_MODEL) == folder
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE"):
        hub_folder("nobody/nothing")


@pytest.mark.parametrize(("faults", "is_pinned"), [([503, 503], True), ([404], False), ([503] * 9, None)])
def test_only_a_hub_that_lacks_the_tested_revision_gives_the_latest(tmp_path, monkeypatch, faults, is_pinned):
    def list_files(_, revision=None):
        if revision and faults:
            raise HfHubHTTPError(
                "No", response=httpx.Response(faults.pop(), request=httpx.Request("GET", "http://hub"))
            )
        return ["config.json"]

    def download(_, name, revision, dry_run=False):
        planned = SimpleNamespace(commit_hash=revision or "latest", will_download=False)
        return planned if dry_run else str(tmp_path / revision / name)

    monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path))
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(huggingface_hub, "list_repo_files", list_files)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    if is_pinned is None:
        with pytest.raises(ModelError, match="resumes"):
            hub_folder(EMBEDDING_MODEL)
        assert not list(tmp_path.rglob("*.path"))
    else:
        assert (hub_folder(EMBEDDING_MODEL).name != "latest") == is_pinned
