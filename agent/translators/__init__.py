"""The grammar, the LLM, the fine-tuned model and the user as translators, and the checks on their formulas."""
