"""Faces on paper: card sheets, the test sheet, booklets and boxes."""
