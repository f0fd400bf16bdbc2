"""A log, step by step: what the table looked like after each, by the referee's own reading of it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardwright.core.problems import Place, refusal
from cardwright.engine.blame import watching
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.views import View, view_of
from cardwright.referee.judge import Judge
from cardwright.referee.lines import read_lines
from cardwright.referee.reader import Item, Step
from cardwright.web.table.faces import Faces, ShownFaces
from cardwright.web.table.play import Json
from cardwright.web.table.ruled_scenes import Scenes, names_of

MOST_STEPS = 20_000


@dataclass(frozen=True)
class _Frame:
    view: View
    line: int
    """The log's line that led to it."""
    guessed: bool


class Replay:
    def __init__(self, ruleset: Ruleset, faces: Faces, text: str, folder: Path) -> None:
        self.faces, self._frames, self._at = faces, list[_Frame](), Place(Path("log"))
        with watching(ruleset.game.rules):
            judge = Judge(read_lines(text, self._at), ruleset, tell=True, folder=folder, watch=self._keep)
            self._keep(judge, None)
            self._verdict = judge.verdict("log", self._at, dict(enumerate(text.split("\n"), 1)))
        self._scenes = Scenes(ruleset, names_of(judge.header), {})
        self._lines: list[Json] = []
        self._told: list[int] = []
        """For each frame, how many of the lines lead up to it."""
        self._faulty: list[int] = []
        self._tell()

    def _keep(self, judge: Judge, item: Item | None) -> None:
        if len(self._frames) > MOST_STEPS:
            raise refusal(
                self._at, "limit", f"a replay has at most {MOST_STEPS:,} steps. Use `referee` on this log."
            )
        turn = self._frames[-1].view.turn if self._frames else 0
        view = view_of(judge.match, None, min(turn, judge.match.table.turns - 1))
        line = item.line if item else self._frames[-1].line if self._frames else 0
        is_faulty = any(fault.line == line for fault in judge.faults[-1:])
        if not self._frames or view != self._frames[-1].view or (is_faulty and line != self._frames[-1].line):
            self._frames.append(_Frame(view, line, isinstance(item, Step) and item.guessed))

    def _tell(self) -> None:
        faults = list(self._verdict.faults)[::-1]
        counts: dict[int, tuple[int, int]] = {}
        for number, frame in enumerate(self._frames):
            upto = frame.line if number < len(self._frames) - 1 else float("inf")
            while faults and faults[-1].line <= upto:
                fault = faults.pop()
                words = f"{fault.message} ({fault.text})" if fault.text else fault.message
                self._lines.append({"kind": "fault", "who": f"Line {fault.line}:", "text": words})
                self._faulty.append(number)
            view = frame.view
            for turn in sorted({event.turn for event in view.history} | {turn for turn, _ in view.story}):
                events = [event for event in view.history if event.turn == turn]
                story = [sentence for number, sentence in view.story if number == turn]
                if turn not in counts:
                    self._lines.append(self._scenes.heading(turn))
                done, said = counts.get(turn, (0, 0))
                for event in events[done:]:
                    line = self._scenes.line(event)
                    self._lines.append(
                        line | {"kind": "guess", "text": f"{line['text']} (a guess)"}
                        if frame.guessed
                        else line
                    )
                # The rules would tell a guessed card or die as if it had been seen.
                self._lines += [
                    {"kind": "story", "text": words} for words in story[said:] if not frame.guessed
                ]
                counts[turn] = len(events), len(story)
            self._told.append(len(self._lines))

    def outline(self) -> Json:
        return {
            "steps": len(self._frames),
            "lines": self._lines,
            "faults": self._faulty,
            "summary": self._verdict.summary,
        }

    def frame(self, number: int) -> tuple[Json, set[str]] | None:
        """The scene after so many steps, and the pictures in it."""
        if number >= len(self._frames):
            return None
        faces = ShownFaces(self.faces, self._scenes.ruleset.game)
        scene = self._scenes.scene(self._frames[number].view, faces)
        return {"scene": {**scene, "faces": faces.json}, "told": self._told[number]}, faces.pictures
