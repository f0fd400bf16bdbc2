"""One table and those around it: their moves, the bots' turns, undo by consent, and saving after each step.

Everything here runs on the server's loop. A game is changed only under the lock, on a thread beside it.
"""

from __future__ import annotations

import asyncio
import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardwright.core.problems import CardwrightError
from cardwright.engine.blame import watching
from cardwright.web.changes import Changes
from cardwright.web.preview.worker import problems_in
from cardwright.web.table.faces import Faces, ShownFaces
from cardwright.web.table.play import Automatic, Json, Play, Refused, Sight, Undo
from cardwright.web.table.saving import SavedGame
from cardwright.web.table.sharing import Links
from cardwright.web.threads import in_background

PACES = {"step": None, "slow": 1.8, "usual": 0.8, "fast": 0.3, "instant": 0.0}
"""The seconds for which a step is shown before a bot or chance takes the next."""


class Stale(Refused):
    """The request answers something that is no longer asked."""


@dataclass(frozen=True)
class Shown:
    """What one seat, or with None the whole table, is shown of the game now."""

    sight: Sight
    pictures: frozenset[str]
    stamp: str
    """A move must bring it back. It changes with each of the seat's own moves, and each new request."""
    undo: Undo
    last_move: int | None
    """It counts the others' unseen steps too, so no guest may be sent it."""


@dataclass
class Asking:
    """A seat's wish to undo, and the seats that have yet to agree."""

    number: int
    by: int
    waiting: set[int]


