"""A game's own list in JSON or YAML to rows."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers.column_set import ColumnSet
from cardwright.importers.columns import no_names
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import header_key, meaning
from cardwright.importers.lists import (
    ListRows,
    as_text,
    check_size,
    joined,
    table_rows,
)
from cardwright.importers.opening import read_despite_slips
from cardwright.importers.profiles import Profile, sample
from cardwright.importers.roles import assign

_JOINED_BY = {"name": " ", "type": ", ", "cost": " ", "text": "\n", "flavor": "\n"}


def read_strictly(path: Path, guidance: Guidance, problems: Problems) -> ListRows:
    entries, notes = _entries(whole_value(path, guidance, problems), path)
    records, only_names = [], all(isinstance(entry, str) for entry in entries)
    for entry, at in entries.located():
        if isinstance(entry, Map):
            records.append(entry)
        elif only_names:
            records.append(Map(at))
            records[-1].put("name", entry, at)
        elif entry is not None:
            problems.error(at, "bad-value", "this is not a card. Start each card with `- name:`.")
    return joined([record_rows(records, guidance, problems)] if records else [], notes)


def whole_value(path: Path, guidance: Guidance, problems: Problems) -> Any:
    if (document := read_despite_slips(path, guidance, problems, limits.Budget())) is None:
        message = "there are no cards here. Write a list of them, each with a name."
        raise refusal(Place(path), "empty", message)
    return document


def record_rows(records: list[Map], guidance: Guidance, problems: Problems, alone: bool = True) -> ListRows:
    """Mappings with like keys as one table. `alone` is as in `ColumnSet`."""
    places: dict[str, Place] = {}
    for record in records:
        if not places.keys() >= record.keys():
            places.update({key: record.keys_at[key] for key in record if key not in places})
    check_size(records, len(places))
    values: dict[str, list[Any]] = {key: [] for key in places}
    for record in (tried := sample(records)):
        for key, value in record.items():
            values[key] += [value] if value else []
    profiles = {key: Profile(found, len(tried)) for key, found in values.items()}
    table = ColumnSet(places, profiles, together={frozenset(record) for record in records}, alone=alone)
    roles = assign(table, guidance, problems)
    if "name" not in roles.fields.values() and guidance.usual and not guidance.guess:
        raise no_names(records[0].at, places, next(iter(places), "HEADER"))
    rows = []
    for record in records:
        rows.append(row := Map(record.at))
        for key, value in record.items():
            field = roles.fields[key]
            if guidance.guess and isinstance(value, Map | Seq) and field in _JOINED_BY:
                value = as_text(value, _JOINED_BY[field])
            text = (value.strip() or None) if isinstance(value, str) else value
            row.put(field, text, record.values_at[key], record.keys_at[key])
    return table_rows(rows, roles, places)


def _entries(document: Any, path: Path) -> tuple[Seq, tuple[str, ...]]:
    """The list of cards: the whole file, its one list, or a mapping from the cards' names."""
    if isinstance(document, Seq):
        return document, ()
    if isinstance(document, Map) and document:
        lists = [
            key
            for key, value in document.items()
            if isinstance(value, Seq) and any(isinstance(item, Map) for item in value)
        ]
        if len(lists) == 1 and (header_key(lists[0]) == "cards" or "name" not in document):
            return document[lists[0]], (f"the cards are the list under {quote(lists[0])}",)
        if not lists and all(isinstance(value, Map) for value in document.values()):
            entries = Seq(document.at)
            for key, fields in document.items():
                known = Map(at := document.key_place(key))
                known.put("id" if "name" in map(meaning, fields) else "name", key, at)
                entries.put(entry := known.merged(fields), at)
                entry.at = at
            return entries, ("each key at the top is a card",)
    message = (
        "expected one list of cards, each starting `- name:`. For another shape, give the deck `guess: true`."
    )
    raise refusal(Place(path, 1), "not-a-list", message)
