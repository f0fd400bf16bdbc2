"""What the cards themselves say of their copies: beside their names, inside a field, or in their text."""

from __future__ import annotations

import re
from dataclasses import replace

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.values import show
from cardwright.core.words import number
from cardwright.importers.columns import Reading, column_option
from cardwright.importers.headers import is_only, meaning
from cardwright.importers.lists import ListRows
from cardwright.importers.profiles import Profile, sample

_MARKED = (
    re.compile(r"(?P<count>\d{1,3}) ?[x×] +(?P<name>\D.*)"),
    re.compile(r"(?P<name>.*\S) +\(?[x×] ?(?P<count>\d{1,3})\)?"),
)
_UNMARKED = (re.compile(r"(?P<count>\d\d?) (?P<name>[^\W\d].*)"),)
_HOLDERS = "variants variations versions editions meta metadata print printing deck"


def with_copies(table: ListRows, reading: Reading, problems: Problems) -> ListRows:
    """A guessed list with the copies that its names hold, as in "3x Goblin"."""
    if not table.guessed or "count" in map(str.casefold, reading.columns):
        return table
    if "count" in table.headers:
        _doubt_quoted(table, problems)
        return table
    _doubt_nested(table, problems)
    if "name" not in table.headers or not (patterns := _patterns(table)):
        return table
    for row in table.rows:
        if found := _split(show(row.get("name")), patterns):
            row["name"] = found["name"]
            row.put("count", found["count"], row.place("name"))
    message = (
        "the number beside each name is read as the number of copies. "
        f"If it is part of the name, give {column_option('count')}."
    )
    problems.warn(table.places["name"], "guess", message)
    places = {**table.places, "count": table.places["name"]}
    return replace(table, headers={**table.headers, "count": "count"}, places=places)


def _split(name: str, patterns: tuple[re.Pattern[str], ...]) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in patterns if len(name) < 100)), None)


def _patterns(table: ListRows) -> tuple[re.Pattern[str], ...]:
    """How the names hold copies, if they do. "Gold x2" beside "Gold x3" is two cards' names."""
    names = [show(row.get("name")) for row in sample(table.rows)]
    for patterns in (_MARKED, _UNMARKED):
        found = [match for name in names if (match := _split(name, patterns))]
        if len(found) < max(len(names) / 2, 2) or len({match["name"] for match in found}) < len(found):
            continue
        is_decklist = len(table.headers) == 1 and not any(match["name"][0].islower() for match in found)
        counts = Profile([match["count"] for match in found], len(names))
        if patterns is _MARKED or (is_decklist and counts.is_like_copies):
            return patterns
    return ()


def _doubt_nested(table: ListRows, problems: Problems) -> None:
    """Warn of a count inside a field such as `variants`."""
    for field in () if table.spreadsheet else (f for f in table.headers if is_only(f, _HOLDERS)):
        for row in sample(table.rows):
            value = row.get(field)
            parts = [part for part in (value if isinstance(value, Seq) else [value]) if isinstance(part, Map)]
            if key := next((key for part in parts for key in part if meaning(key) == "count"), None):
                message = (
                    f"{quote(key)} inside {quote(field)} is not read as the number of copies, so each card "
                    "has one. If it is that, give each card its own `count`. "
                    f"If not, {column_option('count')} ends this warning."
                )
                problems.warn(row.place(field), "guess", message)
                return


def _doubt_quoted(table: ListRows, problems: Problems) -> None:
    """Warn of a count that the cards' text repeats, as in "Use 3 times": it counts something in play."""
    several = [
        (int(count), text.casefold())
        for row in sample(table.rows)
        if re.fullmatch(r"[2-9]|[1-9]\d", count := show(row.get("count"))) and (text := show(row.get("text")))
    ]
    quoting = [count for count, text in several if count in _numbers_in(text)]
    # One number everywhere, as in "Draw 2" on pairs of cards, may be chance.
    if len(quoting) >= max(0.7 * len(several), 3) and len(set(quoting)) > 1:
        header = table.headers["count"]
        message = (
            f"{quote(header)} is read as the number of copies, but each card's text has the same number. "
            f"If it counts something else, such as uses, give {column_option('count')}. "
            f"If not, {column_option('count', header)} ends this warning."
        )
        problems.warn(table.places["count"], "guess", message)


def _numbers_in(text: str) -> set[int | None]:
    return {2 if word == "twice" else number(word) for word in re.findall(r"\d+|[a-z]+", text[:500])}
