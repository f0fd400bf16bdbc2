"""Kinds of letter. Patterns with wide ranges are slow to compile, so they wait until they are used."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

SOFT_HYPHEN = "\xad"
WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
"""Chinese and Japanese, where a line may break between any two letters."""
JOINED = "[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]"
"""Scripts whose letters join, change places or run from right to left."""
ACCENTED = "[\u00c0-\u052f\u1e00-\u1fff]"
"""Latin, Greek and Cyrillic beyond ASCII."""
SYMBOL = "[\u2190-\u2bff\ufe0f\ufffc\U0001f000-\U0001faff]"
"""What may print as an icon or an emoji. U+FFFC stands for an icon."""
AS_TEXT, AS_EMOJI = "\ufe0e", "\ufe0f"

_CLOSERS = "、。，．！？：；）」』】〉》ーっゃゅょッャュョ"
# Spaces, one wide letter with its punctuation, or a word up to a hyphen or slash inside it.
_TOKEN = (
    rf" +|\u200b|[（「『【〈《]*[{WIDE}][\ufe00-\ufe0f]?[{_CLOSERS}]*"
    rf"|(?:[^ \u200b{WIDE}](?<!\w\w[-/—]))+[-/—]?|."
)
_ASCII_TOKEN = re.compile(r" +|(?:[^ ](?<!\w\w[-/]))+[-/]?|.")
_ENDS_IN_HYPHEN = re.compile(r"\w\w[-/—]$")
_EMOJI = (
    "[\U0001f1e6-\U0001faff⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽"
    "✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕]"
)
_PICTOGRAPH = "[\u2600-\u27bf\U0001f000-\U0001faff]"
_FLAG_HALVES = range(0x1F1E6, 0x1F200)
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_JOINER = "\u200d"
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2060\ufeff]")
_SPACES = re.compile("[\t\u2000-\u200a\u205f]")
_LINE_ENDS = re.compile("\r\n?|[\u2028\u2029]")


def tidied(text: str) -> str:
    """The text with one kind of line end and of space, and without control codes."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _LINE_ENDS.sub("\n", unicodedata.normalize("NFC", text))
    return _SPACES.sub(" ", _UNPRINTED.sub("", text)).strip()


def has(kind: str, text: str) -> bool:
    return not text.isascii() and re.search(kind, text) is not None


def tokens(text: str) -> list[str]:
    """The pieces of text between which a line might break."""
    return _ASCII_TOKEN.findall(text) if text.isascii() else re.findall(_TOKEN, text)


def may_break_before(token: str) -> bool:
    return has(f"[{WIDE}]", token[0])


def may_break_after(token: str) -> bool:
    return (
        token[-1] in " \u200b"
        or has(f"[{WIDE}]", token[-1])
        or _ENDS_IN_HYPHEN.search(token[-3:]) is not None
    )


def clusters(text: str) -> Iterator[str]:
    """Each letter with its accents, and each emoji with all its parts. One font draws the whole of each."""
    cluster = ""
    for letter in text:
        joins = (
            unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
            or (cluster.endswith(_JOINER) and has(_PICTOGRAPH + "|[↔↕⬛]", letter))
            or ord(letter) in _SKIN_TONES
            or (len(cluster) == 1 and ord(cluster) in _FLAG_HALVES and ord(letter) in _FLAG_HALVES)
        )
        if cluster and not joins:
            yield cluster
            cluster = ""
        cluster += letter
    if cluster:
        yield cluster


def visible(text: str) -> str:
    """The letters that a font must have to draw `text`. Any font can make a space."""
    if text.isascii():
        return text
    return "".join(
        letter
        for letter in text
        if unicodedata.category(letter) not in ("Cf", "Zs")
        and not ("\ufe00" <= letter <= "\ufe0f" or "\U000e0100" <= letter <= "\U000e01ef")
    )


def is_emoji(text: str) -> bool:
    """Whether a phone would show some of `text` as a colour picture."""
    return AS_EMOJI in text or (has(_EMOJI, text) and AS_TEXT not in text)


def is_pictograph(cluster: str) -> bool:
    """Whether this is a symbol that an emoji font may have, such as ⚔."""
    return has(_PICTOGRAPH, cluster) and AS_TEXT not in cluster
