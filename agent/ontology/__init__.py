"""Formulas as ontology axioms, in description logic or OWL 2."""
