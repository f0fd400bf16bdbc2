"""The ways in which a log goes wrong: a step too many, too few, miswritten, misplaced or another's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf
from typing import Any, NamedTuple

from cardwright.core.words import likeness
from cardwright.engine.log_picks import Conjured
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.requests import TABLE, Draw, Excused, Move, Request
from cardwright.engine.rules import Rules
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.cursor import Cursor
from cardwright.referee.matching import banking_verb, move_of
from cardwright.referee.phrases import Kind, Unknown, named_card
from cardwright.referee.reader import Item, Step, steps_of
from cardwright.referee.trail import Taken
from cardwright.referee.vocabulary import Vocabulary

# What each kind of mistake costs, by how unlikely it is.
STOP, CLAIM, RESPELLING, AS_PLAYED, SLIP, LINE, RESTART, _SKIPPED_LINE = 4, 4, 7, 9, 10, 11, 14, 6
_MOST_OPTIONS = 60
_MOST_COPIES = 5
_MOST_WORDS = 3
_MOST_MISWRITTEN = 5


class Repair(NamedTuple):
    """Read the next `drop` items as `put`; with `restart`, in a new turn of that seat."""

    drop: int
    put: tuple[Item, ...] = ()
    restart: int | None = None
    cost: int = SLIP
    back: int = 0
    """So many steps are first taken back, and are then the next items."""
    again: int = 0
    """So many steps before those are taken again as they are, to make other guesses at them."""

    def keeps(self, item: Item) -> bool:
        """Whether an item is still to be judged, if under another name."""
        if isinstance(item, Step):
            return any(isinstance(put, Step) and put._replace(seat=item.seat) == item for put in self.put)
        return item in self.put

    @property
    def only_excuses(self) -> bool:
        """Whether the game goes on with just the cards that the log names, and that were there."""
        return self.drop == len(self.put) == 1 and type(getattr(self.put[0], "excused", None)) is Excused

    def marked(self, items: Sequence[Item]) -> Repair:
        """This repair of `items`, with each step that the log does not have marked as a guess."""
        written = items[: self.drop]
        put = (p._replace(guessed=True) if isinstance(p, Step) and p not in written else p for p in self.put)
        return self._replace(put=tuple(put))

    def apply(self, cursor: Cursor) -> None:
        end = len(cursor.todo) - self.again
        cursor.todo[end - self.drop : end] = reversed(self.put)
        if self.restart is not None:
            cursor.match.abandon_turn(self.restart)
            cursor.mark = cursor.match.mark()


def as_played(cursor: Cursor, step: Step) -> Iterator[Repair]:
    """The card broke a rule, but the refusal says that it may well have been there."""
    request, refusal = cursor.match.request, cursor.refusal
    if request and refusal and refusal.excusable and not (step.excused or cursor.dealer):
        verb, card = cursor.in_full(step).verb, card_of(move_of(cursor.match.table, request, step).value)
        if card:
            excused = step._replace(verb=verb or request.verb, excused=Excused(card, refusal.clues), times=1)
            yield Repair(1, (excused,), cost=AS_PLAYED)


def respellings(step: Step, vocabulary: Vocabulary) -> Iterator[Repair]:
    """The step as it may have been meant, if it is a near miss."""
    for text in vocabulary.corrections(step.text)[:3] if isinstance(step.value, Unknown) else ():
        yield Repair(1, steps_of(vocabulary, text, step), cost=RESPELLING)


def edits(
    table: Rules, items: Sequence[Item], requests: Sequence[Request], taken: Sequence[Taken]
) -> Iterator[Repair]:
    """Changes for a first item that answers none of these requests. The likeliest come first."""
    step, line = items[0], _line_of(items)
    assert isinstance(step, Step)
    has_zones = isinstance(table, ZoneRules)
    answers = [as_step(step, r, move) for r in requests if not r.forced for move in r.moves[:_MOST_OPTIONS]]
    # The sooner the log names a card, the less likely it is to be the missing one.
    named = _first_named(items)
    answers.sort(key=lambda a: -named.get(a.value, len(items)) if isinstance(a.value, Card) else -len(items))
    banks = banking_verb(table)
    for answer in answers:
        if banks and answer.verb == banks.word and answer.seat != step.seat:
            yield Repair(0, (answer,), cost=STOP)
    if has_zones and isinstance(step.value, Unknown) and step.verb:
        # Something was done with this verb, and only the word for it is wrong.
        own = (answer for answer in answers if (answer.seat, answer.verb) == (step.seat, step.verb))
        closest = sorted(own, key=lambda answer: -likeness(step.value.text, str(answer.value)))
        yield from (Repair(1, (answer,)) for answer in closest[:_MOST_WORDS])
    picks = [part for request in requests for part in request.parts() if isinstance(part, Pick)]
    verb = step.verb or next((pick.verb for pick in picks if pick.seat == step.seat), "")
    card = named_card(step.value) if has_zones and verb and not step.excused else None
    if card:
        yield from _misplays(step._replace(verb=verb), card)
    yield from dict.fromkeys((Repair(1), Repair(_parts(line)), Repair(len(line), cost=LINE)))
    for seat in dict.fromkeys(request.seat for request in requests if request.seat != step.seat):
        yield Repair(len(line), tuple(item._replace(seat=seat) for item in line))
        yield Repair(1, (step._replace(seat=seat),))
    yield from _earlier_slips(table, items, [one.step for one in taken])
    if card:
        yield Repair(1, (step._replace(verb=verb, excused=Conjured(card, ())),))
    yield from _earlier_cards(items, taken)
    if isinstance(step.value, Card) and any(isinstance(request, Draw) for request in requests):
        yield Repair(1, (step._replace(value=Kind(step.value.type)),))
    yield from _reorderings(items)
    # Another player's answer is more likely to be missing than to be what the step should say.
    is_missing = has_zones and all(answer.seat != step.seat for answer in answers)
    for drop in (0, 1) if is_missing else (1, 0):
        yield from (Repair(drop, (answer,)) for answer in answers)
    if step.seat not in (None, TABLE) and not table.in_rounds:
        yield Repair(0, restart=step.seat, cost=RESTART)


def restarts(table: Rules, items: Sequence[Item]) -> Iterator[Repair]:
    """Giving the turn up, and going on from one of the next few lines."""
    firsts = {item.line: index for index, item in reversed(list(enumerate(items)))}
    for skipped, index in enumerate(sorted(firsts.values())[:8]):
        item = items[index]
        seat = item.seat if isinstance(item, Step) and not table.in_rounds else None
        seat = table.next_player() if seat is None or seat == TABLE else seat
        yield Repair(index, restart=seat, cost=RESTART + _SKIPPED_LINE * skipped)


def as_step(like: Step, request: Request, move: Move) -> Step:
    return Step(like.line, request.seat, move.verb, None if move.value is True else move.value, 1, like.text)


def _first_named(items: Sequence[Item]) -> dict[Any, int]:
    return {item.value: at for at, item in reversed(list(enumerate(items))) if isinstance(item, Step)}


def _line_of(items: Sequence[Item]) -> list[Step]:
    """The steps with which the items begin, as far as they stand on one line."""
    line = takewhile(lambda item: item.line == items[0].line and isinstance(item, Step), items)
    return [step for step in line if isinstance(step, Step)]


def _parts(line: Sequence[Step]) -> int:
    """How many steps the first words of a line are: two for `play Sentry on Bo`."""
    return 1 + len(list(takewhile(lambda later: later.continues, line[1:])))


def _misplays(step: Step, card: Card) -> Iterator[Repair]:
    """The card was played though the rules forbid it, or fewer copies of it than the log says."""
    if step.times == 1:
        yield Repair(1, (step._replace(excused=Excused(card, ())),))
    for times in range(min(step.times - 1, _MOST_COPIES), 0, -1):
        yield Repair(1, (step._replace(times=times),))


def _earlier_slips(table: Rules, items: Sequence[Item], taken: Sequence[Step]) -> Iterator[Repair]:
    """The mistake was in a step that looked right: it is one too many, or its line is, or is another's."""
    for back, step in enumerate(reversed(taken), 1):
        if step.continues:
            continue
        line = _line_of([*taken[-back:], *items])
        yield Repair(_parts(line), back=back)
        if back == len(taken) or taken[-back - 1].line != step.line:
            yield from [Repair(len(line), back=back)] * (len(line) > _parts(line))
            for seat in (seat for seat in table.seats if seat != step.seat):
                yield Repair(len(line), tuple(one._replace(seat=seat) for one in line), back=back)


