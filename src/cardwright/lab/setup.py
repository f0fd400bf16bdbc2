"""The rules, terms and bots of each game that the lab compares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from cardwright.bots.registry import BotRegistry
from cardwright.core.problems import CardwrightError, Problems, wrong_call
from cardwright.core.values import slug
from cardwright.engine.blame import watching
from cardwright.engine.data.reading import copies_of
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.game.decklists.deck_file import read_player_deck
from cardwright.game.model import Card
from cardwright.lab.batches import Arm
from cardwright.lab.edits import edited, is_card_edit
from cardwright.referee.header import agree


def set_up(
    ruleset: Ruleset,
    seats: int,
    settings: Mapping[str, object],
    variants: Sequence[str],
    swept: Collection[str] = (),
    decks: Sequence[str | Path] = (),
) -> tuple[Ruleset, Terms]:
    """The rules and terms for so many players, with `settings` as `--set` takes them.

    A refusal names the option that is at fault: `--sweep` for the keys in `swept`, and else `--set`.
    """
    typed = {key: str(value) for key, value in settings.items()}
    try:
        return _set_up(ruleset, seats, typed, variants, decks)
    except CardwrightError as error:
        # If the game fails as it stands, that is the error to show.
        _set_up(ruleset, seats, {}, variants, decks)
        cause = error.problems[0]
    # Each option that the failure can do without is cleared.
    for key in list(typed):
        fewer = {other: value for other, value in typed.items() if other != key}
        try:
            _set_up(ruleset, seats, fewer, variants, decks)
        except CardwrightError as error:
            if error.problems[0].message == cause.message:
                typed = fewer
    named = " with ".join(f"{'--sweep' if key in swept else '--set'} {key}={typed[key]}" for key in typed)
    raise wrong_call(f"{named}: {cause.message}")


def _set_up(
    ruleset: Ruleset,
    seats: int,
    settings: Mapping[str, str],
    variants: Sequence[str],
    decks: Sequence[str | Path],
) -> tuple[Ruleset, Terms]:
    edits = {key: value for key, value in settings.items() if is_card_edit(ruleset.game, key)}
    if edits:
        ruleset = load_rules(edited(ruleset, edits))
    players = ruleset.roles or [f"Player {seat + 1}" for seat in range(seats)]
    others = {key: value for key, value in settings.items() if key not in edits}
    own = read_decks(ruleset, seats, decks, Problems())
    with watching(ruleset.game.rules):
        return ruleset, agree(ruleset, players, others, variants, own)


def read_decks(
    ruleset: Ruleset, seats: int, files: Sequence[str | Path], problems: Problems
) -> dict[int, tuple[str, tuple[Card, ...]]]:
    """For each seat, the name that its deck file gets beside the logs, and its copies."""
    if files and not ruleset.takes_decks:
        raise wrong_call(f"players bring no decks of their own to {ruleset.game.title}. Leave out --decks.")
    if files and len(files) != seats:
        raise wrong_call(f"--decks names {len(files)} for {seats} players. Give one for each.")
    read = {path: read_player_deck(ruleset.game, path, problems) for path in dict.fromkeys(map(Path, files))}
    if problems.failed:
        raise CardwrightError(replace(p, unreadable=True) for p in problems if p.severity == "error")
    # Two decks may have one name, and the logs' folder may hold the user's own files.
    return {
        seat: (f"deck-{seat + 1}-{slug(path.stem)[:60]}{path.suffix}", copies_of(read[path]))
        for seat, path in enumerate(map(Path, files))
    }


@contextmanager
def blaming_options(options: Sequence[str], play_without: Callable[[], object]) -> Iterator[None]:
    """Where the rules fail in play, blame the `options` as typed, if `play_without` them goes well."""
    try:
        yield
    except CardwrightError as error:
        cause = error.problems[0]
        if not options or cause.code != "rules-error":
            raise
        play_without()
        message = f"{' with '.join(options)}: the game cannot be played so. Its rules say: {cause.message}"
        raise wrong_call(f"{message} ({cause.at})" if cause.at.file else message) from None


def seats_for(ruleset: Ruleset, bots: Sequence[str], players: int | None = None) -> tuple[str, ...]:
    """A bot for each seat. One alone takes them all, unless the game can be played alone."""
    game, names = ruleset.game, tuple(name.strip().casefold() for name in bots)
    fewest, most = (len(ruleset.roles),) * 2 if ruleset.roles else (game.min_players, game.max_players or 100)
    takes = fewest if fewest == most else f"{fewest} to {most}"
    if players is not None and not fewest <= players <= most:
        raise wrong_call(f"{game.title} takes {takes} players, not {players}.")
    seats = names * (players or fewest) if len(names) == 1 else names
    seats = seats or ("random",) * (players or min(max(fewest, 2), most))
    if not fewest <= len(seats) <= most:
        raise wrong_call(f"--bots names {len(seats)} players, but {game.title} takes {takes}.")
    return seats


def arm_for(
    label: str,
    ruleset: Ruleset,
    bots: tuple[str, ...],
    settings: Mapping[str, object],
    variants: Sequence[str],
    swept: Collection[str] = (),
    decks: Sequence[str | Path] = (),
) -> Arm:
    ruleset, terms = set_up(ruleset, len(seats_for(ruleset, bots)), settings, variants, swept, decks)
    for name in bots:
        BotRegistry(ruleset, terms).maker(name)
    return Arm(label, terms, ruleset.files, bots)


def with_policy(arm: Arm, seed: int, progress: Callable[[int, int], None] | None = None) -> Arm:
    """The arm with what `learn` has learnt of it, if that bot plays. Workers then need not learn it again."""
    if "learn" not in arm.bots or "learn" in (ruleset := load_rules(arm.terms.game, arm.files)).bots:
        return arm
    with watching(ruleset.game.rules):
        return replace(arm, policy=BotRegistry(ruleset, arm.terms).policy(seed, progress))


def as_options(settings: Mapping[str, object]) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]
