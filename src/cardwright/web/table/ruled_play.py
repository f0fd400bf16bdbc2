"""A game with rules, dealt by cardwright. Its header and its players' choices are all that must be saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from cardwright.bots.registry import BotRegistry
from cardwright.core.problems import CardwrightError, Place
from cardwright.engine.blame import watching
from cardwright.engine.match import LONGEST_GAME, Match
from cardwright.engine.picks import card_of
from cardwright.engine.race import Race
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.views import View, view_of
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Copy, Zone
from cardwright.referee.lines import read_lines
from cardwright.referee.live_game import Dealing
from cardwright.referee.reader import read_log
from cardwright.referee.writing import write_turns
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.history import History
from cardwright.web.table.play import Automatic, Json, Refused, Sight, Undo
from cardwright.web.table.ruled_scenes import Scenes, names_of


class _Step(NamedTuple):
    seat: int
    option: int | None
    """Its place among the request's options; None for chance."""


class _Taken(NamedTuple):
    step: _Step
    chosen: bool
    """A person chose it."""
    reveals: bool
    """Someone has learnt something by it."""


class RuledPlay:
    def __init__(self, ruleset: Ruleset, header: str) -> None:
        """`header` is the start of the log, with the comment that gives the seed and the bots."""
        self.ruleset, self.game, self._header = ruleset, ruleset.game, header
        dealing, read = Dealing.read(header), read_log(read_lines(header, Place(Path("log"))), ruleset)[0]
        assert dealing
        self._dealing, self._terms = dealing, read.terms
        self.players: Sequence[str] = names_of(read)
        self.bots = dealing.bots
        self.people: Sequence[str] = [
            read.people.get(name, "" if ruleset.roles else name) for name in read.terms.players
        ]
        self._scenes, self._registry = (
            Scenes(ruleset, self.players, self.bots),
            BotRegistry(ruleset, self._terms),
        )
        for name in self.bots.values():
            self._registry.maker(name)
        self._bot = cache(self._registry.bot)
        self._thinking = Lock()
        self.has_secrets = False
        self._replay([])

    @classmethod
    def resume(cls, ruleset: Ruleset, record: Json) -> RuledPlay:
        play = cls(ruleset, record["header"])
        try:
            play._replay([_Step(*step) for step in record["steps"]])
        except (LookupError, CardwrightError):
            raise Refused("the cards or the rules have changed since.") from None
        if play._steps_text() != record["told"]:
            raise Refused("the cards or the rules have changed since.")
        return play

    def record(self) -> Json:
        return {"header": self._header, "steps": self._steps, "told": self._steps_text()}

    def _steps_text(self) -> str:
        return "".join(f"{line}\n" for line in write_turns(self.ruleset, self._match))

    def log(self) -> str:
        return f"{self._header}\n\n{self._steps_text()}"

    @property
    def over(self) -> bool:
        return self._match.request is None

    # Taking steps

    def _replay(self, steps: Sequence[_Step]) -> None:
        self._taken: list[_Taken] = []
        self._history = History(self._scenes)
        self._thoughts: dict[Request, Any] = {}
        with watching(self.game.rules):
            self._match = self.ruleset.start(self._terms, narrate=True)
            self._take_unseen_steps()
            for step in steps:
                self._apply(step)

    @property
    def _steps(self) -> list[_Step]:
        return [taken.step for taken in self._taken]

    def _take(self, step: _Step) -> None:
        """If the rules fail, the game is put back as it was."""
        try:
            with watching(self.game.rules):
                self._apply(step)
        except CardwrightError:
            self._replay(self._steps)
            raise

    def _apply(self, step: _Step) -> None:
        match, known = self._match, _knowledge(self._match)
        match.switch(step.seat)
        request = match.open_requests()[step.seat]
        chosen, from_hand = self._is_asked(request), any(match.table.hands)
        answer = (
            request.pick(self._dealing.random(match)) if step.option is None else request.options[step.option]
        )
        self._answer(answer)
        reveals = self._take_unseen_steps() or request.chance
        reveals |= from_hand and answer is not None and card_of(request.move(answer).value) is not None
        reveals |= any(seen & ~known.get(copy, seen) for copy, seen in _knowledge(match).items())
        self._taken.append(_Taken(step, chosen, reveals))

    def _answer(self, answer: Any) -> None:
        self._match.answer(answer)
        self._history.note(self._match)

    def _take_unseen_steps(self) -> bool:
        """Shuffle and deal, which nobody need wait for. Returns whether there was any such chance."""
        match, dealt = self._match, False
        for _ in range(LONGEST_GAME):
            if not (request := match.request) or not (
                request.secret and (request.chance or request.seat == TABLE)
            ):
                self.has_secrets |= _has_secrets(match)
                return dealt
            self._answer(request.pick(self._dealing.random(match)))
            dealt |= request.chance
        raise match.endless(True)

    def _is_asked(self, request: Request) -> bool:
        """Whether a person answers. Among secrets, to skip a forced move would tell that it was forced."""
        by_person = not request.chance and request.seat != TABLE and request.seat not in self.bots
        return by_person and (self.has_secrets or not request.forced)

    def act(self, seat: int, action: Mapping[str, Any]) -> None:
        request, number = self._match.open_requests().get(seat), action.get("choose")
        question = self._view(seat).question if request and self._is_asked(request) else None
        if not request or not question:
            raise Refused("it is not your move.")
        if type(number) is not int or not 0 <= number < len(question.options):
            raise Refused("that is not one of the options.")
        self._take(_Step(seat, list(request.options).index(question.options[number].answer)))

    def automatic(self) -> Automatic | None:
        requests = [
            request for request in self._match.open_requests().values() if not self._is_asked(request)
        ]
        if not requests:
            return None
        if len(self._taken) > LONGEST_GAME:
            raise self._match.endless(False)
        request = requests[0]
        seat = int(request.seat)
        if request.chance or len(request.options) == 1:
            return Automatic(
                lambda: None if request.chance else 0, lambda option: self._take(_Step(seat, option))
            )
        think = self._thinker(seat, self.bots.get(seat, "random"))
        return Automatic(think, lambda answer: self._take(_Step(seat, list(request.options).index(answer))))

    def _thinker(self, seat: int, bot: str) -> Callable[[], Any]:
        """A bot's answer for a seat, worked out on a match of its own, and only once for each request."""
        request, thoughts = self._match.open_requests()[seat], self._thoughts
        with watching(self.game.rules):
            twin = self._match.fork()
            twin.switch(seat)
        random = Random(f"{self._dealing.seed}/{seat}/{sum(step.seat == seat for step in self._steps)}")

        def think() -> Any:
            with self._thinking:
                if request not in thoughts:
                    thoughts[request] = self._bot(bot)(twin, random)
                return thoughts[request]

        return think

    def hinter(self, seat: int) -> Callable[[], Json]:
        view, match = self._view(seat), self._match
        if not (question := view.question):
            raise Refused("there is nothing to decide just now.")
        think, twin, declining = self._thinker(seat, "search"), match.fork(), self._declining(seat)

        def hint() -> Json:
            answer, words = self._perfect(twin) or (think(), "")
            number, option = next((n, o) for n, o in enumerate(question.options) if o.answer == answer)
            label = self._scenes.words(*option.move) if option.move else declining.lower()
            return {"option": number, "text": words or f"A bot would choose: {label}."}

        return hint

    def _perfect(self, match: Match) -> tuple[Any, str] | None:
        if not issubclass(self.ruleset.rules, Race):
            return None
        try:
            with self._thinking:
                return self._bot("perfect")(match, Random(0)), self._registry.hint(match)
        except CardwrightError:
            return None

    # Undo

    def _last_choice(self, seat: int) -> int | None:
        own = (
            n
            for n, taken in reversed(list(enumerate(self._taken)))
            if taken.chosen and taken.step.seat == seat
        )
        return next(own, None)

    def would_undo(self, seat: int) -> Undo:
        if (last := self._last_choice(seat)) is None:
            return "nothing"
        seen = any(taken.reveals or taken.step.seat != seat for taken in self._taken[last:])
        return "seen" if seen or self._match.request is None else "unseen"

    def undo(self, seat: int) -> None:
        self._replay(self._steps[: self._last_choice(seat)])

    # What a seat is told

    def _view(self, seat: int | None, since: int | None = None) -> View:
        with watching(self.game.rules):
            return view_of(self._match, seat, self._match.table.turns if since is None else since)

    def sight(self, seat: int | None, faces: ShownFaces) -> Sight:
        view = self._view(seat, self._history.needs_from(seat, self._match.table.turns))
        request = self._match.open_requests().get(seat) if seat is not None else None
        if request and self._is_asked(request):
            scene = self._scenes.scene(view, faces, self._declining(request.seat))
        else:
            scene = self._scenes.scene(replace(view, question=None), faces)
        return Sight(scene, self._history.lines(view))

    def _declining(self, seat: int) -> str:
        """The label for doing nothing: the player's own draw or roll that it leads to, or a plain word."""
        request = self._match.open_requests()[seat]
        if request.optional and not self.has_secrets:
            with watching(self.game.rules):
                twin = self._match.fork(checkpoints=False)
                twin.answer(None)
            if (following := twin.request) and following.chance and following.seat == seat and following.verb:
                return following.verb.capitalize()
        return "Go on"


def _zones(match: Match) -> Iterable[Zone]:
    return match.table.all_zones() if isinstance(match.table, ZoneRules) else ()


def _knowledge(match: Match) -> dict[Copy, int]:
    return {copy: copy.seen for zone in _zones(match) for copy in zone.copies}


def _has_secrets(match: Match) -> bool:
    if match.request and (match.request.secret or match.request.batch):
        return True
    private = any(zone.viewers not in (0, PUBLIC) for zone in _zones(match))
    return (
        private
        or any(match.table.hands)
        or any(seen not in (0, PUBLIC) for seen in _knowledge(match).values())
    )
