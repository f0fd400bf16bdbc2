"""Well-known kinds of game, written as a newcomer would, and the slips that a newcomer makes."""

from pathlib import Path
from textwrap import dedent

import pytest
from refereeing import faults, judge, refused, scores

from cardwright import api

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = "name,rank,suit,order\n" + "".join(
    f"{rank}{suit[0].upper()},{rank},{suit},{order}\n"
    for suit in ("clubs", "diamonds", "hearts", "spades")
    for order, rank in enumerate(RANKS, 1)
)
ZONES = """
format: 1
zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  pile: {}
  row: {}
"""
TWO, THREE = "players: Ann, Bo", "players: Ann, Bo, Cy"


@pytest.fixture
def game(write):
    def game(rules, cards=PACK):
        known = Path(__file__).parent / "games" / f"{rules[:20]}.yaml"
        write("g/cards.csv", cards)
        write("g/game.yaml", "format: 1\nplayers: {min: 2, max: 4}\n")
        return write("g/rules.yaml", known.read_text() if rules.isalpha() else ZONES + dedent(rules)).parent

    return game


@pytest.mark.parametrize("name", ["fishing", "shedding", "climbing"])
def test_the_referee_follows_a_bots_game_to_its_end(game, name):
    folder = game(name)
    api.simulate(folder, games=2, jobs=1, seed=1, logs="logs")
    verdicts = list(api.referee(folder.parent.glob("logs/*.log"), folder))
    assert [(verdict.verdict, verdict.standing.finished) for verdict in verdicts] == [("legal", True)] * 2


def test_a_rank_that_was_given_away_cannot_be_asked_for(game):
    start = TWO, "Ann: ask Bo for 7", "Bo: show 7H", "Ann: ask Bo for K"
    assert scores(judge(game("fishing"), *start, "Bo: ask Ann for 3")) == (0, 0)
    verdict = judge(game("fishing"), *start, "Bo: ask Ann for 7")
    assert faults(verdict) == [(5, "not-allowed")] and "rank" in verdict.faults[0].message


def test_a_book_is_scored_as_a_whole_number(game):
    verdict = judge(game("fishing"), TWO, "Ann: ask Bo for 7", "Bo: show 7H", "Ann: show 7C 7D 7S")
    assert repr(scores(verdict)) == "(1, 0)"
    assert "not checked whether a hand held a set" in verdict.problems[0].message


def test_the_next_player_follows_the_order_of_play(game):
    start = THREE, "table: draw 5H", "Ann: play QH", "Cy: play JH"
    assert not judge(game("shedding"), *start, "Ann: draw, play 3H", "Cy: play 3S").faults
    assert faults(judge(game("shedding"), *start, "Bo: play 3H")) == [(5, "out-of-turn")]


def test_a_condition_on_a_hidden_hand_binds_once_it_is_relied_on(game):
    start = TWO, "table: draw 5H", "Ann: play 8C, call hearts", "Bo: play 4H"
    assert not judge(game("shedding"), *start, "Ann: play 4S").faults
    assert refused(judge(game("shedding"), *start, "Ann: play 9H"), "a wild card is a last resort")


def test_a_new_line_may_start_the_same_players_next_turn(game):
    assert not judge(game("climbing"), THREE, "Ann: play 9H 9D", "Ann: play 3H", "Bo: play 4C").faults
    assert refused(judge(game("climbing"), THREE, "Ann: play 9H 9D", "Bo: play 4C"), "play higher")


def test_a_set_that_must_be_laid_down_may_be_absent_from_a_hidden_hand(game):
    rules = """
    setup: deal 5
    turn:
      - must go:
      - must pair: 2 cards from hand to pile, again and again
        such that: different(rank, chosen) == 1
    score: count(pile)
    """
    assert scores(judge(game(rules), TWO, "Ann: go", "Bo: go, pair 2C 2D", "Ann: go")) == (2, 2)


def test_zones_can_be_gone_through_and_chosen_among(game):
    rules = """
    values: {rows: 'zones(pile, row)'}
    setup:
      for each: place in rows
      do: move 1 from deck to place
    turn:
      - must take: one of rows
      - add total(order, chosen) * 100 + top(best(top(it).order, rows)).order to score
      - add count(rows[0]) to left.score
    """
    assert scores(judge(game(rules), TWO, "table: draw 3C, draw 9C", "Ann: take pile")) == (309, 1)


def test_a_value_can_be_given_something(game):
    rules = """
    values:
      worth(cards, bonus): total(order, cards) + bonus
    setup: [move 2 from deck to pile, move 1 from deck to row]
    turn:
      - must take: a card from pile
        where: worth(card + row, 0) > 10
      - set score to worth(pile, 100) + worth(row, 0)
    """
    start = TWO, "table: draw 2C, draw 9C, draw 5C"
    assert scores(judge(game(rules), *start, "Ann: take 9C")) == (116, 0)
    assert faults(judge(game(rules), *start, "Ann: take 2C")) == [(3, "not-allowed")]


