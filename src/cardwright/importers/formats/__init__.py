"""One reader for each kind of file. All give text values that remember their places."""
