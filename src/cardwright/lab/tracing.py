"""One game of a simulation, told step by step."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from cardwright.core.problems import CardwrightError
from cardwright.engine.blame import watching
from cardwright.lab.batches import Arm, Lineup, game_seed, pack, play_batch
from cardwright.lab.playing import play
from cardwright.referee.language import vocabulary_of
from cardwright.referee.narration import Sources, turns_of


def trace_game(arm: Arm, seed: int, games: int) -> Iterator[str]:
    """The first of so many games in which the rules fail, up to the failure; or else the first game."""
    number = _first_failure(arm, seed, games) or 0
    lineup, match = Lineup(arm, trace=True), None
    yield f"Game {number + 1}"
    try:
        with watching(arm.terms.game.rules):
            play(match := lineup.start(), lineup.bots, Random(game_seed(seed, number)))
    finally:
        for turn in turns_of(match, Sources(), vocabulary_of(lineup.ruleset)) if match else ():
            yield f"\n{turn.title}"
            for who, deeds in turn.by_player:
                yield f"  {who}: " + ", ".join(f"{deed.verb} {deed.object}".strip() for deed in deeds)
            yield from (f"    {sentence}" for sentence in turn.story)


def _first_failure(arm: Arm, seed: int, games: int) -> int | None:
    packed = pack([arm])
    for number in range(games):
        try:
            play_batch(packed, seed, range(number, number + 1))
        except CardwrightError:
            return number
    return None
