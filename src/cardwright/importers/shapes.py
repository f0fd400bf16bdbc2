"""The collections of like records in JSON or YAML, at any depth."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, column_letters
from cardwright.core.values import show
from cardwright.importers import vocabulary
from cardwright.importers.headers import (
    familiarity,
    has_word,
    header_evidence,
    is_only,
    says,
    says_cards,
)
from cardwright.importers.profiles import kind_of, sample

_Path = tuple[str, ...]
_MOST_FIELDS = 12


@dataclass
class Group:
    """The records that stand together under some keys."""

    path: _Path
    at: Place
    records: list[Map] = field(default_factory=list)
    plain: bool = False
    """They were written as plain values, and not as mappings."""


def is_lookup_key(key: str) -> bool:
    """Whether a key or a file's name is one for settings or a look-up."""
    return is_only(key, vocabulary.LOOKUPS) or key.startswith(("_", "$", "."))


def is_by_language(value: Any) -> bool:
    return (
        isinstance(value, Map)
        and any(key[:2] in ("en", "fr", "de", "es", "ja", "zh", "ru", "pt") for key in value)
        and all(re.fullmatch(r"[a-z]{2}([-_]\w{2,4})?", key) for key in value)
        and all(item is None or isinstance(item, str) for item in value.values())
    )


def find_groups(document: Any, at: Place, problems: Problems, *, card_file: bool = False) -> list[Group]:
    """A `card_file` is one of a folder, and so is likelier to be one card than a file that stands alone."""
    if isinstance(document, Map) and _is_card(document) and (card_file or _is_lone_card(document)):
        if not card_file and len(document) > _MOST_FIELDS:
            message = (
                "the whole file is read as one card. If it holds settings, name the file with the cards."
            )
            problems.warn(at, "guess", message)
        return [Group((), at, [document])]
    # A group is given before it is filled.
    groups = list(_Finder(problems).groups(document, (), at))
    return [group for group in groups if group.records]


def _is_lone_card(record: Map) -> bool:
    lists = [value for value in record.values() if isinstance(value, Seq | Map)]
    is_named = any(says(key, "name", "text", "front") and familiarity(key) == 1 for key in record)
    deeper = [inner for value in lists if isinstance(value, Map) for inner in value.values()]
    return (
        is_named
        and not any(map(_records_in, deeper))
        and all(len(v) < 5 and not _records_in(v) for v in lists)
    )


def _records_in(value: Any) -> list[Map]:
    items = value if isinstance(value, Seq) else value.values() if isinstance(value, Map) else ()
    return [item for item in list(items)[:50] if isinstance(item, Map)]


def _is_card(record: Map) -> bool:
    """Whether a mapping is one card, and not something that holds cards."""
    nested = [key for key, value in record.items() if isinstance(value, Seq | Map) and value]
    if not nested:
        return True
    if any(says_cards(key) and (isinstance(record[key], Seq) or _records_in(record[key])) for key in nested):
        return len(record) - len(nested) > 5 and not any(_records_in(record[key]) for key in nested)
    if any(says(key, "front") or (says(key, "name") and is_by_language(record[key])) for key in nested):
        return True
    own = [key for key, value in record.items() if isinstance(value, str)]
    if not own:
        return all(says(key, "text", "name", "type") and not _records_in(record[key]) for key in nested)
    if len(own) > 4 or any(says(key, "cost", "count") for key in own):
        return True
    is_named = any(says(key, "name", "text") or "name" in header_evidence(key) for key in own)
    for key in nested:
        inner = _records_in(record[key])
        is_part = is_named and has_word(key, vocabulary.OTHERS, vocabulary.STATS, "effects abilities")
        if len(inner) > 2 and not is_part and len(inner[0]) >= min(len(own), 2):
            if any(says(inside, "name", "text") for inside in inner[0]):
                return False
        elif not inner and isinstance(record[key], Seq) and len(record[key]) > 7 and len(own) < 3:
            return is_part
    return True


def _one(key: str, value: Any, at: Place) -> Map:
    (record := Map(at)).put(key, value, at)
    return record


def _keyed(key: str, record: Map, at: Place) -> Map:
    """The key above a card is its name, or its id if it has a name or the key is a number."""
    is_id = any(says(inner, "name") for inner in record) or re.fullmatch(r"(card|[a-z])?[-_ ]?\d+", key)
    whole = _one("id" if is_id else "name", key, at).merged(record)
    whole.at = at
    return whole


