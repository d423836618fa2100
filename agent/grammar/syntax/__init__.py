"""A sentence to its frozen dependency tree."""
