"""LoRA fine-tuning of a translator, or of the classifier that serves as a baseline."""
