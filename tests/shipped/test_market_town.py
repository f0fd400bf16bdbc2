"""Rulings in Market Town."""

from refereeing import faults, judge, refused, scores


def town(*lines):
    """The first of these is line 2."""
    return judge("market-town", "players: Ann, Bo", *lines)


def having(ann, bo, *lines):
    """Each buys a card or two with the first ten cards, and may hold them from the third turn on."""
    first, second = (ann, "Shilling") if isinstance(ann, str) else ann
    return town(
        f"Ann: spend 4 Penny, buy {first}",
        f"Bo: spend 4 Penny, buy {bo}",
        f"Ann: spend 3 Penny, buy {second}",
        "Bo: spend 3 Penny, buy Shilling",
        *lines,
    )


def test_land_scores_wherever_it_lies():
    assert scores(town("Ann: spend 5 Penny, buy Manor", "Bo: spend 2 Penny, buy Croft")) == (6, 4)


def test_a_card_must_be_paid_for_with_coins_and_a_buy():
    assert refused(town("Ann: spend 3 Penny, buy Forge"), "coins")
    assert refused(town("Ann: spend 5 Penny, buy Shilling, buy Croft"), "costs 1 buy")
    assert not having("Pedlar", "Wall", "Ann: play Pedlar, spend 3 Penny, buy Shilling, buy Croft").faults


def test_the_first_two_hands_hold_only_seven_pennies():
    verdict = town("Ann: spend 5 Penny, buy Fair", "Bo: spend 2 Penny", "Ann: spend 3 Penny, buy Shilling")
    assert faults(verdict)[0][0] == 4


def test_a_card_that_was_bought_is_not_drawn_before_the_shuffle():
    assert faults(town("Ann: spend 4 Penny, buy Forge", "Bo: spend 2 Penny", "Ann: play Forge"))[0][0] == 4


def test_a_second_action_needs_a_card_that_gives_one():
    assert not having(("Forge", "Hamlet"), "Wall", "Ann: play Hamlet, play Forge").faults
    assert refused(having(("Forge", "Hamlet"), "Wall", "Ann: play Forge, play Hamlet"), "costs 1 action")


def test_a_raid_costs_two_cards_unless_a_wall_is_revealed():
    raid = ("Raiders", "Wall", "Ann: play Raiders")
    assert not having(*raid, "Bo: reveal Wall", "Ann: buy Croft", "Bo: spend 4 Penny").faults
    assert not having(*raid, "Bo: discard 2 Croft", "Ann: buy Croft", "Bo: spend 3 Penny").faults
    assert faults(having(*raid, "Bo: discard 2 Croft", "Ann: buy Croft", "Bo: spend 4 Penny"))[0][0] == 9
    assert refused(having(*raid, "Bo: reveal Penny"), "only a card that shields")


def test_the_shrine_trashes_land_and_its_points():
    assert scores(having("Shrine", "Wall", "Ann: play Shrine, trash 2 Croft", "Bo: spend Penny")) == (1, 3)


def test_echo_plays_an_action_twice():
    verdict = having(
        ("Echo", "Pedlar"), "Wall", "Ann: play Echo, play Pedlar, buy Croft, buy Croft, buy Penny"
    )
    assert scores(verdict) == (5, 3)
