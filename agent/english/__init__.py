"""English words: their forms, their classes, and how their meanings relate."""
