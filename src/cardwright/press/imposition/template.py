"""Reading a sheet template: a paper, a card size and a position for each slot."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cardwright.core.files import is_file
from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, wrong_call
from cardwright.core.units import MM, PAPER_SIZES, Size, parse_length, parse_size
from cardwright.game.schema.checker import shipped_schema
from cardwright.importers.formats.yaml import read_yaml
from cardwright.press.imposition.pages import Template
from cardwright.press.imposition.slots import SLACK, Slot, neighbours
from cardwright.press.marks import MAX_BLEED

T = TypeVar("T")
_SHIPPED = Path(__file__).parent / "templates"


def read_template(named: str | Path, problems: Problems) -> Template:
    """The shipped template of this name, or else the one in this file."""
    shipped = {path.stem: path for path in sorted(_SHIPPED.glob("*.yaml"))}
    path = shipped.get(str(named), Path(named))
    if not path.suffix and not is_file(path):
        message = f"there is no template {quote(named)}. {suggest(str(named), shipped)} Or name a YAML file."
        raise wrong_call(message)
    spec, _ = shipped_schema("template").conform(read_yaml(path, problems), Place(path), problems)
    problems.check()

    def read(fields: Map, key: str, parse: Callable[[str], T], otherwise: T) -> T:
        try:
            return parse(fields[key]) if key in fields else otherwise
        except ValueError as error:
            problems.error(fields.place(key), "bad-value", str(error))
            return otherwise

    paper = read(spec, "paper", lambda text: parse_size(text, PAPER_SIZES), Size(0, 0))
    card = read(spec, "card", parse_size, Size(0, 0))
    bleed = read(spec, "bleed", parse_length, None)
    if bleed and not 0 <= bleed <= MAX_BLEED:
        problems.error(spec.place("bleed"), "bad-value", f"the bleed must be from 0 to {MAX_BLEED / MM:g}mm.")
    slots = tuple(
        Slot.of(card, read(s, "x", parse_length, 0.0), read(s, "y", parse_length, 0.0), s.get("turn", 0))
        for s in spec["slots"]
    )
    problems.check()
    for index, near in enumerate(neighbours(slots, 0)):
        slot, at = slots[index], spec["slots"].place(index)
        if min(slot.x, slot.y, paper.width - slot.right, paper.height - slot.bottom) < -SLACK:
            problems.error(at, "bad-value", f"a card of {card} here runs off the paper. Move or turn it.")
        if under := [other for other in near if other < index and max(slot.gaps(slots[other])) <= -SLACK]:
            line = spec["slots"].place(min(under)).line
            problems.error(at, "bad-value", f"this slot overlaps the one on line {line}. Move one of them.")
    problems.check()
    return Template(paper, card, slots, bleed, spec.get("marks", False), spec.place("card"))
