"""One game in progress: runs the rules from request to request, for whoever has the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from types import GeneratorType
from typing import Any, NamedTuple

from cardwright.core.problems import CardwrightError
from cardwright.engine.blame import MISTAKES, blame, line_setting
from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import Request, Steps
from cardwright.engine.rules import BadSetting, GameOver, Rules
from cardwright.game.model import Card

LONGEST_GAME = 100_000
"""How many answers bots give before the game is taken to be endless."""
_IDLE_TURNS = 1000


class Event(NamedTuple):
    """One thing that happened. `value` is a card, a number, a word, or True if the verb says it all."""

    seat: int
    verb: str
    value: Any
    request: Request
    """Tells whether it was `chance`, `forced` or `secret`, and what the `options` were."""

    @property
    def card(self) -> Card | None:
        return self.value if isinstance(self.value, Card) else None


class Played:
    """One turn or round, or with `number` 0 the setting up."""

    __slots__ = ("answers", "corrections", "number", "scores", "seat", "story")

    def __init__(self, number: int, seat: int, story: list[str] | None) -> None:
        self.number, self.seat, self.story = number, seat, story
        self.answers: list[tuple[Request, Any]] = []
        self.scores: list[int] | None = None
        """As the turn left them; None while it lasts."""
        self.corrections: tuple[tuple[int, list[int]], ...] = ()
        """Scores that were set from outside the rules, each after so many answers."""

    @property
    def events(self) -> Iterator[Event]:
        for request, answer in self.answers:
            if answer is not None:
                verb, value = request.move(answer)
                yield Event(request.seat, verb, value, request)


class NoCheckpoints(Exception):
    """A match that keeps no checkpoints was asked to fork or rewind."""


class Mark(NamedTuple):
    """A point in a match that it can go back to."""

    checkpoint: Rules | None
    played: Played
    answers: int
    turns_before: int


Bot = Callable[["Match", Random], Any]
"""Gives one of `match.request.options`. One that looks at the table must look at `match.view(seat)`."""


def random_bot(match: Match, random: Random) -> Any:
    assert match.request
    return match.request.pick(random)


class Match:
    """`request` is what the rules ask now, or None once the game is over."""

    __slots__ = ("_checkpoints", "_narrate", "_steps", "checkpoint", "history", "played", "request", "table")

    played: Played
    """The turn that is being played."""
    _steps: Steps[None]

    def __init__(self, table: Rules, *, checkpoints: bool = True, narrate: bool = False) -> None:
        """Play on from a new table or a checkpoint. Without `checkpoints` it is faster, but cannot `fork`."""
        self.table, self._checkpoints, self._narrate = table, checkpoints, narrate
        self.history: list[Played] = []
        self.checkpoint: Rules | None = None
        """The table as this turn began. Copy it before playing on from it."""
        self.request: Request | None = None
        self._begin()

    def answer(self, answer: Any) -> None:
        """Give one of the request's options, which is not checked, and run on to the next request."""
        request = self.request
        assert request is not None
        self.played.answers.append((request, answer))
        try:
            if request.pile is not None:
                answer = request.settle(answer)
                self.table.shuffled = False
            self.request = request = self._steps.send(answer)
            if not isinstance(request, Request):
                raise _not_a_request(request)
        except StopIteration:
            self._begin(after_turn=True)
        except GameOver:
            self._finish()
        except MISTAKES as error:
            raise self.blame(error) from None

    def play_out(self, random: Random, bots: Sequence[Bot] = ()) -> None:
        """Play to the end with a bot for each seat, or at random."""
        answer = self.answer
        for _ in range(LONGEST_GAME):
            request = self.request
            if request is None:
                return
            if request.chance or not bots or len(request.options) == 1:
                answer(request.pick(random))
            else:
                answer(bots[request.seat](self, random))
        raise self.endless(len(self.played.answers) > LONGEST_GAME // 2)

    def fork(self, *, checkpoints: bool = True) -> Match:
        """A match at the same point that can be played on apart. Its history starts with this turn."""
        return _replay(self.mark(), None, checkpoints)

    def view(self, seat: int, *, checkpoints: bool = True) -> Match:
        """As `fork`, but knowing only what that player knows: others' hidden cards are unknown."""
        return _replay(self.mark(), seat, checkpoints)

    def mark(self) -> Mark:
        return Mark(self.checkpoint, self.played, len(self.played.answers), len(self.history) - 1)

    def rewind(self, mark: Mark) -> None:
        """Take back every answer since `mark`."""
        twin = _replay(mark, None, True, self._narrate)
        self.history[mark.turns_before :] = twin.history
        self.table, self.checkpoint, self.played = twin.table, twin.checkpoint, twin.played
        self.request = twin.request
        if twin.request is not None:
            self._steps = twin._steps

    def correct(self, scores: Sequence[int]) -> None:
        """Take the table's word for the scores."""
        self.table.scores = list(scores)
        self.played.corrections += ((len(self.played.answers), list(scores)),)

    def redeal(self, random: Random) -> None:
        """Make every unknown card in a view one that it might be, so that the view can be played out."""
        for hand in self.table.hands:
            hand.guess(random)

    def abandon_turn(self, seat: int) -> None:
        """Leave this turn unfinished, and start the next with that player."""
        self.played.scores = self.table.scores[:]
        self.table.turns += 1
        self.table.player = seat
        self._begin()

    def blame(self, error: BaseException) -> CardwrightError:
        """`error` as a mistake in the rules; at the line where they wait, if it was not raised in them."""
        if not isinstance(error, CardwrightError):
            self.check()
        file, steps = self.table.game.rules, getattr(self, "_steps", None)
        method = getattr(type(self.table), "run", type(self.table).turn)
        line = method.__code__.co_firstlineno if method.__code__.co_filename == str(file) else 0
        while isinstance(steps, GeneratorType) and steps.gi_frame is not None:
            if steps.gi_code.co_filename == str(file):
                line = steps.gi_frame.f_lineno
            steps = steps.gi_yieldfrom
        return blame(error, file, line)

    def check(self) -> None:
        """Blame the rules if they broke the scores, hands or player. It is too slow to do at every answer."""
        if misfit := self.table.misfit():
            (name, wanted), file = misfit, self.table.game.rules
            error = RulesError(f"`self.{name}` is {getattr(self.table, name)!r:.80}, but must be {wanted}.")
            raise blame(error, file, line_setting(name, file))

    def endless(self, in_one_turn: bool) -> CardwrightError:
        advice = "this turn never ends. Give it a way to return."
        return self.blame(RulesError(advice if in_one_turn else "the game never ends. Call self.win(...)."))

    def _begin(self, after_turn: bool = False) -> None:
        table = self.table
        try:
            for _ in range(_IDLE_TURNS):
                if after_turn:
                    self.played.scores = table.scores[:]
                    if table.turns:
                        table.player = table.next_player()
                    else:
                        self.check()
                    table.turns += 1
                after_turn = True
                table.story = [] if self._narrate else None
                self.played = Played(table.turns, table.player, table.story)
                self.history.append(self.played)
                if self._checkpoints:
                    self.checkpoint = table.copy()
                steps = table.turn() if table.turns else table.setup()
                if steps is None:
                    continue
                self._steps = steps
                try:
                    self.request = next(steps)
                except StopIteration:
                    continue
                if not isinstance(self.request, Request):
                    raise _not_a_request(self.request)
                return
            raise RulesError("turn after turn asks for nothing, so the game never ends. Yield a request.")
        except GameOver:
            self._finish()
        except BadSetting:
            raise
        except MISTAKES as error:
            raise self.blame(error) from None

    def _finish(self) -> None:
        self.request = None
        self.check()
        self.played.scores = self.table.scores[:]


def _replay(mark: Mark, viewer: int | None, checkpoints: bool, narrate: bool = False) -> Match:
    if mark.checkpoint is None:
        raise NoCheckpoints
    table = mark.checkpoint.copy()
    for seat, hand in enumerate(table.hands):
        if viewer not in (None, seat):
            hand.hide()
    twin, corrections = Match(table, checkpoints=checkpoints, narrate=narrate), dict(mark.played.corrections)
    for index in range(mark.answers + 1):
        if index in corrections:
            twin.correct(corrections[index])
        if index < mark.answers:
            request, answer = mark.played.answers[index]
            twin.answer(None if request.secret and viewer not in (None, request.seat) else answer)
    return twin


def _not_a_request(yielded: object) -> RulesError:
    if isinstance(yielded, GeneratorType):
        return RulesError("this yields a method that has requests of its own. Write `yield from`.")
    return RulesError(f"this yields {yielded!r}. Yield a request, such as self.draw(...) or self.may(...).")
