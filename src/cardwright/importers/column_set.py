"""A table's columns in any format, and the fields that they were given."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardwright.core.problems import Place
from cardwright.importers.profiles import Profile


class ColumnSet(NamedTuple):
    places: Mapping[str, Place]
    """Where each header is."""
    profiles: Mapping[str, Profile]
    unheaded: Collection[str] = ()
    """Columns that are known only by their letters."""
    together: Collection[Collection[str]] = ()
    """In JSON and YAML, the cards' sets of keys: keys that never meet may be one field."""
    alone: bool = True
    """It is the list's only table, so it must have every column that the user names."""


@dataclass
class Roles:
    fields: dict[str, str]
    """Each header's field."""
    hidden: set[str] = field(default_factory=set)
    """The fields that are not printed."""
    lines: list[str] = field(default_factory=list)
    """Fields such as `line1` and `line2`, which together are the text."""
    backs: list[str] = field(default_factory=list)
    """Fields such as `Back Name` and `Back Text`, which together are the back. Its name is the first."""
    strength: dict[str, float] = field(default_factory=dict)
    """The evidence on which each standard field got its column."""


class Claim(NamedTuple):
    """The evidence that one column is one field."""

    score: float
    header: str
    field: str
