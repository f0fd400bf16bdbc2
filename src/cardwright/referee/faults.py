"""Finding each of a log's mistakes once: what is reported for a refused step, and how the game goes on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from cardwright.engine.requests import Excused
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.claims import holds
from cardwright.referee.doubt import Doubt, TurnState
from cardwright.referee.explain import wrong_in_itself
from cardwright.referee.follower import Follower
from cardwright.referee.narration import Sources
from cardwright.referee.phrases import named_card
from cardwright.referee.reader import Claim, Item, Step
from cardwright.referee.recovery import Recovery
from cardwright.referee.repairs import AS_PLAYED, RESPELLING, Repair
from cardwright.referee.trail import Trail, retake
from cardwright.referee.verdict import Fault
from cardwright.referee.vocabulary import Vocabulary

_MOST_FAULTS = 100
_MOST_SKIPPED = 2000
_MOST_WORK = 1_000_000
"""How many answers may go on picking a log up, so that a log of nonsense is still answered soon."""
_WORK_A_FAULT, _LEAST_WORK, _THOROUGH_REPAIRS = 60_000, 2000, 4
"""Each repair after the first few gets less."""


class Faults:
    def __init__(self, follower: Follower, vocabulary: Vocabulary, doubt: Doubt, sources: Sources) -> None:
        self._follower, self._match = follower, follower.match
        self._vocabulary, self._doubt, self._sources = vocabulary, doubt, sources
        self.found: list[Fault] = []
        self.trail = Trail()
        self.work = self._repairs = 0

    @property
    def are_too_many(self) -> bool:
        return len(self.found) >= _MOST_FAULTS or self.work > _MOST_WORK

    def refuse(self, step: Step, fault: Fault, is_first: bool) -> None:
        """Report a step unless an earlier fault accounts for it, and set the follower to go on past it."""
        if fault.code == "game-over":
            self._after_the_end(fault)
            return
        follows_on = self._follows_on(step, fault)
        # After a repair, whose turn it is is less certain than that a word, count or die is wrong.
        in_doubt = follows_on or (fault.code == "out-of-turn" and not is_first)
        if in_doubt and (own := wrong_in_itself(self._match, step, self._vocabulary)):
            self._report_also(fault if fault.code == own.code else own, step)
        elif not follows_on:
            self.found.append(fault)
        self._follower.plan = []
        self._pick_up(step)

    def check_skipped(self, items: Iterable[Item]) -> None:
        """What is passed over is still reported if it could be right nowhere."""
        for item in islice(items, _MOST_SKIPPED):
            fault = wrong_in_itself(self._match, item, self._vocabulary) if isinstance(item, Step) else item
            if isinstance(fault, Fault):
                self._report_also(fault, item)

    def _report_also(self, fault: Fault, item: Item) -> None:
        """The later parts of words that have been blamed are not blamed again."""
        is_later = isinstance(item, Step) and item.continues
        is_blamed = is_later and any(earlier.line == item.line for earlier in self.found)
        if not is_blamed and len(self.found) < _MOST_FAULTS:
            self.found.append(fault)

    def _follows_on(self, step: Step, fault: Fault) -> bool:
        """Whether an earlier fault, or the referee's way past it, accounts for this one."""
        doubt, refusal = self._doubt, self._follower.refusal
        if doubt.has_fault(step.line) or doubt.state_of(self._match.table.turns) is TurnState.UNENDED:
            return True
        if fault.code == "out-of-turn" and doubt.was_respelt(step.line):
            return True
        if refusal is None:
            return doubt.is_lost
        if refusal.clues and not refusal.excusable and doubt.lost_track_of(step.seat):
            return True
        card = named_card(step.value)
        if card is None or not doubt.is_misplaced(card, None if step.target else step.seat):
            return False
        # That accounts for a card that is not there, but not for one that the rules forbid.
        excused = step._replace(verb=step.verb or "target", excused=Excused(card, ()))
        return not self._follower.would_answer(excused)

    def _after_the_end(self, fault: Fault) -> None:
        """Only claims are still followed."""
        follower, doubt = self._follower, self._doubt
        claims = [item for item in follower.todo if isinstance(item, Claim)]
        sure = doubt.end_is_sure or any(holds(claim, follower) for claim in claims if claim.kind == "score")
        if sure and not doubt.has_fault(fault.line):
            self.found.append(fault)
        self.check_skipped(follower.todo[::-1])
        follower.todo[:] = claims
        doubt.went_past_end(with_steps=True)

    def _pick_up(self, step: Step) -> None:
        """Go on past a step that cannot be right, in the way that best fits the lines after it."""
        follower, doubt, table = self._follower, self._doubt, self._match.table
        involved = {table.player, step.seat, self._match.request and self._match.request.seat}
        follower.todo.append(step)
        self._repairs += 1
        share = min(_THOROUGH_REPAIRS / self._repairs, 1) ** 2
        most_work = max(int(share * _WORK_A_FAULT), _LEAST_WORK)
        recovery = Recovery(follower, self._vocabulary, most_work, self.trail)
        repair = recovery.best()
        self.work += recovery.work
        if repair.cost == AS_PLAYED and not repair.again:
            repair.apply(follower)  # The card was really played, so nothing is guessed.
            return
        self._sources.doubt_from(table.turns, step.line)
        turn = self._match.table.turns if recovery.breaks_turn else None
        items = [*self._take_back(repair), *recovery.items]
        self.check_skipped(item for item in items[repair.back + 1 : repair.drop] if not repair.keeps(item))
        if repair.cost == RESPELLING:
            doubt.step_respelt(step.line)
        else:
            moves_cards = follower.has_zones and not repair.only_excuses
            seats = [seat for seat in table.seats if table.in_rounds or moves_cards or seat in involved]
            doubt.step_repaired(step.line, seats, turn)
            self._doubt_cards(repair, items)
            if recovery.is_lost and moves_cards:
                doubt.way_lost(step.line)
        repair.marked(items).apply(follower)
        if repair.restart is not None:
            self.trail.clear()

    def _take_back(self, repair: Repair) -> list[Step]:
        """Undo the last steps, which are then to come again. Give those that the repair is about."""
        if not (again := self.trail.take_back(repair.back + repair.again)):
            return []
        self._follower.go_back(again[0].before)
        retake(self._follower, again, repair.again)
        if changed := again[repair.again :]:
            self._sources.doubt_from(changed[0].before.mark.played.number, changed[0].step.line)
        return [taken.step for taken in changed]

    def _doubt_cards(self, repair: Repair, items: Sequence[Item]) -> None:
        """Note which cards a repair may have put in the wrong place."""
        if not isinstance(table := self._match.table, ZoneRules):
            return
        written = [item for item in items[: max(repair.drop, 1)] if isinstance(item, Step)]
        put = [item for item in repair.put if isinstance(item, Step)]
        for step in (*written, *put):
            self._doubt.card_misplaced(named_card(step.value), table.seats if step.target else [step.seat])
        # With reshuffles, one card too few changes which cards come when.
        shifts = not repair.only_excuses and any(zone.refills_from for zone in table.all_zones())
        named = {step.value for step in written}
        self._doubt.hands_guessed(step.seat for step in (*written, *put) if shifts or step.value not in named)
