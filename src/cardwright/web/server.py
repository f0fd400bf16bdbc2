"""The page's HTTP server. It has fixed routes, and no address names a file on the disk."""

from __future__ import annotations

import errno
import json
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, quote

from cardwright.core.problems import NOWHERE, CardwrightError, refusal
from cardwright.web.preview.proofs import LOG_BYTES
from cardwright.web.preview.state import BLEED, problems_json
from cardwright.web.preview.worker import Worker, problems_in

FIRST_PORT = 8765
_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_PIXELS = range(16, 4001)
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class _Reply:
    body: bytes
    type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    status: HTTPStatus = HTTPStatus.OK


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, why: str) -> None:
        self.reply = _Reply(why.encode(), "text/plain; charset=utf-8", {"Connection": "close"}, status)


def _json(value: object) -> _Reply:
    return _Reply(json.dumps(value).encode())


class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, worker: Worker, port: int | None) -> None:
        self.worker = worker
        self.page = {
            f"/{file.name}": _Reply(file.read_bytes(), f"{_TYPES[suffix]}; charset=utf-8")
            for file in (files(__package__) / "preview/page").iterdir()
            if (suffix := file.name.rpartition(".")[2]) in _TYPES
        }
        self.page["/"] = self.page.pop("/index.html")
        for number in [*range(FIRST_PORT, FIRST_PORT + 20), 0] if port is None else [port]:
            try:
                super().__init__(("127.0.0.1", number), _Handler)
                return
            except OSError as error:
                why = (
                    "is already in use" if error.errno == errno.EADDRINUSE else f"is shut ({error.strerror})"
                )
        message = f"port {number} {why}. Choose another with --port, or leave that out to get a free one."
        raise refusal(NOWHERE, "port", message)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Browsers hang up whenever they lose interest.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        try:
            self._check_caller(path)
            if (self.command, path) == ("GET", "/events"):
                return self._stream()
            reply = self._post(path) if self.command == "POST" else self._get(path, dict(parse_qsl(query)))
        except _Refused as refused:
            reply = refused.reply
        except Exception as error:
            problems = problems_json(self.server.worker.proofs, problems_in(error), {})
            status = 422 if isinstance(error, CardwrightError) else 500
            reply = replace(_json({"problems": problems}), status=HTTPStatus(status))
        self._begin(reply.status, reply.type, {"Content-Length": str(len(reply.body)), **reply.headers})
        if self.command != "HEAD":
            self.wfile.write(reply.body)
        return None

    do_HEAD = do_POST = do_GET

    def _check_caller(self, path: str) -> None:
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or not _HOST.fullmatch(host := hosts[0].strip()):
            raise _Refused(HTTPStatus.FORBIDDEN, "The preview answers only to 127.0.0.1 and localhost.")
        # Any site may link to the page, but none may use it from its own.
        own_origin = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        own_site = self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if path != "/" and not (own_origin and own_site):
            raise _Refused(HTTPStatus.FORBIDDEN, "The preview answers only to its own page.")

    def _get(self, path: str, query: Mapping[str, str]) -> _Reply:
        worker, proofs = self.server.worker, self.server.worker.proofs
        if path in self.server.page:
            return self.server.page[path]
        if path == "/state":
            return _Reply(worker.state() or b"{}")
        if path == "/where":
            return _json(worker.call(lambda: proofs.where(query.get("condition", ""))))
        if found := re.fullmatch(r"/proof/(\w+)/([0-9]{1,4})(-bleed)?\.png", path):
            proof, pixels, bleed = proofs.view.proofs.get(found[1]), int(found[2]), BLEED * bool(found[3])
            if proof and pixels in _PIXELS and (png := worker.call(lambda: proof.png(pixels, bleed))):
                # The address stands for the look, so the browser's cache spares every unchanged face.
                return _Reply(png, "image/png", {"Cache-Control": "private, max-age=86400, immutable"})
        elif found := re.fullmatch(r"/pdf/([0-9]{1,4})", path):
            number = int(found[1])
            if pdf := worker.call(lambda: proofs.pdf(number, query.get("paper", proofs.paper))):
                saved_as = f"attachment; filename*=UTF-8''{quote(pdf[0])}"
                return _Reply(pdf[1], "application/pdf", {"Content-Disposition": saved_as})
        raise _Refused(HTTPStatus.NOT_FOUND, "There is nothing here.")

    def _post(self, path: str) -> _Reply:
        worker, proofs = self.server.worker, self.server.worker.proofs
        match path, self._body():
            case "/watch", {"cards": [*labels]}:
                proofs.watched = [str(label) for label in labels]
            case "/sheets", {"paper": str(paper), "backs": str(backs)}:
                sheets = replace(proofs.sheets, papers=[paper], backs=backs)  # type: ignore[arg-type]
                worker.call(lambda: proofs.lay_out(sheets))
                worker.refresh()
            case "/referee", {"log": str(log)}:
                verdict = proofs.judge(log)
                problems = problems_json(proofs, verdict.problems, {})
                return _json({**verdict.to_json(), "summary": verdict.summary, "problems": problems})
            case _:
                raise _Refused(HTTPStatus.BAD_REQUEST, "The preview does not understand this request.")
        return _json({})

    def _body(self) -> Any:
        # A form on another site cannot send this type.
        if self.headers.get_content_type() != "application/json":
            raise _Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
        try:
            if not 0 <= (length := int(self.headers.get("Content-Length", ""))) <= 2 * LOG_BYTES:
                message = f"This is past the limit of {LOG_BYTES // 2**20} MB for a log."
                raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
            return json.loads(self.rfile.read(length))
        except (ValueError, RecursionError):
            raise _Refused(HTTPStatus.BAD_REQUEST, "Send JSON, and its length.") from None

    def _stream(self) -> None:
        self._begin(HTTPStatus.OK, "text/event-stream", {"Connection": "close"})
        sent = None
        try:
            while state := self.server.worker.state(sent, patience=15):
                # The comment finds out whether the page is still there.
                self.wfile.write(b":\n\n" if state == sent else b"retry: 500\ndata: %s\n\n" % state)
                sent = state
        except OSError:
            return

    def _begin(self, status: HTTPStatus, type: str, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
