"""Labelled arguments: public sets, the starter set, and a user's own."""
