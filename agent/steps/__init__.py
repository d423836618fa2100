"""The LLM steps. Each is a DSPy module that also works alone, with the LM that DSPy is given."""

from .audits import CounterModelAuditor, ProofAuditor
from .decompose import Decomposer
from .explain import Explainer
from .formulate import Draft, Formulator, Repairer
from .vocabulary import EntityFinder, EntityRelater, PropertyFinder

__all__ = [
    "CounterModelAuditor",
    "Decomposer",
    "Draft",
    "EntityFinder",
    "EntityRelater",
    "Explainer",
    "Formulator",
    "ProofAuditor",
    "PropertyFinder",
    "Repairer",
]
