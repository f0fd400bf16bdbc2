"""What one screen is sent. Of the game, a guest's message holds only its own seat's sight."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cardwright.press.graphics.colors import parse_color, to_hex
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.host import Host
from cardwright.web.table.play import Json

_SAMPLES = 5


class Viewer:
    """One open page: a guest's, or the host's, which shows the seat that it has `asked` for."""

    def __init__(self, host: Host, guest: int | None, asked: int | None) -> None:
        self._host, self.guest = host, guest
        self._seat = asked if guest is None else guest
        self._last: Json | None = None
        self._lines: Sequence[Json] = ()
        self.pictures: Collection[str] = ()
        """Those in the last message."""

    def news(self, is_shared: bool, present: Collection[int | None]) -> Json | None:
        """The next message, or None if this page has it already. `present` are the connected guests."""
        host, room = self._host, self._host.room
        # A seat that is a bot's, or is not in this game, only watches.
        seat = self._seat if not room.play or self._seat in room.people else None
        shown, faces = room.shown.get(seat), room.faces or host.latest_faces
        game, asking = faces and faces.game, room.asking
        message: Json = {
            "title": game.title if game else "cardwright",
            "color": to_hex(parse_color(game.colors["primary"])) if game else "#27496d",
            "documents": list(game.documents) if game else [],
            "game": room.games,
            "seat": seat,
            "host": self.guest is None,
            "secrets": room.has_secrets,
            "scene": None,
            "stamp": shown and shown.stamp,
            "samples": [],
            "undo": {
                "possible": bool(shown and shown.undo != "nothing" and not asking),
                "asked": asking
                and {"number": asking.number, "by": asking.by, "waiting": sorted(asking.waiting)},
            },
            "notice": room.trouble and "Something has gone wrong. The host's screen says what.",
        }
        self.pictures = shown.pictures if shown else ()
        if shown:
            away = room.links.taken - set(present) if is_shared else ()
            players = [
                {**player, "away": seat in away} for seat, player in enumerate(shown.sight.scene["players"])
            ]
            message["scene"] = {**shown.sight.scene, "players": players}
        if self.guest is None:
            message |= self._for_host(is_shared)
        lines = shown.sight.lines if shown else ()
        if message == self._last and lines == self._lines:
            return None
        pairs = enumerate(zip(lines, self._lines, strict=False))
        kept = next((index for index, (new, old) in pairs if new != old), min(len(lines), len(self._lines)))
        self._last, self._lines = message, lines
        return {**message, "kept": kept, "lines": lines[kept:]}

    def _for_host(self, is_shared: bool) -> Json:
        host, room = self._host, self._host.room
        samples = []
        if faces := host.latest_faces:
            fan, cards = ShownFaces(faces, faces.game), faces.game.cards
            samples = [
                fan.json[fan.front(card)] for card in cards[:: max(len(cards) // _SAMPLES, 1)][:_SAMPLES]
            ]
            self.pictures = {*self.pictures, *fan.pictures}
        edited = room.faces and host.latest_faces and room.faces.edition != host.latest_faces.edition
        changed = edited and "The cards have been edited. A new game will use them as they are now."
        local = [seat for seat in room.people if not (is_shared and seat in room.links.taken)]
        moved = [
            (shown.last_move, seat)
            for seat in local
            if (shown := room.shown.get(seat)) and shown.last_move is not None
        ]
        last = max(moved)[1] if moved and not room.asking else None
        return {
            "local": local,
            "lastMove": None if last is None else {"seat": last, "stamp": room.shown[last].stamp},
            "shared": is_shared,
            "pace": room.pace,
            "paused": room.paused,
            "log": room.saved and str(room.saved.log),
            "hasRules": host.has_rules,
            "replays": host.log_to_replay is not None and not room.play,
            "samples": samples,
            "notice": room.trouble or host.notice or changed or None,
        }
