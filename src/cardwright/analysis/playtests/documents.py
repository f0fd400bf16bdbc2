"""Results in JSON or YAML, as the rows that a sheet would have."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardwright.analysis.playtests.headers import column_for
from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place
from cardwright.core.values import as_number

GAME_NUMBER = "Game number"


def rows_of(document: Any, skipped: list[tuple[Place, str]]) -> list[Map]:
    """A row for each game; or for each player, where a game holds a record for each."""
    rows = []
    for number, (game, at) in enumerate(_games(document), 1):
        if not isinstance(game, Map):
            skipped.append((at, "it has no keys. Write each game as keys and values, such as `winner: Ann`."))
            continue
        players = list(_players(game))
        shared = _flat(game, skip=bool(players))
        for player in players:
            row = shared.merged(player)
            row.put(GAME_NUMBER, str(number), at)
            rows.append(row)
        rows += [] if players else [shared]
    return rows


def _games(value: Any) -> list[tuple[Any, Place]]:
    """The longest list of mappings that is not inside a game."""
    if isinstance(value, Seq):
        return list(value.located()) if any(isinstance(item, Map) for item in value) else []
    if not isinstance(value, Map):
        return []
    inner = [_games(item) for key, item in value.items() if column_for(key).fact not in ("players", "score")]
    facts = {column_for(key).fact for key in value}
    if {"players", "score", "winner"} & facts and not any(len(games) > 1 for games in inner):
        return [(value, value.at)]
    if len(value) > 1 and all(isinstance(item, Map) for item in value.values()):
        return [(item, value.place(key)) for key, item in value.items()]
    return max(inner, key=len, default=[])


def _players(game: Map) -> Iterator[Map]:
    """From `players: [{name: Ann, score: 4}]`, `players: {Ann: {score: 4}}` or `scores: {Ann: 4}`."""
    for key, value in game.items():
        fact = column_for(key).fact
        if (
            isinstance(value, Map)
            and len(value) == 1
            and isinstance(inner := next(iter(value.values())), Seq)
        ):
            value = inner
        if isinstance(value, Seq) and value and all(isinstance(item, Map) for item in value):
            if any(column_for(inner).fact in ("player", "role") for inner in value[0]):
                yield from (_flat(item) for item in value)
                return
        elif isinstance(value, Map) and (fact in ("players", "score") or key.lower() == "results"):
            for name, own in value.items():
                row = _flat(own) if isinstance(own, Map) else Map(value.key_place(name))
                row.put("Player", name, value.key_place(name))
                if isinstance(own, str):
                    row.put("Score", own, value.place(name))
                elif isinstance(own, Map) and not any(column_for(part).fact == "score" for part in own):
                    parts = [as_number(part) for part in own.values()]
                    if parts and None not in parts:
                        row.put("Score (the parts added up)", str(sum(part or 0 for part in parts)), own.at)
                yield row
            return


def _flat(record: Map, skip: bool = False) -> Map:
    """A record's values as text. With `skip`, those that are about several players are left out."""
    row = Map(record.at)
    for key, value in record.items():
        if skip and column_for(key).fact in ("players", "score", "player", "id"):
            continue
        if isinstance(value, Map):
            for inner, text in _flat(value).items():
                row.put(f"{key} {inner}", text, value.at)
            continue
        texts = value if isinstance(value, Seq) else [value]
        if texts and all(isinstance(text, str) for text in texts) and (text := ", ".join(texts).strip()):
            row.put(key, text, record.place(key), record.key_place(key))
    return row
