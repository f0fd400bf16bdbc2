"""A card's words and values in the order of its columns, gathered into the parts of a built-in front."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from cardwright.core.values import as_tick
from cardwright.expressions import markup
from cardwright.press.layout.column_kinds import Kind

Section = dict[str, Any]
_SECTION_OF = {"figure": "figures", "tick": "tags", "tag": "tags", "note": "note", "line": "text"}
_LINE = 36
"""About how many letters a line holds."""
_MOST_ROWS_OF_VALUES = 3
# In the letters of a figure's label.
_NARROWEST_FIGURE, _ROW_OF_FIGURES = 8, 42


def sections_of(
    columns: Sequence[str],
    kinds: Mapping[str, Kind],
    cell: Callable[[str], str],
    label: Callable[[str], str],
) -> list[Section]:
    """Return a section for each text, and one for each run of short values.

    `cell` gives a column's printed text, and also the card's `rules`. A section has a `kind`: `figures` and
    `tags` have `values`, `note` has a `label` and a `value`, and `text` and `flavor` have a `value`.
    """
    entries: list[Section] = []
    for key in _in_order(tuple(columns)):
        kind = "text" if key == "rules" else key if key == "flavor" else _SECTION_OF.get(kinds.get(key, ""))
        if not kind or not (value := cell(key).strip()):
            continue
        if kinds.get(key) == "tick":
            if as_tick(value) is False:
                continue
            value = ""
        has_label = kind not in ("text", "flavor")
        entries.append({"kind": kind, "label": label(key) if has_label else "", "value": value})
    sections = _joined(entries)
    if sum("values" in section for section in sections) > _MOST_ROWS_OF_VALUES:
        # Numbers and words take turns, and a row for each would leave no room for the text.
        sections = _joined(
            [entry | {"kind": "tags"} if entry["kind"] == "figures" else entry for entry in entries]
        )
    return [row | _measures(row) for section in sections for row in _even_rows(section)]


@lru_cache(maxsize=64)
def _in_order(columns: tuple[str, ...]) -> tuple[str, ...]:
    """The text and the effects are printed together, as the `rules`."""
    order = tuple(dict.fromkeys("rules" if key in ("text", "effects") else key for key in columns))
    return order if "rules" in order else ("rules", *order)


def _even_rows(section: Section) -> list[Section]:
    """Five figures that need two rows look best as three and two, and not as four and one."""
    if section["kind"] != "figures":
        return [section]
    values = section["values"]
    widths = [max(_NARROWEST_FIGURE, len(v["label"]) + 3, 2.5 * len(v["value"]) + 3) for v in values]
    each = math.ceil(len(values) / math.ceil(sum(widths) / _ROW_OF_FIGURES))
    return [section | {"values": values[start : start + each]} for start in range(0, len(values), each)]


def _measures(section: Section) -> dict[str, int]:
    """How many `letters` of running text a section has, and how many its whole `room` would hold."""
    if "values" in section:
        tall = 2 if section["kind"] == "figures" else 1
        widths = (
            len(markup.plain(v["value"])) * (tall == 1) + len(v["label"]) + 5 for v in section["values"]
        )
        return {"letters": 0, "room": tall * sum(widths) + _LINE // 2}
    words = markup.plain(section["value"], icons=False)
    breaks = words.count("\n") + 2 * bool(section["label"])
    return {"letters": len(words) or 1, "room": len(words) + breaks * _LINE // 2}


def _joined(entries: Sequence[Section]) -> list[Section]:
    sections: list[Section] = []
    for entry in entries:
        kind, last = entry["kind"], sections[-1] if sections else {}
        value = entry | {"figure": kind == "figures", "note": False}
        if last.get("kind") == kind == "text":
            last["value"] += "\n" + entry["value"]
        elif last.get("kind") == kind and "values" in last:
            last["values"].append(value)
        else:
            sections.append({"kind": kind, "values": [value]} if kind in ("figures", "tags") else dict(entry))
    return sections
