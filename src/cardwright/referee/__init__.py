"""A log to a verdict, and a game to a log. It knows no game."""
