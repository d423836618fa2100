"""The words that join clauses, by what they do."""

COORDINATORS = frozenset(["and", "or", "but", "nor", "yet"])
PAIRING = frozenset(["either", "neither", "both"])  # before the first of two
CONDITIONS = frozenset(["if", "unless", "when", "whenever"])
REASONS = frozenset(["because", "since", "for", "as"])
CONCESSIONS = frozenset(["although", "though", "while", "whereas"])
TIMES = frozenset(["after", "before", "once", "until"])
SUBORDINATORS = CONDITIONS | REASONS | CONCESSIONS | TIMES
NOT_BOTH = r",? \(?but not both\)?"
