"""JSON and YAML of any shape to rows: one file, or a folder with a file for each card or group of cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers import vocabulary
from cardwright.importers.data_files import record_rows, whole_value
from cardwright.importers.folder_groups import folder_groups
from cardwright.importers.groups import card_groups, keys_of, merit_of
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import is_only, says
from cardwright.importers.lists import (
    ListRows,
    joined,
    side_words,
    with_groups,
)
from cardwright.importers.opening import read_despite_slips
from cardwright.importers.shapes import Group, find_groups, is_by_language

_WRAPPERS = ("data", "list", "items", "results", "entries", "records", "content")


def guess_data(path: Path, guidance: Guidance, problems: Problems) -> ListRows:
    if path.is_dir():
        groups = folder_groups(
            path, lambda file, budget: read_despite_slips(file, guidance, problems, budget), problems
        )
    else:
        document = whole_value(path, guidance, problems)
        if table := _table_inside(document, path, guidance, problems):
            return table
        groups = find_groups(document, Place(path, 1), problems)
        if isinstance(document, Seq) and not groups:
            return joined([])
    if not groups:
        raise refusal(Place(path, 1), "not-a-list", "expected a list of cards, each starting `- name:`.")
    groups, notes = card_groups(groups, path, guidance, problems)
    clusters, labels = _clusters(groups), _labels(groups)
    keys = {key: record.at for group in groups for record in group.records for key in record}
    lacks = guidance.reading.names_other_than(keys)
    if len(clusters) > 1 and not all(group.plain or merit_of(group) == 3 for group in groups):
        message = "this is read as cards too, though its keys differ. To read one list, give --tab KEY."
        problems.warn(clusters[1][0].at, "guess", message)
    tables = []
    for cluster in clusters:
        records = [record for group in cluster for record in group.records]
        table = record_rows(
            list(map(_flattened, records)) if guidance.guess else records, guidance, problems, lacks
        )
        tables.append(with_groups(table, [labels[id(group)] for group in cluster for _ in group.records]))
    return replace(joined(tables, notes), guessed=guidance.guess)


def _table_inside(document: Any, path: Path, guidance: Guidance, problems: Problems) -> ListRows | None:
    """The CSV text that a tool such as CardPen keeps among its project's settings."""
    key = next((key for key in ("csv", "tsv") if isinstance(document, Map) and key in document), None)
    if not key or not isinstance(text := document[key], str) or "\n" not in text.strip():
        return None
    from cardwright.importers.formats.csv import read_csv
    from cardwright.importers.tabs import read_grid

    table = read_grid(read_csv(text, path, guidance.is_header, problems), guidance, problems)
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
