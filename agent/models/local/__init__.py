"""The embedded model: llama.cpp in this process, with compact prompts and constrained decoding."""
