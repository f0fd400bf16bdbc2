from functools import partial

import pytest
from refereeing import faults, judge, refused, scores


def wolves(*lines, variants="none", game="chickens-and-wolves"):
    return judge(game, "players: Ann, Bo", f"variants: {variants}", *lines)


hatch = partial(wolves, variants="before-they-hatch")
pairs = partial(wolves, variants="two-in-the-hand")
blitz = partial(wolves, variants="wolf-blitz")
dozen = partial(wolves, variants="a-dozen-eggs")


@pytest.mark.parametrize(("players", "target"), [(2, 50), (3, 50), (4, 40), (5, 30), (6, 20), (7, 20)])
def test_the_target_follows_the_number_of_players(players, target):
    verdict = judge("chickens-and-wolves", "players: " + ", ".join(f"P{n}" for n in range(players)))
    assert f"The target is {target}." in verdict.standing.position


def test_ruling_a_turn_turns_at_least_one_card():
    assert refused(wolves("Ann: stop"), "at least one card")


def test_ruling_points_count_only_once_collected():
    assert not wolves("target: 3", "Ann: 5 chickens").standing.finished
    assert scores(wolves("target: 3", "Ann: 5 chickens, wolf")) == (0, 0)


def test_ruling_there_is_no_last_round():
    verdict = wolves("target: 3", "Ann: 3 chickens, stop", "Bo: chicken")
    assert faults(verdict) == [(5, "game-over")]
    assert verdict.standing.winners == ("Ann",)


def test_the_deck_is_shuffled_after_the_last_wolf_and_not_before():
    four = ["Ann: 6 Chefs, wolf", "Bo: wolf", "Ann: wolf", "Bo: wolf", "Ann: wolf"]
    assert refused(wolves(*four, "Bo: Chef"), "every Chef")
    assert refused(wolves(*four, "table: shuffle"), "no shuffle is due")
    assert scores(wolves(*four, "Bo: wolf", "score: Ann 0", "table: shuffle", "Ann: 6 Chefs, stop")) == (6, 0)


def test_nameless_and_named_draws_share_one_deck():
    assert scores(wolves("Ann: 36 chickens, 6 Chefs, stop")) == (42, 0)
    assert refused(wolves("Ann: 37 chickens, 6 Chefs"), "every chicken")
    assert refused(wolves("Ann: 6 Chefs, 37 chickens"), "not so many chickens")
    assert refused(wolves("Ann: 3 Chefs, 10 chickens, 4 Chefs"), "every Chef")


def test_ruling_variants_may_be_combined():
    every = "wing-it, before-they-hatch, two-in-the-hand, wolf-blitz, a-dozen-eggs"
    turn = "Ann: Tractor, guess Tractor, Tractor, stop"
    assert scores(wolves("dozen-cards: 2", turn, variants=every)) == (21, 0)
    assert scores(wolves("dozen-cards: 2", turn, "Bo: wolf", "Ann: wolf", variants=every)) == (0, 0)


def test_wing_it_values_and_the_setting_that_replaces_them():
    wing = partial(wolves, variants="Wing It!")
    assert scores(wing("Ann: Tractor, Chef, stop")) == (3, 0)
    assert scores(wing("points: Chef 3, Pirate 2", "Ann: Tractor, Chef, Pirate, stop")) == (6, 0)
    assert refused(wing("points: Wolf 3"), "only chickens")
    assert refused(wolves("points: Chef 3"), "without the variant wing-it")


@pytest.mark.parametrize(
    ("variant", "turn"),
    [("wing-it", "chicken"), ("two-in-the-hand", "2"), ("before-they-hatch", "guess Chef, chicken")],
)
def test_a_nameless_chicken_is_a_fault_where_the_picture_matters(variant, turn):
    assert faults(wolves(f"Ann: {turn}", variants=variant)) == [(3, "nameless")]


def test_ruling_guessing_is_optional():
    assert scores(hatch("Ann: 2 chickens, Chef, stop")) == (3, 0)


