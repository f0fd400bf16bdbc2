"""A game with rules, dealt by cardwright. Its header and its players' choices are all that must be saved."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.bots.registry import BotRegistry
from cardwright.core.problems import CardwrightError, Place
from cardwright.engine.blame import watching
from cardwright.engine.match import LONGEST_GAME
from cardwright.engine.requests import Request
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.views import Question, View, view_of
from cardwright.referee.header import write_header
from cardwright.referee.lines import read_lines
from cardwright.referee.live_game import Dealing, Sitting
from cardwright.referee.reader import read_log
from cardwright.referee.writing import write_turns
from cardwright.web.table.bot_process import BEST, BotProcess, luck_of
from cardwright.web.table.dealt_match import DealtMatch, Step, steps_of
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.history import History
from cardwright.web.table.play import Automatic, Json, Refused, Sight, Undo
from cardwright.web.table.ruled_scenes import GO_ON, Scenes, names_of


class RuledPlay:
    _dealt: DealtMatch
    _log: str

    def __init__(self, ruleset: Ruleset, header: str, folder: Path) -> None:
        """`header` starts a log in `folder`, and has the comment that gives the seed and the bots."""
        self.ruleset, self.game, self._header = ruleset, ruleset.game, header
        read = read_log(read_lines(header, Place(Path("log"))), ruleset, folder)[0]
        if not (dealing := Dealing.read(header)) or read.faults:
            raise Refused(read.faults[0].message if read.faults else "its log does not say how it was dealt.")
        self._dealing, self._terms, self.bots = dealing, read.terms, dealing.bots
        self.players: Sequence[str] = names_of(read)
        self.people: Sequence[str] = [
            read.people.get(n, "" if ruleset.roles else n) for n in read.terms.players
        ]
        for name in self.bots.values():
            BotRegistry(ruleset, read.terms).maker(name)
        self._scenes = Scenes(ruleset, self.players, self.bots)
        self._thinker = BotProcess(ruleset, read.terms, dealing)
        self._replay([])

    @classmethod
    def resume(cls, ruleset: Ruleset, record: Json, folder: Path) -> RuledPlay:
        play = cls(ruleset, record["header"], folder)
        try:
            play._replay([Step(*step) for step in record["steps"]])
            is_same = play.record()["log"] == record["log"]
        except (LookupError, CardwrightError):
            is_same = False
        if not is_same:
            raise Refused("the cards or the rules have changed since.")
        return play

    @classmethod
    def from_log(cls, ruleset: Ruleset, text: str, path: Path) -> RuledPlay | None:
        """The unfinished game of a log that cardwright dealt, as `play` does. None for any other log."""
        with suppress(CardwrightError, Refused, LookupError, ValueError):
            if Dealing.read(text) and (sitting := Sitting(ruleset, path, text, BotRegistry)).match.request:
                people = [sitting.people[role] for role in ruleset.roles if role in sitting.people]
                header = [*write_header(ruleset, sitting.terms, people), str(sitting.dealing)]
                play = cls(ruleset, "\n".join(header), path.parent)
                play._replay(list(steps_of(sitting.match)))
                if write_turns(ruleset, play._dealt.match) == write_turns(ruleset, sitting.match):
                    return play
        return None

    def record(self) -> Json:
        digest = hashlib.sha256(self.log().encode()).hexdigest()
        return {"header": self._header, "steps": self._dealt.steps, "log": digest}

    def log(self) -> str:
        self._log = self._log or "\n".join(
            [self._header, "", *write_turns(self.ruleset, self._dealt.match), ""]
        )
        return self._log

    def close(self) -> None:
        self._thinker.stop()

    @property
    def over(self) -> bool:
        return self._dealt.match.request is None

    @property
    def has_secrets(self) -> bool:
        return self._dealt.has_secrets

    # Taking steps

    def _replay(self, steps: Sequence[Step]) -> None:
        self._history, self._log = History(self._scenes), ""
        self._dealt = DealtMatch(self.ruleset, self._terms, self._dealing, self._history.note)
        self._dealt.take(steps)

    def _take(self, step: Step) -> None:
        """If the rules fail, the game is put back as it was."""
        self._log = ""
        try:
            self._dealt.take([step])
        except CardwrightError:
            self._replay(self._dealt.steps)
            raise

    def _asked(self, seat: int | None) -> Request | None:
        request = None if seat is None else self._dealt.match.open_requests().get(seat)
        return request if request and self._dealt.is_asked(request) else None

    def _question(self, seat: int) -> tuple[Request, Question]:
        with watching(self.game.rules):
            question = self._view(seat).question
        if not (request := self._asked(seat)) or not question:
            raise Refused("it is not your move.")
        return request, question

    def act(self, seat: int, action: Mapping[str, Any]) -> None:
        (request, question), number = self._question(seat), action.get("choose")
        if type(number) is not int or not 0 <= number < len(question.options):
            raise Refused("that is not one of the options.")
        self._take(Step(seat, list(request.options).index(question.options[number].answer)))

    def automatic(self) -> Automatic | None:
        dealt = self._dealt
        request = next((r for r in dealt.match.open_requests().values() if not dealt.is_asked(r)), None)
        if request is None:
            return None
        if len(dealt.taken) > LONGEST_GAME:
            raise dealt.match.endless(False)
        seat, steps = int(request.seat), dealt.steps
        bot = self.bots.get(seat, "random") if len(request.options) > 1 else "random"

        def think() -> int | None:
            if request.chance:
                return None
            if bot == "random":
                return luck_of(self._dealing, steps, seat).randrange(len(request.options))
            return self._thinker.think(steps, seat, bot, request).option

        return Automatic(think, lambda option: self._take(Step(seat, option)))

    def hinter(self, seat: int) -> Callable[[], Json]:
        (request, question), steps = self._question(seat), self._dealt.steps
        declining = self._declining(request)

        def hint() -> Json:
            thought = self._thinker.think(steps, seat, BEST, request)
            number = [option.answer for option in question.options].index(request.options[thought.option])
            label = (
                self._scenes.words(*move) if (move := question.options[number].move) else declining.lower()
            )
            return {"option": number, "text": thought.reasons or f"A bot would choose: {label}."}

        return hint

    # Undo

    def last_move(self, seat: int) -> int | None:
        taken = self._dealt.taken
        return next(
            (n for n in reversed(range(len(taken))) if taken[n].chosen and taken[n].step.seat == seat), None
        )

    def would_undo(self, seat: int) -> Undo:
        if (last := self.last_move(seat)) is None:
            return "nothing"
        seen = any(taken.reveals or taken.step.seat != seat for taken in self._dealt.taken[last:])
        return "seen" if seen or self.over else "unseen"

    def undo(self, seat: int) -> None:
        self._replay(self._dealt.steps[: self.last_move(seat)])

    # What a seat is told

    def _view(self, seat: int | None) -> View:
        match = self._dealt.match
        return view_of(match, seat, self._history.needs_from(seat, match.table.turns))

    def sight(self, seat: int | None, faces: ShownFaces) -> Sight:
        view = self._view(seat)
        if request := self._asked(seat):
            scene = self._scenes.scene(view, faces, self._declining(request))
        else:
            scene = self._scenes.scene(replace(view, question=None), faces)
        return Sight(scene, self._history.lines(view))

    def _declining(self, request: Request) -> str:
        """The label for doing nothing: the player's own draw or roll that it leads to, or a plain word."""
        if not request.optional or self.has_secrets:
            return GO_ON
        with watching(self.game.rules):
            twin = self._dealt.match.fork(checkpoints=False)
            twin.answer(None)
        following = twin.request
        is_own = following and following.chance and not following.secret and following.seat == request.seat
        return following.verb.capitalize() if following and is_own and following.verb else GO_ON
