"""`simulate`: bots play many games."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

from cardwright.api.editions import open_edition
from cardwright.api.games import GameLike, Source, read_game
from cardwright.deck.files import read_bytes
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import Problems, quote, wrong_call
from cardwright.deck.saving import output_folder, write_whole
from cardwright.deck.values import slug
from cardwright.lab.batches import Arm, Tally, pack
from cardwright.lab.bots import Stable
from cardwright.lab.edits import edited, is_card_edit
from cardwright.lab.findings import AS_GIVEN, Simulation
from cardwright.lab.results import result_of
from cardwright.lab.workers import run_here, run_on_cluster
from cardwright.referee.blame import watching
from cardwright.referee.header import agree
from cardwright.referee.ruleset import Ruleset, load_rules
from cardwright.referee.table import Terms

MOST_GAMES, MOST_VALUES = 10**9, 100
_PICTURE_WIDTH, _MOST_PICTURES = 200, 300


def simulate(
    game: GameLike,
    *,
    games: int = 1000,
    seed: int = 1,
    bots: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    variants: Sequence[str] = (),
    against: str | Path | None = None,
    sweep: Mapping[str, Sequence[object]] | None = None,
    logs: str | Path | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play the game, the edition `against` and each combination in `sweep`, all on the same seeds.

    `bots` are in seat order. A key of `settings` or `sweep` is a setting, or a card's number such as
    `Wrench.atk`. `jobs` processes play, so a script calls this under `if __name__ == "__main__"`.
    """
    settings, sweep = settings or {}, sweep or {}
    if not 1 <= games <= MOST_GAMES or (jobs is not None and jobs < 1):
        raise wrong_call(f"--games must be from 1 to {MOST_GAMES:,}, and --jobs 1 or more.")
    if not 1 <= prod(map(len, sweep.values())) <= MOST_VALUES:
        raise wrong_call(f"--sweep takes from 1 to {MOST_VALUES} combinations, as in --sweep hp=10,12,14.")
    loaded, warnings = read_game(game)
    if logs is not None and (edits := [key for key in (*settings, *sweep) if is_card_edit(loaded, key)]):
        raise wrong_call(
            f"a log cannot say that {quote(edits[0])} was changed, so the referee would refuse it. "
            "Leave out --logs, or make the edit in a copy of the game."
        )
    ruleset = load_rules(loaded)
    seats = _seats(ruleset, bots)
    given = ", ".join([*_written(settings), *variants]) or AS_GIVEN
    arms = [_arm(given, ruleset, seats, settings, variants)]
    for values in product(*sweep.values()) if sweep else ():
        point = dict(zip(sweep, values, strict=True))
        arms.append(_arm(", ".join(_written(point)), ruleset, seats, {**settings, **point}, variants))
    arms = [replace(arm, keeps_logs=logs is not None) for arm in arms]

    with ExitStack() as stack:
        if against is not None:
            named = stack.enter_context(open_edition(against)) if isinstance(against, str) else against
            old, _ = read_game(replace(game, game=named) if isinstance(game, Source) else named)
            # Both editions play by the same settings, but an edited card belongs to the new one.
            agreed = {key: value for key, value in settings.items() if not is_card_edit(loaded, key)}
            arms.append(_arm(str(against), load_rules(old), seats, agreed, variants))
        output = None if logs is None else stack.enter_context(output_folder(Path(logs), "simulate"))
        packed, tallies = pack(arms), [Tally() for _ in arms]
        run = run_on_cluster(packed, seed, games, cluster) if cluster else run_here(packed, seed, games, jobs)
        for batch in stack.enter_context(closing(run)):
            for tally, more in zip(tallies, batch.tallies, strict=True):
                tally += more
            for index, number, text in batch.logs:
                assert output
                stem = f"{index}-{slug(arms[index].label)[:80]}" if index else loaded.name
                output.write(f"{stem}-{number + 1:0{len(str(games))}}.log", text)
            if progress:
                progress(tallies[0].lengths.total(), games)
    earlier = None if against is None else result_of(arms.pop(), tallies.pop(), -1)
    result, *swept = (result_of(*pair, min(n, 1)) for n, pair in enumerate(zip(arms, tallies, strict=True)))
    unit = "round" if ruleset.rules.in_rounds else "turn"
    return Simulation(result, seed, unit, earlier, tuple(swept), warnings)


def write_simulation(simulation: Simulation, path: str | Path) -> None:
    """Write one self-contained HTML page: the findings, then charts, with the cards' pictures."""
    from cardwright.lab.report import render_report

    shown = [result.card for result in simulation.result.cards[:_MOST_PICTURES]]
    write_whole(Path(path), render_report(simulation, _pictures(simulation.result.game, shown)))


def set_up(
    ruleset: Ruleset, seats: int, settings: Mapping[str, object], variants: Sequence[str]
) -> tuple[Ruleset, Terms]:
    """The rules and terms for so many players, with `settings` as `--set` takes them."""
    typed = {key: str(value) for key, value in settings.items()}
    if edits := {key: typed.pop(key) for key in settings if is_card_edit(ruleset.game, key)}:
        ruleset = load_rules(edited(ruleset, edits))
    players = ruleset.roles or [f"Player {seat + 1}" for seat in range(seats)]
    with watching(ruleset.game.rules):
        return ruleset, agree(ruleset, players, typed, variants)


def _seats(ruleset: Ruleset, bots: Sequence[str]) -> tuple[str, ...]:
    """A bot for each seat. One alone takes them all, unless the game can be played alone."""
    game, names = ruleset.game, tuple(name.strip().casefold() for name in bots)
    fewest, most = (len(ruleset.roles),) * 2 if ruleset.roles else (game.min_players, game.max_players or 100)
    seats = (names * fewest if len(names) == 1 else names) or ("random",) * min(max(fewest, 2), most)
    if not fewest <= len(seats) <= most:
        takes = fewest if fewest == most else f"{fewest} to {most}"
        raise wrong_call(f"--bots names {len(seats)} players, but {game.title} takes {takes}.")
    return seats


def _arm(
    label: str,
    ruleset: Ruleset,
    bots: tuple[str, ...],
    settings: Mapping[str, object],
    variants: Sequence[str],
) -> Arm:
    ruleset, terms = set_up(ruleset, len(_seats(ruleset, bots)), settings, variants)
    for name in bots:
        Stable(ruleset, terms).maker(name)
    assert ruleset.game.rules
    return Arm(label, terms, read_bytes(ruleset.game.rules), bots)


def _written(settings: Mapping[str, object]) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]


def _pictures(game: Game, cards: Sequence[Card]) -> dict[Card, str]:
    """Each card's front as a data address. A face with problems is still shown: `validate` reports them."""
    from cardwright.press.compose import compose
    from cardwright.press.raster import Frame, pictures

    fronts = {piece.card: piece.front for piece in compose(game, cards, Problems())}
    widest = max((face.size.width for face in fronts.values()), default=1)
    frame, addresses = Frame(_PICTURE_WIDTH * 72 / widest), {}
    for card, picture in zip(fronts, pictures(list(fronts.values()), frame), strict=True):
        picture.save(content := io.BytesIO(), "WEBP", quality=85)
        addresses[card] = "data:image/webp;base64," + base64.b64encode(content.getvalue()).decode()
    return addresses
