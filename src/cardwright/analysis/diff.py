"""What an edit changed, and what must be reprinted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.analysis.changes import Change, Changes, Differences, changes
from cardwright.core.messages import plural
from cardwright.core.problems import CardwrightError, Problem, Problems
from cardwright.core.saving import write_whole
from cardwright.core.values import show
from cardwright.game.earlier import titled_as
from cardwright.game.effect_cells import as_cell
from cardwright.game.model import Card, Game
from cardwright.game.selection import Selection, select
from cardwright.press.compose import Look, compose
from cardwright.press.exports.before_after import before_and_after
from cardwright.press.marks import Piece, copies_in
from cardwright.press.reprints import reprints


@dataclass(frozen=True)
class Diff:
    old: Game
    new: Game
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[Change, ...]
    game: Differences
    """What differs in game.yaml."""
    to_print: Mapping[Card, int]
    """The copies that are new, or that look different."""
    to_take_out: Mapping[Card, int]
    warnings: tuple[Problem, ...]

    @property
    def reprint(self) -> int:
        return sum(self.to_print.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "added": [card.name for card in self.added],
            "removed": [card.name for card in self.removed],
            "changed": [
                {"name": c.new.name, "deck": c.new.deck, "fields": _lists(c.fields)} for c in self.changed
            ],
            "reprint": self.reprint,
            "game": _lists(self.game),
            "print": _copies(self.to_print),
            "take_out": _copies(self.to_take_out),
        }

    def outline(self) -> dict[str, list[tuple[str, list[str]]]]:
        """The changes in words: under each heading, items with their details."""
        sections: dict[str, list[tuple[str, list[str]]]] = {
            "Added": [(_counted(card, card.count), _facts(card)) for card in self.added],
            "Removed": [(_counted(card, card.count), []) for card in self.removed],
            "Changed": [(change.new.name, _field_changes(change)) for change in self.changed],
            "The game": [(_arrow(key, *pair), []) for key, pair in self.game.items()],
            f"Print {plural(self.reprint, 'copy', 'copies')}": [
                (_counted(*c), []) for c in self.to_print.items()
            ],
            "Take out": [(_counted(*copies), []) for copies in self.to_take_out.items()],
        }
        return {heading: items for heading, items in sections.items() if items}

    def patch_notes(self) -> str:
        """The changes as Markdown."""
        lines = [f"# {_escape(self.new.title)}: patch notes", ""]
        lines.append(
            f"From edition {self.old.edition} to {self.new.edition}." if self.outline() else "No changes."
        )
        for heading, items in self.outline().items():
            lines += ["", f"## {heading}", ""]
            for item, details in items:
                lines.append(f"- **{_escape(item)}**" if details else f"- {_escape(item)}")
                lines += [f"  - {_escape(detail)}" for detail in details]
        return "\n".join(lines) + "\n"


def compare(
    was: Game, now: Game, selection: Selection | None, picture: Path | None, problems: Problems
) -> Diff:
    """What changed among the chosen cards. With `picture`, they are also drawn before and after."""
    found = changes(was, now)
    old_pieces, new_pieces = _pieces(titled_as(was, now), Problems()), _pieces(now, problems)
    chosen = _chosen(was, now, found, selection)
    printed, taken = ([p for p in pieces if p.card in chosen] for pieces in reprints(old_pieces, new_pieces))
    result = Diff(
        old=was,
        new=now,
        added=tuple(card for card in found.added if card in chosen),
        removed=tuple(card for card in found.removed if card in chosen),
        changed=tuple(change for change in found.changed if change.new in chosen),
        game=found.game,
        to_print=dict(copies_in(printed)),
        to_take_out=dict(copies_in(taken)),
        warnings=tuple(problems),
    )
    if picture:
        write_whole(
            picture, before_and_after(list(_pairs(old_pieces, new_pieces, result, found))), problems=problems
        )
    return result


def _pieces(game: Game, problems: Problems) -> list[Piece]:
    """A face that is wrong must not hide what changed, and long text or missing art is for `validate`."""
    drawing = Problems()
    pieces = compose(game, game.cards, drawing, Look(draft=True))
    errors = (problem for problem in drawing if problem.forgiven or problem.severity == "error")
    told = (problem for problem in errors if problem.code not in ("missing-art", "bad-art", "overflow"))
    problems.extend(replace(problem, severity="warning") for problem in told)
    return pieces


def _chosen(old: Game, new: Game, found: Changes, selection: Selection | None) -> set[Card]:
    """The cards that the selection picks in either edition, as they are in both."""
    chosen, refusals = set[Card](), []
    selection = selection or Selection()
    for part in [replace(selection, only=[name]) for name in selection.only] or [selection]:
        for game in (old, new):
            try:
                chosen.update(select(game, part))
            except CardwrightError as error:
                refusals.append(error)
        if len(refusals) > 1:
            raise refusals[-1]
        refusals.clear()
    return chosen.union(*(pair for pair in found.earlier.items() if not chosen.isdisjoint(pair)))


def _pairs(
    old: list[Piece], new: list[Piece], result: Diff, found: Changes
) -> Iterator[tuple[Piece | None, Piece | None]]:
    first = {piece.card: piece for piece in reversed([*old, *new])}
    changed = {change.new for change in result.changed}
    for card in result.new.cards:
        if card in result.to_print or card in changed or card in result.added:
            yield (first[found.earlier[card]] if card in found.earlier else None), first[card]
    yield from ((first[card], None) for card in result.removed)


def _lists(differences: Differences) -> dict[str, list[Any]]:
    return {field: list(pair) for field, pair in differences.items()}


def _copies(copies: Mapping[Card, int]) -> list[dict[str, Any]]:
    return [{"name": card.name, "deck": card.deck, "count": count} for card, count in copies.items()]


def _counted(card: Card, count: int) -> str:
    return f"{count} × {card.name}"


def _facts(card: Card) -> list[str]:
    shown = {**card.fields, "effects": as_cell(card.effects)}
    return [f"{k}: {show(v)}" for k, v in shown.items() if k not in ("name", "id", "count") and show(v)]


def _field_changes(change: Change) -> list[str]:
    effects = (as_cell(change.old.effects), as_cell(change.new.effects))
    return [
        _arrow(field, *(effects if field == "effects" else pair)) for field, pair in change.fields.items()
    ]


def _arrow(field: str, old: Any, new: Any) -> str:
    return f"{field}: {show(old) or '(none)'} → {show(new) or '(none)'}".replace("\n", "\\n")


def _escape(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", " ".join(text.split()))