class Room:
    def __init__(self) -> None:
        self.changes, self.links = Changes(), Links()
        self.play: Play | None = None
        self.faces: Faces | None = None
        self.saved: SavedGame | None = None
        self.shown: Mapping[int | None, Shown] = {}
        self.has_secrets = self.paused = False
        self.asking: Asking | None = None
        self.trouble: str | None = None
        """Why the game could not be saved or played on."""
        self.pace = "usual"
        self.games = 0
        """How many games have been played here."""
        self._about: Json = {}
        self._undos = 0
        self._moves = Counter[int]()
        self._lock, self._stepped = asyncio.Lock(), asyncio.Event()
        self._machine: asyncio.Task[None] | None = None
        self._shown_at, self._news = 0.0, 0
        """When something last happened for all to see, and how much there is to read of it."""

    @property
    def people(self) -> list[int]:
        play = self.play
        return [seat for seat in range(len(play.players)) if seat not in play.bots] if play else []

    def restore(self, record: Json) -> None:
        """Take up the seats' links and the counts from a saved game, before `begin`."""
        self.links = Links(
            {int(seat): secret for seat, secret in record["links"].items()}, set(record["taken"])
        )
        self.games, self._undos, self.pace = record["games"] - 1, record["undos"], record["pace"]
        self._moves = Counter({int(seat): count for seat, count in record["moves"].items()})

    async def begin(self, play: Play, faces: Faces, saved: Callable[[], SavedGame], about: Json) -> None:
        """Put a game on the table. `about` is saved with it."""
        async with self._lock:
            if self.play:
                self.play.close()
            self.play, self.faces, self.saved, self._about = play, faces, saved(), about
            self.games += 1
            self.asking, self.has_secrets = None, False
            await self._change(lambda: None)

    def close(self) -> None:
        """Hang up on every screen, and stop the bots. Any thread may call this."""
        self.changes.close()
        if self.play:
            self.play.close()

    async def act(self, seat: int, stamp: str, action: Mapping[str, Any]) -> str:
        """Make a seat's move, and give the stamp for its next."""

        def move() -> None:
            play.act(seat, action)
            self._moves[seat] += 1
            self.asking = None

        async with self._lock:
            play = self._checked(seat, stamp)
            try:
                await self._change(move)
            except CardwrightError as error:
                self.trouble = f"The rules failed, so a move was not made. {error}"
                self.changes.announce()
                raise
            return self.shown[seat].stamp

    async def hint(self, seat: int, stamp: str) -> Json:
        async with self._lock:
            work = await in_background(partial(self._checked(seat, stamp).hinter, seat))
        return await in_background(work)

    async def ask_undo(self, seat: int, stamp: str) -> None:
        async with self._lock:
            self._checked(seat, stamp)
            if self.shown[seat].undo == "nothing" or self.asking:
                raise Refused(
                    "someone has asked already." if self.asking else "you have no move to take back."
                )
            others = set(self.people) - {seat} if self.shown[seat].undo == "seen" else set()
            self._undos += 1
            self._moves[seat] += 1
            self.asking = Asking(self._undos, seat, others)
            await self._change(self._undo_if_agreed)

    async def consent(self, seat: int, number: int, agrees: bool) -> None:
        async with self._lock:
            asking = self.asking
            if not asking or asking.number != number or seat not in asking.waiting | {asking.by}:
                raise Stale("that is no longer asked.")
            asking.waiting.discard(seat)
            self.asking = asking if agrees else None
            await self._change(self._undo_if_agreed)

    def _undo_if_agreed(self) -> None:
        if self.play and self.asking and not self.asking.waiting:
            self.play.undo(self.asking.by)
            self._moves.update(self.people)
            self.asking = None

    async def adjust(self, change: Callable[[], object]) -> None:
        """Change the pace or the links, and save that with the game."""
        async with self._lock:
            change()
            if self.play:
                await in_background(self._save)
            self._stepped.set()
            self.changes.announce()

    def step(self) -> None:
        """Let one step be taken, at the pace at which each waits for a click."""
        self._stepped.set()

    def _checked(self, seat: int, stamp: str) -> Play:
        if not self.play or seat not in self.people:
            raise Refused("this seat is not a person's in the game that is being played.")
        if stamp != self.shown[seat].stamp:
            raise Stale("the game has moved on, so that move was not made.")
        return self.play

    async def _change(self, change: Callable[[], None]) -> None:
        """Make a change, save it, and only then show it."""

        def work() -> Mapping[int | None, Shown]:
            change()
            self._save()
            # The rules' own code may word a position or an objection.
            with watching(self.play.game.rules if self.play else None):
                return {seat: self._show(seat) for seat in (None, *self.people)}

        before, self.shown = self.shown, await in_background(work)
        if None not in before or before[None].sight.lines != self.shown[None].sight.lines:
            self._shown_at = time.monotonic()
            self._news = len(self.shown[None].sight.lines) - (len(before[None].sight.lines) if before else 0)
            # A turn's end is worth a longer look, as when a trick has been taken.
            self._news += (
                bool(before) and before[None].sight.scene["turn"] != self.shown[None].sight.scene["turn"]
            )
        assert self.play
        self.has_secrets |= self.play.has_secrets
        self.paused = False
        self.changes.announce()
        if self._machine and self._machine is not asyncio.current_task():
            self._machine.cancel()
        self._machine = None if self.asking else asyncio.create_task(self._take_automatic_step(self.play))

    def _show(self, seat: int | None) -> Shown:
        assert self.play and self.faces
        faces = ShownFaces(self.faces, self.play.game)
        scene, lines = self.play.sight(seat, faces)
        moves = None if seat is None else self._moves[seat]
        asked = json.dumps([self.games, seat, moves, scene["offer"]])
        stamp = hashlib.sha256(asked.encode()).hexdigest()[:16]
        last_move = None if seat is None else self.play.last_move(seat)
        undo = "nothing" if seat is None else self.play.would_undo(seat)
        return Shown(
            Sight({**scene, "faces": faces.json}, lines), frozenset(faces.pictures), stamp, undo, last_move
        )

    def _save(self) -> None:
        assert self.play and self.saved
        record = {
            **self._about,
            "over": self.play.over,
            "play": self.play.record(),
            "links": self.links.secrets.copy(),
            "taken": sorted(self.links.taken),
            "games": self.games,
            "undos": self._undos,
            "moves": self._moves,
            "pace": self.pace,
        }
        try:
            self.saved.save(self.play.log(), record)
            self.trouble = None
        except CardwrightError as error:
            self.trouble = f"The game is not being saved. {error}"

    async def _take_automatic_step(self, play: Play) -> None:
        """A bot thinks outside the lock. Any change meanwhile cancels this, and starts it anew."""
        try:
            async with self._lock:
                step: Automatic | None = await in_background(play.automatic)
            if step is None:
                return
            thought = await in_background(step.think)
            await self._wait_for_pace()
            async with self._lock:
                await self._change(partial(step.take, thought))
        except Exception as error:
            self.trouble = f"The game cannot go on. {problems_in(error)[0]}"
            self.changes.announce()

    async def _wait_for_pace(self) -> None:
        while True:
            pace, seconds = self.pace, PACES[self.pace]
            self._stepped.clear()
            if self.paused != (seconds is None):
                self.paused = seconds is None
                self.changes.announce()
            with suppress(TimeoutError):
                share = min(max(0.6 + 0.4 * self._news, 1), 2.2)
                rest = None if seconds is None else self._shown_at + seconds * share - time.monotonic()
                await asyncio.wait_for(self._stepped.wait(), rest)
            if pace == self.pace:
                return
