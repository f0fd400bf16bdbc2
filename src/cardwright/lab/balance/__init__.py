"""Finding the cards that are too strong or too weak, and edits that mend them. Start at `inquiry.py`."""
