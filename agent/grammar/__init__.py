"""English to formulas by rule, from a dependency parse (DeLIR's method). No LLM is involved."""
