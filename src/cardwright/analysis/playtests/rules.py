"""What `playtests` asks of a game's rules, and whether it may run them."""

from __future__ import annotations

from random import Random

from cardwright.analysis.playtests.games import Entry, Playtest, lowest_score_won
from cardwright.core.files import SHIPPED_GAMES
from cardwright.core.problems import NOWHERE
from cardwright.engine.blame import watching
from cardwright.engine.ruleset import load_rules
from cardwright.game.model import Game
from cardwright.lab.setup import seats_for, set_up

_TRIALS = 5


def why_not_played(game: Game, run_rules: bool) -> str:
    """Why the game's rules are not run; empty if they may be."""
    if game.rules is None:
        return f"{game.title} has no rules, so no bots play it."
    root = game.folder.root.resolve()
    if (root / "rules.py").exists() and not (run_rules or root.parent == SHIPPED_GAMES.resolve()):
        return (
            "this game's rules.py is a program, so it is not run: no bots play, and no log is refereed. "
            "If you trust its author, give --run-rules."
        )
    return ""


def lowest_score_wins(game: Game) -> bool:
    """Whether the lowest score wins, as a few games played at random show."""
    ruleset = load_rules(game)
    ruleset, terms = set_up(ruleset, len(seats_for(ruleset, ())), {}, ())
    played = []
    for seed in range(_TRIALS):
        with watching(game.rules):
            match = ruleset.start(terms, checkpoints=False)
            match.play_out(Random(seed))
        assert match.table.ending
        entries = tuple(Entry(score=score) for score in match.table.scores)
        played.append(Playtest(NOWHERE, entries).won_by(match.table.ending.winners))
    return lowest_score_won(played)


def like_people(game: Game, people: int, bot: str = "random") -> list[str]:
    """As many bots as there were people, or the nearest number that the game takes."""
    return [bot] * min(max(people, game.min_players), game.max_players or people)
