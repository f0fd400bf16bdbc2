"""What a results sheet's cells say, as people fill them in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from cardwright.analysis.playtests.games import Entry, Uncountable
from cardwright.core.messages import quote, suggest
from cardwright.core.values import as_number, as_tick
from cardwright.core.words import fold, list_parts, number, plain, without_asides

Outcome = Literal["won", "lost", "drawn"]

_BLANKS = frozenset({"-", "--", "–", "—", "n/a", "na", "nan", "null", "dnp", "absent", "/"})
_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("w", "win", "wins", "won", "winner", "victory", "success", "sieg", "🏆", "*"), "won"),
    **dict.fromkeys(("all", "everyone", "players", "we", "us"), "won"),
    **dict.fromkeys(("l", "loss", "lose", "lost", "loser", "defeat", "fail", "failure", "game"), "lost"),
    **dict.fromkeys(("nobody", "noone"), "lost"),
    **dict.fromkeys(
        ("d", "t", "draw", "drawn", "drew", "tie", "tied", "none", "stalemate", "½", "0.5"), "drawn"
    ),
    **dict.fromkeys(("unentschieden", "remis", "egalite", "empate", "1/21/2", "1⁄21⁄2"), "drawn"),
}
_ORDINALS = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)}
_SEAT = re.compile(r"(?:player|seat|p|#)?(\d{1,2})(?:st|nd|rd|th|\.0)?(?:player|seat|place)?")
_AMOUNT = re.compile(r"(.*?\d) ?(?:[^\W\d]{1,12}\.?|\*)?")
_NAME_AND_SCORE = re.compile(r"(.*?[^\d\s:=(-])(?:[\s:=(]|- )*(-?\d+(?:\.\d+)?)\)?")
_TOTALS = frozenset(
    {"total", "totals", "sum", "average", "avg", "mean", "median", "wins", "grandtotal", "gesamt"}
)


def is_blank(text: str) -> bool:
    return not text or text.casefold() in _BLANKS


def is_total(text: str) -> bool:
    return fold(text) in _TOTALS


def amount(text: str) -> float | None:
    """The number in `12`, `12 pts`, `12 (won)`, `1,200`, `1 200` or `12,5`."""
    if (simple := as_number(text)) is not None:
        return simple
    text = without_asides(plain(text[:100])).lstrip("~$€£ ")
    if re.fullmatch(r"(?i)[+-]?\d+(?:\.\d+)?e[+-]?\d\d?", text):
        return float(text)
    found = _AMOUNT.fullmatch(text)
    digits = re.sub(r"(?:,|(?<!\d{3}) |')(?=\d{3}\b)", "", found[1]) if found else ""
    return as_number(digits.replace(",", "."))


def mend_thousands(rows: Sequence[dict[str, str]]) -> None:
    """In a sheet that writes a half as `0,5`, `1.200` is twelve hundred."""
    texts = {text for row in rows for text in row.values()}
    commas, points = (any(re.fullmatch(rf"-?\d+{sign}\d\d?", t) for t in texts) for sign in (",", r"\."))
    for row in rows if commas and not points else ():
        for header, text in row.items():
            if re.fullmatch(r"-?\d{1,3}(?:\.\d{3})+(?:,\d+)?", text):
                row[header] = text.replace(".", "")


def minutes(text: str) -> float | None:
    """`45`, `45 min`, `1h 20` and `1:20` are minutes and hours; `45:30` is minutes and seconds."""
    if found := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?", text):
        first, second = int(found[1]), int(found[2])
        return first + second / 60 if first > 9 and not found[3] else 60 * first + second
    if found := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?h[a-z]* ?(?:(\d{1,2}) ?[a-z]*)?", text.lower()):
        return 60 * float(found[1]) + int(found[2] or 0)
    return amount(text)


def ordinal(text: str) -> int | None:
    """The number in `2`, `2nd`, `second`, `P2` or `Player 2`."""
    key = fold(text).lstrip("=t") if re.match(r"[=Tt]-?\d", text) else fold(text)
    found = _SEAT.fullmatch(key)
    return (
        int(found[1])
        if found
        else _ORDINALS.get(key.removesuffix("player")) or number(key.removeprefix("player"))
    )


def outcome(text: str) -> Outcome | None:
    """How a game went for one player, or for all."""
    if known := _OUTCOMES.get(fold(without_asides(text))):
        return known
    tick = as_tick(text.removesuffix(".0"))
    return None if tick is None else "won" if tick else "lost"


def names(text: str) -> list[str]:
    """`Ann, Bo and Cy`, `Ann / Bo`, `Ann+Bo` or `Ann vs Bo`."""
    return [
        name.strip("\"' ") for name in list_parts(re.sub(r"(?i)[/+|>\n]| vs?\.? ", ",", text.strip("[]")))
    ]


def ranking(text: str) -> list[tuple[str, int]]:
    """Each name with its place, from `Ann, Bo, Cy` or `Ann = Bo > Cy`."""
    return [(name.strip(), place) for place, tied in enumerate(names(text), 1) for name in tied.split("=")]


def scores(text: str) -> list[tuple[str, float]] | None:
    """`10-7`, `10, 7` or `Ann 10, Bo 7`, each score with its name if it has one."""
    parts = names(re.sub(r"(?<=\d) ?(?:[-–:]|to) ?(?=-?\d)|(?<=\d) +(?=\d)", ",", text[:2000]))
    if all(as_number(part) is not None for part in parts):
        return [("", as_number(part) or 0) for part in parts]
    found = [_NAME_AND_SCORE.fullmatch(part) for part in parts]
    return [(one[1], as_number(one[2]) or 0) for one in found if one] if all(found) else None


def who(text: str, entries: Sequence[Entry]) -> list[int]:
    """The indexes of the entries that a cell names: by name, role, seat or the start of a name."""
    bare = re.sub(r"(?i) (?:wins?|won)\b.*", "", without_asides(text)).strip()
    for typed in (text, bare):
        if found := _one(typed, entries):
            return found
    several = [_one(name, entries) for name in names(bare)]
    if several and all(several):
        return [index for found in several for index in found]
    known = [name for entry in entries for name in (entry.player, entry.role) if name]
    raise Uncountable(
        f"{quote(text)} is not one of this game's players. {suggest(bare, known) * bool(known)}".strip()
    )


def _one(text: str, entries: Sequence[Entry]) -> list[int]:
    key, indexes = fold(text), range(len(entries))
    if not key:
        return []
    for labels in ([entry.player for entry in entries], [entry.role for entry in entries]):
        if found := [index for index in indexes if fold(labels[index]) == key]:
            return found
    if (seat := ordinal(text)) is not None:
        seated = [index for index in indexes if entries[index].seat == seat - 1]
        return seated or [index for index in indexes if index == seat - 1]
    starts = [index for index in indexes if fold(entries[index].player).startswith(key)]
    if len(starts) == 1 and not outcome(text):
        return starts
    return [
        index
        for index in indexes
        if key in ("abcdef"[index : index + 1], f"player{'abcdef'[index : index + 1]}")
    ]
