"""Model files on disk: fetched once, then used without the network."""

import json
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from fnmatch import fnmatch
from pathlib import Path

import platformdirs
import tenacity
from filelock import FileLock

from ..errors import ModelError

log = logging.getLogger(__name__)

NLI_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_MODEL_FILES = ("*.json", "*.safetensors", "*.txt", "*.model", "*.jinja")
# The commits with which the figures were measured.
_REVISIONS = {
    NLI_MODEL: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",  # for weights of version 2
    EMBEDDING_MODEL: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}
_ATTEMPTS = 5
_EXPORTS = ("onnx/", "openvino/", "runs/")


def cache_path(name: str) -> Path:
    """Where nl2fol keeps `name`: under NL2FOL_CACHE, or the user's cache folder."""
    return Path(os.environ.get("NL2FOL_CACHE") or platformdirs.user_cache_dir("nl2fol")) / name


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache entry `name`, made by `build(path)` if need be. A failed build leaves nothing."""
    target = cache_path(name)
    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.exists():
                scratch = Path(tempfile.mkdtemp(dir=target.parent))
                try:
                    build(scratch / target.name)
                    (scratch / target.name).rename(target)
                finally:
                    shutil.rmtree(scratch)
    except OSError as error:
        raise ModelError(
            f"Could not write {target}: {error}. Free some space, or set NL2FOL_CACHE to another folder."
        ) from error
    return target


def hub_folder(repo: str) -> Path:
    """The folder of a Hugging Face model, downloaded with a progress bar on first use."""
    from huggingface_hub import is_offline_mode

    # The hub's cache cannot tell a finished download from an interrupted one, so we keep a receipt.
    receipt = cache_path(f"hub/{repo.replace('/', '--')}.path")
    if receipt.exists() and (folder := Path(receipt.read_text("utf-8"))).exists():
        return folder
    if is_offline_mode():
        return _in_the_hubs_cache(repo)
    receipt.unlink(missing_ok=True)
    cached(f"hub/{receipt.name}", lambda path: path.write_text(_download(repo), "utf-8"))
    return Path(receipt.read_text("utf-8"))


def model_folder(source: str) -> Path:
    """A checkpoint's folder as it is, or that of a hub ID."""
    if (path := Path(source).expanduser()).is_dir():
        return path
    if source.count("/") != 1 or source.startswith(("/", ".", "~")) or source.endswith(".gguf"):
        raise ModelError(f"{source} is not a file, a folder or a hub ID of the form OWNER/NAME.")
    return hub_folder(source)


@contextmanager
def quiet_loading() -> Iterator[None]:
    """Without the bar that transformers shows while it loads weights."""
    from transformers.utils import logging

    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()


def _download(repo: str) -> str:
    try:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            wait=tenacity.wait_exponential(multiplier=0.5),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            reraise=True,
        )
        return retrying(_fetch, repo)
    except Exception as error:  # The hub raises HTTP, transport, validation and OS errors alike.
        raise ModelError(
            f"Could not fetch {repo} from Hugging Face: {str(error).strip().partition(chr(10))[0]} "
            "Check the name, the connection and the free space; the same command resumes the download."
        ) from error


def _status(error: BaseException | None) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _may_pass(error: BaseException) -> bool:
    status = _status(error) or _status(error.__cause__) or 0
    return status == 429 or status >= 500


def _fetch(repo: str) -> str:
    """File by file, since a mirror may not list the commit that `snapshot_download` asks it for."""
    from huggingface_hub import hf_hub_download, list_repo_files
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    revision = _REVISIONS.get(repo)
    try:
        listed = list_repo_files(repo, revision=revision)
    except HfHubHTTPError as error:
        if not revision or _status(error) not in (403, 404):
            raise
        listed, revision = list_repo_files(repo), None
    names = [n for n in listed if any(fnmatch(n, p) for p in _MODEL_FILES) and not n.startswith(_EXPORTS)]
    plan = [hf_hub_download(repo, name, revision=revision, dry_run=True) for name in names]
    if not plan:
        raise FileNotFoundError("It has no files of a model.")
    if _REVISIONS.get(repo, plan[0].commit_hash) != plan[0].commit_hash:
        log.warning("The hub does not have the tested revision of %s, so its latest is used.", repo)
    if size := sum(file.file_size or 0 for file in plan if file.will_download):
        log.info("Fetching %s (%.2f GB, once)", repo, size / 1e9)
    with nullcontext() if log.isEnabledFor(logging.INFO) else disable_progress_bars():  # A library prints nothing.
        paths = [hf_hub_download(repo, name, revision=plan[0].commit_hash) for name in names]
    return paths[0].removesuffix(str(Path(names[0])))


def _in_the_hubs_cache(repo: str) -> Path:
    """The tested revision, or else the newest that has a configuration and weights."""
    from huggingface_hub import constants
    from huggingface_hub.file_download import repo_folder_name

    snapshots = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=repo, repo_type="model"), "snapshots")
    whole = [each.parent for each in snapshots.glob("*/config.json") if _has_its_weights(each.parent)]
    if not whole:
        raise ModelError(f"HF_HUB_OFFLINE is set, and {repo} is not whole in {constants.HF_HUB_CACHE}. Fetch it first.")
    return max(whole, key=lambda each: (each.name == _REVISIONS.get(repo), each.stat().st_mtime))


def _has_its_weights(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    names = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    return all((folder / name).exists() for name in names)