class _Finder:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems

    def groups(self, value: Any, path: _Path, at: Place) -> Iterator[Group]:
        if isinstance(value, Seq):
            yield from self._in_list(value, path, at)
        elif isinstance(value, Map):
            yield (own := Group(path, at))
            yield from self._in_mapping(value, own)

    def _in_mapping(self, mapping: Map, own: Group) -> Iterator[Group]:
        """Add the cards that are keyed here to `own`, and give the groups further in."""
        if all(value is None or isinstance(value, str) for value in mapping.values()):
            own.plain = True
            own.records += [self._pair(key, value, mapping) for key, value in mapping.items() if value]
            return
        inner = [value for value in mapping.values() if isinstance(value, Map)]
        label = next((v for k, v in mapping.items() if isinstance(v, str) and says(k, "name", "type")), None)
        for key, value in mapping.items():
            at = mapping.key_place(key)
            if (
                isinstance(value, Map)
                and not says_cards(key)
                and _is_card(value)
                and not _is_glossary(value, inner)
            ):
                own.records.append(_keyed(key, value, at))
            else:
                yield from self.groups(value, (*own.path, *filter(None, [label]), key), at)

    def _pair(self, key: str, value: str, mapping: Map) -> Map:
        record = _keyed(key, Map(), mapping.key_place(key))
        record.put("number" if kind_of(value) == "number" else "text", value, mapping.place(key))
        return record

    def _in_list(self, items: Seq, path: _Path, at: Place) -> Iterator[Group]:
        yield (own := Group(path, at))
        texts = sum(isinstance(item, str) for item in items)
        if not any(isinstance(item, Map) for item in items) or texts > len(items) / 2:
            yield from self._without_mappings(items, own)
            return
        mappings = [item for item in items if isinstance(item, Map)]
        singles = [next(iter(item)) for item in mappings if len(item) == 1]
        are_wrapped = len(singles) == len(mappings) and len(set(singles)) == 1 and says_cards(singles[0])
        are_keyed = len(set(singles)) > len(mappings) / 2 and not all(
            says(k, "name", "text") for k in singles
        )
        tried, has_filled = sample(mappings, 20), any(mappings)
        are_cards = 2 * sum(map(_is_card, tried)) > len(tried)
        for item, place in items.located():
            if isinstance(item, Seq):
                yield from self.groups(item, path, place)
            elif not isinstance(item, Map):
                if item is not None:
                    self.problems.error(
                        place, "bad-value", "this is not a card. Start each card with `- name:`."
                    )
            elif not item and has_filled:
                continue
            elif are_wrapped and isinstance(inside := item[singles[0]], Map):
                own.records.append(inside)
            elif len(item) == 1 and are_keyed:
                yield from self._in_mapping(item, own)
            elif len(item) == 1 and are_cards and _is_template(item):
                message = "this entry looks like a template, so it is not read as a card."
                self.problems.warn(place, "skipped-row", message)
            elif are_cards and (len(item) > 4 or not any(map(says_cards, item)) or _is_card(item)):
                own.records.append(item)
            else:
                yield from self._in_mapping(item, own)
        own.plain = False

    def _without_mappings(self, items: Seq, own: Group) -> Iterator[Group]:
        own.plain = True
        rows = [item for item in items if isinstance(item, Seq)]
        if len(rows) <= len(items) / 2:
            own.records += [item for item in items if isinstance(item, Map) and not _as_typed(item)]
            texts = [(text, at) for item, at in items.located() if (text := _as_typed(item))]
            is_prose = sum(kind_of(text) == "prose" for text, _ in sample(texts)) > len(sample(texts)) / 3
            own.records += [_one("text" if is_prose and own.path else "name", *text) for text in texts]
        elif any(isinstance(cell, Map) for row in rows for cell in row):
            for row in rows:
                yield from self.groups(row, own.path, row.at)
        else:
            has_header = all(isinstance(cell, str) for cell in rows[0]) and len(rows) > 1
            has_header = has_header and sum(map(familiarity, rows[0])) > len(rows[0]) / 2
            headers = dict(enumerate(rows[0])) if has_header else {}
            for row in rows[has_header:]:
                own.records.append(record := Map(row.at))
                for index, (cell, at) in enumerate(row.located()):
                    record.put(headers.get(index) or column_letters(index + 1), cell, at)


def _as_typed(item: Any) -> str:
    """An item in a list of texts. YAML makes a mapping of one that holds a colon."""
    if not isinstance(item, Map):
        return show(item)
    key, value = next(iter(item.items()), ("", None))
    is_text = (
        len(item) == 1
        and not isinstance(value, Map | Seq)
        and not (says(key, "name", "text") and familiarity(key) == 1)
    )
    return f"{key}: {value or ''}".strip() if is_text else ""


def _is_template(entry: Map) -> bool:
    ((key, value),) = entry.items()
    return isinstance(value, Map) and not says(key, "name", "text", "front")


def _is_glossary(mapping: Map, siblings: list[Map]) -> bool:
    """Whether a mapping's keys are cards' names, and not the fields of one card."""
    if len(mapping) < 4 or not all(isinstance(value, str) for value in mapping.values()):
        return False
    shared = any(other is not mapping and other.keys() & mapping.keys() for other in siblings[:5])
    # Each suit may key its cards by the same ranks.
    is_ranked = sum(key.isdecimal() for key in mapping) > len(mapping) / 2
    return (is_ranked or not shared) and sum(familiarity(key) == 1 for key in list(mapping)[:30]) < min(
        len(mapping), 30
    ) / 4
