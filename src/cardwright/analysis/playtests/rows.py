"""A results sheet's rows as games, by the plan that `shapes` made for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.analysis.playtests import cells
from cardwright.analysis.playtests.games import Entry, Found, Playtest, Seats, Uncountable
from cardwright.analysis.playtests.seats import seated, unseated, who_started
from cardwright.analysis.playtests.shapes import Facts, Plan, Shape
from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.words import either, fold

_MOST_PLAYERS = 100


class RowReader:
    def __init__(self, plan: Plan, found: Found, problems: Problems) -> None:
        self.plan, self.found, self.problems = plan, found, problems
        self._everyone: list[Entry] = []
        """In a sheet that names only winners, those who are taken to have played."""

    def read(self, rows: Sequence[Map]) -> None:
        """Add a game for the rows of each, or the reason why they give none."""
        rows = list(self._without_totals(rows))
        shape = self.plan.shape
        if shape is Shape.COLUMN_FOR_EACH_GAME:
            self._read_columns(rows)
            return
        if shape is Shape.ROW_FOR_EACH_GAME and not self.plan.slots:
            self._find_everyone(rows)
        for group in self._groups(rows) if shape is Shape.ROW_FOR_EACH_PLAYER else ([row] for row in rows):
            try:
                self.found.games.append(self._game(group))
            except Uncountable as reason:
                lines = either(dict.fromkeys(str(row.at.line) for row in group), "and", 8)
                self.found.skipped.append(
                    (group[0].at, f"in rows {lines}, " * (len(group) > 1) + str(reason))
                )

    def _without_totals(self, rows: Sequence[Map]) -> Iterator[Map]:
        scored = [facts["score"] for facts in self.plan.slots.values() if "score" in facts]

        def adds_up(header: str) -> bool:
            *games, last = (cells.amount(row.get(header, "")) or 0 for row in rows)
            return last == sum(games) and sum(map(bool, games)) > 1

        labelled = any(header not in scored for header in rows[-1]) if rows else True
        for row in rows:
            unlabelled_sum = row is rows[-1] and scored and not labelled and all(map(adds_up, scored))
            if cells.is_total(next(iter(row.values()), "")) or unlabelled_sum:
                self.found.skipped.append((row.at, "it seems to sum up other rows."))
            else:
                yield row

    def _read_columns(self, rows: Sequence[Map]) -> None:
        for facts in self.plan.slots.values():
            played = [row for row in rows if not cells.is_blank(row.get(facts["score"], ""))]
            entries = tuple(self._entry(row, {**self.plan.facts, **facts}) for row in played)
            if played:
                self.found.games.append(seated(Playtest(played[0].place(facts["score"]), entries), ""))

    def _groups(self, rows: Sequence[Map]) -> list[list[Map]]:
        """Each game's rows. A game's number or date may be written only in its first row."""
        facts = self.plan.facts
        headers = [*self.plan.keys, *(facts[fact] for fact in ("date", "title", "edition") if fact in facts)]
        who = facts.get("player") or facts.get("seat") or facts["role"]
        groups: list[list[Map]] = []
        open_groups: dict[tuple[str, ...], list[Map]] = {}
        key, line = ("",) * len(headers), 0
        for row in rows:
            last, key = key, tuple(fold(row.get(h, "")) or old for h, old in zip(headers, key, strict=True))
            numbers = len(self.plan.keys)
            # A date that holds the time may differ within a game.
            if numbers and groups and key[:numbers] == last[:numbers] and not _repeats(row, groups[-1], who):
                open_groups.setdefault(key, groups[-1])
            group = open_groups.get(key)
            if group and not self.plan.keys:
                after_gap = row.at.line > line + 1 and row.at.file is not None and not _is_document(row)
                seat = facts.get("seat", who)
                repeats = _repeats(row, group, who) or _repeats(row, group, seat)
                group = None if after_gap or key != last or (repeats and "round" not in facts) else group
            if group is None:
                groups.append(group := [])
                open_groups[key] = group
            group.append(row)
            line = row.at.line
        return groups

    def _game(self, rows: Sequence[Map]) -> Playtest:
        def fact(name: str) -> str:
            texts = (row.get(self.plan.facts.get(name, ""), "") for row in rows)
            return next((text for text in texts if not cells.is_blank(text)), "")

        long = self.plan.shape is Shape.ROW_FOR_EACH_PLAYER
        entries = self._players_in_rows(rows) if long else self._players_in_row(rows[0], fact("count"))
        _check_players(entries)
        game = Playtest(
            at=rows[0].at,
            entries=tuple(entries),
            seats=self._seats(),
            edition=fact("edition"),
            title=fact("title"),
            turns=cells.amount(fact("turns")),
            minutes=cells.minutes(fact("minutes")),
            written_margin=None if long else cells.amount(fact("margin")),
        )
        for name, value in (("turns", game.turns), ("minutes", game.minutes)):
            if value is None and fact(name):
                message = f"{quote(fact(name))} is not a number of {name}, so the game counts without it."
                self.problems.warn(rows[0].place(self.plan.facts[name]), "bad-value", message)
        starters = [row.get(self.plan.facts.get("first", ""), "") for row in rows]
        game = self._seated(game, who_started(starters) if long else fact("first"))
        if long:
            return self._with_results(game, [row.get(self.plan.facts.get("winner", ""), "") for row in rows])
        marks = [rows[0].get(facts.get("winner", ""), "") for facts in self.plan.slots.values()]
        if any(cells.outcome(mark) == "drawn" for mark in marks if not cells.is_blank(mark)):
            return game.as_draw()
        return self._with_winner(game, fact("winner")) if fact("winner") else _without_winner(game)

    def _seated(self, game: Playtest, first: str) -> Playtest:
        """A game whose starter is left out or is unknown still counts, but for no seat."""
        if "first" in self.plan.facts and not first and all(entry.seat is None for entry in game.entries):
            return unseated(game)
        try:
            return seated(game, first)
        except Uncountable as reason:
            self.problems.warn(game.at, "bad-value", f"this game counts for no seat: {reason}")
            return unseated(game)

    def _seats(self) -> Seats:
        slots = self.plan.slots
        if (
            "ranking" in self.plan.facts
            or "winner" in slots
            or "me" in slots
            or any("finisher" in facts for facts in slots.values())
        ):
            return Seats.UNKNOWN
        if self._everyone:
            return Seats.UNKNOWN if self._everyone[0].player else Seats.GIVEN
        return Seats.GIVEN if "1" in slots else Seats.LISTED

    def _entry(self, row: Map, facts: Facts, player: str = "") -> Entry:
        text = {
            fact: row[header] for fact, header in facts.items() if not cells.is_blank(row.get(header, ""))
        }
        score, result = cells.amount(text.get("score", "")), cells.outcome(text.get("winner", ""))
        if score is None and "score" in text:
            message = f"{quote(text['score'])} is not a score. Write a number."
            self.problems.warn(row.place(facts["score"]), "bad-value", message)
        seat = cells.ordinal(text["seat"]) if "seat" in text else None
        return Entry(
            player=text.get("player") or text.get("finisher") or player,
            role=text.get("role", ""),
            seat=seat,
            score=score,
            place=cells.ordinal(text["place"]) if "place" in text else None,
            won=None if result is None else result == "won",
        )

    def _players_in_rows(self, rows: Sequence[Map]) -> list[Entry]:
        facts = {fact: header for fact, header in self.plan.facts.items() if fact != "winner"}
        entries = [self._entry(row, facts) for row in rows]
        if "round" not in facts:
            return entries
        # A row for each round: a player's scores add up.
        totals: dict[str, Entry] = {}
        for entry in entries:
            if (earlier := totals.get(key := fold(entry.player or entry.role) or str(entry.seat))) is None:
                totals[key] = entry
            elif entry.score is not None:
                totals[key] = replace(earlier, score=(earlier.score or 0) + entry.score)
        return list(totals.values())

    def _players_in_row(self, row: Map, count: str) -> list[Entry]:
        if "ranking" in self.plan.facts:
            return [
                Entry(name, place=place)
                for name, place in cells.ranking(row.get(self.plan.facts["ranking"], ""))
            ]
        if not self.plan.slots:
            return self._listed(row, count)
        entries, named = [], self.plan.shape is Shape.COLUMN_FOR_EACH_PLAYER
        for slot, facts in self.plan.slots.items():
            filled = {fact for fact, header in facts.items() if not cells.is_blank(row.get(header, ""))}
            if facts and not filled and slot not in ("me", "opponent"):
                continue
            entry = self._entry(row, facts, slot if named else "")
            if slot in ("winner", "loser"):
                names = cells.names(entry.player) or [""]
                entries += [replace(entry, player=name, won=slot == "winner") for name in names]
            elif "finisher" in facts:
                entries += [
                    replace(entry, player=name, place=int(slot)) for name in cells.names(entry.player)
                ]
            else:
                is_role = "player" in facts and not slot.isdecimal() and slot not in ("me", "opponent")
                entries.append(replace(entry, role=entry.role or slot) if is_role else entry)
        if scores := cells.scores(row.get(self.plan.facts.get("scores", ""), "")):
            entries = _with_scores(entries, scores)
        asked = [facts for facts in self.plan.slots.values() if "winner" in facts]
        if len(entries) == 2 and len(asked) == 1 and any(entry.won is False for entry in entries):
            # Only one of the two has a column that says if they won.
            return [replace(entry, won=entry.won is None) for entry in entries]
        return entries

    def _listed(self, row: Map, count: str) -> list[Entry]:
        """The players of a row that lists them in one cell, or does not name them."""
        names, roles, text = (
            row.get(self.plan.facts.get(fact, ""), "") for fact in ("players", "role", "score")
        )
        scores = cells.scores(text) or []
        players = cells.names(names)
        if len(pairs := cells.scores(names) or []) > 1 and not scores and not cells.ordinal(players[0]):
            scores, players = pairs, []
        if scores and scores[0][0] and (len(scores) > 1 or not players):
            by_name = {fold(name): score for name, score in scores}
            players = players or [name for name, _ in scores]
            entries = [Entry(name, score=by_name.get(fold(name))) for name in players]
        elif len(scores) > 1:
            entries = _with_scores([Entry(name) for name in players or [""] * len(scores)], scores)
        elif players or (self._everyone and self._everyone[0].player):
            entries = [Entry(name) for name in players] or self._everyone
        else:
            entries = [Entry()] * min(int(cells.amount(count) or len(self._everyone) or 1), _MOST_PLAYERS + 1)
        parts = cells.names(roles) if len(entries) > 1 else [roles]
        if len(parts) == len(entries):
            return [replace(entry, role=role) for entry, role in zip(entries, parts, strict=True)]
        return entries

    def _find_everyone(self, rows: Sequence[Map]) -> None:
        facts = self.plan.facts
        if "players" in facts or "ranking" in facts or "winner" not in facts:
            return
        if any(len(cells.scores(row.get(facts.get("score", ""), "")) or ()) > 1 for row in rows):
            return
        texts = (row.get(facts["winner"], "") for row in rows)
        named = [text for text in texts if not cells.is_blank(text)]
        seats = [cells.ordinal(text) or 0 for text in named if cells.outcome(text) != "drawn"]
        if seats and all(seats) and (max(seats) > 1 or not all(map(cells.outcome, named))):
            self._everyone = [Entry()] * min(max(2, *seats), _MOST_PLAYERS)
        elif people := {fold(n): n for text in named if not _is_word(text) for n in cells.names(text)}:
            self._everyone = [Entry(name) for name in people.values()]
            message = (
                "only winners are named, so each is taken to have played every game. Add a column Players."
            )
            self.problems.warn(rows[0].key_place(facts["winner"]), "guess", message)

    def _with_results(self, game: Playtest, texts: list[str]) -> Playtest:
        """Each row says how its player did, or names the winner."""
        written = [text for text in texts if not cells.is_blank(text)]
        if not written or len(texts) != len(game.entries):
            return game
        players = {fold(entry.player) for entry in game.entries}
        if len(set(written)) == 1 and (fold(written[0]) in players or not cells.outcome(written[0])):
            return self._with_winner(game, written[0])
        if not all(map(cells.outcome, written)) and all(map(cells.ordinal, written)):
            places = zip(game.entries, texts, strict=True)
            return replace(game, entries=tuple(replace(e, place=cells.ordinal(text)) for e, text in places))
        if unclear := next((text for text in written if not cells.outcome(text)), None):
            raise Uncountable(f"{quote(unclear)} is not a result. Write win, loss or draw.")
        results = [cells.outcome(text) if text else None for text in texts]
        if "won" not in results and "drawn" in results:
            tied = [index for index, result in enumerate(results) if result == "drawn"]
            return game.won_by(tied) if "lost" in results else game.as_draw()
        return game.won_by([index for index, result in enumerate(results) if result == "won"])

    def _with_winner(self, game: Playtest, text: str) -> Playtest:
        entries, result = game.entries, cells.outcome(text)
        is_name = fold(text) in (fold(name) for entry in entries for name in (entry.player, entry.role))
        if "me" in self.plan.slots and result in ("won", "lost") and not is_name:
            return game.won_by([0 if result == "won" else 1])
        if (
            result
            and not is_name
            and not (text.removesuffix(".0") == "1" and len(entries) > 1 and not self._coop())
        ):
            if result == "drawn" or (text == "0" and len(entries) > 1 and not self._coop()):
                return game.as_draw()
            return game.won_by(range(len(entries)) if result == "won" else ())
        winners = cells.who(text, entries)
        all_equal = len({entry.score for entry in entries}) == 1 and entries[0].score is not None
        return game.as_draw() if all_equal and 1 < len(set(winners)) == len(entries) else game.won_by(winners)

    def _coop(self) -> bool:
        """Whether the column of winners asks if all won, so that a 1 in it is a yes."""
        return "winner" not in fold(self.plan.facts["winner"]) and not self._everyone and not self.plan.slots


def _with_scores(entries: Sequence[Entry], scores: Sequence[tuple[str, float]]) -> list[Entry]:
    """The entries with the scores of one cell, which are named or in the same order."""
    if len(entries) != len(scores):
        raise Uncountable(f"it has {len(entries)} players and {len(scores)} scores. Give one for each.")
    own = {
        cells.who(name, entries)[0] if name else index: score for index, (name, score) in enumerate(scores)
    }
    return [replace(entry, score=own.get(index)) for index, entry in enumerate(entries)]


def _is_word(text: str) -> bool:
    """Whether a cell is a result, and too long to be someone's initial."""
    return bool(cells.outcome(text)) and (len(text) > 1 or text in "01WLYNwlyn")


def _is_document(row: Map) -> bool:
    return row.at.file is not None and row.at.file.suffix.lower() in (".json", ".yaml", ".yml")


def _repeats(row: Map, group: Sequence[Map], header: str) -> bool:
    return header in row and any(
        fold(row[header]) == fold(other.get(header, "")) for other in group[:_MOST_PLAYERS]
    )


def _check_players(entries: Sequence[Entry]) -> None:
    if not entries:
        raise Uncountable("it names no players and no scores.")
    if len(entries) > _MOST_PLAYERS:
        raise Uncountable(
            f"it has more than {_MOST_PLAYERS} players. Check the column that numbers the games."
        )
    names = [fold(entry.player) for entry in entries if entry.player]
    if twice := next((entry.player for entry in entries if names.count(fold(entry.player)) > 1), None):
        raise Uncountable(f"{twice} plays twice. Give each game a number of its own, and each player a name.")


def _without_winner(game: Playtest) -> Playtest:
    """A sheet of winners and losers may have a draw in either column."""
    if any(entry.won is not None and fold(entry.player) in ("draw", "tie") for entry in game.entries):
        raise Uncountable("it is a draw, but does not name both players. Name them, and add a column Result.")
    return game
