"""Players that need no person: simple ones, search and the solver. They know no game by name."""
