"""The rules, terms and bots of each game that the lab compares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardwright.bots.registry import BotRegistry
from cardwright.core.files import read_bytes
from cardwright.core.problems import wrong_call
from cardwright.engine.blame import watching
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.lab.batches import Arm
from cardwright.lab.edits import edited, is_card_edit
from cardwright.referee.header import agree


def set_up(
    ruleset: Ruleset, seats: int, settings: Mapping[str, object], variants: Sequence[str]
) -> tuple[Ruleset, Terms]:
    """The rules and terms for so many players, with `settings` as `--set` takes them."""
    typed = {key: str(value) for key, value in settings.items()}
    if edits := {key: typed.pop(key) for key in settings if is_card_edit(ruleset.game, key)}:
        ruleset = load_rules(edited(ruleset, edits))
    players = ruleset.roles or [f"Player {seat + 1}" for seat in range(seats)]
    with watching(ruleset.game.rules):
        return ruleset, agree(ruleset, players, typed, variants)


def seats_for(ruleset: Ruleset, bots: Sequence[str]) -> tuple[str, ...]:
    """A bot for each seat. One alone takes them all, unless the game can be played alone."""
    game, names = ruleset.game, tuple(name.strip().casefold() for name in bots)
    fewest, most = (len(ruleset.roles),) * 2 if ruleset.roles else (game.min_players, game.max_players or 100)
    seats = (names * fewest if len(names) == 1 else names) or ("random",) * min(max(fewest, 2), most)
    if not fewest <= len(seats) <= most:
        takes = fewest if fewest == most else f"{fewest} to {most}"
        raise wrong_call(f"--bots names {len(seats)} players, but {game.title} takes {takes}.")
    return seats


def arm_for(
    label: str,
    ruleset: Ruleset,
    bots: tuple[str, ...],
    settings: Mapping[str, object],
    variants: Sequence[str],
) -> Arm:
    ruleset, terms = set_up(ruleset, len(seats_for(ruleset, bots)), settings, variants)
    for name in bots:
        BotRegistry(ruleset, terms).maker(name)
    assert ruleset.game.rules
    return Arm(label, terms, read_bytes(ruleset.game.rules), bots)


def as_options(settings: Mapping[str, object]) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]
