"""Judging a log: its steps against the rules, and its claims against the game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from cardwright.core.problems import CardwrightError, Place, Problem, quote
from cardwright.core.words import either
from cardwright.engine.match import Match, NoCheckpoints
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.rules import BadSetting, Race
from cardwright.referee.explain import (
    IMPLIED_HINT,
    explain,
    open_requests,
    unstopped,
    waiting,
    wrong_in_itself,
)
from cardwright.referee.follower import Dealer, Follower
from cardwright.referee.header import Header
from cardwright.referee.lines import Line
from cardwright.referee.narration import standing_of, turns_of
from cardwright.referee.reader import Claim, Item, Step, read_log
from cardwright.referee.recovery import MOST_WORK, RESPELLING, Recovery, holds
from cardwright.referee.ruleset import Ruleset
from cardwright.referee.verdict import LOG_RULE, Fault, Standing, Verdict

MOST_FAULTS = 100
_MOST_SKIPPED = 2000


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
    ) -> None:
        self.ruleset, self.tell = ruleset, tell
        self.header, items = read_log(lines, ruleset)
        self.match = _start(self.header, tell, checkpoints)
        self.follower = Follower(self.match, items, self.header.stops_implied, dealer, open_ended)
        self.faults = sorted(self.header.faults, key=lambda fault: fault.line)
        self.cut: tuple[int, Standing] | None = None
        """The first step that cannot be right, and how the game stood."""
        self.stopped_at: int | None = None
        """Where the referee gave up."""
        self.answered: list[tuple[int, Request]] = []
        """Each step's line, and the request that it answered."""
        self._turn_lines: dict[int, tuple[int, int]] = {}
        self._line = 0
        self.match.check()
        self._scores = self.match.table.scores[:]
        self._changes: dict[int, str] = {}
        """How each seat's score last changed."""
        self._reported: set[tuple[int | str, int]] = set()
        """By how much a seat's score, or the round, has been claimed wrongly."""

        # What a fault leaves in doubt is not held against the lines after it.
        self._shaky = self.header.unsure
        self._doubted = set(self.match.table.seats) if self._shaky else set()
        self._excused: set[tuple[int, int]] = set()
        self._broken_turn = self._broken_line = -1
        self._unended_turn = -1
        """A claim took this turn to be over, and its fault has said what is missing."""
        self._work = 0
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
            standing=self.cut[1] if self.cut else self._standing(),
            cut_at=self.cut[0] if self.cut else None,
            faults=tuple(faults),
            problems=tuple(warnings),
            people=header.people,
            notes=header.notes,
            turns=turns_of(self.match, self._turn_lines, self.ruleset.vocabulary) if self.tell else (),
            score_name=rules.score_name,
            turn_name="round" if rules.in_rounds else "turn",
        )

    def _standing(self) -> Standing:
        return standing_of(self.match, self._waiting())

    def _waiting(self) -> str:
        return waiting(self.match.table, open_requests(self.follower), self.ruleset.vocabulary)

    def _follow(self) -> None:
        todo = self.follower.todo
        try:
            while todo:
                item = todo.pop()
                if len(self.faults) >= MOST_FAULTS or self._work > MOST_WORK:
                    self.stopped_at = item.line
                    self.cut = self.cut or (item.line, self._standing())
                    return
                if isinstance(item, Step):
                    self._step(item)
                elif isinstance(item, Claim):
                    self._claim(item)
                else:
                    self.faults.append(item)
                    self._broken_line = item.line
            self.follower.settle()
        except CardwrightError:
            # Rules that fail on a game that the referee patched up may be blameless.
            if self.cut is None:
                raise

    def _step(self, step: Step) -> None:
        if not self.follower.take(step):
            self._refuse(step)
            return
        turn = self.follower.step_turn
        if self.follower.asked:
            self.answered.append((step.line, self.follower.asked))
        self._turn_lines[turn] = self._turn_lines.get(turn, (step.line,))[0], step.line
        self._line = step.line
        self._note_scores()

    def _note_scores(self) -> None:
        if self._scores != (scores := self.match.table.scores):
            self.match.check()
            for seat, (old, new) in enumerate(zip(self._scores, scores, strict=True)):
                if old != new and self._line:
                    self._changes[seat] = f": it went from {old} to {new} on line {self._line}"
            self._scores = scores[:]

    def _refuse(self, step: Step) -> None:
        follower, vocabulary, table = self.follower, self.ruleset.vocabulary, self.match.table
        fault = explain(follower, step, vocabulary, self._line)
        self.cut = self.cut or (step.line, self._standing())
        if fault.code == "game-over":
            claims = (item for item in follower.todo if isinstance(item, Claim) and item.kind == "score")
            sure = not (self._shaky or self._doubted) or any(holds(claim, follower) for claim in claims)
            self.faults += [fault] if sure and step.line != self._broken_line else []
            self._check_skipped(follower.todo[::-1])
            follower.todo[:] = [item for item in follower.todo if isinstance(item, Claim)]
            self._shaky, self._doubted = True, set(table.seats)
            return
        follows_on = step.line == self._broken_line or table.turns == self._unended_turn
        # After a repair, whose turn it is is less certain than that a word, count or die is wrong.
        in_doubt = follows_on or (fault.code == "out-of-turn" and self.cut[0] != step.line)
        if in_doubt and (own := wrong_in_itself(self.match, step, vocabulary)):
            self.faults.append(fault if fault.code == own.code else own)
        elif not follows_on:
            self.faults.append(fault)
        involved = {table.player, step.seat, self.match.request and self.match.request.seat}
        follower.rewind()
        follower.todo.append(step)
        recovery = Recovery(follower, vocabulary)
        repair = recovery.best()
        self._check_skipped(item for item in recovery.items[1 : repair.drop] if not repair.keeps(item))
        if repair.cost != RESPELLING:
            self._doubted |= {seat for seat in table.seats if table.in_rounds or seat in involved}
            self._broken_turn = self.match.table.turns if recovery.breaks_turn else -1
            self._broken_line = step.line
        repair.apply(follower)
        self._work += recovery.work

    def _check_skipped(self, items: Iterable[Item]) -> None:
        """What is passed over is still reported if it could be right nowhere."""
        for item in islice(items, _MOST_SKIPPED):
            fault = (
                wrong_in_itself(self.match, item, self.ruleset.vocabulary) if isinstance(item, Step) else item
            )
            if isinstance(fault, Fault) and len(self.faults) < MOST_FAULTS:
                self.faults.append(fault)

    def _claim(self, claim: Claim) -> None:
        self.follower.settle(at_claim=claim.kind == "score")
        self._note_scores()
        if claim.kind == "score":
            self._score_claim(claim)
        elif not holds(claim, self.follower):
            (self._winner_claim if claim.kind == "winner" else self._round_claim)(claim)

    def _score_claim(self, claim: Claim) -> None:
        table, wrong = self.match.table, []
        scores = table.scores[:]
        for seat, claimed in claim.value.items():
            off = claimed - scores[seat]
            if off and (seat, off) not in self._reported:
                if seat in self._doubted or (seat, off) in self._excused:
                    # The claim may be wrong itself, in which case a later one takes the difference back.
                    self._excused.add((seat, -off))
                    self._shaky, scores[seat] = True, claimed
                else:
                    self._reported.add((seat, off))
                    wrong.append(self._wrong_score(seat, claimed))
            if table.turns != self._broken_turn and not (self.header.unsure and self._excused):
                self._doubted.discard(seat)
        if scores != table.scores:
            self.match.correct(scores)
            self._scores = scores
        if wrong:
            self.faults.append(Fault(claim.line, "wrong-score", " ".join(wrong), table.score_rule))

    def _wrong_score(self, seat: int, claimed: int) -> str:
        table, stop = self.match.table, unstopped(self.follower)
        unit = "" if table.score_name == "score" else f" {table.score_name}"
        said = f"{table.players[seat]} has {table.scores[seat]}{unit}, not {claimed}"
        if (
            isinstance(table, Race)
            and seat == table.player
            and claimed == table.scores[seat] + table.at_stake()
        ):
            if stop:
                self._broken_turn = self._unended_turn = table.turns
            return f"{said}: a count is collected only by `stop`." + (f" {IMPLIED_HINT}" if stop else "")
        return f"{said}{self._changes.get(seat, ': it has not changed since the start')}."

    def _winner_claim(self, claim: Claim) -> None:
        table = self.match.table
        unsure = self._shaky or self._doubted or table.turns == self._broken_turn
        if unsure and (table.ending is None or table.in_rounds):
            return
        standing = self._standing()
        said = either((table.players[seat] for seat in claim.value if seat != TABLE), "and")
        said = f"{said} has not won" if said else "this is not a draw"
        scores = ", ".join(f"{name} {score}" for name, score in standing.scores.items())
        hint = IMPLIED_HINT if unstopped(self.follower) else standing.next
        message = f"{said}. {standing.result} It stands at {scores}. {hint}"
        self.faults.append(Fault(claim.line, "wrong-winner", message.strip(), "Winning"))

    def _round_claim(self, claim: Claim) -> None:
        table = self.match.table
        if table.ending is not None:
            if not (self._shaky or self._doubted):
                message = f"there is no round {claim.value}: the game was over on line {self._line}."
                self.faults.append(Fault(claim.line, "wrong-round", message, "Winning"))
            self._shaky = True
        elif self.follower.step_turn == table.turns:
            if table.turns != self._broken_turn:
                message = f"no round starts here: round {table.turns} is not over. {self._waiting()}"
                self.faults.append(Fault(claim.line, "wrong-round", message, "A round"))
            self._broken_turn = self._unended_turn = table.turns
        elif ("round", claim.value - table.turns) not in self._reported:
            self._reported.add(("round", claim.value - table.turns))
            message = f"round {table.turns} starts here, not round {claim.value}."
            self.faults.append(Fault(claim.line, "wrong-round", message, "A round"))


def judge_log(lines: Sequence[Line], ruleset: Ruleset, tell: bool) -> Judge:
    """Most logs are legal, and only picking a game up after a fault needs the checkpoints that take time."""
    try:
        return Judge(lines, ruleset, tell=tell, checkpoints=False)
    except NoCheckpoints:
        return Judge(lines, ruleset, tell=tell)


def _start(header: Header, narrate: bool, checkpoints: bool) -> Match:
    while True:
        try:
            return header.ruleset.start(header.terms, narrate=narrate, checkpoints=checkpoints)
        except BadSetting as bad:
            header.refuse(bad)
