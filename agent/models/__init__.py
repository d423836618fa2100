"""Connections to LLMs, the embedded one, and the download of any model."""
