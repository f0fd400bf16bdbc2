"""Mappings and lists that remember where each of their values was written."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, Place, Problems


class Map(dict[str, Any]):
    """A mapping from a file. Its scalars are text, as typed, until a schema converts them."""

    def __init__(self, at: Place = NOWHERE) -> None:
        super().__init__()
        self.at = at
        self.keys_at: dict[str, Place] = {}
        self.values_at: dict[str, Place] = {}

    def put(self, key: str, value: Any, at: Place, key_at: Place | None = None) -> None:
        self[key] = value
        self.values_at[key] = at
        self.keys_at[key] = key_at or at

    def put_once(self, key: str, value: Any, at: Place, key_at: Place, problems: Problems) -> None:
        """As `put`, for a reader: the first value stands, and a second is an error."""
        if key in self:
            message = (
                f"{quote(key)} is already given on line {self.key_place(key).line}. Keep one of the two."
            )
            problems.error(key_at, "repeated-key", message)
        else:
            self.put(key, value, at, key_at)

    def place(self, key: str) -> Place:
        return self.values_at.get(key, self.at)

    def key_place(self, key: str) -> Place:
        return self.keys_at.get(key, self.at)

    def merged(self, other: Map) -> Map:
        """A copy in which the values of `other` replace ours."""
        both = Map(other.at)
        for source in (self, other):
            both.update(source)
            both.keys_at.update(source.keys_at)
            both.values_at.update(source.values_at)
        return both


class Seq(list[Any]):
    """A list from a file."""

    def __init__(self, at: Place = NOWHERE) -> None:
        super().__init__()
        self.at = at
        self.values_at: list[Place] = []

    def put(self, value: Any, at: Place) -> None:
        self.append(value)
        self.values_at.append(at)

    def place(self, index: int) -> Place:
        return self.values_at[index]

    def located(self) -> Iterable[tuple[Any, Place]]:
        return zip(self, self.values_at, strict=True)


def place_of(value: Any, path: Iterable[Any], at: Place) -> Place:
    """The place of the value that `path` leads to inside `value`, which itself is at `at`."""
    for step in path:
        if not isinstance(value, Map | Seq):
            break
        at, value = value.place(step), value[step]
    return at
