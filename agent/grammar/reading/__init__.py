"""One sentence's tree to its meaning, by named rules. Phrases nest in any order, so the modules call each other."""
