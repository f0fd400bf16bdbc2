"""Which shape a results sheet has, and which column holds what."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from statistics import median

from cardwright.analysis.playtests import cells
from cardwright.analysis.playtests.headers import PERSONAL, Column, column_for
from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import wrong_call
from cardwright.core.words import either, fold

Facts = dict[str, str]
"""The header of the column that holds each fact."""

CHOOSABLE = (*PERSONAL, "game", "players", "first", "edition", "turns", "minutes")
"""The facts that --column may name."""
_SAMPLE = 300
_MOST_SEATS = 12
_ENOUGH_TO_COMPARE = 10


class Shape(Enum):
    ROW_FOR_EACH_GAME = "a row for each game"
    ROW_FOR_EACH_PLAYER = "a row for each player in a game"
    COLUMN_FOR_EACH_PLAYER = "a column for each player"
    COLUMN_FOR_EACH_GAME = "a column for each game"


@dataclass
class Plan:
    """How to read one table."""

    shape: Shape
    facts: Facts
    """Those of the whole game, or of the row's one player."""
    slots: dict[str, Facts] = field(default_factory=dict)
    """The columns of each seat or player; in a sheet with a column for each game, of each game."""
    keys: list[str] = field(default_factory=list)
    """The columns that together tell one game from the next."""
    doubt: str = ""
    """Why the plan could well be wrong."""

    def __str__(self) -> str:
        read = {
            fact: [header] for fact, header in self.facts.items() if fact in (*CHOOSABLE, "scores", "ranking")
        }
        for facts in self.slots.values():
            for fact, header in facts.items():
                read.setdefault(fact, []).append(header)
        if self.keys:
            read["game"] = self.keys
        parts = (f"{fact} from {either(map(quote, headers), 'and', 8)}" for fact, headers in read.items())
        by_turns = self.shape is Shape.ROW_FOR_EACH_PLAYER and not self.keys
        split = "; a new game starts at a new date, a gap, or a player who comes again" * by_turns
        return f"{self.shape.value}, with {'; '.join(parts)}{split}"


