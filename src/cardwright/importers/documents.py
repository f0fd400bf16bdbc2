"""JSON and YAML to rows: one file, or a folder with a file for each card or group of cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.encoding import list_text
from cardwright.core.files import read_bytes
from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, quote, refusal
from cardwright.importers import vocabulary
from cardwright.importers.columns import find_header, no_names
from cardwright.importers.folders import folder_groups
from cardwright.importers.formats.csv import read_csv
from cardwright.importers.formats.json import parse_json
from cardwright.importers.groups import card_groups, keys_of, merit_of
from cardwright.importers.headers import is_only, meaning, says, squeeze
from cardwright.importers.lists import (
    ListRows,
    as_text,
    check_size,
    joined,
    side_words,
    table_rows,
    with_groups,
)
from cardwright.importers.profiles import Profile, sample
from cardwright.importers.roles import Rules, Table, assign
from cardwright.importers.shapes import Group, find_groups, is_by_language
from cardwright.importers.tabs import read_grid

_JOINED_BY = {"name": " ", "type": ", ", "cost": " ", "text": "\n", "flavor": "\n"}
_WRAPPERS = ("data", "list", "items", "results", "entries", "records", "content")


def read_document(path: Path, problems: Problems, encoding: str | None = None) -> Any:
    """The value in a YAML or JSON file."""
    text = list_text(read_bytes(path), path, encoding, problems)
    if path.suffix.lower().startswith(".json"):
        return parse_json(text, path, problems)
    # PyYAML is slow to load, and a spreadsheet does not need it.
    from cardwright.importers.formats.yaml import parse_yaml

    return parse_yaml(text, path, problems, is_prose=_is_prose)


def _read_cards(path: Path, rules: Rules, problems: Problems, budget: limits.Budget) -> Any:
    """As `read_document`, but a slip is noted and the rest is still read."""
    text = list_text(read_bytes(path), path, rules.reading.encoding, problems)
    if path.suffix.lower().startswith(".json"):
        return parse_json(text, path, problems, budget, recover=True)
    from cardwright.importers.formats.yaml_slips import parse_despite_slips

    return parse_despite_slips(text, path, problems, _is_prose, budget, several=rules.guess)


def _is_prose(key: str, value: str) -> bool:
    field = meaning(key)
    if field in ("text", "flavor"):
        return True
    return field is None and any(not word[0].isupper() for word in value.split()[1:])


def read_documents(path: Path, rules: Rules, problems: Problems) -> ListRows:
    if path.is_dir():
        groups = folder_groups(
            path, lambda file, budget: _read_cards(file, rules, problems, budget), problems
        )
    elif (document := _read_cards(path, rules, problems, limits.Budget())) is None:
        raise refusal(
            Place(path), "empty", "there are no cards here. Write a list of them, each with a name."
        )
    elif rules.guess and (table := _table_inside(document, path, rules, problems)):
        return table
    elif rules.guess:
        groups = find_groups(document, Place(path, 1), problems)
        if isinstance(document, Seq) and not groups:
            return joined([])
    else:
        return _strictly(document, path, rules, problems)
    if not groups:
        raise refusal(Place(path, 1), "not-a-list", "expected a list of cards, each starting `- name:`.")
    groups, notes = card_groups(groups, path, rules, problems)
    clusters, labels = _clusters(groups), _labels(groups)
    asked = [header for header in rules.reading.columns.values() if header]
    keys = {key: record.at for group in groups for record in group.records for key in record} if asked else {}
    lacks = any(not find_header(header, keys) for header in asked)
    if len(clusters) > 1 and not all(group.plain or merit_of(group) == 3 for group in groups):
        message = "this is read as cards too, though its keys differ. To read one list, give --tab KEY."
        problems.warn(clusters[1][0].at, "guess", message)
    tables = []
    for cluster in clusters:
        table = _table([record for group in cluster for record in group.records], rules, problems, lacks)
        tables.append(with_groups(table, [labels[id(group)] for group in cluster for _ in group.records]))
    return replace(joined(tables, notes), guessed=rules.guess)


def _table_inside(document: Any, path: Path, rules: Rules, problems: Problems) -> ListRows | None:
    """The CSV text that a tool such as CardPen keeps among its project's settings."""
    key = next((key for key in ("csv", "tsv") if isinstance(document, Map) and key in document), None)
    if not key or not isinstance(text := document[key], str) or "\n" not in text.strip():
        return None
    table = read_grid(read_csv(text, path, rules.is_header, problems), rules, problems)
    note = f"the cards are the table under {quote(key)}, and lines are counted from its start"
    return replace(table, notes=(note, *table.notes))


