"""From a solver's decision to the result that a person reads. No model is involved."""
