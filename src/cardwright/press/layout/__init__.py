"""The layout language: a file is loaded, resolved for a card, arranged, and painted as marks."""
