"""Judging a log: its steps against the rules, and its claims against the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cardwright.core.problems import CardwrightError, Place, Problem, quote
from cardwright.engine.match import Match, NoCheckpoints
from cardwright.engine.picks import card_of
from cardwright.engine.requests import Excused, Request
from cardwright.engine.rules import BadSetting
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.claims import Claims, holds
from cardwright.referee.cursor import Dealer, Unplanned
from cardwright.referee.doubt import Doubt, TurnState
from cardwright.referee.explain import explain, wrong_in_itself
from cardwright.referee.follower import Follower
from cardwright.referee.header import Header
from cardwright.referee.language import vocabulary_of
from cardwright.referee.lines import Line
from cardwright.referee.lookahead import Plan, look_ahead
from cardwright.referee.matching import move_of
from cardwright.referee.narration import Sources, skipped_turns, turns_of
from cardwright.referee.phrases import named_card
from cardwright.referee.reader import Claim, Item, Step, read_log
from cardwright.referee.recovery import Recovery
from cardwright.referee.repairs import RESPELLING, Repair
from cardwright.referee.trail import Taken, Trail, retake
from cardwright.referee.verdict import LOG_RULE, Fault, Standing, Verdict

MOST_FAULTS = 100
_MOST_SKIPPED = 2000
_MOST_WARNINGS = 10
_WORK_A_PLAN = 30_000
_MOST_WORK = 1_000_000
"""How many answers may go on picking a log up, so that a log of nonsense is still answered soon."""
_WORK_A_FAULT, _LEAST_WORK, _THOROUGH_REPAIRS = 60_000, 2000, 4
"""Each repair after the first few gets less."""


class Judge:
    """Reads and follows one log. `match` is then where the log left the game."""

    def __init__(
        self,
        lines: Sequence[Line],
        ruleset: Ruleset,
        *,
        tell: bool = False,
        dealer: Dealer | None = None,
        open_ended: bool = False,
        checkpoints: bool = True,
        plans: bool = False,
        folder: Path | None = None,
        watch: Callable[[Judge, Item | None], None] | None = None,
    ) -> None:
        """`watch` is called before the log's first item, and after each."""
        self._watch = watch
        self.ruleset, self.tell = ruleset, tell
        self.header, items = read_log(lines, ruleset, folder)
        self.match = _start(self.header, tell, checkpoints, hindsight=dealer is None)
        plans = plans or ruleset.has_zones
        self.follower = Follower(self.match, items, self.header.stops_implied, dealer, open_ended, plans)
        self._gave_up: tuple[int, str] | None = None
        """Where the hidden cards could lie in too many ways to try them all, and the words for that."""
        self._plan: Plan | None = None
        self.faults = sorted(self.header.faults, key=lambda fault: fault.line)
        self.cut: tuple[int, Standing] | None = None
        """The first step that cannot be right, and how the game stood."""
        self.stopped_at: int | None = None
        """Where the referee gave up."""
        self.answered: list[tuple[int, Request]] = []
        """Each step's line, and the request that it answered."""
        self.match.check()
        self._doubt = Doubt(len(self.header.players), rules_known=not self.header.unsure)
        self._claims = Claims(self.follower, self.header, self._doubt)
        self._sources = Sources(written=self.follower.written if ruleset.has_zones else None)
        if self.header.unsure:
            self._sources.doubt_from(1, self.faults[0].line)
        self._work = self._repairs = 0
        self._trail = Trail()
        self._follow()

    def verdict(self, name: str, at: Place, typed: dict[int, str]) -> Verdict:
        """`typed` gives the faults' lines as they were written."""
        game, header, rules = self.ruleset.game, self.header, self.ruleset.rules
        warnings = []
        if header.edition and header.edition != game.edition:
            message = (
                f"the log was played with edition {quote(header.edition)}, but the cards and settings are "
                f"now edition {game.edition}, so its scores may differ."
            )
            warnings.append(Problem(Place(at.file, header.lines["edition"]), "warning", "edition", message))
        if self.stopped_at:
            message = "the log has too many faults to follow past this line. Mend those before it first."
            warnings.append(Problem(Place(at.file, self.stopped_at), "warning", "too-many-faults", message))
        warnings += [Problem(Place(at.file, n), "warning", "unchecked", why) for n, why in self._unchecked()]
        skipped = sorted(skipped_turns(self.match, self._sources, vocabulary_of(self.ruleset)))[
            :_MOST_WARNINGS
        ]
        warnings += [Problem(Place(at.file, n), "warning", "missing-turn", why) for n, why in skipped]
        faults, provisional = [], False
        for fault in sorted(self.faults, key=lambda fault: fault.line):
            rule = self.ruleset.cite(fault.rule or "", LOG_RULE if fault in header.faults else "")
            faults.append(
                replace(
                    fault, rule=rule, provisional=provisional, text=typed.get(fault.line, "").strip()[:500]
                )
            )
            provisional |= fault.code != "wrong-score"
        return Verdict(
            log=name,
            file=at.path,
            game=game,
            standing=self.cut[1] if self.cut else self._claims.standing(),
            cut_at=self.cut[0] if self.cut else None,
            faults=tuple(faults),
            problems=tuple(warnings),
            people=header.people,
            notes=header.notes,
            turns=turns_of(self.match, self._sources, vocabulary_of(self.ruleset)) if self.tell else (),
            score_name=rules.score_name,
            turn_name="round" if rules.in_rounds else "turn",
        )

    def _follow(self) -> None:
        todo = self.follower.todo
        try:
            if self._watch:
                self._watch(self, None)
            while todo:
                if self.follower.plans and not self._look_ahead():
                    return
                item = todo.pop()
                if len(self.faults) >= MOST_FAULTS or self._work > _MOST_WORK:
                    self.stopped_at = item.line
                    self.cut = self.cut or (item.line, self._claims.standing())
                    return
                if isinstance(item, Step):
                    self._step(item)
                elif isinstance(item, Claim):
                    self._claim(item)
                else:
                    self.faults.append(item)
                    self._doubt.line_unread(item.line)
                if self._watch:
                    self._watch(self, item)
            self.follower.settle()
        except CardwrightError as error:
            # Rules that fail on a game that the referee patched up may be blameless.
            if self.cut is None:
                where = f" This happened after line {self._claims.last_line} of the log."
                told = (replace(p, message=p.message + where) for p in error.problems)
                raise (CardwrightError(told) if self._claims.last_line else error) from None
            self.stopped_at = todo[-1].line if todo else None
            self._check_skipped(todo[::-1])

    def _look_ahead(self) -> bool:
        """See that the follower has guesses for the next item. False if it cannot be told whether any fit."""
        todo = self.follower.todo
        if self._plan is None or len(todo) < self._plan.left:
            self._plan = look_ahead(self.follower, _WORK_A_PLAN)
            self._work += self._plan.work
        if self._plan.is_best or len(todo) > self._plan.left:
            return True
        self._leave_unchecked(todo[-1], self._plan.forking_line)
        return False

    def _leave_unchecked(self, item: Item, forking_line: int) -> None:
        """No guess that was tried fits this item, but that proves nothing."""
        follower, vocabulary, rules = self.follower, vocabulary_of(self.ruleset), self.ruleset.game.rules
        self.cut = self.cut or (item.line, self._claims.standing())
        why = "from here on the log is not checked: the hidden cards could lie in too many ways"
        why += f", which line {forking_line} of {rules.name} tells apart." if forking_line and rules else "."
        if isinstance(item, Step) and not follower.take(item):
            fault = explain(follower, item.read_as(follower.reading), vocabulary, self._claims.last_line)
            why += f" This line fits none that was tried, so look at it: {fault.message}"
        self._gave_up = item.line, why
        self._check_skipped(follower.todo[::-1])

    def _unchecked(self) -> Iterator[tuple[int, str]]:
        """What the referee could not check, each with its line."""
        table = self.match.table
        yield from filter(None, [self._gave_up])
        if isinstance(table, ZoneRules) and table.hindsight:
            if table.hindsight.guessed_amounts or self.follower.unsure_claims:
                yield (
                    0,
                    "the scores are not checked exactly: they may rest on cards that the log does not show.",
                )
            if table.hindsight.trusted_counts:
                yield 0, "it is not checked whether a hand held a set or a total that the log does not show."
            if table.hindsight.deals.unsure:
                yield 0, "it is not checked that one deal fits the whole log, across all of its shuffles."

    def _claim(self, claim: Claim) -> None:
        follower = self.follower
        self.faults += filter(None, [self._claims.check(claim)])
        if follower.match.played.corrections or self._claims.scores_differ:
            self._trail.clear()

    def _step(self, step: Step) -> None:
        follower = self.follower
        before = self.match.played.number, len(self.match.played.answers)
        point, follower.guessed, follower.card_guesses = follower.has_zones and follower.point(), [], 0
        if not follower.take(step):
            self._refuse(step.read_as(follower.reading))
            return
        if point:
            self._trail.add(
                Taken(point, step, [way for way, _ in follower.guessed], follower.card_guesses > 0)
            )
        self._doubt.step_taken(step.line)
        if self.follower.asked:
            self.answered.append((step.line, self.follower.asked))
        self._sources.note_line(self.follower.step_turn, step.line)
        if step.guessed and self.follower.asked:
            self._sources.doubt_from(self.follower.step_turn, step.line)
            self._sources.guesses.append((before, (self.match.played.number, len(self.match.played.answers))))
        self._claims.note_step(step.line)

    def _refuse(self, step: Step) -> None:
        vocabulary = vocabulary_of(self.ruleset)
        fault = explain(self.follower, step, vocabulary, self._claims.last_line)
        self.cut = self.cut or (step.line, self._claims.standing())
        if fault.code == "game-over":
            self._after_the_end(fault)
            return
        follows_on, refusal = self._follows_on(step, fault), self.follower.refusal
        # After a repair, whose turn it is is less certain than that a word, count or die is wrong.
        in_doubt = follows_on or (fault.code == "out-of-turn" and self.cut[0] != step.line)
        if in_doubt and (own := wrong_in_itself(self.match, step, vocabulary)):
            self._report_also(fault if fault.code == own.code else own, step)
        elif not follows_on:
            self.faults.append(fault)
        self.follower.plan = []
        self._plan, card = None, card_of(self._tried(step))
        if refusal and refusal.excusable and card and not step.excused and not self.follower.dealer:
            # The card was really played, so the game goes on with it.
            verb = self._verb()
            self.follower.rewind()
            excused = self.follower.in_full(step)._replace(excused=Excused(card, refusal.clues), times=1)
            self.follower.todo.append(excused._replace(verb=excused.verb or verb))
        else:
            self._pick_up(step)

    def _follows_on(self, step: Step, fault: Fault) -> bool:
        """Whether an earlier fault, or the referee's way past it, accounts for this one."""
        doubt, refusal = self._doubt, self.follower.refusal
        rests_on_clues = bool(refusal and refusal.clues and not refusal.excusable)
        return (
            doubt.has_fault(step.line)
            or doubt.state_of(self.match.table.turns) is TurnState.UNENDED
            or (rests_on_clues and doubt.lost_track_of(step.seat))
            or (
                refusal is not None
                and doubt.is_misplaced(named_card(step.value), None if step.target else step.seat)
                and self._is_absent(step)
            )
            or (fault.code == "out-of-turn" and doubt.was_respelt(step.line))
            or (refusal is None and doubt.is_lost)
        )

    def _is_absent(self, step: Step) -> bool:
        """Whether a step's card cannot be there, as against the rules forbidding it."""
        card, verb = named_card(step.value), step.verb or "target"
        return bool(
            card and not self.follower.would_answer(step._replace(verb=verb, excused=Excused(card, ())))
        )

    def _tried(self, step: Step) -> object:
        return self.match.request and move_of(self.match.table, self.match.request, step).value

    def _verb(self) -> str:
        return self.match.request.verb if self.match.request else ""

    def _after_the_end(self, fault: Fault) -> None:
        """Only claims are still followed."""
        follower, doubt = self.follower, self._doubt
        claims = [item for item in follower.todo if isinstance(item, Claim)]
        sure = doubt.end_is_sure or any(holds(claim, follower) for claim in claims if claim.kind == "score")
        if sure and not doubt.has_fault(fault.line):
            self.faults.append(fault)
        self._check_skipped(follower.todo[::-1])
        follower.todo[:] = claims
        doubt.went_past_end(with_steps=True)

    def _pick_up(self, step: Step) -> None:
        """Go on past a step that cannot be right, in the way that best fits the lines after it."""
        follower, table = self.follower, self.match.table
        involved = {table.player, step.seat, self.match.request and self.match.request.seat}
        self._sources.doubt_from(table.turns, step.line)
        follower.rewind()
        follower.todo.append(step)
        self._repairs += 1
        most_work = max(
            _WORK_A_FAULT * _THOROUGH_REPAIRS**2 // max(self._repairs, _THOROUGH_REPAIRS) ** 2, _LEAST_WORK
        )
        recovery = Recovery(follower, vocabulary_of(self.ruleset), most_work, self._trail)
        repair = recovery.best()
        self._work += recovery.work
        turn = self.match.table.turns if recovery.breaks_turn else None
        items = [*self._take_back(repair), *recovery.items]
        self._check_skipped(item for item in items[repair.back + 1 : repair.drop] if not repair.keeps(item))
        if repair.cost == RESPELLING:
            self._doubt.step_respelt(step.line)
        else:
            is_wide = table.in_rounds or (follower.has_zones and not repair.only_excuses)
            self._doubt.step_repaired(
                step.line, (seat for seat in table.seats if is_wide or seat in involved), turn
            )
            self._doubt_cards(repair, items)
            if recovery.is_lost and follower.has_zones and not repair.only_excuses:
                self._doubt.way_lost(step.line)
        repair.marked(items).apply(follower)
        if repair.restart is not None:
            self._trail.clear()

    def _doubt_cards(self, repair: Repair, items: Sequence[Item]) -> None:
        """Note which cards a repair may have put in the wrong place."""
        if not isinstance(table := self.match.table, ZoneRules):
            return
        written = [item for item in items[: max(repair.drop, 1)] if isinstance(item, Step)]
        put = [item for item in repair.put if isinstance(item, Step)]
        for step in (*written, *put):
            self._doubt.card_misplaced(named_card(step.value), table.seats if step.target else [step.seat])
        # With reshuffles, one card too few changes which cards come when.
        shifts = not repair.only_excuses and any(zone.refills_from for zone in table.all_zones())
        named = {step.value for step in written}
        self._doubt.hands_guessed(step.seat for step in (*written, *put) if shifts or step.value not in named)

    def _take_back(self, repair: Repair) -> list[Step]:
        """Undo the last steps, which are then to come again. Give those that the repair is about."""
        if not (again := self._trail.take_back(repair.back + repair.again)):
            return []
        self.follower.go_back(again[0].before)
        retake(self.follower, again, repair.again)
        if repair.back:
            self._sources.doubt_from(
                again[repair.again].before.mark.played.number, again[repair.again].step.line
            )
        return [taken.step for taken in again[repair.again :]]

    def _check_skipped(self, items: Iterable[Item]) -> None:
        """What is passed over is still reported if it could be right nowhere."""
        for item in islice(items, _MOST_SKIPPED):
            fault = (
                wrong_in_itself(self.match, item, vocabulary_of(self.ruleset))
                if isinstance(item, Step)
                else item
            )
            if isinstance(fault, Fault):
                self._report_also(fault, item)

    def _report_also(self, fault: Fault, item: Item) -> None:
        """The later parts of words that have been blamed are not blamed again."""
        is_later = isinstance(item, Step) and item.continues
        is_blamed = is_later and any(earlier.line == item.line for earlier in self.faults)
        if not is_blamed and len(self.faults) < MOST_FAULTS:
            self.faults.append(fault)


def judge_log(lines: Sequence[Line], ruleset: Ruleset, tell: bool, folder: Path | None = None) -> Judge:
    """Most logs are legal, and only picking a game up after a fault needs the checkpoints that take time."""
    with suppress(Unplanned):
        with suppress(NoCheckpoints):
            return Judge(lines, ruleset, tell=tell, checkpoints=ruleset.has_zones, folder=folder)
        return Judge(lines, ruleset, tell=tell, folder=folder)
    return Judge(lines, ruleset, tell=tell, plans=True, folder=folder)


def _start(header: Header, narrate: bool, checkpoints: bool, hindsight: bool) -> Match:
    while True:
        try:
            return header.ruleset.start(
                header.terms, narrate=narrate, checkpoints=checkpoints, hindsight=hindsight
            )
        except BadSetting as bad:
            header.refuse(bad)
