"""The columns that are not printed: those that the user hides, remarks, and bookkeeping."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.importers import evidence
from cardwright.importers.column_set import ColumnSet, Roles
from cardwright.importers.columns import STANDARD_FIELDS, find_header
from cardwright.importers.evidence import Column
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import (
    header_key,
    is_remark,
)


def hidden_fields(
    columns: Mapping[str, Column],
    roles: Roles,
    chosen: Mapping[str, str],
    column_set: ColumnSet,
    guidance: Guidance,
) -> set[str]:
    fields, hide = roles.fields, guidance.reading.hide
    hidden = {fields[header] for written in hide if (header := find_header(written, column_set.places))}
    hidden |= {name for name in fields.values() if name in hide}
    profiles = {name: columns[header].profile for header, name in reversed(fields.items())}
    names = profiles["name"].texts if "name" in profiles else None
    has_text = "text" in profiles and profiles["text"].filled > 0.8
    for header, column in columns.items():
        if header in chosen or fields[header] in STANDARD_FIELDS:
            continue
        guessing = guidance.guess and header not in guidance.declared and column.profile.texts
        if fields[header] == header and is_remark(header):
            hidden.add(header)
        elif guessing and (
            evidence.is_bookkeeping(column)
            or _repeats(column.profile.texts, names)
            or (has_text and column.profile.is_program)
        ):
            hidden.add(fields[header])
    return hidden


def _repeats(texts: list[str], names: list[str] | None) -> bool:
    """Whether a column only spells the names again, as for a file or a key."""
    # Row by row, because a column such as "Beats" holds the names of other cards.
    same = sum(header_key(text) == header_key(name) for text, name in zip(texts, names or (), strict=False))
    return len(texts) > 2 and same >= 0.8 * max(len(texts), len(names or ()))
