"""Which of the collections in JSON or YAML hold cards, and which hold settings or look-ups."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from cardwright.core.located import Map
from cardwright.core.messages import listed, quote, suggest
from cardwright.core.problems import Place, Problems, refusal
from cardwright.core.values import show
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import header_key, says, says_cards
from cardwright.importers.profiles import kind_of, sample
from cardwright.importers.shapes import Group, is_lookup_key


def card_groups(
    groups: list[Group], path: Path, guidance: Guidance, problems: Problems
) -> tuple[list[Group], list[str]]:
    """The groups that hold cards, and not settings or look-ups, with a note that says which."""
    if (tab := guidance.reading.tab) is not None and any(group.path for group in groups):
        if not (kept := [group for group in groups if header_key(tab) in map(header_key, group.path)]):
            keys = dict.fromkeys(key for group in groups for key in group.path)
            raise refusal(Place(path), "option", f"no cards stand under {quote(tab)}. {suggest(tab, keys)}")
        return kept, []
    for group in groups if len(groups) > 1 or len(groups[0].records) > 1 else ():
        group.records = [record for record in group.records if not _is_setting(record, group)]
    _drop_strays(groups, problems)
    groups = [group for group in groups if group.records] or groups
    merits = [merit_of(group) for group in groups]
    most = max(merits)
    best = [group for group, merit in zip(groups, merits, strict=True) if merit == most]
    model = {key for group in best[:50] for key in keys_of(group)}
    kept, left = list[Group](), list[Group]()
    for group, merit in zip(groups, merits, strict=True):
        if merit == most or (merit and not group.plain and _likeness(keys_of(group), model) >= 0.5):
            kept.append(group)
            continue
        left.append(group)
        if merit > 1 or (merit and len(group.records) > 4):
            advice = f" If it holds some, give --tab {quote(group.path[-1])}." if group.path else ""
            problems.warn(group.at, "guess", f"this is not read as cards.{advice}")
    notes = []
    if names := dict.fromkeys(group.path[-1] for group in kept if group.path):
        notes.append(f"the cards are under {listed(names, 8)} (see --tab)")
    if names := dict.fromkeys(group.path[-1] for group in left if group.path):
        notes.append(f"not read as cards: {listed(names, 8)} (see --tab)")
    return kept, notes


def keys_of(group: Group) -> set[str]:
    return {key for record in sample(group.records, 20) for key in record}


def _likeness(keys: set[str], others: set[str]) -> float:
    return len(keys & others) / max(len(keys | others), 1)


def _is_setting(record: Map, group: Group) -> bool:
    """Whether what is keyed like a card is the file's own settings, such as `meta` or `defaults`."""
    word = _key_above(record, group)
    return word.islower() and is_lookup_key(word)


def _key_above(record: Map, group: Group) -> str:
    key = next(iter(record), "")
    is_keyed = key in ("name", "id") and record.key_place(key) == record.place(key) and not group.plain
    return show(record[key]) if is_keyed else ""


def _drop_strays(groups: list[Group], problems: Problems) -> None:
    """Among many cards, what is keyed like one but has no words and none of their fields is no card."""
    uses = Counter(key for group in groups for record in group.records for key in list(record)[1:])
    strays = [
        (group, record)
        for group in groups
        for record in group.records
        if len(record) > 1 and _key_above(record, group)
        if all(uses[key] == 1 and not says(key, "name", "text", "count", "cost") for key in list(record)[1:])
    ]
    if len(strays) * 5 >= sum(len(group.records) for group in groups):
        return
    for group, stray in strays:
        message = (
            f"{quote(_key_above(stray, group))} has none of the cards' fields, so it is not read as one."
        )
        problems.warn(stray.at, "skipped-row", f"{message} If it is a card, give it a `text`.")
    dropped = {id(stray) for _, stray in strays}
    for group in groups if dropped else ():
        group.records = [record for record in group.records if id(record) not in dropped]


def merit_of(group: Group) -> int:
    """3 for what is called cards, 2 for what looks like cards, 1 for what might be, 0 for a look-up."""
    if any(map(is_lookup_key, group.path[-1:])):
        return 0
    if any(map(says_cards, group.path)):
        return 3 if any(map(says_cards, group.path[:2])) else 2
    texts = [show(value) for record in group.records[:20] for value in record.values()]
    if group.plain:
        kinds = set(map(kind_of, texts))
        return 2 if "prose" in kinds else int("word" in kinds)
    is_card = any(says(key, "name", "text", "front") for key in keys_of(group))
    return 2 if is_card or "prose" in map(kind_of, filter(None, texts)) else 1
