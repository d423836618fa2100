"""A document to claims, and what supports what."""
