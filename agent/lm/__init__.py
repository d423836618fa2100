"""Talking to an LLM: the connection, the budget, retries and the prompt format."""