def test_ruling_a_right_guess_doubles_the_count_and_not_the_score():
    assert scores(hatch("Ann: 5, stop", "Bo: wolf", "Ann: 2, guess Chef, Chef, stop")) == (11, 0)


def test_ruling_any_picture_may_be_guessed_even_with_none_left():
    assert scores(hatch("Ann: 6 Chefs, guess Chef, Pirate")) == (6, 0)


def test_ruling_the_wolf_may_not_be_guessed():
    assert refused(hatch("Ann: guess Wolf"), "only a chicken")


def test_ruling_a_card_must_be_turned_after_a_guess():
    assert refused(hatch("Ann: Chef, guess Chef, stop"), "a card must be turned")


def test_ruling_a_wrong_guess_collects_the_count_or_forfeits_it():
    assert scores(hatch("Ann: 3, guess Chef, Pirate", "Bo: 1")) == (3, 0)
    assert scores(hatch("wrong-guess: lose", "Ann: 3, guess Chef, Pirate", "Bo: 1")) == (0, 0)


def test_ruling_a_wolf_after_a_guess_is_still_a_wolf():
    assert scores(hatch("Ann: 3, guess Chef, wolf", "Bo: 1")) == (0, 0)


def test_ruling_pairs_are_only_within_a_turn():
    assert scores(pairs("Ann: Chef, stop", "Bo: Chef, stop")) == (1, 1)


def test_ruling_three_in_a_row_doubles_twice():
    assert scores(pairs("Ann: Chef x3, stop")) == (10, 0)


def test_ruling_wolf_blitz_takes_a_bonus_too():
    turns = "Ann: 1, stop", "Bo: wolf", "Ann: 12, stop", "Bo: wolf", "score: Ann 18", "Ann: wolf"
    assert scores(wolves(*turns, variants="wolf-blitz, a-dozen-eggs")) == (1, 0)


def test_ruling_wolf_blitz_takes_nothing_after_a_turn_that_collected_nothing():
    turns = "Ann: 4, stop", "Bo: wolf", "Ann: 2, stop", "Bo: wolf", "Ann: wolf", "Bo: wolf", "Ann: wolf"
    assert scores(blitz(*turns)) == (4, 0)


def test_ruling_a_dozen_counts_cards_and_not_points():
    assert scores(wolves("Ann: 6 Tractors, stop", variants="wing-it, a-dozen-eggs")) == (12, 0)
    assert scores(dozen("Ann: 11, stop", "Bo: 12, stop")) == (11, 17)


def test_ruling_a_wrongly_guessed_chicken_counts_towards_the_dozen():
    assert scores(wolves("Ann: 11, guess Chef, Pirate", variants="before-they-hatch, a-dozen-eggs")) == (
        16,
        0,
    )


def test_ruling_the_bonus_is_added_once_and_never_doubled():
    assert scores(dozen("Ann: 24, stop")) == (29, 0)
    turn = "Ann: 12, guess Chef, Chef, stop"
    assert scores(wolves(turn, variants="before-they-hatch, a-dozen-eggs")) == (31, 0)


def test_ruling_the_bonus_is_forfeited_with_the_count():
    lines = "wrong-guess: lose", "Ann: 12, guess Chef, Pirate"
    assert scores(wolves(*lines, variants="before-they-hatch, a-dozen-eggs")) == (0, 0)


def test_ruling_a_card_is_added_and_then_doubled_for_a_pair_and_a_guess():
    turn = "Ann: Chef, guess Chef, Chef, stop"
    assert scores(wolves(turn, variants="before-they-hatch, two-in-the-hand")) == (8, 0)


def test_a_changed_card_changes_the_score_and_must_then_be_named(copy_game):
    game = copy_game("chickens-and-wolves", ("cards.yaml", "points: 1", "points: 4"))
    assert scores(wolves("Ann: Tractor, Chef, stop", game=game)) == (5, 0)
    assert faults(wolves("Ann: 2 chickens", game=game)) == [(3, "nameless")]
