"""The table: any deck, played in a browser, with or without rules."""
