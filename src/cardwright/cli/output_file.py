"""The type of an option that names one file to write."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click


class OutputFile(click.Path):
    """A file that may not be replaced is refused at once, and not after the command's work."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from cardwright.core.saving import check_output

        path = Path(str(super().convert(value, param, ctx)))
        if not (ctx and ctx.resilient_parsing):
            check_output(path)
        return path
