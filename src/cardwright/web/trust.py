"""Who is answered, and with what. Every request passes here before it meets a route."""

from __future__ import annotations

import re
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_LOCAL_NAME = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_PAGES = re.compile(r"/|/table/?|/seat/[\w-]+/?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Gate:
    """Sends a request to the owner's routes or to the guests', by the port at which it arrived.

    Neither its sender's address nor its headers decide that, since a tunnel makes both look local.
    """

    owner: ASGIApp
    owner_port: int
    guests: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        is_owner = scope["server"][1] == self.owner_port
        application = self.owner if is_owner else self.guests
        if why := _objection(scope, is_owner):
            refusal = PlainTextResponse(why, HTTPStatus.FORBIDDEN)
            application = refusal if scope["type"] == "http" else WebSocketClose()
        await application(scope, receive, send_guarded)


def _objection(scope: Scope, is_owner: bool) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("Host", "")
    if is_owner and not _LOCAL_NAME.fullmatch(host):
        return "cardwright answers only to 127.0.0.1 and localhost."
    # Any site may link to a page, but none may use it from its own.
    if scope["type"] == "http" and scope["method"] == "GET" and _PAGES.fullmatch(scope["path"]):
        return None
    own_site = headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    # A guest's link is its proof, and a tunnel gives the page an origin that is not known here.
    own_origin = not is_owner or headers.get("Origin", f"http://{host}") == f"http://{host}"
    return None if own_site and own_origin else "cardwright answers only to its own page."
