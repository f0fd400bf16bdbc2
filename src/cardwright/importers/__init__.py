"""A file to rows of text under their fields' names. Every value remembers its place."""
