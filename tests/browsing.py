"""A client of the server, for tests."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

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
