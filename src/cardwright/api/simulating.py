"""`simulate`: bots play many games."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path

from cardwright.core.files import read_bytes
from cardwright.core.messages import quote
from cardwright.core.problems import Problem, Problems, wrong_call
from cardwright.core.saving import output_folder, write_whole
from cardwright.core.values import slug
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.game.source import GameLike, Source, read_game
from cardwright.lab.batches import Tally, pack, play_batch
from cardwright.lab.edits import is_card_edit
from cardwright.lab.findings import AS_GIVEN, Simulation
from cardwright.lab.results import result_of
from cardwright.lab.setup import arm_for, as_options, blaming_options, read_decks, seats_for, with_policy
from cardwright.lab.workers import run_here, run_on_cluster

MOST_GAMES, MOST_VALUES = 10**9, 100
_MOST_PICTURES = 300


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
    decks: Sequence[str | Path] = (),
    learning: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play the game, the edition `against` and each combination in `sweep`, all on the same seeds.

    `bots` and `decks` are in seat order. A key of `settings` or `sweep` is a setting, or a card's number
    such as `Wrench.atk`. `jobs` processes play, so a script calls this under `if __name__ == "__main__"`.
    `learning` is told of the progress of the bot `learn`, as `progress` is of the games.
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
    seats, saving = _seats(ruleset, bots, decks), Problems()
    deck_files = read_decks(ruleset, len(seats), decks, saving)
    arm_of = partial(arm_for, decks=decks)
    given = ", ".join([*as_options(settings), *variants]) or AS_GIVEN
    arms = [arm_of(given, ruleset, seats, settings, variants)]
    for values in product(*sweep.values()) if sweep else ():
        point = dict(zip(sweep, values, strict=True))
        label = ", ".join(as_options(point))
        arms.append(arm_of(label, ruleset, seats, {**settings, **point}, variants, point))
    arms = [replace(arm, keeps_logs=logs is not None) for arm in arms]

    def play_unedited() -> None:
        quick = tuple("random" if name == "learn" else name for name in seats)
        play_batch(pack([arm_of(AS_GIVEN, ruleset, quick, {}, variants)]), seed, range(min(games, 50)))

    options = [*(f"--set {pair}" for pair in as_options(settings)), *(f"--sweep {key}" for key in sweep)]
    with ExitStack() as stack:
        if against is not None:
            from cardwright.game.earlier import open_edition

            named = stack.enter_context(open_edition(against)) if isinstance(against, str) else against
            old, _ = read_game(replace(game, game=named) if isinstance(game, Source) else named)
            # Both editions play by the same settings, but an edited card belongs to the new one.
            agreed = {key: value for key, value in settings.items() if not is_card_edit(loaded, key)}
            arms.append(arm_of(str(against), load_rules(old), seats, agreed, variants))
        output = None
        if logs is not None:
            output = stack.enter_context(output_folder(Path(logs), "simulate", problems=saving))
            for seat, (name, _) in deck_files.items():
                output.write(name, read_bytes(Path(decks[seat])))
        stack.enter_context(blaming_options(options, play_unedited))
        arms = [with_policy(arm, seed, learning) for arm in arms]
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
    return Simulation(result, seed, unit, earlier, tuple(swept), (*warnings, *saving))


def trace(
    game: GameLike,
    *,
    games: int = 1000,
    seed: int = 1,
    bots: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    variants: Sequence[str] = (),
    decks: Sequence[str | Path] = (),
) -> Iterator[str]:
    """The lines that tell one of the games that `simulate` would play: the first to fail, if one does."""
    from cardwright.lab.tracing import trace_game

    ruleset = load_rules(read_game(game)[0])
    seats = _seats(ruleset, bots, decks)
    arm = arm_for(AS_GIVEN, ruleset, seats, settings or {}, variants, decks=decks)
    return trace_game(with_policy(arm, seed), seed, games)


def _seats(ruleset: Ruleset, bots: Sequence[str], decks: Sequence[str | Path]) -> tuple[str, ...]:
    """Where players bring decks, there are as many seats as decks."""
    return seats_for(ruleset, bots, len(decks) if decks and ruleset.takes_decks else None)


def write_simulation(simulation: Simulation, path: str | Path) -> tuple[Problem, ...]:
    """Write one self-contained HTML page: the findings, charts and cards' pictures. Returns any warnings."""
    from cardwright.press.exports.thumbnails import thumbnails
    from cardwright.reports.simulation import render_report

    shown = [result.card for result in simulation.result.cards[:_MOST_PICTURES]]
    return write_whole(Path(path), render_report(simulation, thumbnails(simulation.result.game, shown)))
