"""Rulings in Goofspiel."""

from refereeing import faults, judge, scores


def game(*rounds):
    """Each round is the prize, Ann's bid and Bo's."""
    lines = [f"table: draw {prize}\nAnn: bid {ann}\nBo: bid {bo}" for prize, ann, bo in rounds]
    return judge("goofspiel", "players: Ann, Bo", *lines)


def test_the_higher_bid_scores_the_prize_and_equal_bids_score_nothing():
    assert scores(game((7, 8, 3), (13, 5, 5), (2, 1, 2))) == (7, 2)


def test_bids_may_be_written_in_either_order():
    assert scores(judge("goofspiel", "players: Ann, Bo", "table: draw 4", "Bo: bid 9", "Ann: bid 2")) == (
        0,
        4,
    )


def test_a_bid_and_a_prize_are_each_used_once():
    assert [line for line, _ in faults(game((7, 8, 3), (6, 8, 4)))] == [6]
    assert [line for line, _ in faults(game((7, 8, 3), (7, 9, 4)))] == [5]


def test_thirteen_rounds_end_the_game_and_equal_scores_draw():
    drawn = game(*((n, n, n) for n in range(1, 14))).standing
    assert (drawn.finished, drawn.winners) == (True, ())
    won = game(*((n, n % 13 + 1, n) for n in range(1, 14)))
    assert (scores(won), won.standing.winners) == ((78, 13), ("Ann",))
