"""The records in a folder that has a JSON or YAML file for each card or group of cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map
from cardwright.core.problems import CardwrightError, Place, Problems
from cardwright.importers.folders import card_files, no_game, table_in
from cardwright.importers.headers import says
from cardwright.importers.shapes import Group, find_groups, is_lookup_key


def folder_groups(
    folder: Path, read: Callable[[Path, limits.Budget], Any], problems: Problems
) -> list[Group]:
    """The records of all the files, under the names of their folders. `read` gives one file's value."""
    groups: list[Group] = []
    singles: dict[tuple[str, ...], Group] = {}
    budget, has_words, unworded = limits.Budget(), False, list[frozenset[str]]()
    for count, path in enumerate(card_files(folder)):
        if count >= limits.CARDS:
            raise limits.too_many_cards(Place(folder))
        try:
            document = read(path, budget)
        except CardwrightError as error:
            if any(problem.code == "limit" for problem in error.problems):
                raise
            problems.extend(error.problems)
            continue
        above = path.relative_to(folder).parts[:-1]
        for group in find_groups(document, Place(path, 1), problems, card_file=True):
            is_worded = _is_worded(group.records[0])
            if group.records[0] is not document or (not is_worded and is_lookup_key(path.stem)):
                has_words |= is_worded and not is_lookup_key(path.stem)
                groups.append(replace(group, path=(*above, path.stem, *group.path)))
                continue
            has_words |= is_worded
            if not is_worded:
                unworded.append(frozenset(document))
                document.put("name", path.stem, document.at)
            if above not in singles:
                groups.append(singles.setdefault(above, Group(above, Place(path.parent))))
            singles[above].records.append(document)
    # Any folder may have a few files of settings, but those are unlike each other.
    if not has_words and len(set(unworded)) == len(unworded):
        raise no_game(folder)
    if table := table_in(folder):
        message = "only the JSON and YAML files of a folder are read. If the cards are here, name this file."
        problems.warn(Place(table), "guess", message)
    return groups


def _is_worded(record: Map) -> bool:
    return any(says(key, "name", "text", "front") for key in record)
