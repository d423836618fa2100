"""The DSPy context in which the steps of one check run."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import dspy
from dspy.dsp.utils.settings import main_thread_config

from ..runtime.options import Options
from ..runtime.trace import Journal
from .adapter import HostsAdapter, StepAdapter
from .connection import Connection
from .local.prompting import CompactAdapter
from .meter import Meter
from .program import default_prompts, written_prompts
from .step import DEFAULT_PROMPTS

# The host's own LM is not ours to spend, nor are its trace, its usage and its stream ours to fill.
APART_FROM_THE_HOST: dict[str, object] = {
    **dict.fromkeys(("lm", "adapter", "trace", "usage_tracker", "send_stream")),
    "callbacks": [],
    "track_usage": False,
}


@contextmanager
def consulting(
    connection: Connection | None, options: Options, journal: Journal, *, as_written: bool = False
) -> Iterator[Meter]:
    """Every call of a step is metered and recorded, and none leaves the user's text in DSPy's global history.

    `as_written` leaves out any compiled program that ships for the model.
    """
    with closing(Meter(options)) as meter:
        if connection is None:
            yield meter
            return
        is_strong, hosts = connection.is_strong(options.trust), dspy.settings.adapter
        if connection.is_embedded and not is_strong:
            adapter: StepAdapter = CompactAdapter(connection, meter, journal)
        elif hosts is not None and not isinstance(hosts, StepAdapter):
            adapter = HostsAdapter(connection, meter, journal, hosts)
        else:
            adapter = StepAdapter(connection, meter, journal)
        name = connection.lm.model
        prompts = written_prompts(is_strong=is_strong) if as_written else default_prompts(name, is_strong=is_strong)
        # An optimizer watches through a trace of its own, which must stay.
        trace = None if dspy.settings.trace is main_thread_config["trace"] else dspy.settings.trace
        with dspy.context(
            lm=connection.lm,
            adapter=adapter,
            trace=trace,
            disable_history=True,
            warn_on_type_mismatch=False,
            send_stream=None,  # Calls run on plain threads, which cannot reach the stream of `dspy.streamify`.
            **{DEFAULT_PROMPTS: prompts},
        ):
            yield meter
