"""What all routes share: reading a request's JSON, and answering with JSON, pictures or the page's files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from cardwright.referee.lines import LOG_BYTES

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def nothing_here() -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, "There is nothing here.")


def not_understood() -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, "cardwright does not understand this request.")


def json_reply(value: object, status: int = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


def picture_reply(content: bytes, kind: str) -> Response:
    """A picture whose address stands for its look, so that the browser may keep it."""
    return Response(content, headers={"Cache-Control": "private, max-age=86400, immutable"}, media_type=kind)


def document_reply(page: str) -> Response:
    """A game's document as a web page, which may run nothing and fetch nothing."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
    return Response(page, headers={"Content-Security-Policy": policy}, media_type="text/html")


async def read_json(request: Request, most_bytes: int, limit: str) -> Any:
    """The request's JSON. `limit` names `most_bytes` for the user."""
    # A form on another site cannot send this type.
    if request.headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
    too_large = HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"This is past the limit of {limit}.")
    if int(request.headers.get("Content-Length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "Send JSON.") from None


async def read_log_json(request: Request) -> Any:
    """As `read_json`, with room for a log."""
    return await read_json(request, 2 * LOG_BYTES, f"{LOG_BYTES // 2**20} MB for a log")


def page_file(page: str, name: str) -> Response:
    """One of the files that make up a page. The name is only ever looked up, never opened."""
    if (content := _page_files(page).get(name)) is None:
        raise nothing_here()
    return Response(content, media_type=_TYPES[name.rpartition(".")[2]])


@cache
def _page_files(page: str) -> Mapping[str, bytes]:
    folders = (files(__package__) / "page", files(__package__) / page / "page")
    found = (file for folder in folders for file in folder.iterdir())
    return {file.name: file.read_bytes() for file in found if file.name.rpartition(".")[2] in _TYPES}
