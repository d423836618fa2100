"""A strong model in the grammar's place: it writes the rules, and reads a case into their variables."""
