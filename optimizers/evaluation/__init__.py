"""Measures nl2fol, its baselines and its ablations on labelled rows."""
