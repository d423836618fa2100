"""The LLM steps. Each is a DSPy module that also works alone, with the LM that DSPy is given."""

from .audits import CounterModelAuditor, LinkJudge, ProofAuditor
from .decompose import Decomposer
from .direct import DirectTranslator
from .formulate import Draft, Formulator, Repairer
from .story import Explainer
from .symbols import EntityFinder, EntityRelater, PropertyFinder

__all__ = [
    "CounterModelAuditor",
    "Decomposer",
    "DirectTranslator",
    "Draft",
    "EntityFinder",
    "EntityRelater",
    "Explainer",
    "Formulator",
    "LinkJudge",
    "ProofAuditor",
    "PropertyFinder",
    "Repairer",
]
