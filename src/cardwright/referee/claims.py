"""Checking a log's claims about the scores, the winner and the round against the game."""

from __future__ import annotations

from cardwright.core.words import either
from cardwright.engine.requests import TABLE
from cardwright.engine.zone_rules import ZoneRules
from cardwright.referee.asking import IMPLIED_HINT, open_requests, unstopped, waiting
from cardwright.referee.doubt import Doubt, TurnState
from cardwright.referee.follower import Follower
from cardwright.referee.header import Header
from cardwright.referee.language import vocabulary_of
from cardwright.referee.matching import banking_verb
from cardwright.referee.narration import standing_of
from cardwright.referee.reader import Claim
from cardwright.referee.verdict import Fault, Standing


class Claims:
    """Watches the game that a follower plays, to say why a claim about it is wrong."""

    def __init__(self, follower: Follower, header: Header, doubt: Doubt) -> None:
        self.follower, self.match, self.header, self.doubt = follower, follower.match, header, doubt
        self.last_line = 0
        """The line of the last step that was taken."""
        self._scores: list[int] | None = None
        """As the last step left them; None before the first."""
        self._changes: dict[int, str] = {}
        """How each seat's score last changed."""
        self.scores_differ = False
        """Since the last step, the log has claimed other scores than the true ones."""
        self._rounds_off: set[int] = set()
        """By how much the round has been claimed wrongly."""

    def standing(self) -> Standing:
        return standing_of(
            self.match, self._waiting(), self.header.people, vocabulary_of(self.header.ruleset)
        )

    def note_step(self, line: int) -> None:
        self.last_line, self.scores_differ = line, False
        self._note_scores()

    def check(self, claim: Claim) -> Fault | None:
        """The fault in a claim, unless an earlier fault accounts for it."""
        self.follower.settle(at_claim=claim.kind == "score")
        self._note_scores()
        if claim.kind == "score":
            return self._score(claim)
        if holds(claim, self.follower):
            return None
        return self._winner(claim) if claim.kind == "winner" else self._round(claim)

    def _waiting(self) -> str:
        return waiting(self.match.table, open_requests(self.follower), vocabulary_of(self.header.ruleset))

    def _note_scores(self) -> None:
        if self._scores != (scores := self.match.table.scores):
            self.match.check()
            before = self._scores or self.match.history[0].scores or scores
            for seat, (old, new) in enumerate(zip(before, scores, strict=True)):
                if old != new and self.last_line:
                    self._changes[seat] = f": it went from {old} to {new} on line {self.last_line}"
            self._scores = scores[:]

    def _score(self, claim: Claim) -> Fault | None:
        table, doubt, wrong = self.match.table, self.doubt, []
        scores, is_right = table.scores[:], holds(claim, self.follower)
        self.scores_differ = not is_right
        for seat, claimed in claim.value.items():
            off = 0 if is_right else claimed - scores[seat]
            if off and not doubt.was_reported(seat, off):
                if doubt.excuses(seat, off) or self.follower.unsure_claims:
                    doubt.score_trusted(seat, off, may_recur=self.follower.has_zones)
                    scores[seat] = claimed
                else:
                    doubt.score_reported(seat, off)
                    wrong.append(self._wrong_score(seat, claimed))
            doubt.score_claimed(seat, table.turns)
        if scores != table.scores:
            self.match.correct(scores)
            self._scores = scores
        return Fault(claim.line, "wrong-score", " ".join(wrong), table.score_rule) if wrong else None

    def _wrong_score(self, seat: int, claimed: int) -> str:
        table, stop = self.match.table, unstopped(self.follower)
        unit = "" if table.score_name == "score" else f" {table.score_name}"
        said = f"{table.players[seat]} has {table.scores[seat]}{unit}, not {claimed}"
        banks = banking_verb(table)
        if banks and seat == table.player and claimed in table.mentions(seat, banks.word)[-1:]:
            if stop:
                self.doubt.turn_unended(table.turns)
            return f"{said}: a count is collected only by `{banks.word}`." + (
                f" {IMPLIED_HINT}" if stop else ""
            )
        return f"{said}{self._changes.get(seat, ': it has not changed since the start')}."

    def _winner(self, claim: Claim) -> Fault | None:
        table = self.match.table
        sure = self.doubt.end_is_sure and self.doubt.state_of(table.turns) is TurnState.WHOLE
        if not sure and (table.ending is None or table.in_rounds or self.follower.plans):
            return None
        if (
            self.scores_differ
            and self.follower.has_zones
            and (table.ending is None or self.doubt.has_guessed)
        ):
            return None  # A step is missing or was guessed at, and the claim of the scores has shown that.
        standing = self.standing()
        said = either((standing.name(table.players[seat]) for seat in claim.value if seat != TABLE), "and")
        unwon = (
            "the game is not lost" if len(standing.winners) == len(table.players) else "this is not a draw"
        )
        said = f"{said} has not won" if said else unwon
        hint = IMPLIED_HINT if unstopped(self.follower) else standing.next
        message = f"{said}. {standing.result} It stands at {standing.tally}. {hint}"
        return Fault(claim.line, "wrong-winner", message.strip(), "Winning")

    def _round(self, claim: Claim) -> Fault | None:
        table, doubt, rule = self.match.table, self.doubt, "A round"
        if table.ending is not None:
            is_new, rule = doubt.end_is_sure, "Winning"
            message = f"there is no round {claim.value}: the game was over on line {self.last_line}."
            doubt.went_past_end(with_steps=False)
        elif self.follower.step_turn == table.turns:
            is_new = doubt.state_of(table.turns) is TurnState.WHOLE
            message = f"no round starts here: round {table.turns} is not over. {self._waiting()}"
            doubt.turn_unended(table.turns)
        else:
            is_new = claim.value - table.turns not in self._rounds_off
            message = f"round {table.turns} starts here, not round {claim.value}."
            self._rounds_off.add(claim.value - table.turns)
        return Fault(claim.line, "wrong-round", message, rule) if is_new else None


def holds(claim: Claim, follower: Follower) -> bool:
    """Whether a claim is right, once the follower has settled."""
    table = follower.match.table
    if claim.kind == "score":
        moments, history = [table.scores], follower.match.history
        # A turn may begin by changing a score, with no step to show whether the claim comes before that.
        if follower.has_zones and table.turns == follower.step_turn + 1 and len(history) > 1:
            moments.append(history[-2].scores or table.scores)
        return any(all(scores[seat] == n for seat, n in claim.value.items()) for scores in moments)
    if claim.kind == "winner":
        return table.ending is not None and tuple(sorted(table.ending.winners)) == claim.value
    starts = table.ending is None and follower.step_turn < table.turns
    return starts and (
        table.starts_round(claim.value) if isinstance(table, ZoneRules) else table.turns == claim.value
    )
