"""The close calls about copies and about which cards to print, of which the user is warned."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.values import identifier
from cardwright.importers import evidence
from cardwright.importers.column_set import Claim, ColumnSet, Roles
from cardwright.importers.columns import column_option
from cardwright.importers.evidence import DOUBTFUL, Column
from cardwright.importers.headers import (
    WHOLE,
    header_evidence,
)


def unheard_counts(columns: Mapping[str, Column], roles: Roles, closed: set[str]) -> list[Claim]:
    """The plain claims to be the copies that a strict reading passes over."""
    if "count" in closed or "count" in roles.strength:
        return []
    return [
        Claim(DOUBTFUL, header, "count")
        for header, column in columns.items()
        if header not in roles.fields and column.profile.is_whole
        if header_evidence(header).get("count") == WHOLE
    ]


def doubt_count(claims: list[Claim], column_set: ColumnSet, roles: Roles, problems: Problems) -> None:
    """The margin of the choice decides whether it gets a warning."""
    held = next((header for header, name in roles.fields.items() if name == "count"), None)
    rivals = [
        c for c in claims if c.field == "count" and c.score >= DOUBTFUL and c.header not in roles.fields
    ]
    rivals.sort(key=lambda claim: -claim.score)
    if len(column_set.unheaded) < len(column_set.places):
        rivals = [claim for claim in rivals if claim.header not in column_set.unheaded]
    if held is None:
        # A column of ones makes no difference.
        for _, header, _ in [c for c in rivals if set(column_set.profiles[c.header].texts) != {"1"}][:1]:
            message = (
                f"{quote(header)} is not read as the number of copies, so each card has one. If it is that, "
                f"give {column_option('count', header)}. If not, {column_option('count')} ends this warning."
            )
            problems.warn(column_set.places[header], "guess", message)
        return
    texts = column_set.profiles[held].texts
    close = [c.header for c in rivals if c.score >= WHOLE and column_set.profiles[c.header].texts != texts]
    if close:
        message = (
            f"{quote(held)} is read as the number of copies, and {quote(close[0])} is not. "
            f"To change that, give {column_option('count', close[0])}. "
            f"If it is right, {column_option('count', held)} ends this warning."
        )
        problems.warn(column_set.places[held], "guess", message)
    elif not evidence.is_sure_count(roles.strength["count"]) and set(texts) != {"1"}:
        message = (
            f"{quote(held)} is read as the number of copies. If it is something else, give "
            f"{column_option('count')}. If not, {column_option('count', held)} ends this warning."
        )
        problems.warn(column_set.places[held], "guess", message)


def doubt_switches(columns: Mapping[str, Column], column_set: ColumnSet, problems: Problems) -> None:
    """Warn of each of these columns that seems to say which cards to print."""
    for header, column in columns.items():
        if test := evidence.switch_test(column):
            message = (
                f"{quote(header)} may say which cards to print, but all are read. "
                f"To follow it, give --where '{identifier(header)} {test}'."
            )
            problems.warn(column_set.places[header], "guess", message)
