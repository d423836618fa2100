"""Arguments that work out one figure from others."""
