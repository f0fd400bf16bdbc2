"""A log, step by step: what the table looked like after each, by the referee's own reading of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardwright.core.problems import Place, refusal
from cardwright.engine.blame import watching
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.views import View, view_of
from cardwright.referee.judge import Judge
from cardwright.referee.lines import read_lines
from cardwright.referee.reader import Item, Step
from cardwright.referee.verdict import Fault
from cardwright.web.table.faces import Faces, ShownFaces
from cardwright.web.table.play import Json
from cardwright.web.table.ruled_scenes import Scenes, names_of

MOST_STEPS = 20_000


@dataclass(frozen=True)
class _Frame:
    view: View
    faults: int
    """How many have been found so far."""
    guessed: bool


class Replay:
    def __init__(self, ruleset: Ruleset, faces: Faces, text: str, folder: Path) -> None:
        self.faces, self._frames, self._at = faces, list[_Frame](), Place(Path("log"))
        with watching(ruleset.game.rules):
            judge = Judge(read_lines(text, self._at), ruleset, tell=True, folder=folder, watch=self._keep)
            self._keep(judge, None)
            self._verdict = judge.verdict("log", self._at, {})
        self._scenes = Scenes(ruleset, names_of(judge.header), {})
        self._lines: list[Json] = []
        self._told: list[int] = []
        """For each frame, how many of the lines lead up to it."""
        self._faulty: list[int] = []
        self._tell(judge.faults)

    def _keep(self, judge: Judge, item: Item | None) -> None:
        if len(self._frames) > MOST_STEPS:
            raise refusal(
                self._at, "limit", f"a replay has at most {MOST_STEPS:,} steps. Use `referee` on this log."
            )
        turn = self._frames[-1].view.turn if self._frames else 0
        view = view_of(judge.match, None, min(turn, judge.match.table.turns - 1))
        frame = _Frame(view, len(judge.faults), isinstance(item, Step) and item.guessed)
        if not self._frames or (view, frame.faults) != (self._frames[-1].view, self._frames[-1].faults):
            self._frames.append(frame)

    def _tell(self, faults: Sequence[Fault]) -> None:
        """`faults` are in the order in which the referee found them."""
        counts: dict[int, tuple[int, int]] = {}
        for number, frame in enumerate(self._frames):
            for fault in faults[len(self._faulty) : frame.faults]:
                self._lines.append({"kind": "fault", "who": f"Line {fault.line}:", "text": fault.message})
                self._faulty.append(number)
            view = frame.view
            for turn in sorted({event.turn for event in view.history} | {turn for turn, _ in view.story}):
                events = [self._scenes.line(event) for event in view.history if event.turn == turn]
                story = [{"kind": "story", "text": words} for own, words in view.story if own == turn]
                if turn not in counts:
                    self._lines.append(self._scenes.heading(turn))
                done, said = counts.get(turn, (0, 0))
                if frame.guessed:
                    # The story is left out: the rules tell a guessed card or die as if it had been seen.
                    self._lines += [
                        e | {"kind": "guess", "text": f"{e['text']} (a guess)"} for e in events[done:]
                    ]
                else:
                    self._lines += [*events[done:], *story[said:]]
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
        if any(frame.guessed for frame in self._frames[: number + 1]):
            scene["position"] = [*scene["position"], "This rests on the referee's guess at a faulty step."]
        return {"scene": {**scene, "faces": faces.json}, "told": self._told[number]}, faces.pictures
