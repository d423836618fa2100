import os
import re

import pytest
from hypothesis import HealthCheck, settings

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_hosted_model(monkeypatch):
    """Without a key or an address, no test can reach a hosted model by accident."""
    for name in os.environ:
        if re.search(r"_API_KEY$|_API_BASE$|_BASE_URL$|^NL2FOL_MODEL$", name):
            monkeypatch.delenv(name)


@pytest.fixture
def agent(capsys, monkeypatch, tmp_path):
    """Runs the command in this process and an empty folder. Gives the status, the output and the errors."""
    from nl2fol import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.terminal.out, "_width", 200)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["agent", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            cli.main()
        return exit_.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def kayak_file(tmp_path_factory):
    from nl2fol import Policy
    from tests.support.policies import KAYAKS

    Policy.build(KAYAKS, llm="never").save(path := tmp_path_factory.mktemp("policies") / "kayaks.toml")
    return path
