"""Written policies as rules over the variables of one case, and the check of an answer against them."""
