"""The moves of a game without rules, through the server."""

import json
from collections import Counter
from random import Random

import pytest
from browsing import Seat

from cardwright.api import Table, table
from cardwright.core.problems import NOWHERE
from cardwright.game.source import read_game
from cardwright.referee.lines import read_lines
from cardwright.web.table.free_play import FreePlay
from cardwright.web.table.play import Refused

CARDS = "name,count,type\nAxe,4,tool\nBow,4,tool\nCat,4,pet\nDog,4,pet\n"
DECK, DISCARDS = "deck cards", "discards cards"


@pytest.fixture
def seats(open_table, closing, write):
    opened = open_table(write("kit.csv", CARDS), share=True)
    return [closing(Seat(link)) for link in opened.links.values()]


def test_cards_are_dealt_played_flipped_stacked_and_searched(seats):
    ann, bo = seats
    ann.act(do="deal", zone=DECK, count=3)
    held = ann.names("hand 0")
    assert (len(held), ann.names("hand 1"), ann.zone("hand 1")["count"], ann.zone(DECK)["count"]) == (
        3,
        [],
        3,
        10,
    )
    ann.act(do="move", **ann.cards("hand 0", 0, 1), to="table", face="down")
    bo.until(lambda state: len(bo.lines) == 2)
    assert (ann.names("table"), bo.names("table")) == (held[:2], [None, None])
    bo.act(do="flip", **bo.cards("table", 0))
    bo.act(do="turn", **bo.cards("table", 0))
    bo.act(do="mark", **bo.cards("table", 0), name="damage", by=2)
    first = bo.zone("table")["cards"][0]
    assert (bo.names("table"), first["turned"], first["counters"]) == ([held[0], None], True, {"damage": 2})
    scene = bo.act(do="stack", **bo.cards("table", 1), onto=bo.cards("table", 0))
    assert bo.names(scene["zones"][-1]["id"]) == held[:2]
    bo.act(do="search", zone=DECK, count=99)
    assert Counter(bo.names(DECK) + bo.names("hand 1") + held) == dict.fromkeys(
        ["Axe", "Bow", "Cat", "Dog"], 4
    )
    bo.act(do="put-back")
    assert bo.names(DECK) == []
    assert len(bo.act(do="gather")["zones"]) == 7
    assert bo.zone(DECK)["count"] == 16


def test_the_result_is_a_log_that_playtests_reads(seats, answer, here):
    ann, _ = seats
    ann.act(do="add-counter", name="life", each=True, start=20)
    assert ann.act(do="count", of=1, name="life", by=-3)["players"][1]["counters"] == {"life": 17}
    assert all(1 <= value <= 6 for value in ann.act(do="roll", count=2, sides=6)["dice"]["values"])
    ann.act(do="finish", winners=[1], scores=[3, 7], note="Card #1 is dull\ud800\nwinner: Ann")
    summary = answer("playtests", "kit.log")
    assert (summary["games"], summary["wins"]) == (1, [0, 1])
    notes = [line.value for line in read_lines((here / "kit.log").read_text(), NOWHERE) if line.key == "note"]
    assert notes == ['Card "#1" is dull', "winner: Ann"]


def test_a_move_of_cards_that_another_has_just_moved_is_refused(seats):
    ann, bo = seats
    ann.act(do="move", zone=DECK, count=2, to="table")
    seen = ann.cards("table", 0)
    bo.until(lambda state: bo.lines)
    bo.act(do="move", **seen, to="hand 1")
    assert ann.post("act", action={"do": "move", **seen, "to": "hand 0"}) == 422
    assert b"just moved" in ann.reply
    assert ann.post("act", action={"do": "show", **bo.cards("hand 1", 0)}) == 422


def test_a_restart_carries_on_after_an_edit_but_not_without_a_card(write, here):
    game = write("kit.csv", CARDS)
    with table(game, Table(["Ann", "Bo"]), port=0) as opened, Seat(opened.address, 0) as ann:
        ann.act(do="deal", zone=DECK, count=4)
        held = ann.names("hand 0")
    write("kit.csv", CARDS.replace("4,tool", "9,weapon"))
    with table(game, port=0) as opened, Seat(opened.address, 0) as ann:
        assert (ann.names("hand 0"), ann.zone(DECK)["count"]) == (held, 8)
    write("kit.csv", CARDS.replace("Axe", "Saw"))
    with table(game, port=0) as opened:
        assert opened.log is None and "Axe is no longer in the list" in opened.notes[0]
    assert "deals 4 cards" in (here / "kit.log").read_text()


def test_any_action_is_made_or_refused_whole_and_no_card_is_lost(write):
    game, random = read_game(write("kit.csv", CARDS))[0], Random(1)
    play = FreePlay(game, ["Ann", "Bo"], 1)
    kinds = "move move move stack deal flip turn reverse straighten mark peek show shuffle flip-pile search"
    kinds += " put-back split gather add-zone rename remove count add-counter roll"

    def state(play):
        places = play._table.places.values()
        cards = [[(c.card.name, c.seen, c.counters or {}) for c in place.zone.copies] for place in places]
        return repr([cards, [place.id for place in places], play._table.counters, play._table.scores])

    def source():
        place = random.choice(list(play._table.places.values()))
        which = random.choice(
            [{"count": random.randint(0, 4)}, {"cards": random.sample(range(4), 2)}, {"cards": [0]}]
        )
        return {"zone": place.id, "changes": place.changes, **which}

    for _ in range(1500):
        action = {"do": random.choice(kinds.split()), **source(), "to": source()["zone"], "onto": source()}
        action |= {
            "name": "x",
            "by": 1,
            "start": 0,
            "sides": 6,
            "layout": "row",
            "of": random.choice([None, 0]),
        }
        action[random.choice([*action, *"abcdefghij", "face"])] = random.choice(
            [None, -1, 10**30, "down", [[]], {}, 1.5]
        )
        before = state(play)
        try:
            play.act(random.randrange(2), action)
        except Refused:
            assert state(play) == before
        assert sum(len(place.zone) for place in play._table.places.values()) == 16
    assert len(play.record()["moves"]) > 300
    assert state(FreePlay.resume(game, json.loads(json.dumps(play.record())))) == state(play)
