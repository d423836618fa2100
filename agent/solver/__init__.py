"""cvc5 decides a problem, and gives a core or a counter-model as evidence."""

from .allowance import time_limit
from .counter_models import counter_model, instances
from .decision import DEFAULT_SECONDS, Decision, Status, decide, entails, equivalent, satisfiable

__all__ = [
    "DEFAULT_SECONDS",
    "Decision",
    "Status",
    "counter_model",
    "decide",
    "entails",
    "equivalent",
    "instances",
    "satisfiable",
    "time_limit",
]
