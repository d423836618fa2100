"""The words that join clauses, by what they do."""

COORDINATORS = frozenset(["and", "or", "but", "nor", "yet"])
PAIRING = frozenset(["either", "neither", "both"])  # before the first of two
CONDITIONS = frozenset(["if", "unless", "when", "whenever"])
REASONS = frozenset(["because", "since", "for", "as"])
CONCESSIONS = frozenset(["although", "though", "while", "whereas"])
TIMES = frozenset(["after", "before", "once", "until"])
SUBORDINATORS = CONDITIONS | REASONS | CONCESSIONS | TIMES
HIDES_A_RULE = frozenset(["if", "unless", "whenever", "either", "except"])  # where it stands inside a clause
MAY_HIDE_A_RULE = frozenset(["or", "neither", "both", "whichever", "only", "without", "else", "plus", "so"])
NOT_BOTH = r",? \(?but (?:not|never) both\)?|, (?:not|never) both(?=[.,;]|$)"
