"""A results sheet, in any format that a card list may have, as games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardwright.analysis.playtests.cells import mend_thousands
from cardwright.analysis.playtests.documents import rows_of
from cardwright.analysis.playtests.games import Entry, Found, Playtest, Uncountable, lowest_score_won
from cardwright.analysis.playtests.headers import LOW_SCORES, column_for, words_of
from cardwright.analysis.playtests.rows import RowReader
from cardwright.analysis.playtests.seats import without_false_seats
from cardwright.analysis.playtests.shapes import CHOOSABLE, Plan, plan_for
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, refusal, wrong_call
from cardwright.core.words import either, fold
from cardwright.importers.columns import Reading
from cardwright.importers.opening import DATA_FILES, read_data
from cardwright.importers.plain_tables import PlainTable, read_tables


def read_sheet(
    path: Path, reading: Reading, only: Mapping[str, str], lowest_wins: bool, found: Found, problems: Problems
) -> None:
    """Add a file's games to `found`. `only` keeps the rows that have these values in these columns."""
    for fact in reading.columns:
        if fact not in CHOOSABLE:
            raise wrong_call(f"--column cannot set {quote(fact)}. {suggest(fact, CHOOSABLE)}")
    tables = [_selected(table, only) for table in _tables(path, reading, found, problems)]
    for table in tables:
        mend_thousands(table.rows)
    # Only the tab that is read need have the columns that the user names.
    named = {fold(header) for typed in reading.columns.values() for header in typed.split(",") if header}
    fitting = [table for table in tables if named <= set(map(fold, table.headers))] or tables[:1]
    plans = [(t, plan) for t in fitting if t.rows and (plan := plan_for(t.headers, t.rows, reading.columns))]
    if not plans:
        raise _no_results(path, tables, only)
    if not reading.all_tabs:
        first = max(plans, key=lambda pair: (_has_results(pair[0]), len(pair[0].rows)))
        if others := [quote(table.tab) for table, _ in plans if table is not first[0]]:
            message = (
                f"only the tab {quote(first[0].tab)} is read, but {either(others, 'and')} may hold "
                "results too. Give --all-tabs to read them all, or --tab to choose one."
            )
            problems.warn(Place(path), "other-tabs", message)
        plans = [first]
    for table, plan in plans:
        _read_table(Place(path, tab=table.tab), table, plan, lowest_wins, found, problems)


def _tables(path: Path, reading: Reading, found: Found, problems: Problems) -> list[PlainTable]:
    if path.suffix.lower() not in DATA_FILES:
        return read_tables(path, reading, _known_headers, problems)
    rows = rows_of(read_data(path, problems, reading.encoding), found.skipped)
    return [PlainTable("", list(dict.fromkeys(header for row in rows for header in row)), rows)]


def _known_headers(cells: Iterable[str]) -> int:
    return len(
        {column[1:3] for column in map(column_for, cells) if column.fact and column.header[:1].isalpha()}
    )


def _has_results(table: PlainTable) -> bool:
    """Whether a tab has a header that a tab of standings would not."""
    return any(column_for(header).fact in ("id", "date", "winner") for header in table.headers)


def _selected(table: PlainTable, only: Mapping[str, str]) -> PlainTable:
    rows, headers = table.rows, {fold(header): header for header in table.headers}
    for name, wanted in only.items():
        kept, value = [], ""
        for row in rows:
            # A value may be written only in a game's first row.
            value = row.get(headers.get(fold(name), ""), value)
            kept += [row] if fold(value) == fold(wanted) else []
        rows = kept
    return table._replace(rows=rows)


def _no_results(path: Path, tables: list[PlainTable], only: Mapping[str, str]) -> Exception:
    headers = [header for table in tables for header in table.headers]
    for name in only:
        if fold(name) not in map(fold, headers):
            return wrong_call(f"--only: there is no column {quote(name)}. {suggest(name, headers)}")
    if not any(table.rows for table in tables):
        message = (
            "no row has the value that --only asks for."
            if only
            else "there are no games here. Add some rows."
        )
        return refusal(Place(path), "empty", message)
    message = (
        f"none of the columns {either(map(quote, headers), 'and', 12)} says who played and who won. "
        "Head them Player and Score, or say which they are: --column player=HEADER --column score=HEADER."
    )
    return refusal(Place(path), "no-results", message)


def _without_mirrors(games: list[Playtest]) -> list[Playtest]:
    """The games, less each that repeats an earlier one from the opponent's side."""
    kept, awaited = [], Counter[tuple[Entry, ...]]()
    for game in games:
        if awaited[game.entries]:
            awaited[game.entries] -= 1
        else:
            awaited[game.entries[::-1]] += 1
            kept.append(game)
    return kept


def _read_table(
    at: Place, table: PlainTable, plan: Plan, lowest: bool, found: Found, problems: Problems
) -> None:
    name = at.path + f", tab {quote(at.tab)}" * bool(at.tab)
    found.notes.append(f"{name}: {plan} (see --column)")
    if plan.doubt:
        problems.warn(at, "guess", plan.doubt)
    own = Found(skipped=found.skipped)
    RowReader(plan, own, problems).read(table.rows)
    scores = [facts["score"] for facts in (plan.facts, *plan.slots.values()) if "score" in facts]
    penalties = any(word in LOW_SCORES for header in scores for word in words_of(header))
    if not lowest and (penalties or lowest_score_won(own.games)):
        found.notes.append(
            f"{name}: the lowest score wins, to judge by its {'headers' if penalties else 'winners'}"
        )
        lowest = True
    games = []
    for game in own.games:
        try:
            games.append(game.decided(lowest))
        except Uncountable as reason:
            found.skipped.append((game.at, str(reason)))
    if any(game.is_contested for game in games):
        # Where players compete, a game that nobody won is a draw.
        games = [game if game.winners else game.as_draw() for game in games]
    if "opponent" in plan.slots and len(once := _without_mirrors(games)) * 2 == len(games) > 2:
        problems.warn(
            at, "guess", "each game seems to have a row for each of its two players, and is counted once."
        )
        games = once
    # A position may also be where a player finished.
    found.games += without_false_seats(games, doubtful=fold(plan.facts.get("seat", "")) == "position")
