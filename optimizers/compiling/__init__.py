"""Compiles the prompts of the LLM steps for one model."""
