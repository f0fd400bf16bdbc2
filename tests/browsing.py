"""A client of the server, for tests."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

DESKTOP = {"width": 1100, "height": 700}
PHONE = {"width": 360, "height": 700}


class Client:
    def __init__(self, address):
        self.address, self.port = address, urlsplit(address).port

    def ask(self, path, body=None, **headers):
        """The status, content and headers. A body is posted as JSON, unless it is bytes."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        try:
            connection.request("GET" if body is None else "POST", path, content, headers)
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def json(self, path, body=None):
        return json.loads(self.ask(path, body)[1])

    def until(self, wanted=lambda state: True):
        """The first complete state that is as wanted."""
        deadline = time.monotonic() + 30
        while not ((state := self.json("/state"))["complete"] and wanted(state)):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state


class Seat(Client):
    """A screen at the table: a guest's by its link, or the host's showing a seat."""

    def __init__(self, address, seat=None):
        super().__init__(address)
        self.base, self.received, self.lines, self.state = urlsplit(address).path, [], [], None
        live = f"{address.replace('http', 'ws')}live{'' if seat is None else f'?seat={seat}'}"
        self._connection = connect(live, proxy=None, max_queue=None, max_size=None)

    def __enter__(self):
        self.socket = self._connection.__enter__()
        return self

    def __exit__(self, *error):
        self._connection.__exit__(*error)

    def until(self, wanted=lambda state: state["scene"]):
        """The state once it is as wanted, which it may be already."""
        deadline = time.monotonic() + 90
        while not (self.state and wanted(self.state)):
            message = json.loads(text := self.socket.recv(deadline - time.monotonic()))
            if "idle" not in message:
                self.received.append(text)
                self.state, self.lines = message, self.lines[: message["kept"]] + message["lines"]
                assert "cannot go on" not in (message["notice"] or "")
        return self.state

    def post(self, route, **body):
        """The status of a request for this seat, with the stamp of its state unless one is given."""
        state = self.state or {}
        status, self.reply, _ = self.ask(
            self.base + route, {key: state.get(key) for key in ("seat", "stamp")} | body
        )
        return status

    def act(self, **action):
        """Make a move that must be allowed, and wait to see it."""
        before = self.until()["stamp"]
        assert self.post("act", action=action) == 200, self.reply
        return self.until(lambda state: state["stamp"] != before)["scene"]

    def options(self):
        """The labels of what this seat may do, once it is asked. There are none if the game ends first."""
        scene = self.until(lambda state: (scene := state["scene"]) and (scene["offer"] or scene["ending"]))[
            "scene"
        ]
        return [option["label"] for option in scene["offer"]["options"]] if scene["offer"] else []

    def choose(self, label):
        return self.act(choose=self.options().index(label))

    def zone(self, name):
        return next(zone for zone in self.until()["scene"]["zones"] if zone["id"] == name)

    def names(self, zone):
        faces = self.until()["scene"]["faces"]
        return [card["card"] and faces[card["card"]]["name"] for card in self.zone(zone)["cards"]]

    def cards(self, zone, *indexes):
        """How a move without rules names these cards."""
        return {"zone": zone, "cards": indexes, "changes": self.zone(zone)["changes"]}
