"""Which column of a list is which field: the best assignment that the evidence allows."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers import evidence
from cardwright.importers.column_set import Claim, ColumnSet, Roles
from cardwright.importers.columns import STANDARD_FIELDS, Reading, find_header, spare_column
from cardwright.importers.evidence import ENOUGH, Column
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import (
    EXACT,
    PART,
    WEAK,
    has_word,
    header_evidence,
    header_key,
    is_only,
    meaning,
    says,
    usual_evidence,
    words_of,
)
from cardwright.importers.hidden_columns import hidden_fields
from cardwright.importers.role_doubts import doubt_count, doubt_switches, unheard_counts
from cardwright.importers.vocabulary import ROLE_WORDS

_LINES = ("line", "ligne", "zeile", "linea", "linha", "riga")


def assign(column_set: ColumnSet, guidance: Guidance, problems: Problems) -> Roles:
    """Give each column its field: by the user's word, the game's declarations, then the evidence."""
    columns, chosen = _columns(column_set), _chosen(column_set, guidance.reading)
    # No other column may take a field that the user gave away, or said that no column has.
    closed = {name.casefold() for name, header in guidance.reading.columns.items() if not header}
    closed |= {name.casefold() for name in chosen.values()}
    claims = [
        claim
        for header, column in columns.items()
        if header not in chosen
        for claim in _claims(header, column, guidance)
        if claim.field.casefold() not in closed
    ]
    roles = Roles(dict(chosen), strength=dict.fromkeys(chosen.values(), EXACT))
    if guidance.guess:
        lines, backs = _guess(claims, columns, column_set, roles, closed, guidance, problems)
    else:
        lines, backs = [], []
        _settle(claims, column_set, roles)
        doubt_count(unheard_counts(columns, roles, closed), column_set, roles, problems)
    # Expressions forgive letter case, so a spare "Text" must not pass for the field.
    taken, given = {*roles.fields.values(), *STANDARD_FIELDS}, roles.fields
    roles.fields = {h: given.get(h) or (spare_column(h) if taken & {h, h.lower()} else h) for h in columns}
    roles.lines = [roles.fields[header] for header in lines]
    roles.backs = [roles.fields[header] for header in backs]
    roles.hidden = hidden_fields(columns, roles, chosen, column_set, guidance) | {*roles.lines, *roles.backs}
    return roles


def _columns(column_set: ColumnSet) -> dict[str, Column]:
    unheaded, profiles = set(column_set.unheaded), column_set.profiles
    is_pair = len(column_set.places) == 2
    return {
        header: Column("" if header in unheaded else header, profiles[header], n, is_pair and not n)
        for n, header in enumerate(column_set.places)
    }


def _guess(
    claims: list[Claim],
    columns: Mapping[str, Column],
    column_set: ColumnSet,
    roles: Roles,
    closed: set[str],
    guidance: Guidance,
    problems: Problems,
) -> tuple[list[str], list[str]]:
    """Add to the user's `roles`. Returns the headers that together are the text, and those of the back."""
    chosen = set(roles.fields)
    counts = evidence.among_others({c.header: c.score for c in claims if c.field == "count"}, columns)
    claims = [c._replace(score=counts[c.header]) if c.field == "count" else c for c in claims]
    lines = [header for header in columns if _is_line(header) and header not in chosen]
    if len(lines) < 2 or "text" in closed or any(c.field == "text" and c.score > PART for c in claims):
        lines = []
    backs = [] if "back" in closed else _back_columns(columns, chosen)
    claims = [claim for claim in claims if claim.header not in backs]
    single = [c for c in claims if c.header not in lines and c.field != "text"] if lines else claims
    _settle(single, column_set, roles)
    if "name" not in closed | roles.strength.keys():
        _name_by_id(column_set, roles, chosen)
        _name_by_last_column(columns, roles, guidance)
    if guidance.reading.header and len(column_set.unheaded) == len(columns) and "type" not in closed:
        kinds = [h for h, column in columns.items() if h not in roles.fields and column.profile.is_category]
        roles.fields |= dict.fromkeys(kinds[:1] if roles.strength.keys() & {"name", "text"} else (), "type")
    doubt_count(claims, column_set, roles, problems)
    spoken_for = {*chosen, *guidance.declared}
    doubt_switches({h: c for h, c in columns.items() if h not in spoken_for}, column_set, problems)
    return lines, backs


