"""Files to a validated, immutable Game in which every value remembers its place."""
