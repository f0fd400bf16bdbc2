"""Each kind of file that may hold a list, and the module of `formats` that opens it.

A format's module is imported only when a file needs it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.core import limits
from cardwright.core.encoding import list_text
from cardwright.core.files import read_bytes
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import meaning

if TYPE_CHECKING:
    from cardwright.importers.grid import Grid

Tabs = Mapping[str, Callable[[], "Grid"]]
"""How to read each tab. A text file is one tab with no name."""

_ZIP_MARK = b"PK\3\4"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
"""How an Excel 97–2003 file starts. So does a newer workbook that is locked with a password."""


def _separated(data: bytes, path: Path, guidance: Guidance, problems: Problems) -> Tabs:
    from cardwright.importers.formats.csv import read_csv

    text = list_text(data, path, guidance.reading.encoding, problems)
    return {"": lambda: read_csv(text, path, guidance.is_header, problems)}


def _workbook(data: bytes, path: Path, guidance: Guidance, problems: Problems) -> Tabs:
    if data.startswith(_XLS_MARK):
        from cardwright.importers.formats.xls import xls_tabs

        return xls_tabs(data, path)
    from cardwright.importers.formats.archive import Archive
    from cardwright.importers.formats.ods import ods_tabs
    from cardwright.importers.formats.xlsx import xlsx_tabs

    archive = Archive(data, path)
    if not (tabs := ods_tabs(archive) if "content.xml" in archive else xlsx_tabs(archive)):
        raise archive.damaged()
    return tabs


TEXT_TABLES = dict.fromkeys((".csv", ".tsv", ".txt", ".tab"), _separated)
WORKBOOKS = dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), _workbook)
DATA_FILES = (".yaml", ".yml", ".json", ".jsonl")
LIST_SUFFIXES = (*DATA_FILES, *TEXT_TABLES, *WORKBOOKS)


def open_tabs(path: Path, guidance: Guidance, problems: Problems) -> Tabs:
    """A table's tabs, or just the one that was asked for. A file's content outweighs its suffix."""
    data, at, suffix, wanted = read_bytes(path), Place(path), path.suffix.lower(), guidance.reading.tab
    if not (opener := (TEXT_TABLES | WORKBOOKS).get(suffix)):
        message = "this kind of file is not a card list. Save it as .csv, .tsv, .xlsx, .ods, .yaml or .json."
        raise refusal(at, "unreadable", message)
    if data.startswith((_XLS_MARK, _ZIP_MARK)):
        opener = _workbook
    elif suffix == ".xls" and b"\t" in data[:999] and data[:1] not in b"<\t":
        opener = _separated
    tabs = opener(data, path, guidance, problems)
    if wanted is None or list(tabs) == [""]:
        return tabs
    for name in sorted(tabs, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return {name: tabs[name]}
    raise refusal(at, "option", f"there is no tab {quote(wanted)}. {suggest(wanted, tabs)}")


def read_data(path: Path, problems: Problems, encoding: str | None = None) -> Any:
    """The value in a YAML or JSON file."""
    text = list_text(read_bytes(path), path, encoding, problems)
    if path.suffix.lower().startswith(".json"):
        from cardwright.importers.formats.json import parse_json

        return parse_json(text, path, problems)
    from cardwright.importers.formats.yaml import parse_yaml

    return parse_yaml(text, path, problems, is_prose=_is_prose)


def read_despite_slips(path: Path, guidance: Guidance, problems: Problems, budget: limits.Budget) -> Any:
    """As `read_data`, but a slip is noted and the rest is still read."""
    text = list_text(read_bytes(path), path, guidance.reading.encoding, problems)
    if path.suffix.lower().startswith(".json"):
        from cardwright.importers.formats.json import parse_json

        return parse_json(text, path, problems, budget, recover=True)
    from cardwright.importers.formats.yaml_slips import parse_despite_slips

    return parse_despite_slips(text, path, problems, _is_prose, budget, several=guidance.guess)


def _is_prose(key: str, value: str) -> bool:
    field = meaning(key)
    if field in ("text", "flavor"):
        return True
    return field is None and any(not word[0].isupper() for word in value.split()[1:])
