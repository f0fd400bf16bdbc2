"""What is wrong with text that is not YAML, in a designer's words."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import yaml

from cardwright.core import limits
from cardwright.core.problems import CardwrightError, Place, refusal

_PAIR = re.compile(r"""[\s-]*(?P<key>:?[^\s:#{\['"][^:]{0,100}):\s+(?P<value>\S.*)""")


INVISIBLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def broken(error: yaml.YAMLError, text: str, path: Path | None, first_line: int = 1) -> CardwrightError:
    """The error to raise for `text`, which starts at `first_line` of `path`."""

    def place(mark: Any) -> Place:
        return Place(path, mark.line + first_line, mark.column + 1)

    cause = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
    marks = [mark for name in ("problem_mark", "context_mark") if (mark := getattr(error, name, None))]
    if not marks:
        found = INVISIBLE.search(text)
        at = Place(path, text.count("\n", 0, found.start()) + first_line if found else 0)
        return refusal(at, "yaml", f"this is not valid YAML: {cause}. Remove the invisible character.")
    if "nesting" in cause:
        return limits.too_deep(place(marks[0]))
    for mark in marks:
        start = mark.index - mark.column
        if fix := _remedy(text[start : start + 500].partition("\n")[0], cause):
            return refusal(place(mark), "yaml", f"this is not valid YAML: {fix}")
    if misplaced := _misplaced(text[: marks[0].index].split("\n"), cause):
        line, fix = misplaced
        return refusal(Place(path, line + first_line, 1), "yaml", f"this is not valid YAML: {fix}")
    # These are noticed only on a later line than the one at fault.
    late = "end of stream" in cause or "expected ':'" in cause or "expected ','" in cause
    message = f"this is not valid YAML: {cause}. Check the indentation, colons, brackets and quotes."
    return refusal(place(marks[-1 if late else 0]), "yaml", message)


def in_quotes(key: str, value: str) -> str:
    """The line as it should be written."""
    value = value.strip() if len(value) < 80 else value[:60] + "…"
    if '"' in value or "\\" in value:
        return f"""{key}: '{value.replace("'", "''")}'"""
    return f'{key}: "{value}"'


def _misplaced(lines: list[str], cause: str) -> tuple[int, str] | None:
    """The line, from 0, whose dash or indentation is the likely slip. The last line is where YAML stopped."""
    last = len(lines) - 1
    if "expected '-' indicator" in cause and not lines[-1].strip():
        fix = "Start it with a dash, or line it up with the words after the dash above."
        return last, f"this line is out of step with its list. {fix}"
    if "mapping values" not in cause:
        return None
    above = [number for number in range(last) if lines[number].strip()[:1] not in ("", "#")][-20:]
    if re.match(r" *- ", lines[-1]):
        indent = " " * lines[-1].index("-")
        for number in reversed(above):
            if re.match(rf"{indent}[^\s:][^:]*$", lines[number]) and not lines[number].startswith(
                f"{indent}- "
            ):
                return number, "each entry of a list starts with a dash and a space. Add them to this line."
            if not lines[number].startswith(f"{indent}- "):
                break
    elif above and ":" not in lines[-1] and lines[-1].strip():
        before, depth = lines[above[-1]], len(lines[-1]) - len(lines[-1].lstrip())
        start = len(before) - len(before.lstrip(" -"))
        if ":" not in before and depth >= start:
            return above[-1], "the next line belongs to this one, so this one needs a colon after its key."
        if re.search(r": +\S", before) and depth > start:
            return last, "this line is indented further than the line above it. Line the two up."
    return None


def _remedy(line: str, cause: str) -> str | None:
    if re.match(r"[ -]*\t", line):
        return "the line is indented with a tab. Use spaces."
    if re.search(r"^\s*[\xa0\u3000]|^[^:]*[:-][\xa0\u3000]", line):
        return "the line has a no-break space where YAML needs a plain one. Type its spaces again."
    if not (pair := _PAIR.fullmatch(line)):
        return None
    value = pair["value"].strip()
    fix = f"Put the text in quotes: {in_quotes(pair['key'], value)}"
    if "escape" in cause or "hexdecimal" in cause:
        return f"a backslash is special in double quotes. Use single ones: {pair['key']}: '{value[1:-1]}'"
    if value[0] in "\"'" and value.count(value[0]) == 1:
        return f"the quote after {pair['key']} is never closed. Close it."
    if re.match(r"""[*&!%@`]|[|>-] +\w|\{[^:{}]*\}|\[[^\]]*\]\s*[^\s#]|(["']).*?\1\s*[^\s#]""", value):
        return f"a value that starts with {value[0]} is special. {fix}"
    if value[0] not in "{[\"'" and re.search(r":(\s|$)", value.partition(" #")[0]):
        return f"a colon inside a value starts another key. {fix}"
    return None
