"""One DSPy module for each step. Each also works alone, with the LM that DSPy is given.

NL2FOL's steps are ClaimFinder, EntityFinder, EntityRelater, PropertyFinder and Formulator, and then Explainer.
DirectTranslator does the first five in one call. The loop calls Repairer, LinkJudge and the two auditors.
Diagnose names what is wrong with an argument that is not proved.
"""

from .audits import CounterModelAuditor, ProofAuditor
from .claims import ClaimFinder
from .diagnosis import Diagnose
from .formulas import Formulator, Repairer
from .judge import LinkJudge
from .story import Explainer
from .translation import DirectTranslator
from .vocabulary import EntityFinder, EntityRelater, PropertyFinder

__all__ = [
    "ClaimFinder",
    "CounterModelAuditor",
    "Diagnose",
    "DirectTranslator",
    "EntityFinder",
    "EntityRelater",
    "Explainer",
    "Formulator",
    "LinkJudge",
    "ProofAuditor",
    "PropertyFinder",
    "Repairer",
]