class _Table:
    def __init__(self, headers: Sequence[str], rows: Sequence[Map], chosen: Mapping[str, str]) -> None:
        self.rows = rows[:: max(len(rows) // _SAMPLE, 1)]
        self.all_rows = rows
        own = {header: fact for fact, typed in chosen.items() for header in _headers_named(typed, headers)}
        columns = [
            self._chosen(header, own[header], several=list(own.values()).count(own[header]) > 1)
            if header in own
            else self._by_values(column_for(header))
            for header in headers
        ]
        dropped = {"id" if fact == "game" else fact for fact in chosen}
        self.columns = [
            c for c in columns if c.header in own or (c.fact not in dropped and self.values(c.header))
        ]

    def values(self, header: str) -> list[str]:
        found = [row[header] for row in self.rows if not cells.is_blank(row.get(header, ""))]
        return found or [row[header] for row in self.all_rows if not cells.is_blank(row.get(header, ""))]

    def share(self, header: str, read: Callable[[str], object]) -> float:
        values = self.values(header)
        return sum(read(text) is not None for text in values) / max(len(values), 1)

    def is_numeric(self, header: str) -> bool:
        return self.share(header, cells.amount) >= 0.5

    def _chosen(self, header: str, fact: str, several: bool) -> Column:
        if several and fact in ("players", "score") and self.is_numeric(header):
            return Column(header, "score", column_for(header).whose or header, -1)
        if several and fact != "game":
            return Column(
                header, "player" if fact == "players" else fact, column_for(header).whose or header, -1
            )
        return Column(header, "id" if fact == "game" else fact, rank=-1)

    def _by_values(self, column: Column) -> Column:
        """A header may mean one thing over numbers, and another over names."""
        header, fact, whose, _ = column
        values = self.values(header)
        numeric = (
            bool(values) and all(text[:1] in "+-−.0123456789" for text in values) and self.is_numeric(header)
        )
        if fact in ("player", "role") and whose and numeric:
            return column._replace(fact="score", rank=99)
        if fact == "players" and numeric:
            return column._replace(fact="count")
        if fact == "player" and not whose and numeric:
            return column._replace(fact="seat", rank=99)
        if (
            fact == "id"
            and fold(header).startswith(("game", "spiel"))
            and sum(map(_has_digit, values)) < len(values) / 2
        ):
            return column._replace(fact="title")
        if fact == "seat" and any((cells.ordinal(text) or 0) > _MOST_SEATS for text in values):
            return column._replace(fact="other")  # It numbers the players of a whole tournament.
        if fact == "first" and fold(header) == "start" and any(":" in text for text in values):
            return column._replace(fact="other")
        of_names = not any(map(cells.scores, values)) and fold(header) not in ("place", "platz")
        if fact in ("place", "seat") and not whose and of_names and _holds_lists(self, header):
            return column._replace(fact="ranking" if fact == "place" else "players", rank=99)
        if fact in ("place", "seat") and self.share(header, cells.ordinal) < 0.5:
            return column._replace(fact="role" if fact == "seat" else "other", rank=99)
        if (
            fact == "winner"
            and not whose
            and sum(len(cells.scores(text) or ()) > 1 for text in values) > len(values) / 2
        ):
            return column._replace(fact="score", rank=99)
        if fact == "minutes" and fold(header) == "time" and any(":" in text for text in values):
            return column._replace(fact="other")  # It may be the time of day.
        return column

    def best(self, whose: str) -> Facts:
        """The likeliest column for each fact about one slot."""
        own = sorted((c for c in self.columns if c.whose == whose and c.fact), key=lambda c: -c.rank)
        return {column.fact: column.header for column in own if column.fact != "other"}

    def slots(self, names: Iterable[str]) -> dict[str, Facts]:
        return {whose: self.best(whose) for whose in names}


def plan_for(headers: Sequence[str], rows: Sequence[Map], chosen: Mapping[str, str]) -> Plan | None:
    """How to read a table; None if it holds no results. `chosen` gives the columns that the user named."""
    table = _Table(headers, rows, chosen)
    facts = table.best("")
    ranking = facts.pop("ranking", None)
    whose = list(dict.fromkeys(c.whose for c in table.columns if c.whose and c.fact in PERSONAL))
    scored = [column for column in table.columns if column.fact == "score"]
    if len(scored) == 1 and "player" in facts and scored[0].whose not in ("winner", "loser"):
        facts["score"] = scored[0].header  # `Prestige points` is nobody's.
    if "score" in facts and "players" not in facts and _holds_lists(table, facts["score"]):
        facts["scores"] = facts.pop("score")
    if plan := _numbered(table, facts, whose) or _two_sides(table, facts, whose):
        return plan
    if ranking and not {"score", "scores", "player"} & facts.keys():
        return Plan(Shape.ROW_FOR_EACH_GAME, {"ranking": ranking, **facts})
    if "scores" in facts:
        facts["score"] = facts.pop("scores")
    games = [c for c in table.columns if c.fact == "one game" and table.is_numeric(c.header)]
    if games and "score" not in (c.fact for c in table.columns if c.rank < 0):
        facts.setdefault("player", headers[0])
        slots = {column.header: {"score": column.header} for column in games}
        return Plan(
            Shape.COLUMN_FOR_EACH_GAME, {k: facts[k] for k in ("player", "role") if k in facts}, slots
        )
    if "player" in facts and _holds_lists(table, facts["player"]):
        facts["players"] = facts.pop("player")
    if fold(facts.get("seat", "")) == "position" and not {"score", "place", "winner"} & facts.keys():
        facts["place"] = facts.pop("seat")
    has_result = bool({"score", "place", "winner"} & facts.keys())
    if has_result and ("players" in facts or ("score" in facts and _holds_lists(table, facts["score"]))):
        return Plan(Shape.ROW_FOR_EACH_GAME, facts)
    keys = [c.header for c in table.columns if c.fact == "id" and not _is_unique(rows, c.header)]
    if has_result and ({"player", "seat"} & facts.keys() or ("role" in facts and keys)):
        plan = Plan(Shape.ROW_FOR_EACH_PLAYER, facts, keys=keys)
        if "round" in facts and not keys:
            option = f"--column game={quote(facts['round'])}"
            plan.doubt = f"each player's rounds are added up. If each round is a game, give {option}."
        return plan
    if slots := _named(table, facts, whose):
        shared = {fact: header for fact, header in facts.items() if fact not in ("score", "role", "place")}
        plan = Plan(Shape.COLUMN_FOR_EACH_PLAYER, shared, slots)
        if "winner" not in facts and (
            left := [c.header for c in table.columns if not c.fact and c.header not in slots]
        ):
            names = [header for header in left if _may_be_name(header) and not table.is_numeric(header)]
            if names:
                plan.doubt = (
                    "each column of numbers is read as a player's. "
                    f"If the players are named under {quote(names[0])}, say so with --column."
                )
        return plan
    if "winner" not in facts:
        return None
    # Rows that share a game's number and its winner are its players, whose column was not found.
    numbers = {tuple(row.get(header) for header in keys) for row in rows}
    results = {tuple(row.get(header) for header in (*keys, facts["winner"])) for row in rows}
    rows_are_players = keys and len(results) == len(numbers) < len(rows) / 2
    return None if rows_are_players else Plan(Shape.ROW_FOR_EACH_GAME, facts)


def _numbered(table: _Table, facts: Facts, whose: Sequence[str]) -> Plan | None:
    """`Player 1, Score 1, Player 2, Score 2`, or `1st, 2nd, 3rd`."""
    numbers = sorted((slot for slot in whose if slot.isdecimal()), key=int)
    slots = table.slots(numbers)
    if list(slots) == ["1"] and "winner" in slots["1"]:
        slots["2"] = {}  # `First player won?`
    if "2" in slots:
        # The first of several columns with one header has no number, and `First player` may be one of them.
        first = slots.setdefault("1", {})
        if "player" in slots["2"] and "player" not in first and "player" not in facts and "first" in facts:
            first["player"] = facts.pop("first")
        for fact in slots["2"].keys() & facts.keys() - first.keys():
            first[fact] = facts.pop(fact)
        # One player's `Score 1` and `Score 2` are rounds, and not seats.
        if first and not ("player" in facts and "player" not in first):
            shared = {
                fact: header for fact, header in facts.items() if fact not in ("score", "place", "seat")
            }
            plan = Plan(Shape.ROW_FOR_EACH_GAME, shared, dict(sorted(slots.items(), key=lambda s: int(s[0]))))
            return _with_whose_result(table, plan) if len(slots) == 2 and "winner" in shared else plan
    finishers = {c.whose: {"finisher": c.header} for c in table.columns if c.fact == "finisher"}
    if "2" in finishers and not table.is_numeric(finishers["2"]["finisher"]):
        if "1" not in finishers and (top := next((f for f in ("first", "winner") if f in facts), None)):
            finishers = {"1": {"finisher": facts.pop(top)}, **finishers}
        return Plan(Shape.ROW_FOR_EACH_GAME, facts, finishers)
    return None


def _with_whose_result(table: _Table, plan: Plan) -> Plan:
    """Beside two players, `win` may be said of the first or of both. Only rivals draw, or score apart."""
    header = plan.facts["winner"]
    results = {None if text[0].isdigit() else cells.outcome(text) for text in table.values(header)}
    if None in results or results == {"drawn"}:
        return plan
    if "drawn" in results or "score" in plan.slots["2"]:
        plan.slots["1"]["winner"] = plan.facts.pop("winner")
        plan.doubt = (
            f'{quote(header)} is read as the first player\'s. If that is right, head it "Player 1 result".'
        )
    else:
        plan.doubt = (
            f"{quote(header)} is read as both players' together. "
            'If it is the first one\'s, head it "Player 1 result".'
        )
    return plan


def _two_sides(table: _Table, facts: Facts, whose: Sequence[str]) -> Plan | None:
    """`Winner, Loser`; `Deck, Opponent's deck, Result`; or `White, Black, Result`."""
    if "loser" in facts or "loser" in whose:
        slots = table.slots(("winner", "loser"))
        for side in slots.keys() & facts.keys():
            slots[side].setdefault("player", facts.pop(side))
        return Plan(Shape.ROW_FOR_EACH_GAME, facts, slots)
    if "opponent" in whose:
        own: Facts = {fact: facts.pop(fact) for fact in ("player", "role", "score", "seat") if fact in facts}
        if mine := next((c.header for c in table.columns if fold(c.header) in ("me", "you", "us")), None):
            own.setdefault("score" if table.is_numeric(mine) else "player", mine)
        return Plan(Shape.ROW_FOR_EACH_GAME, facts, {"me": own, "opponent": table.best("opponent")})
    if "winner" in facts and not {"player", "players"} & facts.keys():
        # The columns in which the winner's name stands are the seats, and each is headed by its role.
        def holds_winner(header: str) -> bool:
            pairs = ((fold(row.get(header, "")), fold(row.get(facts["winner"], ""))) for row in table.rows)
            return any(name and winner in (name, fold(header)) for name, winner in pairs)

        unknown = [c.header for c in table.columns if not c.fact and table.share(c.header, cells.amount) == 0]
        sides = [
            header for header in unknown if holds_winner(header) and table.share(header, cells.outcome) < 0.5
        ]
        # Where the columns are seldom all filled, and are fewer than what fills them, they are the people.
        named = {fold(text) for header in sides for text in table.values(header)}
        filled = sum(len(table.values(header)) for header in sides)
        if len(sides) > 1 and len(unknown) < len(named) and filled < 0.8 * len(sides) * len(table.rows):
            people = {header: {"role": header} for header in unknown if _may_be_name(header)}
            doubt = "each header is read as a player's name, and the cells under it as their decks or roles."
            return Plan(Shape.COLUMN_FOR_EACH_PLAYER, facts, people, doubt=doubt)
        if len(sides) > 1:
            # A role that never won is known by who played it.
            sides = [h for h in unknown if h in sides or named & set(map(fold, table.values(h)))]
            return Plan(Shape.ROW_FOR_EACH_GAME, facts, {header: {"player": header} for header in sides})
    return None


def _named(table: _Table, facts: Facts, whose: Sequence[str]) -> dict[str, Facts]:
    """`Ann's score, Bo's score`, or just `Ann, Bo`."""
    slots = table.slots(slot for slot in whose if slot != "winner")
    bare = [column.header for column in table.columns if not column.fact and _may_be_name(column.header)]
    results = {name: own for name, own in slots.items() if {"score", "winner", "place"} & own.keys()}
    # `Total moves` and `Winner's plan` are no players: those have the same kind of column.
    if any(sum(fact in own for own in results.values()) > 1 for fact in ("score", "winner", "place")):
        return results
    found: dict[str, Facts] = {}
    for header in bare:
        marks = table.share(header, cells.outcome) > 0.8 and not table.is_numeric(header)
        if marks or (table.is_numeric(header) and not _counts_rows(table, header)):
            is_place = all(text[-2:] in ("st", "nd", "rd", "th") for text in table.values(header))
            fact = "winner" if marks else "place" if is_place else "score"
            found[header] = {**slots.get(header, {}), fact: header}
    # Among columns of scores, one of yes and no is not a player's.
    scored = {name: own for name, own in found.items() if own.get("winner") != name}
    found = scored if len(scored) > 1 else found
    if not _are_alike(table, list(scored)):
        return {}
    if "winner" in facts and table.share(facts["winner"], cells.outcome) < 1:
        winners = {fold(name) for text in table.values(facts["winner"]) for name in cells.names(text)}
        if not any(fold(name).startswith(winner) for name in found for winner in winners):
            return found if len(found) > 1 and table.share(facts["winner"], cells.ordinal) > 0.5 else {}
    elif "winner" in facts and all(cells.outcome(text) != "drawn" for text in table.values(facts["winner"])):
        return {}
    return found if len(found) > 1 else {}


def _may_be_name(header: str) -> bool:
    return len(header.split()) <= 3 and not header.startswith("(column")


def _counts_rows(table: _Table, header: str) -> bool:
    """Whether a column just numbers the rows."""
    numbers = [cells.amount(row.get(header, "")) for row in table.all_rows]
    return len(numbers) > 3 and numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)])


