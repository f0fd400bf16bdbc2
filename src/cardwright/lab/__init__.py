"""Bots, simulation and the solver. They know no game by name."""
