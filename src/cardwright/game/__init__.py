"""Rows and game.yaml to a checked, immutable Game."""