def _are_alike(table: _Table, headers: Sequence[str]) -> bool:
    """Whether many columns hold numbers of one size, as players' scores would."""
    columns = [[n for n in map(cells.amount, table.values(h)) if n is not None] for h in headers]
    columns = [column for column in columns if len(column) >= _ENOUGH_TO_COMPARE]
    if len(columns) < 4:
        return True
    highs, lows = median(map(max, columns)), median(map(min, columns))
    reach = max(highs - lows, 1)
    unlike = sum(
        not reach / 4 <= max(c) - min(c) <= reach * 4 or min(c) > highs or max(c) < lows for c in columns
    )
    return unlike <= len(columns) / 4


def _holds_lists(table: _Table, header: str) -> bool:
    values = table.values(header)
    lists = sum(
        len(cells.scores(text) or cells.names(text)) > 1 and cells.amount(text) is None for text in values
    )
    return lists > len(values) / 2


def _has_digit(text: str) -> bool:
    """Whether a game is numbered, as `G2` is, and not called `7 Wonders`."""
    return text[-1].isdigit() or sum(map(str.isdigit, text)) > 3 or len(text) == 1


def _is_unique(rows: Sequence[Map], header: str) -> bool:
    """Whether a column numbers the rows, and not the games."""
    return len(rows) > 1 and len({row[header] for row in rows if header in row}) == len(rows)


def _headers_named(typed: str, headers: Sequence[str]) -> list[str]:
    known = {fold(header): header for header in headers}
    names = [] if not typed else [typed] if fold(typed) in known else typed.split(",")
    for name in names:
        if fold(name) not in known:
            raise wrong_call(f"--column: there is no column {quote(name.strip())}. {suggest(name, headers)}")
    return [known[fold(name)] for name in names]
