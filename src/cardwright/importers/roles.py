"""Which column of a list is which field: the best assignment that the evidence allows."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardwright.core.problems import Place, Problems, quote, refusal, suggest
from cardwright.core.values import identifier
from cardwright.importers import evidence
from cardwright.importers.columns import STANDARD_FIELDS, Reading, column_option, find_header, spare_column
from cardwright.importers.evidence import DOUBTFUL, ENOUGH, Column
from cardwright.importers.headers import (
    EXACT,
    PART,
    WEAK,
    WHOLE,
    has_word,
    header_evidence,
    is_only,
    is_remark,
    meaning,
    says,
    squeeze,
    usual_evidence,
    words_of,
)
from cardwright.importers.profiles import Pictures, Profile
from cardwright.importers.vocabulary import ROLE_WORDS

_LINES = ("line", "ligne", "zeile", "linea", "linha", "riga")


@dataclass(frozen=True)
class Rules:
    """What decides a reading, beside the list itself."""

    reading: Reading
    pictures: Pictures
    declared: Collection[str] = ()
    """The game's own fields and effects."""
    guess: bool = False
    """Weigh all the evidence. A strict reading takes only the usual headers, and needs a column of names."""
    usual: bool = True
    """Whether a strict reading takes even those."""

    def names_cards(self, header: str) -> bool:
        if chosen := self.reading.columns.get("name"):
            return squeeze(header) == squeeze(chosen)
        return meaning(header) == "name"

    def is_header(self, cells: Iterable[str]) -> bool:
        return self.reading.header and any(map(self.names_cards, cells))


@dataclass(frozen=True)
class Table:
    """One set of columns, in any format."""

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


class _Claim(NamedTuple):
    score: float
    header: str
    field: str


def assign(table: Table, rules: Rules, problems: Problems) -> Roles:
    """Give each column its field: by the user's word, the game's declarations, then the evidence."""
    chosen = _chosen(table, rules.reading)
    unheaded, is_pair = set(table.unheaded), len(table.places) == 2
    columns = {
        header: Column("" if header in unheaded else header, table.profiles[header], n, is_pair and not n)
        for n, header in enumerate(table.places)
    }
    closed = {name.casefold() for name in rules.reading.columns if not rules.reading.columns[name]}
    closed |= {name.casefold() for name in chosen.values()}
    claims = [
        claim
        for header, column in columns.items()
        if header not in chosen
        for claim in _claims(header, column, rules)
        if claim.field.casefold() not in closed
    ]
    counts = evidence.among_others({c.header: c.score for c in claims if c.field == "count"}, columns)
    claims = [
        claim._replace(score=counts[claim.header]) if claim.field == "count" else claim for claim in claims
    ]
    claims.sort(key=lambda claim: -claim.score)
    lines = [header for header in columns if rules.guess and _is_line(header) and header not in chosen]
    if len(lines) < 2 or "text" in closed or any(c.field == "text" and c.score > PART for c in claims):
        lines = []
    backs = _back_columns(columns, chosen) if rules.guess and "back" not in closed else []
    claims = [claim for claim in claims if claim.header not in backs]
    roles = Roles(dict(chosen), strength=dict.fromkeys(chosen.values(), EXACT))
    _settle([c for c in claims if not lines or (c.header not in lines and c.field != "text")], table, roles)
    if rules.guess and "name" not in closed | roles.strength.keys():
        _name_by_id(table, roles, chosen)
        _name_by_last_column(columns, roles, rules)
    if rules.guess and rules.reading.header and len(unheaded) == len(columns) and "type" not in closed:
        kinds = [h for h, column in columns.items() if h not in roles.fields and column.profile.is_category]
        roles.fields |= dict.fromkeys(kinds[:1] if roles.strength.keys() & {"name", "text"} else (), "type")
    _doubt_count(claims if rules.guess else _unheard(columns, roles, rules, closed), table, roles, problems)
    # Expressions forgive letter case, so a spare "Text" must not pass for the field.
    taken, given = {*roles.fields.values(), *STANDARD_FIELDS}, roles.fields
    roles.fields = {h: given.get(h) or (spare_column(h) if taken & {h, h.lower()} else h) for h in columns}
    roles.lines = [roles.fields[header] for header in lines]
    roles.backs = [roles.fields[header] for header in backs]
    roles.hidden = _hidden(columns, roles, chosen, table, rules) | {*roles.lines, *roles.backs}
    for header, column in columns.items() if rules.guess else ():
        if header not in chosen and header not in rules.declared and (test := evidence.switch_test(column)):
            message = (
                f"{quote(header)} may say which cards to print, but all are read. "
                f"To follow it, give --where '{identifier(header)} {test}'."
            )
            problems.warn(table.places[header], "guess", message)
    return roles


