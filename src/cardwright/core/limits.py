"""How large an input may be. Past a limit it is refused at once, rather than left to exhaust memory."""

from cardwright.core.problems import CardwrightError, Place, refusal

FILE_BYTES = 64 * 2**20
CARDS = 50_000
DECKS = 1000
COPIES = 200_000
ROWS = CARDS + 100
"""Filled rows in a table: its cards, and room for titles and a header."""
NESTING = 64
CELL_CHARACTERS = 200_000
COLUMNS = 16_384
VALUES = 650_000
CHARACTERS = 64_000_000
"""Both in one file or tab, once aliases or an archive are expanded."""
UNPACKED_BYTES = 256 * 2**20
XML_ELEMENTS = 6_000_000
"""Both in all the parts of a workbook that are read."""
REVISION_BYTES = 2**30
"""A game's folder in a git revision."""
PICTURE_PIXELS = 120_000_000
LAYOUT_ITEMS = 20_000
"""In one layout's file, and on one face."""
MADE_FOR_A_CARD = 5_000_000
"""Characters and items in all the long values that expressions make for one face or condition."""
LOG_LINES = 200_000
WORK_SECONDS: float = 18
WORK_BYTES = 1536 * 2**20
"""Both for one piece of work whose cost cannot be known beforehand. With it, a command ends within 20 s."""


def exceeded(at: Place, limit: str) -> CardwrightError:
    return refusal(at, "limit", f"the file is past the limit of {limit}. Make it smaller, or split it.")


class Budget:
    """Counts what one file expands to."""

    def __init__(self) -> None:
        self.values = self.characters = 0

    def spend(self, at: Place, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > VALUES:
            raise exceeded(at, f"{VALUES:,} values, once expanded")
        if self.characters > CHARACTERS:
            raise exceeded(at, f"{CHARACTERS:,} characters, once expanded")


def too_long(at: Place) -> CardwrightError:
    return exceeded(at, f"{CELL_CHARACTERS:,} characters in one value")


def too_many_cards(at: Place) -> CardwrightError:
    return exceeded(at, f"{CARDS:,} cards")


def too_deep(at: Place) -> CardwrightError:
    return exceeded(at, f"{NESTING} levels of nesting")


def too_wide(at: Place) -> CardwrightError:
    return exceeded(at, f"{COLUMNS:,} columns")
