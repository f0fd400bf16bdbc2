"""A game's keywords, which print in their own style wherever they are typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from cardwright.core.problems import CardwrightError, Problems
from cardwright.expressions.markup import Span
from cardwright.game.model import Game
from cardwright.press.graphics.colors import parse_color
from cardwright.press.graphics.icons import Icons
from cardwright.press.text.letters import WIDE


class Keywords:
    def __init__(self, game: Game, icons: Icons, problems: Problems) -> None:
        """A style that cannot be used is noted in `problems`."""
        self._styles: dict[str, Mapping[str, Any]] = {}
        declared = game.spec.get("keywords", {})
        for typed, style in declared.items():
            style = dict(style) if isinstance(style, Mapping) else _from_words(style or "bold")
            try:
                parse_color(style.get("color", "black"), game.colors)
            except ValueError as error:
                advice = "A keyword's style is bold, italic, small-caps or a colour."
                problems.error(declared.place(typed), "bad-value", f"{error} {advice}")
                del style["color"]
            try:
                if "icon" in style:
                    icons.find(style["icon"], declared.place(typed))
            except CardwrightError as error:
                problems.extend(error.problems)
                del style["icon"]
            self._styles |= {word.strip(): style for word in str(typed).split(",") if word.strip()}
        words = "|".join(map(re.escape, sorted(self._styles, key=len, reverse=True)))
        # Chinese and Japanese have no spaces to tell where a word ends.
        letter = rf"[^\W{WIDE}]"
        self._pattern = re.compile(f"(?<!{letter})({words})(?!{letter})") if words else None

    def __bool__(self) -> bool:
        return self._pattern is not None

    def styled(self, span: Span) -> Iterator[Span]:
        """The span in pieces, with each keyword in its style."""
        if span.icon or self._pattern is None:
            yield span
            return
        for index, text in enumerate(self._pattern.split(span.text)):
            if index % 2 == 0:
                yield from [replace(span, text=text)] if text else []
                continue
            style = self._styles[text]
            keyword = replace(
                span,
                text=text,
                bold=style.get("bold", span.bold),
                italic=style.get("italic", span.italic),
                small_caps=style.get("small-caps", span.small_caps),
                color=span.color or style.get("color", ""),
            )
            if icon := style.get("icon"):
                yield replace(span, text=icon, icon=True, color=span.color or style.get("color", ""))
                yield replace(keyword, text="\u202f")
            yield keyword


def _from_words(words: str) -> dict[str, Any]:
    """A style written as `bold crimson`."""
    flags = [word for word in words.split() if word in ("bold", "italic", "small-caps")]
    color = " ".join(word for word in words.split() if word not in flags)
    return dict.fromkeys(flags, True) | ({"color": color} if color else {})
