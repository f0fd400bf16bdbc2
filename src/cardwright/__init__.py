"""Print, check, export and referee card games from one source."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardwright.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # The API loads on first use, so that `cardwright --help` answers at once.
    if name == "__all__" or not name.startswith("_"):
        api = import_module("cardwright.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'cardwright' has no attribute {name!r}")
