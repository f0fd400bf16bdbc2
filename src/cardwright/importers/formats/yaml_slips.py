"""A card list in YAML, read in spite of its slips: each is noted, and its line is read as it was meant."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from cardwright.core import limits
from cardwright.core.problems import Problem, Problems
from cardwright.importers.formats.yaml import LOADER, Builder, IsProse
from cardwright.importers.formats.yaml_errors import INVISIBLE, broken

_PAIR = re.compile(r"""(?P<lead>[\s-]*:?[^\s:#{\['"][^:]{0,100}:)\s*(?P<value>\S.*)""")
_KEY = re.compile(r"([\s-]*):?[\w ]+:(\s|$)")
_OPEN_QUOTE = re.compile(r"""([\s-]*):?[\w ]+:\s+(?:"[^"]*|'[^']*)""")
_ITEM = re.compile(r"(?P<lead>\s*-)\s+(?P<value>\S.*)")
_MOST_CHARACTERS = 20_000_000
"""How much text is parsed again in search of further slips."""


def parse_despite_slips(
    text: str, path: Path, problems: Problems, is_prose: IsProse, budget: limits.Budget, *, several: bool
) -> Any:
    """The value in `text`. With `several`, its documents make a list. Raises if nothing can be read."""

    def builder(source: str, found: Problems) -> Builder:
        return Builder(source, path, found, is_prose=is_prose, budget=budget, recover=True, several=several)

    spent = (budget.values, budget.characters)
    try:
        value = builder(text, found := Problems()).document()
    except yaml.YAMLError as error:
        refused = broken(error, text, path)
    else:
        problems.extend(found)
        return value
    if refused.problems[0].code == "limit":
        raise refused
    budget.values, budget.characters = spent
    mended, slips = _mend(text, path)
    try:
        value = builder(mended, found := Problems()).document()
    except yaml.YAMLError:
        raise refused from None
    if not value:
        raise refused
    lines = {slip.at.line for slip in slips}
    problems.extend([*slips, *(problem for problem in found if problem.at.line not in lines)])
    return value


def _mend(text: str, path: Path) -> tuple[str, list[Problem]]:
    """The text with as many lines as it had, and what was wrong with it."""
    lines, slips, tries = text.split("\n"), dict[int, Problem](), dict[int, int]()
    start, room = 0, _MOST_CHARACTERS
    while slip := _first_slip(lines, start, path):
        index = min(max(slip.at.line - 1, start), len(lines) - 1)
        while index > start and not lines[index].strip():
            index -= 1
        if (culprit := _stray_line(lines, start, index)) is not None:
            message = "this is not valid YAML: the line is no `key: value`. A comment starts with #."
            index, slip = culprit, replace(slip, at=replace(slip.at, column=1), message=message)
        elif (culprit := _open_quote(lines, start, index)) is not None:
            message = "this is not valid YAML: the quote here is never closed. Close it."
            index, slip = culprit, replace(slip, at=replace(slip.at, column=1), message=message)
        slips.setdefault(index, replace(slip, at=replace(slip.at, line=index + 1)))
        room -= sum(map(len, lines[start:index])) + len(text) // 20 + 1000
        if room < 0 or not lines[index].strip():
            message = f"{slip.message} The lines from here on are not read."
            slips[index] = replace(slips[index], message=message)
            return "\n".join(lines[:index]), list(slips.values())
        tries[index] = tries.get(index, 0) + 1
        lines[index] = _as_meant(lines, index) if tries[index] < 3 else ""
        if not lines[index]:
            slips[index] = replace(slips[index], message=f"{slips[index].message} This line is not read.")
        # All is well up to the entry at the margin that holds this line.
        start = next((n for n in range(index - 1, start, -1) if lines[n].startswith("- ")), start)
    return "\n".join(lines), list(slips.values())


def _stray_line(lines: list[str], start: int, index: int) -> int | None:
    """Words at the margin are noticed only at the next key, which is not at fault."""
    above = next((n for n in range(index - 1, start - 1, -1) if lines[n].strip()[:1] not in ("", "#")), None)
    if above is None or lines[above][0] in " \t-{[\"'" or not _parses(lines[index].strip()):
        return None
    return above if lines[above].startswith("//") or not re.search(r":(\s|$)", lines[above]) else None


def _open_quote(lines: list[str], start: int, index: int) -> int | None:
    """A quote that is never closed is noticed only at the next one, which is not at fault."""
    for above in range(index - 1, max(start, index - 100) - 1, -1):
        if found := _OPEN_QUOTE.fullmatch(lines[above]):
            below = _KEY.match(lines[above + 1])
            return above if below and len(below[1]) <= len(found[1]) else None
    return None


def _first_slip(lines: list[str], start: int, path: Path) -> Problem | None:
    text = "\n".join(lines[start:])
    try:
        depth = 0
        for event in yaml.parse(text, LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING + 1:
                return None
    except yaml.YAMLError as error:
        return broken(error, text, path, start + 1).problems[0]
    return None


def _as_meant(lines: list[str], index: int) -> str:
    """The line with plain spaces, or else in line with the one above, or else with its value in quotes."""
    line = lines[index]
    words = line.lstrip(" \t\xa0\u3000")
    margin = line[: len(line) - len(words)]
    above = next((other for other in reversed(lines[max(index - 50, 0) : index]) if other.strip()), "")
    indent = len(above) - len(above.lstrip(" -"))
    if "\t" in margin:
        return " " * (indent + 2 * above.rstrip().endswith(":") - 2 * words.startswith("- ")) + words
    if (plain := re.sub("[\xa0\u3000]", " ", INVISIBLE.sub("", line))) != line:
        return plain
    if words.startswith("//") or not (found := _PAIR.fullmatch(line) or _ITEM.fullmatch(line)):
        return ""
    value = found["value"].strip()
    if _parses(words) and ": " in words:
        return " " * indent + words if len(margin) != indent and words[0] != "-" else ""
    if value[0] in "\"'" and value.count(value[0]) == 1:
        value = value[1:]
    elif value[0] in "\"'" and value[-1] == value[0]:
        value = value[1:-1]
    return f"{found['lead']} {json.dumps(value, ensure_ascii=False)}"


def _parses(line: str) -> bool:
    try:
        return all(yaml.parse(line, LOADER))
    except yaml.YAMLError:
        return False
