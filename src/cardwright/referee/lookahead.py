"""Finding the guesses with which a log can be followed furthest.

Where the rules go by a hidden card, or a step could answer several requests, the follower guesses. This tries
the first way at each guess, and goes back to the latest untried one whenever the log stops fitting.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from cardwright.core.problems import CardwrightError
from cardwright.engine.hindsight import Effort, parted
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.claims import holds
from cardwright.referee.cursor import Point
from cardwright.referee.follower import Follower
from cardwright.referee.reader import Claim, Item, Step

_GOING_BACK = 4
"""Going back takes about as long as so many items, besides playing the turn again."""
_LONG_SEARCH = 5000


class Plan(NamedTuple):
    ways: list[int]
    left: int
    """How many items it does not get through."""
    is_best: bool
    """False if the search gave up before it had tried every way."""
    work: int
    forking_line: int = 0
    """If it gave up, the line of the rules that made the most guesses; 0 if none did."""


class _Fork(NamedTuple):
    point: Point
    left: int
    guessed: list[tuple[int, int]]


def look_ahead(follower: Follower, most_work: int) -> Plan:
    """Set the follower's `plan`, trying the one that it has first.

    It goes on past a claim of the scores that no guess makes right.
    """
    search = _Search(follower, most_work, 0)
    plan = search.run()
    if plan.left and isinstance(item := follower.todo[plan.left - 1], Claim) and item.kind == "score":
        second = _Search(follower, most_work, plan.left).run()
        plan = second._replace(is_best=plan.is_best and second.is_best, work=plan.work + second.work)
        follower.unsure_claims = not plan.is_best
    follower.plan = plan.ways[::-1]
    return plan


class _Search:
    def __init__(self, follower: Follower, most_work: int, scores_until: int) -> None:
        """Claims of the scores are checked while more than `scores_until` items are left."""
        self._items, self._scores_until = follower.todo, scores_until
        self._twin = follower.fork(follower.todo[::-1], follower.open_ended)
        self._twin.plan = follower.plan[:]
        self._forks: list[_Fork] = []
        self._visits = Counter[int]()
        self._broke = False
        """The rules failed at the last item."""
        self._tried: set[Hashable] = set()
        self._work, self._most_work = 0, most_work
        hindsight = getattr(follower.match.table, "hindsight", None)
        self._effort: Effort = hindsight.effort if hindsight else Effort()
        self._was_again, self._ways, self._turn = False, 0, -1

    def run(self) -> Plan:
        twin, forks = self._twin, self._forks
        best: tuple[tuple[int, bool, bool, bool], list[int]] | None = None
        while True:
            left, point, twin.guessed = len(twin.todo), twin.point(), []
            item = twin.todo.pop() if left else None
            fits = not self._was_tried(left) and self._follows(item, left)
            if twin.guessed:
                forks.append(_Fork(point, left, twin.guessed))
            if fits and item is not None:
                continue
            request = twin.match.request
            # Of the ways that stop at one step, it is best explained by one in which it is its player's
            # turn, and then by one in which the rules say why they refuse it.
            in_turn = twin.missed or (request and request.seat == getattr(item, "seat", None))
            rank = (
                0 if fits else max(left, 1),
                self._broke,
                not in_turn,
                not (isinstance(item, Step) and twin.refusal),
            )
            if best is None or rank < best[0]:
                best = rank, [way for fork in forks for way, _ in fork.guessed]
            if fits or self._work > self._most_work or not self._go_back():
                line = max(lines, key=lines.__getitem__) if (lines := twin.forking_lines) else 0
                return Plan(best[1], best[0][0] if self._items else 0, fits or not forks, self._work, line)
            if twin.forking_lines is None and self._work > max(self._most_work // 2, _LONG_SEARCH):
                twin.forking_lines = Counter()

    def _follows(self, item: Item | None, left: int) -> bool:
        twin = self._twin
        # Going through the log once is no search, so only what is done again counts.
        self._work += (self._visits[left] > 0) + self._was_again * (self._effort.ways - self._ways)
        self._was_again, self._ways = self._visits[left] > 0, self._effort.ways
        self._visits[left] += 1
        self._broke = False
        try:
            if isinstance(item, Step):
                return twin.take(item)
            if item is None or isinstance(item, Claim):
                twin.settle(at_claim=item is not None and item.kind == "score")
        except CardwrightError:
            # The rules need not cope with a wrong guess. If it is the only one, following it says so.
            self._broke = True
            return False
        ignored = not isinstance(item, Claim) or (item.kind == "score" and left <= self._scores_until)
        return ignored or not isinstance(item, Claim) or holds(item, twin)

    def _was_tried(self, left: int) -> bool:
        """Whether other guesses led to just this position, and on to nothing.

        It is asked once in a turn, since positions are compared by how the turn began and what was answered.
        """
        twin = self._twin
        played, table = twin.match.played, twin.match.checkpoint
        is_new, self._turn = played.number != self._turn, played.number
        if twin.plan or not (is_new and self._visits[left]):
            return False
        if not (isinstance(table, ZoneRules) and table.hindsight):
            return False
        slots = [copy.tag for zone in table.all_zones() for copy in parted(zone.copies)[0]]
        start = (
            table.state_key(),
            table.hindsight.deals.key(slots),
            table.turns,
            table.player,
            tuple(table.scores),
        )
        since = tuple(answer for _, answer in played.answers), tuple(played.guesses)
        key = left, start, since, twin.step_turn == played.number, twin.reading, twin.last
        if key in self._tried:
            return True
        self._tried.add(key)
        return False

    def _go_back(self) -> bool:
        twin = self._twin
        while self._forks:
            point, left, guessed = self._forks.pop()
            while guessed and guessed[-1][0] + 1 == guessed[-1][1]:
                guessed.pop()
            if guessed:
                self._work += _GOING_BACK + point.mark.answers
                twin.go_back(point)
                self._turn = twin.match.played.number
                twin.todo += self._items[len(twin.todo) : left]
                twin.plan = [guessed[-1][0] + 1, *(way for way, _ in reversed(guessed[:-1]))]
                return True
        return False
