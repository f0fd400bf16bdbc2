"""A race's turns, run apart from the scores, in a way that notices all else that they could depend on.

Whatever a turn must not read is replaced by something that refuses to be read. So a game is solved as it
is played, or not at all.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable
from typing import Any, NoReturn, Protocol

from cardwright.core.problems import NOWHERE, CardwrightError, refusal
from cardwright.engine.data.changes import SURELY_BOUNDED
from cardwright.engine.data.rules import DataRules, PlayOver, RoundOver, TurnOver
from cardwright.engine.hindsight import Guesser, parted
from cardwright.engine.race import Race
from cardwright.engine.requests import UNSEEN, Steps
from cardwright.engine.rules import Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zones import PUBLIC
from cardwright.game.model import Game

NO_RACE = "it is not a race, in which players take turns to collect points up to a target"
HIDDEN = "it has hidden cards, or choices out of turn"
_SCORES = "a turn reads or changes the scores, besides adding to its player's own"
_TURNS = "a turn depends on its number"
_OPENING = "it does not always open in the same way, with the first player"


class Unsolvable(BaseException):
    """The argument finishes "the game cannot be solved, because …". The rules cannot catch it by mistake."""

    def refusal(self, game: Game) -> CardwrightError:
        message = (
            f"{game.title} cannot be solved exactly, because {self}. "
            "Use `cardwright simulate` with --bots search,search for an estimate."
        )
        return refusal(NOWHERE, "unsolvable", message)


class SeatsDiffer(BaseException):
    """A turn has asked whose it is, so each seat's turns must be followed apart."""


class Turns(Protocol):
    @property
    def opening(self) -> Rules: ...

    scores: tuple[int, ...]

    def run(self, table: Any) -> Steps[Any]:
        """Play one turn and hand the table to the next player. It returns the points gained."""

    def key(self, table: Any) -> Hashable: ...

    def check_end(self, most_gained: int) -> None:
        """Refuse a game that is not won by reaching the target, and only so."""


def turns_of(ruleset: Ruleset, terms: Terms, seats_differ: bool) -> Turns:
    if len(terms.players) != 2:
        raise Unsolvable("it is not between two players")
    if issubclass(ruleset.rules, Race):
        return _PythonTurns(ruleset, terms, seats_differ)
    if issubclass(ruleset.rules, DataRules) and isinstance(terms.settings.get("target"), int | float):
        return _DataTurns(ruleset, terms)
    raise Unsolvable(NO_RACE)


def _unreadable(name: str, error: BaseException) -> property:
    def read(table: Rules) -> NoReturn:
        raise error

    return property(read, lambda table, value: vars(table).__setitem__(name, value))


class _Name(str):
    """A player's name may be told, but not asked about."""

    def __eq__(self, other: object) -> NoReturn:
        raise SeatsDiffer

    def __hash__(self) -> NoReturn:
        raise SeatsDiffer


class _PythonTurns:
    def __init__(self, ruleset: Ruleset, terms: Terms, seats_differ: bool) -> None:
        rules = ruleset.rules
        if rules.turn is not Race.turn or rules.next_player is not Rules.next_player:
            raise Unsolvable("its rules have their own `turn` or `next_player`")
        first = ruleset.start(terms).checkpoint
        if first is None or first.turns != 1 or first.player:
            raise Unsolvable(_OPENING)
        self.opening, self.scores, self._seats_differ = first.copy(), tuple(first.scores), seats_differ
        guards: dict[str, Any] = {
            "scores": _unreadable("scores", Unsolvable(_SCORES)),
            "turns": _unreadable("turns", Unsolvable(_TURNS)),
        }
        if not seats_differ:
            guards |= {"player": _unreadable("player", SeatsDiffer()), "name": _Name("the player")}
            # A request for whoever's turn it is tells the rules nothing.
            guards["_seat"] = lambda table, seat, verb: rules._seat(table, 0 if seat is None else seat, verb)
            guards["decide"] = lambda table, *a, seat=None, **k: rules.decide(table, *a, seat=seat or 0, **k)
        self.opening.__class__ = type(rules.__name__, (rules,), guards)

    def run(self, table: Race) -> Steps[Any]:
        table.count = 0
        gained = yield from table.run()
        table.count = 0
        if self._seats_differ:
            table.player = 1 - table.player
        return gained

    def key(self, table: Race) -> Hashable:
        return table.key(), vars(table)["player"]

    def check_end(self, most_gained: int) -> None:
        """`Race` itself ends the game."""


