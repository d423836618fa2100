"""Where the public files are: at pinned commits with checksums, or in a folder of the user's."""

import logging
from dataclasses import dataclass
from pathlib import Path

from nl2fol.errors import InputError, ModelError
from nl2fol.models.downloads import cache_path

log = logging.getLogger(__name__)

_HOST = "https://raw.githubusercontent.com"
_LOGIC = "causalNLP/logical-fallacy/2a3d09708122c0994279df034d867b80950700ea/data"
_SNLI = "lovishchopra/NL2FOL/67fd36454b7bb19db3cce594a2ffa66fa80eb177/data"
_FOLIO = "Yale-LILY/FOLIO/5d7bb84c7edab3fb358e057d2807f19cf5cf5e2d/data/v0.0"


@dataclass(frozen=True)
class Pin:
    folder: str
    sha256: str


PINS = {
    "logic/edu_train.csv": Pin(_LOGIC, "0c6377dbf744ba85e60102eb9842cc770f385afcb2724f607e8e8a99f5d9545c"),
    "logic/edu_dev.csv": Pin(_LOGIC, "5c567eb12e604271d0ec10e456c5c0bedcf01bd8a2f56d84a5ca88744ece36af"),
    "logic/climate_train.csv": Pin(_LOGIC, "31daeb6476f3db3b864f6f3a0a40a689ebd07310636e4b943199d3b7bc50d841"),
    "logic/climate_dev.csv": Pin(_LOGIC, "cee102370d57d12118483bd70e4bdca9ce60de934f0668c4f037dee8ebbaf701"),
    "snli/nli_entailments_dev.csv": Pin(_SNLI, "6d2e9853c2c6b101505ea977d0f1b1d1fea40a5278ae111ca0fe9521454b987d"),
    "snli/nli_fallacies_dev.csv": Pin(_SNLI, "9af2472bd982308da99d5ff7210a010dbeeb69745b9f534fbc65ea66dfd14f73"),
    "folio/folio-train.jsonl": Pin(_FOLIO, "008d34b750d31fa7f014e953228adf4db81ec34bbda9e7f67c96c60438d1e6b2"),
    "folio/folio-validation.jsonl": Pin(_FOLIO, "6922c988ef10987bd6545568ee8e63e897af80994591fa20539767da58f8e3d1"),
}


def locate(name: str, data: Path | None) -> Path:
    """The file `name`, such as logic/edu_dev.csv. In `data` it may also stand without its folder."""
    if data is not None:
        if found := next((path for path in (data / name, data / Path(name).name) if path.is_file()), None):
            return found
        raise InputError(f"{data} has no {name}.")
    if name not in PINS:
        raise InputError(f"{name} has no pinned download. Put it in a folder, and name that with --data.")
    import pooch

    url, target = f"{_HOST}/{PINS[name].folder}/{Path(name).name}", cache_path(f"data/{name}")
    if not target.exists():
        log.info("Fetching %s (once)", name)
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        return Path(pooch.retrieve(url, f"sha256:{PINS[name].sha256}", target.name, target.parent))
    except (OSError, ValueError) as error:
        cause = "its checksum is not the pinned one" if isinstance(error, ValueError) else type(error).__name__
        raise ModelError(
            f"Could not fetch {url}: {cause}. Name a folder that has it with --data, or use the suite “starter”."
        ) from error