def _claims(header: str, column: Column, rules: Rules) -> list[_Claim]:
    own = [name for name in rules.declared if name not in STANDARD_FIELDS]
    if header in own:
        return [_Claim(EXACT + 1, header, header)]
    if alike := next((name for name in own if squeeze(name) == squeeze(header)), None):
        return [_Claim(EXACT, header, alike)]
    if rules.guess:
        scores = evidence.weigh(column, rules.pictures)
        if not rules.reading.header:
            # Whoever says that there is no header is promised columns called B, C and so on.
            scores = {role: score for role, score in scores.items() if role == "count"}
    elif squeeze(header) in STANDARD_FIELDS:
        scores = {squeeze(header): EXACT}
    else:
        scores = usual_evidence(header) if rules.usual else {}
    return [_Claim(score + (header == role), header, role) for role, score in scores.items()]


def _settle(claims: list[_Claim], table: Table, roles: Roles) -> None:
    """The strongest claims first."""
    holders: dict[str, list[str]] = {}
    refused = set[str]()
    for claim in claims:
        score, header, name = claim
        if score < ENOUGH or header in roles.fields or name in refused:
            continue
        rivals = holders.setdefault(name, [])
        if name == "count" and score == WEAK and not {"name", "text"} & _likely_fields(claims):
            # On a card with no words, a "Number" is what the card shows.
            continue
        meets = any(header in keys and r in keys for r in rivals for keys in table.together or [table.places])
        if meets or (rivals and score < PART):
            continue
        is_labelled = header not in table.unheaded or len(table.unheaded) < len(table.places)
        if score <= PART and name == "text" and is_labelled and not _stands_out(claim, claims, roles):
            refused.add(name)
        elif name != "name" or score > PART or not _follows_text(header, table, roles):
            roles.fields[header] = name
            roles.strength.setdefault(name, score)
            rivals.append(header)


def _likely_fields(claims: list[_Claim]) -> set[str]:
    return {claim.field for claim in claims if claim.score >= ENOUGH}


def _name_by_id(table: Table, roles: Roles, chosen: Collection[str]) -> None:
    """Where the cards have no other name, ids that are plain words are their names."""
    for header in [h for h, name in roles.fields.items() if name == "id" and h not in chosen]:
        texts = table.profiles[header].texts
        if texts and sum(len(text) > 2 and not re.search(r"\d", text) for text in texts) > 0.8 * len(texts):
            roles.fields[header], roles.strength["name"] = "name", ENOUGH


def _name_by_last_column(columns: Mapping[str, Column], roles: Roles, rules: Rules) -> None:
    """Where one column of words is all that the cards show, it names them, however often it repeats."""
    if roles.strength.keys() & {"name", "text", "front", "art"} or not rules.reading.header:
        return
    left = [h for h, c in columns.items() if h not in roles.fields and not evidence.is_bookkeeping(c)]
    if len(left) == 1 and left[0] not in rules.declared and columns[left[0]].profile.share("word") > 0.3:
        roles.fields[left[0]], roles.strength["name"] = "name", ENOUGH


def _stands_out(claim: _Claim, claims: list[_Claim], roles: Roles) -> bool:
    """A column that loses its label must be the only one of its kind, and its header must allow it."""
    if roles.strength.get("name", 0) > PART and claim.field not in header_evidence(claim.header):
        return False
    others = (c for c in claims if c.field == claim.field and c != claim and c.header not in roles.fields)
    return all(other.score < claim.score - 0.75 for other in others)


def _follows_text(header: str, table: Table, roles: Roles) -> bool:
    """Short words after the cards' text are more likely its answer or its source than its name."""
    before = list(table.places)[: list(table.places).index(header)]
    return "name" not in header_evidence(header) and any(roles.fields.get(h) == "text" for h in before)


