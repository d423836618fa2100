"""The DSPy signature of each LLM step, and the types that they exchange."""

import dspy

from .explanation import TellCounterExample
from .feedback import AuditCounterModel, AuditProof, JudgeLink, Repair
from .formulating import Decompose, FindEntities, FindProperties, Formulate, RelateEntities, Translate
from .types import Claim, Entity, Gap, Relation, Review, Symbol

STEPS: dict[str, type[dspy.Signature]] = {
    "translate": Translate,
    "judge": JudgeLink,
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
    "Gap",
    "JudgeLink",
    "RelateEntities",
    "Relation",
    "Repair",
    "Review",
    "Symbol",
    "TellCounterExample",
    "Translate",
]
