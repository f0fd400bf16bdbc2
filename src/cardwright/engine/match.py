"""One game in progress: runs the rules from request to request, for whoever has the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from types import GeneratorType
from typing import Any, NamedTuple

from cardwright.core.problems import CardwrightError
from cardwright.engine.blame import MISTAKES, blame, line_setting
from cardwright.engine.chance import Shuffle
from cardwright.engine.hindsight import Guesser
from cardwright.engine.picks import card_of
from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import UNSEEN, Request, Steps
from cardwright.engine.rules import BadSetting, GameOver, Rules
from cardwright.engine.together import Switch
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card

LONGEST_GAME = 100_000
"""How many answers bots give before the game is taken to be endless."""
_ENDS = "Check that `ends` and any `round-ends` can come true, and that the bots make the moves for it."
_IDLE_TURNS, _LONGEST_TURN = range(1000), 10_000


class Event(NamedTuple):
    """One thing that happened. `value` is a card, a number, a word, or True if the verb says it all."""

    seat: int
    verb: str
    value: Any
    request: Request
    """Tells whether it was `chance`, `forced` or `secret`, and what the `options` were."""

    @property
    def card(self) -> Card | None:
        return card_of(self.value)


class Played:
    """One turn or round, or with `number` 0 the setting up."""

    __slots__ = ("answers", "corrections", "guesses", "number", "scores", "seat", "story")

    def __init__(self, number: int, seat: int, story: list[str] | None) -> None:
        self.number, self.seat, self.story = number, seat, story
        self.answers: list[tuple[Request, Any]] = []
        self.scores: list[int] | None = None
        """As the turn left them; None while it lasts."""
        self.corrections: tuple[tuple[int, list[int]], ...] = ()
        """Scores that were set from outside the rules, each after so many answers."""
        self.guesses: list[int] = []
        """The ways that were taken where the rules went by a card that a log has not shown."""

    @property
    def events(self) -> Iterator[Event]:
        for request, answer in self.answers:
            if is_move(request, answer):
                verb, value = request.move(answer)
                yield Event(request.seat, verb, value, request)


def is_move(request: Request, answer: Any) -> bool:
    """Whether an answer does something that can be told: it neither declines, nor is a secret kept."""
    return not (answer is None or answer is UNSEEN or type(answer) is Switch or type(request) is Shuffle)


class NoCheckpoints(Exception):
    """A match that keeps no checkpoints was asked to fork or rewind."""


class Mark(NamedTuple):
    """A point in a match that it can go back to."""

    checkpoint: Rules | None
    played: Played
    answers: int
    turns_before: int
    guesses: int


Bot = Callable[["Match", Random], Any]
"""Gives one of `match.request.options`. One that looks at the table does so through `views` or `worlds`."""


def random_bot(match: Match, random: Random) -> Any:
    assert match.request
    return match.request.pick(random)


class Match:
    """`request` is what the rules ask now, or None once the game is over."""

    __slots__ = (
        "_checkpoints",
        "_narrate",
        "_recorded",
        "_steps",
        "checkpoint",
        "guesser",
        "history",
        "played",
        "request",
        "table",
    )

    played: Played
    """The turn that is being played."""
    _steps: Steps[None]

    def __init__(
        self,
        table: Rules,
        *,
        checkpoints: bool = True,
        narrate: bool = False,
        guesses: Sequence[int] = (),
        recorded: bool = True,
    ) -> None:
        """Play on from a new table or a checkpoint. Without `checkpoints` it is faster, but cannot `fork`.

        It is faster still if not `recorded`. Then `history` and `played` tell nothing, nor do the scores
        before the end.
        """
        self._recorded = recorded = recorded or checkpoints or narrate
        if isinstance(table, ZoneRules):
            table.is_recorded = recorded
        self.table, self._checkpoints, self._narrate = table, checkpoints, narrate
        self.history: list[Played] = []
        self.checkpoint: Rules | None = None
        """The table as this turn began. Copy it before playing on from it."""
        self.request: Request | None = None
        self.guesser: Guesser | None = None
        """Set in a log's match, if its rules have zones."""
        if isinstance(table, ZoneRules) and table.hindsight:
            self.guesser = table.hindsight.guesser = Guesser(guesses)
        self._begin()

    def answer(self, answer: Any) -> None:
        """Give one of the request's options, which is not checked, and run on to the next request."""
        request = self.request
        assert request is not None
        if self._recorded:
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

    def play_on(self, random: Random, bots: Sequence[Bot] = (), answers: int = LONGEST_GAME) -> bool:
        """Give at most so many answers, by a bot for each seat or at random. True if the game is over."""
        answer = self.answer
        for _ in range(answers):
            request = self.request
            if request is None:
                return True
            if len(request.options) == 1 and not request.chance:
                # This uses no luck, so a game is the same whether or not such requests are made.
                answer(request.options[0])
            elif request.chance or not bots:
                answer(request.pick(random))
            else:
                answer(bots[request.seat](self, random))
        return self.request is None

    def play_out(self, random: Random, bots: Sequence[Bot] = ()) -> None:
        if not self.play_on(random, bots):
            raise self.why_endless(random, bots)

    def put_away(self) -> None:
        """Let go of a finished game. Copies and zones refer to each other, and are slow to collect."""
        if isinstance(self.table, ZoneRules):
            for zone in self.table.all_zones():
                zone.copies = []

    def fork(self, *, checkpoints: bool = True, mark: Mark | None = None) -> Match:
        """A match at this point or `mark`, to be played on apart. Its history starts with that turn."""
        return _replay(mark or self.mark(), checkpoints)

    def open_requests(self) -> dict[int, Request]:
        """What each seat is asked now. There are several while choices are made at the same time."""
        if self.request is None:
            return {}
        return dict(self.request.batch.waiting) if self.request.batch else {self.request.seat: self.request}

    def switch(self, seat: int) -> None:
        """Of the open requests, make this seat's the one to answer."""
        if self.request and self.request.seat != seat and seat in self.open_requests():
            self.answer(Switch(seat))

    def keep_checkpoints(self, first: Rules) -> None:
        """Keep them from now on. `first` is the table as this turn began, and is never changed."""
        self._checkpoints, self.checkpoint = True, first

    def mark(self) -> Mark:
        played = self.played
        return Mark(self.checkpoint, played, len(played.answers), len(self.history) - 1, len(played.guesses))

    def rewind(self, mark: Mark) -> None:
        """Take back every answer since `mark`."""
        twin = _replay(mark, True, self._narrate)
        if twin.guesser and self.guesser:
            twin.guesser.choose, twin.guesser.coming = self.guesser.choose, self.guesser.coming
            self.guesser = twin.guesser
        self.history[mark.turns_before :] = twin.history
        self.table, self.checkpoint, self.played = twin.table, twin.checkpoint, twin.played
        self.request = twin.request
        if twin.request is not None:
            self._steps = twin._steps

    def correct(self, scores: Sequence[int]) -> None:
        """Take the table's word for the scores."""
        self.table.scores = list(scores)
        self.played.corrections += ((len(self.played.answers), list(scores)),)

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
        return blame(error, file, line or getattr(self.table, "ends_line", 0))

    def check(self) -> None:
        """Blame the rules if they broke the scores, hands or player. It is too slow to do at every answer."""
        if misfit := self.table.misfit():
            (name, wanted), file = misfit, self.table.game.rules
            error = RulesError(f"`self.{name}` is {getattr(self.table, name)!r:.80}, but must be {wanted}.")
            raise blame(error, file, line_setting(name, file))

    def why_endless(self, random: Random, bots: Sequence[Bot] = ()) -> CardwrightError:
        """For a game that has had `LONGEST_GAME` answers. Some more tell whether one turn is to blame."""
        turns = self.table.turns
        return self.endless(not self.play_on(random, bots, _LONGEST_TURN) and self.table.turns == turns)

    def endless(self, in_one_turn: bool) -> CardwrightError:
        way_out = "Call self.win(...)." if self.table.game.runs_code else _ENDS
        turn = "this turn never ends. Give it a way to return."
        return self.blame(RulesError(turn if in_one_turn else f"the game never ends. {way_out}"))

    def _begin(self, after_turn: bool = False) -> None:
        table = self.table
        try:
            for _ in _IDLE_TURNS:
                if after_turn:
                    if self._recorded:
                        self.played.scores = table.scores[:]
                    if table.turns:
                        table.player = table.next_player()
                    else:
                        self.check()
                    table.turns += 1
                if self._recorded or not self.history:
                    self._open_record()
                after_turn = True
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
            raise RulesError(
                "turn after turn asks for nothing, so the game never ends. Give the players a choice."
            )
        except GameOver:
            self._finish()
        except BadSetting:
            raise
        except MISTAKES as error:
            raise self.blame(error) from None

    def _open_record(self) -> None:
        table = self.table
        table.story = [] if self._narrate else None
        self.played = Played(table.turns, table.player, table.story)
        self.history.append(self.played)
        if self.guesser:
            self.guesser.made = self.played.guesses
        if self._checkpoints:
            self.checkpoint = table.copy()

    def _finish(self) -> None:
        self.request = None
        self.check()
        self.played.scores = self.table.scores[:]


def _replay(mark: Mark, checkpoints: bool, narrate: bool = False) -> Match:
    if mark.checkpoint is None:
        raise NoCheckpoints
    guesses, corrections = mark.played.guesses[: mark.guesses], dict(mark.played.corrections)
    twin = Match(mark.checkpoint.copy(), checkpoints=False, narrate=narrate, guesses=guesses)
    if checkpoints:
        twin.keep_checkpoints(mark.checkpoint)
    for index in range(mark.answers + 1):
        if index in corrections:
            twin.correct(corrections[index])
        if index < mark.answers:
            twin.answer(mark.played.answers[index][1])
    return twin


def _not_a_request(yielded: object) -> RulesError:
    if isinstance(yielded, GeneratorType):
        return RulesError("this yields a method that has requests of its own. Write `yield from`.")
    return RulesError(f"this yields {yielded!r}. Yield a request, such as self.draw(...) or self.may(...).")
