"""Models that `agent finetune` has trained. They need the `finetune` extra."""
