"""Data sets, metrics, evaluation, and the compiling of prompts."""