def _claims(header: str, column: Column, guidance: Guidance) -> list[Claim]:
    own = [name for name in guidance.declared if name not in STANDARD_FIELDS]
    if header in own:
        return [Claim(EXACT + 1, header, header)]
    if alike := next((name for name in own if header_key(name) == header_key(header)), None):
        return [Claim(EXACT, header, alike)]
    if guidance.guess:
        scores = evidence.weigh(column, guidance.pictures)
        if not guidance.reading.header:
            # Whoever says that there is no header is promised columns called B, C and so on.
            scores = {role: score for role, score in scores.items() if role == "count"}
    elif header_key(header) in STANDARD_FIELDS:
        scores = {header_key(header): EXACT}
    else:
        scores = usual_evidence(header) if guidance.usual else {}
    return [Claim(score + (header == role), header, role) for role, score in scores.items()]


def _settle(claims: list[Claim], column_set: ColumnSet, roles: Roles) -> None:
    """The strongest claims first."""
    holders: dict[str, list[str]] = {}
    refused = set[str]()
    for claim in sorted(claims, key=lambda claim: -claim.score):
        score, header, name = claim
        if score < ENOUGH or header in roles.fields or name in refused:
            continue
        rivals = holders.setdefault(name, [])
        if name == "count" and score == WEAK and not {"name", "text"} & _likely_fields(claims):
            # On a card with no words, a "Number" is what the card shows.
            continue
        meets = any(
            header in keys and r in keys
            for r in rivals
            for keys in column_set.together or [column_set.places]
        )
        if meets or (rivals and score < PART):
            continue
        is_labelled = header not in column_set.unheaded or len(column_set.unheaded) < len(column_set.places)
        if score <= PART and name == "text" and is_labelled and not _stands_out(claim, claims, roles):
            refused.add(name)
        elif name != "name" or score > PART or not _follows_text(header, column_set, roles):
            roles.fields[header] = name
            roles.strength.setdefault(name, score)
            rivals.append(header)


def _likely_fields(claims: list[Claim]) -> set[str]:
    return {claim.field for claim in claims if claim.score >= ENOUGH}


def _name_by_id(column_set: ColumnSet, roles: Roles, chosen: Collection[str]) -> None:
    """Where the cards have no other name, ids that are plain words are their names."""
    for header in [h for h, name in roles.fields.items() if name == "id" and h not in chosen]:
        texts = column_set.profiles[header].texts
        if texts and sum(len(text) > 2 and not re.search(r"\d", text) for text in texts) > 0.8 * len(texts):
            roles.fields[header], roles.strength["name"] = "name", ENOUGH


def _name_by_last_column(columns: Mapping[str, Column], roles: Roles, guidance: Guidance) -> None:
    """Where one column of words is all that the cards show, it names them, however often it repeats."""
    if roles.strength.keys() & {"name", "text", "front", "art"} or not guidance.reading.header:
        return
    left = [h for h, c in columns.items() if h not in roles.fields and not evidence.is_bookkeeping(c)]
    if len(left) == 1 and left[0] not in guidance.declared and columns[left[0]].profile.share("word") > 0.3:
        roles.fields[left[0]], roles.strength["name"] = "name", ENOUGH


def _stands_out(claim: Claim, claims: list[Claim], roles: Roles) -> bool:
    """A column that loses its label must be the only one of its kind, and its header must allow it."""
    if roles.strength.get("name", 0) > PART and claim.field not in header_evidence(claim.header):
        return False
    others = (c for c in claims if c.field == claim.field and c != claim and c.header not in roles.fields)
    return all(other.score < claim.score - 0.75 for other in others)


def _follows_text(header: str, column_set: ColumnSet, roles: Roles) -> bool:
    """Short words after the cards' text are more likely its answer or its source than its name."""
    before = list(column_set.places)[: list(column_set.places).index(header)]
    return "name" not in header_evidence(header) and any(roles.fields.get(h) == "text" for h in before)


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


def _chosen(column_set: ColumnSet, reading: Reading) -> dict[str, str]:
    fields: dict[str, str] = {}
    whole = Place(next(iter(column_set.places.values()), Place()).file)
    for name, written in reading.columns.items():
        header = find_header(written, column_set.places) if written else None
        if written and not header and column_set.alone:
            message = f"there is no column {quote(written)} for {name}. {suggest(written, column_set.places)}"
            raise refusal(whole, "option", message)
        if header in fields:
            message = f"the column {quote(header)} is given for both {fields[header]} and {name}. Choose one."
            raise refusal(whole, "option", message)
        if header:
            fields[header] = name.casefold() if name.casefold() in STANDARD_FIELDS else name
    return fields
