"""Bytes to text, for every text file that a user saves."""

from __future__ import annotations

import codecs
from pathlib import Path

from cardwright.deck.files import read_bytes
from cardwright.deck.problems import Place, Problems, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, at: Place, problems: Problems, encoding: str | None = None) -> str:
    """The text in `data`, with every line ending in a plain newline."""
    encoding = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise refusal(at, "encoding", f'there is no encoding "{encoding}". Try utf-8 or cp1252.') from None
    except UnicodeError:
        if encoding:
            raise refusal(at, "encoding", f"the file is not {encoding}. Save it as UTF-8.") from None
        text = data.decode("cp1252", "replace")
        problems.warn(at, "encoding", "the file is not UTF-8, so it was read as Windows-1252.")
    if "\0" in text:
        raise refusal(at, "not-text", "this is not a text file. Save it as plain text in UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, problems: Problems, encoding: str | None = None) -> str:
    return decode(read_bytes(path), Place(path), problems, encoding)
