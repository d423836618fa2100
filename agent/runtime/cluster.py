"""Rows on a Ray cluster, with the results in the order of the input."""

import logging
import os
import pickle
import socket
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, TypeVar
from unittest.mock import patch

from ..errors import InputError, ModelError, Nl2folError, needs_the_extra
from .concurrency import in_order

T = TypeVar("T")
R = TypeVar("R")
_ROWS_IN_A_TASK = 8
_DEATHS_FOR_A_ROW = 2  # while it is alone in its worker
_SECONDS_TO_CONNECT = 10
WORKER_DIED = "The worker died each time that it checked this row. It may lack memory."
LOOPBACK_SWITCH = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"
_PASSED_ON = ("NL2FOL_MODEL",)  # Keys are not: each node has its own environment.


class _Tally:
    """An actor that outlives the workers. It counts how often each piece and row was begun."""

    def __init__(self) -> None:
        self._begun: Counter[object] = Counter()
        self._results: dict[object, bytes] = {}

    def begin(self, work: object) -> tuple[int, bytes | None]:
        """How many workers have died on it, and its result if one did not."""
        self._begun[work] += 1
        return self._begun[work] - 1, self._results.get(work)

    def finish(self, work: object, result: bytes) -> None:
        self._results[work] = result


class _Worker:
    """It lives as long as the run, so its models are loaded once."""

    def __init__(self, make_work: Callable[[], Callable[[Any], Any]], threads: int, tally: Any, lost: object) -> None:
        self._make_work, self._threads, self._tally, self._lost = make_work, threads, tally, lost
        self._work: Callable[[Any], Any] | None = None

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        """An error of ours goes back as a value, since Ray would wrap it in a traceback."""
        piece, rows = pickle.loads(batch["rows"][0])
        results: list[Any] = []
        try:
            work = self._work = self._work or self._make_work()
            if self._begin(piece)[0]:  # One at a time shows which row it was.
                results.extend(self._with_care(work, row, (piece, at)) for at, row in enumerate(rows))
            else:
                results.extend(in_order(work, rows, self._threads))
        except Nl2folError as error:
            results.append(_Failure(error))
        return {"rows": [pickle.dumps(results)]}

    def _begin(self, work: object) -> Any:
        import ray

        return ray.get(self._tally.begin.remote(work))

    def _with_care(self, work: Callable[[Any], Any], row: Any, place: tuple[int, int]) -> Any:
        import ray

        deaths, earlier = self._begin(place)
        if earlier:
            return pickle.loads(earlier)
        if deaths >= _DEATHS_FOR_A_ROW:
            return self._lost
        result = work(row)
        ray.get(self._tally.finish.remote(place, pickle.dumps(result)))
        return result


class _Failure:
    def __init__(self, error: Nl2folError) -> None:
        self.error = error


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # Or its core writes advice for developers to the terminal.
    if address == "local":  # Ray asks for no password, so a cluster of one machine stays on loopback.
        os.environ[LOOPBACK_SWITCH] = "0"
    elif address != "auto":
        _require_a_listener(address)
    with needs_the_extra("ray"):
        import ray.data

    options: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    try:
        # Even with no dashboard and no statistics, Ray starts a process that asks cloud metadata addresses where it
        # is. No setting turns that off.
        with patch("ray._private.node.Node.start_api_server") if address == "local" else nullcontext():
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
    address: str, make_work: Callable[[], Callable[[T], R]], items: Iterable[T], limit: int | None, lost: R
) -> Generator[R, None, None]:
    """Like `map`, with one worker for each core. `limit` is the most rows at a time, in the whole cluster.

    `lost` stands for the result of a row that keeps killing its worker.
    """
    with _connected(address) as ray:
        import pyarrow

        workers, threads = shares(limit, int(ray.cluster_resources().get("CPU", 0)))
        rest, size = iter(items), max(_ROWS_IN_A_TASK, 4 * threads)
        # The object store holds the input, and spills it to disk. No worker needs to see the file.
        pieces = [
            ray.put(pyarrow.table({"rows": [pickle.dumps(each)]}))
            for each in enumerate(iter(lambda: list(islice(rest, size)), []))
        ]
        if not pieces:
            return
        here = ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(
            ray.get_runtime_context().get_node_id(), False
        )
        tally = ray.remote(_Tally).options(num_cpus=0, scheduling_strategy=here).remote()
        done = ray.data.from_arrow_refs(pieces).map_batches(
            _Worker,
            fn_constructor_args=(make_work, threads, tally, lost),
            batch_size=1,
            num_cpus=1,
            # Enough for every row of a piece, and of the one that it waits behind. Ray's own limit is none.
            max_task_retries=2 * (1 + size * _DEATHS_FOR_A_ROW),
            compute=ray.data.ActorPoolStrategy(size=min(workers, len(pieces)), max_tasks_in_flight_per_actor=2),
        )
        for row in done.iter_rows():
            for result in pickle.loads(row["rows"]):
                if isinstance(result, _Failure):
                    raise result.error
                yield result
