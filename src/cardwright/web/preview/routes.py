"""The preview's routes. They are fixed, and no address names a file on the disk."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from cardwright.core.problems import CardwrightError
from cardwright.press.documents import CardFaces
from cardwright.press.documents.web.page import web_page
from cardwright.press.imposition.options import Printout, Sheets
from cardwright.press.imposition.pages import Backs
from cardwright.web.preview.log_box import judge
from cardwright.web.preview.proofs import Proofs
from cardwright.web.preview.state import BLEED, problems_json
from cardwright.web.preview.worker import Worker, problems_in
from cardwright.web.replies import (
    document_reply,
    json_reply,
    not_understood,
    nothing_here,
    page_file,
    picture_reply,
    read_log_json,
)
from cardwright.web.threads import in_background

_PICTURE = re.compile(r"([0-9]{1,4})(-bleed)?\.png")
_PIXELS = range(16, 4001)

Printer = Callable[[Proofs, Sheets, Path], Sequence[Printout]]
"""Writes a game's files for printing into a folder."""


class PreviewRoutes:
    def __init__(self, worker: Worker, printer: Printer) -> None:
        self._worker, self._proofs, self._printer = worker, worker.proofs, printer

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._state),
            Route("/events", self._events),
            Route("/where", self._where),
            Route("/filter", self._filter),
            Route("/proof/{key}/{picture}", self._proof),
            Route("/pdf/{number:int}", self._pdf),
            Route("/documents/{number:int}", self._document),
            Route("/watch", self._watch, methods=["POST"]),
            Route("/sheets", self._sheets, methods=["POST"]),
            Route("/referee", self._referee, methods=["POST"]),
            Route("/", self._page),
            Route("/{name}", self._page),
        ]

    def failures(self) -> dict[Any, Any]:
        """The handlers that turn an exception into problems that a page can show."""

        def reply(request: Request, error: Exception) -> Response:
            expected = isinstance(error, CardwrightError)
            status = HTTPStatus.UNPROCESSABLE_ENTITY if expected else HTTPStatus.INTERNAL_SERVER_ERROR
            return json_reply({"problems": problems_json(self._proofs, problems_in(error), {})}, status)

        return {CardwrightError: reply, Exception: reply}

    async def _page(self, request: Request) -> Response:
        return page_file("preview", request.path_params.get("name", "index.html"))

    def _wake(self) -> None:
        """A server that was started for the table has left out what only the preview needs."""
        if not self._proofs.typesets:
            self._proofs.typesets = True
            self._worker.refresh()

    async def _state(self, request: Request) -> Response:
        self._wake()
        return Response(self._worker.state, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        self._wake()

        async def events() -> AsyncIterator[bytes]:
            sent = None
            async with aclosing(self._worker.changes.follow()) as changes:
                async for _ in changes:
                    if sent != (sent := self._worker.state):
                        yield b"retry: 500\ndata: %s\n\n" % sent

        return StreamingResponse(() if request.method == "HEAD" else events(), media_type="text/event-stream")

    async def _where(self, request: Request) -> Response:
        return json_reply((await self._matches(request))[0])

    async def _filter(self, request: Request) -> Response:
        labels, doubts = await self._matches(request)
        return json_reply({"labels": labels, "doubts": doubts})

    async def _matches(self, request: Request) -> tuple[list[str], list[str]]:
        return await self._worker.call(lambda: self._proofs.where(request.query_params.get("condition", "")))

    async def _proof(self, request: Request) -> Response:
        proof = self._proofs.view.proofs.get(request.path_params["key"])
        found = _PICTURE.fullmatch(request.path_params["picture"])
        if not proof or not found or (pixels := int(found[1])) not in _PIXELS:
            raise nothing_here()
        if png := await self._worker.call(lambda: proof.png(pixels, BLEED * bool(found[2]))):
            return picture_reply(png, "image/png")
        raise nothing_here()

    async def _pdf(self, request: Request) -> Response:
        query, proofs = request.query_params, self._proofs
        sheets = self._sheets_of(query.get("paper", proofs.paper), query.get("backs", proofs.sheets.backs))
        if not (pdf := await self._worker.call(lambda: self._print(request.path_params["number"], sheets))):
            raise nothing_here()
        saved_as = f"attachment; filename*=UTF-8''{quote(pdf[0])}"
        return Response(pdf[1], headers={"Content-Disposition": saved_as}, media_type="application/pdf")

    def _print(self, number: int, sheets: Sheets) -> tuple[str, bytes] | None:
        """The name and content of a PDF that `build` writes: 0 is the cards, then come the documents."""
        with TemporaryDirectory(prefix="cardwright-") as scratch:
            printouts = self._printer(self._proofs, sheets, Path(scratch))
            files = [printout.file for printout in printouts if printout.file.suffix == ".pdf"]
            return (files[number].name, files[number].read_bytes()) if number < len(files) else None

    async def _document(self, request: Request) -> Response:
        view, number = self._proofs.view, request.path_params["number"]
        if not (game := view.game) or number >= len(game.documents):
            raise nothing_here()
        pieces = [proof.piece for own in view.pieces.values() for proof in own]
        path, look = list(game.documents.values())[number], self._proofs.look
        return document_reply(await self._worker.call(lambda: web_page(path, CardFaces(game, look, pieces))))

    async def _watch(self, request: Request) -> Response:
        match await read_log_json(request):
            case {"cards": [*labels]}:
                self._proofs.watched = [str(label) for label in labels]
                return json_reply({})
        raise not_understood()

    async def _sheets(self, request: Request) -> Response:
        match await read_log_json(request):
            case {"paper": str(paper), "backs": str(backs)}:
                await self._worker.call(lambda: self._proofs.lay_out(self._sheets_of(paper, backs)))
                self._worker.refresh()
                return json_reply({"paper": self._proofs.paper, "backs": backs})
        raise not_understood()

    def _sheets_of(self, paper: str, backs: str) -> Sheets:
        # Whoever uses the sheets checks both words.
        return replace(self._proofs.sheets, papers=[paper], backs=cast(Backs, backs))

    async def _referee(self, request: Request) -> Response:
        match await read_log_json(request):
            case {"log": str(log)}:
                verdict = await in_background(lambda: judge(self._proofs, log))
                problems = problems_json(self._proofs, verdict.problems, {})
                return json_reply({**verdict.to_json(), "summary": verdict.summary, "problems": problems})
        raise not_understood()
