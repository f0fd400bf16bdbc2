"""Checking rules.yaml for `validate`: its names, and then a few games between random players."""

from __future__ import annotations

import time
from dataclasses import replace
from random import Random

from cardwright.core.files import read_bytes
from cardwright.core.messages import plural
from cardwright.core.problems import CardwrightError, Problems
from cardwright.engine.data.compile import compile_rules
from cardwright.engine.data.reading import read_rules, ready_decks
from cardwright.engine.match import Match
from cardwright.engine.python_rules import extensions_named
from cardwright.engine.ruleset import Ruleset, RulesFiles
from cardwright.game.model import Game

_GAMES, _MOST_ANSWERS, _MOST_SECONDS = 12, 20_000, 15.0


def check_rules_data(game: Game, problems: Problems) -> None:
    """This runs no Python of the game's, so rules that a rules.py adds to are checked but not played."""
    if game.rules is None or game.rules_data is None:
        return
    extensions = extensions_named(read_bytes(game.rules)) if game.runs_code else None
    if (game.runs_code and extensions is None) or (spec := read_rules(game, problems)) is None:
        return
    decks = ready_decks(game, spec, problems)
    rules = compile_rules(game, spec, problems, extensions=extensions, ready_decks=decks)
    if rules and not game.runs_code and not problems.failed and (decks or not rules.takes_decks):
        _play(Ruleset(game, rules, RulesFiles(None, spec, decks)), problems)


def _play(ruleset: Ruleset, problems: Problems) -> None:
    game, deadline = ruleset.game, time.monotonic() + _MOST_SECONDS
    counts = range(game.min_players, min(game.max_players or max(game.min_players, 2), 100) + 1)
    variants = [(), (), *((name,) for name in game.variants)]
    endless: list[Match] = []
    for number in range(_GAMES):
        players = [f"Player {seat + 1}" for seat in range(counts[-(number % len(counts))])]
        chosen = variants[number % len(variants)]
        try:
            match = ruleset.start(ruleset.terms(players, variants=chosen), checkpoints=False)
            random = Random(number)
            for _ in range(_MOST_ANSWERS // 100):
                if time.monotonic() > deadline or match.play_on(random, answers=100):
                    break
        except CardwrightError as error:
            terms = " with ".join([plural(len(players), "player"), *chosen])
            trial = f" A trial game of {terms} met this."
            problems.extend(replace(p, message=p.message + trial, unreadable=False) for p in error.problems)
            return
        if match.request is not None:
            endless.append(match)
        if len(endless) == 2 or time.monotonic() > deadline:
            break
    if endless and ruleset.files.data:
        none_ended = len(endless) == number + 1
        turns, spec = endless[0].table.turns, ruleset.files.data
        advice = "Check that `ends` can come true" if "ends" in spec else "Check that some step ends it"
        if none_ended:
            message = (
                f"the game never ends: no trial game between random players was over after {turns:,} turns. "
                f"{advice}."
            )
        else:
            message = (
                f"some games may never end: one between random players was not over after {turns:,} turns. "
                f"{advice} whatever the players do."
            )
        at = spec.place("ends" if "ends" in spec else "turn")
        (problems.error if none_ended else problems.warn)(at, "endless-game", message)
