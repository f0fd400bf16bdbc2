"""Questions about a game's cards: what it holds, the odds of a hand, and what an edit changed."""
