"""Night Watch's rulings, each shown by a small log."""

from random import Random

import pytest
from refereeing import faults, judge, refused, rules_of, scores

from cardwright.referee.writing import write_log

LOOKED = "table: draw Rats", "Ann: play Spyglass, arrange Gust, Troll, Bats"


def night(*lines, difficulty="normal"):
    return judge("night-watch", "players: Ann, Bo", f"difficulty: {difficulty}", *lines)


def played(bot, seed, difficulty):
    ruleset = rules_of("night-watch")
    match = ruleset.start(ruleset.terms(["Ann"], {"difficulty": difficulty}), checkpoints=False)
    match.play_out(Random(seed), [ruleset.bots[bot]])
    return match


@pytest.mark.parametrize(("difficulty", "lamps"), [("easy", 10), ("normal", 6), ("hard", 3)])
def test_the_difficulty_sets_the_lamps(difficulty, lamps):
    assert scores(night(difficulty=difficulty)) == (lamps, lamps)


@pytest.mark.parametrize(("second", "lamps"), [("Pitchfork", 4), ("Candle", 6), ("Bell", 6)])
def test_frights_add_up_and_count_double_if_feared(second, lamps):
    first = "table: draw Wolves", "Ann: play Torch on Wolves" if lamps == 6 else "Ann: play Candle on Wolves"
    rest = "table: draw Rats", f"Bo: play {second} on Wolves", "table: draw Bats", "Ann: pass"
    assert scores(night(*first, *rest)) == (lamps, lamps)


def test_a_barricade_gains_a_turn_and_frights_stay():
    lines = "table: draw Wolves", "Ann: play Torch on Wolves", "table: draw Moonlight"
    lines += "Bo: play Barricade on Wolves", "table: draw Rats", "Ann: play Rattle on Wolves"
    assert scores(night(*lines, "table: draw Bats", "Bo: pass")) == (6, 6)


def test_arranged_cards_come_up_in_that_order():
    assert scores(night(*LOOKED, "table: draw Gust", "Bo: pass", "table: draw Troll")) == (4, 4)
    assert faults(night(*LOOKED, "table: draw Troll")) == [(5, "proved-illegal")]


def test_the_last_card_of_an_order_may_be_left_out():
    lines = "table: draw Rats", "Ann: play Spyglass, arrange Gust, Troll", "table: draw Gust", "Bo: pass"
    assert not night(*lines, "table: draw Troll", "Ann: pass", "table: draw Ghost").faults


def test_the_log_that_play_keeps_is_legal(run, tmp_path):
    log = tmp_path / "night.log"
    run("play", "night-watch", "--players", "Ann", "--bot", "Ann=steady", "--seed", "2", "--log", log)
    verdict = judge("night-watch", log.read_text(encoding="utf-8"))
    assert (verdict.faults, verdict.standing.finished) == ((), True)


def test_the_dawn_lies_at_the_bottom():
    assert refused(night("table: draw Dawn"), "Dawn")
    assert refused(night("table: draw Rats", "Ann: play Spyglass, arrange Dawn"), "Dawn")


def test_a_weapon_needs_a_threat():
    assert refused(night("table: draw Gust", "Ann: play Torch"), "a weapon needs a threat")


def test_all_lose_when_the_last_lamp_goes_out():
    lines = "table: draw Troll", "Ann: pass", "table: draw Rats", "Bo: pass"
    verdict = night(*lines, "winner: nobody", difficulty="hard")
    assert (verdict.faults, verdict.standing.finished, verdict.standing.winners) == ((), True, ())
    assert verdict.standing.result.startswith("The game is lost")
    assert faults(night(*lines, "winner: all", difficulty="hard")) == [(7, "wrong-winner")]


def test_a_written_log_has_every_night_card_as_the_tables_even_if_foreseen():
    match = played("steady", 1, "easy")
    lines = write_log(rules_of("night-watch"), match).splitlines()
    assert lines[-3].startswith("table: ") and lines[-3].endswith("draw Dawn")
    drawn = sum(line.count("draw ") for line in lines if line.startswith("table: "))
    assert drawn == 19 - len(match.table.zone("night"))


def test_care_beats_chance_which_still_wins_some_easy_nights():
    def wins(bot, difficulty):
        return sum(bool(played(bot, seed, difficulty).table.ending.winners) for seed in range(30))

    assert wins("random", "easy") >= 3
    assert wins("steady", "normal") >= wins("random", "normal") + 15
