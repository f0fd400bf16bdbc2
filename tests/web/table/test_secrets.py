"""What a guest is sent, and what a guest can reach."""

import re
from random import Random

import pytest
from browsing import Client, Seat
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardwright.engine.chance import Shuffle
from cardwright.web.table.free_table import FreeTable

CARDS = "name,back\n" + "".join(f"Card {number},Answer {number}\n" for number in range(12))


def all_sent(guest, last):
    """Every message up to the one whose history ends so, and every picture that they name."""
    guest.until(lambda state: guest.lines and last in guest.lines[-1]["text"])
    pictures = sorted({name for text in guest.received for name in re.findall(r"pictures/\w+\.webp", text)})
    return guest.received, [guest.ask(guest.base + name)[1] for name in pictures]


def test_a_seat_is_sent_the_same_whatever_lies_hidden_in_a_game_without_rules(
    open_table, closing, write, monkeypatch
):
    game, mix, sent, others = write("kit.csv", CARDS), FreeTable.mix, [], []
    for world in (1, 2):

        def stack(table, place, random, world=world):
            """The top three cards are the same in both worlds."""
            mix(table, place, random)
            place.zone.copies.sort(
                key=lambda c: c.card.number if c.card.number > 9 else (-1) ** world * c.card.number - 9
            )

        monkeypatch.setattr(FreeTable, "mix", stack)
        opened = open_table(game, seed=world, share=True, log=f"{world}.log")
        ann, bo = closing(Seat(opened.links["Ann"])), closing(Seat(opened.address, 1))
        ann.act(do="move", zone="deck cards", count=3, to="hand 0")
        bo.act(do="move", zone="deck cards", count=4, to="hand 1")
        others.append({face["picture"] for face in bo.state["scene"]["faces"].values()})
        bo.act(do="move", **bo.cards("hand 1", world), to="table", face="down")
        bo.act(do="turn", **bo.cards("table", 0))
        bo.act(do="move", **bo.cards("hand 1", world), to="deck cards", under=True)
        bo.act(do="search", zone="deck cards", count=99)
        bo.act(do="move", **bo.cards("deck cards", world), to="hand 1")
        bo.act(do="shuffle", zone="deck cards")
        sent.append(all_sent(ann, "shuffles"))
        assert {ann.ask(ann.base + picture)[0] for picture in others[-1] - {None}} == {404}
    assert sent[0] == sent[1] and len(sent[0][0]) > 8 and others[0] != others[1]


def test_a_seat_is_sent_the_same_whatever_the_others_hold_and_pass(open_table, closing, monkeypatch):
    sent, passed = [], []
    for world in (0, 1):
        # The seed differs, and two of the other seats' cards change places.
        def deal(request, random, world=world):
            order = Random(3).sample(range(52), 52)
            if world:
                order[20], order[33] = order[33], order[20]
            return tuple(order)

        monkeypatch.setattr(Shuffle, "pick", deal)
        opened = open_table("hearts", "Ann,Bo,Cy,Di", seed=world, share=True, log=f"{world}.log")
        seats = [
            closing(Seat(opened.links["Ann"])),
            *(closing(Seat(opened.address, seat)) for seat in (1, 2, 3)),
        ]
        passed.append([seat.names(f"hand {number}") for number, seat in enumerate(seats)])
        for number, seat in enumerate(seats):
            for _ in range(3):
                # Ann sees what Di passes, but not what Bo does.
                seat.choose([o for o in seat.options() if "Clubs" not in o][-world if number == 1 else 0])
        scene = seats[3].until(lambda state: state["scene"]["waiting"] != [3] or state["scene"]["offer"])[
            "scene"
        ]
        leader = seats[scene["waiting"][0]]
        leader.until(lambda state: state["scene"]["offer"])
        leader.choose(leader.options()[0])
        sent.append(all_sent(seats[0], "play"))
    assert sent[0] == sent[1] and passed[0] != passed[1] and passed[0][0] == passed[1][0]


@pytest.fixture
def shared_table(open_table, write):
    return open_table(write("kit.csv", CARDS), share=True)


def test_a_guest_reaches_its_own_seat_and_nothing_else(shared_table, closing):
    bo = closing(Seat(shared_table.links["Bo"], seat=0))
    assert bo.until()["seat"] == 1 and "kit.log" not in bo.received[0]
    assert bo.ask(bo.base, Host="laptop.example:8766")[0] == 200
    owners = (
        "/",
        "/state",
        "/events",
        "/pdf/0",
        "/table/",
        "/table/links",
        "/kit.log",
        "/seat/guess/",
        "/seat//",
    )
    beside = ("setup", "links", "qr.svg", "replay/replay-1/0", "../../state", "kit.log", "..%2F..%2Fstate")
    for path in (*owners, *(bo.base + name for name in beside)):
        assert bo.ask(path, Host="localhost")[0] == 404, path
    assert {bo.post(route) for route in ("start", "pace", "step", "renew", "replay")} == {405}
    assert [bo.post(route, seat=0, action={"do": "roll"}) for route in ("act", "undo", "hint")] == [403] * 3
    for path in ("/table/live", "/seat/guess/live"):
        with pytest.raises(InvalidStatus), connect(f"ws://127.0.0.1:{bo.port}{path}", proxy=None):
            pass


def test_the_hosts_page_answers_only_to_itself_and_can_take_a_link_back(shared_table, closing):
    host, bo = Client(shared_table.address), closing(Seat(shared_table.links["Bo"]))
    assert host.ask("/table/", Host="laptop.example")[0] == 403
    assert host.ask("/table/links", Origin="http://example.com")[0] == 403
    with (
        pytest.raises(InvalidStatus),
        connect(f"ws://127.0.0.1:{host.port}/table/live?seat=0", origin="http://example.com", proxy=None),
    ):
        pass
    bo.until()
    assert host.json("/table/renew", {"seat": 1})["path"] != bo.base
    with pytest.raises(ConnectionClosed):
        bo.until(lambda state: False)
    assert bo.ask(bo.base)[0] == 404
