"""The rules, terms and bots of each game that the lab compares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from cardwright.bots.registry import BotRegistry
from cardwright.core.problems import CardwrightError, wrong_call
from cardwright.engine.blame import watching
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.lab.batches import Arm
from cardwright.lab.edits import edited, is_card_edit
from cardwright.referee.header import agree


def set_up(
    ruleset: Ruleset,
    seats: int,
    settings: Mapping[str, object],
    variants: Sequence[str],
    swept: Collection[str] = (),
) -> tuple[Ruleset, Terms]:
    """The rules and terms for so many players, with `settings` as `--set` takes them.

    A refusal names the option that is at fault: `--sweep` for the keys in `swept`, and else `--set`.
    """
    typed = {key: str(value) for key, value in settings.items()}
    try:
        return _set_up(ruleset, seats, typed, variants)
    except CardwrightError as error:
        # If the game fails as it stands, that is the error to show.
        _set_up(ruleset, seats, {}, variants)
        cause = error.problems[0]
    # Each option that the failure can do without is cleared.
    for key in list(typed):
        fewer = {other: value for other, value in typed.items() if other != key}
        try:
            _set_up(ruleset, seats, fewer, variants)
        except CardwrightError as error:
            if error.problems[0].message == cause.message:
                typed = fewer
    named = " with ".join(f"{'--sweep' if key in swept else '--set'} {key}={typed[key]}" for key in typed)
    raise wrong_call(f"{named}: {cause.message}")


def _set_up(
    ruleset: Ruleset, seats: int, settings: Mapping[str, str], variants: Sequence[str]
) -> tuple[Ruleset, Terms]:
    edits = {key: value for key, value in settings.items() if is_card_edit(ruleset.game, key)}
    if edits:
        ruleset = load_rules(edited(ruleset, edits))
    players = ruleset.roles or [f"Player {seat + 1}" for seat in range(seats)]
    others = {key: value for key, value in settings.items() if key not in edits}
    with watching(ruleset.game.rules):
        return ruleset, agree(ruleset, players, others, variants)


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


def seats_for(ruleset: Ruleset, bots: Sequence[str]) -> tuple[str, ...]:
    """A bot for each seat. One alone takes them all, unless the game can be played alone."""
    game, names = ruleset.game, tuple(name.strip().casefold() for name in bots)
    fewest, most = (len(ruleset.roles),) * 2 if ruleset.roles else (game.min_players, game.max_players or 100)
    seats = (names * fewest if len(names) == 1 else names) or ("random",) * min(max(fewest, 2), most)
    if not fewest <= len(seats) <= most:
        takes = fewest if fewest == most else f"{fewest} to {most}"
        raise wrong_call(f"--bots names {len(seats)} players, but {game.title} takes {takes}.")
    return seats


def arm_for(
    label: str,
    ruleset: Ruleset,
    bots: tuple[str, ...],
    settings: Mapping[str, object],
    variants: Sequence[str],
    swept: Collection[str] = (),
) -> Arm:
    ruleset, terms = set_up(ruleset, len(seats_for(ruleset, bots)), settings, variants, swept)
    for name in bots:
        BotRegistry(ruleset, terms).maker(name)
    return Arm(label, terms, ruleset.files, bots)


def as_options(settings: Mapping[str, object]) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]
