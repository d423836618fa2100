"""Ray runs only in a network namespace that has nothing but loopback, since it can reach out on its own."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nl2fol import check
from nl2fol.runtime.cluster import shares

CUT_OFF = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
CAN_CUT_OFF = all(map(shutil.which, ("unshare", "ip", "strace"))) and not subprocess.call([*CUT_OFF, "true"])
needs_a_namespace = pytest.mark.skipif(not CAN_CUT_OFF, reason="needs unshare, ip and strace")


def on_ray(selection, *watcher):
    tests = [sys.executable, "-m", "pytest", "-n0", Path(__file__).with_name("on_ray.py"), "-k", selection]
    run = subprocess.run([*CUT_OFF, *watcher, *tests], capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout


@needs_a_namespace
def test_a_cluster_of_two_nodes():
    check("Kit wades or swims. So Kit wades.")  # The models cannot be fetched in there.
    on_ray("not local")


@needs_a_namespace
def test_a_local_cluster_tries_no_address_beyond_loopback(tmp_path):
    on_ray(
        "local",
        "strace",
        "-f",
        "--seccomp-bpf",
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg",
        "-o",
        tmp_path / "calls",
    )
    tried = set(
        re.findall(r'port=htons\((\d+)\).*?(?:inet_addr\(|AF_INET6, )"(.+?)"', (tmp_path / "calls").read_text())
    )
    assert tried
    assert {address for _, address in tried} <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    assert "53" not in dict(tried)


def test_the_limit_holds_across_the_cluster():
    assert [shares(limit, 6) for limit in (None, 1, 4, 16)] == [(6, 1), (1, 1), (4, 1), (6, 2)]
