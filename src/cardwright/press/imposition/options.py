"""How the user wants cards put on paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Problems, wrong_call
from cardwright.core.units import MM, PAPER_SIZES, option_length, parse_size, size_name
from cardwright.press.imposition.pages import Backs, Setup
from cardwright.press.marks import MAX_BLEED

DEFAULT_PAPERS = ("a4", "letter")
_MOST_SHIFT = 20 * MM
_MOST_SPACE = 200 * MM
_MOST_OVERLAP = 30 * MM


@dataclass(frozen=True)
class Sheets:
    """How cards are put on paper. Lengths carry their unit, as in `3mm`; None is the default."""

    papers: Sequence[str] = ()
    """Names or sizes. None at all means A4 and Letter."""
    backs: Backs = "long-edge"
    margin: str | None = None
    gap: str | None = None
    bleed: str | None = None
    shift_backs: str | None = None
    """To the right and down, as in `1.5mm,-0.5mm`."""
    marks: bool | None = None
    template: str | Path | None = None
    """A shipped template's name, or a file."""
    overlap: str | None = None
    """Of the tiles of a board that is larger than the paper."""


@dataclass(frozen=True)
class Printout:
    """A file that was written."""

    file: Path
    holds: str
    sheets: int = 0
    """Of paper."""
    settings: str = ""
    """What to choose in the print dialog."""


def setups_for(sheets: Sheets, problems: Problems) -> dict[str, Setup]:
    """The checked options, under each paper's name."""
    if sheets.backs not in get_args(Backs):
        raise wrong_call(f"--backs cannot be {quote(sheets.backs)}. {suggest(sheets.backs, get_args(Backs))}")
    if sheets.template is None:
        try:
            setups = [Setup(parse_size(name, PAPER_SIZES)) for name in sheets.papers or DEFAULT_PAPERS]
        except ValueError as error:
            raise wrong_call(f"--paper: {error}") from None
    else:
        from cardwright.press.imposition.template import read_template

        if sheets.papers or sheets.margin or sheets.gap or sheets.backs == "fold":
            raise wrong_call(
                "a template sets the paper and each card's place. "
                "Leave out --paper, --margin, --gap and --backs fold."
            )
        template = read_template(sheets.template, problems)
        setups = [Setup(template.paper, bleed=template.bleed, marks=template.marks, template=template)]
    return {size_name(setup.paper, PAPER_SIZES): _adjusted(setup, sheets) for setup in setups}


def _adjusted(setup: Setup, sheets: Sheets) -> Setup:
    def length(option: str, given: str | None, most: float, otherwise: float) -> float:
        return otherwise if given is None else option_length(option, given, most)

    return replace(
        setup,
        backs=sheets.backs,
        margin=length("--margin", sheets.margin, _MOST_SPACE, setup.margin),
        gap=length("--gap", sheets.gap, _MOST_SPACE, setup.gap),
        bleed=setup.bleed if sheets.bleed is None else option_length("--bleed", sheets.bleed, MAX_BLEED),
        shift=setup.shift if sheets.shift_backs is None else _shift(sheets.shift_backs),
        marks=setup.marks if sheets.marks is None else sheets.marks,
        overlap=length("--overlap", sheets.overlap, _MOST_OVERLAP, setup.overlap),
    )


def _shift(text: str) -> tuple[float, float]:
    if text.count(",") != 1:
        raise wrong_call("--shift-backs takes two lengths, to the right and down, as in 1.5mm,-0.5mm.")
    right, down = (
        option_length("--shift-backs", part, _MOST_SHIFT, -_MOST_SHIFT) for part in text.split(",")
    )
    return right, down


def printer_settings(setup: Setup, sheets: int) -> str:
    def pages(first: int) -> str:
        return f"page {first}" if sheets == 1 else f"pages {first}-{first + sheets - 1}"

    sides = {
        "long-edge": "two-sided, flip on the long edge",
        "short-edge": "two-sided, flip on the short edge",
        "manual": f"one-sided: {pages(1)}, then turn the paper over its long edge for {pages(sheets + 1)}",
        "fold": "one-sided; fold on the dashed line, glue, then cut",
        "none": "one-sided",
    }
    return f"actual size (100%), {sides[setup.backs]}"
