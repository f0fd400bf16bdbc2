"""Print, check, export and referee card games from one source.

Scripts use `cardwright.api`, and a game's rules.py uses `cardwright.rules`.
"""
