"""Faces as files for screens, shops and virtual tables."""
