"""What has happened in a game with rules, as lines for one seat: the steps, and the rules' own words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from cardwright.engine.match import Match
from cardwright.engine.views import View
from cardwright.engine.zone_rules import ZoneRules
from cardwright.web.table.play import Json
from cardwright.web.table.ruled_scenes import Scenes


class History:
    def __init__(self, scenes: Scenes) -> None:
        self._scenes = scenes
        self._said: dict[int, list[int]] = defaultdict(list)
        """For each turn's events, how many sentences the rules had said before."""
        self._noted = (0, 0)
        """A turn, and its sentences when it was last looked at."""
        self._told: dict[int | None, list[list[Json]]] = defaultdict(list)
        """For each seat, the lines of each turn that is over."""
        self._outcomes: dict[int, list[str]] = defaultdict(list)
        """For each turn, the changes of score and who went out, which rules as data do not tell."""
        self._standing: tuple[list[int], set[int]] | None = None

    def note(self, match: Match) -> None:
        """Call this after each answer."""
        turn, sentences = self._noted
        for played in match.history[turn:]:
            said = self._said[played.number]
            events = sum(not (event.request.secret and event.request.chance) for event in played.events)
            said += [sentences if played.number == turn else 0] * (events - len(said))
        self._noted = match.played.number, len(match.played.story or ())
        if isinstance(table := match.table, ZoneRules):
            self._note_outcomes(turn, table, is_over=match.played.number > turn or match.request is None)

    def _note_outcomes(self, turn: int, table: ZoneRules, is_over: bool) -> None:
        names, (scores, out) = self._scenes.names, self._standing or (table.scores, table.out)
        self._outcomes[turn] += [f"{names[seat]} is out." for seat in sorted(table.out - out)]
        if is_over and turn:
            changes = zip(names, scores, table.scores, strict=True)
            self._outcomes[turn] += [
                f"{name} has {new} ({new - old:+})." for name, old, new in changes if new != old
            ]
        self._standing = list(table.scores if is_over else scores), set(table.out)

    def needs_from(self, seat: int | None, turn: int) -> int:
        """The turn from which a seat's view must tell the history, if the game is in this turn."""
        return min(len(self._told[seat]), turn - 1)

    def lines(self, view: View) -> list[Json]:
        told = self._told[view.seat]
        turns = [list(self._turn(view, number)) for number in range(len(told), view.turn + 1)]
        lines = [line for own in (*told, *turns) for line in own]
        told += turns[:-1]
        return lines

    def _turn(self, view: View, turn: int) -> Iterator[Json]:
        story = [{"kind": "story", "text": sentence} for number, sentence in view.story if number == turn]
        events = [event for event in view.history if event.turn == turn]
        if story or events:
            yield self._scenes.heading(turn)
        marks = self._said[turn]
        # The view lacks others' choices that are still sealed, and how many there are must not show.
        sealed = next((index for index, event in enumerate(events) if event.sealed), len(events))
        marks = [*marks[:sealed], *[len(story)] * (len(events) - sealed)]
        said = 0
        for (before, event), same in groupby(zip(marks, events, strict=False)):
            yield from story[said:before]
            said = max(said, before)
            yield self._scenes.line(event, len(list(same)))
        yield from (
            story[said:] if story else ({"kind": "story", "text": words} for words in self._outcomes[turn])
        )
