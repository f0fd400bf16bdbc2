"""A placed text to marks, with its outline and its hard shadow."""

from __future__ import annotations

from dataclasses import replace

from cardwright.press.graphics.colors import CLEAR
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.paints import Shadow
from cardwright.press.marks import Box, Mark, Run
from cardwright.press.text.line_marks import Ink, marks_of
from cardwright.press.text.lines import Block


def hard_shadows(keys: Keys) -> list[Shadow]:
    """Those of a text's shadows that are its letters drawn again, and so stay sharp."""
    bare = not keys.fill and not keys.mask
    return [shadow for shadow in keys.shadow if bare and not shadow.blur and not shadow.inside]


def paint_text(block: Block, box: Box, keys: Keys, ink: Ink, low_ink: bool) -> list[Mark]:
    marks = marks_of(block, box, keys.align, keys.arc if isinstance(keys.arc, str) else keys.valign, ink)
    outline = keys.outline if keys.outline[3] else None
    if low_ink or not (outline or keys.shadow):
        return marks
    width = (block.size / 12 if keys.outline_width is None else keys.outline_width) if outline else 0.0
    runs = [replace(mark, color=CLEAR, link="") for mark in marks if isinstance(mark, Run)]
    under: list[Mark] = []
    for right, down, _, color, *_ in reversed(hard_shadows(keys)):
        for run in runs:
            centre = run.centre and (run.centre[0] + right, run.centre[1] + down)
            moved = replace(run, x=run.x + right, y=run.y + down, centre=centre)
            under.append(replace(moved, outline=color, line=max(width, block.size / 40)))
    # Every outline goes under every letter, or one line's would bite into the line above.
    under += [replace(run, outline=outline, line=width) for run in runs if outline]
    return under + marks
