"""Arguments that are wholly about the order of some things: who sits, finishes or ranks where."""
