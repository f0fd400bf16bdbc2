"""Fonts, and styled text to measured words and lines."""
