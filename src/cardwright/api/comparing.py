"""`diff`: what an edit changed, and what must be reprinted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from cardwright.analysis.diff import Diff, compare
from cardwright.core.problems import Place, Problems, refusal
from cardwright.core.run_record import current_record, recorded_run
from cardwright.core.saving import check_output, write_whole
from cardwright.game.earlier import open_edition
from cardwright.game.model import Game
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike, as_source, open_game


@recorded_run()
def diff(
    old: GameLike,
    new: GameLike,
    selection: Selection | None = None,
    *,
    notes: Path | None = None,
    picture: Path | None = None,
) -> Diff:
    """Compare two editions, either of which may be `REV:PATH`. Can write patch notes and a PNG."""
    for path, suffixes in ((notes, (".md", ".markdown", ".txt")), (picture, (".png",))):
        if path and path.suffix.lower() not in suffixes:
            raise refusal(Place(path), "option", f"this file's name must end in {suffixes[0]}.")
    problems = Problems()
    with _edition(old, Problems(), as_source(new).game) as was, _edition(new, problems) as now:
        # Comparing reads no document, but each is a source even so.
        current_record().inputs.update(was.documents.values(), now.documents.values())
        if notes:
            check_output(notes)
        result = compare(was, now, selection, picture, problems)
    if notes:
        write_whole(notes, result.patch_notes(), problems=problems)
    return replace(result, warnings=tuple(problems))


@contextmanager
def _edition(game: GameLike, problems: Problems, current: str | Path = ".") -> Iterator[Game]:
    source = as_source(game)
    named = source.game
    with open_edition(named, current) if isinstance(named, str) else nullcontext(named) as opened:
        loaded = open_game(replace(source, game=opened), problems, strict_box=False)
        problems.check()
        yield loaded
