"""What the table's owner does: start a game, take up a saved one, and open a log to replay."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.core.files import read_bytes
from cardwright.core.problems import NOWHERE, CardwrightError, Place, refusal, wrong_call
from cardwright.press.marks import Face
from cardwright.referee.lines import LOG_BYTES
from cardwright.referee.log_files import log_text
from cardwright.referee.seating import Table
from cardwright.web.preview.log_box import other_game
from cardwright.web.preview.worker import Worker, problems_in
from cardwright.web.table.faces import Faces
from cardwright.web.table.play import Json, Play, Refused
from cardwright.web.table.replay import Replay
from cardwright.web.table.room import Room
from cardwright.web.table.ruled_play import RuledPlay
from cardwright.web.table.saving import SavedGame, free_name, latest_log, read_record, was_edited
from cardwright.web.table.setups import Box
from cardwright.web.threads import in_background


@dataclass(frozen=True)
class Wishes:
    """What the command has asked of the table."""

    table: Table = field(default_factory=Table)
    log: Path | None = None
    share_on: str | None = None
    """The address on which guests are served."""


class Host:
    def __init__(self, worker: Worker, wishes: Wishes) -> None:
        self.worker, self.wishes, self.room = worker, wishes, Room()
        self.notice: str | None = None
        self.notes: list[str] = []
        self.has_rules = False
        self.log_to_replay: str | None = None
        self.replay: Replay | None = None
        self.replays = 0
        self.first: tuple[Play, Path] | None = None
        """The game that is on the table when it opens, and its log."""
        self._usual_seats = 0
        self._setup: Json | None = None
        self.latest_faces: Faces | None = None
        self._prepared = False
        self._opened: tuple[int, Box] | None = None
        self._opening: asyncio.Task[None] | None = None
        self._following: asyncio.Task[None] | None = None

    def _box(self) -> Box:
        """The game as its files are now. They are read again only after a save."""
        proofs, saves = self.worker.proofs, self.worker.saves
        if self._opened is None or self._opened[0] != saves:
            folder = self.wishes.log.parent if self.wishes.log else Path()
            self._opened = saves, Box.open(proofs.source, proofs.may_run_rules, folder)
        box = self._opened[1]
        self.has_rules, self.notes = box.ruleset is not None, box.notes
        return box

    def prepare(self) -> None:
        """Check the wishes, and find the game that the table opens with, if any. Nothing is written."""
        box, table, named = self._box(), self.wishes.table, self.wishes.log
        self._prepared = True
        self._usual_seats = len(box.usual_players() or (box.ruleset and box.ruleset.roles) or ())
        log = named or latest_log(box.game.name)
        if log and (record := read_record(log)) and log.is_file() and self._take_up(box, log, record):
            return
        if named and named != free_name(named):
            self._open_log(box, named)
        seated = bool(table.players or table.bots)
        play = box.start(table if seated else replace(table, players=box.usual_players()))
        if seated:
            self.first, self.log_to_replay = (play, self._new_log(play)), None

    def _take_up(self, box: Box, log: Path, record: Json) -> bool:
        table, is_named = self.wishes.table, self.wishes.log is not None
        if record.get("game") != box.game.name or (record.get("over") and not is_named):
            return False
        if not _is_blank(table) and record.get("wishes") != _plain(table):
            if is_named:
                raise wrong_call(
                    f"{log} was started with other options. Leave them out to go on, or name another file."
                )
            return False
        try:
            play = box.resume(record["play"])
            self.room.restore(record)
            self._setup = record["setup"]
            self.first = play, free_name(log) if was_edited(log, record) else log
            if self.first[1] != log:
                self.notice = (
                    f"{log} has been edited, so it is left as it is. The game goes on in {self.first[1]}."
                )
        except (Refused, LookupError, TypeError, ValueError, AttributeError) as error:
            why = error if isinstance(error, Refused) else "what was saved beside it is damaged."
            self.notice = f"The game in {log} cannot go on: {why}"
            return False
        return True

    def _open_log(self, box: Box, log: Path) -> None:
        text = log_text(read_bytes(log, LOG_BYTES), Place(log))
        if other_game(text, box.game, must_say=True):
            raise refusal(Place(log), "option", f"this is not a log of {box.game.title}. Name another file.")
        if (
            box.ruleset
            and _is_blank(self.wishes.table)
            and (play := RuledPlay.from_log(box.ruleset, text, log))
        ):
            self.first = play, free_name(log)
            self.notice = f"{log} is left as it is. Its game goes on in {self.first[1]}."
        elif box.ruleset:
            self.log_to_replay = text

    def _new_log(self, play: Play) -> Path:
        return free_name(self.wishes.log or Path(f"{play.game.name}.log"))

    async def open(self) -> None:
        """Put the first game on the table, once."""
        self._opening = self._opening or asyncio.create_task(self._open())
        await asyncio.shield(self._opening)

    async def _open(self) -> None:
        self._following = asyncio.create_task(self._follow_edits())
        try:
            if not self._prepared:
                # The page that sets up a game tells of any errors.
                with suppress(CardwrightError):
                    await in_background(self.prepare)
            if self.first:
                await self._begin(*self.first)
                self.first = None
        except Exception as error:
            self.notice = str(problems_in(error)[0])

    async def offered(self) -> Json:
        return await in_background(lambda: self._box().offered(self._setup, self.wishes.table))

    async def start(self, setup: Json) -> None:
        def make() -> Play:
            # Matches refer to themselves, and a table may be open for many.
            gc.collect()
            box = self._box()
            return box.start(box.table_of(setup, self.wishes.table), setup["rules"])

        await self.open()
        play = await in_background(make)
        self._setup = {key: setup[key] for key in ("rules", "seats", "settings", "variants")}
        self.notice = None
        await self._begin(play, None)

    async def _begin(self, play: Play, log: Path | None) -> None:
        if self._setup is None:
            seats = [{"name": name, "bot": play.bots.get(seat)} for seat, name in enumerate(play.people)]
            table = self.wishes.table
            self._setup = {
                "rules": True,
                "seats": seats,
                "settings": table.settings,
                "variants": table.variants,
            }
        about = {"game": play.game.name, "wishes": _plain(self.wishes.table), "setup": self._setup}
        await self.room.begin(play, await self.faces(), lambda: SavedGame(log or self._new_log(play)), about)

    async def faces(self) -> Faces:
        """The cards as they were last saved, once the worker has been through them."""
        proofs = self.worker.proofs
        async with aclosing(self.worker.changes.follow()) as changes:
            async for _ in changes:
                if proofs.view.complete and not self.worker.is_checking:
                    break
        view = proofs.view
        if view.game is None:
            raise (
                CardwrightError(view.problems)
                if view.problems
                else refusal(NOWHERE, "stopped", "the table has closed.")
            )
        if self.latest_faces is None or self.latest_faces.game is not view.game:
            self.latest_faces = await self.worker.call(lambda: Faces(view, proofs.look))
        return self.latest_faces

    async def _follow_edits(self) -> None:
        async with aclosing(self.worker.changes.follow()) as changes:
            async for _ in changes:
                with suppress(CardwrightError):
                    await self.faces()
                    self.room.changes.announce()

    def face(self, key: str) -> Face | None:
        known = self.room.faces, self.latest_faces, self.replay.faces if self.replay else None
        return next((faces.by_key[key] for faces in known if faces and key in faces.by_key), None)

    def people(self) -> dict[int, str]:
        """The names in the seats that are not bots'."""
        if play := self.room.play or (self.first and self.first[0]):
            return {seat: name for seat, name in enumerate(play.players) if seat not in play.bots}
        return {seat: f"Seat {seat + 1}" for seat in range(self._usual_seats)}

    def is_log(self, path: Path) -> bool:
        return self.room.saved is not None and path.name == self.room.saved.log.name

    async def open_replay(self, text: str | None) -> Json:
        """Without a text, it is the game that has just ended, or else the log that the command named."""
        play, faces = self.room.play, await self.faces()
        text = text if text is not None else play.log() if play and play.over else self.log_to_replay
        if text is None:
            raise Refused("there is no finished game to replay.")

        def read() -> Replay:
            box = self._box()
            if box.ruleset is None:
                raise Refused("a replay needs the game's rules.")
            if problem := other_game(text, box.game):
                raise CardwrightError([problem])
            return Replay(box.ruleset, faces, text, box.folder)

        self.replay = await in_background(read)
        self.replays += 1
        return {"number": f"replay-{self.replays}", **self.replay.outline()}


def _is_blank(table: Table) -> bool:
    return _plain(table) == _plain(Table())


def _plain(table: Table) -> Mapping[str, object]:
    """The wishes as they are saved."""
    return {
        "players": list(table.players),
        "bots": dict(table.bots),
        "settings": dict(table.settings),
        "variants": sorted(table.variants),
        "seed": table.seed,
        "decks": [str(deck) for deck in table.decks],
    }
