"""The table's routes. A guest has a few, under a seat's secret link; the host has those and the rest."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing, suppress
from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardwright.core.problems import CardwrightError
from cardwright.web.replies import (
    document_reply,
    json_reply,
    not_understood,
    nothing_here,
    page_file,
    picture_reply,
    read_json,
    read_log_json,
)
from cardwright.web.table.faces import Pictures
from cardwright.web.table.host import Host
from cardwright.web.table.messages import Viewer
from cardwright.web.table.play import Refused
from cardwright.web.table.room import PACES, Stale
from cardwright.web.table.setups import MOST_SEATS
from cardwright.web.table.sharing import qr_picture

_MOVE_BYTES = 32 * 1024
_IDLE_SECONDS = 10
_MOST_SCREENS = 16
"""For one guest's seat."""


class TableRoutes:
    def __init__(self, host: Host, guest_bases: Callable[[], Sequence[str]]) -> None:
        """`guest_bases` gives the addresses at which guests reach the server: none, unless it is shared."""
        self._host, self._room, self._guest_bases = host, host.room, guest_bases
        self._is_shared = bool(guest_bases())
        self._pictures = Pictures(host.worker)
        self._viewers: list[Viewer] = []
        self._sent: dict[int | None, set[str]] = {}
        """The pictures that each guest's seat, and with None the host, has been told of."""

    def for_guests(self) -> list[BaseRoute]:
        return self._routes("/seat/{secret}")

    def for_host(self) -> list[BaseRoute]:
        return [
            Route("/table/setup", self._setup),
            Route("/table/start", self._start, methods=["POST"]),
            Route("/table/pace", self._pace, methods=["POST"]),
            Route("/table/step", self._step, methods=["POST"]),
            Route("/table/links", self._links),
            Route("/table/renew", self._renew, methods=["POST"]),
            Route("/table/qr.svg", self._qr),
            Route("/table/replay", self._replay, methods=["POST"]),
            Route("/table/replay/replay-{replay:int}/{step:int}", self._frame),
            *self._routes("/table"),
        ]

    def _routes(self, base: str) -> list[BaseRoute]:
        return [
            WebSocketRoute(f"{base}/live", self._live),
            Route(f"{base}/act", self._act, methods=["POST"]),
            Route(f"{base}/hint", self._hint, methods=["POST"]),
            Route(f"{base}/undo", self._undo, methods=["POST"]),
            Route(f"{base}/consent", self._consent, methods=["POST"]),
            Route(f"{base}/pictures/{{key}}.webp", self._picture),
            Route(f"{base}/documents/{{number:int}}", self._document),
            Route(f"{base}/", self._page),
            Route(f"{base}/{{name}}", self._page),
            Route(base, self._add_slash),
        ]

    def failures(self) -> Mapping[Any, Callable[..., Response | Awaitable[Response]]]:
        def reply(request: Request, error: Exception) -> Response:
            status = HTTPStatus.CONFLICT if isinstance(error, Stale) else HTTPStatus.UNPROCESSABLE_ENTITY
            return json_reply({"problems": [{"severity": "error", "message": str(error)}]}, status)

        return {Refused: reply}

    # Who is asking

    def _guest(self, connection: HTTPConnection) -> int | None:
        """The seat whose link was used, or None for the host."""
        if (secret := connection.path_params.get("secret")) is None:
            return None
        if (seat := self._room.links.seat_of(secret)) is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "This link has no seat. Ask the host for a new one.")
        return seat

    async def _move(self, request: Request) -> tuple[int, Mapping[str, Any]]:
        """The seat that a request acts for, and its body."""
        guest, body = self._guest(request), await _body(request)
        await self._host.open()
        if type(seat := body.get("seat", guest)) is not int:
            raise not_understood()
        if guest not in (None, seat):
            raise HTTPException(HTTPStatus.FORBIDDEN, "This link is for another seat.")
        return seat, body

    # For every seat

    async def _add_slash(self, request: Request) -> Response:
        self._guest(request)
        return RedirectResponse(f"{request.scope['path']}/")

    async def _page(self, request: Request) -> Response:
        self._guest(request)
        return page_file("table", request.path_params.get("name", "index.html"))

    async def _act(self, request: Request) -> Response:
        match await self._move(request):
            case seat, {"stamp": str(stamp), "action": dict(action)}:
                return json_reply({"stamp": await self._room.act(seat, stamp, action)})
        raise not_understood()

    async def _hint(self, request: Request) -> Response:
        seat, body = await self._move(request)
        return json_reply(await self._room.hint(seat, str(body.get("stamp"))))

    async def _undo(self, request: Request) -> Response:
        seat, body = await self._move(request)
        await self._room.ask_undo(seat, str(body.get("stamp")))
        return json_reply({})

    async def _consent(self, request: Request) -> Response:
        match await self._move(request):
            case seat, {"asking": int(number), "agrees": bool(agrees)}:
                await self._room.consent(seat, number, agrees)
                return json_reply({})
        raise not_understood()

    async def _picture(self, request: Request) -> Response:
        key = request.path_params["key"]
        face = self._host.face(key) if key in self._sent.get(self._guest(request), ()) else None
        if face is None:
            raise nothing_here()
        if self._room.faces:
            self._pictures.prepare(self._room.faces)
        return picture_reply(await self._pictures.of(face), "image/webp")

    async def _document(self, request: Request) -> Response:
        self._guest(request)
        faces, number = self._room.faces or await self._host.faces(), request.path_params["number"]
        if number >= len(faces.game.documents):
            raise nothing_here()
        try:
            page = await self._host.worker.call(lambda: faces.document(number))
        except CardwrightError:
            words = "This document has an error. `cardwright validate` says where."
            raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, words) from None
        return document_reply(page)

    async def _live(self, socket: WebSocket) -> None:
        room, secret = self._room, socket.path_params.get("secret")
        guest, asked = room.links.seat_of(secret or ""), socket.query_params.get("seat", "")
        screens = sum(viewer.guest is not None and viewer.guest == guest for viewer in self._viewers)
        if secret is not None and (guest is None or screens >= _MOST_SCREENS):
            await socket.close()
            return
        await socket.accept()
        viewer = Viewer(self._host, guest, int(asked) if asked in map(str, range(MOST_SEATS)) else None)
        self._viewers.append(viewer)
        tasks = [
            asyncio.create_task(work) for work in (self._tell(socket, viewer, secret), _keep_alive(socket))
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._viewers.remove(viewer)
            for task in tasks:
                task.cancel()
            room.changes.announce()
            await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(RuntimeError, WebSocketDisconnect):
            await socket.close()

    async def _tell(self, socket: WebSocket, viewer: Viewer, secret: str | None) -> None:
        room = self._room
        await self._host.open()
        if (guest := viewer.guest) is not None:
            await room.adjust(lambda: room.links.taken.add(guest))
        async with aclosing(room.changes.follow()) as changes:
            async for _ in changes:
                if secret is not None and room.links.seat_of(secret) is None:
                    return
                present = {other.guest for other in self._viewers}
                if message := viewer.news(self._is_shared, present):
                    self._sent.setdefault(guest, set()).update(viewer.pictures)
                    await socket.send_text(json.dumps(message, separators=(",", ":")))

    # For the host

    async def _setup(self, request: Request) -> Response:
        return json_reply(await self._host.offered())

    async def _start(self, request: Request) -> Response:
        await self._host.start(await _body(request))
        return json_reply({})

    async def _pace(self, request: Request) -> Response:
        if not isinstance(pace := (await _body(request)).get("pace"), str) or pace not in PACES:
            raise not_understood()
        await self._room.adjust(lambda: setattr(self._room, "pace", pace))
        return json_reply({})

    async def _step(self, request: Request) -> Response:
        await _body(request)
        self._room.step()
        return json_reply({})

    async def _links(self, request: Request) -> Response:
        if not self._is_shared:
            raise nothing_here()
        paths = [self._room.links.path(seat) for seat in range(MOST_SEATS)]
        return json_reply({"bases": self._guest_bases(), "paths": paths})

    async def _renew(self, request: Request) -> Response:
        seat, links = (await self._move(request))[0], self._room.links
        if not self._is_shared or seat not in range(MOST_SEATS):
            raise not_understood()
        await self._room.adjust(lambda: links.renew(seat))
        return json_reply({"path": links.path(seat)})

    async def _qr(self, request: Request) -> Response:
        return Response(qr_picture(request.query_params.get("text", "")[:500]), media_type="image/svg+xml")

    async def _replay(self, request: Request) -> Response:
        match await read_log_json(request):
            case {"log": str() | None as text}:
                return json_reply(await self._host.open_replay(text))
        raise not_understood()

    async def _frame(self, request: Request) -> Response:
        replay = self._host.replay if request.path_params["replay"] == self._host.replays else None
        if not replay:
            raise Stale("another log has been opened since. Open this one again.")
        if not (found := replay.frame(request.path_params["step"])):
            raise nothing_here()
        self._sent.setdefault(None, set()).update(found[1])
        return json_reply(found[0])


async def _body(request: Request) -> dict[str, Any]:
    body = await read_json(request, _MOVE_BYTES, f"{_MOVE_BYTES // 1024} KB for a move")
    if not isinstance(body, dict):
        raise not_understood()
    return body


async def _keep_alive(socket: WebSocket) -> None:
    """Tell the page now and then that the line is open, until it hangs up or says anything."""
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(socket.receive(), _IDLE_SECONDS)
            return
        await socket.send_text('{"idle":true}')
