"""An LLM's answer, checked step by step against its question and its sources."""