def test_a_choice_that_a_hidden_hand_may_make_impossible(game):
    rules = """
    setup: deal 3
    turn:
      - must name: one of ["K", "Q"]
        where: any(hand, rank == chosen)
        else: add 1 to score
      - must play: a card from hand to pile
    """
    assert scores(judge(game(rules), TWO, "Ann: play 2C", "Bo: name Q, play 3C", "Ann: play 4C")) == (2, 0)
    assert judge(game(rules), TWO, "Ann: play KC").faults


def test_four_alike_in_a_hidden_hand(game):
    rules = """
    setup: deal 9
    turn:
      - must go:
      - if: alike(rank, hand) == 4
        then: move all from hand to pile where count(hand, rank == card.rank) == 4
      - set score to count(pile)
    """
    assert scores(
        judge(game(rules), TWO, "Ann: go", "Bo: go, show 9C, show 9D, show 9H, show 9S", "Ann: go")
    ) == (4, 4)


def test_a_word_may_be_written_in_the_plural_and_a_number_may_be_a_cards_name(game):
    rules = """
    turn:
      - must name: one of ["king", "queen"]
      - must take: a number from 1 to 3
      - add chosen to score
    """
    assert scores(judge(game(rules, "name\n1\n2\n3\n"), TWO, "Ann: name kings, take 2")) == (2, 0)


def test_face_down_cards_may_be_counted_and_not_named(game):
    rules = """
    setup: deal 9
    turn:
      - must play: 1 to 4 cards from hand to pile, face down
      - set score to count(hand)
    """
    assert scores(judge(game(rules), TWO, "Ann: play 3 cards", "Bo: plays one card", "score: Bo 8")) == (6, 8)
    assert judge(game(rules), TWO, "Ann: play 3 cards", "Bo: play 2C", "score: Ann 5").faults


def test_a_verb_may_take_the_card_that_it_turns_up_or_leave_out_the_only_one(game):
    rules = """
    turn:
      one of:
        - must hit:
          then: move 1 from deck to pile
        - must take: a card from top(pile) to row
        - must draw:
          then: draw 1
    score: total(order, row)
    """
    assert scores(judge(game(rules), TWO, "Ann: hit 9H", "Bo: take", "Ann: draw")) == (9, 9)
    assert refused(judge(game(rules), TWO, "Ann: draw 9H"), "`draw` is written with nothing after it")


def test_a_bare_card_is_refused_in_the_designers_words(game):
    assert refused(judge(game("shedding"), TWO, "table: draw 5H", "Ann: 3C"), "match the suit or the rank")


def test_a_score_may_have_a_fraction(game):
    folder = game("turn:\n- must go: a player\n- add 5 / 2 to score")
    assert scores(judge(folder, TWO, "Ann: go Bo", "score: Ann 2.5, Bo 0")) == (2.5, 0)
    assert faults(judge(folder, TWO, "Ann: go Bo", "score: Ann 2.4")) == [(3, "wrong-score")]


def test_one_team_wins_together(game):
    verdict = judge(game("teams: 1\nturn:\n- must hint: a partner\n- me wins"), TWO, "Ann: hint Bo")
    assert list(verdict.standing.winners) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("turn:\n- if: top(pile).suit == hearts\n  then: draw 1", 'goes in quotes. Write "hearts"'),
        ("turn:\n- if empty(hand): me wins", "Write `if: empty(hand)`, and below it `then:`"),
        ("turn:\n- if empty(hand) then me wins", "write `if:` and the condition"),
        ("turn:\n- may stop\n- then: draw 1", "Take away its dash"),
        ("turn:\n  draw 1\n  - may go: a player", "starts with a dash and a space"),
        ("turn:\n  -draw 1\n  - may go: a player", "starts with a dash and a space"),
        ("turn:\n  - if: any(hand)\n  then: draw 1", "line it up with the words after the dash"),
        ("turn:\n  - if: any(hand)\n      then: draw 1", "Line the two up"),
        ("turn:\n  - may stop\n    then: draw 1", "needs a colon"),
        ("turn:\n- draw: 1", "Leave out the colon"),
        ("turn:\n- must play a card from hand to pile", "`must play: a card from hand to pile`"),
        ("turn:\n- discard a card from hand", "`must discard: a card from hand`"),
        ("turn:\n- must call: one of red, blue", "put a list in brackets"),
        ("turn:\n- for each: z in [pile, row]\n  do: draw 1 to z", "zones(one, another)"),
    ],
)
def test_a_slip_is_told_with_its_remedy(game, rules, words):
    assert words in api.validate(game(rules)).problems[0].message


