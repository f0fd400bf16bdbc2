"""A game being played now. Its log is the only state, so whatever is on disk can be resumed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from random import Random
from typing import Any, Protocol

from cardwright.core.problems import CardwrightError, Place, Problem
from cardwright.core.saving import LiveFile
from cardwright.engine.blame import watching
from cardwright.engine.match import LONGEST_GAME, Bot, Event, Match, is_move
from cardwright.engine.picks import card_of
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.together import Switch
from cardwright.engine.views import has_secrets, view_of
from cardwright.expressions import markup
from cardwright.game.model import Card
from cardwright.game.scopes import Scopes
from cardwright.referee.asking import waiting, who
from cardwright.referee.judge import Judge
from cardwright.referee.language import vocabulary_of
from cardwright.referee.lines import read_lines
from cardwright.referee.matching import verbs_of
from cardwright.referee.narration import standing_of
from cardwright.referee.phrases import Phrase
from cardwright.referee.position import known_lines, own_hand
from cardwright.referee.verdict import Fault, Standing, Verdict
from cardwright.referee.vocabulary import quoted
from cardwright.referee.writing import add_line, did_nothing, write_result, write_steps

_DEALING = re.compile(r"# Dealt by cardwright with seed (-?\d{1,30})((?:; seat \d{1,3} is the bot [\w-]+)*)")
_OPTIONAL_RUN = 4


@dataclass(frozen=True)
class Dealing:
    """How cardwright deals and rolls. A comment in the log keeps it, and with it the hidden cards."""

    seed: int
    bots: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> Dealing | None:
        found = _DEALING.search(text)
        bots = re.findall(r"seat (\d+) is the bot ([\w-]+)", found[2]) if found else []
        return cls(int(found[1]), {int(seat) - 1: name for seat, name in bots}) if found else None

    def __str__(self) -> str:
        bots = "".join(f"; seat {seat + 1} is the bot {name}" for seat, name in sorted(self.bots.items()))
        return f"# Dealt by cardwright with seed {self.seed}{bots}"

    def random(self, match: Match) -> Random:
        """The same at the same point of the game, so that neither undo nor a restart deals anew."""
        # The order in which players made their choices together must change nothing.
        answers = sum(type(answer) is not Switch for _, answer in match.played.answers)
        return Random(f"{self.seed}/{match.table.turns}/{answers}")

    def deal(self, match: Match) -> Any:
        assert match.request
        return match.request.pick(self.random(match))


@dataclass(frozen=True)
class Question:
    """What the people at the table are asked."""

    who: str
    wanted: str
    may_go_on: bool
    """An empty answer declines."""
    hand: tuple[str, ...]
    known: tuple[str, ...] = ()
    """What else this player has seen, and the others have not."""
    is_private: bool = False
    """Other people are playing, who must not see the hand or the answer."""


class Experts(Protocol):
    """Those who know how to play one game on given terms."""

    def bot(self, name: str) -> Bot: ...

    def hint(self, match: Match) -> str: ...


class Sitting:
    def __init__(
        self, ruleset: Ruleset, path: Path, text: str, experts: Callable[[Ruleset, Terms], Experts]
    ) -> None:
        """Take up a log, which may be just a header. Nothing is written until `begin`."""
        self.ruleset, self.path = ruleset, path
        self._file = LiveFile(path)
        self.resumed = not self._file.is_new
        self.dealing = Dealing.read(text)
        self._bots = self.dealing.bots if self.dealing else {}
        self._lines = text.rstrip("\n").split("\n")
        with watching(ruleset.game.rules):
            judge = self._judge(self._lines)
            self.verdict: Verdict = judge.verdict(str(path), Place(path), {})
        """On the log as it was taken up."""
        if faults := self.verdict.faults:
            raise CardwrightError(Problem(Place(path, f.line), "error", f.code, f.message) for f in faults)
        self.match, self.terms, self.seats = judge.match, judge.header.terms, judge.header.seats()
        self.people = judge.header.people
        self._experts = experts(ruleset, self.terms)
        self._playing: dict[int, Bot] = {}
        self._entries = sorted({line - 1 for line, asked in judge.answered if not self._automatic(asked)})
        """Where each thing that a person entered starts, for undo."""
        self._told: dict[int, tuple[int, int, bool]] = {}
        self._news: list[str] = []
        self._catch_up()

    def begin(self) -> None:
        """Write the log, and deal and play for the bots until a person is needed."""
        with watching(self.ruleset.game.rules):
            self._playing = {seat: self._experts.bot(name) for seat, name in self._bots.items()}
            self._play_on()

    @property
    def standing(self) -> Standing:
        with watching(self.ruleset.game.rules):
            return standing_of(self.match, "", self.people, vocabulary_of(self.ruleset))

    @property
    def question(self) -> Question | None:
        """None once the game is over."""
        if not (requests := self._requests()):
            return None
        table, vocabulary, first = self.match.table, vocabulary_of(self.ruleset), requests[0]
        asked = [request for request in requests if not self._automatic(request)]
        hand, known = list[Card](), list[str]()
        if self.dealing and first.seat != TABLE:
            view, public = (view_of(self.match, seat, table.turns) for seat in (first.seat, None))
            hand = [seen.card for seen in own.cards if seen.card] if (own := own_hand(view)) else []
            known = list(known_lines(view, public, vocabulary))
        people = len(table.players) - len(self._bots)
        return Question(
            who(table, first.seat),
            waiting(table, asked, vocabulary),
            first.optional and all(request.optional for request in asked),
            tuple(map(vocabulary.name, hand)),
            tuple(known),
            self.dealing is not None and people > 1 and bool(hand or known or first.secret or first.batch),
        )

    @property
    def has_people(self) -> bool:
        return len(self._bots) < len(self.match.table.players)

    def options(self) -> Iterator[str]:
        """Each step that may be entered now, with what its card does."""
        scopes = Scopes(self.ruleset.game)
        for request in self._requests():
            for move in () if self._automatic(request) else request.moves:
                words = markup.plain(scopes.rules_text(card)) if (card := card_of(move.value)) else ""
                words = "; ".join(words.splitlines()).replace(".;", ".")
                yield vocabulary_of(self.ruleset).write(move) + f"  ({words})" * bool(words)

    def hint(self) -> str:
        """What perfect play makes of the open choice, or why that is not known."""
        return self._experts.hint(self.match)

    def news(self) -> list[str]:
        """What has happened since this was last asked, besides what was entered."""
        news, self._news = self._news, []
        return news

    def enter(self, text: str) -> Fault | None:
        """Take steps or a line as in a log, or nothing to decline. A fault leaves everything as it was."""
        with watching(self.ruleset.game.rules):
            requests = self._requests()
            dealt = [Phrase(r.verb) for r in requests if r.chance and self._automatic(r)]
            if not text.strip() or any(vocabulary_of(self.ruleset).read(text) == (step,) for step in dealt):
                return self._decline(requests)
            faults = []
            for line in self._as_lines(text, requests):
                judge = self._judge([*self._lines, line])
                if not judge.faults and not (fault := self._overreach(judge)):
                    self._entries.append(len(self._lines))
                    self._lines.append(line)
                    self.match = judge.match
                    self._tell(entered=True)
                    self._play_on()
                    return None
                faults.append(judge.faults[0] if judge.faults else fault)
            if not faults:
                message = f"it is for {who(self.match.table, requests[0].seat)} to answer."
                return Fault(len(self._lines) + 1, "out-of-turn", message, None)
            likely = (f for f in faults if f and f.code not in ("out-of-turn", "missing-stop"))
            return next(likely, faults[-1])

    def undo(self) -> bool:
        """Take back the last thing that a person entered, and all that followed."""
        if not self._entries:
            return False
        del self._lines[self._entries.pop() :]
        with watching(self.ruleset.game.rules):
            self.match = self._judge(self._lines).match
            self._catch_up()
            self._play_on()
        return True

    def _judge(self, lines: list[str]) -> Judge:
        dealer = self.dealing.deal if self.dealing else None
        read = read_lines("\n".join(lines), Place(self.path))
        return Judge(
            read, self.ruleset, tell=True, dealer=dealer, open_ended=True, plans=True, folder=self.path.parent
        )

    def _automatic(self, request: Request) -> bool:
        if request.secret and (self.dealing is None or request.seat == TABLE):
            return True
        return self.dealing is not None if request.chance else request.seat in self._bots

    def _requests(self) -> list[Request]:
        """The open request, and those that declining leads to."""
        twin, requests = self.match.fork(), list[Request]()
        discreet, turn = self.dealing is not None and has_secrets(twin.table), twin.table.turns
        while (request := twin.request) is not None and len(requests) < _OPTIONAL_RUN:
            if requests and discreet and (request.seat, twin.table.turns) != (requests[0].seat, turn):
                break
            requests += [request] if request.moves or not requests else []
            if not request.optional or self._automatic(request):
                break
            twin.answer(None)
        return requests

    def _as_lines(self, text: str, requests: list[Request]) -> list[str]:
        """What was entered as a log's line; under each name that it might go, if it has none."""
        text, table = " ".join(text.split()), self.match.table
        line = next(iter(read_lines(text, Place(self.path))), None)
        if line and line.key and requests and self.dealing and has_secrets(table):
            # Nobody may try out the cards of a player who is not asked.
            others = self.seats.get(line.key) not in (None, requests[0].seat)
            return [] if others else [text]
        if line is None or line.key or not requests or re.fullmatch(r"(?i)round ?\d+", line.value):
            return [text]
        verbs = {phrase.verb for phrase in vocabulary_of(self.ruleset).read(line.value)}
        # Whoever must act is tried first, unless the verb is that of another's optional choice.
        likely = [request for request in requests if not verbs.isdisjoint(verbs_of(request))] + requests[::-1]
        seats = dict.fromkeys(request.seat for request in likely if not self._automatic(request))
        return [f"{'table' if seat == TABLE else quoted(table.players[seat])}: {text}" for seat in seats]

    def _overreach(self, judge: Judge) -> Fault | None:
        """People may not enter what cardwright deals, or what a bot decides."""
        line = len(self._lines) + 1
        if self.dealing and any(at == line and self._automatic(request) for at, request in judge.answered):
            message = (
                "cardwright deals, rolls and plays for the bots in this game. Enter only your own choices."
            )
            return Fault(line, "not-allowed", message, None)
        return None

    def _decline(self, requests: list[Request]) -> Fault | None:
        asked = [request for request in requests if not self._automatic(request)]
        if not asked or not all(request.optional for request in asked):
            wanted = waiting(self.match.table, asked, vocabulary_of(self.ruleset))
            return Fault(len(self._lines) + 1, "incomplete", wanted or "the game is over.", None)
        self._entries.append(len(self._lines))
        match, seat, turn = self.match, asked[0].seat, self.match.table.turns
        for request in asked:
            if request.seat != seat or (self.ruleset.has_zones and match.table.turns != turn):
                break
            while match.request and match.request.optional and not match.request.moves:
                self._answer(None)
            self._answer(None)
        self._play_on()
        return None

    def _answer(self, answer: Any) -> None:
        """A turn that this ends with nothing done is written down, or it would be taken for the next."""
        table, played = self.match.table, self.match.played
        self.match.answer(answer)
        if self.ruleset.has_zones and did_nothing(table, played) and played is not self.match.played:
            self._lines.append(f"{quoted(table.players[played.seat])}: pass")

    def _play_on(self) -> None:
        match, fresh = self.match, len(self._lines)
        for _ in range(LONGEST_GAME):
            request = match.request
            if request is None or not (request.forced or self._automatic(request)):
                break
            if self.dealing is None or request.forced:
                answer = (request.unwritten() or request.options)[0]
            elif request.chance:
                answer = request.pick(self.dealing.random(match))
            else:
                answer = self._playing[request.seat](match, self.dealing.random(match))
            # Whoever reads the log does not see the hidden cards that left just one answer.
            is_news = not request.forced or self.ruleset.has_zones
            if is_move(request, answer) and is_news and self.dealing:
                event = Event(request.seat, *request.move(answer), request)
                for line in write_steps(match.table, [event], vocabulary_of(self.ruleset)):
                    add_line(self._lines, line, vocabulary_of(self.ruleset), joins=len(self._lines) > fresh)
            self._answer(answer)
            self._tell()
        else:
            raise match.endless(len(match.played.answers) > LONGEST_GAME // 2)
        self._tell()
        if match.request is None and not any(line.lower().startswith("winner") for line in self._lines):
            self._lines += write_result(match.table)
        self._file.save("\n".join(self._lines) + "\n")

    def _catch_up(self) -> None:
        self._told.clear()
        self._tell()
        self._news.clear()

    def _tell(self, entered: bool = False) -> None:
        table = self.match.table
        for played in self.match.history[max(len(self._told) - 1, 0) :]:
            answers, sentences, closed = self._told.get(played.number, (0, 0, False))
            events = list(takewhile(_is_revealed, islice(played.events, answers, None)))
            unsaid = (event for event in events if not entered or event.request.forced or event.request.batch)
            for line in write_steps(table, unsaid, vocabulary_of(self.ruleset), secrets=False):
                add_line(self._news, line, vocabulary_of(self.ruleset), joins=True)
            story = played.story or []
            self._news += [f"  {sentence}" for sentence in story[sentences:]]
            if played.scores and played.number and not closed and not table.ending:
                scores = ", ".join(
                    f"{name} {n}" for name, n in zip(table.players, played.scores, strict=True)
                )
                self._news.append(f"  {table.score_name}: {scores}")
            self._told[played.number] = answers + len(events), len(story), played.scores is not None


def _is_revealed(event: Event) -> bool:
    return not (event.request.batch and event.request.batch.waiting)