class _Gain:
    """Stands in for a score. It can be added to, and checked against the limit on numbers, and no more."""

    def __init__(self, points: Any = 0) -> None:
        self.points = points

    def __add__(self, points: Any) -> _Gain:
        return _Gain(self.points + points) if type(points) in (int, bool) else self._refuse()

    def __lt__(self, limit: float) -> bool:
        return limit == SURELY_BOUNDED or self._refuse()

    def __gt__(self, limit: float) -> bool:
        return limit == -SURELY_BOUNDED or self._refuse()

    def _refuse(self, *_: object) -> NoReturn:
        raise Unsolvable(_SCORES)

    __eq__ = __le__ = __ge__ = __bool__ = __str__ = __hash__ = __neg__ = __int__ = _refuse
    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = __truediv__ = __mod__ = _refuse
    __rfloordiv__ = __rtruediv__ = __rmod__ = _refuse

    @property  # type: ignore[misc]
    def __class__(self) -> NoReturn:  # type: ignore[override]
        # The expression language starts by asking what kind of value it has.
        self._refuse()


class _DataTurns:
    def __init__(self, ruleset: Ruleset, terms: Terms) -> None:
        match = ruleset.start(terms, hindsight=True)
        while match.request and not match.table.turns and match.request.secret and match.request.chance:
            match.answer(UNSEEN)
        first = match.checkpoint
        if not isinstance(first, DataRules) or first.turns != 1 or first.player or match.history[0].guesses:
            raise Unsolvable(_OPENING)
        sections, self._target = first.sections, math.ceil(terms.settings["target"])
        if sections.has_rounds or first.teams or "score" in sections.parts or "ends" not in sections.parts:
            raise Unsolvable(f"{NO_RACE}, with `add … to score` and `ends: score >= target`")
        if sections.reads & {"turn", "turns", "round", "turn_of_round"} or ruleset.game.runs_code:
            raise Unsolvable(
                _TURNS if not ruleset.game.runs_code else "its rules.py adds steps to its rules.yaml"
            )
        unordered = {zone.name for zone in first.all_zones() if not zone.ordered and zone.viewers == PUBLIC}
        if unordered and sections.order_read & {*unordered, "*"}:
            raise Unsolvable("its rules go by the order of cards in a zone that has none")
        self.opening, self.scores = first.copy(), tuple(first.scores)

    def run(self, table: DataRules) -> Steps[Any]:
        assert table.hindsight
        table.hindsight.guesser = _NoGuesses()
        seat, table.fuel, table.story = table.player, self.opening.fuel, None
        scores: list[Any] = [_Gain(), _Gain()]
        table.scores = scores
        idle = scores[1 - seat]
        for part in ("turn", "after-turn"):
            try:
                yield from table.part(part)
            except (RoundOver, PlayOver):
                raise Unsolvable("a turn can end it before anyone reaches the target") from None
            except TurnOver:
                continue
        table.player = table.next_player()
        if table.player == seat or table.out:
            raise Unsolvable("its players do not always take turns")
        if type(gain := scores[seat]) is not _Gain or scores[1 - seat] is not idle:
            raise Unsolvable(_SCORES)
        table.scores = [0, 0]
        return gain.points

    def key(self, table: DataRules) -> Hashable:
        assert table.hindsight
        deals, piles = table.hindsight.deals, []
        for zone in table.all_zones():
            slots = [copy.tag for copy in parted(zone.copies)[0]]
            if slots and not (deals.is_closed(slots) and deals.are_alike(slots) and not zone.viewers):
                raise Unsolvable(HIDDEN)
            piles.append(frozenset(Counter(deals.witness[slot] for slot in slots).items()))
        return table.state_key(), table.player, tuple(piles)

    def check_end(self, most_gained: int) -> None:
        table = self.opening.copy()
        assert isinstance(table, DataRules)
        if "at-the-end" in table.sections.parts:
            raise Unsolvable("it has steps under `at-the-end`")
        unreadable = Unsolvable("its end or its winner depends on more than the scores")
        guards = {name: _unreadable(name, unreadable) for name in ("zones", "counters")}
        table.__class__ = type("Rules", (type(table),), guards)
        for table.player in (0, 1):
            for mine in range(self._target + most_gained):
                for theirs in range(self._target):
                    table.scores, table.fuel = [mine, theirs][:: 1 - 2 * table.player], self.opening.fuel
                    won = mine >= self._target
                    if bool(table.part("ends")) != won or (
                        won and list(table.part("winner")) != [table.player]
                    ):
                        raise Unsolvable("it is not won by the first to reach the target")


class _NoGuesses(Guesser):
    def guess(self, ways: int, first: int = 0) -> NoReturn:
        raise Unsolvable(HIDDEN)
