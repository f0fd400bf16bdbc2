"""How large an input may be. Past a limit it is refused at once, rather than left to exhaust memory."""

from cardwright.deck.problems import CardwrightError, Place, refusal

FILE_BYTES = 64 * 2**20
CARDS = 50_000
COPIES = 200_000
ROWS = CARDS + 100
"""Filled rows in a table: its cards, and room for titles and a header."""
NESTING = 64
CELL_CHARACTERS = 200_000
VALUES = 2_000_000
"""In one file, once aliases or an archive are expanded."""
PICTURE_PIXELS = 120_000_000
LOG_LINES = 200_000


def exceeded(at: Place, limit: str) -> CardwrightError:
    return refusal(at, "limit", f"the file is past the limit of {limit}. Make it smaller, or split it.")