def _unheard(columns: Mapping[str, Column], roles: Roles, rules: Rules, closed: set[str]) -> list[_Claim]:
    """The plain claims to be the copies that a strict reading passes over."""
    if "count" in closed or "count" in roles.strength:
        return []
    return [
        _Claim(DOUBTFUL, header, "count")
        for header, column in columns.items()
        if header not in roles.fields and header_evidence(header).get("count") == WHOLE
        if column.profile.is_whole
    ]


def _doubt_count(claims: list[_Claim], table: Table, roles: Roles, problems: Problems) -> None:
    """The margin of the choice decides whether it gets a warning."""
    held = next((header for header, name in roles.fields.items() if name == "count"), None)
    rivals = [
        c for c in claims if c.field == "count" and c.score >= DOUBTFUL and c.header not in roles.fields
    ]
    if len(table.unheaded) < len(table.places):
        rivals = [claim for claim in rivals if claim.header not in table.unheaded]
    if held is None:
        # A column of ones makes no difference.
        for _, header, _ in [c for c in rivals if set(table.profiles[c.header].texts) != {"1"}][:1]:
            message = (
                f"{quote(header)} is not read as the number of copies, so each card has one. If it is that, "
                f"give {column_option('count', header)}. If not, {column_option('count')} ends this warning."
            )
            problems.warn(table.places[header], "guess", message)
        return
    texts = table.profiles[held].texts
    close = [c.header for c in rivals if c.score >= WHOLE and table.profiles[c.header].texts != texts]
    if close and roles.strength["count"] < EXACT:
        message = (
            f"{quote(held)} is read as the number of copies, and {quote(close[0])} is not. "
            f"To change that, give {column_option('count', close[0])}."
        )
        problems.warn(table.places[held], "guess", message)
    elif not evidence.is_sure_count(roles.strength["count"]) and set(texts) != {"1"}:
        message = (
            f"{quote(held)} is read as the number of copies. If it is something else, give "
            f"{column_option('count')}. If not, {column_option('count', held)} ends this warning."
        )
        problems.warn(table.places[held], "guess", message)


def _back_columns(columns: Mapping[str, Column], chosen: Collection[str]) -> list[str]:
    """The columns of a back that has a name of its own."""
    backs = [h for h, column in columns.items() if says(h, "back") and not evidence.is_bookkeeping(column)]
    names = [header for header in backs if is_only(header, ROLE_WORDS["back"], ROLE_WORDS["name"])]
    names = [header for header in names if has_word(header, ROLE_WORDS["name"])]
    if not names or any(header in chosen or meaning(header) for header in backs):
        return []
    return list(dict.fromkeys([names[0], *backs]))


def _is_line(header: str) -> bool:
    words = words_of(header)
    return len(words) > 1 and words[-2] in _LINES and words[-1].isdecimal()


def _hidden(
    columns: Mapping[str, Column], roles: Roles, chosen: Mapping[str, str], table: Table, rules: Rules
) -> set[str]:
    fields, hide = roles.fields, rules.reading.hide
    hidden = {fields[header] for written in hide if (header := find_header(written, table.places))}
    hidden |= {name for name in fields.values() if name in hide}
    profiles = {name: columns[header].profile for header, name in reversed(fields.items())}
    names = profiles["name"].texts if "name" in profiles else None
    has_text = "text" in profiles and profiles["text"].filled > 0.8
    for header, column in columns.items():
        if header in chosen or fields[header] in STANDARD_FIELDS:
            continue
        guessing = rules.guess and header not in rules.declared and column.profile.texts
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
    same = sum(squeeze(text) == squeeze(name) for text, name in zip(texts, names or (), strict=False))
    return len(texts) > 2 and same >= 0.8 * max(len(texts), len(names or ()))


def _chosen(table: Table, reading: Reading) -> dict[str, str]:
    fields: dict[str, str] = {}
    whole = Place(next(iter(table.places.values()), Place()).file)
    for name, written in reading.columns.items():
        header = find_header(written, table.places) if written else None
        if written and not header and table.alone:
            message = f"there is no column {quote(written)} for {name}. {suggest(written, table.places)}"
            raise refusal(whole, "option", message)
        if header in fields:
            message = f"the column {quote(header)} is given for both {fields[header]} and {name}. Choose one."
            raise refusal(whole, "option", message)
        if header:
            fields[header] = name.casefold() if name.casefold() in STANDARD_FIELDS else name
    return fields
