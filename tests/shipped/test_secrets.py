"""In every shipped game, views keep secrets, imagined worlds fit them, and played logs are legal."""

from dataclasses import replace
from random import Random

import pytest
from refereeing import rules_of

from cardwright import api
from cardwright.core.files import shipped_games
from cardwright.engine import memory
from cardwright.engine.views import has_secrets, view_of
from cardwright.engine.worlds import imagine
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.writing import write_log

pytestmark = pytest.mark.parametrize("name", shipped_games())


def started(name, seed):
    ruleset, game = rules_of(name), rules_of(name).game
    seats = range(game.min_players, min(game.max_players or 4, 4) + 1)
    players = ruleset.roles or ["Ann", "Bo", "Cy", "Di"][: seats[-1 - seed % len(seats)]]
    short = {"target": 20} if name in ("hearts", "pig", "chickens-and-wolves") else {}
    return ruleset.start(ruleset.terms(players, short), narrate=True)


def positions(name, seed, most=25):
    """Some of a random game's choices."""
    match, random = started(name, seed), Random(seed)
    while most and not match.play_on(random, answers=random.randrange(1, 9) if match.table.turns > 1 else 1):
        while match.request.chance or match.request.seat < 0:
            if match.play_on(random, answers=1):
                return
        most -= 1
        yield match, random


def change_secrets(table, seat, random):
    if isinstance(table, ZoneRules):
        memory.redeal(table.all_zones(), seat, random)
    for other, hand in enumerate(table.hands):
        if other != seat:
            hand.hide()
            hand.guess(random)


def test_a_view_is_the_same_whatever_the_seat_cannot_know(name):
    changed = 0
    for match, random in positions(name, 1):
        for seat in match.table.seats:
            twin = match.fork()
            before, state = view_of(twin, seat), twin.table.key()
            change_secrets(twin.table, seat, random)
            assert repr(view_of(twin, seat)) == repr(before)
            changed += twin.table.key() != state
    assert bool(changed) == has_secrets(match.table) or name == "goofspiel"


def test_every_imagined_world_fits_the_view(name):
    for match, random in positions(name, 2):
        seat, state = match.request.seat, match.table.key()
        world, real = imagine(match, random), view_of(match, seat)
        # Those who have chosen at the same time are yet to choose, and a world has only this turn's past.
        assert (
            replace(view_of(world, seat), history=real.history, story=real.story, waiting=real.waiting)
            == real
        )
        world.play_on(random, answers=200)
        assert match.table.key() == state


@pytest.mark.parametrize("seed", [0, 1])
def test_a_played_log_is_legal_with_its_secrets_written_or_left_out(name, seed):
    match = started(name, seed)
    match.play_out(Random(seed))
    logs = {write_log(rules_of(name), match, secrets=secrets) for secrets in (True, False)}
    for verdict in api.referee(map(api.Log, logs), tell=False):
        assert (verdict.faults, verdict.problems, verdict.standing.finished) == ((), (), True)
        assert list(verdict.standing.scores.values()) == match.table.scores


def test_keeping_checkpoints_changes_no_game(name):
    ruleset, watched = rules_of(name), started(name, 3)
    table = watched.table
    plain = ruleset.start(ruleset.terms(table.players, table.settings), checkpoints=False)
    for match in (watched, plain):
        match.play_out(Random(3))
    assert write_log(ruleset, watched) == write_log(ruleset, plain)
