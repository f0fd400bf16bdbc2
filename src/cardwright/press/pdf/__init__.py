"""The one renderer: marks to a PDF, and a PDF to pixels."""