def test_players_cannot_share_a_single_copy(game):
    folder = game("turn: [may stop]")
    rules = folder / "rules.yaml"
    rules.write_text(rules.read_text().replace("deck: {", "deck: {each: player, "))
    assert 'cannot share 1 copy of "AC"' in api.validate(folder).problems[0].message


def test_no_card_is_made_up_to_complete_a_set(game):
    rules = """
    setup: [move 2 from deck to row]
    turn:
      - must sell: 1 or more cards from row to pile
        such that: {sell two at once: count(chosen) == 2}
      - move 2 from deck to row
    ends: empty(deck)
    """
    folder, start = game(rules), (TWO, "table: draw 2C 3C")
    assert not judge(folder, *start, "Ann: sell 2C 3C", "Ann: draw 4C 5C").faults
    assert refused(judge(folder, *start, "Ann: sell 2C", "Ann: draw 4C 5C"), "sell two at once")


@pytest.mark.parametrize(
    ("setup", "start"),
    [
        ('move 3 from deck to row where rank == "K"', "table: draw KC KD KH"),
        ('show worst(order, everyone.hand, suit == "spades")', "Bo: show 2S"),
        ("{if: 'total(order, hand) < 20', then: left wins}", ""),
    ],
)
def test_rules_that_search_hidden_cards_leave_the_open_ones_checked(game, setup, start):
    rules = f"""
    setup:
      - deal 7
      - {setup}
    turn:
      must play: a card from hand to pile
      where: {{"play higher": 'order > highest(order, pile)'}}
    ends: empty(hand)
    """
    verdict = judge(game(rules), TWO, start, "Ann: play 7C", "Bo: play 6C")
    assert faults(verdict) == [(4, "not-allowed")] and "play higher" in verdict.faults[0].message


def test_where_the_referee_gives_up_it_says_so_and_why(game):
    rules = """
    setup:
      - deal 7
      - each player: {for each: held in hand, do: add held.order to score}
    turn:
      must play: a card from hand to pile
      where: {play higher: 'order > highest(order, pile)'}
    ends: empty(hand)
    """
    verdict = judge(game(rules), TWO, "Ann: play 7C", "Bo: play 6C")
    assert (verdict.verdict, verdict.summary) == ("legal", "It is checked only as far as line 3.")
    assert (
        "line 11 of rules.yaml" in verdict.problems[0].message
        and "play higher" in verdict.problems[0].message
    )


def test_a_card_in_a_hand_and_its_like_in_the_open_are_told_apart(game):
    rules = """
    setup: [deal 2, move 1 from deck to row]
    turn:
      - must trash: a card from hand and row to pile
      - set score to count(hand)
    ends: turn == 1
    """
    folder, start = game(rules, "name,count\nScout,6\nViper,1\n"), (TWO, "table: draw Scout")
    assert scores(judge(folder, *start, "Ann: trash Scout from hand")) == (1, 0)
    assert scores(judge(folder, *start, "Ann: trash Scout from the row")) == (2, 0)
    for held in (1, 2):
        assert scores(judge(folder, *start, "Ann: trash Scout", f"score: Ann {held}")) == (held, 0)
    api.simulate(folder, games=8, jobs=1, seed=1, logs="logs")
    assert {v.verdict for v in api.referee(folder.parent.glob("logs/*.log"), folder)} == {"legal"}


def test_a_secret_step_may_follow_a_claim(game):
    rules = """
    setup: deal 5
    turn:
      - must bury: a card from hand to deck, face down
      - must play: a card from hand to pile
      - add 1 to score
    ends: empty(hand)
    """
    assert scores(judge(game(rules), TWO, "Ann: play 2C", "score: Ann 1", "Bo: bury 3C, play 4C")) == (1, 1)


def test_a_turn_that_the_log_leaves_out_is_marked(game):
    verdict = judge(
        game("turn: {must draw: , then: draw 1}\nends: empty(deck)"), THREE, "Ann: draw", "Cy: draw"
    )
    assert [(problem.code, problem.at.line) for problem in verdict.problems] == [("missing-turn", 3)]
    assert [turn.deeds[0].object for turn in verdict.turns[1:4]] == ["", "(not in the log)", ""]


def test_the_tables_refill_may_follow_the_line_that_caused_it(game):
    rules = """
    turn:
      - must buy:
        then: move 1 from deck to row
      - must take: a card from row to pile
      - add 1 to score
    ends: turn == 2
    """
    folder = game(rules)
    (folder / "rules.yaml").write_text(
        (folder / "rules.yaml").read_text().replace("all}", "all, drawn-by: table}")
    )
    lines = "Ann: buy, take 2C", "table: draw 2C", "Bo: buy, take 3C"
    assert scores(judge(folder, TWO, *lines, "table: draw 3C")) == (1, 1)
    assert faults(judge(folder, TWO, *lines, "table: draw 4C"))[0] == (4, "not-allowed")
