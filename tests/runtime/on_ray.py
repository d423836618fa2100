"""Real clusters, which test_cluster.py starts in a network namespace. Only the last test loads the models."""

import os
import signal
import time
from pathlib import Path

import pyarrow
import pytest
from pyarrow import parquet

from nl2fol import ModelError
from nl2fol.runtime.cluster import LOOPBACK_SWITCH, on_cluster

assert not Path("/proc/net/route").read_text().splitlines()[1:], "There is a route out of this namespace."


@pytest.fixture(scope="module")
def address():
    os.environ["RAY_USAGE_STATS_ENABLED"] = os.environ[LOOPBACK_SWITCH] = "0"
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    cluster.add_node(**node)
    yield cluster.address
    cluster.shutdown()


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(address, tmp_path):
    def make_work():
        import ray

        (tmp_path / f"started-{os.getpid()}").write_text(ray.get_runtime_context().get_node_id())

        def work(number):
            if number == 100 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            if number == 199:
                raise ModelError("The key is wrong.")
            time.sleep(0.03)
            return number * number

        return work

    found = []
    with pytest.raises(ModelError, match=r"^The key is wrong\.$"):
        found.extend(on_cluster(address, make_work, range(200), None, "lost"))
    assert found == [number * number for number in range(199)]
    started = [each.read_text() for each in tmp_path.glob("started-*")]
    assert ((tmp_path / "killed").exists(), len(started) <= 3, len(set(started))) == (True, True, 2)


def test_a_row_that_kills_each_worker_of_a_local_cluster_is_given_up():
    def work(number):
        return os.kill(os.getpid(), signal.SIGKILL) if number == 3 else number

    assert list(on_cluster("local", lambda: work, range(20), None, "lost")) == [0, 1, 2, "lost", *range(4, 20)]


def test_it_gives_the_rows_that_one_process_does(address, agent):
    texts = ["Kit wades and swims. So Kit wades.", None, "Kit wades or swims. So Kit wades."] * 2
    parquet.write_table(pyarrow.table({"id": range(6), "Text": texts}), "in.parquet")
    assert agent("run", "--file", "in.parquet", "--output", "one.parquet")[0] == 2
    assert agent("run", "--file", "in.parquet", "--output", "ray.parquet", "--ray", address)[0] == 2
    written = parquet.read_table("ray.parquet")
    assert written.equals(parquet.read_table("one.parquet"))
    assert written["id"].to_pylist() == list(range(6))
    assert written["nl2fol_verdict"].to_pylist() == ["valid", None, "fallacy"] * 2
