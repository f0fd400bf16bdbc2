"""Judging a log: its steps against the rules, and its claims against the game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problem
from cardwright.engine.match import Match, NoCheckpoints
from cardwright.engine.requests import Request
from cardwright.engine.rules import BadSetting
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.claims import Claims
from cardwright.referee.cursor import Dealer, Unplanned
from cardwright.referee.doubt import Doubt
from cardwright.referee.explain import explain
from cardwright.referee.faults import Faults
from cardwright.referee.follower import Follower
from cardwright.referee.header import Header
from cardwright.referee.language import vocabulary_of
from cardwright.referee.lines import Line
from cardwright.referee.lookahead import Plan, look_ahead
from cardwright.referee.narration import Sources, skipped_turns, turns_of
from cardwright.referee.reader import Claim, Item, Step, read_log
from cardwright.referee.trail import Taken
from cardwright.referee.verdict import LOG_RULE, Fault, Standing, Verdict

_WORK_A_PLAN = 30_000
_MOST_MISSING_TURNS = 10
_TOO_MANY = "the log has too many faults to follow past this line. Mend those before it first."
_UNSURE_SCORES = "the scores are not checked exactly: they may rest on cards that the log does not show."
_TRUSTED_HANDS = "it is not checked whether a hand held a set or a total that the log does not show."
_UNSURE_DEAL = "it is not checked that one deal fits the whole log, across all of its shuffles."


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
        self._stopped: tuple[int, str, str] | None = None
        """The warning for the line at which the referee gave up."""
        self._plan: Plan | None = None
        self.cut: tuple[int, Standing] | None = None
        """The first step that cannot be right, or be checked, and how the game stood."""
        self.answered: list[tuple[int, Request]] = []
        """Each step's line, and the request that it answered."""
        self.match.check()
        self._doubt = Doubt(len(self.header.players), rules_known=not self.header.unsure)
        self._claims = Claims(self.follower, self.header, self._doubt)
        self._sources = Sources(written=self.follower.written if ruleset.has_zones else None)
        self._faults = Faults(self.follower, vocabulary_of(ruleset), self._doubt, self._sources)
        self.faults = self._faults.found
        self.faults += sorted(self.header.faults, key=lambda fault: fault.line)
        if self.header.unsure:
            self._sources.doubt_from(1, self.faults[0].line)
        self._follow()

    def verdict(self, name: str, at: Place, typed: dict[int, str]) -> Verdict:
        """`typed` gives the faults' lines as they were written."""
        game, header, rules = self.ruleset.game, self.header, self.ruleset.rules
        warnings = (Problem(Place(at.file, n), "warning", code, why) for n, code, why in self._warnings())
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
                if self._faults.are_too_many:
                    self._stopped = item.line, "too-many-faults", _TOO_MANY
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
            self._stopped = (todo[-1].line, "too-many-faults", _TOO_MANY) if todo else None
            self._faults.check_skipped(todo[::-1])

    def _look_ahead(self) -> bool:
        """See that the follower has guesses for the next item. False if it cannot be told whether any fit."""
        todo = self.follower.todo
        if self._plan is None or len(todo) < self._plan.left:
            self._plan = look_ahead(self.follower, _WORK_A_PLAN)
            self._faults.work += self._plan.work
        if self._plan.is_best or len(todo) > self._plan.left:
            return True
        self._leave_unchecked(todo[-1], self._plan.forking_line)
        return False

    def _leave_unchecked(self, item: Item, forking_line: int) -> None:
        """No guess that was tried fits this item, but that proves nothing."""
        follower, rules = self.follower, self.ruleset.game.rules
        self.cut = self.cut or (item.line, self._claims.standing())
        why = "from here on the log is not checked: the hidden cards could lie in too many ways"
        why += f", which line {forking_line} of {rules.name} tells apart." if forking_line and rules else "."
        if isinstance(item, Step) and not follower.take(item):
            why += f" This line fits none that was tried, so look at it: {self._explain(item).message}"
        self._stopped = item.line, "unchecked", why
        self._faults.check_skipped(follower.todo[::-1])

    def _warnings(self) -> Iterator[tuple[int, str, str]]:
        """Each one's line, code and message."""
        header, edition = self.header, self.ruleset.game.edition
        if header.edition and header.edition != edition:
            message = (
                f"the log was played with edition {quote(header.edition)}, but the cards and settings are "
                f"now edition {edition}, so its scores may differ."
            )
            yield header.lines["edition"], "edition", message
        yield from filter(None, [self._stopped])
        if isinstance(table := self.match.table, ZoneRules) and (hindsight := table.hindsight):
            doubts = {
                _UNSURE_SCORES: hindsight.guessed_amounts or self.follower.unsure_claims,
                _TRUSTED_HANDS: hindsight.trusted_counts,
                _UNSURE_DEAL: hindsight.deals.unsure,
            }
            yield from ((0, "unchecked", message) for message, is_so in doubts.items() if is_so)
        skipped = sorted(skipped_turns(self.match, self._sources, vocabulary_of(self.ruleset)))
        yield from ((line, "missing-turn", message) for line, message in skipped[:_MOST_MISSING_TURNS])

    def _claim(self, claim: Claim) -> None:
        self.faults += filter(None, [self._claims.check(claim)])
        if self.match.played.corrections or self._claims.scores_differ:
            self._faults.trail.clear()

    def _step(self, step: Step) -> None:
        follower = self.follower
        before = self.match.played.number, len(self.match.played.answers)
        point, follower.guessed, follower.card_guesses = follower.has_zones and follower.point(), [], 0
        if not follower.take(step):
            fault = self._explain(step)
            self.cut, self._plan = self.cut or (step.line, self._claims.standing()), None
            self._faults.refuse(step.read_as(follower.reading), fault, is_first=self.cut[0] == step.line)
            return
        if point:
            ways = [way for way, _ in follower.guessed]
            self._faults.trail.add(Taken(point, step, follower.asked, ways, follower.card_guesses > 0))
        self._doubt.step_taken(step.line)
        self._claims.note_step(step.line)
        self._sources.note_line(follower.step_turn, step.line)
        if follower.asked:
            self.answered.append((step.line, follower.asked))
        if step.guessed and follower.asked:
            self._sources.doubt_from(follower.step_turn, step.line)
            self._sources.guesses.append((before, (self.match.played.number, len(self.match.played.answers))))

    def _explain(self, step: Step) -> Fault:
        meant = step.read_as(self.follower.reading)
        return explain(self.follower, meant, vocabulary_of(self.ruleset), self._claims.last_line)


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