def _clusters(groups: Sequence[Group]) -> list[list[Group]]:
    """Neighbouring groups with like keys are one table, so that their columns get the same roles."""
    clusters: list[list[Group]] = []
    seen = set[str]()
    for group in groups:
        keys = keys_of(group)
        if not clusters or len(keys & seen) < min(len(keys), len(seen)) / 2:
            clusters.append([])
            seen = set()
        clusters[-1].append(group)
        seen |= keys
    return clusters


def _labels(groups: Sequence[Group]) -> dict[int, str]:
    """For each group, the keys above it that tell it from the others."""
    common = set(groups[0].path).intersection(*(group.path for group in groups))
    return {
        id(group): " ".join(
            key
            for key in dict.fromkeys(group.path)
            if key not in common
            and key not in _WRAPPERS
            and not is_only(key, vocabulary.CARDS, vocabulary.DECK)
        )
        for group in groups
    }


def _flattened(record: Map) -> Map:
    """A record with one language, with its front's fields as its own, and with its back as words."""
    if all(value is None or isinstance(value, str) for value in record.values()):
        return record
    flat = Map(record.at)
    is_named = any(says(key, "name", "text") and not _has_name(value) for key, value in record.items())
    for key, value in record.items():
        at, key_at = record.place(key), record.key_place(key)
        if is_by_language(value):
            flat.put(key, value.get("en") or next(iter(value.values())), at, key_at)
        elif isinstance(value, Map) and says(key, "back"):
            flat.put("back", side_words(_flattened(value)), at, key_at)
        elif isinstance(value, Map) and (says(key, "front") or (not is_named and _has_name(value))):
            flat = flat.merged(_flattened(value))
            flat.at, is_named = record.at, True
        else:
            flat.put(key, value, at, key_at)
    return flat


def _has_name(value: Any) -> bool:
    return isinstance(value, Map) and any(says(key, "name") for key in value)


def _table(records: list[Map], rules: Rules, problems: Problems, alone: bool = True) -> ListRows:
    if rules.guess:
        records = list(map(_flattened, records))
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
    table = Table(places, profiles, together={frozenset(record) for record in records}, alone=alone)
    roles = assign(table, rules, problems)
    if "name" not in roles.fields.values() and rules.usual and not rules.guess:
        raise no_names(records[0].at, places, next(iter(places), "HEADER"))
    rows = []
    for record in records:
        rows.append(row := Map(record.at))
        for key, value in record.items():
            field = roles.fields[key]
            if rules.guess and isinstance(value, Map | Seq) and field in _JOINED_BY:
                value = as_text(value, _JOINED_BY[field])
            text = (value.strip() or None) if isinstance(value, str) else value
            row.put(field, text, record.values_at[key], record.keys_at[key])
    return table_rows(rows, roles, places)


def _strictly(document: Any, path: Path, rules: Rules, problems: Problems) -> ListRows:
    entries, notes = _entries(document, path)
    records, only_names = [], all(isinstance(entry, str) for entry in entries)
    for entry, at in entries.located():
        if isinstance(entry, Map):
            records.append(entry)
        elif only_names:
            records.append(Map(at))
            records[-1].put("name", entry, at)
        elif entry is not None:
            problems.error(at, "bad-value", "this is not a card. Start each card with `- name:`.")
    return joined([_table(records, rules, problems)] if records else [], notes)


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
        if len(lists) == 1 and (squeeze(lists[0]) == "cards" or "name" not in document):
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
