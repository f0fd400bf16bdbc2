"""Effects as a spreadsheet holds them: in one cell (`atk 2, who peter; item`), or a column each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems
from cardwright.core.values import as_tick, show
from cardwright.game.model import Declaration, Effect
from cardwright.importers.headers import header_key

# A comma between digits belongs to a number, so `atk 1,5` is refused rather than split.
_PARTS = re.compile(r'(?:"[^"]*"|(?<=\d),(?=\d)|[^;\n,()])+|[;\n]')
_WORDS = re.compile(r'"[^"]*"|[^\s:=]+')
_PLAIN = re.compile(r"[^\W\d][\w-]*(?:(?:\s*[:=]\s*|\s+)[+−-]?\w+(?:[.-]\w+)*)?")


def as_cell(effects: Iterable[Effect]) -> str:
    """The cell that reads as these effects."""

    def word(key: str, value: Any) -> str:
        text = show(value)
        return key if value is True else f'{key} "{text}"' if re.search("[;,()]", text) else f"{key} {text}"

    entries = ({effect.name: effect.value, **effect.details} for effect in effects)
    return "; ".join(", ".join(word(*pair) for pair in entry.items()) for entry in entries)


def is_terse(cell: str) -> bool:
    """Whether a cell is written like effects, and not as a sentence."""
    return all(_PLAIN.fullmatch(part.strip()) for part in re.split("[;\n]", cell) if part.strip())


class EffectCells:
    def __init__(self, declared: Mapping[str, Declaration], problems: Problems) -> None:
        self.declared, self.problems = declared, problems
        self.names = {header_key(effect.title): name for name, effect in declared.items()}
        self.names |= {header_key(name): name for name in declared}
        self.details = {
            name: {header_key(detail): detail for detail in effect.spec.get("details", {})}
            for name, effect in declared.items()
        }

    @property
    def headers(self) -> list[str]:
        """The columns that hold an effect, or a detail of one."""
        return [*self.declared, *(detail for details in self.details.values() for detail in details.values())]

    def from_cell(self, cell: str, at: Place) -> Seq:
        entries = Seq(at)
        current: Map | None = None
        for part in _PARTS.findall(cell):
            words = list(_WORDS.finditer(part))
            if part in (";", "\n"):
                current, words = None, []
            while words:
                details = self.details.get(next(iter(current)), {}) if current else {}
                key, taken = self._key(words, details)
                if current is None or key not in details.values():
                    entries.put(current := Map(at), at)
                    details = self.details.get(key, {})
                # A value runs up to the next detail: `atk 2 who peter`.
                rest = range(taken + 1, len(words))
                end = next((i for i in rest if header_key(words[i][0]) in details), len(words))
                value = part[words[taken].start() : words[end - 1].end()] if end > taken else None
                if key in current:
                    self.problems.error(
                        at, "repeated-key", f"{quote(key)} is given twice. Keep one of the two."
                    )
                current.put(key, True if value is None else re.sub(r'^"([^"]*)"$', r"\1", value), at)
                words = words[end:]
        return entries

    def _key(self, words: list[re.Match[str]], details: Mapping[str, str]) -> tuple[str, int]:
        """The name that a part starts with, which may be typed with spaces, and how many words it has."""
        for taken in range(min(len(words), 5), 0, -1):
            typed = header_key(" ".join(word[0] for word in words[:taken]))
            if name := details.get(typed) or self.names.get(typed):
                return name, taken
        return words[0][0], 1

    def from_columns(self, cells: Map) -> Seq:
        """The effects in a row's columns. A detail's column serves each effect that has that detail."""
        entries = Seq(cells.at)
        for name, cell in cells.items():
            if name not in self.declared:
                continue
            at = cells.place(name)
            if isinstance(cell, str) and self.declared[name].type == "flag" and as_tick(cell) is not None:
                found = [Map(at)] if as_tick(cell) else []
                for entry in found:
                    entry.put(name, True, at)
            elif isinstance(cell, str) and self.declared[name].type != "text":
                found = [] if cell in ("-", "–", "—") else self.from_cell(f"{name}: {cell}", at)
            else:
                (entry := Map(at)).put(name, cell, at)
                found = [entry]
            for entry in found:
                entries.put(entry, at)
        for name, cell in cells.items():
            takers = [e for e in entries if name in self.details.get(next(iter(e)), {}).values()]
            for entry in takers:
                if name not in entry:
                    entry.put(name, cell, cells.place(name))
            if not takers and name not in self.declared:
                message = (
                    f"{quote(name)} is a detail, but no effect in a column of this row has it. Remove it."
                )
                self.problems.error(cells.place(name), "bad-value", message)
        return entries
