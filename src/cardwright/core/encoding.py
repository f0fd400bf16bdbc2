"""Bytes to text, for every text file that a user saves."""

from __future__ import annotations

import codecs
import re
from dataclasses import replace
from pathlib import Path

from cardwright.core.files import read_bytes
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
# UTF-8 that some program once read as Windows-1252, or a letter that it gave up on.
_GARBLED = re.compile("Ã[\xa0-\xbf‰‡œ–„Ÿ]|â€|\ufffd")
# A sign inside a word, or a word of nothing but accented letters.
_UNWESTERN = re.compile(r"(?<=[a-z])[‚ƒ†‡ˆ‰Š£¥¯³¹¼¾¿Ÿ\ufffd](?=[a-z])|[^\0-\x7f…–—«»•\xa0]{3,}")
_CODE_PAGES = ("cp850", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5")
# Python keeps a byte that is not UTF-8 as a surrogate.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
SAVE_AS_UTF8 = "save it as UTF-8"


def decode(
    data: bytes, at: Place, problems: Problems, encoding: str | None = None, remedy: str = SAVE_AS_UTF8
) -> str:
    """The text in `data`, with every line ending in a plain newline. `remedy` mends a wrong guess."""
    named = next((name for mark, name in _MARKS if data.startswith(mark)), encoding or _unmarked_utf16(data))
    guessed = ""
    try:
        text = data.decode(named or "utf-8")
        text.encode()
    except LookupError:
        raise refusal(at, "encoding", f"there is no encoding {quote(named)}. Try utf-8 or cp1252.") from None
    except ValueError:
        if named:
            message = f"the file is not in the encoding {named}. To mend that, {remedy}."
            raise refusal(at, "encoding", message) from None
        text, guessed = _guess(data)
    if "\0" in text:
        raise refusal(at, "not-text", "this is not a text file. Save it as plain text in UTF-8.")
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if guessed and (found := _NOT_ASCII.search(text)):
        spot, words = _around(found, at)
        message = f"the file is not UTF-8, so its encoding was taken to be {guessed}, which gives {words}."
        problems.warn(spot, "encoding", f"{message} If that is wrong, {remedy}.")
    elif not text.isascii() and (found := _GARBLED.search(text)):
        spot, words = _around(found, at)
        message = f"{words} looks garbled by a wrong encoding. Type it again, or {remedy} from the original."
        problems.warn(spot, "encoding", message)
    return text


def read_text(path: Path, problems: Problems, encoding: str | None = None) -> str:
    return decode(read_bytes(path), Place(path), problems, encoding)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 6 and min(even, odd) * 10 <= max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess(data: bytes) -> tuple[str, str]:
    """The text and its encoding's name: Windows-1252, unless that gives no words of a western language."""
    sound = data.decode("utf-8", "ignore")
    letters, strays = len(sound) - len(sound.encode("ascii", "ignore")), len(data) - len(sound.encode())
    # Mostly UTF-8, with a few bytes pasted in from elsewhere.
    if letters >= strays:
        return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES), "Windows-1252"
    text = data.decode("cp1252", "replace")
    start = text[:200_000]
    if 10 * sum(map(len, _UNWESTERN.findall(start))) > len(_NOT_ASCII.findall(start)):
        from charset_normalizer import from_bytes

        if best := from_bytes(data, cp_isolation=list(_CODE_PAGES)).best():
            return str(best), best.encoding
    return text, "Windows-1252"


def _around(found: re.Match[str], at: Place) -> tuple[Place, str]:
    text, start = found.string, found.start()
    before, after = text[max(start - 15, 0) : start].rpartition("\n")[2], text[start : start + 15]
    return replace(at, line=text.count("\n", 0, start) + 1), quote(before + after.partition("\n")[0])


def list_text(data: bytes, path: Path, encoding: str | None, problems: Problems) -> str:
    advice = "save it as UTF-8, or name its encoding with --encoding (such as cp850, cp1250 or mac-roman)"
    text = decode(data, Place(path), problems, encoding, advice)
    # A list that was pasted from a chat may keep its Markdown fence.
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        return text[text.index("\n") : text.rindex("```")]
    return text