def _earlier_cards(items: Sequence[Item], taken: Sequence[Taken]) -> Iterator[Repair]:
    """An earlier step names the wrong card. The right one is named nowhere soon, or else is used next."""
    named = _first_named(items)
    for back, (_, step, asked, _, _) in enumerate(reversed(taken[-_MOST_MISWRITTEN:]), 1):
        if asked and isinstance(step.value, Card) and step.times == 1 and not step.others:
            values = (move.value for move in asked.moves if step.verb in ("", move.verb))
            since = [one.step.value for one in taken[-back:]]
            cards = [value for value in values if isinstance(value, Card) and value not in since]
            cards.sort(key=lambda card: named.get(card, inf))
            for card in dict.fromkeys([*cards[:-3:-1], *cards[:1]]):
                yield Repair(1, (step._replace(value=card),), back=back)


def _reorderings(items: Sequence[Item]) -> Iterator[Repair]:
    """One of the next steps, or the rest of its line, should have come first."""
    for index, item in enumerate(items[1:6], 1):
        if isinstance(item, Step) and (item.line == items[0].line or item.line != items[index - 1].line):
            ahead = [other for other in items[index:] if other.line == item.line]
            for moved in dict.fromkeys((1, len(ahead))):
                yield Repair(index + moved, (*ahead[:moved], *items[:index]), cost=LINE)
