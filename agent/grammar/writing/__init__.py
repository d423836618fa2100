"""Meanings to formulas over one vocabulary. Phrases nest in any order, so the modules call each other."""
