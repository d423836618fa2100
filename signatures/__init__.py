"""The DSPy signature of each LLM step, and the types that they exchange."""

import dspy

from .diagnosis import DiagnoseArgument, FallacyType, FamiliarName, NameFallacy
from .explanation import TellCounterExample
from .feedback import AuditCounterModel, AuditProof, JudgeLink, Repair
from .formulating import Decompose, FindEntities, FindProperties, Formulate, RelateEntities, Translate
from .types import Claim, Entity, Relation, Review, Symbol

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
    "diagnose": DiagnoseArgument,
    "name_fallacy": NameFallacy,
}

__all__ = [
    "STEPS",
    "AuditCounterModel",
    "AuditProof",
    "Claim",
    "Decompose",
    "DiagnoseArgument",
    "Entity",
    "FallacyType",
    "FamiliarName",
    "FindEntities",
    "FindProperties",
    "Formulate",
    "JudgeLink",
    "NameFallacy",
    "RelateEntities",
    "Relation",
    "Repair",
    "Review",
    "Symbol",
    "TellCounterExample",
    "Translate",
]
