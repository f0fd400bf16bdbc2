"""A new game's folder: the starter, a copy of a game, or one made from a list."""
