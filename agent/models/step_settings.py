"""The DSPy context in which the steps of one argument run."""

from typing import Any

import dspy
from dspy.dsp.utils.settings import main_thread_config

from ..runtime.trace import Journal
from .adapter import HostsAdapter, StepAdapter
from .connection import Connection
from .local.prompting import CompactAdapter
from .meter import Meter


def step_settings(connection: Connection, meter: Meter, journal: Journal, hosts: Any = None) -> dict[str, Any]:
    """The DSPy context for the steps. It keeps the user's text out of DSPy's global history.

    `hosts` is an adapter that the host has configured. The embedded model cannot do without its own.
    """
    own = CompactAdapter if connection.is_embedded else StepAdapter
    is_hosts = hosts is not None and not connection.is_embedded and not isinstance(hosts, StepAdapter)
    adapter = HostsAdapter(connection, meter, journal, hosts) if is_hosts else own(connection, meter, journal)
    settings = {
        "lm": connection.lm,
        "adapter": adapter,
        "disable_history": True,
        "warn_on_type_mismatch": False,
    }
    # An optimizer watches through a trace of its own, which must stay.
    is_watched = dspy.settings.trace is not main_thread_config["trace"]
    return settings if is_watched else settings | {"trace": None}
