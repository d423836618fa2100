"""Rows on a Ray cluster, with the results in the order of the input."""

import logging
import os
import pickle
import socket
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from ..errors import InputError, ModelError, Nl2folError, needs_the_extra
from .concurrency import in_order

T = TypeVar("T")
R = TypeVar("R")
_ROWS_IN_A_TASK = 8
_SECONDS_TO_CONNECT = 10
LOOPBACK_SWITCH = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"
_PASSED_ON = ("NL2FOL_MODEL",)  # Keys are not: each node has its own environment.


class _Worker:
    """It lives as long as the run, so its models are loaded once."""

    def __init__(self, make_work: Callable[[], Callable[[Any], Any]], threads: int) -> None:
        self._make_work, self._threads = make_work, threads
        self._work: Callable[[Any], Any] | None = None

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        """An error of ours goes back as a value, since Ray would wrap it in a traceback."""
        results: list[Any] = []
        try:
            self._work = self._work or self._make_work()
            results.extend(in_order(self._work, pickle.loads(batch["rows"][0]), self._threads))
        except Nl2folError as error:
            results.append(_Failure(error))
        return {"rows": [pickle.dumps(results)]}


class _Failure:
    def __init__(self, error: Nl2folError) -> None:
        self.error = error


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # Or its core writes advice for developers to the terminal.
    if address == "local":  # Ray asks for no password, so a cluster of one machine stays on loopback.
        os.environ.setdefault(LOOPBACK_SWITCH, "0")
    elif address != "auto":
        _require_a_listener(address)
    with needs_the_extra("ray"):
        import ray.data

    options: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    try:
        ray.init(
            address,
            log_to_driver=False,
            logging_level=logging.CRITICAL,
            runtime_env={"env_vars": environment},
            **options,
        )
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot join a Ray cluster at {address}: {error}") from error
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order, context.enable_progress_bars = True, False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    try:
        yield ray
    except ray.exceptions.RayError as error:
        raise ModelError(
            f"The Ray cluster failed: {str(error).strip().splitlines()[-1]} The same command resumes."
        ) from error
    finally:
        ray.shutdown()


def _require_a_listener(address: str) -> None:
    """Ray itself would go on trying for many minutes."""
    host, _, port = address.rpartition(":")
    if not (host and port.isdigit()) or "/" in host:
        raise InputError("--ray takes local, auto, or the HOST:PORT of a cluster that this machine is a node of.")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
    except (OSError, OverflowError, UnicodeError) as error:
        raise InputError(f"No Ray cluster answers at {address}: {error}") from error


def shares(limit: int | None, cores: int) -> tuple[int, int]:
    """The workers, and the rows that each has in hand. Together those stay within the `limit`."""
    workers = max(1, min(cores, limit or cores))
    return workers, (limit or workers) // workers


def on_cluster(
    address: str, make_work: Callable[[], Callable[[T], R]], items: Iterable[T], limit: int | None
) -> Generator[R, None, None]:
    """Like `map`, with one worker for each core. `limit` is the most rows at a time, in the whole cluster."""
    with _connected(address) as ray:
        import pyarrow

        workers, threads = shares(limit, int(ray.cluster_resources().get("CPU", 0)))
        rest, size = iter(items), max(_ROWS_IN_A_TASK, 4 * threads)
        # The object store holds the input, and spills it to disk. No worker needs to see the file.
        pieces = [
            ray.put(pyarrow.table({"rows": [pickle.dumps(each)]}))
            for each in iter(lambda: list(islice(rest, size)), [])
        ]
        if not pieces:
            return
        done = ray.data.from_arrow_refs(pieces).map_batches(
            _Worker,
            fn_constructor_args=(make_work, threads),
            batch_size=1,
            num_cpus=1,
            compute=ray.data.ActorPoolStrategy(size=min(workers, len(pieces)), max_tasks_in_flight_per_actor=2),
        )
        for row in done.iter_rows():
            for result in pickle.loads(row["rows"]):
                if isinstance(result, _Failure):
                    raise result.error
                yield result
