"""What text flows round, and the room that this leaves for a line."""

from __future__ import annotations

from typing import NamedTuple

from cardwright.press.graphics.outlines import edges


class Obstacle(NamedTuple):
    corners: tuple[complex, ...]
    """Its outline, in points from the top left corner of the text."""
    distance: float
    """How far the letters keep from it."""

    def across(self, top: float, bottom: float) -> tuple[float, float] | None:
        """From where to where it blocks a line that lies between `top` and `bottom`."""
        top, bottom, xs = top - self.distance, bottom + self.distance, []
        for a, b in edges(self.corners):
            xs += [a.real] if top < a.imag < bottom else []
            for y in (top, bottom):
                if (a.imag < y) != (b.imag < y):
                    xs.append(a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag))
        return (min(xs) - self.distance, max(xs) + self.distance) if xs else None


def free_room(
    obstacles: tuple[Obstacle, ...], width: float, lowered: float, top: float, bottom: float
) -> tuple[float, float]:
    """The start and width of a line's widest free stretch, when the text is `lowered` in its box."""
    blocked = sorted(
        filter(None, (obstacle.across(lowered + top, lowered + bottom) for obstacle in obstacles))
    )
    stretches, start = [], 0.0
    for left, right in [*blocked, (width, width)]:
        stretches.append((start, min(left, width) - start))
        start = max(start, right)
    start, room = max(stretches, key=lambda stretch: stretch[1])
    return start, max(room, 0.0)
