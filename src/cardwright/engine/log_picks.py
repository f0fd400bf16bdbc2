"""Choosing a card in a log, which has not shown what the zones hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardwright.engine.choices import Choice, Conditions, Reasons
from cardwright.engine.hindsight import DeadEnd, Outcome, parted
from cardwright.engine.picks import Pick, card_of, stand_in
from cardwright.engine.requests import UNSEEN, Excused, Refusal
from cardwright.engine.zones import PUBLIC, Copy, Unshown, Zone
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.zone_rules import ZoneRules


class Conjured(Excused):
    """The answer for a card that cannot be there at all. One more copy of it comes into the game."""


class LogPick(Pick):
    """Its options are all that the unshown cards may be, and an answer narrows what the others may be."""

    __slots__ = ("_supposed", "hindsight")

    def __init__(
        self,
        table: ZoneRules,
        choice: Choice,
        seat: int,
        source: Zone | Sequence[Copy],
        conditions: Conditions,
        reasons: Reasons = (),
    ) -> None:
        assert table.hindsight
        self.hindsight, self.source, self.seat = table.hindsight, source, seat
        self._supposed: tuple[object, Any, Outcome | Refusal] | None = None
        # Whether an unshown card meets a wish is asked only once there is an answer.
        wishes = () if self._unshown and not self.is_plain else conditions.wishes
        super().__init__(table, choice, seat, source, Conditions(conditions.tests, wishes), reasons)
        self.conditions = conditions
        if (choice.optional and not self.asked) or (
            choice.fallible and not choice.optional and not self.is_possible()
        ):
            # The referee is asked even so, to learn why a step that a log has here is refused.
            self.asked, self.options = True, [None]

    @property
    def _unshown(self) -> list[Copy]:
        return parted(self.copies)[0]

    def _choosable(self) -> Sequence[Copy]:
        """The known copies, and for each zone a stand-in for every card that its unshown ones may be."""
        unshown, known = parted(self.copies)
        zones: dict[Zone, list[Copy]] = {}
        for copy in unshown:
            zones.setdefault(copy.zone, []).append(copy)
        for alike in zones.values():
            known += [stand_in(card, alike[0]) for card in self.hindsight.candidates(alike)]
        return known

    def _unshown_like(self, copy: Copy) -> tuple[list[Copy], list[Copy]]:
        """The unshown copies in this one's zone, and those elsewhere."""
        unshown = self._unshown
        near = [other for other in unshown if other.zone is copy.zone]
        return near, [] if len(near) == len(unshown) else [other for other in unshown if other not in near]

    def resolve(self, answer: Any) -> Copy | None:
        return None if answer is None else self._chose(self._settle(answer))

    def _broken_wish(self, label: Any) -> Refusal | None:
        if not self._unshown:
            return super()._broken_wish(label)
        return outcome if isinstance(outcome := self._suppose(label), Refusal) else None

    @property
    def is_unsure(self) -> bool:
        return bool(self._unshown)

    def is_possible(self) -> bool:
        cards = frozenset(filter(None, map(card_of, self.options)))
        if not cards or not self._unshown:
            return bool(cards)
        words = f"a player who can {self.verb} a card must"
        return self.hindsight.holds_any(self.copies, cards, seat=self.seat, words=words, rule=self.rule)

    def stands_in(self, value: Any) -> bool:
        return value is UNSEEN or isinstance(value, Excused)

    def unwritten(self) -> Sequence[Any]:
        # Once the others are named, the last of several cards is chosen whichever it is.
        is_needed = self.chosen and not (self.optional or self.written)
        is_last = is_needed and len(self.copies) == len(self._unshown) == 1
        return (UNSEEN,) if (self.secret or is_last) and self.options and self.options[-1] is not None else ()

    def accepts(self, answer: Any) -> bool:
        if self.stands_in(answer) or not self._unshown:
            return True
        return isinstance(self._suppose(answer), Outcome)

    def _absence(self, card: Card) -> Refusal:
        if not (unshown := self._unshown):
            return super()._absence(card)
        deals = self.hindsight.deals
        if clues := deals.clues_against([copy.tag for copy in unshown], card):
            trial = self.hindsight.copy()
            trial.deals.forget(clues)
            if trial.if_one(unshown, trial.clue(frozenset([card]))):
                return Refusal("", clues[0].rule, tuple(clues), True)
        shown = [clue for clue in deals.shown if clue.card is card]
        # Where there are many copies, it is the player's own that count.
        shown = ([clue for clue in shown if clue.seat == self.seat] or shown)[-card.count :]
        return Refusal(
            f"no {self.table.called(card)} can be in {self._where} by now",
            self.rule,
            tuple(shown or deals.open_clues()),
        )

    def _suppose(self, label: Any) -> Outcome | Refusal:
        """What would be known if this were the answer, or why no deal allows it."""
        # An answer is checked just before it is given. Each change to the deals makes new ones.
        if not self._supposed or self._supposed[:2] != (self.hindsight.deals, label):
            self._supposed = self.hindsight.deals, label, self._work_out(label)
        return self._supposed[2]

    def _work_out(self, label: Any) -> Outcome | Refusal:
        near, far = self._unshown_like(copy := self.values[label])
        unshown = near + far
        about = {"seat": self.seat, "verb": self.verb, "card": copy.card, "rule": self.rule}
        if copy in self.copies:
            outcome: Outcome | None = Outcome(self.hindsight.deals.copy(), [copy.tag for copy in near])
        else:
            outcome = self.hindsight.if_one(
                near, self.hindsight.clue(frozenset([copy.card]), **about), shown=True
            )
        if outcome is None:
            return self._absence(copy.card)
        outcome.slots.extend(other.tag for other in far)
        for index, cards in self._unmet(copy):
            if refused := self._spurned(label, index, cards):
                return refused
            if all(cards.isdisjoint(outcome.deals.may_be[slot]) for slot in outcome.slots):
                continue
            words = self._reason(copy, index)
            clue = self.hindsight.clue(self.hindsight.cards - cards, words=words, **about)
            if not (outcome := self.hindsight.if_all(unshown, clue, outcome)):
                name, earlier = self.table.players[self.seat], self.hindsight.deals.open_clues()
                reason = f"{words}, and no deal is left in which {name} has no such card"
                return Refusal(reason, self.rule, tuple(earlier[-3:]), True)
        return outcome

    def _settle(self, answer: Any) -> Copy:
        if answer is UNSEEN:
            return self._resolve_unseen()
        if isinstance(answer, Excused):
            return self._resolve_excused(answer)
        near, far = self._unshown_like(copy := self.values[answer])
        unshown = near + far
        if unshown:
            outcome = self._suppose(answer)
            if not isinstance(outcome, Outcome):
                raise DeadEnd
            self.hindsight.accept(unshown, outcome)
        return copy if copy in self.copies else unshown[0]

    def _resolve_excused(self, answer: Excused) -> Copy:
        card = answer.card
        self.hindsight.deals.forget([clue for clue in answer.clues if clue.words and clue.card is not card])
        untested = LogPick(self.table, self.choice, self.seat, self.source, Conditions())
        for label in untested.values:
            if card_of(label) is card and untested.accepts(label):
                return untested._settle(label)
        zone = self.copies[0].zone if self.copies else self.source
        if not (isinstance(answer, Conjured) and isinstance(zone, Zone)):
            raise DeadEnd
        zone.add([copy := Copy(card, zone)], PUBLIC)
        return copy

    def _resolve_unseen(self) -> Copy:
        labels = [label for label in self.options if label is not None]
        for wish in self.conditions.wishes if self._unshown else ():
            wished = self._passing(labels, wish)
            if self.hindsight.holds_any(self.copies, frozenset(filter(None, map(card_of, wished)))):
                labels = wished
        allowed = frozenset(filter(None, map(card_of, labels)))
        copies = [copy for copy in self.copies if type(copy) is Unshown or copy.card in allowed]
        self.hindsight.mingle(copies)
        if type(copies[0]) is Unshown:
            if not (outcome := self.hindsight.if_one(copies, self.hindsight.clue(allowed))):
                raise DeadEnd
            self.hindsight.accept(copies, outcome)
        return copies[0]
