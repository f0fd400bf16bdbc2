"""How a game is set up: what the page offers, what it may ask for, and the game that this starts."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.bots.registry import BotRegistry
from cardwright.core.messages import quote
from cardwright.core.problems import Problems, wrong_call
from cardwright.core.values import caseless, show
from cardwright.engine.ruleset import Ruleset
from cardwright.expressions import markup
from cardwright.game.declarations import default_of
from cardwright.game.model import Declaration, Game
from cardwright.game.scopes import Scopes
from cardwright.game.source import Source, open_game
from cardwright.referee.log_files import open_rules
from cardwright.referee.seating import Table, new_header
from cardwright.web.table.free_play import FreePlay
from cardwright.web.table.play import Json, Play, Refused
from cardwright.web.table.ruled_play import RuledPlay

MOST_SEATS = 12
_NAME_LENGTH = 40
_SEEDS = 10**18
"""So many that nobody can find the seed by trying which one deals their hand."""


@dataclass(frozen=True)
class Box:
    """A game as its files are now, with its rules if it has any that may be run."""

    game: Game
    ruleset: Ruleset | None
    folder: Path
    """Where its logs are kept."""
    untrusted: bool = False
    """It has a rules.py, which was not run."""

    @classmethod
    def open(cls, source: Source, may_run_rules: bool, folder: Path) -> Box:
        # A translation changes what is printed, not what a log says.
        source = replace(source, lang=None)
        # A card with a slip in it can still be played, as a draft of it can be printed.
        game = open_game(source, problems := Problems(), strict_box=False, draft=True)
        problems.check()
        if not game.cards:
            raise wrong_call("there are no cards to play with. Give some a count of 1 or more.")
        if game.rules and (may_run_rules or not game.runs_code):
            ruleset = open_rules(source)
            return cls(ruleset.game, ruleset, folder)
        return cls(game, None, folder, untrusted=bool(game.rules))

    @property
    def notes(self) -> list[str]:
        words = "This game's rules.py is a program, so it is not run. If you trust it, add --run-rules."
        return [words] if self.untrusted else []

    def start(self, table: Table, with_rules: bool = True) -> Play:
        table = replace(
            table, deal=True, seed=secrets.randbelow(_SEEDS) if table.seed is None else table.seed
        )
        if max(len(table.players), len(table.bots)) > MOST_SEATS:
            raise wrong_call(f"a table has at most {MOST_SEATS} seats.")
        if self.ruleset and with_rules:
            header = new_header(self.ruleset, table, table.players, BotRegistry, self.folder / "new.log")
            return RuledPlay(self.ruleset, header, self.folder)
        self.check_free(table)
        return FreePlay(self.game, _checked_names(table.players), table.seed or 0)

    def check_free(self, table: Table) -> None:
        if table.bots or table.settings or table.variants or table.decks:
            why = "Its rules.py runs only with --run-rules." if self.untrusted else "This game has none."
            raise wrong_call(f"--bot, --set, --variant and --decks need rules. {why}")

    def resume(self, record: Json) -> Play:
        if "header" not in record:
            return FreePlay.resume(self.game, record)
        if self.ruleset is None:
            raise Refused(
                "its rules run only with --run-rules." if self.untrusted else "the game has no rules now."
            )
        return RuledPlay.resume(self.ruleset, record, self.folder)

    def usual_players(self) -> list[str]:
        """The names for a game whose players have given none."""
        seats = max(self.game.min_players, min(2, self.game.max_players or 2))
        return [] if self.ruleset and self.ruleset.roles else [f"Player {seat + 1}" for seat in range(seats)]

    def offered(self, last: Json | None, table: Table) -> Json:
        """What the page needs to set up a game. It starts from the `last` setup, or else from `table`."""
        game, ruleset, scopes = self.game, self.ruleset, Scopes(self.game)
        roles = ruleset.roles if ruleset else ()
        bots = self._bots()
        seats = [{"name": "", "bot": None} for _ in roles or self.usual_players()]
        setup = {"rules": True, "seats": seats, "settings": table.settings, "variants": table.variants}
        return {
            "rules": ruleset is not None,
            "notes": self.notes,
            "roles": roles,
            "fewest": len(roles) or game.min_players,
            "most": len(roles) or min(game.max_players or MOST_SEATS, MOST_SEATS),
            "bots": bots,
            "settings": [_declared(setting, scopes) for setting in game.settings.values()],
            "variants": [_declared(variant, scopes) for variant in game.variants.values()],
            "setup": last or setup,
        }

    def _bots(self) -> list[str]:
        if not (ruleset := self.ruleset):
            return []
        registry = BotRegistry(ruleset, ruleset.terms(ruleset.roles or self.usual_players()))
        return list(dict.fromkeys(["search", *registry.names]))

    def table_of(self, setup: Any, wished: Table) -> Table:
        """What the page has asked for. A seat with no name gets one. The seed and decks are as `wished`."""
        match setup:
            case {"rules": bool(rules), "seats": [*seats], "settings": {**settings}, "variants": [*variants]}:
                texts = [*variants, *settings.values()]
            case _:
                raise Refused("this is no way to set up a game.")
        if not all(map(_is_seat, seats)) or not all(
            isinstance(text, str) and text.isprintable() for text in texts
        ):
            raise Refused("this is no way to set up a game.")
        if not 0 < len(seats) <= MOST_SEATS:
            raise Refused(f"a table has from 1 to {MOST_SEATS} seats.")
        ruleset = self.ruleset if rules else None
        names = [
            " ".join(seat["name"].split()) or f"{'Bot' if seat['bot'] and ruleset else 'Player'} {number}"
            for number, seat in enumerate(seats, 1)
        ]
        if ruleset is None:
            return Table(names, seed=wished.seed)
        unnamed = ruleset.roles and not any(seat["name"].strip() for seat in seats)
        bots = {str(number): seat["bot"] for number, seat in enumerate(seats, 1) if seat["bot"]}
        typed = {str(key): str(value) for key, value in settings.items()}
        return Table(
            ruleset.roles if unnamed else _checked_names(names),
            bots,
            typed,
            variants,
            seed=wished.seed,
            decks=wished.decks,
        )


def _is_seat(seat: Any) -> bool:
    return (
        isinstance(seat, Mapping)
        and isinstance(seat.get("name"), str)
        and isinstance(seat.get("bot", 0), str | None)
    )


def _checked_names(names: Sequence[str]) -> list[str]:
    for name in names:
        if len(name) > _NAME_LENGTH or not name.isprintable() or '"' in name:
            raise wrong_call(
                f"the name {quote(name)} must have at most {_NAME_LENGTH} letters, and no double quote."
            )
        if caseless(name) in ("all", "draw", "nobody"):
            raise wrong_call(f"in a log, {quote(name)} is a result, so it cannot be a name. Choose another.")
    if not 0 < len(set(map(caseless, names))) == len(names) <= MOST_SEATS:
        raise wrong_call(f"a table has from 1 to {MOST_SEATS} players, whose names must differ.")
    return list(names)


def _declared(declared: Declaration, scopes: Scopes) -> Json:
    game = scopes.game
    usual = default_of(declared, game.min_players)
    text = markup.plain(scopes.text(declared.phrase, scopes.root.child({"value": usual})), icons=False)
    return {
        "name": declared.name,
        "title": declared.title,
        "text": text if "phrase" in declared.spec else "",
        "type": declared.type,
        "choices": [show(choice) for choice in declared.spec.get("choices", ())] or None,
        "usual": "by the number of players" if "by-players" in declared.spec else show(usual),
        "variant": declared.variant,
    }
