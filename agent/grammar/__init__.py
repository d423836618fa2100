"""English to formulas by rule, from a dependency parse (DeLIR's method). No LLM is involved.

`syntax` gives a frozen tree, `reading` one sentence's `meaning`, `argument` the choices that need all the
sentences, and `writing` the formulas. `stages` runs them in turn.
"""
