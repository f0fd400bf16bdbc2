"""Who sits where in a live game, and whether a log on disk is that game."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from cardwright.core.files import read_bytes
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, Place, refusal, wrong_call
from cardwright.core.words import NameIndex, fold, list_parts
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.header import agree, write_header
from cardwright.referee.lines import LOG_BYTES, find, read_lines
from cardwright.referee.live_game import Dealing, Experts, Sitting
from cardwright.referee.log_files import log_text
from cardwright.referee.vocabulary import quoted

Hire = Callable[[Ruleset, Terms], Experts]


@dataclass(frozen=True)
class Table:
    """Who plays, and how. What is left out is asked for, has its default, or is as in the resumed log."""

    players: Sequence[str] = ()
    bots: Mapping[str, str] = field(default_factory=dict)
    """The bot, such as `random`, for each player's name or seat (from 1). A new name takes the next seat."""
    settings: Mapping[str, str] = field(default_factory=dict)
    variants: Sequence[str] = ()
    deal: bool = False
    """Whether cardwright deals and rolls, as it always does with a bot or a seed."""
    seed: int | None = None
    decks: Sequence[str | Path] = ()
    """Each player's own deck, in the order of the seats. The files must lie in the log's folder."""


def sit_down(
    ruleset: Ruleset, table: Table, log: str | Path | None, ask_players: Callable[[], str], experts: Hire
) -> Sitting:
    """The game in `log`. Without one, the first `<game>.log` that is free, or unfinished and fits `table`."""
    name = ruleset.game.name
    paths = (Path(f"{name}.log" if n == 1 else f"{name}-{n}.log") for n in count(1))
    for path in paths if log is None else [Path(log)]:
        text = log_text(read_bytes(path, LOG_BYTES), Place(path)) if path.exists() else ""
        if not text.strip():
            needs_names = not (table.players or table.bots or ruleset.roles)
            people = [name.strip('"') for name in list_parts(ask_players())] if needs_names else table.players
            return Sitting(ruleset, path, new_header(ruleset, table, people, experts, path), experts)
        try:
            sitting = _resume(ruleset, table, path, text, experts)
        except CardwrightError as error:
            # A log that may be this very game must not be passed over in silence for a mere slip in it.
            if log is not None or error.status == 1:
                raise
            continue
        if log is not None or sitting.match.request is not None:
            break
    return sitting


def _resume(ruleset: Ruleset, table: Table, path: Path, text: str, experts: Hire) -> Sitting:
    named = find(read_lines(text, Place(path)), "game")
    if named is None or fold(named.value) not in (fold(ruleset.game.name), fold(ruleset.game.title)):
        raise refusal(Place(path), "option", f"this is not a log of {ruleset.game.title}. Name another file.")
    sitting = Sitting(ruleset, path, text, experts)
    if table != Table():
        wanted = Sitting(
            ruleset, path, new_header(ruleset, table, table.players, experts, path, sitting), experts
        )
        if (wanted.terms, wanted.dealing) != (sitting.terms, sitting.dealing):
            message = (
                "this log was started with other options. Leave them out to resume it, or name another file."
            )
            raise refusal(Place(path), "option", message)
    return sitting


def new_header(
    ruleset: Ruleset,
    table: Table,
    people: Sequence[str],
    experts: Hire,
    log: Path,
    resumed: Sitting | None = None,
) -> str:
    people = list(people or (resumed.terms.players if resumed and not ruleset.roles else ()))
    if not ruleset.roles:
        people = _with_bots(people, table.bots, ruleset.game.min_players)
    terms = agree(ruleset, people or ruleset.roles, table.settings, table.variants)
    lines = write_header(ruleset, terms, people)
    if table.deal or table.bots or table.seed is not None:
        seats = Sitting(ruleset, Path(), "\n".join(lines), experts).seats
        seats.add((str(seat + 1), seat) for seat in range(len(terms.players)))
        bots = {}
        for name, bot in table.bots.items():
            if (seat := seats.get(name)) is None or seat < 0:
                raise wrong_call(f"no player is called {quote(name)}. {suggest(name, terms.players)}")
            bots[seat] = bot
        seed = resumed.dealing.seed if resumed and resumed.dealing else secrets.randbelow(10**9)
        lines.append(str(Dealing(seed if table.seed is None else table.seed, bots)))
    return "\n".join([*lines, *_deck_lines(ruleset, terms, table.decks, log)])


def _deck_lines(ruleset: Ruleset, terms: Terms, decks: Sequence[str | Path], log: Path) -> Iterator[str]:
    if decks and not ruleset.takes_decks:
        raise wrong_call(f"players bring no decks of their own to {ruleset.game.title}. Leave out --decks.")
    if decks and len(decks) != len(terms.players):
        raise wrong_call(f"--decks names {len(decks)} for {len(terms.players)} players. Give one for each.")
    folder = log.parent.resolve()
    for name, deck in zip(terms.players, map(Path, decks), strict=False):
        if not deck.resolve().is_relative_to(folder):
            raise wrong_call(f"--decks: a log finds decks in its own folder. Copy {quote(deck)} to {folder}.")
        yield f"deck: {quoted(name)} {deck.resolve().relative_to(folder).as_posix()}"


def _with_bots(people: list[str], bots: Mapping[str, str], fewest: int) -> list[str]:
    """The players, with a seat for each bot that is not among them and, if need be, one for the user."""
    known = NameIndex((name, name) for name in people)
    named = [name for name in bots if not name.isdecimal() and known.get(name) is None]
    if people:
        return people + named
    numbers = [int(name[:3]) for name in bots if name.isdecimal()]
    size = max(fewest, len(bots), *numbers)
    seats = [n for n in range(1, size + 1) if n not in numbers] if bots else []
    # Named bots take the last seats, so that the user starts.
    names = {n: f"Bot {n}" for n in numbers} | dict(zip(seats[::-1], named[::-1], strict=False))
    return [names.get(n, f"Player {n}") for n in range(1, size + 1)] if bots else []
