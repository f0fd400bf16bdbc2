"""The HTML pages, on one base."""
