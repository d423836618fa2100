"""The DSPy signature of each LLM step, and the types that they exchange."""

import dspy

from .explanation import TellCounterExample
from .feedback import AuditCounterModel, AuditProof, Repair
from .formulating import Decompose, FindEntities, FindProperties, Formulate, RelateEntities
from .types import Claim, Entity, Relation, Review, Symbol

STEPS: dict[str, type[dspy.Signature]] = {
    "decompose": Decompose,
    "entities": FindEntities,
    "relations": RelateEntities,
    "properties": FindProperties,
    "formulate": Formulate,
    "repair": Repair,
    "audit_proof": AuditProof,
    "audit_counter_model": AuditCounterModel,
    "explain": TellCounterExample,
}

__all__ = [
    "STEPS",
    "AuditCounterModel",
    "AuditProof",
    "Claim",
    "Decompose",
    "Entity",
    "FindEntities",
    "FindProperties",
    "Formulate",
    "RelateEntities",
    "Relation",
    "Repair",
    "Review",
    "Symbol",
    "TellCounterExample",
]
