"""A Google Sheets link to the bytes of its workbook. Nothing else in the readers reaches a network."""

from __future__ import annotations

import re
import time
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from cardwright.core import limits
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, CardwrightError, Place, refusal

EXPORTS = (".xlsx", ".ods", ".csv", ".tsv")
"""The formats in which a sheet can be downloaded. The last two hold only the link's tab."""

_SHEET = re.compile(
    r"(?P<site>https?://[^/\s@]+)(?:/a/[^/\s]+)?/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)\S*",
    re.ASCII,
)
_WAIT_SECONDS, _MOST_SECONDS = 30, 180
_SHARE = (
    'In the sheet choose Share, then "Anyone with the link". Or choose File, Download, and name that file.'
)


class Download(NamedTuple):
    content: bytes
    title: str
    """The sheet's own, made safe as a file's name."""


def is_link(named: object) -> bool:
    return isinstance(named, str) and bool(re.match(r"https?://|docs\.google\.com/", named))


def sheet_id(link: str, at: Place = NOWHERE) -> str:
    return _parts(link, at)["id"]


def _parts(link: str, at: Place) -> re.Match[str]:
    if not (found := _SHEET.fullmatch(link.strip() if "://" in link else f"https://{link.strip()}")):
        message = (
            f"{quote(link)} is not a link to a Google Sheet, which starts "
            "https://docs.google.com/spreadsheets/d/. Download the list, and name its file."
        )
        raise refusal(at, "link", message)
    return found


def export_address(link: str, suffix: str, at: Place = NOWHERE) -> str:
    """Where Google serves the sheet as a file. A sheet that is published to the web has another address."""
    parts = _parts(link, at)
    way = f"e/{parts['id']}/pub?output=" if parts["published"] else f"{parts['id']}/export?format="
    tab = re.search(r"[#?&](gid=\d+)", link) if suffix in (".csv", ".tsv") else None
    return f"{parts['site']}/spreadsheets/d/{way}{suffix[1:]}" + (f"&{tab[1]}" if tab else "")


def download(link: str, suffix: str = ".xlsx", at: Place = NOWHERE) -> Download:
    """Raises an error that says what to do if the sheet is private, is gone or cannot be reached."""
    from http.client import HTTPException
    from urllib import request
    from urllib.error import HTTPError

    opener = request.OpenerDirector()
    # With no other handlers, a redirect cannot lead to a file or another protocol.
    for handler in (
        request.ProxyHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPCookieProcessor,
        request.HTTPDefaultErrorHandler,
        request.HTTPErrorProcessor,
        request.UnknownHandler,
    ):
        opener.add_handler(handler())
    pieces, size, deadline = [], 0, time.monotonic() + _MOST_SECONDS
    try:
        with opener.open(export_address(link, suffix, at), timeout=_WAIT_SECONDS) as answer:
            while piece := answer.read1(2**16):
                pieces.append(piece)
                if (size := size + len(piece)) > limits.FILE_BYTES:
                    raise limits.exceeded(at, f"{limits.FILE_BYTES // 2**20} MB")
                if time.monotonic() > deadline:
                    raise TimeoutError("it took too long")
            headers, reached = answer.headers, answer.url
    except HTTPError as error:
        error.close()
        raise _refused(error.code, at) from None
    except (OSError, HTTPException, ValueError) as error:
        raise _failed(str(getattr(error, "reason", error)), at) from None
    content = b"".join(pieces)
    is_page = headers.get_content_type() == "text/html" or re.match(rb"\s*<(!doctype|html)", content, re.I)
    if is_page or "ServiceLogin" in urlsplit(reached).path:
        raise _refused(401, at)
    if headers.get("Content-Length", str(size)) != str(size):
        raise _failed("only a part of it arrived", at)
    # Google gives the title twice, and the last is the one with its spaces and accents.
    encoded = re.search(r"filename\*=UTF-8''([^;]+)", headers.get("Content-Disposition", ""), re.I)
    name = unquote(encoded[1]) if encoded else headers.get_filename() or ""
    return Download(content, " ".join(re.findall(r"[\w-]+", name.removesuffix(suffix)))[:80] or "cards")


def _refused(status: int, at: Place) -> CardwrightError:
    if status in (401, 403):
        return refusal(at, "download", f"the sheet is private: Google asks to sign in. {_SHARE}")
    if status in (400, 404, 410):
        message = "Google has no sheet at that link. Open the sheet, and copy its whole address again."
        return refusal(at, "download", message)
    return _failed(f"the server answered {status}", at)


def _failed(cause: str, at: Place) -> CardwrightError:
    message = f"the sheet could not be downloaded: {cause}. Check your connection, and try again in a minute."
    return refusal(at, "download", message)
