"""How soon a move reaches eight seats, also while a bot thinks, and the server's memory over many games.

Usage: python bench/table.py

The peer is a bare WebSocket server that sends eight clients a message of the same size. All is on loopback.
Memory is read from /proc, so that part needs Linux.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from websockets.sync.client import connect
from websockets.sync.server import serve

SEATS, MOVES, GAMES = 8, 48, 100
NAMES = [f"Seat{number}" for number in range(SEATS)]
GAME = "format: 1\ntitle: Bids\nplayers: 9\ndecks: {cards: {cards: cards.csv}}\n"
# Everyone bids at once, so that people go on moving for as long as the bot thinks.
RULES = """
import time
from cardwright.rules import Verb, ZoneRules, together

class Bids(ZoneRules):
    verbs = [Verb("bid")]

    def setup(self):
        self.add_zone("deck", self.cards(), seen_by="nobody")
        self.add_zone("hand", each_player=True, seen_by="owner")
        yield from self.shuffle_zone(self.zone("deck"))
        for seat in self.seats:
            yield from self.move_top(self.zone("deck"), 10, self.zone("hand", seat))

    def turn(self):
        yield from together(*(self.pick("bid", self.zone("hand", seat), 8, seat=seat) for seat in self.seats))
        self.win(0)

    def bot_slow(self, request, random):
        end = time.monotonic() + 600
        while time.monotonic() < end:
            sum(range(1000))
"""


@contextmanager
def table(folder, *words):
    """A server, its address and its seats' links."""
    command = [sys.executable, "-m", "cardwright", "table", *words, "--no-open", "--port", "0"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip()
            yield (
                server,
                address,
                [server.stdout.readline().split()[-1] for _ in NAMES if "--share-on" in words],
            )
        finally:
            server.terminate()


def post(address, route, body):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port)
    connection.request("POST", parts.path + route, json.dumps(body), {"Content-Type": "application/json"})
    reply = connection.getresponse()
    assert reply.status == 200, reply.read()
    connection.close()


def live(address):
    return connect(address.replace("http", "ws") + "live", proxy=None, max_queue=None)


def until(socket, wanted):
    while "idle" in (state := json.loads(socket.recv(120))) or not wanted(state):
        pass
    return state


def quiet(sockets):
    """Each seat's last state, once no more are coming."""
    states = [until(socket, lambda state: state["scene"]) for socket in sockets]
    time.sleep(1)
    for seat, socket in enumerate(sockets):
        try:
            while True:
                states[seat] = next(
                    (s for s in [json.loads(socket.recv(0))] if "idle" not in s), states[seat]
                )
        except TimeoutError:
            pass
    return states


def without_rules(links):
    with ExitStack() as stack:
        sockets = [stack.enter_context(live(link)) for link in links]
        states, times = quiet(sockets), []
        for move in range(MOVES):
            seat, started = move % SEATS, time.perf_counter()
            action = {"do": "move", "zone": "deck cards", "count": 1, "to": f"hand {seat}"}
            post(links[seat], "act", {"stamp": states[seat]["stamp"], "action": action})
            states = [until(socket, lambda state: state["lines"]) for socket in sockets]
            times.append(time.perf_counter() - started)
    return times, len(json.dumps(states[0]))


def with_rules(links):
    """Only a seat's last bid shows at the other seats, so each gives one time."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(live(link)) for link in links]
        states, times = quiet(sockets), []
        for seat, link in enumerate(links):
            for bid in range(8):
                started, stamp = time.perf_counter(), states[seat]["stamp"]
                post(link, "act", {"stamp": stamp, "action": {"choose": 0}})
                if bid < 7:
                    states[seat] = until(sockets[seat], lambda state, stamp=stamp: state["stamp"] != stamp)
            states = [
                until(socket, lambda state, seat=seat: seat not in state["scene"]["waiting"])
                for socket in sockets
            ]
            times.append(time.perf_counter() - started)
    return times


def bare(size):
    clients, times = [], []

    def relay(client):
        clients.append(client)
        for _ in client:
            for other in clients:
                other.send("x" * size)

    with serve(relay, "127.0.0.1", 0) as server, ExitStack() as stack:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        sockets = [stack.enter_context(connect(address, proxy=None)) for _ in NAMES]
        time.sleep(0.5)
        for _ in range(MOVES):
            started = time.perf_counter()
            sockets[0].send("move")
            for socket in sockets:
                socket.recv()
            times.append(time.perf_counter() - started)
    return times


def show(label, times, peer):
    median = statistics.median(times)
    print(
        f"{label:<34} median {1000 * median:4.0f} ms, at most {1000 * max(times):.0f}; "
        f"{median / peer:.0f} times the peer"
    )


def latency(folder):
    (folder / "cards.csv").write_text(
        "name,text\n" + "".join(f"Card {n},Draw {n} cards.\n" for n in range(100))
    )
    shared = ("--share-on", "127.0.0.1", "--players")
    with table(folder, "cards.csv", *shared, ",".join(NAMES)) as (_, _, links):
        times, size = without_rules(links)
    peer = statistics.median(bare(size))
    print(f"{'The peer':<34} median {1000 * peer:4.1f} ms")
    show("Without rules", times, peer)
    (folder / "game.yaml").write_text(GAME)
    (folder / "rules.py").write_text(RULES)
    for label, bot in (("With rules", "random"), ("With rules, while a bot thinks", "slow")):
        with table(folder, ".", "--run-rules", *shared, ",".join(NAMES), "--bot", f"Bot={bot}") as (
            _,
            _,
            links,
        ):
            show(label, with_rules(links), peer)


def memory(folder):
    setup = {
        "rules": True,
        "seats": [{"name": "", "bot": "random"}] * 2,
        "settings": {"rounds": "3"},
        "variants": [],
    }
    with table(folder, "chicken-fight") as (server, address, _), live(address) as socket:
        post(address, "pace", {"pace": "instant"})
        for game in range(1, GAMES + 1):
            post(address, "start", setup)
            until(socket, lambda state, game=game: state["game"] == game and state["scene"]["ending"])
            if game in (10, GAMES // 2, GAMES):
                status = Path(f"/proc/{server.pid}/status").read_text()
                print(
                    f"Memory after {game} games: {int(status.split('VmRSS:')[1].split()[0]) / 1024:.1f} MiB"
                )


if __name__ == "__main__":
    for part in (latency, memory) if sys.platform == "linux" else (latency,):
        with tempfile.TemporaryDirectory() as scratch:
            part(Path(scratch))
