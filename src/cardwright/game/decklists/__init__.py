"""What a box or a player's deck must hold, and the files in which players write their decks."""
