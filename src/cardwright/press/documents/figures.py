"""A Markdown picture to a figure: which picture or card it is, and how large."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place
from cardwright.core.units import INCH, MM, parse_length
from cardwright.press.documents.context import Context
from cardwright.press.documents.elements import Figure
from cardwright.press.graphics.art import Art

_TALLEST = 55 * MM
"""Unless a size is asked for, no figure is taller than this."""
_TOKEN = 22 * MM
_CARD_SCALE = 0.45
_OPTION = re.compile(r"left|right|wide|back|front|\d+(?:\.\d+)?(?:mm|cm|in|pt|%)")


@dataclass
class Options:
    """What a picture's title asks for, as in `![A wolf](wolf.png "30mm right")`."""

    place: Literal["", "left", "right", "wide"] = ""
    side: str = "front"
    width: float = 0.0
    share: float = 0.0
    words: list[str] = field(default_factory=list)
    """A title that is anything else belongs to the caption."""


def options_of(title: str) -> Options:
    options, words = Options(), re.sub(r"(?<=\d) +(?=mm|cm|in\b|pt|%)", "", title.lower()).replace(",", " ")
    if not all(map(_OPTION.fullmatch, words.split())):
        return Options(words=[title])
    for word in words.split():
        match word:
            case "left" | "right" | "wide":
                options.place = word
            case "front" | "back":
                options.side = word
            case _ if word.endswith("%"):
                options.share = min(max(float(word[:-1]) / 100, 0.02), 1.0)
            case _:
                options.width = min(max(parse_length(word), MM), 2000 * MM)
    return options


def figure_of(name: str, caption: str, options: Options, context: Context, at: Place) -> Figure:
    """`name` is a picture's file, or `card:` and a card's id."""
    figure = Figure(caption, "" if name.startswith("card:") else name, side=options.side, width=_TOKEN)
    try:
        if name.startswith("card:"):
            size = context.cards.face(name[5:], options.side, at).size
            width = min(
                max(size.width * _CARD_SCALE, min(size.width, _TOKEN)), _TALLEST * size.width / size.height
            )
            figure = replace(figure, card=name[5:], aspect=size.width / size.height, width=width)
        elif name:
            art = context.resources.art_files.find(name, context.bases, at)
            figure = replace(figure, art=art, aspect=art.width / art.height, width=_usual_width(art))
        else:
            message = (
                f"the picture {quote(caption)} names no file. Put its file's name in the round brackets."
            )
            context.resources.problems.warn(at, "missing-art", message)
    except CardwrightError as error:
        context.resources.report(error)
    share = options.share or float(options.place == "wide" and not options.width)
    return replace(figure, width=options.width or figure.width, share=share)


def _usual_width(art: Art) -> float:
    """Pixels are printed at 300 to the inch. A small picture is enlarged, but only while it stays sharp."""
    aspect, longest = art.width / art.height, max(art.width, art.height)
    if art.svg:
        # A drawing's units say nothing of its size. One that is about square is most likely a token.
        return _TOKEN if 0.8 <= aspect <= 1.25 else _TALLEST * aspect
    length = max(longest / 300 * INCH, min(_TOKEN, longest / 150.5 * INCH), 4 * MM)
    return min(length * art.width / longest, _TALLEST * aspect)
