"""Any list to rows of text: the one path that every format takes."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from cardwright.core.problems import Problems
from cardwright.importers.columns import Reading
from cardwright.importers.guidance import Guidance
from cardwright.importers.lists import ListRows
from cardwright.importers.opening import DATA_FILES
from cardwright.importers.profiles import Pictures


def read_lists(
    path: Path,
    reading: Reading,
    problems: Problems,
    *,
    declared: Collection[str] = (),
    closed: bool = False,
    guess: bool = False,
) -> list[ListRows]:
    """The cards in a file or folder: one list, or one for each tab if `reading` asks for all.

    `declared` are the game's own fields and effects, and in a `closed` game there are no others. Without
    `guess`, the list must be one plain table with a column of names.
    """
    pictures = Pictures(path if path.is_dir() else path.parent)
    is_data = path.is_dir() or path.suffix.lower() in DATA_FILES
    # In a file that is typed beside its schema, an unknown key is a slip, and not another name.
    guidance = Guidance(reading, pictures, declared, guess, usual=not (closed and is_data))
    # Each way of reading is many modules, of which a run should load only its own.
    if not is_data:
        from cardwright.importers.tabs import read_tabs

        tables = read_tabs(path, guidance, problems)
    elif guess or path.is_dir():
        from cardwright.importers.guessed_data import guess_data

        tables = [guess_data(path, guidance, problems)]
    else:
        from cardwright.importers.data_files import read_strictly

        tables = [read_strictly(path, guidance, problems)]
    if not guess:
        return tables
    from cardwright.importers.copies import with_copies

    return [with_copies(table, reading, problems) for table in tables]
